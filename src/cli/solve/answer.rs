//! The answer for one board, as JSON or for a person.

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use crate::cli::batch::{NamedMove, spaced};
use crate::game::arrange::{self, Arranged};
use crate::game::{Board, Cell, Game, Geometry, Mark, MoveName, Outcome, Position, Seat};
use crate::notation::Written;
use crate::solver::{Analysis, Move, Verdict};
use crate::sort::SortOn;
use crate::{messages, plain, text};

/// The most best moves that are listed.
const LISTED: usize = 20;

/// A board that was read, and what the solver says of it.
pub(super) struct Solution<'a> {
    pub(super) game: Game,
    pub(super) line: usize,
    pub(super) written: &'a Written<Option<Mark>>,
    pub(super) arranged: &'a Arranged,
    pub(super) analysis: &'a Analysis,
    /// With `--lines`, best play from each move whose distance is known.
    pub(super) continuations: FxHashMap<Cell, Vec<usize>>,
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
    game_fields: GameFields,
    #[serde(serialize_with = "moves")]
    moves: &'a Solution<'a>,
}

/// The fields that only some games have.
#[derive(Serialize)]
#[serde(untagged)]
enum GameFields {
    Sides { to_move: Option<char>, winner: Option<char> },
    Strip { nim_sum: Option<usize> },
    None {},
}

#[derive(Serialize)]
struct MoveJson<'a> {
    #[serde(flatten)]
    name: NamedMove,
    verdict: &'static str,
    plies: Option<usize>,
    reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    continuation: Option<&'a Vec<usize>>,
}

/// Writes the moves one by one, since a long strip has a reason for each of 100,000.
fn moves<S: Serializer>(solution: &&Solution, serializer: S) -> Result<S::Ok, S::Error> {
    let mut moves: Vec<_> = solution.analysis.moves().iter().collect();
    moves.sort_on(|option| solution.name(option));
    serializer.collect_seq(moves.into_iter().map(|option| MoveJson {
        name: NamedMove(solution.game, solution.name(option)),
        verdict: messages::verdict(option.verdict()),
        plies: option.plies(),
        reason: messages::sentence(option),
        continuation: solution.continuations.get(&option.cell()),
    }))
}

impl Solution<'_> {
    /// The answer for a program.
    pub(super) fn json(&self) -> impl Serialize {
        let game_fields = match self.game.geometry() {
            Geometry::Grid | Geometry::Frame => {
                GameFields::Sides { to_move: self.mover(), winner: self.winner() }
            }
            Geometry::Strip => GameFields::Strip { nim_sum: self.analysis.nim_sum() },
            Geometry::Grids => GameFields::None {},
        };
        SolutionJson {
            board: arrange::spell(&self.written.cells),
            line: self.line,
            label: self.written.label.as_deref(),
            verdict: self.analysis.verdict().map_or("over", messages::verdict),
            best: self.best().into_iter().map(MoveName::number).collect(),
            game_fields,
            moves: self,
        }
    }

    /// The answer for a person. With `is_turn_assumed`, nothing said who is to move.
    pub(super) fn text(&self, is_turn_assumed: bool) -> String {
        let Written { cells, label, .. } = self.written;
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
        if is_turn_assumed && self.could_be_either_turn() {
            lines.push(
                "The counts are equal, so X was assumed to move; --turn o says otherwise.".into(),
            );
        }
        lines.extend(messages::runs(self.analysis));
        let best: Vec<_> = self.best().iter().map(MoveName::to_string).collect();
        lines.push(match best.len() {
            0 => "Best: none, since every move loses.".into(),
            1..=LISTED => format!("Best: {}.", messages::list(&best)),
            many => format!("Best: {} and {} more.", best[..LISTED].join(", "), many - LISTED),
        });
        let lead = if principal.verdict() == Verdict::Loss { "Even on" } else { "Why" };
        lines.push(format!("{lead} {}: {}.", self.name(principal), messages::reason(principal)));
        lines.extend(self.best_play(principal));
        lines.join("\n")
    }

    /// A line for each continuation. A strip that is too long to draw has one, for `principal`.
    fn best_play(&self, principal: &Move) -> Vec<String> {
        let mut moves = match self.arranged {
            Arranged::Playable(..) => self.analysis.moves().iter().collect(),
            Arranged::Long(_) => vec![principal],
        };
        moves.sort_on(|option| self.name(option));
        let line = |option: &Move| {
            let moves = spaced(self.continuations.get(&option.cell())?);
            let (name, forecast) = (self.name(option), messages::forecast(option.value));
            Some(format!("Best play from {name}, {forecast}: {moves}."))
        };
        moves.into_iter().filter_map(line).collect()
    }

    fn name(&self, option: &Move) -> MoveName {
        Board::usual(self.game).name_of(option.cell())
    }

    /// The moves that keep the verdict, ascending.
    fn best(&self) -> Vec<MoveName> {
        let mut best: Vec<_> = self.analysis.best().map(|option| self.name(option)).collect();
        best.sort_on(|&name| name);
        best
    }

    /// Whether the counts are equal, in a game that either mark may start.
    fn could_be_either_turn(&self) -> bool {
        self.game.info().starters.len() > 1
            && self.position().is_some_and(|position| position.turn() == Seat::First)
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
        position.board().own_mark(*starter, seat(position)?).map(Mark::letter)
    }
}
