//! The answer for one board, as JSON or for a person.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::game::notation::{self, Board};
use crate::game::{Game, Mark, Outcome, Position, Rule, Seat};
use crate::solver::{Analysis, Verdict};
use crate::{plain, words};

/// The most cells that are drawn, and the most best moves that are listed.
const DRAWN: usize = 99;
const LISTED: usize = 20;

pub(super) struct Answer<'a> {
    pub(super) game: Game,
    pub(super) board: &'a Board,
    pub(super) cells: &'a [Option<Mark>],
    pub(super) analysis: &'a Analysis,
}

#[derive(Serialize)]
struct Json<'a> {
    board: String,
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
    Grid { to_move: Option<char>, winner: Option<char> },
    Strip { nim_sum: Option<usize> },
}

#[derive(Serialize)]
struct JsonMove {
    cell: usize,
    verdict: &'static str,
    plies: Option<usize>,
    reason: String,
}

/// Writes the moves one by one, since a long strip has a reason for each of 100,000.
fn moves<S: Serializer>(analysis: &&Analysis, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(analysis.moves().iter().map(|option| JsonMove {
        cell: option.cell().index(),
        verdict: words::verdict(option.verdict()),
        plies: option.plies(),
        reason: words::capital(&words::reason(option)) + ".",
    }))
}

impl Answer<'_> {
    pub(super) fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let particulars = match self.game {
            Game::TicTacToe => Particulars::Grid { to_move: self.mover(), winner: self.winner() },
            Game::Treblecross => Particulars::Strip { nim_sum: self.analysis.nim_sum() },
        };
        let json = Json {
            board: notation::spell(self.cells),
            verdict: self.analysis.verdict().map_or("over", words::verdict),
            best: self.analysis.best().map(|option| option.cell().index()).collect(),
            particulars,
            moves: self.analysis,
        };
        serde_json::to_writer(&mut *out, &json)?;
        writeln!(out)
    }

    pub(super) fn text(&self) -> String {
        let mut lines = vec![match self.cells.len() {
            ..=DRAWN => plain::valued(self.game, self.cells, self.analysis) + "\n",
            size => {
                let marks = words::count(self.cells.iter().flatten().count(), "mark");
                format!("A strip of {size} cells with {marks}.")
            }
        }];
        let Some(principal) = self.analysis.principal() else {
            lines.push(format!("The game is over: {}.", self.ending()));
            return lines.join("\n");
        };
        let side = self.mover().map_or("the side".into(), |mark| mark.to_uppercase().to_string());
        lines.push(format!("Verdict: {} for {side} to move.", words::forecast(principal.value)));
        lines.extend(words::runs(self.analysis));
        let best: Vec<_> = self.analysis.best().map(|option| option.cell().to_string()).collect();
        lines.push(match best.len() {
            0 => "Best: none, since every move loses.".into(),
            1..=LISTED => format!("Best: {}.", words::list(&best)),
            many => format!("Best: {} and {} more.", best[..LISTED].join(", "), many - LISTED),
        });
        let lead = if principal.verdict() == Verdict::Loss { "Even on" } else { "Why" };
        lines.push(format!("{lead} {}: {}.", principal.cell(), words::reason(principal)));
        lines.join("\n")
    }

    fn ending(&self) -> String {
        match (self.board, self.winner()) {
            (_, Some(mark)) => format!("{} has won", mark.to_uppercase()),
            (Board::Playable(position, _), _) if position.three().is_none() => "it is tied".into(),
            (Board::Playable(position, _), _) if position.rule() == Rule::Misere => {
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

    /// The mark of a seat, on the grid.
    fn mark(&self, seat: fn(&Position) -> Option<Seat>) -> Option<char> {
        let Board::Playable(position, starter) = self.board else { return None };
        let seat = seat(position).filter(|_| self.game == Game::TicTacToe)?;
        Some(starter.of_seat(seat).letter())
    }
}
