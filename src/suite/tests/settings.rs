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
        let in_force = |suite: Suite| (suite.settings().theme, suite.settings().is_on(switch));
        let (none, flags) =
            (Preferences::default(), says(Some(Theme::Ember), switch, Some(!usual)));

        // Having a profile is not yet having a setting.
        open(&root).set(Setting::Switch(Switch::Bell), 0);
        assert_eq!(in_force(with(none)), (Theme::Paper, !usual));

        let mut suite = with(none);
        suite.set(Setting::Switch(switch), usual.into());
        suite.set(Setting::Theme, Theme::Default as usize);
        assert_eq!(in_force(with(none)), (Theme::Default, usual));

        let mut suite = with(flags);
        suite.set(Setting::Switch(Switch::Bell), 1);
        assert_eq!(in_force(suite), (Theme::Ember, !usual));
        assert_eq!(in_force(with(none)), (Theme::Default, usual), "a flag is not stored");
    }
}

#[test]
fn the_choice_to_stop_saving_is_the_last_thing_saved() {
    let root = tempdir().unwrap();
    let mut suite = open(&root);
    suite.set(Setting::Switch(Switch::Save), 0);
    for mut suite in [suite, open(&root)] {
        let id = begin(&mut suite, Choices::new(Game::Treblecross).setup());
        place(&mut suite, id, &[0, 1, 2]);
        suite.read_history();
        assert_eq!((suite.history().unwrap().games.len(), suite.trouble()), (1, None));
    }
    assert_eq!(history(&root).games, []);
}
