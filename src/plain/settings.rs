//! The choices for each game, and the settings, in line mode.

use super::console::{Console, Stop};
use crate::game::Game;
use crate::suite::{Dial, Field, Setting};
use crate::words;

impl Console<'_> {
    pub(super) fn settings(&mut self) -> Result<(), Stop> {
        loop {
            self.block("Settings")?;
            let games = Game::ALL.map(|game| {
                let opponent = words::opponent(&self.suite.profile().choices(game));
                (words::game(game).to_owned(), format!(": {opponent}"))
            });
            let dials = Setting::ALL.map(|setting| self.suite.dial(setting));
            let rows: Vec<_> = games.into_iter().chain(dials.iter().map(row)).collect();
            let Some(chosen) = self.choose_from("Change which?", &rows)? else { return Ok(()) };
            match chosen.checked_sub(Game::ALL.len()) {
                None => self.choices(Game::ALL[chosen])?,
                Some(index) => {
                    let option = self.turn(&dials[index])?;
                    self.suite.set(Setting::ALL[index], option);
                }
            }
        }
    }

    fn choices(&mut self, game: Game) -> Result<(), Stop> {
        loop {
            let mut setup = self.suite.profile().choices(game);
            let mut fields = Field::of(&setup);
            // The size is asked for as each game starts.
            fields.retain(|&field| field != Field::Size);
            let dials: Vec<Dial> = fields.iter().map(|field| field.dial(&setup)).collect();
            self.block(words::game(game))?;
            let rows: Vec<_> = dials.iter().map(row).collect();
            let Some(index) = self.choose_from("Change which?", &rows)? else { return Ok(()) };
            let note = fields[index].set(&mut setup, self.turn(&dials[index])?);
            self.tell(note.as_slice())?;
            self.suite.remember(setup);
        }
    }

    fn turn(&mut self, dial: &Dial) -> Result<usize, Stop> {
        let options: Vec<_> = (1..).zip(dial.options.iter().map(String::as_str)).collect();
        let question = format!("{}? ({})", dial.label, dial.options.join(", "));
        Ok(self.choose(&question, &options, Some(dial.chosen + 1))? - 1)
    }
}

fn row(dial: &Dial) -> (String, String) {
    (dial.label.into(), format!(": {}", dial.value()))
}
