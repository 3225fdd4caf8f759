//! Styles, asked for by meaning, and characters that suit the terminal.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
use ratatui::text::Span;

use super::terminal::{Capabilities, Depth, Glyphs};
use crate::game::Mark;
use crate::solver::Verdict;
use crate::store::{PuzzleResult, Settings, Switch, Theme};

/// Stands for the terminal's own text colour. Of eight colours, only red and magenta read on both
/// dark and light.
const OWN: u8 = u8::MAX;

/// The colours of a theme, by number.
#[derive(Clone, Copy, Debug)]
struct Palette {
    /// Text and background, unless they are the terminal's own.
    page: Option<[u8; 2]>,
    text: TextColours,
    /// The fill of a cell, and what is written on it. Without them, cells are outlined.
    cells: Option<(CellColours, TextColours)>,
    frame: FrameColours,
}

/// The colours of what is written on one background: quiet, X, O, accent, good and bad.
type TextColours = [u8; 6];

/// The colours of a filled cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct CellColours {
    pub(super) face: Color,
    /// The lower edge, and the cells of a finished board.
    pub(super) shade: Color,
    /// The face of the cell that was marked last.
    pub(super) last: Color,
    text: Color,
}

/// The colours of Connect Four.
#[derive(Clone, Copy, Debug)]
pub(super) struct FrameColours {
    pub(super) frame: Color,
    pub(super) hole: Color,
    /// The dots that stand for holes, where there is no room to draw them.
    pub(super) dots: Color,
    /// The middle of the last disc and of the winning ones, and the cross in a hole.
    pub(super) lit: Color,
    /// Whatever is written on the frame.
    pub(super) text: Color,
    /// The discs of X and O.
    pub(super) discs: [Color; 2],
    /// The same, when others have won the game.
    pub(super) faded: [Color; 2],
    /// The same, outside the frame.
    outside: [Color; 2],
}

fn cells(numbers: [u8; 4], on_them: TextColours) -> Option<(CellColours, TextColours)> {
    let [face, shade, last, text] = numbers.map(Color::Indexed);
    Some((CellColours { face, shade, last, text }, on_them))
}

fn frame(numbers: [u8; 5], pairs: [[u8; 2]; 3]) -> FrameColours {
    let [frame, hole, dots, lit, text] = numbers.map(Color::Indexed);
    let [discs, faded, outside] = pairs.map(|pair| pair.map(Color::Indexed));
    FrameColours { frame, hole, dots, lit, text, discs, faded, outside }
}

/// The default theme writes in mid-tones, which read on dark and light, and tells the marks apart
/// by blue and orange, which colour-blind players can too. No fill is light on both, so its cells
/// are outlined.
fn palette(theme: Theme, depth: Depth) -> Option<Palette> {
    let full = |page, text, cells, frame| Palette { page, text, cells, frame };
    let on_blue = cells([4, 0, 5, 7], [7, 6, 3, 7, 3, 7]);
    let eight = |page, text| full(page, text, on_blue, frame([4, 0, 7, 7, 7], [[1, 3]; 3]));
    Some(match (depth, theme) {
        (Depth::None, _) => return None,
        (Depth::Indexed, Theme::Default) => full(
            None,
            [244, 33, 166, 134, 30, 167],
            None,
            frame([26, 17, 68, 231, 231], [[203, 220], [95, 101], [203, 178]]),
        ),
        (Depth::Indexed, Theme::HighContrast) => full(
            Some([231, 16]),
            [231, 51, 226, 219, 123, 216],
            cells([236, 234, 240, 231], [231, 51, 226, 219, 123, 216]),
            frame([240, 16, 250, 231, 231], [[39, 220], [24, 100], [39, 220]]),
        ),
        (Depth::Indexed, Theme::Midnight) => full(
            Some([189, 234]),
            [103, 117, 218, 183, 121, 210],
            cells([237, 235, 60, 189], [146, 117, 218, 183, 121, 210]),
            frame([60, 234, 103, 231, 231], [[75, 211], [24, 89], [75, 211]]),
        ),
        (Depth::Indexed, Theme::Ember) => full(
            Some([223, 235]),
            [138, 214, 109, 209, 150, 203],
            cells([238, 236, 95, 223], [180, 214, 152, 209, 150, 210]),
            frame([239, 234, 138, 231, 230], [[208, 109], [94, 23], [208, 109]]),
        ),
        (Depth::Indexed, Theme::Paper) => full(
            Some([235, 230]),
            [95, 25, 124, 90, 23, 130],
            cells([187, 144, 222, 235], [95, 25, 124, 90, 23, 88]),
            frame([180, 230, 137, 220, 235], [[25, 124], [109, 138], [25, 124]]),
        ),
        (Depth::Eight, Theme::Default) => {
            Palette { cells: None, ..eight(None, [OWN, OWN, 1, 5, OWN, 1]) }
        }
        (Depth::Eight, Theme::HighContrast) => eight(Some([7, 0]), [7, 6, 3, 7, 6, 3]),
        (Depth::Eight, Theme::Midnight) => full(
            Some([7, 4]),
            [7, 6, 3, 7, 6, 3],
            cells([0, 4, 5, 7], [7, 6, 3, 7, 3, 7]),
            frame([0, 4, 7, 7, 7], [[6, 3]; 3]),
        ),
        (Depth::Eight, Theme::Ember) => eight(Some([7, 0]), [7, 3, 6, 1, 2, 1]),
        (Depth::Eight, Theme::Paper) => eight(Some([0, 7]), [0, 4, 1, 5, 4, 1]),
    })
}

fn written_in(number: u8) -> Style {
    Style::new().fg(if number == OWN { Color::Reset } else { Color::Indexed(number) })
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
    palette: Option<Palette>,
}

impl Look {
    /// The theme of `settings`, as far as the terminal can show it.
    pub(super) fn new(settings: Settings, capabilities: Capabilities) -> Self {
        let (plain, palette) = (Style::new(), palette(settings.theme, capabilities.depth));
        let page = palette.and_then(|palette| palette.page);
        let base = page.map_or(plain, |[text, paper]| written_in(text).bg(Color::Indexed(paper)));
        let base = if settings.theme == Theme::HighContrast { base.bold() } else { base };
        let glyphs =
            if settings.is_on(Switch::Ascii) { Glyphs::Ascii } else { capabilities.glyphs };
        let styles = palette.map_or([plain; 6], |palette| palette.text.map(written_in));
        Self::with_styles(base, styles, glyphs, palette)
    }

    fn with_styles(
        base: Style,
        [quiet, x, o, accent, good, bad]: [Style; 6],
        glyphs: Glyphs,
        palette: Option<Palette>,
    ) -> Self {
        let text = Style::new().fg(base.fg.unwrap_or(Color::Reset));
        let [strong, x, o, accent, good, bad] = [text, x, o, accent, good, bad].map(Style::bold);
        Self { base, text, strong, quiet, accent, good, bad, x, o, glyphs, palette }
    }

    /// The colours to fill cells with. Without them, cells are outlined.
    pub(super) fn cells(&self) -> Option<CellColours> {
        Some(self.palette?.cells?.0)
    }

    /// The styles for whatever is written inside a cell.
    pub(super) fn in_cell(&self) -> Self {
        let Some((cells, in_cells)) = self.palette.and_then(|it| it.cells) else { return *self };
        Self::with_styles(
            self.base.fg(cells.text),
            in_cells.map(written_in),
            self.glyphs,
            self.palette,
        )
    }

    /// The colours of Connect Four. Without them, its frame is outlined.
    pub(super) fn frame(&self) -> Option<FrameColours> {
        self.palette.map(|palette| palette.frame)
    }

    /// A disc in one character, outside the frame.
    pub(super) fn disc(&self, mark: Mark) -> Span<'static> {
        let style = self.frame().map_or(Style::new(), |it| it.outside[mark as usize].into());
        Span::styled(["●", "○"][mark as usize], style.bold())
    }

    /// The style of a mark.
    pub(super) fn mark(&self, mark: Mark) -> Style {
        if mark == Mark::X { self.x } else { self.o }
    }

    /// The style of a move's value.
    pub(super) fn verdict(&self, verdict: Verdict) -> Style {
        match verdict {
            Verdict::Win => self.good,
            Verdict::Tie => self.text,
            Verdict::Loss => self.bad.not_bold(),
        }
    }

    /// The style of a puzzle's result.
    pub(super) fn result(&self, result: PuzzleResult) -> Style {
        match result {
            PuzzleResult::Solved => self.good,
            PuzzleResult::Helped => self.strong,
            PuzzleResult::Missed => self.bad,
        }
    }

    /// What stands between the parts of a line. In ASCII a dot would read as a full stop.
    pub(super) fn separator(&self) -> &'static str {
        if self.is_ascii() { " | " } else { " · " }
    }

    /// Whether nothing but ASCII can be shown.
    pub(super) fn is_ascii(&self) -> bool {
        self.glyphs == Glyphs::Ascii
    }

    /// Whether there are block characters, which fill part of their place.
    pub(super) fn has_blocks(&self) -> bool {
        self.glyphs == Glyphs::Unicode
    }

    /// Whether there are any colours.
    pub(super) fn has_colour(&self) -> bool {
        self.palette.is_some()
    }

    /// Whether there are both colours and line-drawing characters to make a cursor from.
    pub(super) fn is_rich(&self) -> bool {
        self.has_colour() && !self.is_ascii()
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
        '›' | '‹' | '…' | '▸' | '✓' | '▀' | '▄' | '┄' | '★' | '●' | '○' => {
            for_ascii(c)
        }
        _ => c,
    }
}

fn for_ascii(c: char) -> char {
    match c {
        '─' | '━' => '-',
        '│' | '╷' | '╵' => '|',
        '═' | '▒' => '=',
        '║' | '█' | '◆' | '╔' | '╗' | '╚' | '╝' => '#',
        '●' => 'X',
        '○' => 'O',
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
