//! `trebles puzzle`: which puzzles its options ask for.

use clap::Args;

use super::UsageError;
use super::options::{BoardOptions, StartOptions};
use super::values::{day, game, number};
use crate::game::Game;
use crate::messages::{self, Note};
use crate::play::{Grade, Puzzle};
use crate::session::{PuzzleSource, Startup};
use crate::solver::Solver;

// The arguments of `puzzle`.
#[derive(Debug, Args)]
pub(super) struct PuzzleOptions {
    /// The game to take puzzles from; with none, they take turns
    #[arg(value_parser = game())]
    pub(super) game: Option<Game>,
    #[command(flatten)]
    pub(super) board: BoardOptions,
    /// Today's five puzzles, the same for everybody on the same UTC date
    #[arg(long, conflicts_with_all = ONE_BY_ONE)]
    pub(super) daily: bool,
    /// The five puzzles of this date
    #[arg(long, value_name = "YYYY-MM-DD", conflicts_with_all = ONE_BY_ONE, value_parser = day)]
    pub(super) date: Option<i64>,
    /// The positions in which you went wrong in your own games, latest first
    #[arg(long, conflicts_with_all = ONE_BY_ONE, conflicts_with_all = ["daily", "date", "timed"])]
    pub(super) mistakes: bool,
    /// Rising puzzles, for three minutes or until the third miss
    #[arg(long, conflicts_with_all = ONE_BY_ONE, conflicts_with_all = ["daily", "date"])]
    pub(super) timed: bool,
    /// The grade, 1 to 10 [default: your own]
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with_all = ["from", "moves"], value_parser = number)]
    pub(super) grade: Option<usize>,
    #[command(flatten)]
    pub(super) start: StartOptions,
}

/// The options that choose puzzles one by one, and so go with no set series.
const ONE_BY_ONE: [&str; 6] = ["grade", "misere", "size", "boards", "from", "moves"];

impl PuzzleOptions {
    /// The puzzles that these options ask for.
    pub(super) fn startup(self) -> Result<Startup, UsageError> {
        let Self { game, board, start, .. } = &self;
        let series = [
            (
                self.daily || self.date.is_some(),
                PuzzleSource::Daily { game: *game, day: self.date },
            ),
            (self.mistakes, PuzzleSource::Mistakes(*game)),
            (self.timed, PuzzleSource::Timed(*game)),
        ];
        if let Some((_, source)) = series.into_iter().find(|(is_asked, _)| *is_asked) {
            return Ok(Startup::Puzzles(source, Vec::new()));
        }
        let is_sized = board.size.is_some() || board.boards.is_some();
        let (mut size, mut notes) = (None, Vec::new());
        if let &Some(game) = game {
            if let Some((position, starter)) = start.position(board, game)? {
                let lost = |best| UsageError(messages::no_puzzle_there(position.board(), &best));
                return Ok(Startup::Puzzle(
                    Puzzle::own(position, &mut Solver::new()).map_err(lost)?,
                    starter,
                ));
            }
            let (board, note) = board.board(game)?;
            (size, notes) = (is_sized.then_some(board.size()), note.into_iter().collect());
        } else if is_sized || start.from.is_some() || start.moves.is_some() {
            return Err(UsageError(
                "name the game first, as in: trebles puzzle treblecross --from x....x....".into(),
            ));
        }
        let grade = self.grade.map(|number| Grade::new(number.try_into().unwrap_or(u8::MAX)));
        let moved = grade.filter(|grade| self.grade != Some(grade.number().into()));
        notes.extend(moved.map(|grade| Note::plain(format!("Using {}.", messages::grade(grade)))));
        Ok(Startup::Puzzles(
            PuzzleSource::Graded { game: *game, rule: board.rule(), size, grade },
            notes,
        ))
    }
}
