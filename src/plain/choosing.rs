//! Questions whose answer is one of a few options.

use super::board;
use super::console::{Console, Reading, Stop};
use crate::game::Game;
use crate::messages::{self, either};
use crate::play::Setup;
use crate::session::{Destination, Prompt};
use crate::text;

/// One option in a numbered list.
pub(super) struct ListRow {
    pub(super) number: usize,
    pub(super) name: String,
    /// What follows the name.
    pub(super) detail: String,
}

impl Console<'_> {
    /// Asks for one of `options`, by its name or its number. An empty line takes `default`.
    pub(super) fn choose(
        &mut self,
        question: &str,
        options: &[(usize, &str)],
        default: Option<usize>,
    ) -> Result<usize, Stop> {
        let names: Vec<_> = options.iter().map(|option| option.1).collect();
        let wanted = if names.len() > 6 {
            "a number or a name from the list".into()
        } else {
            either(&names)
        };
        self.ask(question, &wanted, |answer| match answer {
            "" => default.map(Ok),
            _ => pick(answer, options),
        })
    }

    /// Says `rows`, and gives the number and name of each.
    pub(super) fn list<'r>(&mut self, rows: &'r [ListRow]) -> Result<Vec<(usize, &'r str)>, Stop> {
        for ListRow { number, name, detail } in rows {
            self.say(format_args!("{number:>3}  {name}{detail}"))?;
        }
        Ok(rows.iter().map(|row| (row.number, row.name.as_str())).collect())
    }

    /// Lists `rows` and asks for one, giving its place. An empty line chooses none.
    pub(super) fn choose_from(
        &mut self,
        question: &str,
        rows: &[ListRow],
    ) -> Result<Option<usize>, Stop> {
        let options = self.list(rows)?;
        let number = self.choose(question, &options, Some(usize::MAX))?;
        Ok(rows.iter().position(|row| row.number == number))
    }

    /// Puts the session's question, if it has one. Returns whether it had.
    pub(super) fn put_question(&mut self) -> Result<bool, Stop> {
        let Some(prompt) = self.session.prompt().filter(|prompt| !prompt.is_aside) else {
            return Ok(false);
        };
        let yes = self.confirm(&prompt);
        if matches!(yes, Err(Stop::Go(Destination::Menu))) {
            self.session.answer(None);
        }
        let Some(yes) = yes? else {
            self.session.ignore_challenger();
            return Ok(true);
        };
        let destination = self.session.answer(Some(yes));
        self.go(destination).map(|()| true)
    }

    /// Asks for a yes or a no. With `None`, the challenger is to be ignored.
    fn confirm(&mut self, prompt: &Prompt) -> Result<Option<bool>, Stop> {
        loop {
            if let Some(position) = &prompt.position {
                let picture = board::draw(position, Setup::against_perfect(*position).starter);
                self.block(format_args!("{}\n\n{picture}\n", messages::board(position.board())))?;
                board::aid(position, self.session.storage.aid())
                    .map_or(Ok(()), |aid| self.say(aid))?;
            }
            let wanted = if prompt.position.is_some() {
                "yes, no, or w for the counting aid"
            } else if prompt.is_challenge {
                "yes, no or ignore"
            } else {
                "yes or no"
            };
            let answer =
                self.ask(&format!("{} ({wanted})", prompt.text), wanted, |answer| match answer {
                    "y" | "yes" => Some(Ok(Ok(Some(true)))),
                    "n" | "no" => Some(Ok(Ok(Some(false)))),
                    "ignore" if prompt.is_challenge => Some(Ok(Ok(None))),
                    "w" | "aid" => prompt.position.map(|position| Ok(Err(position.board()))),
                    _ => None,
                })?;
            match answer {
                Ok(yes) => return Ok(yes),
                Err(board) => drop(crate::session::switch_aid(&mut self.session.storage, board)),
            }
        }
    }
}

/// The number of the option that `answer` names: by number, in full, or by a start all its own.
pub(super) fn pick(answer: &str, options: &[(usize, &str)]) -> Reading<usize> {
    let bare = |text: &str| text.to_lowercase().replace([' ', '-', ':'], "").replace('è', "e");
    let mut games = Game::ALL.into_iter().map(Game::info);
    let game = games.find(|game| game.id == answer || game.aliases.contains(&answer));
    let typed =
        bare(game.map_or(if answer == "stats" { "statistics" } else { answer }, |game| game.name));
    let number = answer.parse().ok();
    let exact = options.iter().find(|&&(n, name)| number == Some(n) || bare(name) == typed);
    let begins = |option: &&(usize, &str)| !typed.is_empty() && bare(option.1).starts_with(&typed);
    let begun: Vec<_> = options.iter().filter(begins).collect();
    let quoted = text::quote(answer);
    match (exact, &begun[..]) {
        (Some(option), _) | (None, &[option]) => Some(Ok(option.0)),
        (None, []) => {
            let name = text::nearest(answer, options.iter().map(|option| option.1))
                .filter(|_| typed.len() > 1)?;
            Some(Err(format!("{quoted} is not one of the choices. Did you mean {name}?")))
        }
        (None, several) => {
            let names: Vec<_> = several.iter().map(|option| option.1).collect();
            Some(Err(format!("{quoted} could be {}. Type more of the name.", either(&names))))
        }
    }
}
