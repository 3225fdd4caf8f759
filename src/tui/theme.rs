//! Styles, asked for by meaning, and characters that suit the terminal.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

use super::terminal::{Capabilities, Depth, Glyphs};
use crate::game::Mark;
use crate::solver::Verdict;
use crate::store::{Settings, Switch, Theme};

/// Colour numbers: text and background (or the terminal's own), quiet, X, O, accent, good, bad.
struct Palette(Option<[u8; 2]>, Option<u8>, [u8; 5]);

/// Stands for the terminal's own text colour. Of eight colours, only red and magenta read on both
/// dark and light.
const OWN: u8 = u8::MAX;

/// The default theme keeps to mid-tones, which read on dark and light, and tells the sides apart
/// by blue and orange, which colour-blind players can too.
fn palette(theme: Theme, depth: Depth) -> Option<Palette> {
    Some(match (depth, theme) {
        (Depth::None, _) => return None,
        (Depth::Indexed, Theme::Default) => Palette(None, Some(244), [33, 166, 134, 30, 167]),
        (Depth::Indexed, Theme::HighContrast) => {
            Palette(Some([231, 16]), None, [51, 226, 219, 123, 216])
        }
        (Depth::Indexed, Theme::Midnight) => {
            Palette(Some([189, 234]), Some(103), [117, 218, 183, 121, 210])
        }
        (Depth::Indexed, Theme::Ember) => {
            Palette(Some([223, 235]), Some(138), [214, 109, 209, 150, 203])
        }
        (Depth::Indexed, Theme::Paper) => {
            Palette(Some([235, 230]), Some(95), [25, 124, 90, 23, 130])
        }
        (Depth::Eight, Theme::Default) => Palette(None, None, [OWN, 1, 5, OWN, 1]),
        (Depth::Eight, Theme::HighContrast) => Palette(Some([7, 0]), None, [6, 3, 7, 6, 3]),
        (Depth::Eight, Theme::Midnight) => Palette(Some([7, 4]), None, [6, 3, 7, 6, 3]),
        (Depth::Eight, Theme::Ember) => Palette(Some([7, 0]), None, [3, 6, 1, 2, 1]),
        (Depth::Eight, Theme::Paper) => Palette(Some([0, 7]), None, [4, 1, 5, 4, 1]),
    })
}

/// How things are drawn on this terminal with these settings.
#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    /// The whole window.
    pub(super) base: Style,
    /// Ordinary text, whatever it is drawn over.
    pub(super) text: Style,
    pub(super) strong: Style,
    /// Lines and labels that should not compete with the marks.
    pub(super) quiet: Style,
    /// The cursor, the selection and the keys.
    pub(super) accent: Style,
    pub(super) good: Style,
    pub(super) bad: Style,
    x: Style,
    o: Style,
    glyphs: Glyphs,
    coloured: bool,
}

impl Look {
    pub(super) fn new(settings: Settings, capabilities: Capabilities) -> Self {
        let palette = palette(settings.theme, capabilities.depth);
        let plain = Style::new();
        let ink =
            |index: u8| plain.fg(if index == OWN { Color::Reset } else { Color::Indexed(index) });
        let inks = palette.as_ref().map_or([plain; 5], |palette| palette.2.map(ink));
        let paper = palette.as_ref().and_then(|palette| palette.0);
        let base = paper.map_or(plain, |[text, paper]| ink(text).bg(Color::Indexed(paper)));
        let text = plain.fg(base.fg.unwrap_or(Color::Reset));
        let [x, o, accent, good, bad] = inks;
        Self {
            base: if settings.theme == Theme::HighContrast { base.bold() } else { base },
            text,
            strong: text.bold(),
            quiet: palette.as_ref().and_then(|palette| palette.1).map_or(plain, ink),
            accent: accent.bold(),
            good: good.bold(),
            bad: bad.bold(),
            x: x.bold(),
            o: o.bold(),
            glyphs: if settings.is_on(Switch::Ascii) { Glyphs::Ascii } else { capabilities.glyphs },
            coloured: palette.is_some(),
        }
    }

    pub(super) fn mark(&self, mark: Mark) -> Style {
        if mark == Mark::X { self.x } else { self.o }
    }

    pub(super) fn verdict(&self, verdict: Verdict) -> Style {
        match verdict {
            Verdict::Win => self.good,
            Verdict::Tie => Style::new(),
            Verdict::Loss => self.bad.not_bold(),
        }
    }

    /// What stands between the parts of a line. In ASCII a dot would read as a full stop.
    pub(super) fn separator(&self) -> &'static str {
        if self.is_ascii() { " | " } else { " · " }
    }

    pub(super) fn is_ascii(&self) -> bool {
        self.glyphs == Glyphs::Ascii
    }

    pub(super) fn has_half_blocks(&self) -> bool {
        self.glyphs == Glyphs::Unicode
    }

    /// Whether there are both colours and line-drawing characters to make a cursor from.
    pub(super) fn is_rich(&self) -> bool {
        self.coloured && !self.is_ascii()
    }

    /// Replaces whatever the terminal cannot show. Screens draw in Unicode and leave this to the
    /// last step, so that nothing can slip through.
    pub(super) fn adapt(&self, buffer: &mut Buffer) {
        let substitute = match self.glyphs {
            Glyphs::Unicode => return,
            Glyphs::Console => for_console,
            Glyphs::Ascii => for_ascii,
        };
        for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
            cell.set_char(cell.symbol().chars().next().map_or(' ', substitute));
        }
    }
}

fn for_console(c: char) -> char {
    match c {
        '╭' | '┏' => '┌',
        '╮' | '┓' => '┐',
        '╰' | '┗' => '└',
        '╯' | '┛' => '┘',
        '━' => '─',
        '╷' | '╵' => '│',
        '◆' => '♦',
        '›' | '‹' | '…' | '▸' | '✓' | '▀' | '▄' | '┄' | '★' => for_ascii(c),
        _ => c,
    }
}

fn for_ascii(c: char) -> char {
    match c {
        '─' | '━' => '-',
        '│' | '╷' | '╵' => '|',
        '═' | '▒' => '=',
        '║' | '█' | '◆' | '╔' | '╗' | '╚' | '╝' => '#',
        '▸' | '›' | '»' => '>',
        '‹' | '«' => '<',
        '▲' | '▀' => '^',
        '▼' | '▄' => 'v',
        '•' | '✓' | '★' => '*',
        '·' | '░' => '.',
        '…' | '┄' => '~',
        '\u{2500}'..='\u{257f}' => '+',
        _ => '?',
    }
}
