//! What can be seen a few moves ahead on a grid: short wins, and sequences of threats.
//!
//! Nothing is remembered and every search has a fixed depth, so an answer depends on the position
//! alone. Sets of cells are bits, and `own` is always the side to move.

use super::bits::{each, several};
use super::sequence::Sequence;
use super::value::Verdict;
use crate::game::{Cell, Cells, Position};

/// The marks of the side to move and of the other side.
pub(super) fn sides<Bits: TryFrom<u128>>(position: &Position) -> (Bits, Bits) {
    let seat = position.turn();
    (narrow(position.marks(seat)), narrow(position.marks(seat.other())))
}

/// `cells` in a machine word. Dropping cells would give wrong answers, so they must all fit.
fn narrow<Bits: TryFrom<u128>>(cells: Cells) -> Bits {
    cells.0.try_into().ok().expect("`Method::of` sends only boards that fit to these searches")
}

/// The short searches for one position and those that follow it.
pub(crate) struct Tactics {
    /// For each direction: how far apart the cells of a line are, and where lines begin.
    directions: [(usize, u64); 4],
    /// Every bit if a line has a fourth cell, and else none.
    fourth: u64,
    all: u64,
    line_wins: bool,
    /// The longest win that is searched, in the winner's own moves.
    horizon: u8,
}

impl Tactics {
    /// For a board of up to 64 cells on which any empty cell can be played.
    pub(crate) fn new(position: &Position) -> Self {
        let board = position.board();
        let horizon = match (position.empty().len(), board.line_wins()) {
            (..=10, _) => 5,
            (_, true) => 4,
            // With no threats to narrow the search, and no game that ends early.
            (_, false) => 2,
        };
        Self {
            directions: board
                .shape()
                .directions()
                .map(|(step, starts)| (step, narrow(Cells(starts)))),
            fourth: if board.shape().line_length() == 4 { u64::MAX } else { 0 },
            all: narrow(Cells::all(board.size())),
            line_wins: board.line_wins(),
            horizon,
        }
    }

    /// The exact distance of the move that led to `after` and has this verdict, if it is near.
    pub(crate) fn plies(&self, after: &Position, verdict: Verdict) -> Option<u8> {
        let (own, other) = sides(after);
        let losers_last = u8::from(!self.line_wins);
        let plies = match verdict {
            Verdict::Tie => return None,
            _ if after.outcome().is_some() => return Some(1),
            Verdict::Win => 2 * (0..self.horizon).find(|&n| self.loses(own, other, n))? + 1,
            Verdict::Loss => 2 * (1..=self.horizon).find(|&n| self.win(own, other, n).is_some())?,
        };
        Some(plies + losers_last)
    }

    /// The moves that win soonest, or none if no win is near.
    pub(crate) fn quickest_wins(&self, position: &Position) -> Cells {
        let (own, other) = sides(position);
        let lines = self.threats(own, other);
        if self.line_wins && lines != 0 {
            return Cells(lines.into());
        }
        let Some(n) = (1..=self.horizon).find(|&n| self.win(own, other, n).is_some()) else {
            return Cells::default();
        };
        let tries = each(self.all & !(own | other | lines));
        tries.filter(|bit| self.loses(other, own | bit, n - 1)).map(cell).collect()
    }

    /// Whether the side to move in an unfinished position is seen to win within `moves` of its own.
    pub(crate) fn wins_within(&self, position: &Position, moves: u8) -> bool {
        let (own, other) = sides(position);
        self.win(own, other, moves.min(self.horizon)).is_some()
    }

    /// The shortest series of threats by the side to move that ends in a double threat.
    pub(super) fn forcing(&self, position: &Position) -> Option<Sequence> {
        let (own, other) = sides(position);
        (1..=Sequence::MOST).find_map(|most| self.force(own, other, Sequence::default(), most))
    }

    fn force(&self, own: u64, other: u64, made: Sequence, most: usize) -> Option<Sequence> {
        if most == 0 {
            return None;
        }
        each(self.pairs(own, other).0 & self.not_losing(own, other)).find_map(|bit| {
            let (blocks, made) = (self.threats(own | bit, other), made.then(cell(bit)));
            if several(blocks) {
                Some(made)
            } else {
                self.force(own | bit, other | blocks, made, most - 1)
            }
        })
    }

    /// A move with which `own` wins within `n` of its moves.
    fn win(&self, own: u64, other: u64, n: u8) -> Option<u64> {
        let lines = self.threats(own, other);
        let tries = match n {
            0 => 0,
            _ if !self.line_wins => self.all & !(own | other | lines),
            _ if lines != 0 => return each(lines).next(),
            1 => 0,
            2 => self.pairs(own, other).1 & self.not_losing(own, other),
            _ => self.not_losing(own, other),
        };
        each(tries).find(|bit| self.loses(other, own | bit, n - 1))
    }

    /// Whether `own` loses, whatever it plays, within `n` moves of the other side.
    fn loses(&self, own: u64, other: u64, n: u8) -> bool {
        let (empty, lines) = (self.all & !(own | other), self.threats(own, other));
        let fails = |bit| self.win(other, own | bit, n).is_some();
        if !self.line_wins {
            return empty != 0 && each(empty & !lines).all(fails);
        }
        match self.threats(other, own) {
            _ if lines != 0 => false,
            // A mark never hurts, so whoever could pass can also move. If it could not, the cell
            // that would then win is the likeliest defence.
            0 => self
                .win(other, own, n)
                .is_some_and(|key| fails(key) && each(empty ^ key).all(fails)),
            blocks => each(blocks).take(1).all(fails),
        }
    }

    /// The cells that leave the other side no line to make at once.
    fn not_losing(&self, own: u64, other: u64) -> u64 {
        match self.threats(other, own) {
            0 => self.all & !(own | other),
            blocks if several(blocks) => 0,
            block => block,
        }
    }

    /// The empty cells where `own` would make a line.
    fn threats(&self, own: u64, other: u64) -> u64 {
        let mut cells = 0;
        for &(step, starts) in &self.directions {
            let [a, b, c, d] = self.along(!own, step);
            let lone = starts & !(a & b | c & d | (a | b) & (c | d));
            cells |=
                lone & a | (lone & b) << step | (lone & c) << (2 * step) | (lone & d) << (3 * step);
        }
        cells & !other
    }

    /// The empty cells where `own` would threaten one line, and those where it would threaten two.
    fn pairs(&self, own: u64, other: u64) -> (u64, u64) {
        let (mut once, mut twice) = (0, 0);
        for &(step, starts) in &self.directions {
            let ([a, b, c, d], [e, f, g, h]) = (self.along(!own, step), self.along(other, step));
            let near = starts & !(e | f | g | h) & !(a & b & (c | d) | c & d & (a | b));
            let (a, b, c, d) =
                (near & a, (near & b) << step, (near & c) << (2 * step), (near & d) << (3 * step));
            twice |= a & b | c & d | (a | b) & (c | d) | once & (a | b | c | d);
            once |= a | b | c | d;
        }
        (once, twice)
    }

    /// For each place in a line, whether that cell is in `cells`, at the bit where the line begins.
    fn along(&self, cells: u64, step: usize) -> [u64; 4] {
        [cells, cells >> step, cells >> (2 * step), cells >> (3 * step) & self.fourth]
    }
}

fn cell(bit: u64) -> Cell {
    Cell::new(bit.trailing_zeros() as usize)
}
