//! The block art in `assets/art`.
//!
//! A file of marks or discs has a paragraph for each size, smallest first. Each line is a row of the X and a
//! row of the O, and a colon ends each.

use ratatui::layout::Size;

use super::theme::Look;
use crate::game::Mark;

const MARKS: &str = include_str!("../../assets/art/marks.txt");
const MARKS_ASCII: &str = include_str!("../../assets/art/marks-ascii.txt");
const DISCS_ASCII: &str = include_str!("../../assets/art/discs-ascii.txt");
const LOGO: &str = include_str!("../../assets/art/logo.txt");
const LOGO_LARGE: &str = include_str!("../../assets/art/logo-large.txt");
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
    largest(if look.has_blocks() { MARKS } else { MARKS_ASCII }, mark, room)
}

/// The largest picture in letters of the disc of `mark` that fits `room`.
pub(super) fn disc(mark: Mark, room: Size) -> Option<Art> {
    largest(DISCS_ASCII, mark, room)
}

fn largest(file: &'static str, mark: Mark, room: Size) -> Option<Art> {
    let sizes = file.split("\n\n");
    let rows = |size: &'static str| {
        size.lines().filter_map(|row| row.split(':').nth(mark as usize)).collect()
    };
    sizes.map(|size| Art(rows(size))).take_while(|art| art.fits(room)).last()
}

/// The largest logo that fits `room`.
pub(super) fn logo(room: Size, look: &Look) -> Option<Art> {
    let sizes = [LOGO_LARGE, if look.has_blocks() { LOGO } else { LOGO_ASCII }];
    sizes.into_iter().map(|size| Art(size.lines().collect())).find(|art| art.fits(room))
}
