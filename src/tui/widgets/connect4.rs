//! The frame of Connect Four. X's discs are solid and O's are rings.

mod plan;

pub(super) use plan::FramePlan;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Borders, Widget};

use super::Scene;
use super::pixels::{Pixel, Pixels};
use crate::game::{Cell, Cells, Mark, Seat};
use crate::messages;
use crate::play::Aid;
use crate::tui::art;
use crate::tui::canvas::{below, fill, put, put_centred};
use crate::tui::theme::Look;

/// Above a column that loses at once.
const LOSES: &str = "!";

/// Draws a scene in the frame.
pub(super) struct FrameView<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) plan: FramePlan,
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

impl FrameView<'_> {
    fn slots(&self, area: Rect) -> Vec<Slot> {
        let (scene, columns) = (self.scene, self.plan.shape.columns());
        let passing = scene.last.zip(self.falling);
        let passing = passing.map(|(last, row)| Cell::new(row * columns + last.index() % columns));
        let winning = if passing.is_some() { Cells::default() } else { scene.deciding() };
        let slot = |cell: Cell| {
            let mark = match passing {
                Some(passing) if passing == cell => scene.last.and_then(|last| scene.mark(last)),
                Some(_) if scene.last == Some(cell) => None,
                _ => scene.mark(cell),
            };
            let emphasis = match cell {
                _ if winning.contains(cell) => Some(Emphasis::Winning),
                _ if scene.last == Some(cell) && passing.is_none() => Some(Emphasis::Last),
                _ => scene.picked.contains(cell).then_some(Emphasis::Picked),
            };
            let is_faded = !winning.is_empty() && !winning.contains(cell);
            let colours = self.look.frame().map(|it| if is_faded { it.faded } else { it.discs });
            let disc = mark.map(|mark| (mark, colours.map(|colours| colours[mark as usize])));
            Slot { cell, square: self.plan.square(area, cell), disc, emphasis }
        };
        Cells::all(self.plan.shape.size()).iter().map(slot).collect()
    }

    fn is_round(&self) -> bool {
        self.plan.disc > 1 && self.look.has_half_blocks()
    }

    /// The frame and its holes. Without colour it is an outline, with a dot for each hole.
    fn frame(&self, buffer: &mut Buffer, pixels: &mut Pixels, area: Rect, slots: &[Slot]) {
        match self.look.frame() {
            Some(colours) if self.is_round() => {
                let top = 2 * area.y + self.plan.lid;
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
                let rows = (self.plan.shape.rows() as u16 * self.plan.pitch.height) / 2;
                let inside = Rect { x: area.x + 1, width: area.width.saturating_sub(2), ..area };
                fill(buffer, Rect { height: rows, ..below(inside, self.plan.lid) }, colours.hole);
            }
            None => {
                let sides = Borders::LEFT | Borders::RIGHT;
                let borders = if self.plan.has_foot { sides | Borders::BOTTOM } else { sides };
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
        let (scene, look, square) = (self.scene, self.look, slot.square);
        let (y, style) = (middle(square), self.on_frame());
        if self.shows_aid() && slot.disc.is_none() {
            let seats = Seat::BOTH.into_iter();
            let seats = seats.filter(|&seat| scene.position.threats(seat).contains(slot.cell));
            for (x, seat) in (square.x + (square.width - 1) / 2..).zip(seats) {
                let sign = threat(scene.starter.of_seat(seat), look);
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
        let position = &self.scene.position;
        let cell = position.cell_named(position.name_of(top)).ok()?;
        if let Some(option) = self.scene.values.and_then(|values| values.of(cell)) {
            return Some((messages::badge(option.value), self.look.verdict(option.verdict())));
        }
        let after = position.play(cell).ok().filter(|_| self.shows_aid())?;
        (!after.completing(after.turn()).is_empty()).then(|| (LOSES.into(), self.look.bad))
    }

    /// The number and the label of a column, which may have the `next` disc above it.
    fn column(&self, buffer: &mut Buffer, top: Cell, area: Rect, next: Option<Mark>) {
        let (plan, look) = (self.plan, self.look);
        let name = self.scene.position.name_of(top);
        let (label, number) = (self.label(top).filter(|_| plan.head > 0), name.to_string());
        if plan.has_foot {
            let (y, style) = (area.bottom().saturating_sub(1), self.on_frame());
            put_centred(buffer, area, y, &format!(" {number} "), style);
        }
        if plan.head == 0 {
            return;
        }
        let disc = next.map(|mark| look.disc(mark));
        let (first, first_style) = disc.unwrap_or((&number, look.text));
        match label {
            Some((label, style)) if !plan.has_foot => {
                put(buffer, area.x, area.y, first, first_style);
                put(buffer, area.x + 2, area.y, &label, style);
            }
            // Where the next disc shares the label's row, the label is written on it.
            Some((label, style)) => {
                let style = disc.filter(|_| plan.disc <= 4).map_or(style, |disc| disc.1.reversed());
                put_centred(buffer, area, area.y, &format!("{label:<2}"), style);
            }
            None if plan.disc == 1 && disc.is_some() => {
                put_centred(buffer, area, area.y, &format!("[{first}]"), first_style);
            }
            None if !plan.has_foot => put_centred(buffer, area, area.y, first, first_style),
            None => {}
        }
    }

    fn shows_aid(&self) -> bool {
        self.scene.aid > Aid::None && self.scene.position.outcome().is_none()
    }

    /// The style of whatever is written on the frame.
    fn on_frame(&self) -> Style {
        self.look.frame().map_or(Style::new(), |colours| colours.bright.into()).bold()
    }
}

impl Widget for FrameView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (scene, plan, slots) = (self.scene, self.plan, self.slots(area));
        let next = |top: Cell| {
            let selected = scene.cursor.map(|cursor| scene.position.name_of(cursor));
            let mark = scene.next.unwrap_or(scene.starter.of_seat(scene.position.turn()));
            (selected == Some(scene.position.name_of(top)) && plan.head > 0).then_some(mark)
        };
        let mut pixels = Pixels::new(area);
        self.frame(buffer, &mut pixels, below(area, plan.head), &slots);
        for slot in &slots {
            slot.disc
                .into_iter()
                .for_each(|disc| self.disc(buffer, &mut pixels, slot.square, disc));
        }
        for (top, _) in plan.columns(area).filter(|_| plan.disc > 1) {
            if let Some(mark) = next(top) {
                let y = 2 * (area.y + plan.head) - plan.disc;
                let square = Rect { y, ..plan.square(area, top) };
                self.disc(buffer, &mut pixels, square, (mark, self.look.disc(mark).1.fg));
            }
        }
        pixels.render(buffer);
        slots.iter().for_each(|slot| self.signs(buffer, slot));
        for (top, column) in plan.columns(area) {
            self.column(buffer, top, column, next(top));
        }
    }
}
