//! Sends the difference between two frames, in one write, and nothing if there is none.
//!
//! This stands in for ratatui's `Terminal`, which flushes several times a frame, asks the
//! terminal where its cursor is, and prints to standard error when dropped.

use std::io::{self, Write};

use crossterm::terminal;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Size};
use ratatui::text::Span;

use super::Depth;
use super::pen::Pen;
use crate::os::BlockingStream;

const HIDE: &str = "\x1b[?25l";
const SHOW: &str = "\x1b[?25h";
const CLEAR: &str = "\x1b[0m\x1b[2J";

/// The size of the window. An unknown one is taken as 80x24, and an absurd one is capped.
pub(in crate::tui) fn window() -> Size {
    // Windows has only `size`, which elsewhere runs `tput` when it fails.
    let measured = match cfg!(windows) {
        true => terminal::size(),
        false => terminal::window_size().map(|size| (size.columns, size.rows)),
    };
    let (columns, rows) = measured.unwrap_or_default();
    let known = |measured: u16, usual, most| if measured == 0 { usual } else { measured.min(most) };
    Size::new(known(columns, 80, 500), known(rows, 24, 200))
}

/// The terminal's own cursor. Screen readers and magnifiers follow it even while it is hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) struct Caret {
    pub(in crate::tui) position: Position,
    pub(in crate::tui) visible: bool,
}

/// What the terminal is showing.
pub(in crate::tui) struct Painter {
    depth: Depth,
    /// `None` when that is unknown.
    shown: Option<(Buffer, Option<Caret>)>,
    pen: Pen,
}

impl Painter {
    pub(in crate::tui) fn new(depth: Depth) -> Self {
        Self { depth, shown: None, pen: Pen::default() }
    }

    /// Makes the next frame a whole one.
    pub(in crate::tui) fn forget(&mut self) {
        self.shown = None;
    }

    /// Shows `frame`, and rings the bell if asked. With no `caret`, the cursor is hidden anywhere.
    pub(in crate::tui) fn paint(
        &mut self,
        frame: Buffer,
        caret: Option<Caret>,
        bell: bool,
    ) -> io::Result<()> {
        let mut out = BlockingStream(io::stdout().lock());
        out.write_all(self.update(frame, caret, bell).as_bytes())?;
        out.flush()
    }

    /// What must be sent to turn the last frame into this one.
    fn update(&mut self, frame: Buffer, caret: Option<Caret>, bell: bool) -> String {
        let mut out = String::from(if bell { "\x07" } else { "" });
        let (before, was) = match self.shown.take() {
            Some((before, was)) if before.area == frame.area => (before, was),
            _ => {
                out.extend([HIDE, CLEAR]);
                self.pen = Pen::default();
                (Buffer::empty(frame.area), None)
            }
        };
        let [was_visible, visible] = [was, caret].map(|caret| caret.is_some_and(|it| it.visible));
        if was_visible && !visible {
            out += HIDE;
        }
        let cells = self.cells(&before, &frame);
        out += &cells;
        if let Some(Caret { position, .. }) = caret
            && (!cells.is_empty() || was.is_none_or(|was| was.position != position))
        {
            out += &go(None, position);
        }
        if visible && !was_visible {
            out += SHOW;
        }
        self.shown = Some((frame, caret));
        out
    }

    fn cells(&mut self, before: &Buffer, frame: &Buffer) -> String {
        let (mut out, mut at) = (String::new(), None);
        let depth = self.depth;
        let width = |cell: &Cell| Span::raw(cell.symbol()).width() as u16;
        for (x, y, cell) in before.diff(frame) {
            let (pen, old) = (Pen::of(cell, depth), &before[(x, y)]);
            let is_space_like = |other| cell.symbol() == " " && pen.spaces_like(other);
            // The right half of a wide character is held as a space, but does not look like one.
            let was_space = old.symbol() == " " && (x == 0 || width(&before[(x - 1, y)]) < 2);
            if was_space && is_space_like(Pen::of(old, depth)) {
                continue;
            }
            out += &go(at, Position::new(x, y));
            if !is_space_like(self.pen) {
                out += &self.pen.change(pen, depth);
                self.pen = pen;
            }
            out += cell.symbol();
            // Terminals agree on the width of narrow characters only.
            at = (width(cell) == 1).then_some(Position::new(x + 1, y));
        }
        out
    }
}

/// The sequence that moves the cursor, from a place that may be unknown.
fn go(from: Option<Position>, to: Position) -> String {
    match from.filter(|from| from.y == to.y).and_then(|from| to.x.checked_sub(from.x)) {
        Some(0) => String::new(),
        Some(1) => "\x1b[C".into(),
        Some(gap) => format!("\x1b[{gap}C"),
        None => format!("\x1b[{};{}H", to.y + 1, to.x + 1),
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};
    use ratatui::layout::Rect;
    use ratatui::style::{Color, Modifier, Style};

    use super::*;

    const AREA: Rect = Rect::new(0, 0, 12, 3);

    fn scribble(frame: &mut Buffer, colours: &[Color], rng: &mut Xoshiro256PlusPlus) {
        let mut pick = |count: usize| rng.random_range(..count);
        let mut style =
            Style::reset().fg(colours[pick(colours.len())]).bg(colours[pick(colours.len())]);
        for attribute in [Modifier::BOLD, Modifier::UNDERLINED, Modifier::REVERSED] {
            if pick(4) == 0 {
                style = style.add_modifier(attribute);
            }
        }
        let text = ["x", "  ", " o ", "──", "a b"][pick(5)];
        frame.set_string(pick(12) as u16, pick(3) as u16, text, style);
    }

    #[test]
    fn a_terminal_shows_each_frame_of_a_random_film() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let colours = [Color::Reset, Color::Indexed(1), Color::Indexed(5), Color::Indexed(166)];
        let number = |colour| match colour {
            Color::Indexed(number) => vt100::Color::Idx(number),
            _ => vt100::Color::Default,
        };
        for (depth, count) in [(Depth::None, 1), (Depth::Eight, 3), (Depth::Indexed, 4)] {
            let (mut painter, mut frame) = (Painter::new(depth), Buffer::empty(AREA));
            let mut terminal = vt100::Parser::new(3.try_into().unwrap(), 13.try_into().unwrap(), 0);
            for _ in 0..500 {
                (0..3).for_each(|_| scribble(&mut frame, &colours[..count], &mut rng));
                let position = Position::new(rng.random_range(..2u16), 1);
                let caret = Caret { position, visible: rng.random() };
                let sent = painter.update(frame.clone(), Some(caret), false);
                assert!(depth == Depth::Indexed || !sent.contains("8;5;"), "{sent:?}");
                terminal.process(sent.as_bytes());

                let screen = terminal.screen();
                assert_eq!(screen.cursor_position(), (position.y, position.x));
                assert_eq!(screen.hide_cursor(), !caret.visible);
                for at in AREA.positions() {
                    let (meant, seen) = (&frame[at], screen.cell(at.y, at.x).unwrap());
                    let has = |attribute| meant.modifier.contains(attribute);
                    assert_eq!(seen.contents().trim(), meant.symbol().trim());
                    assert_eq!(seen.bgcolor(), number(meant.bg));
                    assert_eq!(seen.underline(), has(Modifier::UNDERLINED));
                    assert_eq!(seen.inverse(), has(Modifier::REVERSED));
                    if meant.symbol() != " " || seen.inverse() || seen.underline() {
                        assert_eq!(seen.fgcolor(), number(meant.fg));
                        assert_eq!(seen.bold(), has(Modifier::BOLD));
                    }
                }
            }
        }
    }

    #[test]
    fn an_unchanged_frame_costs_nothing_but_its_bell() {
        let (mut painter, frame) = (Painter::new(Depth::Indexed), Buffer::with_lines(["x"]));
        let caret = Some(Caret { position: Position::ORIGIN, visible: false });
        painter.update(frame.clone(), caret, false);
        assert_eq!(painter.update(frame.clone(), caret, false), "");
        assert_eq!(painter.update(frame, caret, true), "\x07");
    }
}
