//! Lessons, puzzles and the ladder in line mode.

use super::board;
use super::choosing::{ListRow, pick};
use super::console::{Console, Stop};
use super::game::Order;
use crate::messages;
use crate::play::Phase;
use crate::session::{Focus, Item, Offer, TrainingList};

const COMMANDS: &str = "Type a cell number, t for a tip, w for the counting aid, b for the board,\n\
    m for the menu or q to quit.";

impl Console<'_> {
    /// Lists what is on `list`, and takes up one of them.
    pub(super) fn training_list(&mut self, list: TrainingList) -> Result<(), Stop> {
        self.block(format_args!(
            "{}: {}",
            list.name(),
            list.progress(&self.session.storage).join(", ")
        ))?;
        let mut items: Vec<_> = list.items(&self.session.storage).into_iter().enumerate().collect();
        items.sort_by_key(|(_, item)| item.number);
        let row = |(_, item): &(usize, Item)| {
            let detail =
                item.detail.clone().unwrap_or_else(|| messages::board(item.position.board()));
            let tick = if item.done { " (done)" } else { "" };
            ListRow {
                number: item.number,
                name: item.name.clone(),
                detail: format!(": {detail}{tick}"),
            }
        };
        let next = (list != TrainingList::Puzzles)
            .then(|| list.first_undone(&self.session.storage).unwrap_or(0) + 1);
        let enter = next.map_or("goes back".into(), |next| format!("for {next}"));
        let question = format!("Which? (number or name; Enter {enter})");
        let rows: Vec<_> = items.iter().map(row).collect();
        let options = self.list(&rows)?;
        let number =
            self.ask(&question, "a number or a name from the list", |answer| match answer {
                "" => Some(Ok(next)),
                // A list grows, and no new title may take this letter from the menu.
                "m" => None,
                _ => Some(pick(answer, &options)?.map(Some)),
            })?;
        let Some(chosen) = rows.iter().position(|row| Some(row.number) == number) else {
            return Ok(());
        };
        let (index, item) = &items[chosen];
        let destination = list.open(*index, self.session);
        if list == TrainingList::Ladder && destination.is_some() {
            self.paragraph(&item.about)?;
        }
        self.go(destination)?;
        self.put_question().map(drop)
    }

    /// Works through the session's exercise, and those that follow it.
    pub(super) fn train(&mut self) -> Result<(), Stop> {
        self.turn_to(Some(Focus::Exercise));
        self.present()?;
        let mut phase = Phase::Asking;
        self.converse(|console| {
            let Some(exercise) = console.session.training.exercise() else { return Ok(false) };
            let (offers, can_skip) = (exercise.offers(), exercise.can_skip());
            if std::mem::replace(&mut phase, exercise.phase()) != phase && phase != Phase::Asking {
                let moral =
                    (phase == Phase::Solved && exercise.is_lesson()).then(|| exercise.brief());
                console.say(format_args!("{}.", exercise.status()))?;
                moral.map_or(Ok(()), |moral| console.paragraph(&moral))?;
            }
            let Some(offer) = console.work(&offers, can_skip)? else { return Ok(true) };
            let goes_on = console.session.training.accept(offer, &mut console.session.storage);
            if goes_on && offer == Offer::Next {
                console.turn_to(Some(Focus::Exercise));
                console.present()?;
            }
            Ok(goes_on)
        })
    }

    /// Takes one turn or one answer. Returns the way on, once the player has chosen one.
    fn work(&mut self, offers: &[Offer], can_skip: bool) -> Result<Option<Offer>, Stop> {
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
            [_, ..] => self.choose(
                &format!("What now? ({}; Enter for {})", names.join(", "), names[0]),
                &options,
                Some(1),
            )?,
            [] => {
                match self.order(COMMANDS)? {
                    Some(Order::Do(command)) => {
                        self.session.training.attempt(command, &mut self.session.storage)
                    }
                    Some(Order::New) if can_skip => return Ok(Some(Offer::Next)),
                    Some(_) => self.present().and_then(|()| self.show())?,
                    None => {}
                }
                return Ok(None);
            }
        };
        Ok((0..offers.len()).find(|&index| number(index) == chosen).map(|index| offers[index]))
    }

    /// Says what the exercise is about.
    fn present(&mut self) -> Result<(), Stop> {
        self.handle_events()?;
        let Some(exercise) = self.session.training.exercise() else {
            return self.say(messages::NO_PUZZLE);
        };
        let (board, standing) = (
            exercise.game().setup().board(),
            self.session.training.standing(&self.session.storage),
        );
        let standing =
            if standing.is_empty() { String::new() } else { format!(" ({})", standing.join(", ")) };
        let (heading, brief) = (
            format!("{}: {}{standing}", messages::board(board), exercise.title()),
            exercise.brief(),
        );
        self.introduced = Some(board);
        self.block(heading)?;
        self.paragraph(&brief)?;
        board::numbered(board).map_or(Ok(()), |numbers| self.block(numbers))
    }
}
