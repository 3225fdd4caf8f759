//! Analysis of Notakto: verdicts from the values of the boards, and distances from a search.

use rustc_hash::FxHashMap;

use super::monoid::{CLASSES, Class, Kind, Product};
use super::{Analysis, Move, Reason, Value, Verdict};
use crate::game::{Cell, Position};

/// The greatest [`Boards::weight`] whose distances are searched: that of three empty boards.
///
/// A move never adds weight, so this bounds both the time of one question and the memory of all.
const BUDGET: usize = 36;

/// The classes of the boards in play, greatest first. Finished boards are 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Boards([Class; 6]);

impl Boards {
    fn of(position: &Position) -> Self {
        let class = |board: usize| match position.marked().0 >> (9 * board) & 511 {
            marks if 9 * board < position.size() => CLASSES.of[marks as usize],
            _ => 0,
        };
        Self::sorted(std::array::from_fn(class))
    }

    fn sorted(mut classes: [Class; 6]) -> Self {
        classes.sort_unstable_by(|a, b| b.cmp(a));
        Self(classes)
    }

    fn live(self) -> impl Iterator<Item = &'static Kind> {
        let live = self.0.into_iter().take_while(|&class| class != 0);
        live.map(|class| &CLASSES.kinds[usize::from(class)])
    }

    /// Whether the side to move loses.
    fn is_lost(self) -> bool {
        self.live().map(|kind| kind.value).fold(Product::default(), Product::times).is_lost()
    }

    fn weight(self) -> usize {
        self.live().map(|kind| kind.empty + 3).sum()
    }

    /// What each move leaves.
    fn children(self) -> impl Iterator<Item = Self> {
        self.live().enumerate().flat_map(move |(index, kind)| {
            kind.next.iter().map(move |&class| {
                let mut classes = self.0;
                classes[index] = class;
                Self::sorted(classes)
            })
        })
    }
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
        let explain = |(cell, after): (Cell, Position)| {
            let value = self.value(&after, searched).backed_up();
            let reason = self.reason(position, cell, &after, searched);
            Move::new(cell, value, reason.unwrap_or(Reason::Search))
        };
        Analysis::new(position.children().map(explain).collect(), None)
    }

    fn reason(
        &mut self,
        before: &Position,
        cell: Cell,
        after: &Position,
        searched: bool,
    ) -> Option<Reason> {
        let left = Boards::of(after).live().count();
        let finishing = after.completing(after.turn());
        let answer = self.answer(after, searched);
        Some(match (before.line_made(before.turn(), cell), answer) {
            (Some(line), _) if left == 0 => Reason::FinishesLast(line),
            _ if is_cornered(after) => Reason::OnlyFinishes,
            (Some(line), _) => Reason::GivesUp { line, left, answer },
            (_, Some(at)) if finishing.contains(at) => Reason::AllowsGivingUp(at),
            (_, Some(at)) if is_cornered(&after.play(at).ok()?) => Reason::AllowsLastSafe(at),
            (_, Some(at)) => Reason::Answered(at),
            (None, None) => {
                // The example is the try that a person would fear: giving up a board, or else
                // answering on this one.
                let shape = before.board().shape();
                let elsewhere = |to| shape.panel_of(to) != shape.panel_of(cell);
                let tries = after.children().filter(|(_, next)| next.outcome().is_none());
                let (to, next) =
                    tries.min_by_key(|&(to, _)| (!finishing.contains(to), elsewhere(to)))?;
                let reply = self.answer(&next, searched)?;
                Reason::KeepsReply { to, gives_up: finishing.contains(to), reply }
            }
        })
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
    fn the_product_agrees_with_search_and_with_the_published_counts() {
        assert_eq!(CLASSES.kinds.len(), 1 + 46);
        assert!(!Boards([0; 6]).is_lost());
        let counts = [(1, 46, 18), (2, 1_081, 213), (3, 17_296, 3_282), (4, 211_876, 42_423)];
        for (count, all, lost) in counts {
            let sets = sets(count);
            assert!(sets.iter().all(|set| set.is_lost() != set.children().any(Boards::is_lost)));
            assert_eq!((sets.len(), sets.iter().filter(|set| set.is_lost()).count()), (all, lost));
        }
    }

    #[test]
    fn the_product_agrees_with_search_on_five_and_six_boards() {
        for Boards([a, b, c, ..]) in sets(3) {
            for set in [[a, a, b, b, c, c], [a, b, c, 46, 46, 46], [a, a, a, b, c, 0]] {
                let set = Boards::sorted(set);
                assert_ne!(set.is_lost(), set.children().any(Boards::is_lost));
            }
        }
    }
}
