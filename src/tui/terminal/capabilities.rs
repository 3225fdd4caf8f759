//! What the terminal can show, judged from the environment. It is never asked.

use crate::os;

/// How the names of the best-known terminals start that do not speak ANSI, and the exceptions.
const NOT_ANSI: &str = "dumb unknown vt50 vt52 vt55 vt61 wy adm tvi hp2 hpterm hz1 ibm31 h19 z19 \
    qvt adds viewpoint regent tek40 tty3 kaypro";
const ANSI_AFTER_ALL: &str = "vt520 vt525 wy75 wy85 wy185 wy370 wy520 tvi970 adm36";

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
    /// The fonts of the Linux and Windows consoles, which have little beyond code page 437.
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
        let environment = Environment::new(&variable);
        Self { depth: environment.depth(colour), glyphs: environment.glyphs(os::locale_encoding) }
    }
}

/// How this terminal's keys differ from xterm's.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::tui) struct Quirks {
    /// tmux and GNU screen hold Esc back, and send it together with the next key.
    pub(super) joins_escape: bool,
    /// rxvt ends some sequences with `$`, and crossterm then eats the start of the next one.
    pub(super) rxvt: bool,
}

impl Quirks {
    pub(in crate::tui) fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let environment = Environment::new(&variable);
        Self {
            joins_escape: environment.is_gnu_screen() || environment.is_tmux(),
            rxvt: environment.is_rxvt(),
        }
    }
}

/// Whether the terminal can show the full-screen game. One that cannot gets line mode.
pub(crate) fn has_full_screen(variable: impl Fn(&str) -> Option<String>) -> bool {
    Environment::new(&variable).is_ansi() && os::enable_full_screen()
}

struct Environment<'a> {
    variable: &'a dyn Fn(&str) -> Option<String>,
    /// `TERM`, in lower case.
    term: String,
    /// A Windows console, which sets neither `TERM` nor a locale.
    windows: bool,
}

impl<'a> Environment<'a> {
    fn new(variable: &'a dyn Fn(&str) -> Option<String>) -> Self {
        let term = variable("TERM").unwrap_or_default().to_ascii_lowercase();
        Self { variable, term, windows: cfg!(windows) }
    }

    fn is_set(&self, name: &str) -> bool {
        (self.variable)(name).is_some()
    }

    fn term_has(&self, parts: &[&str]) -> bool {
        parts.iter().any(|part| self.term.contains(part))
    }

    fn is_tmux(&self) -> bool {
        self.term.starts_with("tmux") || self.is_set("TMUX")
    }

    /// tmux too may call itself `screen`.
    fn is_gnu_screen(&self) -> bool {
        self.is_set("STY") || (self.term.starts_with("screen") && !self.is_tmux())
    }

    fn is_rxvt(&self) -> bool {
        self.term.starts_with("rxvt")
            || self.term == "eterm"
            || (self.variable)("COLORTERM").is_some_and(|name| name.starts_with("rxvt"))
    }

    fn is_ansi(&self) -> bool {
        let term = self.term.replace("wyse", "wy");
        let among = |names: &str| names.split(' ').any(|name| term.starts_with(name));
        !term.ends_with("-vt52") && (!among(NOT_ANSI) || among(ANSI_AFTER_ALL))
    }

    fn depth(&self, colour: Option<bool>) -> Depth {
        let term = self.term.replace("wyse", "wy");
        let numbered = |family| {
            term.strip_prefix(family)
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        let plain_kind =
            |part| matches!(part, "m" | "mono" | "basic" | "old" | "r5" | "r6" | "vt220");
        let monochrome = ["vt", "wy", "tvi"].into_iter().any(numbered)
            || term.split('-').skip(1).any(plain_kind)
            || matches!(term.as_str(), "xtermm" | "sun")
            || (term.is_empty() && !self.windows);
        // GNU screen passes on the COLORTERM of the terminal outside it, and rxvt sets it always.
        let limited = self.is_rxvt() || self.term_has(&["screen", "linux", "8color", "16color"]);
        let rich =
            self.term_has(&["256", "direct", "kitty", "alacritty", "foot", "wezterm", "ghostty"])
                || ((self.is_set("COLORTERM") || self.windows) && !limited);
        match colour.unwrap_or(!monochrome && !self.is_set("NO_COLOR")) {
            false => Depth::None,
            true if rich => Depth::Indexed,
            true => Depth::Eight,
        }
    }

    /// `ask` is for a locale whose name does not give its encoding, such as `en_IN`.
    fn glyphs(&self, ask: impl FnOnce() -> Option<String>) -> Glyphs {
        let locale =
            ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(self.variable).unwrap_or_default();
        let says_utf8 = |name: &str| name.to_ascii_lowercase().replace('-', "").contains("utf8");
        let utf8 = match locale.as_str() {
            "" => self.windows,
            "C" | "POSIX" => false,
            name => {
                says_utf8(name) || (!name.contains('.') && ask().is_some_and(|it| says_utf8(&it)))
            }
        };
        // There GNU screen gives lines and blocks two columns each.
        let east_asian = matches!(locale.split(['_', '.']).next(), Some("zh" | "ja" | "ko"));
        let old_windows =
            self.windows && !self.is_set("WT_SESSION") && !self.is_set("TERM_PROGRAM");
        if !utf8 || (east_asian && self.is_gnu_screen()) {
            Glyphs::Ascii
        } else if self.term_has(&["linux"]) || old_windows {
            Glyphs::Console
        } else {
            Glyphs::Unicode
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Asks a `question` of these variables, among which `WINDOWS` stands for that system.
    fn given<T>(variables: &str, question: impl Fn(Environment<'_>) -> T) -> T {
        let variable = |name: &str| {
            let mut pairs = variables.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.find(|pair| pair.0 == name).map(|pair| pair.1.to_owned())
        };
        let windows = variables.contains("WINDOWS");
        question(Environment { windows, ..Environment::new(&variable) })
    }

    #[test]
    fn colour_follows_the_terminal_unless_overruled() {
        for (environment, colour, depth) in [
            ("TERM=xterm-256color", None, Depth::Indexed),
            ("TERM=xterm COLORTERM=truecolor", None, Depth::Indexed),
            ("TERM=screen COLORTERM=truecolor", None, Depth::Eight),
            ("TERM=rxvt COLORTERM=rxvt", None, Depth::Eight),
            ("TERM=xterm COLORTERM=rxvt-xpm", None, Depth::Eight),
            ("TERM=rxvt-unicode COLORTERM=truecolor", None, Depth::Eight),
            ("TERM=rxvt-unicode-256color COLORTERM=rxvt", None, Depth::Indexed),
            ("TERM=xterm-88color COLORTERM=yes", None, Depth::Eight),
            ("", None, Depth::None),
            ("WINDOWS", None, Depth::Indexed),
            ("WINDOWS NO_COLOR=1", None, Depth::None),
            ("TERM=linux", None, Depth::Eight),
            ("TERM=vte-256color", None, Depth::Indexed),
            ("TERM=vt220", None, Depth::None),
            ("TERM=xterm-mono", None, Depth::None),
            ("TERM=linux-m", None, Depth::None),
            ("TERM=xterm NO_COLOR=1", None, Depth::None),
            ("TERM=xterm NO_COLOR=1", Some(true), Depth::Eight),
            ("TERM=xterm", Some(false), Depth::None),
        ] {
            assert_eq!(given(environment, |it| it.depth(colour)), depth, "{environment}");
        }
    }

    #[test]
    fn the_first_locale_variable_that_is_set_decides_the_glyphs() {
        for (environment, glyphs) in [
            ("LANG=de_DE.utf8", Glyphs::Unicode),
            ("LC_CTYPE=UTF-8 LANG=C", Glyphs::Unicode),
            ("LC_ALL=C LANG=C.UTF-8", Glyphs::Ascii),
            ("TERM=xterm", Glyphs::Ascii),
            ("LANG=en_IN", Glyphs::Unicode),
            ("LANG=de_DE@euro", Glyphs::Ascii),
            ("TERM=screen.xterm-256color LANG=ja_JP.UTF-8", Glyphs::Ascii),
            ("TERM=xterm STY=1.pts LC_CTYPE=zh_TW.UTF-8", Glyphs::Ascii),
            ("TERM=screen LANG=kok_IN", Glyphs::Unicode),
            ("TERM=screen TMUX=1 LANG=ko_KR.UTF-8", Glyphs::Unicode),
            ("WINDOWS", Glyphs::Console),
            ("WINDOWS WT_SESSION=1", Glyphs::Unicode),
            ("TERM=linux LANG=C.UTF-8", Glyphs::Console),
        ] {
            let system = || Some(if environment.ends_with("_IN") { "UTF-8\n" } else { "?" }.into());
            assert_eq!(given(environment, |it| it.glyphs(system)), glyphs, "{environment}");
        }
    }

    #[test]
    fn only_ansi_terminals_get_the_full_screen() {
        let is_ansi = |term| given(&format!("TERM={term}"), |it| it.is_ansi());
        for term in "dumb vt52 xterm-vt52 wy50 wyse60 adm3a tvi925 hp2621 kaypro".split(' ') {
            assert!(!is_ansi(term), "{term}");
        }
        for term in "xterm vt100 vt510 vt520 wyse85 adm36 linux ansi putty hterm teken".split(' ') {
            assert!(is_ansi(term), "{term}");
        }
    }
}
