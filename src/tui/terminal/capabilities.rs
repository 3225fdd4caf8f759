//! What the terminal can show, judged from the environment. It is never asked.

/// How many colours may be used. RGB never is, since several terminals garble it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Depth {
    None,
    Eight,
    Indexed,
}

/// Which characters may be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Glyphs {
    Ascii,
    /// The Linux console's font, which has little beyond code page 437.
    Console,
    Unicode,
}

/// The colours and characters that are safe on this terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Capabilities {
    pub(in crate::tui) depth: Depth,
    pub(in crate::tui) glyphs: Glyphs,
}

impl Capabilities {
    /// `variable` gives variables that are set and not empty. `colour` overrules them.
    pub(crate) fn detect(variable: impl Fn(&str) -> Option<String>, colour: Option<bool>) -> Self {
        let term = variable("TERM").unwrap_or_default().to_lowercase();
        let has = |parts: &[&str]| parts.iter().any(|part| term.contains(part));
        let numbered = |family| {
            term.strip_prefix(family)
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        let monochrome = ["vt", "wy", "adm", "tvi"].into_iter().any(numbered)
            || term
                .split('-')
                .skip(1)
                .any(|part| matches!(part, "m" | "mono" | "old" | "r5" | "r6" | "vt220"))
            || matches!(term.as_str(), "" | "unknown" | "xtermm" | "sun");
        // GNU screen passes on the COLORTERM of the terminal outside it.
        let rich = has(&["256", "direct", "kitty", "alacritty", "foot", "wezterm", "ghostty"])
            || (variable("COLORTERM").is_some() && !has(&["screen", "linux"]));
        let depth = match colour.unwrap_or(!monochrome && variable("NO_COLOR").is_none()) {
            false => Depth::None,
            true if rich => Depth::Indexed,
            true => Depth::Eight,
        };

        let locale =
            ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(&variable).unwrap_or_default();
        let glyphs = match locale.to_lowercase().replace('-', "").contains("utf8") {
            false => Glyphs::Ascii,
            true if has(&["linux"]) => Glyphs::Console,
            true => Glyphs::Unicode,
        };
        Self { depth, glyphs }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(environment: &str, colour: Option<bool>) -> Capabilities {
        let variable = |name: &str| {
            let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.find(|pair| pair.0 == name).map(|pair| pair.1.to_owned())
        };
        Capabilities::detect(variable, colour)
    }

    #[test]
    fn colour_follows_the_terminal_unless_overruled() {
        for (environment, colour, depth) in [
            ("TERM=xterm-256color", None, Depth::Indexed),
            ("TERM=xterm COLORTERM=truecolor", None, Depth::Indexed),
            ("TERM=screen COLORTERM=truecolor", None, Depth::Eight),
            ("TERM=linux", None, Depth::Eight),
            ("TERM=vte-256color", None, Depth::Indexed),
            ("TERM=vt220", None, Depth::None),
            ("TERM=xterm-mono", None, Depth::None),
            ("TERM=linux-m", None, Depth::None),
            ("TERM=xterm NO_COLOR=1", None, Depth::None),
            ("TERM=xterm NO_COLOR=1", Some(true), Depth::Eight),
            ("TERM=xterm", Some(false), Depth::None),
        ] {
            assert_eq!(detect(environment, colour).depth, depth, "{environment}");
        }
    }

    #[test]
    fn the_first_locale_variable_that_is_set_decides_the_glyphs() {
        for (environment, glyphs) in [
            ("LANG=de_DE.utf8", Glyphs::Unicode),
            ("LC_CTYPE=UTF-8 LANG=C", Glyphs::Unicode),
            ("LC_ALL=C LANG=C.UTF-8", Glyphs::Ascii),
            ("TERM=xterm", Glyphs::Ascii),
            ("TERM=linux LANG=C.UTF-8", Glyphs::Console),
        ] {
            assert_eq!(detect(environment, None).glyphs, glyphs, "{environment}");
        }
    }
}
