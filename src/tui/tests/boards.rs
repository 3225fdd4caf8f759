//! What must hold on every board, on every kind of terminal.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use strum::VariantArray;

use super::*;
use crate::game::{Cell, Mark, Rule};
use crate::solver;
use crate::tui::canvas::Canvas;
use crate::tui::widgets::{BoardView, GameLayout, Panel};

#[test]
fn boards_are_seen_whole() {
    let check = |player: &mut Player, board: Board, (width, height): (u16, u16)| {
        player.app.draw();
        let body = Rect::new(0, 1, width, height - 2);
        let seen = player.app.cells_shown().filter(|&area| body.union(area) == body).count();
        assert_eq!(seen, board.move_names().count(), "{}", player.screen());
    };
    for board in Game::ALL.into_iter().flat_map(|game| Board::all(game, Rule::Normal)) {
        for capabilities in [RICH, BARE] {
            let mut player = Player::at(board, capabilities, (80, 24));
            check(&mut player, board, (80, 24));
            if solver::runs(&board.empty()).is_none() {
                check(Player::at(board, capabilities, (40, 12)).press("w"), board, (40, 12));
            } else if board.size() <= 60 {
                for key in ["v", "w", "a"] {
                    check(player.press(key), board, (80, 24));
                }
            }
        }
    }
}

fn drawn(view: &BoardView<'_>, look: Look, window: Size) -> Buffer {
    let mut canvas = Canvas::new(window, look);
    GameLayout::new(window, view, &look, Panel::None, 3).draw(&mut canvas, view);
    look.adapt(&mut canvas.buffer);
    canvas.buffer
}

/// For each character, its symbol and whether it is in reverse video.
fn without_colour(frame: &Buffer) -> Vec<(&str, bool)> {
    let is_reversed =
        |cell: &ratatui::buffer::Cell| cell.modifier.contains(ratatui::style::Modifier::REVERSED);
    frame.content.iter().map(|cell| (cell.symbol(), is_reversed(cell))).collect()
}

/// Calls `check` with each game's usual board and every way of showing it.
fn in_every_look(check: impl Fn(Board, Look, Size)) {
    let themed = Theme::VARIANTS.iter().map(|&theme| (theme, RICH));
    for (theme, capabilities) in TERMINALS.map(|it| (Theme::Default, it)).into_iter().chain(themed)
    {
        let look = look(theme, capabilities);
        for window in [(40, 12), (60, 20), (80, 24), (160, 48)] {
            for game in Game::ALL {
                check(Board::usual(game), look, window.into());
            }
        }
    }
}

#[test]
fn the_last_move_is_shown_by_more_than_colour() {
    in_every_look(|board, look, window| {
        let cell = board.empty().moves().next().unwrap();
        let view = |last| BoardView { last, ..BoardView::plain(board.empty().play(cell).unwrap()) };
        let [plain, marked] = [None, Some(cell)].map(|last| drawn(&view(last), look, window));
        assert_ne!(without_colour(&plain), without_colour(&marked), "{board:?} {window} {look:?}");
    });
}

#[test]
fn the_line_that_ends_a_game_stands_out_at_each_of_its_cells() {
    in_every_look(|board, look, window| {
        // Always the first move that can be played, which soon makes a line.
        let (mut position, mut last) = (board.empty(), Cell::new(0));
        while let Some(cell) = position.moves().next() {
            (position, last) = (position.play(cell).unwrap(), cell);
        }
        // A line counts only if it goes through the last move.
        let view = |last| BoardView { last: Some(last), ..BoardView::plain(position) };
        let [plain, marked] = [Cell::new(100), last].map(|last| drawn(&view(last), look, window));
        assert!(
            plain.diff(&marked).len() >= board.shape().line_length(),
            "{board:?} {window} {look:?}"
        );
    });
}

#[test]
fn the_two_sides_differ_in_shape() {
    in_every_look(|board, look, window| {
        let position = board.empty().play(board.empty().moves().next().unwrap()).unwrap();
        let view = |starter| BoardView { starter, ..BoardView::plain(position) };
        let [x, o] = [Mark::X, Mark::O].map(|starter| drawn(&view(starter), look, window));
        assert!(
            board.own_mark(Mark::X, position.turn()).is_none()
                || without_colour(&x) != without_colour(&o),
            "{board:?} {window} {look:?}"
        );
    });
}

#[test]
fn an_empty_cell_that_a_message_speaks_of_is_shown_by_more_than_colour() {
    in_every_look(|board, look, window| {
        let view = |picked| BoardView { picked, ..BoardView::plain(board.empty()) };
        let cell = board.empty().moves().take(1).collect();
        let [plain, picked] = [Default::default(), cell].map(|it| drawn(&view(it), look, window));
        assert_ne!(without_colour(&plain), without_colour(&picked), "{board:?} {window} {look:?}");
    });
}
