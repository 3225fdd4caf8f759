//! The lines that players exchange. `docs/friends.md` describes them, and they are a promise.

use std::fmt;
use std::str::{FromStr, Split};

use super::bond::Token;
use super::shared::Story;
use super::{CoachUse, Proposal};
use crate::game::{Board, Cell, Game, Mark, Position, Rule, Seat, arrange};

/// Changes only if old and new could no longer play together.
pub(super) const VERSION: u32 = 1;

/// One line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Message {
    /// `copy` names a running game, and `door` its socket.
    Hello {
        copy: Token,
        door: Token,
    },
    Presence(Presence),
    Challenge(Token, Agreement),
    Accept(Token),
    Decline(Token),
    Withdraw(Token),
    Game(Token, Talk),
    Watch,
    Unwatch,
    Ping,
    /// Answers a ping, and ends a pause.
    Pong,
    /// The sender is about to be suspended.
    Pause,
    /// The receiver is dropped, and should not come back.
    Bye,
}

/// What someone is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    Busy,
    Waiting,
    /// `uid` and `copy` are the friend's.
    Playing {
        referee: bool,
        uid: u32,
        copy: Token,
        board: Board,
    },
}

/// A line about one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Talk {
    State(GameState),
    /// `fresh` says that the sender's game comes from a save.
    Seek {
        referee: bool,
        fresh: bool,
    },
    Rejoin {
        course: Story,
        proof: Proof,
        fresh: bool,
    },
    Over(Story, Proof),
    /// All the moves, ending with the new one. Offers too name the moves that they are about.
    Move(Vec<Cell>),
    Ask(Proposal, Vec<Cell>),
    Answer(Proposal, Vec<Cell>, bool),
    Resign,
    Coach(Seat, CoachUse),
    Leave,
    Replaced,
}

/// What is agreed before a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Agreement {
    pub(super) start: Position,
    pub(super) starter: Mark,
    pub(super) coach: bool,
    /// The seat of the challenger.
    pub(super) referee: Seat,
}

/// A whole game, from the referee. One that was read has passed the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct GameState {
    pub(super) setup: Agreement,
    pub(super) course: Story,
    pub(super) proof: Proof,
    pub(super) watchers: u8,
    pub(super) guest_away: bool,
}

/// Lets a referee who has lost a save trust the guest's copy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Proof {
    /// The number of take-backs.
    pub(super) undone: u32,
    pub(super) seal: Token,
}

/// Why a line is no message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unread {
    Junk,
    OtherVersion,
    /// A later release may have more verbs.
    UnknownVerb,
    /// It may have more boards too. The id is that of the challenge.
    UnknownBoard(Token),
}

const FLAGS: &[(bool, &str)] = &[(false, "0"), (true, "1")];
const ROLES: &[(bool, &str)] = &[(true, "referee"), (false, "guest")];
const MARKS: &[(Mark, &str)] = &[(Mark::X, "x"), (Mark::O, "o")];
const SEATS: &[(Seat, &str)] = &[(Seat::First, "first"), (Seat::Second, "second")];
const ENDINGS: &[(Option<Seat>, &str)] =
    &[(None, "-"), (Some(Seat::First), "first"), (Some(Seat::Second), "second")];
const OFFERS: &[(Proposal, &str)] =
    &[(Proposal::TakeBack, "takeback"), (Proposal::Rematch, "rematch")];
const AIDS: &[(CoachUse, &str)] =
    &[(CoachUse::Tip, "tip"), (CoachUse::Values, "values"), (CoachUse::Move, "move")];

impl FromStr for Message {
    type Err = Unread;

    fn from_str(line: &str) -> Result<Self, Unread> {
        let mut f = Fields(line.split(' '));
        Ok(match f.word()? {
            "trebles" if f.number::<u32>()? != VERSION => return Err(Unread::OtherVersion),
            "trebles" => Self::Hello { copy: f.token()?, door: f.token()? },
            "busy" => Self::Presence(Presence::Busy),
            "waiting" => Self::Presence(Presence::Waiting),
            "playing" => {
                let (referee, uid, copy) = (f.one_of(ROLES)?, f.number()?, f.token()?);
                let playing = |board| Presence::Playing { referee, uid, copy, board };
                Self::Presence(f.board()?.map_or(Presence::Busy, playing))
            }
            "challenge" => {
                let id = f.token()?;
                Self::Challenge(id, f.setup()?.ok_or(Unread::UnknownBoard(id))?)
            }
            "accept" => Self::Accept(f.token()?),
            "decline" => Self::Decline(f.token()?),
            "withdraw" => Self::Withdraw(f.token()?),
            "watch" => Self::Watch,
            "unwatch" => Self::Unwatch,
            "ping" => Self::Ping,
            "pong" => Self::Pong,
            "pause" => Self::Pause,
            "bye" => Self::Bye,
            "game" => Self::Game(f.token()?, f.talk()?),
            _ => return Err(Unread::UnknownVerb),
        })
    }
}

/// The rest of a line. Fields beyond those that are asked for are left to later releases.
struct Fields<'a>(Split<'a, char>);

impl<'a> Fields<'a> {
    fn word(&mut self) -> Result<&'a str, Unread> {
        self.0.next().filter(|word| !word.is_empty()).ok_or(Unread::Junk)
    }

    fn number<T: FromStr>(&mut self) -> Result<T, Unread> {
        self.word()?.parse().map_err(|_| Unread::Junk)
    }

    fn token(&mut self) -> Result<Token, Unread> {
        Token::parse(self.word()?).ok_or(Unread::Junk)
    }

    fn one_of<T: Copy>(&mut self, names: &[(T, &str)]) -> Result<T, Unread> {
        let word = self.word()?;
        names.iter().find(|named| named.1 == word).map(|named| named.0).ok_or(Unread::Junk)
    }

    fn board(&mut self) -> Result<Option<Board>, Unread> {
        let (game, size, rule) = (self.word()?, self.number()?, self.word()?);
        let known = Game::from_id(game).zip(Rule::from_id(rule));
        Ok(known.and_then(|(game, rule)| Board::new(game, size, rule).ok()))
    }

    fn setup(&mut self) -> Result<Option<Agreement>, Unread> {
        let Some(board) = self.board()? else { return Ok(None) };
        let (cells, starter) = (self.word()?, self.one_of(MARKS)?);
        let read = arrange::position(board.game(), board.rule(), cells, starter);
        let (start, _) = read.ok_or(Unread::Junk)?;
        if start.board() != board
            || start.outcome().is_some()
            || arrange::spell_position(&start, starter) != cells
        {
            return Err(Unread::Junk);
        }
        Ok(Some(Agreement {
            start,
            starter,
            coach: self.one_of(FLAGS)?,
            referee: self.one_of(SEATS)?,
        }))
    }

    fn moves(&mut self) -> Result<Vec<Cell>, Unread> {
        let cell = |text: &str| text.parse().map(|index: u8| Cell::new(index.into()));
        match self.word()? {
            "-" => Ok(Vec::new()),
            list => list.split(',').map(cell).collect::<Result<_, _>>().map_err(|_| Unread::Junk),
        }
    }

    fn course(&mut self) -> Result<(Story, Proof), Unread> {
        let course = Story { moves: self.moves()?, resigned: self.one_of(ENDINGS)? };
        Ok((course, Proof { undone: self.number()?, seal: self.token()? }))
    }

    fn talk(&mut self) -> Result<Talk, Unread> {
        Ok(match self.word()? {
            "state" => {
                let (setup, (course, proof)) = (self.setup()?, self.course()?);
                let setup = setup.filter(|s| course.is_legal(&s.start)).ok_or(Unread::Junk)?;
                let (watchers, guest_away) = (self.number()?, self.one_of(FLAGS)?);
                Talk::State(GameState { setup, course, proof, watchers, guest_away })
            }
            "seek" => Talk::Seek { referee: self.one_of(ROLES)?, fresh: self.one_of(FLAGS)? },
            "rejoin" => {
                let (course, proof) = self.course()?;
                Talk::Rejoin { course, proof, fresh: self.one_of(FLAGS)? }
            }
            "over" => self.course().map(|(course, proof)| Talk::Over(course, proof))?,
            "move" => Talk::Move(self.moves()?),
            "ask" => Talk::Ask(self.one_of(OFFERS)?, self.moves()?),
            "answer" => Talk::Answer(self.one_of(OFFERS)?, self.moves()?, self.one_of(FLAGS)?),
            "resign" => Talk::Resign,
            "coach" => Talk::Coach(self.one_of(SEATS)?, self.one_of(AIDS)?),
            "leave" => Talk::Leave,
            "replaced" => Talk::Replaced,
            _ => return Err(Unread::UnknownVerb),
        })
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hello { copy, door } => write!(f, "trebles {VERSION} {copy} {door}"),
            Self::Presence(Presence::Busy) => f.write_str("busy"),
            Self::Presence(Presence::Waiting) => f.write_str("waiting"),
            Self::Presence(Presence::Playing { referee, uid, copy, board }) => {
                write!(f, "playing {} {uid} {copy} {}", name(ROLES, referee), of_board(*board))
            }
            Self::Challenge(id, setup) => write!(f, "challenge {id} {}", of_setup(setup)),
            Self::Accept(id) => write!(f, "accept {id}"),
            Self::Decline(id) => write!(f, "decline {id}"),
            Self::Withdraw(id) => write!(f, "withdraw {id}"),
            Self::Game(id, talk) => write!(f, "game {id} {}", of_talk(talk)),
            Self::Watch => f.write_str("watch"),
            Self::Unwatch => f.write_str("unwatch"),
            Self::Ping => f.write_str("ping"),
            Self::Pong => f.write_str("pong"),
            Self::Pause => f.write_str("pause"),
            Self::Bye => f.write_str("bye"),
        }
    }
}

fn of_talk(talk: &Talk) -> String {
    let words: &[&str] = match talk {
        Talk::State(GameState { setup, course, proof, watchers, guest_away }) => {
            let away = name(FLAGS, guest_away);
            &["state", &of_setup(setup), &of_course(course, proof), &watchers.to_string(), away]
        }
        Talk::Seek { referee, fresh } => &["seek", name(ROLES, referee), name(FLAGS, fresh)],
        Talk::Rejoin { course, proof, fresh } => {
            &["rejoin", &of_course(course, proof), name(FLAGS, fresh)]
        }
        Talk::Over(course, proof) => &["over", &of_course(course, proof)],
        Talk::Move(moves) => &["move", &of_moves(moves)],
        Talk::Ask(offer, moves) => &["ask", name(OFFERS, offer), &of_moves(moves)],
        Talk::Answer(offer, moves, yes) => {
            &["answer", name(OFFERS, offer), &of_moves(moves), name(FLAGS, yes)]
        }
        Talk::Resign => &["resign"],
        Talk::Coach(seat, aid) => &["coach", name(SEATS, seat), name(AIDS, aid)],
        Talk::Leave => &["leave"],
        Talk::Replaced => &["replaced"],
    };
    words.join(" ")
}

fn name<T: PartialEq>(names: &[(T, &'static str)], value: &T) -> &'static str {
    names.iter().find(|named| named.0 == *value).map_or("-", |named| named.1)
}

fn of_board(board: Board) -> String {
    format!("{} {} {}", board.info().id, board.size(), board.rule().id())
}

fn of_setup(Agreement { start, starter, coach, referee }: &Agreement) -> String {
    let (board, cells) = (of_board(start.board()), arrange::spell_position(start, *starter));
    [&board, &cells, name(MARKS, starter), name(FLAGS, coach), name(SEATS, referee)].join(" ")
}

fn of_moves(moves: &[Cell]) -> String {
    let cells: Vec<String> = moves.iter().map(Cell::to_string).collect();
    if cells.is_empty() { "-".into() } else { cells.join(",") }
}

fn of_course(Story { moves, resigned }: &Story, Proof { undone, seal }: &Proof) -> String {
    format!("{} {} {undone} {seal}", of_moves(moves), name(ENDINGS, resigned))
}
