//! The players, their clocks and the moves so far.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{BoardView, board, window};
use crate::game::{Cell, Seat};
use crate::messages;
use crate::play::{Controller, Match, Setup};
use crate::session::ClockFace;
use crate::tui::canvas::{Canvas, below, shorten, wrap};
use crate::tui::theme::Look;

const PLAYERS: (u16, u16) = (26, 4);

/// Two boxes: one above the other beside the grid, and side by side under the strip.
pub(in crate::tui) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    game: &Match,
    view: &BoardView<'_>,
    clocks: &[ClockFace],
) {
    let legend = board::legend(view, &canvas.look);
    let rows = legend.len() as u16 + 2;
    let mut area = area;
    if !legend.is_empty() && area.height >= PLAYERS.1 + 3 + rows {
        area.height -= rows;
        let inner = canvas.panel(Rect { y: area.bottom(), height: rows, ..area }, "Aid");
        canvas.lines(inner, legend);
    }
    let (width, height) = PLAYERS;
    let (players, moves) = if area.height > height {
        (Rect { height, ..area }, below(area, height))
    } else {
        (
            Rect { width, ..area },
            Rect { x: area.x + width, width: area.width.saturating_sub(width), ..area },
        )
    };
    let (setup, look) = (game.setup(), canvas.look);
    let inner = canvas.panel(players, "Players");
    let order = [setup.start.turn(), setup.start.turn().other()];
    for (row, seat) in inner.rows().zip(order) {
        let clock = setup.listed().into_iter().zip(clocks).find(|&(own, _)| own == seat);
        let time = clock.map(|(_, clock)| window::time(clock, &look)).unwrap_or_default();
        let taken = if clock.is_some() { time.width() as u16 + 1 } else { 0 };
        canvas.line(row, player(setup, view, seat, row.width.saturating_sub(taken), &look));
        canvas.line(row, Line::from(time).right_aligned());
    }
    let inner = canvas.panel(moves, "Moves");
    let lines = match game.timeline().played() {
        [] => wrap("None yet.", inner.width, look.quiet),
        moves => rounds(view, order, moves, inner, &look),
    };
    canvas.lines(inner, lines);
}

fn player(
    setup: &Setup,
    view: &BoardView<'_>,
    seat: Seat,
    width: u16,
    look: &Look,
) -> Line<'static> {
    let name = match setup.controller(seat) {
        Controller::Local | Controller::Friend(_) => messages::side(setup, seat),
        computer => messages::capital(&messages::opponent(computer)),
    };
    let name = shorten(&name, width.saturating_sub(4));
    let to_move = view.position.to_move() == Some(seat);
    let (pointer, style) = if to_move { ("▸ ", look.strong) } else { ("  ", Style::new()) };
    let mut line = Line::from(Span::styled(pointer, look.accent));
    if let Some(symbol) = view.own_symbol(seat, look) {
        line.extend([symbol, " ".into()]);
    }
    line.push_span(Span::styled(name, style));
    line
}

/// The latest rounds that fit: one to a line in a tall box, and several in a flat one.
fn rounds(
    view: &BoardView<'_>,
    order: [Seat; 2],
    moves: &[Cell],
    area: Rect,
    look: &Look,
) -> Vec<Line<'static>> {
    let board = view.position.board();
    let round = |(index, pair): (usize, &[Cell])| {
        let mut spans = vec![Span::styled(format!("{:>2}.", index + 1), look.quiet)];
        for (seat, cell) in order.into_iter().zip(pair) {
            if let Some(symbol) = view.own_symbol(seat, look) {
                spans.extend(["  ".into(), symbol]);
            }
            spans.push(Span::raw(format!("{:>3}", board.name_of(*cell))));
        }
        spans.push(Span::raw("  "));
        spans
    };
    let rounds: Vec<_> = moves.chunks(2).enumerate().map(round).collect();
    let per_line = if area.height > 2 {
        1
    } else {
        usize::from(area.width / if view.own_symbol(order[0], look).is_some() { 17 } else { 11 })
            .max(1)
    };
    let lines: Vec<Line<'_>> =
        rounds.chunks(per_line).map(|rounds| rounds.concat().into()).collect();
    lines[lines.len().saturating_sub(area.height.into())..].to_vec()
}
