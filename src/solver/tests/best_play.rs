//! Lines of best play last as long as their values say, and their reasons claim no more than they show.

use crate::game::{Board, Cell, Game, LongStrip, Outcome, Position, Rule};
use crate::solver::{Detail, Feature, Finish, Outline, Reason, Solver, Verdict, Way, verdict_for};
use crate::testing::{sampled, unfinished};

fn positions() -> impl Iterator<Item = Position> {
    let sample =
        |(game, size, rule, games, marks)| sampled(Board::nearest(game, size, rule), games, marks);
    let larger = [
        (Game::Treblecross, 40, Rule::Normal, 2, 0),
        (Game::Notakto, 18, Rule::Normal, 2, 0),
        (Game::TicTacToe, 16, Rule::Misere, 3, 6),
        (Game::TicTacToe, 30, Rule::Normal, 2, 9),
        (Game::ConnectFour, 42, Rule::Normal, 40, 17),
    ];
    unfinished(9).step_by(29).chain(larger.into_iter().flat_map(sample))
}

/// Checks that `outline` is true of `moves`, which are played from `start`.
fn check_outline(outline: Outline, start: &Position, moves: &[Cell]) {
    let named: Vec<_> = outline.moves().collect();
    assert!(moves.starts_with(&named));
    let after = |count: usize| start.play_all(moves[..count].iter().copied()).unwrap();
    let end = after(moves.len());
    let (own, other) = (start.turn(), start.turn().other());
    let gains = |at: &Position, seat, cell, threat| {
        !at.threats(seat).contains(threat) && at.with(seat, cell).threats(seat).contains(threat)
    };
    let is_made = |line| end.lines().any(|made| made == line);
    let fours = |cell| {
        let lines = start.board().shape().lines().filter(|line| line.contains(cell));
        lines.filter(|line| line.cells().and(start.marks(other)).is_empty()).count()
    };
    assert!(outline.feature.is_none_or(|feature| match feature {
        Feature::Threatens(threat) => gains(start, own, moves[0], threat),
        Feature::Prevents(threat) => gains(start, other, moves[0], threat),
        Feature::Builds(line) => is_made(line) && line.contains(moves[0]),
        Feature::Breaks(line) => line.contains(moves[0]),
        Feature::MostFours(most) =>
            start.moves().map(fours).max() == Some(most) && fours(moves[0]) == most,
        Feature::AllowsThreat { reply, threat } => gains(&after(1), other, reply, threat),
        Feature::MissesThreat { better, threat } => gains(start, own, better, threat),
        Feature::GivesCellAbove(line) => is_made(line) && line.contains(moves[1]),
        Feature::FewFours { own, better, more } => [own, more] == [moves[0], better].map(fours),
        Feature::Leaves(line) => is_made(line),
    }));
    match outline.finish {
        Finish::Threat { cell, line, is_later, way } => {
            let winner = end.turn().other();
            assert!(moves.last() == Some(&cell) && end.lines().any(|made| made == line));
            let is_made =
                (0..=named.len()).any(|count| after(count).threats(winner).contains(cell));
            assert_eq!(is_later, !is_made);
            let (lost, last_try) = (after(moves.len() - 2), moves[moves.len() - 2]);
            let (to_block, is_under) =
                (lost.completing(winner), last_try.index() == cell.index() + 7);
            assert!(
                match way {
                    Way::OneOfTwo => to_block.contains(cell) && to_block.len() >= 2,
                    Way::Stacked => to_block.contains(last_try) && is_under,
                    Way::Zugzwang => to_block.is_empty() && is_under,
                },
                "{way:?} of {moves:?} from {start:?}"
            );
        }
        Finish::MustMake(line) => assert!(end.lines().any(|made| made == line)),
        Finish::Full { spoils } => {
            assert_eq!(end.outcome(), Some(Outcome::Tie));
            assert!(spoils.is_none_or(|cell| end.marks(start.turn().other()).contains(cell)));
        }
    }
}

#[test]
fn each_line_ends_as_its_value_says_and_each_outline_is_true() {
    let (mut solver, mut outlines) = (Solver::new(), [0; 2]);
    for position in positions() {
        let analysis = solver.analyse_in(&position, Detail::Lines);
        assert_eq!(analysis.more_detail(position.board()), None);
        for option in analysis.moves() {
            let moves = solver.best_play(&position, Some(option.cell)).unwrap();
            let outcome = position.play_all(moves.clone()).unwrap().outcome().unwrap();
            assert_eq!(verdict_for(position.turn(), outcome), option.verdict());
            assert!(option.plies().is_none_or(|plies| plies == moves.len()), "{option:?}");
            assert!(!option.is_unexplained(), "{option:?} in {position:?}");
            match option.reason {
                Reason::BestPlay(outline) => {
                    check_outline(outline, &position, &moves);
                    outlines[0] += 1;
                }
                Reason::Avoids(outline) => {
                    let other = outline.moves().next().unwrap();
                    assert_eq!(analysis.of(other).unwrap().verdict(), Verdict::Loss);
                    let moves = solver.best_play(&position, Some(other)).unwrap();
                    check_outline(outline, &position, &moves);
                    outlines[1] += 1;
                }
                _ => {}
            }
        }
    }
    assert!(outlines.iter().all(|&count| count > 10), "{outlines:?}");
}

#[test]
fn a_strip_too_long_to_play_has_lines_too() {
    let row = LongStrip::new(200, (0..180).step_by(5));
    let mut solver = Solver::new();
    for option in solver.analyse_row(&row).moves() {
        let moves = solver.continuation_on_row(&row, option).unwrap();
        assert_eq!(Some(moves.len()), option.plies());
        let after = |moves: &[Cell]| moves.iter().fold(row.clone(), |row, at| row.with(at.index()));
        assert_eq!(after(&moves[..moves.len() - 1]).threes().count(), 0);
        assert_ne!(after(&moves).threes().count(), 0);
    }
}
