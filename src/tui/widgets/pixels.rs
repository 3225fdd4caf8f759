//! Pictures in half blocks, where a character is two pixels, one above the other.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

/// One pixel. The order of the kinds is that of their layers, lowest first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pixel {
    /// The window shows through.
    Clear,
    /// Text can be written on it.
    Background(Color),
    /// It is drawn in characters, so that it shows without colour too.
    Solid(Option<Color>),
}

/// The pixels of some rows of a window. Their columns are the window's, and their rows twice its.
pub(super) struct Pixels {
    area: Rect,
    pixels: Vec<Pixel>,
}

impl Pixels {
    /// A clear picture for the characters of `area`.
    pub(super) fn new(area: Rect) -> Self {
        let area = Rect { y: 2 * area.y, height: 2 * area.height, ..area };
        Self { area, pixels: vec![Pixel::Clear; area.area() as usize] }
    }

    /// Sets every pixel of `area`.
    pub(super) fn rectangle(&mut self, area: Rect, pixel: Pixel) {
        area.positions().for_each(|at| self.set(at, pixel));
    }

    /// Draws a circle around the middle of `square`, wider than it by `margin` on each side, and
    /// with a hole of the width `hole`.
    pub(super) fn circle(&mut self, square: Rect, margin: u16, hole: u16, pixel: Pixel) {
        let width = square.width + 2 * margin;
        // Distances from the middle are doubled, to keep them whole.
        let reach = |offset: u16| (i32::from(2 * offset + 1) - i32::from(width)).pow(2);
        let ring = i32::from(hole).pow(2)..=i32::from(width).pow(2);
        for at in Rect::new(0, 0, width, width).positions() {
            let (x, y) =
                ((square.x + at.x).checked_sub(margin), (square.y + at.y).checked_sub(margin));
            if let Some(place) = x.zip(y).filter(|_| ring.contains(&(reach(at.x) + reach(at.y)))) {
                self.set(place.into(), pixel);
            }
        }
    }

    /// Copies the picture to `buffer`.
    pub(super) fn render(&self, buffer: &mut Buffer) {
        use Pixel::{Background, Clear, Solid};
        let colour = |pixel| match pixel {
            Clear => None,
            Background(colour) => Some(colour),
            Solid(colour) => colour,
        };
        for at in self.area.positions().filter(|at| at.y % 2 == 0) {
            let [upper, lower] = [at.y, at.y + 1].map(|y| self.pixels[self.index(at.x, y)]);
            let (symbol, front, back) = match (upper, lower) {
                (Clear, Clear) => continue,
                (Background(_), _) if upper == lower => (" ", Clear, lower),
                _ if upper == lower => ("█", upper, lower),
                (Clear, _) | (Background(_), Solid(_)) => ("▄", lower, upper),
                _ => ("▀", upper, lower),
            };
            if let Some(cell) = buffer.cell_mut((at.x, at.y / 2)) {
                let style = Style { fg: colour(front), bg: colour(back), ..Style::new() };
                // Some terminals brighten the colour of bold characters, but not of backgrounds.
                cell.set_symbol(symbol).set_style(style.not_bold());
            }
        }
    }

    fn set(&mut self, at: Position, pixel: Pixel) {
        if self.area.contains(at) {
            let index = self.index(at.x, at.y);
            self.pixels[index] = pixel;
        }
    }

    fn index(&self, x: u16, y: u16) -> usize {
        usize::from(y - self.area.y) * usize::from(self.area.width) + usize::from(x - self.area.x)
    }
}
