//! Lessons and puzzles in line mode.

use std::ops::Range;

use super::board;
use super::console::{Console, Stop};
use super::game::Request;
use crate::game::Game;
use crate::play::{Aid, Command, Phase, lessons};
use crate::suite::{Exercise, Offer, Suite};
use crate::words;

impl Console<'_> {
    pub(super) fn learn(&mut self) -> Result<(), Stop> {
        let next = self.suite.next_lesson(0);
        self.block(format_args!("Learn: {} lessons done", self.suite.lessons_done()))?;
        for (number, lesson) in (1..).zip(lessons()) {
            let tick = if self.suite.profile().has_done(&lesson.id) { " (done)" } else { "" };
            self.say(format_args!(
                "{number:>3}  {}: {}{tick}",
                words::game(lesson.game()),
                lesson.title
            ))?;
        }
        let options: Vec<_> =
            (1..).zip(lessons().iter().map(|lesson| lesson.title.as_str())).collect();
        let question = format!("Which lesson? (Enter for {})", next + 1);
        let number = self.choose(&question, &options, Some(next + 1))?;
        self.train(|suite| suite.lesson(number - 1))
    }

    pub(super) fn puzzles(&mut self) -> Result<(), Stop> {
        self.block("Puzzles")?;
        let graded = Game::ALL.map(|game| {
            (
                words::game(game).to_owned(),
                format!(": {}", words::grade(self.suite.profile().grade(game))),
            )
        });
        let rows =
            [&graded[..], &[("Daily".into(), ": the same for everybody today".into())]].concat();
        match self.choose_from("Which?", &rows)?.map(|index| Game::ALL.get(index)) {
            Some(Some(&game)) => self.train(|suite| suite.puzzle(Some(game))),
            Some(None) => self.train(|suite| suite.daily(None)),
            None => Ok(()),
        }
    }

    /// Works through the exercise that `open` gives, and those that follow it.
    pub(super) fn train(
        &mut self,
        open: impl FnOnce(&mut Suite) -> Option<Exercise>,
    ) -> Result<(), Stop> {
        let Some(mut exercise) = open(self.suite) else { return Ok(()) };
        self.present(&exercise)?;
        loop {
            let Some(offer) = self.work(&mut exercise)? else { continue };
            let Some(notes) = self.suite.accept(&mut exercise, offer) else { return Ok(()) };
            if offer == Offer::Next {
                self.present(&exercise)?
            } else {
                self.position(&exercise)?
            }
            self.tell(&notes)?;
        }
    }

    /// Takes one turn or one answer. Returns the way on, once the player has chosen one.
    fn work(&mut self, exercise: &mut Exercise) -> Result<Option<Offer>, Stop> {
        let offers = exercise.offers();
        if offers == [Offer::Leave] {
            return Ok(Some(Offer::Leave));
        } else if !offers.is_empty() {
            let names: Vec<_> = offers.iter().map(|offer| offer.name().to_lowercase()).collect();
            let options: Vec<_> = (1..).zip(names.iter().map(String::as_str)).collect();
            let question = format!("What now? ({}; Enter for {})", names.join(", "), names[0]);
            return Ok(Some(offers[self.choose(&question, &options, Some(1))? - 1]));
        }
        let game = exercise.drill().game();
        match if game.awaits_reply() { Request::Do(Command::Reply) } else { self.request(game)? } {
            Request::Do(command) => self.attempt(exercise, command)?,
            Request::New if exercise.can_skip() => return Ok(Some(Offer::Next)),
            Request::New | Request::Board => self.present(exercise)?,
            Request::Help => {
                self.rules(game.setup())?;
                self.block("Type a cell number, t for a tip, b for the board, m for the menu or q to quit.")?;
            }
        }
        Ok(None)
    }

    fn attempt(&mut self, exercise: &mut Exercise, command: Command) -> Result<(), Stop> {
        let before = exercise.drill().game().position();
        let notes = self.suite.attempt(exercise, command);
        let game = exercise.drill().game();
        if game.position() != before {
            self.position(exercise)?;
        }
        if exercise.drill().phase() != Phase::Asking {
            self.say(format_args!("{}.", exercise.verdict()))?;
        }
        self.tell(&notes)?;
        if exercise.drill().phase() == Phase::Solved && exercise.is_lesson() {
            self.paragraph(&exercise.brief())?;
        }
        Ok(())
    }

    fn present(&mut self, exercise: &Exercise) -> Result<(), Stop> {
        let (board, standing) = (exercise.drill().game().position(), self.suite.standing(exercise));
        self.block(format_args!(
            "{}: {} ({})",
            words::board(&board),
            exercise.title(),
            standing.join(", ")
        ))?;
        self.paragraph(&exercise.brief())?;
        if board.game() == Game::TicTacToe {
            self.block(board::numbered_grid())?;
        }
        self.position(exercise)
    }

    /// The board, with whatever the lesson offers beside it while the player is to move.
    fn position(&mut self, exercise: &Exercise) -> Result<(), Stop> {
        let game = exercise.drill().game();
        self.show(game)?;
        if !exercise.offers().is_empty() || game.awaits_reply() {
            return Ok(());
        }
        if exercise.aid() >= Aid::Runs {
            let name = |run: Range<usize>| {
                format!("{} from cell {}", words::count(run.len(), "cell"), run.start)
            };
            let runs: Vec<_> = game.position().runs().map(name).collect();
            self.say(format_args!(
                "Safe runs: {}.",
                if runs.is_empty() { "none".into() } else { runs.join(", ") }
            ))?;
        }
        if !exercise.worths().is_empty() {
            let stretches = words::worth_stretches(exercise.worths());
            let table =
                words::list(stretches.map(|(lengths, worth)| format!("{lengths} worth {worth}")));
            self.paragraph(&format!("Runs by length: {table}."))?;
        }
        Ok(())
    }
}
