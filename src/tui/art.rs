//! The pictures in `assets/art`: logos, marks, and discs in letters.
//!
//! A file has a paragraph for each size, smallest first. For marks and discs, each line is a row of
//! the X and a row of the O, and a colon ends each.

use ratatui::layout::Size;

use super::theme::Look;
use crate::game::Mark;

const MARKS: &str = include_str!("../../assets/art/marks.txt");
const MARKS_ASCII: &str = include_str!("../../assets/art/marks-ascii.txt");
const DISCS: &str = include_str!("../../assets/art/discs-ascii.txt");
const LOGO: &str = include_str!("../../assets/art/logo.txt");
const LOGO_ASCII: &str = include_str!("../../assets/art/logo-ascii.txt");

/// Rows of characters.
pub(super) struct Art(pub(super) Vec<&'static str>);

impl Art {
    /// Its columns and rows.
    pub(super) fn size(&self) -> Size {
        let width = self.0.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        Size::new(width as u16, self.0.len() as u16)
    }

    fn fits(&self, room: Size) -> bool {
        self.0.len() <= room.height.into() && self.size().width <= room.width
    }
}

/// The largest picture of `mark` that fits `room`.
pub(super) fn mark(mark: Mark, room: Size, look: &Look) -> Option<Art> {
    largest(if look.has_blocks() { MARKS } else { MARKS_ASCII }, mark as usize, room)
}

/// The largest picture of the disc of `mark` that fits `room`.
pub(super) fn disc(mark: Mark, room: Size) -> Option<Art> {
    largest(DISCS, mark as usize, room)
}

/// The largest logo that fits `room`.
pub(super) fn logo(room: Size, look: &Look) -> Option<Art> {
    largest(if look.has_blocks() { LOGO } else { LOGO_ASCII }, 0, room)
}

fn largest(file: &'static str, column: usize, room: Size) -> Option<Art> {
    let rows =
        |size: &'static str| size.lines().filter_map(|row| row.split(':').nth(column)).collect();
    file.split("\n\n").map(|size| Art(rows(size))).take_while(|art| art.fits(room)).last()
}
