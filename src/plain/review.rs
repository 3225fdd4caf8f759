//! The review of a game in line mode.

use super::board;
use super::console::{Console, Stop};
use crate::messages;
use crate::play::Review;
use crate::session::Focus;

const CHOICES: &str = "next, back, a move number, values, retry or done";

enum ReviewChoice {
    Step(usize),
    Values,
    Aid,
    Retry,
    Done,
}

impl Console<'_> {
    /// Steps through the session's review, until the player is done or retries from somewhere in it.
    pub(super) fn review(&mut self) -> Result<(), Stop> {
        self.focus = Some(Focus::Review);
        self.handle_events()?;
        self.block(self.session.review().map(overview).unwrap_or_default())?;
        while let Some(review) = self.session.review() {
            let (step, last, board) = (review.step(), review.moves().len(), review.setup().board());
            self.block(self.reviewed_move(review))?;
            let choice = self.ask(&format!("Review: {CHOICES}?"), CHOICES, |answer| {
                Some(Ok(match answer {
                    "" if step == last => ReviewChoice::Done,
                    "n" | "next" if step == last => {
                        return Some(Err("That was the last move.".into()));
                    }
                    "" | "n" | "next" => ReviewChoice::Step(step + 1),
                    "b" | "back" | "p" | "previous" => ReviewChoice::Step(step.saturating_sub(1)),
                    "v" | "values" => ReviewChoice::Values,
                    "w" | "aid" => ReviewChoice::Aid,
                    "d" | "done" => ReviewChoice::Done,
                    "r" | "retry" | "retry from here" => ReviewChoice::Retry,
                    _ => match answer.parse().ok()? {
                        number if number <= last => ReviewChoice::Step(number),
                        _ => {
                            return Some(Err(format!(
                                "The game had {}.",
                                messages::count(last, "move")
                            )));
                        }
                    },
                }))
            })?;
            match (choice, self.session.review_mut()) {
                (ReviewChoice::Step(step), Some(review)) => review.seek(step),
                (ReviewChoice::Values, Some(review)) => review.switch_values(),
                (ReviewChoice::Aid, _) => drop(self.session.switch_aid(board)),
                (ReviewChoice::Retry, _) => {
                    return self.session.retry().map_or(Ok(()), |game| Err(Stop::Go(game)));
                }
                _ => break,
            }
            self.handle_events()?;
        }
        Ok(())
    }

    /// The board after the move under review, and all that is to be said of it.
    fn reviewed_move(&self, review: &Review) -> String {
        let (setup, position, step) = (review.setup(), review.timeline().position(), review.step());
        let picture =
            board::valued(&position, setup.starter, &review.values().cloned().unwrap_or_default());
        let mut lines = vec![format!("Move {step} of {}:\n\n{picture}\n", review.moves().len())];
        lines.extend(board::aid(&position, self.session.aid()));
        lines.extend(messages::judgement(review, step).into_iter().map(|note| note.text));
        lines.extend(
            messages::command(setup, review.timeline())
                .map(|command| format!("To set this up: {command}")),
        );
        lines.join("\n")
    }
}

fn overview(review: &Review) -> String {
    let mut lines = vec!["Review. With best play after each move, the game was:".to_owned()];
    for (step, judged) in (1..).zip(review.moves().iter().flatten()) {
        let (side, cell) = (messages::side(review.setup(), judged.seat), judged.played.cell);
        let slip = if judged.better.is_some() { "  <- a slip" } else { "" };
        lines.push(format!(
            "{step:>3}  {side} on {cell}: {}{slip}",
            messages::outlook(review, step)
        ));
    }
    lines.join("\n")
}
