//! Line mode: the whole game as questions and answers, for screen readers, pipes and dumb terminals.

mod board;
mod console;
mod game;
mod menu;
mod records;
mod review;
mod settings;
#[cfg(test)]
mod tests;
mod training;

pub(crate) use board::valued;
pub(crate) use records::statistics;

use std::io::{self, BufRead, Write};

use crate::suite::{Opening, Sizing, Suite};
use crate::words;
use console::{Console, Stop};

/// Plays until the player quits or the input ends. Unless the terminal `echoes` what is typed,
/// line mode ends each question's line itself.
pub(crate) fn run(
    suite: &mut Suite,
    opening: Opening,
    input: &mut dyn BufRead,
    output: &mut dyn Write,
    echoes: bool,
) -> io::Result<()> {
    let mut console = Console::new(suite, input, output, echoes);
    let mut step = console.open(opening);
    while matches!(step, Err(Stop::Menu)) {
        step = console.menu();
    }
    match step {
        Err(Stop::Failed(error)) => Err(error),
        _ => output.flush(),
    }
}

impl Console<'_> {
    fn open(&mut self, opening: Opening) -> Result<(), Stop> {
        self.say("Welcome to trebles!")?;
        if let Some(problems) = self.suite.problems() {
            self.say(problems)?;
        }
        match opening {
            Opening::Menu => Err(Stop::Menu),
            Opening::Game { setup, size } => {
                if size == Sizing::MovedIntoRange {
                    self.say(words::using(&setup).text)?;
                }
                let setup = self.introduce(setup, size == Sizing::Default)?;
                self.new_game(setup)
            }
            Opening::Puzzle(game) => self.train(|suite| suite.puzzle(game)),
            Opening::Daily(game) => self.train(|suite| suite.daily(game)),
        }
    }
}
