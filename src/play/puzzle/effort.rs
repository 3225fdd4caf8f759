//! How much thought a position takes, by a measure that suits its game.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use crate::game::Position;
use crate::solver::{Solver, Tactics, Verdict, connect4, pair_off, sensible, worth};

/// A way to measure effort.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Measure {
    /// See [`depth`].
    Depth,
    /// See [`idea`].
    Runs,
    /// See [`attack`].
    Threats,
    /// Twice the empty cells, and one more for a win.
    FreeCells,
    /// The empty cells that make no line.
    SafeCells,
    /// The winner's moves, where discs fall in columns.
    Columns,
}

impl Measure {
    /// The effort that `position` takes, or `None` if it is of no use as a puzzle. One that is not
    /// `wanted` need not be found.
    pub(super) fn of(
        self,
        position: &Position,
        wanted: &RangeInclusive<usize>,
        solver: &mut Solver,
    ) -> Option<usize> {
        /// Where any effort will do, a longer win than this would take too long to look for.
        const LONGEST_WIN: usize = 7;
        let most = *wanted.end();
        match self {
            Self::Depth => depth(position, solver),
            // These two stand in for the depth on grids that are too large to search for it.
            Self::Threats | Self::FreeCells if position.board().is_classic() => {
                depth(position, solver)
            }
            Self::Runs => idea(position),
            Self::Threats => attack(position, wanted),
            Self::FreeCells => {
                let won = solver.try_verdict(position).ok()? == Verdict::Win;
                Some(2 * position.empty().len() + usize::from(won))
            }
            Self::SafeCells => {
                Some(position.empty().minus(position.completing(position.turn())).len())
            }
            Self::Columns => {
                // Looking this far ahead costs more than a verdict, which rules most positions out.
                let is_far = most > connect4::HORIZON.into();
                if is_far && solver.try_verdict(position).ok()? != Verdict::Win {
                    return None;
                }
                connect4::shortest_win(position, most.min(LONGEST_WIN) as u8).map(usize::from)
            }
        }
    }
}

/// The winner's moves to the end. A tie is as deep as the best hidden of the losses beside it.
fn depth(position: &Position, solver: &mut Solver) -> Option<usize> {
    let analysis = solver.analyse(position);
    let moves = match analysis.verdict()? {
        Verdict::Win => analysis.principal()?.value.winners_moves(),
        _ => analysis.moves().iter().filter_map(|option| option.value.winners_moves()).max(),
    };
    moves.map(usize::from)
}

/// The idea behind the plainest winning move: 0 if it leaves equal lengths, 2 for equal worths,
/// and 4 if it takes XOR. Splitting a run in two adds 1.
fn idea(position: &Position) -> Option<usize> {
    let lengths = |position: &Position| position.runs().map(|run| run.len()).collect::<Vec<_>>();
    let (before, safe) = (lengths(position), sensible(position));
    let ideas = position.children().filter(|(cell, _)| safe.contains(*cell));
    let ideas = ideas.filter_map(|(_, after)| {
        let left = lengths(&after);
        let worths: Vec<_> = left.iter().map(|&len| worth(len)).filter(|&w| w > 0).collect();
        let idea = match worths.iter().fold(0, |sum, worth| sum ^ worth) {
            1.. => return None,
            _ if pair_off(left.iter().copied()) => 0,
            _ if pair_off(worths.iter().map(|&worth| worth.into())) => 2,
            _ => 4,
        };
        Some(idea + usize::from(left.len() > before.len()))
    });
    ideas.min()
}

/// The winner's moves on a larger grid. A win too far off to be seen whole counts only if it is
/// a chain of threats, which a person can follow.
fn attack(position: &Position, wanted: &RangeInclusive<usize>) -> Option<usize> {
    const SEEN_WHOLE: u8 = 4;
    let near = || {
        let tactics = Tactics::new(position);
        (1..=SEEN_WHOLE).find(|&moves| tactics.wins_within(position, moves)).map(usize::from)
    };
    if *wanted.start() <= SEEN_WHOLE.into() {
        return near().or_else(|| chain(position));
    }
    // A chain costs less to look for, and a long one is rare.
    chain(position).filter(|moves| wanted.contains(moves) && near().is_none())
}

/// The fewest moves in which the side to move wins by making a threat every time.
fn chain(start: &Position) -> Option<usize> {
    let (own, other) = (start.turn(), start.turn().other());
    let mut reached = FxHashSet::from_iter([*start]);
    for moves in 2..=start.empty().len().div_ceil(2) {
        for (_, after) in std::mem::take(&mut reached).into_iter().flat_map(Position::children) {
            let threats = after.completing(own);
            let Some(block) = threats.first().filter(|_| after.completing(other).is_empty()) else {
                continue;
            };
            if threats.len() > 1 {
                return Some(moves);
            }
            reached.extend(after.play(block));
        }
    }
    None
}
