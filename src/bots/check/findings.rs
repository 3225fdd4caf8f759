//! What a check has found: the counts, the simplest examples and the verdict.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use crate::bots::answers::{Answers, LATE_BOARDS, fits_other_count, miscounted};
use crate::bots::{Call, Forfeit};
use crate::game::{Cell, Cells, Outcome, Position, Seat};
use crate::play::ForfeitCause;
use crate::solver::Move;

/// A kind of legal move that a better program would not make, the most basic first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mistake {
    /// It could win at once, and did not.
    MissedWin,
    /// It lost at once or let the other side win at once, and need not have.
    MissedBlock,
    /// Any other move that worsens the verdict.
    Slip,
}

/// In a sample of games, the fewest boards that must call for a win or a block before it is praised.
const FEWEST_CHANCES: usize = 6;
/// The same for perfect play, where any board counts.
const FEWEST_BOARDS: usize = 30;

/// What a computer can be expected to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Skill {
    /// Win at once whenever it can.
    Wins,
    /// Avoid a loss at once whenever it can, and has no win to take.
    Blocks,
    /// Never give away a win or a tie.
    Perfect,
}

/// How far a program has come, the worst first. Its names, for people and scripts, never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum CheckVerdict {
    Missing,
    Broken,
    Unjudged,
    Forfeits,
    #[strum(serialize = "two players")]
    TwoPlayers,
    Legal,
    #[strum(serialize = "takes wins")]
    TakesWins,
    Blocks,
    Perfect,
}

/// Numbers of distinct boards. Each board counts by the worst that was seen there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Counts {
    pub(crate) positions: usize,
    pub(crate) illegal: usize,
    pub(crate) missed_wins: usize,
    pub(crate) missed_blocks: usize,
    pub(crate) slips: usize,
}

/// The simplest board with some mistake, the move that was played and a better one.
#[derive(Debug)]
pub(crate) struct Example {
    pub(crate) mistake: Mistake,
    pub(crate) position: Position,
    pub(crate) call: Call,
    pub(crate) played: Cell,
    pub(crate) better: Cell,
    /// Whether the move that was played worsened the verdict.
    pub(crate) is_slip: bool,
    /// The solver's view of that move, unless it is plain enough without a long search.
    pub(crate) analysed: Option<Move>,
}

/// The simplest board with some cause of forfeit.
#[derive(Debug)]
pub(crate) struct Forfeited {
    pub(crate) position: Position,
    pub(crate) call: Call,
    pub(crate) forfeit: Forfeit,
}

/// A game that the program lost after a slip.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Defeat {
    /// The program's seat.
    pub(crate) seat: Seat,
    pub(crate) moves: Vec<Cell>,
    pub(crate) end: Position,
}

/// The boards that called for one skill, such as blocking.
#[derive(Clone, Copy, Debug, Default)]
struct Chances {
    offered: usize,
    taken: usize,
}

/// What a program that could be asked was seen to do.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    /// For each seat that the program had.
    pub(crate) counts: [Counts; 2],
    /// Whether it uses chance.
    pub(crate) is_random: bool,
    /// Whether there were too many games, so that a sample was played.
    pub(crate) is_sampled: bool,
    /// Whether its moves were seen in whole games, and not asked for one by one.
    pub(crate) is_played: bool,
    /// Whether some outcomes of its chance may not have been seen.
    pub(crate) is_partial: bool,
    pub(crate) slowest: Duration,
    pub(crate) forfeits: BTreeMap<ForfeitCause, Forfeited>,
    /// One for each kind of mistake, the most basic first.
    pub(crate) examples: Vec<Example>,
    /// A shortest one.
    pub(crate) beaten_by: Option<Defeat>,
    /// The board and the move of each example, and whether it is a slip, until they are explained.
    pub(super) mistakes: BTreeMap<Mistake, (Position, Cell, bool)>,
    pub(super) lateness: usize,
    wins: Chances,
    blocks: Chances,
    /// Whether a line wins, so that there are wins to take.
    has_wins: bool,
    /// Whether some answer shows that it numbers its moves as it should.
    counts_rightly: bool,
}

impl Findings {
    /// The counts of both seats together.
    pub(crate) fn total(&self) -> Counts {
        let [first, second] = self.counts;
        Counts {
            positions: first.positions + second.positions,
            illegal: first.illegal + second.illegal,
            missed_wins: first.missed_wins + second.missed_wins,
            missed_blocks: first.missed_blocks + second.missed_blocks,
            slips: first.slips + second.slips,
        }
    }

    /// Nothing yet, of moves that were seen in whole games.
    pub(super) fn played() -> Self {
        Self { is_played: true, is_sampled: true, ..Self::default() }
    }

    /// A program that never slips cannot be bettered, even if it wins slowly.
    pub(crate) fn verdict(&self) -> CheckVerdict {
        let has = |skill| self.has(skill) == Some(true);
        if self.total().illegal > 0 {
            CheckVerdict::Forfeits
        } else if has(Skill::Perfect) {
            CheckVerdict::Perfect
        } else if has(Skill::Blocks) && (has(Skill::Wins) || !self.has_wins) {
            CheckVerdict::Blocks
        } else if has(Skill::Wins) && self.has_wins {
            CheckVerdict::TakesWins
        } else {
            CheckVerdict::Legal
        }
    }

    /// Whether it has `skill`, unless too few boards called for that to tell.
    pub(crate) fn has(&self, skill: Skill) -> Option<bool> {
        let (total, is_whole) = (self.total(), !self.is_sampled && !self.gave_up());
        let fewest = if is_whole { 1 } else { FEWEST_CHANCES };
        let of = |it: Chances| {
            (it.taken < it.offered || it.taken >= fewest).then_some(it.taken == it.offered)
        };
        match skill {
            // Where a line loses, no move wins at once.
            Skill::Wins if !self.has_wins && total.positions > 0 => Some(total.illegal == 0),
            Skill::Wins => of(self.wins),
            Skill::Blocks => of(self.blocks),
            Skill::Perfect if total.slips + total.illegal > 0 => Some(false),
            Skill::Perfect => {
                let is_tried = total.positions >= FEWEST_BOARDS && self.blocks.offered >= fewest;
                (is_tried || (is_whole && total.positions > 0)).then_some(true)
            }
        }
    }

    /// Counts a fault that its computer showed in a whole game, in `seat`.
    pub(super) fn note_fault(&mut self, seat: Seat) {
        let counts = &mut self.counts[seat.index()];
        counts.illegal = counts.illegal.max(1);
        counts.positions = counts.positions.max(1);
    }

    /// Whether the check was cut short, because the program kept running out of time.
    pub(crate) fn gave_up(&self) -> bool {
        self.lateness >= LATE_BOARDS
    }

    /// Whether every game was played, with every outcome of its chance.
    pub(crate) fn is_exhaustive(&self) -> bool {
        !(self.is_sampled || self.is_partial || self.gave_up())
    }

    /// Notes the `answers` to `position`, of which `slips` worsen the verdict.
    pub(super) fn note(&mut self, position: &Position, answers: Answers, slips: Cells) {
        self.is_random |= answers.is_random;
        self.is_partial |= answers.is_partial;
        self.slowest = self.slowest.max(answers.slowest);
        self.lateness += answers.lateness();
        self.has_wins = position.board().line_wins();
        let numbers = answers.cells.iter().map(|&cell| position.name_of(cell).number());
        let mut numbers = numbers.chain(answers.forfeit.as_ref().and_then(|it| it.answered));
        self.counts_rightly =
            self.counts_rightly || numbers.any(|n| !fits_other_count(position, n));

        let (mistake, wanted) = obvious_moves(position);
        let played: Cells = answers.cells.iter().copied().collect();
        let overlooked = played.minus(wanted);
        if mistake == Mistake::MissedWin || wanted != position.playable() {
            let is_win = mistake == Mistake::MissedWin;
            let chances = if is_win { &mut self.wins } else { &mut self.blocks };
            chances.offered += 1;
            chances.taken += usize::from(overlooked.is_empty() && answers.forfeit.is_none());
        }

        let counts = &mut self.counts[position.turn().index()];
        counts.positions += 1;
        if let Some(forfeit) = answers.forfeit {
            counts.illegal += 1;
            let forfeited = Forfeited { position: *position, call: Call::default(), forfeit };
            let kept = self.forfeits.get(&forfeited.forfeit.cause);
            if kept.is_none_or(|it| it.forfeit.doubt.is_some() && forfeited.forfeit.doubt.is_none())
            {
                self.forfeits.insert(forfeited.forfeit.cause, forfeited);
            }
            return;
        }
        counts.slips += usize::from(!slips.is_empty());
        if let Some(cell) = overlooked.and(slips).first().or(overlooked.first()) {
            counts.missed_wins += usize::from(mistake == Mistake::MissedWin);
            counts.missed_blocks += usize::from(mistake == Mistake::MissedBlock);
            self.note_mistake(mistake, position, cell, slips.contains(cell));
        } else if let Some(cell) = slips.first() {
            self.note_mistake(Mistake::Slip, position, cell, true);
        }
    }

    /// Keeps the first example, or one as simple where the mistake changes the result.
    fn note_mistake(&mut self, mistake: Mistake, position: &Position, cell: Cell, is_slip: bool) {
        let kept = self.mistakes.entry(mistake).or_insert((*position, cell, is_slip));
        let simplicity = |position: &Position| (position.size(), position.marked().len());
        if is_slip && !kept.2 && simplicity(&kept.0) == simplicity(position) {
            *kept = (*position, cell, is_slip);
        }
    }

    /// Notes a game that the program lost in `seat`.
    pub(super) fn note_defeat(&mut self, end: &Position, seat: Seat, moves: &[Cell]) {
        if self.beaten_by.as_ref().is_none_or(|shortest| moves.len() < shortest.moves.len()) {
            self.beaten_by = Some(Defeat { seat, moves: moves.to_vec(), end: *end });
        }
    }

    /// Adds the hint that only all the answers together can justify.
    pub(super) fn conclude(&mut self) {
        if let Some(illegal) = self.forfeits.get_mut(&ForfeitCause::Illegal)
            && illegal.forfeit.answered.is_some()
            && !self.counts_rightly
        {
            illegal.forfeit = miscounted(&illegal.position, illegal.forfeit.clone());
        }
    }
}

/// The moves that looking one move ahead leaves, and the mistake in making any other.
pub(super) fn obvious_moves(position: &Position) -> (Mistake, Cells) {
    let won = |position: &Position, seat| position.outcome() == Some(Outcome::Won(seat));
    let moves_where = |position: &Position, wanted: &dyn Fn(&Position) -> bool| -> Cells {
        position.children().filter(|(_, after)| wanted(after)).map(|(cell, _)| cell).collect()
    };
    let wins = |position: &Position| moves_where(position, &|after| won(after, position.turn()));
    let own = wins(position);
    if !own.is_empty() {
        return (Mistake::MissedWin, own);
    }
    let safe = moves_where(position, &|after| !won(after, after.turn()) && wins(after).is_empty());
    (Mistake::MissedBlock, if safe.is_empty() { position.playable() } else { safe })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The verdict of a program that met `boards` of each kind, and made these mistakes.
    fn verdict(found: Findings, boards: usize, mistakes: [usize; 4]) -> CheckVerdict {
        let [illegal, missed_wins, missed_blocks, slips] = mistakes;
        let second = Counts { positions: 5 * boards, illegal, missed_wins, missed_blocks, slips };
        let [wins, blocks] =
            [missed_wins, missed_blocks].map(|it| Chances { offered: boards, taken: boards - it });
        Findings { counts: [Counts::default(), second], wins, blocks, ..found }.verdict()
    }

    #[test]
    fn the_verdict_is_the_first_thing_that_goes_wrong() {
        let of =
            |has_wins, mistakes| verdict(Findings { has_wins, ..Findings::default() }, 2, mistakes);
        assert_eq!(of(true, [1, 0, 0, 0]), CheckVerdict::Forfeits);
        assert_eq!(of(true, [0, 1, 1, 1]), CheckVerdict::Legal);
        assert_eq!(of(true, [0, 0, 1, 1]), CheckVerdict::TakesWins);
        assert_eq!(of(false, [0, 0, 1, 1]), CheckVerdict::Legal);
        assert_eq!(of(true, [0, 0, 0, 1]), CheckVerdict::Blocks);
        assert_eq!(of(true, [0, 1, 0, 0]), CheckVerdict::Perfect);
    }

    #[test]
    fn a_few_boards_of_a_sample_earn_no_praise() {
        let of =
            |boards| verdict(Findings { has_wins: true, ..Findings::played() }, boards, [0; 4]);
        assert_eq!([of(2), of(FEWEST_CHANCES)], [CheckVerdict::Legal, CheckVerdict::Perfect]);
    }
}
