//! A position with everything that is drawn on it, and how that fits a room.

use ratatui::layout::{Position as Point, Rect, Size};
use ratatui::widgets::Widget;

use super::grid::{GridPlan, GridView};
use super::strip::{StripPlan, StripView};
use super::{list, tile};
use crate::game::{Cell, Cells, Mark, Position};
use crate::play::{Aid, Setup, Timeline};
use crate::solver;
use crate::solver::Analysis;
use crate::tui::canvas::{Canvas, centred};
use crate::tui::keys::Action;
use crate::tui::theme::Look;

/// What the grid and the strip draw.
pub(in crate::tui) struct Scene<'a> {
    pub(in crate::tui) position: Position,
    /// The mark of the side that started.
    pub(in crate::tui) starter: Mark,
    pub(in crate::tui) cursor: Option<Cell>,
    pub(in crate::tui) last: Option<Cell>,
    /// The cells that a message speaks of.
    pub(in crate::tui) picked: Cells,
    pub(in crate::tui) values: Option<&'a Analysis>,
    /// How much of the counting aid is shown.
    pub(in crate::tui) aid: Aid,
    /// Whether runs are labelled with their worths.
    pub(in crate::tui) worths: bool,
}

/// How a board is laid out in its room.
#[derive(Clone, Copy)]
pub(in crate::tui) enum Plan {
    Grid(GridPlan),
    Strip(StripPlan),
}

impl Plan {
    pub(super) fn size(&self) -> Size {
        match self {
            Self::Grid(plan) => plan.size(),
            Self::Strip(plan) => plan.size(),
        }
    }

    /// Greater for a layout that is easier to read: larger cells, and then rows of their own for
    /// numbers and lines.
    pub(super) fn comfort(&self) -> (u16, bool) {
        let (tile, is_airy) = match self {
            Self::Grid(plan) => (plan.tile, plan.floors),
            Self::Strip(plan) => (plan.tile, plan.number_row),
        };
        (tile.width * tile.height, is_airy)
    }

    /// Whether all of the board is seen in `room`.
    pub(super) fn is_whole(&self, room: Size) -> bool {
        let fits = self.size().width <= room.width && self.size().height <= room.height;
        fits && !matches!(self, Self::Strip(plan) if plan.is_paged())
    }

    /// The cell that `action` leads to from `cell`.
    pub(in crate::tui) fn step(&self, cell: Cell, action: Action) -> Cell {
        match self {
            Self::Grid(plan) => plan.step(cell, action),
            Self::Strip(plan) => plan.step(cell, action),
        }
    }
}

impl Scene<'_> {
    /// The board as `timeline` has it, with its last move.
    pub(in crate::tui) fn of(setup: &Setup, timeline: &Timeline) -> Self {
        Self {
            last: timeline.played().last().copied(),
            starter: setup.starter,
            ..Self::plain(timeline.position())
        }
    }

    /// `position` with nothing on it but its marks, X being to move.
    pub(in crate::tui) fn plain(position: Position) -> Self {
        let (starter, picked) = (Mark::X.of_seat(position.turn()), Cells::default());
        Self {
            position,
            starter,
            cursor: None,
            last: None,
            picked,
            values: None,
            aid: Aid::None,
            worths: false,
        }
    }

    /// The largest layout that fits `room`, or else the smallest.
    pub(super) fn plan(&self, room: Size, look: &Look) -> Plan {
        let shape = self.position.board().shape();
        match shape.is_strip() {
            true => Plan::Strip(StripPlan::new(shape.size(), self.shows_runs(), room, look)),
            false => Plan::Grid(GridPlan::new(shape, room, look)),
        }
    }

    /// Draws the board in the middle of `area`, only to be looked at.
    pub(in crate::tui) fn picture(&self, canvas: &mut Canvas, area: Rect) {
        let (plan, targets) = (self.plan(area.as_size(), &canvas.look), canvas.targets.len());
        let cursor = canvas.cursor;
        self.draw(canvas, &plan, centred(area, plan.size().width, plan.size().height));
        canvas.targets.truncate(targets);
        canvas.cursor = cursor;
    }

    /// Draws a board whose cells can be clicked, with the terminal's cursor on the selected one.
    pub(super) fn draw(&self, canvas: &mut Canvas, plan: &Plan, area: Rect) {
        let look = &canvas.look;
        let tiles = match *plan {
            Plan::Grid(plan) => {
                GridView { scene: self, plan, look }.render(area, &mut canvas.buffer);
                plan.tiles(area)
            }
            Plan::Strip(plan) => {
                let view = StripView { scene: self, plan, look };
                (&view).render(area, &mut canvas.buffer);
                view.tiles(area)
            }
        };
        let shows = |index| tiles.iter().any(|(cell, _)| cell.index() == index);
        let edge = Rect { width: area.width + 1, ..area };
        list::arrows(canvas, edge, !shows(0), !shows(self.position.size() - 1), canvas.look.accent);
        for (cell, tile) in tiles {
            // On a strip, a cell's number stands above it and counts as part of it.
            let above =
                if let Plan::Strip(plan) = plan { 1 + u16::from(plan.number_row) } else { 0 };
            let target = Rect { y: tile.y - above, height: tile.height + above, ..tile };
            canvas.targets.push((target, Action::Cell(cell)));
            if self.cursor == Some(cell) {
                canvas.cursor = Some(Point::new(tile.x + (tile.width - 1) / 2, tile::middle(tile)));
            }
        }
    }

    /// Whether runs are bracketed.
    pub(super) fn shows_runs(&self) -> bool {
        solver::has_runs(self.position.board()) && (self.worths || self.aid >= Aid::Runs)
    }

    /// The empty cells to mark as unsafe: too near an x, or making a line that is better not made.
    pub(super) fn unsafe_cells(&self) -> Cells {
        let position = &self.position;
        if self.shows_runs() {
            position.playable().minus(position.runs().flatten().map(Cell::new).collect())
        } else if self.aid >= Aid::Runs && !position.board().line_wins() {
            position.completing(position.turn())
        } else {
            Cells::default()
        }
    }

    pub(super) fn mark(&self, cell: Cell) -> Option<Mark> {
        let owner = self.position.owner(cell);
        self.position
            .is_marked(cell)
            .then(|| owner.map_or(Mark::X, |seat| self.starter.of_seat(seat)))
    }

    /// The cells of the lines that ended the game.
    pub(super) fn deciding(&self) -> Cells {
        let over = self.position.outcome().is_some();
        let lines = self
            .position
            .lines()
            .filter(|line| over && self.last.is_none_or(|last| line.contains(last)));
        lines.flat_map(|line| line.iter()).collect()
    }
}
