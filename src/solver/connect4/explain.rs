//! Why a move in Connect Four has its value, from the patterns that players see.

use super::bitboard::{Bits, Node, below, has_four};
use super::cells::{bit, bitboard, cell};
use super::{follow_up, lookahead};
use crate::game::{Cell, Position};
use crate::solver::bits::{each, several};
use crate::solver::reason::connect4::Reason;
use crate::solver::sequence::Sequence;
use crate::solver::value::{Value, Verdict};

/// How many moves a side may need before it can just wait for its odd or even threat.
const PREPARATION: u8 = 3;

/// Why playing `at` has this value, when `best` is the verdict of the position.
pub(super) fn reason(position: &Position, at: Cell, value: Value, best: Verdict) -> Reason {
    let mover = position.turn();
    if let Some(line) = position.line_made(mover, at) {
        return Reason::Wins(line);
    }
    let before = Node::new(bitboard(position));
    let played = Played { before, disc: bit(at), after: before.play(bit(at)), value };
    let loses_at_once =
        each(played.after.board.winning_moves()).min_by_key(|&win| win == played.disc << 1);
    if let Some(win) = loses_at_once
        && let Some(line) = position.line_made(mover.other(), cell(win))
    {
        return match win == played.disc << 1 {
            true => Reason::GivesCellAbove(line),
            false => Reason::FailsToBlock { line, at: cell(win) },
        };
    }
    let blocks = || position.line_made(mover.other(), at).map(Reason::Blocks);
    let reason = match value.verdict {
        // A win that was there already would do the work, so no new threat gets the credit.
        _ if before.board.winning_moves() != 0 => None,
        Verdict::Win => played.attack().or_else(blocks).or_else(|| played.quiet()),
        Verdict::Tie if best == Verdict::Tie => blocks().or_else(|| played.quiet()),
        Verdict::Tie => played.spent_threat(),
        Verdict::Loss => played.refutation().or_else(blocks).or_else(|| played.spent_threat()),
    };
    reason.unwrap_or(Reason::Search)
}

/// A move that neither wins nor loses at once.
struct Played {
    before: Node,
    disc: Bits,
    after: Node,
    value: Value,
}

impl Played {
    /// The threats that pass through the new disc.
    fn new_threats(&self) -> Bits {
        self.after.other_threats & !self.before.own_threats
    }

    /// How a winning move wins.
    fn attack(&self) -> Option<Reason> {
        let (after, new) = (self.after, self.new_threats());
        let (urgent, threats) = (after.to_block(), after.other_threats);
        let stacked = threats & threats >> 1 & below(after.own_threats);
        let newly_stacked = stacked & (new | new >> 1);
        let stacked_at = |lower| Reason::Stacked { lower: cell(lower), upper: cell(lower << 1) };
        if after.safe_moves() == 0 {
            return Some(match each(urgent & new).collect::<Vec<_>>()[..] {
                [one, two, ..] => Reason::DoubleThreat(cell(one), cell(two)),
                [one] if several(urgent) => Reason::ThreatensAndOpens(cell(one)),
                _ if urgent & newly_stacked != 0 => stacked_at(urgent),
                _ if urgent != 0 => Reason::ReachesStacked,
                _ => Reason::Zugzwang,
            });
        }
        let forces = || {
            let block = each(urgent).next()?;
            Some(Reason::Forces { block: cell(block), then: self.sequence(after.play(block), 2)? })
        };
        let parity = || {
            let threat = follow_up::deciding_threat(after.board, new, PREPARATION)?;
            (!self.is_near()).then(|| Reason::ParityThreat(cell(threat)))
        };
        forces().or_else(|| each(newly_stacked).next().map(stacked_at)).or_else(parity)
    }

    /// What a move does that keeps a win or a tie without deciding the game on the spot.
    fn quiet(&self) -> Option<Reason> {
        let Node { board, other_threats, .. } = self.after;
        // The cell must be one that some other move would really have lost to.
        let falls = |other_move| {
            let next = self.before.play(other_move);
            next.safe_moves() & self.disc != 0 && {
                let end = next.play(self.disc);
                end.to_block() != 0 && end.safe_moves() == 0
            }
        };
        if !has_four(board.own | board.free()) && !has_four(board.other | board.free()) {
            Some(Reason::NoLineLeft)
        } else if each(self.before.safe_moves() & !self.disc).any(falls) {
            Some(Reason::StopsDoubleThreat)
        } else if let Some(threat) = each(self.after.to_block() & self.new_threats()).next() {
            Some(Reason::Threatens(cell(threat)))
        } else {
            let must_win = self.value.verdict == Verdict::Win;
            let is_needed =
                if must_win { !self.is_near() } else { has_four(board.own | board.free()) };
            let plan = follow_up::plan(board, other_threats, must_win).filter(|_| is_needed)?;
            // With more spare cells, which answers which depends on the order of play.
            match each(plan.spare).map(cell).collect::<Vec<_>>()[..] {
                [] => Some(Reason::FollowUp { except: None }),
                [one, two] => Some(Reason::FollowUp { except: Some([one, two]) }),
                _ => None,
            }
        }
    }

    /// How the other side wins after a losing move.
    fn refutation(&self) -> Option<Reason> {
        let by_parity = |reply| {
            let next = self.after.play(reply);
            let threat =
                follow_up::deciding_threat(next.board, next.other_threats, PREPARATION - 1)?;
            Some(Reason::LosesToParity { reply: cell(reply), threat: cell(threat) })
        };
        let replies = if self.is_near() { 0 } else { self.after.safe_moves() };
        self.sequence(self.after, 1)
            .map(Reason::Allows)
            .or_else(|| each(replies).find_map(by_parity))
    }

    /// Whether the end is so near that it owes nothing to the board filling up.
    fn is_near(&self) -> bool {
        self.value.winners_moves().is_some_and(|moves| moves <= 3)
    }

    fn spent_threat(&self) -> Option<Reason> {
        let threat = self.before.own_threats & self.disc << 1;
        (threat != 0).then(|| Reason::SpendsThreat(cell(threat)))
    }

    /// A forcing sequence from `node`, if with `more` moves it lasts as long as the value says.
    fn sequence(&self, node: Node, more: usize) -> Option<Sequence> {
        let moves = lookahead::forcing_sequence(node, Sequence::MOST)?;
        Some(moves.into_iter().map(cell).fold(Sequence::default(), Sequence::then))
            .filter(|sequence| sequence.agrees_with(self.value, more))
    }
}
