//! A program as the computer in a game, with `--bot` or from a saved game.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use super::answers::spell;
use super::process::TimeLimit;
use super::program::Program;
use super::runner::{Host, Options, Runner};
use crate::game::{Board, Position};
use crate::play::{Answer, ForfeitCause};

/// The program that the command line named, with its options. Rights are never saved, so any
/// other program is confined.
static INVITED: OnceLock<(String, Options)> = OnceLock::new();

/// Gives `options` to the program `given` for this run, and says if it cannot play on `board`.
pub(crate) fn invite(given: &str, options: Options, board: Board) -> Result<(), Box<dyn Error>> {
    INVITED.get_or_init(|| (given.into(), options));
    prepare(given, board, &AtomicBool::new(false)).map(drop)
}

fn prepare(given: &str, board: Board, stop: &AtomicBool) -> Result<Runner, Box<dyn Error>> {
    let invited = INVITED.get().filter(|(invited, _)| invited == given);
    let options = invited.map(|(_, options)| options.clone()).unwrap_or_default();
    let program = Program::new(given)?;
    let runner = Host::new(&options, &program.folders())?.runner(&program, None, board)?;
    runner.load(stop)??;
    Ok(runner)
}

/// Asks programs for their moves in games. The latest stays loaded.
#[derive(Default)]
pub(crate) struct Opponents {
    latest: Option<(String, Board, Runner)>,
}

impl Opponents {
    /// The move of the program `given`, or how it forfeits. It is nothing if `stop` was set.
    pub(crate) fn answer(
        &mut self,
        given: &str,
        position: &Position,
        seed: u64,
        stop: &AtomicBool,
    ) -> Answer {
        self.ask(given, position, seed, stop).unwrap_or_else(|error| {
            match error.downcast_ref().map(io::Error::kind) {
                Some(ErrorKind::Interrupted) => Answer::Nothing,
                _ => {
                    let explanation = format!("The program could not be started: {error}");
                    Answer::Forfeit(
                        ForfeitCause::Unstarted,
                        explanation.trim_end_matches('.').to_owned() + ".",
                    )
                }
            }
        })
    }

    fn ask(
        &mut self,
        given: &str,
        position: &Position,
        seed: u64,
        stop: &AtomicBool,
    ) -> Result<Answer, Box<dyn Error>> {
        let board = position.board();
        let latest = match self.latest.take() {
            Some(latest) if latest.0 == given && latest.1 == board => latest,
            _ => (given.into(), board, prepare(given, board, stop)?),
        };
        Ok(match self.latest.insert(latest).2.ask(position, TimeLimit::CHECK, seed, stop)? {
            Ok(cell) => Answer::Move(cell),
            Err(forfeit) => match forfeit.excuse(&spell(position)) {
                // With this cause the game stays unfinished.
                Some(why) => Answer::Forfeit(
                    ForfeitCause::Unstarted,
                    format!("The program has no move: {why}."),
                ),
                None => Answer::Forfeit(forfeit.cause, forfeit.explanation(&spell(position))),
            },
        })
    }
}
