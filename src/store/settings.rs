//! The settings, and whose word on them counts.

/// A named set of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Theme {
    #[default]
    Default,
    HighContrast,
    Midnight,
    Ember,
    Paper,
}

impl Theme {
    pub(crate) const ALL: [Self; 5] =
        [Self::Default, Self::HighContrast, Self::Midnight, Self::Ember, Self::Paper];

    /// The name that is typed, shown and stored.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::HighContrast => "high-contrast",
            Self::Midnight => "midnight",
            Self::Ember => "ember",
            Self::Paper => "paper",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|theme| theme.name().eq_ignore_ascii_case(name))
    }
}

/// A setting that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub(super) const ALL: [Self; 6] =
        [Self::Ascii, Self::Mouse, Self::Bell, Self::Save, Self::Aid, Self::Visible];

    /// The name that is stored.
    pub(super) fn id(self) -> &'static str {
        ["ascii", "mouse", "bell", "save", "aid", "visible"][self as usize]
    }
}

/// What one source says of the settings: the flags, the player's profile or the site.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Preferences {
    pub(crate) theme: Option<Theme>,
    switches: [Option<bool>; Switch::ALL.len()],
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
    switches: [bool; Switch::ALL.len()],
}

impl Settings {
    /// Each setting as the first of `sources` that speaks of it has it.
    pub(crate) fn of(sources: &[Preferences]) -> Self {
        let switches = Switch::ALL.map(|switch| {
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
