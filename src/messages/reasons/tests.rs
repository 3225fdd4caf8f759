//! The wording of reasons and hints. That their claims hold is tested with the solver.

use std::collections::BTreeSet;

use super::*;
use crate::game::{Board, Cell, Game, MoveName, Position, Rule};
use crate::play::{Format, lessons};
use crate::solver;
use crate::solver::{Detail, Solver};
use crate::testing::{sampled, spelt, unfinished};

const STAGES: [Taught; 4] = [Taught::Nothing, Taught::Runs, Taught::Worths, Taught::Everything];

fn option(game: Game, rule: Rule, board: &str, cell: usize) -> Move {
    *Solver::new().analyse(&spelt(game, rule, board)).of(Cell::new(cell)).unwrap()
}

fn said(game: Game, board: &str, cell: usize) -> String {
    reason(&option(game, Rule::Normal, board, cell))
}

fn numbers(text: &str) -> BTreeSet<usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

fn positions() -> impl Iterator<Item = Position> {
    let larger = [(Game::Treblecross, 40, 0), (Game::Notakto, 27, 0), (Game::TicTacToe, 30, 7)];
    let larger = larger.into_iter().chain([(Game::Notakto, 54, 0), (Game::ConnectFour, 42, 14)]);
    let sample = |(game, size, marks)| sampled(Board::nearest(game, size, Rule::Normal), 10, marks);
    unfinished(9).step_by(3).chain(larger.flat_map(sample))
}

#[test]
fn a_move_is_credited_only_with_its_own_threats_and_told_what_it_missed() {
    let grid = |board, cell| said(Game::TicTacToe, board, cell);
    assert_eq!(grid("....x.xoo", 1), "it misses the win at once on 2 (2-4-6)");
    assert_eq!(grid("...oxoxox", 1), "it still wins, but misses the win at once on 0 (0-4-8)");
    assert_eq!(grid("..x.o.o.x", 3), "it misses the win at once on 5 (2-5-8)");
    assert_eq!(grid("xo..x...o", 2), "it misses the double threat on 3");
    assert_eq!(
        reason(&option(Game::Treblecross, Rule::Misere, "xx..", 2)),
        "it makes three, 0-1-2, and misses the win at once on 3 (the last safe move)"
    );
}

#[test]
fn each_game_speaks_its_own_language() {
    assert_eq!(
        said(Game::TicTacToe, "o...o/.xx../...../...../.....", 8),
        "it makes an open three, 6-7-8, and only one end can be blocked"
    );
    assert_eq!(
        said(Game::Notakto, "xx......./....x....", 2),
        "it gives up 0-1-2 and leaves 1 centre board, to be won by knight's moves"
    );
    assert_eq!(
        said(Game::Notakto, ".........", 4),
        "it takes the centre, where each safe mark can be answered by a safe knight's move"
    );
}

#[test]
fn connect_four_speaks_of_columns() {
    let said = |columns: &str| {
        let mut names = columns.bytes().map(|digit| MoveName::new(usize::from(digit - b'0')));
        let last = names.next_back().unwrap();
        let position = names.fold(Position::connect4(), |at, name| at.play_named(name).unwrap());
        reason(Solver::new().analyse(&position).of(position.cell_named(last).unwrap()).unwrap())
    };
    assert_eq!(said("1212121"), "it makes four in a row");
    assert_eq!(said("121213"), "it lets the other side make four in column 1");
    assert_eq!(said("44553"), "it makes a double threat, in columns 2 and 6");
    assert_eq!(said("4451"), "it lets the other side play column 3 and win by two threats");
    assert_eq!(said("4"), "no answer can save the other side");
    assert_eq!(said("1"), "it misses a forced win that starts in column 4");
}

#[test]
fn runs_are_explained_by_what_has_been_taught() {
    let stages = |board, cell| {
        let option = option(Game::Treblecross, Rule::Normal, board, cell);
        STAGES.map(|taught| reason_in(&option, Audience { taught, other_is_you: true }))
    };
    let (out, worths) =
        ("you will run out of safe cells first", "it leaves runs worth 1 and 1, which cancel");
    assert_eq!(stages("........", 3), [out, out, worths, worths]);
    let equal = "it leaves two runs of 2 cells, which cancel";
    assert_eq!(stages("x...........", 7), [out, equal, worths, worths]);
    let three = "it leaves runs worth 1, 2 and 3, which cancel";
    assert_eq!(stages("...x..................", 12), [out, out, out, three]);
}

#[test]
fn every_sentence_is_short_and_fits_its_listener() {
    let mut solver = Solver::new();
    for position in positions() {
        let analysis = solver.analyse_in(&position, Detail::Lines);
        let best = analysis.principal().unwrap();
        let mut texts = Vec::new();
        for taught in STAGES {
            texts.push((taught, nudge(best, taught)));
            assert_eq!(numbers(&nudge(best, taught).replace("worth 0", "")), BTreeSet::new());
            for option in analysis.moves() {
                let [told, to_you] = [false, true]
                    .map(|other_is_you| reason_in(option, Audience { taught, other_is_you }));
                assert!(!told.contains("you") && !to_you.contains("other side"), "{to_you}");
                texts.extend([(taught, told), (taught, to_you)]);
            }
        }
        for (taught, text) in texts {
            let lower = text.to_lowercase().replace("play runs", "").replace("then runs", "");
            let banned = ["you win", "computer wins", "a tie", "misere", "you has", "you makes"];
            assert!(banned.iter().all(|phrase| !lower.contains(phrase)), "{text}");
            let most = if lower.contains("best") { 230 } else { 125 };
            assert!(text.is_ascii() && text.len() <= most, "{text}");
            let ideas =
                [("runs", Taught::Runs), ("worth", Taught::Worths), ("xor", Taught::Everything)];
            assert!(ideas.iter().all(|&(word, from)| taught >= from || !lower.contains(word)));
        }
    }
}

#[test]
fn every_slip_names_a_better_cell_or_the_reply_to_it() {
    let mut solver = Solver::new();
    for position in positions() {
        let analysis = solver.analyse(&position);
        for slip in analysis.moves().iter().filter(|m| Some(m.verdict()) < analysis.verdict()) {
            let named = numbers(&reason(slip));
            let is_named = |cell: &Cell| named.contains(&position.name_of(*cell).number());
            if analysis.best().any(|option| is_named(&option.cell)) {
                continue;
            }
            let after = position.play(slip.cell).unwrap();
            let wins = |reply| solver.move_reaches(&after, reply, Verdict::Win).unwrap();
            let allows = after.moves().filter(is_named).any(wins);
            // A disc under the other side's threat names that cell as the one above.
            let allows = allows || reason(slip).ends_with("the winning cell above it");
            assert!(allows, "{}", reason(slip));
        }
    }
}

#[test]
fn no_reply_uses_an_idea_before_a_lesson_has() {
    let mut solver = Solver::new();
    let mut unknown = vec!["run of", "runs", "cancel", "worth", "XOR"];
    let steps = lessons().iter().flat_map(|lesson| &lesson.steps);
    for step in steps.filter(|step| solver::runs(&step.position).is_some()) {
        unknown.retain(|idea| !step.text.contains(idea));
        let later = step.position.children().flat_map(|(_, after)| after.children());
        let later = later.map(|(_, later)| later).filter(|_| step.format == Format::PlayOut);
        for position in later.chain([step.position]).filter(|_| !unknown.is_empty()) {
            for option in solver.analyse(&position).moves() {
                let reply =
                    reason_in(option, Audience { taught: step.taught, other_is_you: false });
                assert!(!unknown.iter().any(|idea| reply.contains(idea)), "{reply}: {}", step.text);
            }
        }
    }
    assert!(unknown.is_empty());
}
