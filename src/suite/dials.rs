//! The choices for a game and the settings, each as a dial with a few named positions.

use super::Suite;
use crate::game::{Game, Rule};
use crate::play::{Level, Player, Setup};
use crate::store::{Change, Theme};
use crate::words::{self, Note};

/// One choice, ready to be shown.
pub(crate) struct Dial {
    pub(crate) label: &'static str,
    pub(crate) options: Vec<String>,
    pub(crate) chosen: usize,
    /// What the chosen option means.
    pub(crate) about: &'static str,
}

impl Dial {
    fn new(label: &'static str, options: &[(&str, &'static str)], chosen: usize) -> Self {
        let about = options.get(chosen).map_or("", |option| option.1);
        Self {
            label,
            options: options.iter().map(|option| option.0.into()).collect(),
            chosen,
            about,
        }
    }

    pub(crate) fn value(&self) -> &str {
        self.options.get(self.chosen).map_or("", String::as_str)
    }

    /// The option after the chosen one, or before it, going round at the ends.
    pub(crate) fn turned(&self, forwards: bool) -> usize {
        let count = self.options.len();
        (self.chosen + if forwards { 1 } else { count - 1 }) % count
    }
}

/// One of the choices for a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Size,
    Opponent,
    Level,
    First,
    Rule,
}

impl Field {
    /// The fields that matter for `setup`.
    pub(crate) fn of(setup: &Setup) -> Vec<Self> {
        let mut fields = vec![Self::Size, Self::Opponent, Self::Level, Self::First, Self::Rule];
        fields.retain(|field| match field {
            Self::Size => setup.board.game() == Game::Treblecross,
            Self::First => setup.opponent == Player::Computer,
            _ => true,
        });
        fields
    }

    pub(crate) fn dial(self, setup: &Setup) -> Dial {
        match self {
            Self::Opponent => {
                let options = [
                    ("computer", "You against the computer."),
                    (
                        "human",
                        "Two players at one keyboard. Either may press c to have a move made.",
                    ),
                ];
                Dial::new("Opponent", &options, usize::from(setup.opponent == Player::Human))
            }
            Self::Level => {
                let about = |level| match level {
                    Level::Easy => "The computer plays any empty cell.",
                    Level::Medium => "The computer looks one move ahead.",
                    Level::Hard => "The computer usually finds the best move, but can be beaten.",
                    Level::Perfect => "The computer never errs, and sets traps.",
                };
                let options = Level::ALL.map(|level| (words::level(level), about(level)));
                Dial::new("Level", &options, setup.level as usize)
            }
            Self::First => {
                let options =
                    [("you", "You move first."), ("computer", "The computer moves first.")];
                Dial::new("First move", &options, usize::from(setup.first == Player::Computer))
            }
            Self::Rule => {
                let options =
                    [("normal", words::aim(Rule::Normal)), ("misere", words::aim(Rule::Misere))];
                Dial::new("Rule", &options, usize::from(setup.board.rule() == Rule::Misere))
            }
            Self::Size => {
                let sizes = setup.board.game().sizes(setup.board.rule());
                let chosen = setup.board.size() - sizes.start();
                let options = sizes.map(|size| size.to_string()).collect();
                Dial { label: "Cells", options, chosen, about: "The length of the strip." }
            }
        }
    }

    /// Turns this field to the option at `index`, with a note if that moved the size.
    pub(crate) fn set(self, setup: &mut Setup, index: usize) -> Option<Note> {
        let (size, rule) = (setup.board.size(), setup.board.rule());
        let mut moved = false;
        match self {
            Self::Opponent => setup.opponent = [Player::Computer, Player::Human][index % 2],
            Self::Level => setup.level = Level::ALL[index % Level::ALL.len()],
            Self::First => setup.first = [Player::Human, Player::Computer][index % 2],
            Self::Rule => moved = setup.reshape(size, Rule::ALL[index % 2]),
            Self::Size => {
                moved = setup.reshape(setup.board.game().sizes(rule).start() + index, rule)
            }
        }
        moved.then(|| words::using(setup))
    }
}

/// One of the settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Theme,
    Ascii,
    Mouse,
}

impl Setting {
    pub(crate) const ALL: [Self; 3] = [Self::Theme, Self::Ascii, Self::Mouse];
}

impl Suite {
    pub(crate) fn dial(&self, setting: Setting) -> Dial {
        match setting {
            Setting::Theme => {
                let about = |theme| match theme {
                    Theme::Default => "Blue and orange on your terminal's own background.",
                    Theme::HighContrast => "Bold, bright colours on black.",
                    Theme::Midnight => "Cool pastels on deep grey.",
                    Theme::Ember => "Warm golds on charcoal.",
                    Theme::Paper => "Dark inks on cream.",
                };
                let options = Theme::ALL.map(|theme| (theme.name(), about(theme)));
                Dial::new("Theme", &options, self.settings.theme as usize)
            }
            Setting::Ascii => {
                let options = [
                    ("off", "Lines and blocks are drawn where the locale is UTF-8."),
                    ("on", "Plain characters only, for fonts that lack the others."),
                ];
                Dial::new("ASCII", &options, self.settings.ascii.into())
            }
            Setting::Mouse => {
                let options = [
                    ("off", "The mouse selects text, as usual."),
                    ("on", "Cells and entries can be clicked."),
                ];
                Dial::new("Mouse", &options, self.settings.mouse.into())
            }
        }
    }

    /// Turns `setting` to the option at `index`, now and for later runs.
    pub(crate) fn set(&mut self, setting: Setting, index: usize) {
        let change = match setting {
            Setting::Theme => {
                self.settings.theme = Theme::ALL[index % Theme::ALL.len()];
                Change::Theme(self.settings.theme)
            }
            Setting::Ascii => {
                self.settings.ascii = index == 1;
                Change::Ascii(self.settings.ascii)
            }
            Setting::Mouse => {
                self.settings.mouse = index == 1;
                Change::Mouse(self.settings.mouse)
            }
        };
        self.change(change);
    }
}
