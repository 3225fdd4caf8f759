//! Analysis of Notakto: verdicts from the kinds of the boards, and distances from a search.

mod classes;

use rustc_hash::FxHashMap;

pub(crate) use super::reason::notakto::{Kind, Kinds, Reason};

use super::analysis::{Analysis, Move};
use super::reason;
use super::value::{Value, Verdict};
use crate::game::{Cell, Position};
use classes::{CLASSES, Class, Facts};

/// The greatest [`Boards::weight`] whose distances are searched: that of three empty boards.
///
/// A move never adds weight, so this bounds both the time of one question and the memory of all.
const BUDGET: usize = 36;

/// The classes of the boards in play, greatest first. Finished boards are 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Boards([Class; 6]);

impl Boards {
    fn of(position: &Position) -> Self {
        Self::sorted(classes_of(position))
    }

    fn sorted(mut classes: [Class; 6]) -> Self {
        classes.sort_unstable_by(|a, b| b.cmp(a));
        Self(classes)
    }

    fn live(self) -> impl Iterator<Item = &'static Facts> {
        let live = self.0.into_iter().take_while(|&class| class != 0);
        live.map(|class| &CLASSES.facts[usize::from(class)])
    }

    /// Whether the side to move loses.
    fn is_lost(self) -> bool {
        kinds_of(self.0).are_lost()
    }

    fn weight(self) -> usize {
        self.live().map(|facts| facts.empty + 3).sum()
    }

    /// What each move leaves.
    fn children(self) -> impl Iterator<Item = Self> {
        self.live().enumerate().flat_map(move |(index, facts)| {
            facts.next.iter().map(move |&class| {
                let mut classes = self.0;
                classes[index] = class;
                Self::sorted(classes)
            })
        })
    }
}

fn classes_of(position: &Position) -> [Class; 6] {
    std::array::from_fn(|board| match position.marked().0 >> (9 * board) & 511 {
        marks if 9 * board < position.size() => CLASSES.of[marks as usize],
        _ => 0,
    })
}

fn kinds_of(classes: [Class; 6]) -> Kinds {
    Kinds(classes.map(|class| CLASSES.facts[usize::from(class)].kind))
}

/// The kind of each board of a position of Notakto.
pub(crate) fn kinds(position: &Position) -> Kinds {
    kinds_of(classes_of(position))
}

/// The verdict for the side to move.
pub(super) fn verdict(position: &Position) -> Verdict {
    if Boards::of(position).is_lost() { Verdict::Loss } else { Verdict::Win }
}

/// Distances found so far.
#[derive(Default)]
pub(super) struct Notakto(FxHashMap<Boards, u8>);

impl Notakto {
    /// Values and reasons for every move.
    pub(super) fn analyse(&mut self, position: &Position) -> Analysis {
        let searched = Boards::of(position).weight() <= BUDGET;
        let judge = |(cell, after): (Cell, Position)| {
            let value = self.value(&after, searched).backed_up();
            let answer = self.answer(&after, searched);
            Move::new(cell, value, reason::Reason::Notakto(explain(position, cell, &after, answer)))
        };
        Analysis::new(position.children().map(judge).collect(), None)
    }

    /// The quickest winning move, if there is one.
    fn answer(&mut self, position: &Position, searched: bool) -> Option<Cell> {
        let wins = position.children().filter(|(_, after)| verdict(after) == Verdict::Loss);
        Some(wins.min_by_key(|(_, after)| self.value(after, searched).plies)?.0)
    }

    fn value(&mut self, position: &Position, searched: bool) -> Value {
        let plies = searched.then(|| self.plies(Boards::of(position)));
        Value { verdict: verdict(position), plies }
    }

    /// Moves until the game ends, the winner hurrying and the loser delaying.
    fn plies(&mut self, boards: Boards) -> u8 {
        if let Some(&known) = self.0.get(&boards) {
            return known;
        }
        let best = if boards.is_lost() {
            boards.children().map(|next| self.plies(next)).max()
        } else {
            boards.children().filter(|next| next.is_lost()).map(|next| self.plies(next)).min()
        };
        let plies = best.map_or(0, |plies| plies + 1);
        self.0.insert(boards, plies);
        plies
    }
}

/// Why `cell` has its value. `answer` is the other side's winning reply, if it has one.
fn explain(before: &Position, cell: Cell, after: &Position, answer: Option<Cell>) -> Reason {
    let left = kinds(after);
    match (before.line_made(before.turn(), cell), answer) {
        (Some(line), _) if after.outcome().is_some() => Reason::FinishesLast(line),
        _ if is_cornered(after) => Reason::OnlyFinishes,
        (Some(line), _) => Reason::GivesUp { line, left, answer },
        (_, Some(at)) if after.completing(after.turn()).contains(at) => Reason::AllowsGivingUp(at),
        (_, Some(at)) if after.play(at).is_ok_and(|next| is_cornered(&next)) => {
            Reason::AllowsLastSafe(at)
        }
        (_, Some(_)) => Reason::Leaves { left, answer },
        (None, None) => {
            shape_made(before, cell, after, left).unwrap_or(Reason::Leaves { left, answer })
        }
    }
}

/// The step of the method without worths that a winning move takes, if it takes one.
fn shape_made(before: &Position, cell: Cell, after: &Position, left: Kinds) -> Option<Reason> {
    let (board, place) = (cell.index() / 9, cell.index() % 9);
    let on_board = |place: usize| Cell::new(9 * board + place);
    let marks = || (0..9).filter(|&place| after.is_marked(on_board(place)));
    let is_main = left.main().is_some();
    let safe = after.playable().minus(after.completing(after.turn()));
    let safe = safe.and(after.board().shape().panel(board));
    let has_centre = marks().any(|mark| mark == 4);
    let is_on_triangle = kinds(before).0[board] == Kind::Spare && marks().count() == 4;
    let is_knights_move =
        |&mark: &usize| (mark / 3).abs_diff(place / 3) * (mark % 3).abs_diff(place % 3) == 2;
    match left.0[board] {
        Kind::Centre if left.are_simple() => Some(Reason::TakesCentre { is_main }),
        Kind::Spare if marks().count() == 1 && left.are_simple() => Some(Reason::MakesSpare),
        Kind::Spare if marks().count() == 3 => Some(Reason::MakesTriangle),
        Kind::Worth(_) if is_main && safe.is_empty() => Some(Reason::FillsMain),
        Kind::Worth(_) if is_main && has_centre => {
            marks().find(is_knights_move).map(on_board).map(Reason::KnightsMove)
        }
        Kind::Worth(_) if is_main && marks().all(|mark| after.is_marked(on_board(8 - mark))) => {
            Some(Reason::Mirrors(on_board(8 - place)))
        }
        Kind::Worth(_) if is_main && is_on_triangle && after.is_marked(on_board(8 - place)) => {
            (place % 2 == 0).then_some(Reason::OpensTriangle)
        }
        _ => None,
    }
}

/// Whether every move finishes the last board.
fn is_cornered(position: &Position) -> bool {
    position.children().all(|(_, after)| after.outcome().is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every set of `count` live boards.
    fn sets(count: usize) -> Vec<Boards> {
        (0..count).fold(vec![Boards([0; 6])], |sets, index| {
            let grown = sets.into_iter().flat_map(|Boards(mut classes)| {
                let most = if index == 0 { 46 } else { classes[index - 1] };
                (1..=most).map(move |class| {
                    classes[index] = class;
                    Boards(classes)
                })
            });
            grown.collect()
        })
    }

    /// This is plain search, by induction: a set is lost exactly when no move leaves a lost one.
    #[test]
    fn the_rule_of_worths_agrees_with_search_and_with_the_published_counts() {
        assert_eq!(CLASSES.facts.len(), 1 + 46);
        assert!(!Boards([0; 6]).is_lost());
        let counts = [(1, 46, 18), (2, 1_081, 213), (3, 17_296, 3_282), (4, 211_876, 42_423)];
        for (count, all, lost) in counts {
            let sets = sets(count);
            assert!(sets.iter().all(|set| set.is_lost() != set.children().any(Boards::is_lost)));
            assert_eq!((sets.len(), sets.iter().filter(|set| set.is_lost()).count()), (all, lost));
        }
    }

    #[test]
    fn the_rule_of_worths_agrees_with_search_on_five_and_six_boards() {
        for Boards([a, b, c, ..]) in sets(3) {
            for set in [[a, a, b, b, c, c], [a, b, c, 46, 46, 46], [a, a, a, b, c, 0]] {
                let set = Boards::sorted(set);
                assert_ne!(set.is_lost(), set.children().any(Boards::is_lost));
            }
        }
    }
}
