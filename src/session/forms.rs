//! The choices before a game or a challenge, each a selector with a few options.

use strum::VariantArray;

use super::{
    Choice, Destination, Dialogue, Meaning, Page, Picture, Preview, Row, Selector, Session,
    Shortcut, Source, Storage, Value,
};
use crate::game::{Board, Game, Geometry, Mark, Rule, Seat};
use crate::messages::{self, Note};
use crate::net::{Intent, Person, PersonId, Whom};
use crate::play::{Choices, Clock, Controller, GameRecord, Level, Setup, TimeControl};
use crate::store::Change;

/// How line mode asks which selector to change.
pub(super) const CHANGE_WHICH: &str = "Change which? (number or name; Enter goes back)";

/// One of the choices on a [`Form`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Field {
    Game,
    Size,
    Opponent,
    Level,
    First,
    Rule,
    Clock,
    Coach,
}

/// What the choices are for.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Purpose {
    Start,
    /// Line mode starts a game without asking, so its choices are made beforehand.
    Remember,
    /// With no `id`, it is an offer to anyone.
    Challenge {
        login: String,
        id: Option<PersonId>,
    },
}

/// The page of choices for a game, at this keyboard or against a friend. Its first row leads on,
/// so that Enter, Enter plays.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    purpose: Purpose,
    /// Against a friend, the friend takes the computer's part in these.
    pub(super) choices: Choices,
    coach: bool,
    clock: Option<TimeControl>,
    /// Whether the player has said who starts. Until then, that follows the size.
    has_chosen_first: bool,
    /// Whether the selected row has just been changed, so that Enter leads on.
    has_changed_row: bool,
    /// Says that the last change moved the size into range.
    note: Option<Note>,
}

impl Form {
    /// The choices before `game`, as they were last made.
    pub(super) fn start(game: Game, session: &Session) -> Self {
        let choices = session.last_choices(game);
        Self {
            purpose: Purpose::Start,
            choices,
            coach: false,
            clock: None,
            has_chosen_first: choices.computer_starts != choices.board.computer_starts(),
            has_changed_row: false,
            note: None,
        }
    }

    /// The same, with each change remembered at once.
    pub(super) fn defaults(game: Game, session: &Session) -> Self {
        Self { purpose: Purpose::Remember, ..Self::start(game, session) }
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
            purpose: Purpose::Challenge { login, id: person.map(|person| person.id) },
            choices: Choices { board: last.map_or(first.board, |it| it.setup.board()), ..first },
            coach: last.is_some_and(|last| last.setup.coach),
            clock: last.and_then(|last| Some(last.clock?.control)),
            has_chosen_first: false,
            has_changed_row: false,
            note: None,
        }
    }

    fn is_challenge(&self) -> bool {
        matches!(self.purpose, Purpose::Challenge { .. })
    }

    /// The field in `row`.
    fn field(&self, row: usize) -> Option<Field> {
        self.fields().get(row.checked_sub(1)?).copied()
    }

    /// The fields that matter now.
    fn fields(&self) -> Vec<Field> {
        use Field::*;
        let mut fields = match self.purpose {
            Purpose::Challenge { .. } => vec![Game, Size, Rule, First, Clock, Coach],
            _ if self.choices.two_players => vec![Size, Opponent, Level, Rule],
            _ => vec![Size, Opponent, Level, First, Rule],
        };
        let reversible = self.choices.board.game().has(crate::game::Rule::Misere);
        let has_sizes = self.choices.board.info().size_option.is_some();
        fields.retain(|&field| (field != Rule || reversible) && (field != Size || has_sizes));
        fields
    }

    fn selector(&self, field: Field) -> Selector {
        let Choices { board, two_players, computer_starts, level } = self.choices;
        match field {
            Field::Game => {
                let options = Game::ALL.map(|game| (game.info().name, game.info().blurb));
                Selector::new("Game", &options, board.game() as usize)
            }
            Field::Size => {
                let (aim, boards) =
                    (messages::aim(board), || Board::all(board.game(), board.rule()));
                let label = board.info().size_option.map_or("Size", |option| option.label);
                let options: Vec<_> = boards().map(|it| (it.size_name(), aim.as_str())).collect();
                let chosen = boards().position(|own| own == board).unwrap_or(0);
                Selector {
                    is_number: self.takes_number(),
                    ..Selector::new(label, &options, chosen)
                }
            }
            Field::Opponent => {
                let human = "Two players at one keyboard. Either may press c to have a move made.";
                let options = [("computer", "You against the computer."), ("human", human)];
                Selector::new("Opponent", &options, two_players.into())
            }
            Field::Level => {
                let options = Level::VARIANTS
                    .iter()
                    .map(|&level| (level.id(), messages::level_description(level)));
                Selector::new("Level", &Vec::from_iter(options), level as usize)
            }
            Field::First => {
                let other = match self.is_challenge() {
                    true => ("friend", "Your friend moves first."),
                    false => ("computer", "The computer moves first."),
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
                let about =
                    "Minutes for each side, plus seconds for each move. Whoever runs out loses.";
                let option = |clock: &Option<TimeControl>| match clock {
                    Some(clock) => (clock.to_string(), about),
                    None => ("none".into(), "Take as long as you like."),
                };
                let clocks = self.clocks();
                let chosen = clocks.iter().position(|&clock| clock == self.clock).unwrap_or(0);
                Selector::new("Clock", &Vec::from_iter(clocks.iter().map(option)), chosen)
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
    fn set(&mut self, field: Field, index: usize) -> Option<Note> {
        let follows_size = !self.is_challenge() && !self.has_chosen_first;
        let (board, choices) = (self.choices.board, &mut self.choices);
        match field {
            Field::Game => choices.board = Board::usual(*Game::ALL.get(index)?),
            Field::Size => {
                choices.board = Board::all(board.game(), board.rule()).nth(index)?;
                if follows_size {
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
    fn takes_number(&self) -> bool {
        self.choices.board.game().size_step().is_some()
    }

    /// Sets the size to this number of cells or boards, with a note if it had to be moved.
    fn set_number(&mut self, number: usize) -> Option<Note> {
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

    /// Starts the game or sends the challenge.
    fn submit(&mut self, session: &mut Session) -> Destination {
        let (login, id) = match &self.purpose {
            Purpose::Start => return session.play_with(self.choices, self.note.take()),
            Purpose::Remember => return Destination::Settings,
            Purpose::Challenge { login, id } => (login, id),
        };
        let Choices { board, computer_starts, level, .. } = self.choices;
        let home = if computer_starts { Seat::Second } else { Seat::First };
        let setup = Setup::new(board.empty(), home, Controller::Friend(login.as_str().into()));
        let setup = Setup { starter: Mark::X, coach: self.coach, level, ..setup };
        let game = GameRecord { clock: self.clock.map(Clock::new), ..GameRecord::new(setup) };
        let intent = match *id {
            Some(id) => Intent::Challenge(Whom::Person(id), game),
            None => Intent::Offer(Some(game)),
        };
        session.friends.intend(intent, &mut session.games);
        Destination::Lobby
    }
}

impl Source for Form {
    fn page<'a>(&'a self, selected: usize, _: &'a Session) -> Page<'a> {
        let board = self.choices.board;
        let (title, button, verb, question) = match &self.purpose {
            Purpose::Challenge { login, .. } => {
                let question = "Change which? (number or name; Enter sends it)";
                (format!("Challenge {login}"), "Challenge", "send", question)
            }
            _ => (board.info().name.into(), "Start", "start", CHANGE_WHICH),
        };
        let mut rows = vec![Row { verb, ..Row::new(button, Value::Button) }];
        rows.extend(self.fields().into_iter().map(|field| Row::selector(self.selector(field))));
        if let Some(row) = rows.get_mut(selected).filter(|_| self.has_changed_row) {
            row.verb = verb;
        }
        let text = match (self.field(selected), board.geometry()) {
            (Some(field), _) => self.selector(field).about,
            (None, Geometry::Strip | Geometry::Grids) => {
                format!("Both sides place x. {}", messages::aim(board))
            }
            (None, Geometry::Grid | Geometry::Frame) => messages::aim(board),
        };
        let shortcuts = vec![Shortcut("", 0, Meaning::Choose(0, Choice::Open))];
        Page {
            title,
            rows: rows.into(),
            preview: Some(Preview::new(
                messages::board(board),
                Picture::Position(board.empty()),
                text,
            )),
            actions: Vec::from_iter(self.takes_number().then_some((Choice::Number(0), "set size"))),
            status: Vec::from_iter(self.note.clone()),
            dialogue: Dialogue { first_number: 0, shortcuts, ..Dialogue::asking(question) },
            ..Page::default()
        }
    }

    fn choose(&mut self, row: usize, choice: Choice, session: &mut Session) -> Option<Destination> {
        self.note = match (choice, self.field(row)) {
            (Choice::Open, Some(field)) if !self.has_changed_row => {
                self.set(field, self.selector(field).turned(true))
            }
            (Choice::Open, _) => return Some(self.submit(session)),
            (Choice::Set(option), Some(field)) => self.set(field, option),
            (Choice::Number(number), _) => self.set_number(number),
            _ => return None,
        };
        self.has_changed_row = true;
        if self.purpose == Purpose::Remember {
            session.remember(self.choices);
        }
        None
    }

    fn leave_row(&mut self) {
        (self.has_changed_row, self.note) = (false, None);
    }
}

impl Session {
    /// The choices last made for `game`. Whoever comes by the menu is most likely alone, so at
    /// first every game is against the computer.
    pub(crate) fn last_choices(&self, game: Game) -> Choices {
        let first = Choices { two_players: false, ..Choices::new(game) };
        self.storage.profile().choices(game).unwrap_or(first)
    }

    /// Starts a game with `note` said first, and remembers its `choices` for the next time.
    pub(crate) fn play_with(&mut self, choices: Choices, note: Option<Note>) -> Destination {
        self.remember(choices);
        self.start(GameRecord::new(choices.setup()), Vec::from_iter(note))
    }

    fn remember(&mut self, choices: Choices) {
        if self.storage.profile().choices(choices.board.game()) != Some(choices) {
            self.storage.change(Change::Choices(choices));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_player_starts_on_6x5_unless_they_have_said_otherwise() {
        let session = Session::for_test(None, std::time::Duration::ZERO);
        let mut form = Form::start(Game::TicTacToe, &session);
        let mut computer_starts = |field, index| {
            form.set(field, index);
            form.choices.computer_starts
        };
        assert_eq!([3, 0, 3].map(|size| computer_starts(Field::Size, size)), [false, true, false]);
        computer_starts(Field::First, 1);
        assert_eq!([0, 3].map(|size| computer_starts(Field::Size, size)), [true, true]);
    }
}
