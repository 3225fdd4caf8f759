use std::collections::HashMap;
use std::num::NonZeroUsize;

use super::check::{Findings, Rating};
use super::program::BadCommand;
use super::*;
use crate::game::{Board, Cell, Game, Outcome, Rule, Seat};
use crate::play::ForfeitCause;
use crate::solver::Solver;
use crate::testing::cells;

const FIRST_EMPTY: &str = "read board; before=${board%%.*}; echo ${#before}";
/// Only a failing test waits this long.
const WAIT_TIMEOUT: Duration = Duration::from_secs(30);

fn sh(script: &str) -> Program {
    Program::new(&shell_words::join(["sh", "-c", script])).unwrap()
}

/// Asks about the grid with the centre taken.
fn ask(script: &str) -> Result<usize, Forfeit> {
    let position = Position::tictactoe(Rule::Normal).play(Cell::new(4)).unwrap();
    sh(script).ask(&position, WAIT_TIMEOUT, &AtomicBool::new(false)).map(Cell::index)
}

fn check(board: Board, script: &str, jobs: usize, seed: u64) -> Findings {
    let crew = Crew::new(board, WAIT_TIMEOUT, NonZeroUsize::new(jobs));
    check::run(&sh(script), &crew, seed, |_| {}).unwrap()
}

#[test]
fn a_program_is_o_whoever_started_and_is_told_the_game() {
    let echo = sh(r#"cat; echo "$TREBLES_GAME $TREBLES_RULE""#);
    let told = |game, rule, moves: &[usize]| {
        let position = Board::nearest(game, 9, rule).empty().play_all(cells(moves)).unwrap();
        echo.ask(&position, WAIT_TIMEOUT, &AtomicBool::new(false)).unwrap_err().output
    };
    assert_eq!(told(Game::TicTacToe, Rule::Normal, &[0]), ["x........", "tictactoe normal"]);
    assert_eq!(told(Game::TicTacToe, Rule::Misere, &[0, 1]), ["ox.......", "tictactoe misere"]);
    assert_eq!(told(Game::Notakto, Rule::Normal, &[0, 1]), ["xx.......", "notakto normal"]);
}

#[test]
fn the_answer_is_the_last_line_that_holds_only_a_number() {
    for script in [
        "echo 1; echo 3; echo 'took 5 ms'; echo 7 >&2",
        r"printf ' \t+03 \r\n\r\n'",
        r"printf '\357\273\2773'",
        r"printf '\377\0\n3\n\376'",
        "exec <&-; echo 3; exec >&- 2>&-; true",
        "sleep 60 & echo 3",
        "head -c 2000000 /dev/zero >&2; echo 3",
        "yes | head -c 1048574; echo 3",
    ] {
        assert_eq!(ask(script), Ok(3), "{script}");
    }
}

#[test]
fn a_forfeit_has_its_cause_and_a_hint() {
    for (script, cause, said) in [
        ("echo 4", ForfeitCause::Illegal, "cell 4 is taken"),
        ("echo 9", ForfeitCause::Illegal, "from 1"),
        ("echo -1", ForfeitCause::Illegal, "return -1"),
        ("echo 99999999999999999999999999999", ForfeitCause::Illegal, "the cells are 0 to 8"),
        ("printf 'Move: '; echo 3", ForfeitCause::NoAnswer, "prompt"),
        ("echo '(1, 2)'", ForfeitCause::NoAnswer, "a row and a column"),
        ("echo 3.0", ForfeitCause::NoAnswer, "//"),
        ("echo 3 >&2", ForfeitCause::NoAnswer, "standard error"),
        (r"printf '\033[H'", ForfeitCause::NoAnswer, r"\u{1b}[H"),
        (
            "echo 3; echo Oops >&2; exit 2",
            ForfeitCause::Failed,
            "status 2. It last printed \"Oops\"",
        ),
        ("kill -9 $$", ForfeitCause::Failed, "SIGKILL"),
        ("yes | head -c 1048575; echo 3", ForfeitCause::Flooded, "1 MiB"),
    ] {
        let forfeit = ask(script).unwrap_err();
        let story = forfeit.story(&Position::tictactoe(Rule::Normal));
        assert!(forfeit.cause == cause && story.contains(said), "{script}: {story}");
    }
}

#[test]
fn a_program_is_cut_short_by_the_time_or_the_flag() {
    let empty = Position::tictactoe(Rule::Normal);
    for script in ["sleep 60", "exec >&- 2>&-; sleep 60", "yes >&2", "kill -STOP $$"] {
        let late = sh(script).ask(&empty, Duration::from_millis(20), &AtomicBool::new(false));
        assert_eq!(late.unwrap_err().cause, ForfeitCause::Late, "{script}");
    }
    let stopped = answer("sleep 600", &empty, Duration::MAX, &AtomicBool::new(true));
    assert!(matches!(stopped, Answer::Nothing));
}

#[test]
fn a_bad_command_says_what_is_wrong() {
    let fault = |command| Program::new(command).unwrap_err();
    assert_eq!(fault(" "), BadCommand::Empty);
    assert_eq!(fault("sh 'bot"), BadCommand::OpenQuote);
    assert_eq!(fault("No\x1bne a"), BadCommand::Missing(r"No\u{1b}ne".into()));
    assert_eq!(fault("~/bot"), BadCommand::NeedsShell("~/bot".into()));
    assert_eq!(fault("Cargo.toml"), BadCommand::NotOnPath("Cargo.toml".into()));
    assert_eq!(fault("./Cargo.toml"), BadCommand::NotExecutable("./Cargo.toml".into()));

    let piped = Program::new("echo a | wc").unwrap();
    let forfeit =
        piped.ask(&Position::tictactoe(Rule::Normal), WAIT_TIMEOUT, &AtomicBool::new(false));
    assert!(forfeit.unwrap_err().hint.unwrap().contains("No shell"));
}

/// Plays every game against the first empty cell, one by one. Notes for each board whether the
/// move was a slip, and returns the length of the shortest game that is lost after one.
fn every_game(
    position: Position,
    (program, slipped): (Seat, bool),
    solver: &mut Solver,
    slips: &mut HashMap<Position, bool>,
) -> Option<usize> {
    if let Some(outcome) = position.outcome() {
        return (slipped && outcome == Outcome::Won(program.other()))
            .then(|| position.marked().len());
    }
    if position.turn() != program {
        let replies = position.children().map(|(_, after)| after);
        return replies.filter_map(|p| every_game(p, (program, slipped), solver, slips)).min();
    }
    let after = position.play(position.empty().first()?).ok()?;
    let slip = solver.verdict(&after).opposite() < solver.verdict(&position);
    slips.insert(position, slip);
    every_game(after, (program, slipped || slip), solver, slips)
}

#[test]
fn a_check_agrees_with_playing_every_game() {
    for (game, rule, jobs) in [
        (Game::TicTacToe, Rule::Normal, 1),
        (Game::TicTacToe, Rule::Misere, 3),
        (Game::Treblecross, Rule::Normal, 2),
        (Game::Treblecross, Rule::Misere, 7),
    ] {
        let board = Board::nearest(game, 9, rule);
        let (mut solver, mut slips) = (Solver::new(), HashMap::new());
        let walk = |seat| every_game(board.empty(), (seat, false), &mut solver, &mut slips);
        let shortest = Seat::BOTH.into_iter().filter_map(walk).min();

        let found = check(board, FIRST_EMPTY, jobs, 0);
        assert!(found.exhaustive);
        assert_eq!(found.positions, slips.len());
        assert_eq!(found.slips, slips.values().filter(|&&slip| slip).count());
        let (seat, moves) = found.beaten_by.unwrap();
        assert_eq!(Some(moves.len()), shortest);
        let end = board.empty().play_all(moves).unwrap();
        assert_eq!(end.outcome(), Some(Outcome::Won(seat.other())));
    }
}

#[test]
fn a_sample_follows_from_the_seed_alone() {
    let board = Board::nearest(Game::Treblecross, 40, Rule::Normal);
    let found = check(board, FIRST_EMPTY, 1, 5);
    assert!(!found.exhaustive && found.beaten_by.is_some());
    assert_eq!(found, check(board, FIRST_EMPTY, 4, 5));
    assert_ne!(found, check(board, FIRST_EMPTY, 4, 6));
}

#[test]
fn counting_from_one_is_suspected_only_if_every_answer_fits() {
    let board = Board::nearest(Game::Treblecross, 7, Rule::Normal);
    let hint = |script| check(board, script, 2, 0).forfeits[&ForfeitCause::Illegal].1.hint;
    assert!(hint("read b; p=${b%%.*}; echo $((${#p} + 1))").unwrap().contains("from 1"));
    assert_eq!(hint("echo 3"), None);
}

#[test]
fn the_rating_is_the_first_thing_that_goes_wrong() {
    let rate = |rule, [illegal, missed_wins, missed_blocks, slips]: [usize; 4]| {
        let mut found = Findings::default();
        (found.illegal, found.missed_wins) = (illegal, missed_wins);
        (found.missed_blocks, found.slips) = (missed_blocks, slips);
        found.rating(Position::tictactoe(rule).board())
    };
    assert_eq!(rate(Rule::Normal, [1, 0, 0, 0]), Rating::Forfeits);
    assert_eq!(rate(Rule::Normal, [0, 1, 1, 1]), Rating::Legal);
    assert_eq!(rate(Rule::Normal, [0, 0, 1, 1]), Rating::TakesWins);
    assert_eq!(rate(Rule::Misere, [0, 0, 1, 1]), Rating::Legal);
    assert_eq!(rate(Rule::Normal, [0, 0, 0, 1]), Rating::Blocks);
    assert_eq!(rate(Rule::Normal, [0, 1, 0, 0]), Rating::Perfect);
}
