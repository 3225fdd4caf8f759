//! The frame of Connect Four. X's discs are solid and O's are rings.

mod layout;

pub(super) use layout::FrameLayout;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Borders, Widget};

use super::BoardView;
use super::pixels::{PIXELS, Paint, Pixels};
use crate::game::{Cell, Cells, Mark, Seat};
use crate::tui::art;
use crate::tui::canvas::{below, fill, put, put_centred};
use crate::tui::theme::{FrameColours, Look};
use crate::{messages, solver};
use layout::DiscStyle;

/// Above a column that loses at once.
const LOSES: &str = "!";
/// In an empty hole that a message speaks of. It must not look like a disc.
const CROSS: &str = "+";
/// The hole in a ring, as a part of its width.
const RING_HOLE: f32 = 0.55;

/// Draws a position in the frame.
pub(super) struct FrameWidget<'a> {
    pub(super) view: &'a BoardView<'a>,
    pub(super) layout: FrameLayout,
    pub(super) look: &'a Look,
    /// The row that the last disc has fallen to, while it is on its way.
    pub(super) falling: Option<usize>,
}

/// One place in the frame, and what is seen there.
struct Slot {
    /// In pixels.
    centre: Position,
    disc: Option<Disc>,
    /// Its place in a line of best play.
    number: Option<usize>,
    emphasis: Option<Emphasis>,
    /// The sides that would make four here, if the aid is on.
    threats: Vec<Mark>,
}

impl Slot {
    /// Whether it is an empty hole that a message speaks of, with no other sign in it.
    fn has_cross(&self) -> bool {
        self.emphasis == Some(Emphasis::Picked) && self.disc.is_none() && self.threats.is_empty()
    }
}

#[derive(Clone, Copy)]
struct Disc {
    mark: Mark,
    colour: Option<Color>,
}

#[derive(Clone, Copy, PartialEq)]
enum Emphasis {
    Last,
    /// A message speaks of it.
    Picked,
    Winning,
}

/// What the signs of the aid mean.
pub(super) fn legend(look: &Look) -> Vec<Line<'static>> {
    let line = |mark| {
        let disc = look.disc(mark);
        let sign = Span::styled(threat_sign(mark, look), disc.style);
        Line::from(vec![sign, " makes four for ".into(), disc])
    };
    let loses = Line::from(vec![Span::styled(LOSES, look.bad), " loses at once".into()]);
    vec![line(Mark::X), line(Mark::O), loses]
}

/// The sign of a cell where `mark` would make four.
fn threat_sign(mark: Mark, look: &Look) -> &'static str {
    (if look.has_blocks() { ["◆", "◇"] } else { ["x", "o"] })[mark as usize]
}

/// The character at the pixel `centre`, or the upper of the two that meet there.
fn character_at(centre: Position) -> Position {
    Position::new(centre.x / PIXELS, centre.y.saturating_sub(1) / PIXELS)
}

impl FrameWidget<'_> {
    fn slots(&self, area: Rect) -> Vec<Slot> {
        let (view, columns) = (self.view, self.layout.shape.columns());
        let passing = view.last.zip(self.falling);
        let passing = passing.map(|(last, row)| Cell::new(row * columns + last.index() % columns));
        let winning = if passing.is_some() { Cells::default() } else { view.deciding() };
        let threats =
            Seat::BOTH.map(|seat| (view.starter.of_seat(seat), view.position.threats(seat)));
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
            let is_faded = !winning.is_empty() && emphasis.is_none();
            let colours = self.look.frame().map(|it| if is_faded { it.faded } else { it.discs });
            let disc = mark.map(|mark| Disc { mark, colour: colours.map(|it| it[mark as usize]) });
            let is_shown = view.shows_aid() && disc.is_none();
            let threats = threats.iter().filter(|(_, cells)| is_shown && cells.contains(cell));
            let threats = threats.map(|&(mark, _)| mark).collect();
            let number = view.number(cell).map(|(number, _)| number);
            Slot { centre: self.layout.centre(area, cell), disc, number, emphasis, threats }
        };
        Cells::all(self.layout.shape.size()).iter().map(slot).collect()
    }

    /// The frame with no holes in it. Without colour it is an outline.
    fn frame(&self, buffer: &mut Buffer, pixels: &mut Pixels, area: Rect) {
        let layout = self.layout;
        match self.look.frame() {
            Some(colours) if layout.style == DiscStyle::Round => {
                let [x, y, width, height] =
                    [area.x, area.y, area.width, area.height].map(|length| length * PIXELS);
                let whole = below(Rect::new(x, y, width, height), layout.rim * PIXELS / 2);
                pixels.rectangle(whole, Paint::Background(colours.frame));
            }
            Some(colours) => {
                fill(buffer, area, colours.frame);
                let inside = below(area, layout.rim).inner(Margin::new(1, 0));
                let height = inside.height.saturating_sub(layout.has_numbers.into());
                fill(buffer, Rect { height, ..inside }, colours.hole);
            }
            None => {
                let sides = Borders::LEFT | Borders::RIGHT;
                let borders = if layout.has_numbers { sides | Borders::BOTTOM } else { sides };
                let outline = Block::new().borders(borders).border_type(BorderType::Rounded);
                outline.render(area.intersection(buffer.area), buffer);
            }
        }
    }

    /// The hole of a slot and the disc in it. The last disc and the winning ones are lit inside.
    fn slot(&self, buffer: &mut Buffer, pixels: &mut Pixels, slot: &Slot) {
        let (radius, colours) = (f32::from(self.layout.radius), self.look.frame());
        let hole = colours.map_or(Paint::Clear, |colours| Paint::Background(colours.hole));
        let is_lit = matches!(slot.emphasis, Some(Emphasis::Last | Emphasis::Winning));
        match slot.disc {
            Some(disc) => {
                self.disc(buffer, pixels, slot.centre, disc, hole);
                if let Some(colours) = colours.filter(|_| is_lit && self.has_round_holes()) {
                    let radius = radius
                        * if disc.mark == Mark::O || !self.has_large_signs() {
                            RING_HOLE
                        } else {
                            0.35
                        };
                    pixels.circle(slot.centre, radius, Paint::Solid(Some(colours.lit)));
                }
            }
            None if self.has_round_holes() => {
                pixels.circle(slot.centre, radius, hole);
                if slot.has_cross() {
                    pixels.cross(
                        slot.centre,
                        self.layout.radius,
                        Paint::Solid(colours.map(|it| it.lit)),
                    );
                }
            }
            None => {
                let at = character_at(slot.centre);
                let dot = ("·", colours.map_or(Style::new(), |it| it.dots.into()));
                let (sign, style) = if slot.has_cross() { (CROSS, self.in_holes()) } else { dot };
                put(buffer, at.x, at.y, sign, style);
            }
        }
        if let ([mark], true) = (&slot.threats[..], self.has_large_signs()) {
            let colour = colours.map(|colours| colours.discs[*mark as usize]);
            pixels.diamond(slot.centre, radius * 0.55, Paint::Solid(colour));
            pixels.diamond(slot.centre, if *mark == Mark::O { radius * 0.3 } else { 0.0 }, hole);
        }
    }

    /// Draws `disc` around `centre`. A ring has `inside` in its middle.
    fn disc(
        &self,
        buffer: &mut Buffer,
        pixels: &mut Pixels,
        centre: Position,
        disc: Disc,
        inside: Paint,
    ) {
        let area = self.layout.characters(centre).inner(Margin::new(1, 0));
        let style = Style { fg: disc.colour, ..Style::new().bold() };
        match self.layout.style {
            DiscStyle::Round => {
                let radius = f32::from(self.layout.radius);
                pixels.circle(centre, radius, Paint::Solid(disc.colour));
                if disc.mark == Mark::O {
                    pixels.circle(centre, radius * RING_HOLE, inside);
                }
            }
            DiscStyle::Lettered => {
                let rows = art::disc(disc.mark, area.as_size()).into_iter().flat_map(|art| art.0);
                (area.y..).zip(rows).for_each(|(y, row)| put(buffer, area.x, y, row, style));
            }
            DiscStyle::Character => {
                put(buffer, area.x, area.y, &self.look.disc(disc.mark).content, style);
            }
        }
    }

    /// The threats in a slot and its emphasis, wherever the pixels do not show them.
    fn signs(&self, buffer: &mut Buffer, slot: &Slot) {
        let (at, area) = (character_at(slot.centre), self.layout.characters(slot.centre));
        if slot.threats.len() > 1 || !self.has_large_signs() {
            for (x, &mark) in (at.x..).zip(&slot.threats) {
                let colour = self.look.frame().map(|colours| colours.discs[mark as usize]);
                let style = Style {
                    fg: colour,
                    bg: self.look.frame().map(|it| it.hole),
                    ..Style::new().bold()
                };
                put(buffer, x, at.y, threat_sign(mark, self.look), style);
            }
        }
        let (rows, sides) = match slot.emphasis {
            Some(Emphasis::Picked) if slot.has_cross() && self.has_round_holes() => return,
            Some(Emphasis::Picked) => (at.y..at.y + 1, ["»", "«"]),
            _ if self.has_round_holes() => return,
            Some(Emphasis::Last) => (area.y..area.bottom(), ["(", ")"]),
            Some(Emphasis::Winning) => (area.y..area.bottom(), ["║", "║"]),
            None => return,
        };
        if slot.emphasis != Some(Emphasis::Picked) && self.layout.style == DiscStyle::Lettered {
            let disc = area.inner(Margin::new(1, 0)).intersection(buffer.area);
            buffer.set_style(disc, Style::new().reversed());
        }
        let style = if self.has_round_holes() { self.on_frame() } else { self.in_holes() };
        for y in rows {
            put(buffer, area.x, y, sides[0], style);
            put(buffer, area.right() - 1, y, sides[1], style);
        }
    }

    /// The number of a disc in a line of best play: on it, or beside one that is a single character.
    fn number(&self, buffer: &mut Buffer, slot: &Slot) {
        let (Some(number), Some(disc)) = (slot.number, slot.disc) else { return };
        let (at, text) = (character_at(slot.centre), number.to_string());
        let plain = Style { fg: disc.colour, ..Style::new().bold() };
        let (x, style) = match (self.layout.style, self.look.frame()) {
            (DiscStyle::Character, _) => (at.x + 1, plain),
            (_, Some(colours)) if disc.mark == Mark::O => (at.x, plain.bg(colours.hole)),
            (_, Some(colours)) => (at.x, Style { bg: disc.colour, ..plain.fg(colours.hole) }),
            (_, None) => (at.x, plain),
        };
        put(buffer, x, at.y, &text, style);
    }

    /// What stands above the column of `top`: its value, or the sign that it is among the `losing`.
    fn label(&self, top: Cell, losing: Cells) -> Option<Span<'static>> {
        let position = &self.view.position;
        let cell = position.cell_named(position.name_of(top)).ok()?;
        let option = self.view.values.and_then(|values| values.of(cell));
        let value = option
            .map(|it| Span::styled(messages::badge(it.value), self.look.verdict(it.verdict())));
        value.or(losing.contains(cell).then(|| Span::styled(LOSES, self.look.bad)))
    }

    /// Writes the `label` of a column in `area`, and the `next` disc if that is one character.
    fn head(
        &self,
        buffer: &mut Buffer,
        area: Rect,
        label: Option<Span<'_>>,
        next: Option<Span<'_>>,
    ) {
        if let Some(label) = &label {
            put_centred(buffer, area, area.y, &label.content, label.style);
        }
        if let Some(disc) = next {
            // In a single row, the brackets go round the label.
            let inside = label.as_ref().filter(|_| self.layout.above == 1).unwrap_or(&disc);
            let y = area.y + self.layout.above - 1;
            put_centred(buffer, area, y, &format!("[{inside}]"), disc.style);
        }
    }

    /// The disc that is to be dropped, if the cursor is on the column of `top`.
    fn next_disc(&self, top: Cell) -> Option<Mark> {
        let (view, name) = (self.view, |cell| self.view.position.name_of(cell));
        let mark = view.next.unwrap_or(view.starter.of_seat(view.position.turn()));
        (view.cursor.map(name) == Some(name(top))).then_some(mark)
    }

    fn has_round_holes(&self) -> bool {
        self.layout.style == DiscStyle::Round && self.look.frame().is_some()
    }

    fn has_large_signs(&self) -> bool {
        self.layout.style == DiscStyle::Round && self.layout.radius >= 2 * PIXELS
    }

    /// The style of whatever is written on the frame.
    fn on_frame(&self) -> Style {
        let on = |it: FrameColours| Style::new().fg(it.text).bg(it.frame);
        self.look.frame().map_or(Style::new(), on).bold()
    }

    /// The style of the signs beside a disc, where the frame is only a border.
    fn in_holes(&self) -> Style {
        self.look.frame().map_or(Style::new(), |colours| colours.lit.into()).bold()
    }
}

impl Widget for FrameWidget<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (view, layout, slots) = (self.view, self.layout, self.slots(area));
        let mut pixels = Pixels::new(area);
        self.frame(buffer, &mut pixels, below(area, layout.above));
        slots.iter().for_each(|slot| self.slot(buffer, &mut pixels, slot));
        let columns = layout.columns(area);
        let losing =
            if view.shows_aid() { solver::losing_moves(&view.position) } else { Cells::default() };
        // A label takes one of the smallest disc's two rows.
        let has_room = |top| layout.above > 1 + u16::from(self.label(top, losing).is_some());
        for &(top, ..) in columns.iter().filter(|column| has_room(column.0)) {
            if let Some(mark) = self.next_disc(top) {
                let height = (2 * layout.radius).next_multiple_of(PIXELS);
                let y = (area.y + layout.above) * PIXELS - height / 2;
                let disc = Disc { mark, colour: self.look.disc(mark).style.fg };
                let centre = Position { y, ..layout.centre(area, top) };
                self.disc(buffer, &mut pixels, centre, disc, Paint::Clear);
            }
        }
        pixels.render(buffer);
        slots.iter().for_each(|slot| self.signs(buffer, slot));
        slots.iter().for_each(|slot| self.number(buffer, slot));
        for (top, column, caret) in columns {
            // An odd width has a middle.
            let column = Rect { width: column.width | 1, ..column };
            if layout.has_numbers {
                let number = format!(" {} ", view.position.name_of(top));
                put_centred(buffer, column, caret.y, &number, self.on_frame());
            }
            if layout.above > 0 {
                let next =
                    self.next_disc(top).filter(|_| !has_room(top)).map(|mark| self.look.disc(mark));
                // With no row for the numbers below, they stand here unless something else does.
                let number = Span::styled(view.position.name_of(top).to_string(), self.look.quiet);
                let number = (!layout.has_numbers && next.is_none()).then_some(number);
                self.head(buffer, column, self.label(top, losing).or(number), next);
            }
        }
    }
}
