//! The exact search. It asks only whether the [`Score`] reaches a goal, which is much cheaper than
//! asking what it is. A verdict takes one or two such questions, and a distance a few more.
//!
//! The answer to a question is a *bound*: if the goal is reached, a score that is sure, and if not,
//! one that cannot be passed. Either may say more than was asked.

use std::sync::atomic::{AtomicBool, Ordering};

use super::bitboard::{Bitboard, Bits, COLUMNS, Node};
use super::order::{History, Ranking};
use super::score::{Score, loss_at_once, win_at_once};
use super::table::{Key, Table};
use super::{follow_up, lookahead};
use crate::solver::bits::{each, indices};
use crate::solver::cancel::Cancelled;
use crate::solver::value::Verdict;

/// With this many moves left to make four, trying them all is quicker than using the table.
const FEW: Score = 3;
/// The score that a winner is first asked to reach. Most slower wins cost far more to prove.
const FIRST_GOAL: Score = 5;

/// A search, and what it has learned from the positions before.
pub struct Search {
    table: Table,
    history: History,
    /// How many positions have been searched, which tells what each answer cost.
    nodes: u64,
}

/// A move, and the position once the forced moves after it have been played.
#[derive(Clone, Copy)]
struct Branch {
    cell: Bits,
    /// The mover's threats just after the move.
    threats: Bits,
    node: Node,
    key: Key,
    /// 1 if it is the mover's turn again there, and -1 if not.
    sign: Score,
}

impl Branch {
    /// The goal there which decides whether the mover reaches `goal`.
    fn goal(&self, goal: Score) -> Score {
        if self.sign > 0 { goal } else { 1 - goal }
    }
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
            match reaches(1)? {
                true => Verdict::Win,
                false if reaches(0)? => Verdict::Tie,
                false => Verdict::Loss,
            }
        } else {
            match reaches(0)? {
                false => Verdict::Loss,
                true if reaches(1)? => Verdict::Win,
                true => Verdict::Tie,
            }
        })
    }

    /// The score of a position that has this verdict.
    pub fn score(
        &mut self,
        board: Bitboard,
        verdict: Verdict,
        cancel: &AtomicBool,
    ) -> Result<Score, Cancelled> {
        let sign = match verdict {
            Verdict::Win => 1,
            Verdict::Tie => return Ok(0),
            Verdict::Loss => -1,
        };
        // The winner's score lies between these. It is cheapest to close in from below, since each
        // proof of a quicker win is mostly the one before.
        let (mut least, mut most, mut goal) = (1, win_at_once(board), FIRST_GOAL);
        while least < most {
            goal = goal.clamp(least + 1, most);
            let bound = sign * self.bound(board, if sign > 0 { goal } else { 1 - goal }, cancel)?;
            if bound >= goal {
                least = bound;
            } else {
                (most, goal) = (bound, goal - 2);
            }
        }
        Ok(sign * least)
    }

    /// Whether the side to move can force a score of `goal`, in a position where nobody has four.
    pub fn reaches(
        &mut self,
        board: Bitboard,
        goal: Score,
        cancel: &AtomicBool,
    ) -> Result<bool, Cancelled> {
        Ok(self.bound(board, goal, cancel)? >= goal)
    }

    fn bound(
        &mut self,
        board: Bitboard,
        goal: Score,
        cancel: &AtomicBool,
    ) -> Result<Score, Cancelled> {
        if board.winning_moves() != 0 {
            return Ok(win_at_once(board));
        }
        let node = Node::new(board);
        match settled(node, goal) {
            Some(bound) => Ok(bound),
            None => self.search(node, Key::of(board), goal, cancel),
        }
    }

    fn search(
        &mut self,
        node: Node,
        key: Key,
        goal: Score,
        cancel: &AtomicBool,
    ) -> Result<Score, Cancelled> {
        match self.table.get(key) {
            (least, _) if least >= goal => return Ok(least),
            (_, most) if most < goal => return Ok(most),
            _ if cancel.load(Ordering::Relaxed) => return Err(Cancelled),
            _ => {}
        }
        let start = self.nodes;
        self.nodes += 1;
        // A cancelled search returns here, so only finished answers reach the table.
        let bound = self.try_moves(node, goal, cancel)?;
        self.table.put(key, goal, bound, self.nodes - start);
        Ok(bound)
    }

    fn try_moves(
        &mut self,
        node: Node,
        goal: Score,
        cancel: &AtomicBool,
    ) -> Result<Score, Cancelled> {
        // Every move gets the cheap tests before any is searched: first the rules, then the table.
        let unused = Branch { cell: 0, threats: 0, node, key: Key::default(), sign: 0 };
        let (mut branches, mut count) = ([unused; COLUMNS], 0);
        let mut best = Score::MIN;
        for cell in each(node.safe_moves()) {
            let next = node.play(cell);
            let (end, forced) = next.after_forced_moves();
            let sign = if forced % 2 == 1 { 1 } else { -1 };
            let branch = Branch { cell, threats: next.other_threats, node: end, sign, ..unused };
            match settled(end, branch.goal(goal)).map(|bound| sign * bound) {
                Some(bound) if bound >= goal => return Ok(bound),
                Some(bound) => best = best.max(bound),
                None => (branches[count], count) = (branch, count + 1),
            }
        }
        let branches = &mut branches[..count];
        for branch in branches.iter_mut() {
            branch.key = Key::of(branch.node.board);
        }
        // The look-ups have a loop to themselves so that their cache misses overlap.
        let mut open = 0u64;
        for (i, branch) in branches.iter().enumerate() {
            let (least, most) = self.table.get(branch.key);
            let (least, most) = if branch.sign > 0 { (least, most) } else { (-most, -least) };
            if least >= goal {
                return Ok(least);
            } else if most < goal {
                best = best.max(most);
            } else {
                open |= 1 << i;
            }
        }

        // A branch's number rides in the low bits of its promise, so that the maximum names it.
        let mut promises = [i32::MIN; 8];
        let ranking = Ranking::new(node, goal);
        for i in indices(open) {
            promises[i] =
                ranking.score(branches[i].cell, branches[i].threats, &self.history) << 3 | i as i32;
        }
        let mut failed = 0;
        while let Some(most) = promises.into_iter().max().filter(|&most| most != i32::MIN) {
            let i = (most & 7) as usize;
            promises[i] = i32::MIN;
            let branch = &branches[i];
            let bound =
                branch.sign * self.search(branch.node, branch.key, branch.goal(goal), cancel)?;
            if bound >= goal {
                self.history.record(&ranking, branch.cell, failed);
                return Ok(bound);
            }
            (best, failed) = (best.max(bound), failed | branch.cell);
        }
        Ok(best)
    }
}

/// A bound that needs no table, for a side to move that cannot win at once.
fn settled(node: Node, goal: Score) -> Option<Score> {
    let (soonest_win, soonest_loss) = (win_at_once(node.board), loss_at_once(node.board));
    if node.safe_moves() == 0 {
        return Some(soonest_loss);
    }
    let answered = follow_up::plan(node.board, node.other_threats, goal <= 0);
    if let Some(plan) = answered.filter(|plan| plan.most < goal) {
        return Some(plan.most);
    }
    // The moves in which one side must make four to decide the question.
    let moves = if goal > 0 { soonest_win - goal + 1 } else { goal - soonest_loss };
    match moves {
        ..=1 if goal > 0 => Some(soonest_win - 1),
        ..=1 => Some((soonest_loss + 1).min(0)),
        2..=FEW if goal > 0 => Some(goal - Score::from(!lookahead::wins(node, moves as u8))),
        2..=FEW => Some(goal - Score::from(lookahead::loses(node, moves as u8))),
        _ => None,
    }
}
