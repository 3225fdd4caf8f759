//! The review of a game in line mode.

use super::board;
use super::console::{Console, Stop};
use crate::messages;
use crate::play::Review;
use crate::session::{Focus, ReviewAction, review_notes};

const CHOICES: &str = "next, back, a move number, show, values, command, retry or done";

impl Console<'_> {
    /// Steps through the session's review, until the player is done or retries from somewhere in it.
    pub(super) fn review(&mut self) -> Result<(), Stop> {
        self.focus = Some(Focus::Review);
        self.handle_events()?;
        self.block(self.session.review().map(overview).unwrap_or_default())?;
        while let Some(review) = self.session.review() {
            let (step, last) = (review.step(), review.moves().len());
            self.block(self.reviewed_move(review))?;
            let action = self.ask(&format!("Review: {CHOICES}?"), CHOICES, |answer| {
                Some(Ok(Some(match answer {
                    "" if step == last => return Some(Ok(None)),
                    "d" | "done" => return Some(Ok(None)),
                    "n" | "next" if step == last => {
                        return Some(Err("That was the last move.".into()));
                    }
                    "" | "n" | "next" => ReviewAction::Seek(step + 1),
                    "b" | "back" | "p" | "previous" => ReviewAction::Seek(step.saturating_sub(1)),
                    "s" | "show" => ReviewAction::Show,
                    "v" | "values" => ReviewAction::Values,
                    "w" | "aid" => ReviewAction::Aid,
                    "c" | "command" => ReviewAction::Command,
                    "r" | "retry" | "retry from here" => ReviewAction::Retry,
                    _ => match answer.parse().ok()? {
                        number if number <= last => ReviewAction::Seek(number),
                        _ => {
                            return Some(Err(format!(
                                "The game had {}.",
                                messages::count(last, "move")
                            )));
                        }
                    },
                })))
            })?;
            let Some(action) = action else { break };
            action.take(self.session).map_or(Ok(()), |game| Err(Stop::Go(game)))?;
            self.handle_events()?;
            self.show_best_play()?;
        }
        Ok(())
    }

    /// The board after the move under review, and all that is to be said of it.
    fn reviewed_move(&self, review: &Review) -> String {
        let (setup, position, step) = (review.setup(), review.timeline().position(), review.step());
        let picture =
            board::valued(&position, setup.starter, &review.values().cloned().unwrap_or_default());
        let mut lines = vec![format!("Move {step} of {}:\n\n{picture}\n", review.moves().len())];
        lines.extend(review_notes(review).into_iter().map(|note| note.text));
        // It is about the next move, so it follows what is said of this one.
        lines.extend(board::aid(&position, self.session.aid(self.focus)));
        lines.join("\n")
    }
}

fn overview(review: &Review) -> String {
    let mut lines = vec!["Review. With best play after each move, the game was:".to_owned()];
    for (step, judged) in (1..).zip(review.moves().iter().flatten()) {
        let (side, cell) = (
            messages::side(review.setup(), judged.seat),
            review.setup().board().name_of(judged.played.cell),
        );
        let slip = if judged.better.is_some() { "  <- a slip" } else { "" };
        lines.push(format!(
            "{step:>3}  {side} on {cell}: {}{slip}",
            messages::outlook(review, step)
        ));
    }
    lines.join("\n")
}
