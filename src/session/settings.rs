//! The settings, and the counting aid, which is remembered like one.

use super::{Selector, Session};
use crate::game::Board;
use crate::messages::{self, Note};
use crate::play::Aid;
use crate::store::{Change, Switch, Theme};

/// One of the settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Theme,
    Switch(Switch),
}

impl Setting {
    /// In the order shown. Line mode numbers them, for good: add new ones at the end.
    pub(crate) const ALL: [Self; 5] = [
        Self::Theme,
        Self::Switch(Switch::Ascii),
        Self::Switch(Switch::Mouse),
        Self::Switch(Switch::Bell),
        Self::Switch(Switch::Save),
    ];
}

impl Session {
    pub(crate) fn selector(&self, setting: Setting) -> Selector {
        let Setting::Switch(switch) = setting else {
            let about = |theme| match theme {
                Theme::Default => "Blue and orange on your terminal's own background.",
                Theme::HighContrast => "Bold, bright colours on black.",
                Theme::Midnight => "Cool pastels on deep grey.",
                Theme::Ember => "Warm golds on charcoal.",
                Theme::Paper => "Dark inks on cream.",
            };
            let options = Theme::ALL.map(|theme| (theme.name(), about(theme)));
            return Selector::new("Theme", &options, self.settings.theme as usize);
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
            Switch::Save => {
                ("Saving", "Nothing more is written to disk.", "Games and progress are kept.")
            }
            Switch::Aid => {
                ("Counting aid", "Only marks are drawn.", "Runs and their worths are drawn.")
            }
        };
        Selector::new(label, &[("off", off), ("on", on)], self.settings.is_on(switch).into())
    }

    /// Turns `setting` to the option at `index`, now and for later runs.
    pub(crate) fn set(&mut self, setting: Setting, index: usize) {
        match setting {
            Setting::Theme => {
                self.settings.theme = Theme::ALL[index % Theme::ALL.len()];
                self.change(Change::Theme(self.settings.theme));
            }
            Setting::Switch(switch) => {
                self.settings.set(switch, index == 1);
                self.change(Change::Switch(switch, index == 1));
            }
        }
    }

    /// Whether the counting aid is on.
    pub(crate) fn shows_aid(&self) -> bool {
        self.settings.is_on(Switch::Aid)
    }

    /// What is drawn to help in a game or a review.
    pub(crate) fn aid(&self) -> Aid {
        if self.shows_aid() { Aid::Table } else { Aid::None }
    }

    /// Switches the counting aid, and says what that does on `board`.
    pub(crate) fn switch_aid(&mut self, board: Board) -> Note {
        self.set(Setting::Switch(Switch::Aid), (!self.shows_aid()).into());
        messages::aid_switched(self.shows_aid(), board)
    }
}
