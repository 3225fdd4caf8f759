//! The settings, and which of their sources comes first.

use strum::{EnumCount, EnumString, IntoStaticStr, VariantArray};

/// A named set of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub(crate) enum Theme {
    #[default]
    Default,
    HighContrast,
    Midnight,
    Ember,
    Paper,
}

impl Theme {
    /// The name that is typed, shown and stored.
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

/// A setting that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Switch {
    Ascii,
    Mouse,
    Bell,
    Save,
    /// The counting aid.
    Aid,
    /// Whether others on this host can see and challenge the player on every screen.
    Visible,
}

impl Switch {
    /// The name that is stored.
    pub(super) fn id(self) -> &'static str {
        self.into()
    }
}

/// What one source says of the settings: the flags, the player's profile or the site.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Preferences {
    pub(crate) theme: Option<Theme>,
    switches: [Option<bool>; Switch::COUNT],
}

impl Preferences {
    /// What this source says of `switch`, if anything.
    pub(crate) fn get(&self, switch: Switch) -> Option<bool> {
        self.switches[switch as usize]
    }

    /// Makes it say that, or nothing.
    pub(crate) fn set(&mut self, switch: Switch, on: Option<bool>) {
        self.switches[switch as usize] = on;
    }
}

/// The settings in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) theme: Theme,
    switches: [bool; Switch::COUNT],
}

impl Settings {
    /// Each setting as the first of `sources` that speaks of it has it.
    pub(crate) fn of(sources: &[Preferences]) -> Self {
        let switches = std::array::from_fn(|index| {
            let switch = Switch::VARIANTS[index];
            let said = sources.iter().find_map(|source| source.get(switch));
            said.unwrap_or(matches!(switch, Switch::Bell | Switch::Save))
        });
        Self { theme: sources.iter().find_map(|source| source.theme).unwrap_or_default(), switches }
    }

    pub(crate) fn is_on(&self, switch: Switch) -> bool {
        self.switches[switch as usize]
    }

    pub(crate) fn set(&mut self, switch: Switch, on: bool) {
        self.switches[switch as usize] = on;
    }
}
