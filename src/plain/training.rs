//! Lessons and puzzles in line mode.

use super::board;
use super::console::{Console, Stop};
use super::game::Order;
use crate::messages;
use crate::play::{Command, Phase};
use crate::session::{Focus, Offer, Summary};

const COMMANDS: &str = "Type the number of a cell or a column, t for a tip, w for the counting aid,\n\
    b for the board, m for the menu or q to quit.";

impl Console<'_> {
    /// Works through the session's exercise, and those that follow it.
    pub(super) fn train(&mut self) -> Result<(), Stop> {
        self.turn_to(Some(Focus::Exercise));
        // The serials of the exercise that was presented last, and of the last to get a result.
        let (mut serial, mut judged, mut phase) = (None, None, Phase::Asking);
        self.present_if_new(&mut serial)?;
        self.converse(|console| {
            let offer =
                match (console.session.training_view().exercise, Summary::of(console.session)) {
                    (Some(exercise), _) => {
                        let (offers, can_skip) = (exercise.offers(), exercise.can_skip());
                        if std::mem::replace(&mut phase, exercise.phase()) != phase
                            && phase != Phase::Asking
                        {
                            let moral = (phase == Phase::Solved && exercise.is_lesson())
                                .then(|| exercise.brief());
                            let is_first = std::mem::replace(&mut judged, serial) != serial;
                            let change =
                                console.session.training_view().rating_change.filter(|_| is_first);
                            let change =
                                change.map(|change| format!(" {}.", messages::capital(change)));
                            console.say(format_args!(
                                "{}.{}",
                                exercise.status(),
                                change.unwrap_or_default()
                            ))?;
                            moral.map_or(Ok(()), |moral| console.paragraph(&moral))?;
                        }
                        match phase {
                            // The board stays in view, so the results need not wait for a key.
                            Phase::Solved if console.session.training_view().is_last_of_daily => {
                                Some(Offer::Next)
                            }
                            _ => console.turn_or_offer(&offers, can_skip)?,
                        }
                    }
                    (None, Some(summary)) => console.sum_up(summary)?,
                    (None, None) => {
                        return console.say(console.session.training_view().notice).map(|()| false);
                    }
                };
            if offer == Some(Offer::Leave) {
                return Ok(false);
            }
            let destination = offer.and_then(|offer| offer.take(console.session));
            console.go(destination)?;
            console.present_if_new(&mut serial).map(|()| true)
        })
    }

    /// Says how a series of puzzles went, and asks what to do next.
    fn sum_up(&mut self, summary: Summary) -> Result<Option<Offer>, Stop> {
        let Summary { headline, scores, lines, table, share, mut offers } = summary;
        self.block(format_args!("{}: {headline}", self.session.training_view().title))?;
        for (number, score) in (1..).zip(scores) {
            let (game, result) = (score.game.info().name, score.result);
            self.say(format_args!(
                "{number:>3}  {game}, grade {}: {result}",
                score.grade.number()
            ))?;
        }
        lines.iter().try_for_each(|line| self.say(line))?;
        if !table.is_empty() {
            self.block(format_args!("Today here:\n{}", table.join("\n")))?;
        }
        share.map_or(Ok(()), |line| self.block(line))?;
        // A command that asks for one series ends with it.
        offers.retain(|&offer| offer != Offer::MorePuzzles);
        self.turn_or_offer(&offers, false)
    }

    /// Takes one turn or one answer. Returns the offer, once the player has chosen one.
    fn turn_or_offer(&mut self, offers: &[Offer], can_skip: bool) -> Result<Option<Offer>, Stop> {
        let names: Vec<_> = offers.iter().map(|offer| offer.name().to_lowercase()).collect();
        let number = |index: usize| {
            if let Offer::Number(number) = offers[index] { number.into() } else { index + 1 }
        };
        let options: Vec<_> =
            (0..offers.len()).map(|index| (number(index), names[index].as_str())).collect();
        let chosen = match offers {
            [Offer::Leave] => 1,
            [Offer::Number(_), ..] => {
                self.choose(&format!("Your answer? ({})", names.join(", ")), &options, None)?
            }
            [_, ..] => {
                // It comes last, so that it changes no offer's number.
                let has_line = self.session.training_view().exercise.is_some();
                let show = has_line.then_some((offers.len() + 1, "show"));
                let options: Vec<_> = options.into_iter().chain(show).collect();
                let all: Vec<_> = options.iter().map(|option| option.1).collect();
                let question = format!("What now? ({}; Enter for {})", all.join(", "), names[0]);
                let chosen = self.choose(&question, &options, Some(1))?;
                if chosen > offers.len() {
                    self.session.attempt(Command::Show);
                }
                chosen
            }
            [] => {
                match self.order(COMMANDS)? {
                    Some(Order::Do(command)) => self.session.attempt(command),
                    Some(Order::New) if can_skip => return Ok(Some(Offer::Next)),
                    Some(_) => self.present().and_then(|()| self.show())?,
                    None => {}
                }
                return Ok(None);
            }
        };
        Ok((0..offers.len()).find(|&index| number(index) == chosen).map(|index| offers[index]))
    }

    /// Presents the exercise, unless it is still the one with this `serial`.
    fn present_if_new(&mut self, serial: &mut Option<usize>) -> Result<(), Stop> {
        self.handle_events()?;
        let now = self.session.training_view().exercise.map(|exercise| exercise.serial);
        if std::mem::replace(serial, now) == now {
            return Ok(());
        }
        let notes = std::mem::take(&mut self.notes);
        self.tell(&notes)?;
        self.turn_to(Some(Focus::Exercise));
        self.present()
    }

    /// Says what the exercise is about.
    fn present(&mut self) -> Result<(), Stop> {
        let training = self.session.training_view();
        let Some(exercise) = training.exercise else { return Ok(()) };
        let (board, brief) = (exercise.game().setup().board(), exercise.brief());
        let title = format!("{}: {}", messages::board(board), training.title);
        let heading = messages::with_details(&title, &training.standing);
        self.introduced = Some(board);
        self.block(heading)?;
        self.paragraph(&brief)?;
        board::numbered(board).map_or(Ok(()), |numbers| self.block(numbers))
    }
}
