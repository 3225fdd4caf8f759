//! The referee, with an engine that answers at once or not at all.

use super::*;
use crate::game::{Board, Game, Rule};
use crate::play::{Choices, Engine, ForfeitCause, Level};
use crate::testing::cells;

fn game(game: Game) -> Match {
    Match::new(Choices::new(game).setup())
}

fn think(game: &mut Match) -> Vec<Event> {
    let (mut engine, mut events) = (Engine::new(5), Vec::new());
    while let Some(request) = game.wanted() {
        events.extend(game.deliver(&request, engine.answer(&request)));
    }
    events
}

fn run(game: &mut Match, commands: &[Command]) -> Vec<Event> {
    commands.iter().flat_map(|&command| [game.apply(command), think(game)].concat()).collect()
}

fn free_cell(game: &Match) -> Command {
    Command::Place(game.position().name_of(game.position().moves().next().unwrap()))
}

#[test]
fn undo_returns_to_the_players_turn_and_redo_repeats_the_same_moves() {
    let mut game = game(Game::TicTacToe);
    think(&mut game);
    assert_eq!(run(&mut game, &[Command::Undo]), [Event::Refused(Refusal::NothingToUndo)]);
    assert!(!game.record().aided && !game.is_under_way());

    let place = free_cell(&game);
    run(&mut game, &[place]);
    let line = game.timeline().played().to_vec();
    assert_eq!(run(&mut game, &[Command::Undo]), [Event::Undone(line[1..].to_vec())]);
    assert!(game.record().aided && !game.awaits_reply());
    assert_eq!(run(&mut game, &[Command::Redo]), [Event::Redone(line[1..].to_vec())]);
    assert_eq!(run(&mut game, &[Command::Redo]), [Event::Refused(Refusal::NothingToRedo)]);
}

#[test]
fn commands_given_early_wait_for_the_reply_and_keep_their_order() {
    let mut game = game(Game::TicTacToe);
    assert_eq!([game.apply(Command::Auto), game.apply(Command::Undo)], [[], []]);
    assert!(matches!(
        think(&mut game)[..],
        [Event::Marked(_, Mover::Opponent(_)), Event::Marked(_, Mover::Auto(_)), Event::Undone(_)]
    ));
}

#[test]
fn an_answer_that_is_no_longer_wanted_is_dropped() {
    let mut game = game(Game::Notakto);
    game.apply(Command::Place(crate::game::MoveName::new(0)));
    let request = game.wanted().unwrap();
    game.apply(Command::Undo);
    game.apply(Command::Place(crate::game::MoveName::new(1)));
    assert_eq!(game.deliver(&request, Answer::Move(Cell::new(5))), []);
    assert_eq!(game.timeline().played(), cells(&[1]));
}

#[test]
fn a_refused_move_keeps_the_redo_line_and_a_new_one_ends_it() {
    let mut game = game(Game::Treblecross);
    let [a, b, c] = [0, 4, 8].map(|cell| Command::Place(crate::game::MoveName::new(cell)));
    run(&mut game, &[a, b, Command::Undo, a]);
    assert_eq!(game.timeline().line(), cells(&[0, 4]));
    run(&mut game, &[c]);
    assert_eq!(game.timeline().line(), cells(&[0, 8]));
}

#[test]
fn a_tip_is_a_nudge_first_in_each_position() {
    let mut game = game(Game::Treblecross);
    let place = free_cell(&game);
    let events = run(&mut game, &[Command::Tip, Command::Tip, place, Command::Tip]);
    assert!(matches!(events[..], [Event::Nudge(_), Event::Tip(_), _, Event::Nudge(_)]));
}

#[test]
fn a_forfeit_ends_the_game_until_it_is_undone() {
    let start = Position::tictactoe(Rule::Normal);
    let mut game = Match::new(Setup::new(start, Seat::First, Controller::Program("bot".into())));
    game.apply(Command::Place(crate::game::MoveName::new(4)));
    game.deliver(&game.wanted().unwrap(), Answer::Forfeit(ForfeitCause::Late, "too slow".into()));
    assert_eq!((game.outcome(), game.wanted()), (Some(Outcome::Won(Seat::First)), None));
    game.apply(Command::Undo);
    assert_eq!((game.ending(), game.position()), (None, start));
}

#[test]
fn a_deep_board_is_judged_as_it_is_played() {
    let start = Board::nearest(Game::TicTacToe, 16, Rule::Normal).empty();
    let mut game = Match::new(Setup::new(start, Seat::First, Controller::Local));
    // The second player lets three in a row stand, and is lost from then on.
    let moves =
        [0, 12, 1, 13, 2, 8, 3].into_iter().map(crate::game::MoveName::new).map(Command::Place);
    run(&mut game, &moves.collect::<Vec<_>>());
    assert_eq!(game.accuracy(), Some(Accuracy { kept: 6, judged: 7 }));
}

#[test]
fn a_lost_game_learns_whether_it_was_lost_from_the_start() {
    let start = Position::treblecross(6, Rule::Normal).unwrap();
    let mut game = Match::new(Setup::new(start, Seat::First, Controller::Engine(Level::Perfect)));
    run(&mut game, &[Command::Auto; 3]);
    assert_eq!(game.verdict_at_start(Seat::First), Some(Verdict::Loss));
}
