//! The frame of Connect Four. X's discs are solid and O's are rings.

mod layout;

pub(super) use layout::FrameLayout;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Borders, Widget};

use super::BoardView;
use super::pixels::{Pixel, Pixels};
use crate::game::{Cell, Cells, Mark, Seat};
use crate::messages;
use crate::play::Aid;
use crate::tui::art;
use crate::tui::canvas::{below, fill, put, put_centred};
use crate::tui::theme::Look;

/// Above a column that loses at once.
const LOSES: &str = "!";

/// Draws a view in the frame.
pub(super) struct FrameWidget<'a> {
    pub(super) view: &'a BoardView<'a>,
    pub(super) layout: FrameLayout,
    pub(super) look: &'a Look,
    /// The row that the last disc has fallen to, while it is on its way.
    pub(super) falling: Option<usize>,
}

/// One place in the frame, and what is seen there.
struct Slot {
    cell: Cell,
    /// In pixels.
    square: Rect,
    disc: Option<(Mark, Option<Color>)>,
    emphasis: Option<Emphasis>,
}

#[derive(Clone, Copy, PartialEq)]
enum Emphasis {
    Last,
    /// A message speaks of it.
    Picked,
    Winning,
}

/// The sign of a cell where `mark` would make four.
fn threat(mark: Mark, look: &Look) -> Span<'static> {
    let signs = if look.has_half_blocks() { ["◆", "◇"] } else { ["x", "o"] };
    Span::styled(signs[mark as usize], look.disc(mark).1)
}

/// What the signs of the aid mean.
pub(super) fn legend(look: &Look) -> Vec<Line<'static>> {
    let line = |mark| {
        let (disc, style) = look.disc(mark);
        Line::from(vec![threat(mark, look), " makes four for ".into(), Span::styled(disc, style)])
    };
    let loses = Line::from(vec![Span::styled(LOSES, look.bad), " loses at once".into()]);
    vec![line(Mark::X), line(Mark::O), loses]
}

/// The characters that `square`, which is in pixels, touches.
fn characters(square: Rect) -> Rect {
    Rect { y: square.y / 2, height: square.bottom().div_ceil(2) - square.y / 2, ..square }
}

/// The row through the middle of `square`.
fn middle(square: Rect) -> u16 {
    (square.y + (square.height - 1) / 2) / 2
}

impl FrameWidget<'_> {
    fn slots(&self, area: Rect) -> Vec<Slot> {
        let (view, columns) = (self.view, self.layout.shape.columns());
        let passing = view.last.zip(self.falling);
        let passing = passing.map(|(last, row)| Cell::new(row * columns + last.index() % columns));
        let winning = if passing.is_some() { Cells::default() } else { view.deciding() };
        let slot = |cell: Cell| {
            let mark = match passing {
                Some(passing) if passing == cell => view.last.and_then(|last| view.mark(last)),
                Some(_) if view.last == Some(cell) => None,
                _ => view.mark(cell),
            };
            let emphasis = match cell {
                _ if winning.contains(cell) => Some(Emphasis::Winning),
                _ if view.last == Some(cell) && passing.is_none() => Some(Emphasis::Last),
                _ => view.picked.contains(cell).then_some(Emphasis::Picked),
            };
            let is_faded = !winning.is_empty() && !winning.contains(cell);
            let colours = self.look.frame().map(|it| if is_faded { it.faded } else { it.discs });
            let disc = mark.map(|mark| (mark, colours.map(|colours| colours[mark as usize])));
            Slot { cell, square: self.layout.square(area, cell), disc, emphasis }
        };
        Cells::all(self.layout.shape.size()).iter().map(slot).collect()
    }

    fn is_round(&self) -> bool {
        self.layout.disc > 1 && self.look.has_half_blocks()
    }

    /// The frame and its holes. Without colour it is an outline, with a dot for each hole.
    fn frame(&self, buffer: &mut Buffer, pixels: &mut Pixels, area: Rect, slots: &[Slot]) {
        match self.look.frame() {
            Some(colours) if self.is_round() => {
                let top = 2 * area.y + self.layout.lid;
                let whole =
                    Rect { y: top, height: (2 * area.bottom()).saturating_sub(top), ..area };
                pixels.rectangle(whole, Pixel::Background(colours.frame));
                for x in [area.x, area.right().saturating_sub(1)] {
                    pixels.rectangle(Rect::new(x, top, 1, 1), Pixel::Clear);
                }
                for slot in slots {
                    let glow = match slot.emphasis {
                        Some(Emphasis::Winning) => colours.bright,
                        Some(Emphasis::Last) => colours.last,
                        _ => continue,
                    };
                    pixels.circle(slot.square, 1, 0, Pixel::Background(glow));
                }
                for slot in slots {
                    pixels.circle(slot.square, 0, 0, Pixel::Background(colours.hole));
                }
                return;
            }
            Some(colours) => {
                fill(buffer, area, colours.frame);
                let rows = (self.layout.shape.rows() as u16 * self.layout.pitch.height) / 2;
                let inside = Rect { x: area.x + 1, width: area.width.saturating_sub(2), ..area };
                fill(buffer, Rect { height: rows, ..below(inside, self.layout.lid) }, colours.hole);
            }
            None => {
                let sides = Borders::LEFT | Borders::RIGHT;
                let borders = if self.layout.has_foot { sides | Borders::BOTTOM } else { sides };
                let outline = Block::new().borders(borders).border_type(BorderType::Rounded);
                outline.render(area.intersection(buffer.area), buffer);
            }
        }
        let style = self.look.frame().map_or(Style::new(), |colours| colours.last.into());
        for slot in slots.iter().filter(|slot| slot.disc.is_none()) {
            put_centred(buffer, slot.square, middle(slot.square), "·", style);
        }
    }

    /// Draws a disc in `square`: in pixels if it can, and else in letters or as one character.
    fn disc(
        &self,
        buffer: &mut Buffer,
        pixels: &mut Pixels,
        square: Rect,
        (mark, colour): (Mark, Option<Color>),
    ) {
        let (area, style) = (characters(square), Style { fg: colour, ..Style::new().bold() });
        if self.is_round() {
            let hole = if mark == Mark::O { square.width / 2 } else { 0 };
            pixels.circle(square, 0, hole, Pixel::Solid(colour));
        } else if let Some(art) = art::disc(mark, Size::new(area.width, area.height)) {
            (area.y..).zip(art.0).for_each(|(y, row)| put(buffer, area.x, y, row, style));
        } else {
            put(buffer, area.x, area.y, self.look.disc(mark).0, style);
        }
    }

    /// The threats in a slot, and its emphasis wherever no glow shows that.
    fn signs(&self, buffer: &mut Buffer, slot: &Slot) {
        let (view, look, square) = (self.view, self.look, slot.square);
        let (y, style) = (middle(square), self.on_frame());
        if self.shows_aid() && slot.disc.is_none() {
            let seats = Seat::BOTH.into_iter();
            let seats = seats.filter(|&seat| view.position.threats(seat).contains(slot.cell));
            for (x, seat) in (square.x + (square.width - 1) / 2..).zip(seats) {
                let sign = threat(view.starter.of_seat(seat), look);
                put(buffer, x, y, &sign.content, sign.style);
            }
        }
        let glows = self.is_round() && look.frame().is_some();
        let (rows, [left, right]) = match slot.emphasis {
            Some(Emphasis::Picked) => (y..y + 1, ["»", "«"]),
            Some(Emphasis::Last) if !glows => (y..y + 1, ["(", ")"]),
            Some(Emphasis::Winning) if !glows => {
                (characters(square).y..characters(square).bottom(), ["█", "█"])
            }
            _ => return,
        };
        for y in rows {
            put(buffer, square.x - 1, y, left, style);
            put(buffer, square.right(), y, right, style);
        }
    }

    /// What stands above the column of `top`: its value, or the sign that it loses at once.
    fn label(&self, top: Cell) -> Option<(String, Style)> {
        let position = &self.view.position;
        let cell = position.cell_named(position.name_of(top)).ok()?;
        if let Some(option) = self.view.values.and_then(|values| values.of(cell)) {
            return Some((messages::badge(option.value), self.look.verdict(option.verdict())));
        }
        let after = position.play(cell).ok().filter(|_| self.shows_aid())?;
        (!after.completing(after.turn()).is_empty()).then(|| (LOSES.into(), self.look.bad))
    }

    /// The number and the label of a column, which may have the `next` disc above it.
    fn column(&self, buffer: &mut Buffer, top: Cell, area: Rect, next: Option<Mark>) {
        let (layout, look) = (self.layout, self.look);
        let name = self.view.position.name_of(top);
        let (label, number) = (self.label(top).filter(|_| layout.head > 0), name.to_string());
        if layout.has_foot {
            let (y, style) = (area.bottom().saturating_sub(1), self.on_frame());
            put_centred(buffer, area, y, &format!(" {number} "), style);
        }
        if layout.head == 0 {
            return;
        }
        let disc = next.map(|mark| look.disc(mark));
        let (first, first_style) = disc.unwrap_or((&number, look.text));
        match label {
            Some((label, style)) if !layout.has_foot => {
                put(buffer, area.x, area.y, first, first_style);
                put(buffer, area.x + 2, area.y, &label, style);
            }
            // Where the next disc shares the label's row, the label is written on it.
            Some((label, style)) => {
                let style =
                    disc.filter(|_| layout.disc <= 4).map_or(style, |disc| disc.1.reversed());
                put_centred(buffer, area, area.y, &format!("{label:<2}"), style);
            }
            None if layout.disc == 1 && disc.is_some() => {
                put_centred(buffer, area, area.y, &format!("[{first}]"), first_style);
            }
            None if !layout.has_foot => put_centred(buffer, area, area.y, first, first_style),
            None => {}
        }
    }

    fn shows_aid(&self) -> bool {
        self.view.aid > Aid::None && self.view.position.outcome().is_none()
    }

    /// The style of whatever is written on the frame.
    fn on_frame(&self) -> Style {
        self.look.frame().map_or(Style::new(), |colours| colours.bright.into()).bold()
    }
}

impl Widget for FrameWidget<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (view, layout, slots) = (self.view, self.layout, self.slots(area));
        let next = |top: Cell| {
            let selected = view.cursor.map(|cursor| view.position.name_of(cursor));
            let mark = view.next.unwrap_or(view.starter.of_seat(view.position.turn()));
            (selected == Some(view.position.name_of(top)) && layout.head > 0).then_some(mark)
        };
        let mut pixels = Pixels::new(area);
        self.frame(buffer, &mut pixels, below(area, layout.head), &slots);
        for slot in &slots {
            slot.disc
                .into_iter()
                .for_each(|disc| self.disc(buffer, &mut pixels, slot.square, disc));
        }
        for (top, _) in layout.columns(area).filter(|_| layout.disc > 1) {
            if let Some(mark) = next(top) {
                let y = 2 * (area.y + layout.head) - layout.disc;
                let square = Rect { y, ..layout.square(area, top) };
                self.disc(buffer, &mut pixels, square, (mark, self.look.disc(mark).1.fg));
            }
        }
        pixels.render(buffer);
        slots.iter().for_each(|slot| self.signs(buffer, slot));
        for (top, column) in layout.columns(area) {
            self.column(buffer, top, column, next(top));
        }
    }
}
