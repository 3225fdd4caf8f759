//! The choices for each game and for a challenge, and the settings, in line mode.

use super::choosing::ListRow;
use super::console::{Console, Stop};
use crate::game::Game;
use crate::play::Choices;
use crate::session::{Field, Form, Selector, Setting};
use crate::{messages, text};

const CHANGE: &str = "Change which? (number or name; Enter goes back)";

/// Something to be changed.
#[derive(Clone, Copy)]
enum Adjustable {
    Game(Game),
    Setting(Setting),
}

impl Console<'_> {
    pub(super) fn settings(&mut self) -> Result<(), Stop> {
        let (games, settings) =
            (Game::ALL.map(Adjustable::Game), Setting::ALL.map(Adjustable::Setting));
        let subjects = [&games[..], &settings[..]].concat();
        loop {
            self.block("Settings")?;
            let describe = |(number, subject): (usize, &Adjustable)| match *subject {
                Adjustable::Setting(setting) => {
                    row(number, &setting.selector(&self.session.storage))
                }
                Adjustable::Game(game) => {
                    let opponent = messages::opponent(
                        Form::new(Choices::new(game), &self.session.storage)
                            .choices
                            .setup()
                            .opponent(),
                    );
                    ListRow {
                        number,
                        name: game.info().name.into(),
                        detail: format!(": {opponent}"),
                    }
                }
            };
            let rows: Vec<_> = (1..).zip(&subjects).map(describe).collect();
            match self.choose_from(CHANGE, &rows)?.map(|index| subjects[index]) {
                None => return Ok(()),
                Some(Adjustable::Setting(setting)) => {
                    let option = self.select(&setting.selector(&self.session.storage))?;
                    setting.set(option, &mut self.session.storage);
                }
                Some(Adjustable::Game(game)) => {
                    let mut form = Form::new(Choices::new(game), &self.session.storage);
                    while self.change(&mut form, CHANGE)? {
                        form.remember(&mut self.session.storage);
                    }
                }
            }
        }
    }

    /// Lists the choices on `form`, and changes one. Returns false if none was wanted.
    pub(super) fn change(&mut self, form: &mut Form, question: &str) -> Result<bool, Stop> {
        let mut fields = form.fields();
        if form.friend.is_none() {
            // The size comes last, and that of a strip is asked for as each game starts.
            fields.retain(|&field| field != Field::Size);
            fields.extend(
                (!form.choices.board.info().size_option.is_some_and(|size| size.is_asked))
                    .then_some(Field::Size),
            );
        }
        self.block(form.title())?;
        let rows: Vec<_> =
            (1..).zip(&fields).map(|(number, &field)| row(number, &form.selector(field))).collect();
        let Some(field) = self.choose_from(question, &rows)?.map(|index| fields[index]) else {
            return Ok(false);
        };
        let selector = form.selector(field);
        let note = if field == Field::Size && form.takes_number() {
            let question = format!("{}? (Enter for {})", selector.label, selector.value());
            let read = |answer: &str| {
                text::whole_number(if answer.is_empty() { selector.value() } else { answer })
                    .map(Ok)
            };
            form.set_number(self.ask(&question, "a whole number", read)?)
        } else {
            form.set(field, self.select(&selector)?)
        };
        self.tell(note.as_slice()).map(|()| true)
    }

    fn select(&mut self, selector: &Selector) -> Result<usize, Stop> {
        // Where the names begin with digits, "4" is the start of one and not its place.
        let first =
            if selector.value().starts_with(|c: char| c.is_ascii_digit()) { 100 } else { 1 };
        let options: Vec<_> = (first..).zip(selector.options.iter().map(String::as_str)).collect();
        let question = format!("{}? ({})", selector.label, selector.options.join(", "));
        Ok(self.choose(&question, &options, Some(first + selector.chosen))? - first)
    }
}

fn row(number: usize, selector: &Selector) -> ListRow {
    ListRow { number, name: selector.label.into(), detail: format!(": {}", selector.value()) }
}
