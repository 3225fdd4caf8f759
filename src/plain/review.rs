//! The review of a game in line mode.

use super::board;
use super::console::{Console, Stop, refusal};
use crate::play::{Match, Review};
use crate::words;

const CHOICES: &str = "next, back, a move number, retry or done";

impl Console<'_> {
    /// Steps through `game`. Returns a new game if the player retries from somewhere in it.
    pub(super) fn review(&mut self, game: &Match) -> Result<Option<Match>, Stop> {
        let mut review = Review::new(game, &mut self.suite.engine);
        let last = review.moves().len();
        self.block("Review. With best play after each move, the game was:")?;
        for (step, judged) in (1..).zip(review.moves()) {
            let (side, cell) = (words::side(review.setup(), judged.seat), judged.played.cell);
            let slip = if judged.better.is_some() { "  <- a slip" } else { "" };
            self.say(format_args!(
                "{step:>3}  {side} on {cell}: {}{slip}",
                words::outlook(&review, step)
            ))?;
        }
        loop {
            let step = review.step();
            self.block(format_args!("Move {step} of {last}:"))?;
            self.block(board::show(review.setup(), &review.timeline().position()) + "\n")?;
            self.tell(&words::judgement(&review))?;
            let mut retry = false;
            let next = self.ask(&format!("Review: {CHOICES}?"), |answer| match answer {
                "" if step == last => Ok(None),
                "n" | "next" if step == last => Err("That was the last move.".into()),
                "" | "n" | "next" => Ok(Some(step + 1)),
                "b" | "back" | "p" | "previous" => Ok(Some(step.saturating_sub(1))),
                "d" | "done" => Ok(None),
                "r" | "retry" | "retry from here" => {
                    retry = true;
                    Ok(None)
                }
                _ => match answer.parse() {
                    Ok(number) if number <= last => Ok(Some(number)),
                    Ok(_) => Err(format!("The game had {}.", words::count(last, "move"))),
                    Err(_) => Err(refusal(answer, CHOICES)),
                },
            })?;
            match next {
                Some(step) => review.seek(step),
                None => return Ok(retry.then(|| review.retry())),
            }
        }
    }
}
