//! The choices before a game or a challenge, each a selector with a few options.

use super::{Destination, LobbyGoal, Session, Storage};
use crate::game::{Board, Game, Mark, Rule};
use crate::messages::{self, Note};
use crate::net::{Person, Terms, Whom};
use crate::play::{Choices, GameRecord, Level};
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
    Coach,
}

/// The choices for a game, at this keyboard or against a friend.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    /// Against a friend, the friend takes the computer's part in these.
    pub(crate) choices: Choices,
    pub(crate) friend: Option<Person>,
    coach: bool,
}

impl Form {
    /// The fields that matter now.
    pub(crate) fn fields(&self) -> Vec<Field> {
        use Field::*;
        let mut fields = match self.friend {
            Some(_) => vec![Game, Size, Rule, First, Coach],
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
                Selector::new(
                    "Level",
                    &Level::ALL.map(|level| (level.id(), about(level))),
                    level as usize,
                )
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
            Field::Coach => {
                let allowed = "Either of you may use t, v and c, and the other is told.";
                let options = [("off", "No tips, values or computer moves."), ("allowed", allowed)];
                Selector::new("Coach", &options, self.coach.into())
            }
        }
    }

    /// Turns `field` to the option at `index`, with a note if that moved the size.
    pub(crate) fn set(&mut self, field: Field, index: usize) -> Option<Note> {
        let (board, choices) = (self.choices.board, &mut self.choices);
        match field {
            Field::Game => choices.board = Board::usual(*Game::ALL.get(index)?),
            Field::Size => choices.board = Board::all(board.game(), board.rule()).nth(index)?,
            Field::Opponent => choices.two_players = index == 1,
            Field::Level => choices.level = *Level::ALL.get(index)?,
            Field::First => choices.computer_starts = index == 1,
            Field::Rule => return self.reshape(board.size(), *Rule::ALL.get(index)?),
            Field::Coach => self.coach = index == 1,
        }
        None
    }

    /// Whether its size is a number that can be typed.
    pub(crate) fn takes_number(&self) -> bool {
        self.choices.board.game().cells_in(1).is_some()
    }

    /// Sets the size to this number of cells or boards, with a note if it had to be moved.
    pub(crate) fn set_number(&mut self, number: usize) -> Option<Note> {
        let board = self.choices.board;
        self.reshape(board.game().cells_in(number)?, board.rule())
    }

    fn reshape(&mut self, size: usize, rule: Rule) -> Option<Note> {
        self.choices.board = Board::nearest(self.choices.board.game(), size, rule);
        (self.choices.board.size() != size).then(|| messages::using(self.choices.board))
    }

    /// The choices last made for the game of `first`, or else `first`.
    pub(crate) fn new(first: Choices, storage: &Storage) -> Self {
        let choices = storage.profile().choices(first.board.game()).unwrap_or(first);
        Self { choices, friend: None, coach: false }
    }

    /// The choices for challenging `person`.
    pub(crate) fn challenge(person: Person, storage: &Storage) -> Self {
        let first = Self::new(Choices::new(Game::ConnectFour), storage).choices;
        Self {
            choices: Choices { computer_starts: false, ..first },
            friend: Some(person),
            coach: false,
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
        let terms = Terms {
            start: board.empty(),
            starter: Mark::X,
            we_start: !computer_starts,
            coach: self.coach,
        };
        let goal = LobbyGoal::Challenge(Whom::Peer(friend.id), terms, level);
        session.friends.pursue(goal, &mut session.games);
        Destination::Lobby
    }
}
