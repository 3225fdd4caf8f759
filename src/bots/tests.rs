//! Commands written in `sh`. A unit test has no supervisor, so confinement and hand-ins are tested
//! through the binary, in `tests/integration/programs.rs`.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::check::{Check, CheckVerdict, Findings};
use super::*;
use crate::game::{Board, Cell, Game, Outcome, Position, Rule, Seat};
use crate::play::ForfeitCause;
use crate::solver::Solver;
use crate::testing::cells;

const FIRST_EMPTY: &str = "read board; before=${board%%.*}; echo ${#before}";
/// Only a failing test waits this long.
const LONG: TimeLimit = TimeLimit::of(Duration::from_secs(30));

fn sh(script: &str) -> String {
    shell_words::join(["sh", "-c", script])
}

fn host() -> Host {
    Host::new(&Options { trust: true, ..Options::default() }, &[]).unwrap()
}

fn ask_about(position: &Position, command: &str, time: TimeLimit) -> Result<Cell, Forfeit> {
    let runner = host().runner(&Program::new(command).unwrap(), None, position.board()).unwrap();
    runner.ask(position, time, 0, &AtomicBool::new(false)).unwrap()
}

/// Asks about the grid with the centre taken.
fn ask(script: &str) -> Result<usize, Forfeit> {
    let position = Position::tictactoe(Rule::Normal).play(Cell::new(4)).unwrap();
    ask_about(&position, &sh(script), LONG).map(Cell::index)
}

fn check(board: Board, script: &str, jobs: usize, seed: u64) -> Findings {
    let (host, pool) = (&host(), &Pool::new(board, NonZeroUsize::new(jobs)).unwrap());
    let (sizes, seats, patience) = (vec![board], &Seat::BOTH, std::time::Duration::ZERO);
    let check = Check {
        board,
        sizes,
        seats,
        expected: &[],
        plays: false,
        time: LONG,
        patience,
        seed,
        host,
        pool,
    };
    let assignment = Assignment { game: board.game(), function: None };
    let class = Class::find(&[sh(script)], None, assignment).unwrap();
    check.run(&class.entries[0], &|_| {}).unwrap().findings.unwrap()
}

#[test]
fn a_program_is_o_whoever_started_and_is_told_the_game() {
    let echo = sh(r#"cat; echo "$TREBLES_GAME $TREBLES_RULE""#);
    let told = |game, rule, moves: &[usize]| {
        let position = Board::nearest(game, 9, rule).empty().play_all(cells(moves)).unwrap();
        ask_about(&position, &echo, LONG).unwrap_err().output.into_vec()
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
fn in_connect_four_the_answer_is_a_column_from_one() {
    let full = Position::connect4().play_all(cells(&[38, 31, 24, 17, 10, 3])).unwrap();
    let ask = |script| ask_about(&full, &sh(script), LONG).map_err(|it| it.explanation(""));
    assert_eq!((ask("echo 1"), ask("echo 7")), (Ok(Cell::new(35)), Ok(Cell::new(41))));
    assert!(ask("echo 4").unwrap_err().contains("column 4 is full"));
    assert!(ask("echo 38").unwrap_err().contains("the columns are 1 to 7"));
    assert!(ask("echo 0").unwrap_err().contains("count the columns from 0"));
}

#[test]
fn a_forfeit_has_its_cause_and_a_hint() {
    for (script, cause, said) in [
        ("echo 4", ForfeitCause::Illegal, "cell 4 is taken"),
        ("echo 9", ForfeitCause::Illegal, "from 1"),
        ("echo 3; echo 9", ForfeitCause::Illegal, "If 9 is for debugging"),
        ("echo -1", ForfeitCause::Illegal, "return -1"),
        ("echo 99999999999999999999999999999", ForfeitCause::Illegal, "the cells are 0 to 8"),
        ("true", ForfeitCause::NoAnswer, "flush"),
        ("printf 'Move: '; echo 3", ForfeitCause::NoAnswer, "prompt"),
        ("echo '(1, 2)'", ForfeitCause::NoAnswer, "a row and a column"),
        ("echo 3.0", ForfeitCause::NoAnswer, "//"),
        ("echo 3 >&2", ForfeitCause::NoAnswer, "standard error"),
        (r"printf '\033[H'", ForfeitCause::NoAnswer, r"\u{1b}[H"),
        ("echo 3; echo Oops >&2; exit 2", ForfeitCause::Failed, "2. It last printed \"Oops\""),
        ("kill -9 $$", ForfeitCause::Failed, "SIGKILL"),
        ("yes | head -c 1048575; echo 3", ForfeitCause::Flooded, "1 MiB"),
    ] {
        let forfeit = ask(script).unwrap_err();
        let explanation = forfeit.explanation("");
        assert!(forfeit.cause == cause && explanation.contains(said), "{script}: {explanation}");
    }
}

#[test]
fn a_program_is_cut_short_by_the_time_or_the_flag() {
    let empty = Position::tictactoe(Rule::Normal);
    for script in ["sleep 60", "exec >&- 2>&-; sleep 60", "yes >&2", "kill -STOP $$"] {
        let late = ask_about(&empty, &sh(script), TimeLimit::of(Duration::from_millis(20)));
        assert_eq!(late.unwrap_err().cause, ForfeitCause::Late, "{script}");
    }
    let runner = host().runner(&Program::new("sleep 600").unwrap(), None, empty.board()).unwrap();
    let stopped = runner.ask(&empty, LONG, 0, &AtomicBool::new(true));
    assert_eq!(stopped.unwrap_err().kind(), std::io::ErrorKind::Interrupted);
}

#[test]
fn a_bad_command_says_what_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("it's a bot");
    std::fs::write(&script, "#!/bin/sh\r\necho 0\r\n").unwrap();
    std::fs::set_permissions(&script, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    for (command, is_missing, said) in [
        (" ", true, "empty"),
        ("sh 'bot", false, "never closed"),
        ("No\x1bne a", true, r#"no program called "No\u{1b}ne""#),
        ("~/bot", true, "No shell"),
        ("sh -e absent.sh", true, r#"no file "absent.sh""#),
        ("Cargo.toml", true, "./Cargo.toml"),
        ("./Cargo.toml", false, "chmod +x"),
        (script.to_str().unwrap(), false, "CRLF"),
    ] {
        let unusable = Program::new(command).unwrap_err();
        assert!(
            (unusable.kind == UnusableKind::Missing) == is_missing
                && unusable.to_string().contains(said),
            "{unusable}"
        );
    }
    let piped = ask_about(&Position::tictactoe(Rule::Normal), "echo a | wc", LONG);
    assert!(piped.unwrap_err().hint.unwrap().contains("No shell"));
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
        assert!(found.is_exhaustive() && !found.is_random);
        assert_eq!(found.total().positions, slips.len());
        assert_eq!(found.total().slips, slips.values().filter(|&&slip| slip).count());
        let defeat = found.beaten_by.unwrap();
        assert_eq!(Some(defeat.moves.len()), shortest);
        let end = board.empty().play_all(defeat.moves).unwrap();
        assert_eq!(end.outcome(), Some(Outcome::Won(defeat.seat.other())));
    }
}

#[test]
fn a_sample_follows_from_the_seed_alone() {
    let board = Board::nearest(Game::Treblecross, 40, Rule::Normal);
    let sample = |jobs, seed| {
        let found = check(board, FIRST_EMPTY, jobs, seed);
        assert!(!found.is_exhaustive() && found.beaten_by.is_some());
        (found.counts, found.beaten_by)
    };
    let first = sample(1, 5);
    assert_eq!(first, sample(4, 5));
    assert_ne!(first, sample(4, 6));
}

#[test]
fn a_command_that_answers_differently_is_random_and_judged_by_its_worst() {
    let folder = tempfile::tempdir().unwrap();
    let seen = folder.path().display();
    let script = format!("read b; p=${{b%%.*}}; mkdir {seen}/b$b && echo ${{#p}} || echo 99");
    let found = check(Board::nearest(Game::Treblecross, 3, Rule::Normal), &script, 2, 0);
    assert_eq!((found.is_random, found.is_exhaustive()), (true, false));
    assert_eq!(found.verdict(), CheckVerdict::Forfeits);
}

#[test]
fn counting_from_one_is_suspected_only_if_every_answer_fits() {
    let board = Board::nearest(Game::Treblecross, 7, Rule::Normal);
    let hint = |script| {
        check(board, script, 2, 0).forfeits.remove(&ForfeitCause::Illegal).unwrap().forfeit.hint
    };
    assert!(hint("read b; p=${b%%.*}; echo $((${#p} + 1))").unwrap().contains("from 1"));
    assert_eq!(hint("echo 3"), None);
}
