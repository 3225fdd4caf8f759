//! The answer for one board, as JSON or for a person.

use serde::{Serialize, Serializer};

use crate::game::arrange::{self, Arranged};
use crate::game::{Mark, Outcome, Position, Seat};
use crate::notation::Written;
use crate::solver::{Analysis, Verdict};
use crate::{messages, plain, text};

/// The most best moves that are listed.
const LISTED: usize = 20;

pub(super) struct Solution<'a> {
    pub(super) line: usize,
    pub(super) written: &'a Written,
    pub(super) arranged: &'a Arranged,
    pub(super) analysis: &'a Analysis,
}

#[derive(Serialize)]
struct SolutionJson<'a> {
    board: String,
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    verdict: &'static str,
    best: Vec<usize>,
    #[serde(flatten)]
    particulars: Particulars,
    #[serde(serialize_with = "moves")]
    moves: &'a Analysis,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Particulars {
    Sides { to_move: Option<char>, winner: Option<char> },
    Strip { nim_sum: Option<usize> },
    None {},
}

#[derive(Serialize)]
struct OptionJson {
    cell: usize,
    verdict: &'static str,
    plies: Option<usize>,
    reason: String,
}

/// Writes the moves one by one, since a long strip has a reason for each of 100,000.
fn moves<S: Serializer>(analysis: &&Analysis, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(analysis.moves().iter().map(|option| OptionJson {
        cell: option.cell().index(),
        verdict: messages::verdict(option.verdict()),
        plies: option.plies(),
        reason: messages::sentence(option),
    }))
}

impl Solution<'_> {
    pub(super) fn json(&self) -> impl Serialize {
        let particulars = match self.position().map(|position| position.board()) {
            Some(board) if !board.info().shared_marks => {
                Particulars::Sides { to_move: self.mover(), winner: self.winner() }
            }
            Some(board) if !board.shape().is_strip() => Particulars::None {},
            _ => Particulars::Strip { nim_sum: self.analysis.nim_sum() },
        };
        SolutionJson {
            board: arrange::spell(&self.written.cells),
            line: self.line,
            label: self.written.label.as_deref(),
            verdict: self.analysis.verdict().map_or("over", messages::verdict),
            best: self.analysis.best().map(|option| option.cell().index()).collect(),
            particulars,
            moves: self.analysis,
        }
    }

    /// With `assumed`, nothing said who is to move.
    pub(super) fn text(&self, assumed: bool) -> String {
        let Written { cells, label } = self.written;
        let mut lines: Vec<_> = label
            .iter()
            .map(|label| format!("{} (line {})", text::shown(label, 60), self.line))
            .collect();
        lines.push(match self.arranged {
            Arranged::Playable(position, starter) => {
                plain::valued(position, *starter, self.analysis) + "\n"
            }
            Arranged::Long(_) => {
                format!(
                    "A strip of {} cells with {}.",
                    cells.len(),
                    messages::count(cells.iter().flatten().count(), "mark")
                )
            }
        });
        let Some(principal) = self.analysis.principal() else {
            lines.push(format!("The game is over: {}.", self.ending()));
            return lines.join("\n");
        };
        let side = self.mover().map_or("the side".into(), |mark| mark.to_uppercase().to_string());
        lines.push(format!("Verdict: {} for {side} to move.", messages::forecast(principal.value)));
        if assumed
            && self
                .mark(|position| position.to_move().filter(|&seat| seat == Seat::First))
                .is_some()
        {
            lines.push(
                "The counts are equal, so X was assumed to move; --turn o says otherwise.".into(),
            );
        }
        lines.extend(messages::runs(self.analysis));
        let best: Vec<_> = self.analysis.best().map(|option| option.cell().to_string()).collect();
        lines.push(match best.len() {
            0 => "Best: none, since every move loses.".into(),
            1..=LISTED => format!("Best: {}.", messages::list(&best)),
            many => format!("Best: {} and {} more.", best[..LISTED].join(", "), many - LISTED),
        });
        let lead = if principal.verdict() == Verdict::Loss { "Even on" } else { "Why" };
        lines.push(format!("{lead} {}: {}.", principal.cell(), messages::reason(principal)));
        lines.join("\n")
    }

    fn position(&self) -> Option<&Position> {
        if let Arranged::Playable(position, _) = self.arranged { Some(position) } else { None }
    }

    fn ending(&self) -> String {
        match (self.position(), self.winner()) {
            (_, Some(mark)) => format!("{} has won", mark.to_uppercase()),
            (Some(position), _) if position.outcome() == Some(Outcome::Tie) => "it is tied".into(),
            (Some(position), _) if !position.board().line_wins() => {
                "the last move made three and lost".into()
            }
            _ => "the last move made three and won".into(),
        }
    }

    fn mover(&self) -> Option<char> {
        self.mark(Position::to_move)
    }

    fn winner(&self) -> Option<char> {
        self.mark(|position| match position.outcome()? {
            Outcome::Won(seat) => Some(seat),
            Outcome::Tie => None,
        })
    }

    /// The mark of a seat, where the sides have their own.
    fn mark(&self, seat: fn(&Position) -> Option<Seat>) -> Option<char> {
        let Arranged::Playable(position, starter) = self.arranged else { return None };
        let seat = seat(position).filter(|_| !position.board().info().shared_marks)?;
        Some(Mark::letter(starter.of_seat(seat)))
    }
}
