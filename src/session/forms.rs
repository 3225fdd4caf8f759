//! The choices before a game or a challenge, each a selector with a few options.

use strum::VariantArray;

use super::{Destination, Session, Storage};
use crate::game::{Board, Game, Mark, Rule, Seat};
use crate::messages::{self, Note};
use crate::net::{Intent, Person, PersonId, Whom};
use crate::play::{Choices, Clock, Controller, GameRecord, Level, Setup, TimeControl};
use crate::store::Change;

/// One choice, ready to be shown.
pub(crate) struct Selector {
    pub(crate) label: &'static str,
    pub(crate) options: Vec<String>,
    pub(crate) chosen: usize,
    /// What the chosen option means.
    pub(crate) about: String,
}

impl Selector {
    /// From each option's name and meaning.
    pub(super) fn new(label: &'static str, options: &[(&str, &str)], chosen: usize) -> Self {
        let about = options.get(chosen).map_or("", |option| option.1).into();
        Self {
            label,
            options: options.iter().map(|option| option.0.into()).collect(),
            chosen,
            about,
        }
    }

    pub(crate) fn value(&self) -> &str {
        self.options.get(self.chosen).map_or("", String::as_str)
    }

    /// The option after the chosen one, or before it, going round at the ends.
    pub(crate) fn turned(&self, forwards: bool) -> usize {
        let count = self.options.len();
        (self.chosen + if forwards { 1 } else { count - 1 }) % count
    }
}

/// One of the choices on a [`Form`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Game,
    Size,
    Opponent,
    Level,
    First,
    Rule,
    Clock,
    Coach,
}

/// Whom a challenge is for.
#[derive(Clone, Debug)]
pub(crate) struct Invitee {
    pub(crate) login: String,
    /// `None` for an offer to anyone.
    id: Option<PersonId>,
}

/// The choices for a game, at this keyboard or against a friend.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    /// Against a friend, the friend takes the computer's part in these.
    pub(crate) choices: Choices,
    pub(crate) friend: Option<Invitee>,
    coach: bool,
    clock: Option<TimeControl>,
    /// Whether the player has said who starts. Until then, that follows the size.
    has_chosen_first: bool,
}

impl Form {
    /// Whom it challenges, or else its game.
    pub(crate) fn title(&self) -> String {
        match &self.friend {
            Some(friend) => format!("Challenge {}", friend.login),
            None => self.choices.board.info().name.into(),
        }
    }

    /// The fields that matter now.
    pub(crate) fn fields(&self) -> Vec<Field> {
        use Field::*;
        let mut fields = match self.friend {
            Some(_) => vec![Game, Size, Rule, First, Clock, Coach],
            None if self.choices.two_players => vec![Size, Opponent, Level, Rule],
            None => vec![Size, Opponent, Level, First, Rule],
        };
        let reversible = self.choices.board.game().has(crate::game::Rule::Misere);
        let has_sizes = self.choices.board.info().size_option.is_some();
        fields.retain(|&field| (field != Rule || reversible) && (field != Size || has_sizes));
        fields
    }

    pub(crate) fn selector(&self, field: Field) -> Selector {
        let Choices { board, two_players, computer_starts, level } = self.choices;
        match field {
            Field::Game => {
                let options = Game::ALL.map(|game| (game.info().name, game.info().blurb));
                Selector::new("Game", &options, board.game() as usize)
            }
            Field::Size => {
                let boards = || Board::all(board.game(), board.rule());
                let label = board.info().size_option.map_or("Size", |option| option.label);
                let (options, chosen) = (
                    boards().map(Board::size_name).collect(),
                    boards().position(|own| own == board),
                );
                Selector {
                    label,
                    options,
                    chosen: chosen.unwrap_or(0),
                    about: messages::aim(board),
                }
            }
            Field::Opponent => {
                let human = "Two players at one keyboard. Either may press c to have a move made.";
                let options = [("computer", "You against the computer."), ("human", human)];
                Selector::new("Opponent", &options, two_players.into())
            }
            Field::Level => {
                let about = |level| match level {
                    Level::Easy => "The computer plays any empty cell.",
                    Level::Medium => "The computer looks one move ahead.",
                    Level::Hard => "The computer usually finds the best move, but can be beaten.",
                    Level::Perfect => "The computer never errs, and sets traps.",
                };
                let options = Level::VARIANTS.iter().map(|&level| (level.id(), about(level)));
                Selector::new("Level", &Vec::from_iter(options), level as usize)
            }
            Field::First => {
                let other = match self.friend {
                    Some(_) => ("friend", "Your friend moves first."),
                    None => ("computer", "The computer moves first."),
                };
                Selector::new(
                    "First move",
                    &[("you", "You move first."), other],
                    computer_starts.into(),
                )
            }
            Field::Rule => {
                let aim = messages::aim(board);
                Selector::new(
                    "Rule",
                    &Rule::ALL.map(|rule| (rule.id(), aim.as_str())),
                    board.rule() as usize,
                )
            }
            Field::Clock => {
                let clocks = self.clocks();
                let name =
                    |clock: &Option<TimeControl>| clock.map_or("none".into(), |it| it.to_string());
                Selector {
                    label: "Clock",
                    options: clocks.iter().map(name).collect(),
                    chosen: clocks.iter().position(|&clock| clock == self.clock).unwrap_or(0),
                    about: match self.clock {
                        Some(_) => "Minutes for each side, plus seconds for each move. Whoever runs out loses.",
                        None => "Take as long as you like.",
                    }
                    .into(),
                }
            }
            Field::Coach => {
                let allowed =
                    "Either of you may use t, v, w and c. The other is told of t, v and c.";
                let options = [
                    ("off", "No tips, values, counting aid or computer moves."),
                    ("allowed", allowed),
                ];
                Selector::new("Coach", &options, self.coach.into())
            }
        }
    }

    /// Turns `field` to the option at `index`, with a note if that moved the size.
    pub(crate) fn set(&mut self, field: Field, index: usize) -> Option<Note> {
        let (board, choices) = (self.choices.board, &mut self.choices);
        match field {
            Field::Game => choices.board = Board::usual(*Game::ALL.get(index)?),
            Field::Size => {
                choices.board = Board::all(board.game(), board.rule()).nth(index)?;
                if self.friend.is_none() && !self.has_chosen_first {
                    choices.computer_starts = choices.board.computer_starts();
                }
            }
            Field::Opponent => choices.two_players = index == 1,
            Field::Level => choices.level = *Level::VARIANTS.get(index)?,
            Field::First => (choices.computer_starts, self.has_chosen_first) = (index == 1, true),
            Field::Clock => self.clock = *self.clocks().get(index)?,
            Field::Rule => return self.reshape(board.size(), *Rule::ALL.get(index)?),
            Field::Coach => self.coach = index == 1,
        }
        None
    }

    /// Whether its size is a number that can be typed.
    pub(crate) fn takes_number(&self) -> bool {
        self.choices.board.game().size_step().is_some()
    }

    /// Sets the size to this number of cells or boards, with a note if it had to be moved.
    pub(crate) fn set_number(&mut self, number: usize) -> Option<Note> {
        let board = self.choices.board;
        self.reshape(number.saturating_mul(board.game().size_step()?), board.rule())
    }

    /// No clock, those that the lobby offers, and any other that the two last played with.
    fn clocks(&self) -> Vec<Option<TimeControl>> {
        let other = self.clock.filter(|clock| !TimeControl::OFFERED.contains(clock));
        [None].into_iter().chain(TimeControl::OFFERED.into_iter().chain(other).map(Some)).collect()
    }

    fn reshape(&mut self, size: usize, rule: Rule) -> Option<Note> {
        self.choices.board = Board::nearest(self.choices.board.game(), size, rule);
        (self.choices.board.size() != size).then(|| messages::using(self.choices.board))
    }

    /// The choices last made for the game of `first`, or else `first`.
    pub(crate) fn new(first: Choices, storage: &Storage) -> Self {
        let choices = storage.profile().choices(first.board.game()).unwrap_or(first);
        let is_usual = choices.board.computer_starts();
        let has_chosen_first = choices.computer_starts != is_usual;
        Self { choices, friend: None, coach: false, clock: None, has_chosen_first }
    }

    /// The choices for challenging `person`, or anyone: those of the last such game, or at first a
    /// game that nobody can learn by heart.
    pub(super) fn challenge(person: Option<&Person>, storage: &Storage) -> Self {
        let is_theirs = |record: &&GameRecord| match record.setup.opponent() {
            Controller::Friend(login) => person.is_none_or(|person| person.login == **login),
            _ => false,
        };
        let games = storage.history().into_iter().flat_map(|history| &history.games);
        let last = games.map(|saved| &saved.record).find(is_theirs);
        let first = Choices { computer_starts: false, ..Choices::new(Game::FEATURED) };
        let login = person.map_or("anyone".into(), |person| person.login.clone());
        Self {
            choices: Choices { board: last.map_or(first.board, |it| it.setup.board()), ..first },
            friend: Some(Invitee { login, id: person.map(|person| person.id) }),
            coach: last.is_some_and(|last| last.setup.coach),
            clock: last.and_then(|last| Some(last.clock?.control)),
            has_chosen_first: false,
        }
    }

    /// Remembers these choices for the next time.
    pub(crate) fn remember(&self, storage: &mut Storage) {
        if storage.profile().choices(self.choices.board.game()) != Some(self.choices) {
            storage.change(Change::Choices(self.choices));
        }
    }

    /// Starts the game with `notes` said first, or sends the challenge.
    pub(crate) fn submit(&self, session: &mut Session, notes: Vec<Note>) -> Destination {
        let Choices { board, computer_starts, level, .. } = self.choices;
        let Some(friend) = &self.friend else {
            self.remember(&mut session.storage);
            return session.start(GameRecord::new(self.choices.setup()), notes);
        };
        let home = if computer_starts { Seat::Second } else { Seat::First };
        let setup =
            Setup::new(board.empty(), home, Controller::Friend(friend.login.as_str().into()));
        let setup = Setup { starter: Mark::X, coach: self.coach, level, ..setup };
        let game = GameRecord { clock: self.clock.map(Clock::new), ..GameRecord::new(setup) };
        let intent = match friend.id {
            Some(id) => Intent::Challenge(Whom::Person(id), game),
            None => Intent::Offer(Some(game)),
        };
        session.friends.intend(intent, &mut session.games);
        Destination::Lobby
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_player_starts_on_6x5_unless_they_have_said_otherwise() {
        let session = Session::for_test(None, std::time::Duration::ZERO);
        let mut form = Form::new(Choices::new(Game::TicTacToe), &session.storage);
        let mut computer_starts = |field, index| {
            form.set(field, index);
            form.choices.computer_starts
        };
        assert_eq!([3, 0, 3].map(|size| computer_starts(Field::Size, size)), [false, true, false]);
        computer_starts(Field::First, 1);
        assert_eq!([0, 3].map(|size| computer_starts(Field::Size, size)), [true, true]);
    }
}
