//! Lines of best play, and the reasons that they give where no pattern explains a move.
//!
//! The winner hurries and the loser delays, wherever distances are known. A line depends on the
//! position alone.

use super::analysis::{Analysis, Move};
use super::cancel::Cancelled;
use super::reason::Reason;
use super::reason::feature::Feature;
use super::reason::outline::{Finish, Outline};
use super::value::Verdict;
use super::{Solver, connect4, sensible};
use crate::game::{Cell, Geometry, Line, LongStrip, Position};

impl Solver {
    /// Best play from `position` to the end of the game, beginning with `first` if that is given.
    pub(crate) fn best_play(
        &mut self,
        position: &Position,
        first: Option<Cell>,
    ) -> Result<Vec<Cell>, Cancelled> {
        let mut moves = Vec::from_iter(first);
        let Ok(mut at) = position.play_all(first) else { return Ok(Vec::new()) };
        if at.outcome().is_none() && at.game().geometry() == Geometry::Frame {
            moves.extend(self.connect4.best_play(&at, self.stop.flag())?);
            end_on_oldest_threat(position, &mut moves);
            return Ok(moves);
        }
        while let Some(cell) = natural_move(&at, &self.try_analyse(&at)?) {
            moves.push(cell);
            at = at.with(at.turn(), cell);
        }
        Ok(moves)
    }

    /// The moves that the `plies` of `option` count, if those are known.
    pub(crate) fn continuation(&mut self, position: &Position, option: &Move) -> Option<Vec<Cell>> {
        option.plies()?;
        Some(self.without_stop(|solver| solver.best_play(position, Some(option.cell))))
    }

    /// The same on a strip that is too long to play.
    pub(crate) fn continuation_on_row(
        &mut self,
        row: &LongStrip,
        option: &Move,
    ) -> Option<Vec<Cell>> {
        // Nearly every move on a long strip loses at once, and its reason has the answer.
        let answer = match (option.plies()?, option.reason) {
            (1, _) => return Some(vec![option.cell]),
            (_, Reason::AllowsLine { line, .. } | Reason::TooClose { line, .. }) => {
                let is_free = |cell: &Cell| *cell != option.cell && !row.is_marked(cell.index());
                vec![line.iter().find(is_free)?]
            }
            _ => {
                let after = row.with(option.cell.index());
                let best = *self.analyse_row(&after).principal()?;
                self.continuation_on_row(&after, &best)?
            }
        };
        Some([vec![option.cell], answer].concat())
    }

    /// `option`, which is one of the moves of `analysis`, with a reason from best play if it had
    /// none that can be seen on the board.
    pub(crate) fn explain(
        &mut self,
        position: &Position,
        analysis: &Analysis,
        option: Move,
    ) -> Result<Move, Cancelled> {
        let holds = option.verdict() == Verdict::Tie && analysis.verdict() == Some(Verdict::Tie);
        if let Some(other) = likeliest_loss(position, analysis).filter(|_| holds)
            && option.is_unexplained()
            && let Some(outline) = self.outline(position, other)?
        {
            return Ok(Move { reason: Reason::Avoids(outline), ..option });
        }
        self.explain_by_own_line(position, option, None)
    }

    /// The same for the move that was `better` than a `slip`, which has been explained already.
    pub(crate) fn explain_better(
        &mut self,
        position: &Position,
        better: Move,
        slip: &Move,
    ) -> Result<Move, Cancelled> {
        let avoided =
            if let Reason::BestPlay(lost) = slip.reason { lost.winning_line() } else { None };
        self.explain_by_own_line(position, better, avoided)
    }

    /// Follows best play from `option`, in place of which some move lost to the line `avoided`.
    fn explain_by_own_line(
        &mut self,
        position: &Position,
        option: Move,
        avoided: Option<Line>,
    ) -> Result<Move, Cancelled> {
        if !option.is_unexplained() {
            return Ok(option);
        }
        let moves = self.best_play(position, Some(option.cell))?;
        let Some(mut outline) = Outline::of(position, &moves) else { return Ok(option) };
        let line = outline.winning_line();
        outline.feature = match (option.missed, moves.first_chunk()) {
            _ if position.game().geometry() != Geometry::Frame => None,
            (Some(missed), Some(&first)) => Feature::of_slip(position, first, missed.cell, line),
            _ if option.verdict() == Verdict::Loss => None,
            _ => Feature::of_sound(position, option.cell, line, avoided),
        };
        if let (Finish::Full { spoils }, Some(missed)) = (&mut outline.finish, option.missed)
            && let Some(won) = self.outline(position, missed.cell)?.and_then(Outline::winning_line)
        {
            *spoils = moves.into_iter().skip(1).step_by(2).find(|&reply| won.contains(reply));
        }
        // A line that loses says what the move allows, which is enough.
        let missed = option.missed.filter(|_| option.verdict() == Verdict::Tie);
        Ok(Move { reason: Reason::BestPlay(outline), missed, ..option })
    }

    fn outline(&mut self, position: &Position, first: Cell) -> Result<Option<Outline>, Cancelled> {
        Ok(Outline::of(position, &self.best_play(position, Some(first))?))
    }
}

/// Of the best moves, one that a person would play: a loser still blocks.
fn natural_move(position: &Position, analysis: &Analysis) -> Option<Cell> {
    let best = analysis.principal()?;
    let options = sensible(position).iter().filter_map(|cell| analysis.of(cell));
    let equals = options.filter(|option| option.value == best.value);
    Some(equals.min_by_key(|option| option.reason.obscurity()).unwrap_or(best).cell)
}

/// The losing move that a person is likeliest to try. It does not lose at once.
fn likeliest_loss(position: &Position, analysis: &Analysis) -> Option<Cell> {
    let options = sensible(position).iter().filter_map(|cell| analysis.of(cell));
    let promise = |option: &&Move| match position.game().geometry() {
        Geometry::Frame => connect4::prospects(&position.with(position.turn(), option.cell)),
        Geometry::Strip | Geometry::Grid | Geometry::Grids => option.value.rank().into(),
    };
    Some(options.filter(|option| option.verdict() == Verdict::Loss).max_by_key(promise)?.cell)
}

/// Chooses the last two of `moves` anew, so that the game is won on the threat that has stood
/// longest. That is the one that decided it.
fn end_on_oldest_threat(start: &Position, moves: &mut Vec<Cell>) {
    let Some(before) = moves.len().checked_sub(2).filter(|&before| before > 0) else { return };
    let Ok(lost) = start.play_all(moves[..before].iter().copied()) else { return };
    let winner = lost.turn().other();
    let made = |threat: Cell| {
        let mut at = *start;
        moves.iter().take_while(move |&&cell| {
            let is_missing = !at.threats(winner).contains(threat);
            at = at.with(at.turn(), cell);
            is_missing
        })
    };
    let endings = sensible(&lost).iter().flat_map(|cell| {
        lost.with(lost.turn(), cell).completing(winner).iter().map(move |win| [cell, win])
    });
    if let Some(ending) = endings.min_by_key(|&[_, win]| made(win).count()) {
        moves.truncate(before);
        moves.extend(ending);
    }
}
