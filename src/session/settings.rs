//! The settings, and the counting aid, which is remembered like one.

use super::{Selector, Storage};
use crate::game::Board;
use crate::messages::{self, Note};
use crate::store::{Change, Switch, Theme};

/// One of the settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Theme,
    Switch(Switch),
}

impl Setting {
    /// In the order shown.
    pub(crate) const ALL: [Self; 6] = [
        Self::Theme,
        Self::Switch(Switch::Ascii),
        Self::Switch(Switch::Mouse),
        Self::Switch(Switch::Bell),
        Self::Switch(Switch::Visible),
        Self::Switch(Switch::Save),
    ];

    /// Its options, and the one in force.
    pub(crate) fn selector(self, storage: &Storage) -> Selector {
        let Self::Switch(switch) = self else {
            let about = |theme| match theme {
                Theme::Default => "Blue and orange on your terminal's own background.",
                Theme::HighContrast => "Bold, bright colours on black.",
                Theme::Midnight => "Cool pastels on deep grey.",
                Theme::Ember => "Warm golds on charcoal.",
                Theme::Paper => "Dark inks on cream.",
            };
            let options = Theme::ALL.map(|theme| (theme.name(), about(theme)));
            return Selector::new("Theme", &options, storage.settings().theme as usize);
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
    pub(crate) fn set(self, index: usize, storage: &mut Storage) {
        storage.change(match self {
            Self::Theme => Change::Theme(Theme::ALL[index % Theme::ALL.len()]),
            Self::Switch(switch) => Change::Switch(switch, index == 1),
        });
    }
}

/// Switches the counting aid, and says what that does on `board`.
pub(crate) fn switch_aid(storage: &mut Storage, board: Board) -> Note {
    storage.change(Change::Switch(Switch::Aid, !storage.shows_aid()));
    messages::aid_switched(storage.shows_aid(), board)
}
