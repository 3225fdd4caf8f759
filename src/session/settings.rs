//! The settings, and the counting aid, which is remembered like one.

use strum::VariantArray;

use super::forms::CHANGE_WHICH;
use super::{
    Choice, Destination, Dialogue, FrontEnd, Page, Picture, Preview, Row, Selector, Session,
    Source, Storage, Value,
};
use crate::game::{Board, Game, Rule};
use crate::messages::{self, Note};
use crate::store::{Change, Switch, Theme};

/// One of the settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setting {
    Theme,
    Switch(Switch),
    /// The logins whose challenges are ignored.
    Ignored,
}

impl Setting {
    /// In the order shown.
    const ALL: [Self; 7] = [
        Self::Theme,
        Self::Switch(Switch::Ascii),
        Self::Switch(Switch::Mouse),
        Self::Switch(Switch::Bell),
        Self::Switch(Switch::Visible),
        Self::Switch(Switch::Save),
        Self::Ignored,
    ];

    /// Its options, and the one in force.
    fn selector(self, storage: &Storage) -> Selector {
        let switch = match self {
            Self::Theme => return theme_selector(storage),
            Self::Ignored => return ignored_selector(storage),
            Self::Switch(switch) => switch,
        };
        let (label, off, on) = match switch {
            Switch::Ascii => (
                "ASCII",
                "Lines and blocks are drawn where the locale is UTF-8.",
                "Plain characters only, for fonts that lack the others.",
            ),
            Switch::Mouse => (
                "Mouse",
                "The mouse selects text, as usual.",
                "Cells and entries can be clicked, and the wheel scrolls.",
            ),
            Switch::Bell => (
                "Bell",
                "Friends arrive in silence.",
                "It rings when a friend challenges you or moves.",
            ),
            Switch::Visible => (
                "Visible",
                "Others see you only in the lobby or in a game with them.",
                "Others on this host see what you are doing and your daily result, and can challenge you.",
            ),
            Switch::Save => {
                ("Saving", "Nothing more is written to disk.", "Games and progress are kept.")
            }
            Switch::Aid => {
                ("Counting aid", "Only marks are drawn.", "Runs and their worths are drawn.")
            }
        };
        Selector::new(label, &[("off", off), ("on", on)], storage.settings().is_on(switch).into())
    }

    /// Turns it to the option at `index`, now and for later runs.
    pub(super) fn set(self, index: usize, storage: &mut Storage) {
        match self {
            Self::Theme => {
                storage.change(Change::Theme(Theme::VARIANTS[index % Theme::VARIANTS.len()]))
            }
            Self::Switch(switch) => storage.change(Change::Switch(switch, index == 1)),
            Self::Ignored if index == 0 => {
                for login in storage.profile().ignored().clone() {
                    ignore(&login, false, storage);
                }
            }
            Self::Ignored => {}
        }
    }
}

/// The page of settings. Each takes effect at once, so the screen is its own preview.
pub(super) struct SettingsPage {
    /// The games whose choices come first on it. The full screen asks for them before each game.
    games: &'static [Game],
}

impl SettingsPage {
    pub(super) fn new(front_end: FrontEnd) -> Self {
        Self { games: if front_end == FrontEnd::Lines { &Game::ALL } else { &[] } }
    }

    fn setting(&self, row: usize) -> Option<Setting> {
        Setting::ALL.get(row.checked_sub(self.games.len())?).copied()
    }
}

impl Source for SettingsPage {
    fn page<'a>(&'a self, selected: usize, session: &'a Session) -> Page<'a> {
        let games = self.games.iter().map(|&game| {
            let opponent = messages::opponent(session.last_choices(game).setup().opponent());
            Row::new(game.info().name, Value::Detail(opponent))
        });
        let settings =
            Setting::ALL.map(|setting| Row::selector(setting.selector(&session.storage)));
        let preview = self.setting(selected).map(|setting| {
            let sample = Picture::Sample(Game::TicTacToe.sample(Rule::Normal));
            Preview::new("Preview", sample, setting.selector(&session.storage).about)
        });
        Page {
            title: "Settings".into(),
            rows: Vec::from_iter(games.chain(settings)).into(),
            preview,
            dialogue: Dialogue::asking(CHANGE_WHICH),
            ..Page::default()
        }
    }

    fn choose(&mut self, row: usize, choice: Choice, session: &mut Session) -> Option<Destination> {
        let storage = &mut session.storage;
        match (choice, self.setting(row)) {
            (Choice::Open, None) => return self.games.get(row).copied().map(Destination::Defaults),
            (Choice::Open, Some(setting)) => {
                setting.set(setting.selector(storage).turned(true), storage)
            }
            (Choice::Set(option), Some(setting)) => setting.set(option, storage),
            _ => {}
        }
        None
    }
}

impl Session {
    /// Turns the mouse on or off, now and for later runs.
    pub(crate) fn switch_mouse(&mut self) {
        self.storage.change(Change::Switch(Switch::Mouse, !self.settings().is_on(Switch::Mouse)));
    }
}

fn theme_selector(storage: &Storage) -> Selector {
    let about = |theme| match theme {
        Theme::Default => "Blue and orange on your terminal's own background, dark or light.",
        Theme::HighContrast => "Bold, bright colours on black.",
        Theme::Midnight => "Cool pastels, with filled cells on deep grey.",
        Theme::Ember => "Warm golds on charcoal.",
        Theme::Paper => "Dark inks on cream.",
    };
    let options: Vec<_> =
        Theme::VARIANTS.iter().map(|&theme| (theme.name(), about(theme))).collect();
    Selector::new("Theme", &options, storage.settings().theme as usize)
}

fn ignored_selector(storage: &Storage) -> Selector {
    let logins = storage.profile().ignored();
    let names = messages::list(logins.iter().map(|login| crate::text::shown(login, 32)));
    let (count, about) =
        (messages::count(logins.len(), "login"), format!("You never see challenges from {names}."));
    let options = [
        ("nobody", "To ignore a login, press i at its challenge or in the lobby."),
        (&count, &about),
    ];
    let chosen = usize::from(!logins.is_empty());
    Selector::new("Ignored", &options[..=chosen], chosen)
}

/// Whether the player is not visible, and has never said that they do not want to be.
pub(super) fn is_visibility_open(storage: &Storage) -> bool {
    let chosen = storage.profile().preferences().get(Switch::Visible);
    chosen.is_none() && !storage.settings().is_on(Switch::Visible)
}

/// Remembers whether the player is visible.
pub(super) fn set_visible(is_visible: bool, storage: &mut Storage) {
    storage.change(Change::Switch(Switch::Visible, is_visible));
}

/// Ignores the challenges of `login` for good, or no longer, and says so.
pub(super) fn ignore(login: &str, is_ignored: bool, storage: &mut Storage) -> Note {
    storage.change(Change::Ignore(login.into(), is_ignored));
    messages::friends::ignoring(login, is_ignored)
}

/// Switches the counting aid, and says what that does on `board`.
pub(crate) fn switch_aid(storage: &mut Storage, board: Board) -> Note {
    storage.change(Change::Switch(Switch::Aid, !storage.shows_aid()));
    messages::aid_switched(storage.shows_aid(), board)
}
