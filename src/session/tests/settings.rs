//! Whose word on a setting counts.

use super::*;
use crate::store::Theme;

fn says(theme: Option<Theme>, switch: Switch, on: Option<bool>) -> Preferences {
    let mut preferences = Preferences::default();
    preferences.theme = theme;
    preferences.set(switch, on);
    preferences
}

#[test]
fn an_own_setting_beats_the_site_and_a_flag_beats_both() {
    for switch in [Switch::Ascii, Switch::Mouse, Switch::Save] {
        let root = tempdir().unwrap();
        let usual = open(&root).storage.settings().is_on(switch);
        let site = says(Some(Theme::Paper), switch, Some(!usual));
        let with = |flags| open_with(&root, AT_ONCE, |o| (o.site, o.flags) = (site, flags));
        let in_force = |session: Session| {
            (session.storage.settings().theme, session.storage.settings().is_on(switch))
        };
        let (none, flags) =
            (Preferences::default(), says(Some(Theme::Ember), switch, Some(!usual)));

        // Having a profile is not yet having a setting.
        Setting::Switch(Switch::Bell).set(0, &mut open(&root).storage);
        assert_eq!(in_force(with(none)), (Theme::Paper, !usual));

        let mut session = with(none);
        Setting::Switch(switch).set(usual.into(), &mut session.storage);
        Setting::Theme.set(Theme::Default as usize, &mut session.storage);
        assert_eq!(in_force(with(none)), (Theme::Default, usual));

        let mut session = with(flags);
        Setting::Switch(Switch::Bell).set(1, &mut session.storage);
        assert_eq!(in_force(session), (Theme::Ember, !usual));
        assert_eq!(in_force(with(none)), (Theme::Default, usual), "a flag is not stored");
    }
}

#[test]
fn the_choice_to_stop_saving_is_the_last_thing_saved() {
    let root = tempdir().unwrap();
    let mut session = open(&root);
    Setting::Switch(Switch::Save).set(0, &mut session.storage);
    for mut session in [session, open(&root)] {
        let id = begin(&mut session, Choices::new(Game::Treblecross).setup());
        place(&mut session, id, &[0, 1, 2]);
        session.storage.read_history();
        assert_eq!(
            (session.storage.history().unwrap().games.len(), session.storage.save_error()),
            (1, None)
        );
    }
    assert_eq!(history(&root).games, []);
}
