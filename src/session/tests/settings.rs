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
        let usual = open(&root).settings().is_on(switch);
        let site = says(Some(Theme::Paper), switch, Some(!usual));
        let with = |flags| open_with(&root, AT_ONCE, |o| (o.site, o.flags) = (site, flags));
        let in_force =
            |session: Session| (session.settings().theme, session.settings().is_on(switch));
        let (none, flags) =
            (Preferences::default(), says(Some(Theme::Ember), switch, Some(!usual)));

        // Having a profile is not yet having a setting.
        open(&root).set(Setting::Switch(Switch::Bell), 0);
        assert_eq!(in_force(with(none)), (Theme::Paper, !usual));

        let mut session = with(none);
        session.set(Setting::Switch(switch), usual.into());
        session.set(Setting::Theme, Theme::Default as usize);
        assert_eq!(in_force(with(none)), (Theme::Default, usual));

        let mut session = with(flags);
        session.set(Setting::Switch(Switch::Bell), 1);
        assert_eq!(in_force(session), (Theme::Ember, !usual));
        assert_eq!(in_force(with(none)), (Theme::Default, usual), "a flag is not stored");
    }
}

#[test]
fn the_choice_to_stop_saving_is_the_last_thing_saved() {
    let root = tempdir().unwrap();
    let mut session = open(&root);
    session.set(Setting::Switch(Switch::Save), 0);
    for mut session in [session, open(&root)] {
        let id = begin(&mut session, Choices::new(Game::Treblecross).setup());
        place(&mut session, id, &[0, 1, 2]);
        session.read_history();
        assert_eq!((session.history().unwrap().games.len(), session.trouble()), (1, None));
    }
    assert_eq!(history(&root).games, []);
}
