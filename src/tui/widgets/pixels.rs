//! Shapes in block characters. A character is 8 by 8 pixels, and is shown as the block that
//! matches those pixels best.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

/// The pixels along each side of a character.
pub(super) const PIXELS: u16 = 8;
/// How many times taller than wide a character is, in most fonts.
const ASPECT: f32 = 2.15;

/// Some pixels of one character: a byte for each row from the top, and in it a bit for each column
/// from the left.
type Mask = u64;

const fn lower(rows: u32) -> Mask {
    Mask::MAX << (8 * (8 - rows))
}

const fn left(columns: u32) -> Mask {
    0x0101_0101_0101_0101 * ((1 << columns) - 1)
}

/// The block characters, and the pixels that each covers.
#[rustfmt::skip]
const BLOCKS: [(&str, Mask); 25] = [
    ("█", lower(8)), ("▄", lower(4)), ("▀", !lower(4)), ("▌", left(4)), ("▐", !left(4)),
    ("▁", lower(1)), ("▂", lower(2)), ("▃", lower(3)), ("▅", lower(5)), ("▆", lower(6)), ("▇", lower(7)),
    ("▏", left(1)), ("▎", left(2)), ("▍", left(3)), ("▋", left(5)), ("▊", left(6)), ("▉", left(7)),
    ("▖", lower(4) & left(4)), ("▗", lower(4) & !left(4)), ("▘", !lower(4) & left(4)), ("▝", !lower(4) & !left(4)),
    ("▙", lower(4) | left(4)), ("▟", lower(4) | !left(4)), ("▛", !lower(4) | left(4)), ("▜", !lower(4) | !left(4)),
];

/// What a pixel shows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Paint {
    /// The window shows through.
    Clear,
    /// Text can be written on it.
    Background(Color),
    /// It is drawn in characters, so that it shows without colour too.
    Solid(Option<Color>),
}

impl Paint {
    fn colour(self) -> Option<Color> {
        match self {
            Self::Clear => None,
            Self::Background(colour) => Some(colour),
            Self::Solid(colour) => colour,
        }
    }

    /// Greater for the paint that is better drawn by a character than left behind one.
    fn rank(self) -> u8 {
        match self {
            Self::Clear => 0,
            Self::Background(_) => 1,
            Self::Solid(_) => 2,
        }
    }
}

/// A picture that covers some characters of the window. Places are in pixels from the window's corner.
pub(super) struct Pixels {
    area: Rect,
    /// For each character, its paints and where each is.
    characters: Vec<Vec<(Paint, Mask)>>,
}

impl Pixels {
    /// A clear picture for the characters of `area`.
    pub(super) fn new(area: Rect) -> Self {
        Self { area, characters: vec![vec![(Paint::Clear, Mask::MAX)]; area.area() as usize] }
    }

    /// Paints a rectangle of pixels.
    pub(super) fn rectangle(&mut self, area: Rect, paint: Paint) {
        (area.y..area.bottom()).for_each(|y| self.row(y, area.x..area.right(), paint));
    }

    /// Paints a circle that reaches `radius` pixels above and below `centre`.
    pub(super) fn circle(&mut self, centre: Position, radius: f32, paint: Paint) {
        self.shape(centre, radius, paint, |y| (1.0 - y * y).sqrt());
    }

    /// Paints a square that stands on its corner, and would fit in that circle.
    pub(super) fn diamond(&mut self, centre: Position, radius: f32, paint: Paint) {
        self.shape(centre, radius, paint, |y| 1.0 - y.abs());
    }

    /// Paints a plus sign that would fit in that circle.
    pub(super) fn cross(&mut self, centre: Position, radius: u16, paint: Paint) {
        let tall = (radius * 3 / 4).next_multiple_of(2);
        // Whole characters across, so that its arms come out square.
        let wide = PIXELS / 2 + (radius / PIXELS).max(1) * PIXELS;
        for (x, y) in [(PIXELS / 2, tall), (wide, 2)] {
            let corner = (centre.x.saturating_sub(x), centre.y.saturating_sub(y));
            self.rectangle(Rect::new(corner.0, corner.1, 2 * x, 2 * y), paint);
        }
    }

    /// Copies the picture to `buffer`.
    pub(super) fn render(&self, buffer: &mut Buffer) {
        for (at, paints) in self.area.positions().zip(&self.characters) {
            let (symbol, front, back) = match paints[..] {
                [(Paint::Clear, _)] => continue,
                [(back @ Paint::Background(_), _)] => (" ", back, back),
                [(solid, _)] => ("█", solid, solid),
                _ => best_block(paints),
            };
            let style = match front {
                // A character can have the colour of the window only in reverse video.
                Paint::Clear if back != front => {
                    Style { fg: back.colour(), ..Style::new().reversed() }
                }
                Paint::Clear => continue,
                _ => Style { fg: front.colour(), bg: back.colour(), ..Style::new() },
            };
            if let Some(cell) = buffer.cell_mut(at) {
                // Some terminals brighten the colour of bold characters, but not of backgrounds.
                cell.set_symbol(symbol).set_style(style.not_bold());
            }
        }
    }

    /// Paints a shape whose `width` at each height, from -1 to 1, is given as a part of the whole.
    fn shape(&mut self, centre: Position, radius: f32, paint: Paint, width: fn(f32) -> f32) {
        let rows = radius.round() as u16;
        for y in centre.y.saturating_sub(rows)..centre.y + rows {
            let height = (f32::from(y) + 0.5 - f32::from(centre.y)) / radius;
            let reach = (width(height) * radius * ASPECT).round() as u16;
            self.row(y, centre.x.saturating_sub(reach)..centre.x + reach, paint);
        }
    }

    fn row(&mut self, y: u16, span: Range<u16>, paint: Paint) {
        let (first, end) = (span.start / PIXELS, span.end.div_ceil(PIXELS));
        for at in Rect::new(first, y / PIXELS, end - first, 1).intersection(self.area).positions() {
            let before = |x: u16| left(x.saturating_sub(at.x * PIXELS).min(PIXELS).into());
            let mask = before(span.end) & !before(span.start) & (0xff << (8 * (y % PIXELS)));
            let index = usize::from(at.y - self.area.y) * usize::from(self.area.width);
            let paints = &mut self.characters[index + usize::from(at.x - self.area.x)];
            paints.iter_mut().for_each(|(_, covered)| *covered &= !mask);
            match paints.iter_mut().find(|(own, _)| *own == paint) {
                Some((_, covered)) => *covered |= mask,
                None => paints.push((paint, mask)),
            }
            paints.retain(|&(_, covered)| covered != 0);
        }
    }
}

/// The block, and the paints in front and behind, that get the most pixels of a character right.
fn best_block(paints: &[(Paint, Mask)]) -> (&'static str, Paint, Paint) {
    let commonest = |part: Mask| {
        let counts = paints.iter().map(|&(paint, mask)| ((mask & part).count_ones(), paint));
        counts.max_by_key(|&(count, _)| count).unwrap_or((0, Paint::Clear))
    };
    let blocks = BLOCKS.iter().map(|&(symbol, mask)| (symbol, commonest(mask), commonest(!mask)));
    let best = blocks.rev().max_by_key(|(_, front, back)| (front.0 + back.0, front.1.rank()));
    best.map_or((" ", Paint::Clear, Paint::Clear), |(symbol, front, back)| match front.1 {
        Paint::Background(_) if back.0 == 0 => (" ", front.1, front.1),
        _ if back.0 == 0 => (symbol, front.1, front.1),
        _ => (symbol, front.1, back.1),
    })
}
