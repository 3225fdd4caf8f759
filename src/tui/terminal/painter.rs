//! Sends the difference between two frames, in one write, and nothing if there is none.
//!
//! This stands in for ratatui's `Terminal`, which flushes several times a frame, asks the
//! terminal where its cursor is, and prints to standard error when dropped.

use std::io::{self, Write};

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};

use super::Depth;

/// The size of the window. An unknown one is taken as 80x24, and an absurd one is capped.
pub(in crate::tui) fn window() -> Size {
    let (columns, rows) =
        crossterm::terminal::window_size().map_or((0, 0), |size| (size.columns, size.rows));
    let known = |measured: u16, usual, most| if measured == 0 { usual } else { measured.min(most) };
    Size::new(known(columns, 80, 500), known(rows, 24, 200))
}

/// What the terminal is showing.
pub(in crate::tui) struct Painter {
    depth: Depth,
    /// `None` when that is unknown.
    shown: Option<(Buffer, Option<Position>)>,
}

impl Painter {
    pub(in crate::tui) fn new(depth: Depth) -> Self {
        // Whether there is colour is settled by now; left alone, crossterm would answer NO_COLOR
        // with resets that cancel bold.
        crossterm::style::force_color_output(true);
        Self { depth, shown: None }
    }

    /// Makes the next frame a whole one.
    pub(in crate::tui) fn forget(&mut self) {
        self.shown = None;
    }

    /// Shows `frame`, with the terminal's cursor at `cursor` or hidden.
    pub(in crate::tui) fn paint(
        &mut self,
        frame: Buffer,
        cursor: Option<Position>,
    ) -> io::Result<()> {
        let mut bytes = Vec::new();
        let mut backend = CrosstermBackend::new(&mut bytes);
        let (before, was) = match self.shown.take() {
            Some((before, was)) if before.area == frame.area => (before, was),
            _ => {
                backend.hide_cursor()?;
                backend.clear()?;
                (Buffer::empty(frame.area), None)
            }
        };
        let changes = before.diff(&frame);
        let changed = !changes.is_empty();
        if changed {
            backend.draw(changes.into_iter())?;
        }
        match cursor {
            Some(position) if changed || cursor != was => backend.set_cursor_position(position)?,
            None if was.is_some() => backend.hide_cursor()?,
            _ => {}
        }
        if cursor.is_some() && was.is_none() {
            backend.show_cursor()?;
        }
        self.shown = Some((frame, cursor));

        if self.depth == Depth::Eight {
            bytes = eight_colours(&bytes);
        }
        let mut out = io::stdout().lock();
        out.write_all(&bytes)?;
        out.flush()
    }
}

/// crossterm spells every colour as one of 256, which a terminal that has eight may misread.
fn eight_colours(bytes: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(bytes);
    text.replace("\x1b[38;5;", "\x1b[3").replace(";48;5;", ";4").into_bytes()
}
