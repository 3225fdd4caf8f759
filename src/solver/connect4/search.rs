//! The exact search. It asks only "can the side to move win?" or "can it avoid losing?", which is
//! much cheaper than asking how soon.

use std::sync::atomic::{AtomicBool, Ordering};

use super::bitboard::{Bitboard, Bits, COLUMNS, Node};
use super::follow_up;
use super::order::{History, Ranking};
use super::table::{Key, Table};
use crate::solver::bits::{each, indices};
use crate::solver::cancel::Cancelled;
use crate::solver::value::{Goal, Verdict};

/// A search, and what it has learned from the positions before.
pub struct Search {
    table: Table,
    history: History,
    /// How many positions have been searched, which tells what each answer cost.
    nodes: u64,
}

/// A move, and the question that decides it once the forced moves after it have been played.
#[derive(Clone, Copy)]
struct Branch {
    cell: Bits,
    /// The mover's threats just after the move.
    threats: Bits,
    node: Node,
    key: Key,
    goal: Goal,
    /// The answer to that question which makes the move a success.
    wanted: bool,
}

impl Search {
    /// A search whose table takes up to `bytes` of memory.
    pub fn new(bytes: usize) -> Self {
        Self { table: Table::new(bytes), history: History::default(), nodes: 0 }
    }

    /// The result of best play for the side to move, in a position where nobody has four.
    pub fn verdict(&mut self, board: Bitboard, cancel: &AtomicBool) -> Result<Verdict, Cancelled> {
        // Ties are rare, so one question is usually enough. The starter wins more often than not.
        let mut reaches = |goal| self.reaches(board, goal, cancel);
        Ok(if board.discs().is_multiple_of(2) {
            match reaches(Goal::Win)? {
                true => Verdict::Win,
                false if reaches(Goal::Tie)? => Verdict::Tie,
                false => Verdict::Loss,
            }
        } else {
            match reaches(Goal::Tie)? {
                false => Verdict::Loss,
                true if reaches(Goal::Win)? => Verdict::Win,
                true => Verdict::Tie,
            }
        })
    }

    /// Whether the side to move can force `goal`, in a position where nobody has four.
    pub fn reaches(
        &mut self,
        board: Bitboard,
        goal: Goal,
        cancel: &AtomicBool,
    ) -> Result<bool, Cancelled> {
        if board.winning_moves() != 0 {
            return Ok(true);
        }
        let node = Node::new(board);
        match settled(node, goal) {
            Some(reached) => Ok(reached),
            None => self.search(node, Key::of(board), goal, cancel),
        }
    }

    fn search(
        &mut self,
        node: Node,
        key: Key,
        goal: Goal,
        cancel: &AtomicBool,
    ) -> Result<bool, Cancelled> {
        if let Some(reached) = self.table.get(key, goal) {
            return Ok(reached);
        }
        if cancel.load(Ordering::Relaxed) {
            return Err(Cancelled);
        }
        let start = self.nodes;
        self.nodes += 1;
        // A cancelled search returns here, so only finished answers reach the table.
        let reached = self.try_moves(node, goal, cancel)?;
        self.table.put(key, goal, reached, self.nodes - start);
        Ok(reached)
    }

    fn try_moves(
        &mut self,
        node: Node,
        goal: Goal,
        cancel: &AtomicBool,
    ) -> Result<bool, Cancelled> {
        // Every move gets the cheap tests before any is searched: first the rules, then the table.
        let unused = Branch { cell: 0, threats: 0, node, key: Key::default(), goal, wanted: false };
        let mut branches = [unused; COLUMNS];
        let mut count = 0;
        for cell in each(node.safe_moves()) {
            let next = node.play(cell);
            let (end, forced) = next.after_forced_moves();
            // After an odd number of forced moves, it is this side's turn again.
            let wanted = forced % 2 == 1;
            let goal = if wanted { goal } else { goal.opposite() };
            match settled(end, goal) {
                Some(answer) if answer == wanted => return Ok(true),
                Some(_) => continue,
                None => {}
            }
            branches[count] = Branch {
                cell,
                threats: next.other_threats,
                node: end,
                key: Key::default(),
                goal,
                wanted,
            };
            count += 1;
        }
        let branches = &mut branches[..count];
        for branch in branches.iter_mut() {
            branch.key = Key::of(branch.node.board);
        }
        // The look-ups have a loop to themselves so that their cache misses overlap.
        let mut open = 0;
        for (i, branch) in branches.iter().enumerate() {
            let answer = self.table.get(branch.key, branch.goal);
            if answer == Some(branch.wanted) {
                return Ok(true);
            }
            open |= u64::from(answer.is_none()) << i;
        }

        // A branch's number rides in the low bits of its score, so that the maximum names it.
        let mut scores = [i32::MIN; 8];
        let ranking = Ranking::new(node, goal);
        for i in indices(open) {
            scores[i] =
                ranking.score(branches[i].cell, branches[i].threats, &self.history) << 3 | i as i32;
        }
        let mut failed = 0;
        while let Some(best) = scores.into_iter().max().filter(|&best| best != i32::MIN) {
            let i = (best & 7) as usize;
            scores[i] = i32::MIN;
            let branch = &branches[i];
            if self.search(branch.node, branch.key, branch.goal, cancel)? == branch.wanted {
                self.history.record(&ranking, branch.cell, failed);
                return Ok(true);
            }
            failed |= branch.cell;
        }
        Ok(false)
    }
}

/// Whether the side to move reaches `goal`, if that is plain without a search.
fn settled(node: Node, goal: Goal) -> Option<bool> {
    if node.safe_moves() == 0 {
        return Some(node.board.free() == 0 && goal == Goal::Tie);
    }
    follow_up::succeeds(node.board, node.other_threats, goal == Goal::Tie).then_some(false)
}
