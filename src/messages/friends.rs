//! What is said in the lobby, and in a game with a friend.

use super::{Note, Tone, board, list, refuse, side};
use crate::game::Board;
use crate::net::{
    CoachUse, Failure, FriendQuestion, Here, News, Obstacle, Pairing, Proposal, TodayRow,
};
use crate::play::{self, Puzzle, Setup};
use crate::store::Tally;

/// Asked when `n` is pressed in a game with a friend.
pub(crate) const RESIGN: &str = "Resign this game?";

/// Said while another host is being reached.
pub(crate) const CONNECTING: &str = "Connecting...";

/// Says that an answer from `login` is awaited.
pub(crate) fn waiting_for(login: &str) -> String {
    format!("Waiting for {login} to answer.")
}

/// Says that a game of `login` is awaited, to watch it.
pub(crate) fn waiting_to_watch(login: &str) -> String {
    format!("Waiting for {login} to play a game.")
}

/// Says that the friend is not there, and why or what can be done. A watcher has no `friend`.
pub(crate) fn away(friend: Option<String>, failure: Option<&Failure>) -> Note {
    let more = match (failure, &friend) {
        (Some(failure), _) => format!(" {}", failed(failure).text),
        (_, Some(_)) => " The game is kept: wait, or leave and Continue later.".into(),
        _ => String::new(),
    };
    Note::new(Tone::Bad, format!("{} is away.{more}", friend.as_deref().unwrap_or("A player")))
}

/// Says that a player has gone from a finished game.
pub(crate) fn left(login: &str) -> Note {
    Note::plain(format!("{login} is away."))
}

/// Where we are and what to tell a friend, for a lobby with nobody else in it.
pub(crate) fn empty_lobby(here: &Here) -> [String; 3] {
    [
        format!("Nobody else is here yet: on {}, in {}.", here.host, here.folder),
        format!("Tell a friend on {} to run: trebles friends", here.host),
        elsewhere(here),
    ]
}

/// How a friend on another host gets here.
pub(crate) fn elsewhere(here: &Here) -> String {
    format!("On another machine? Run: trebles friends --via {}", here.host)
}

/// "ada and alan, Notakto".
pub(crate) fn pairing(pairing: &Pairing) -> String {
    format!("{}, {}", list(&pairing.players), pairing.board.info().name)
}

/// The results so far against one friend.
pub(crate) fn record(tally: Tally) -> String {
    let tied = if tally.ties > 0 { format!("{} tied, ", tally.ties) } else { String::new() };
    match tally.games() {
        0 => "You have not played each other yet.".into(),
        _ => format!("Between you: {} won, {tied}{} lost.", tally.wins, tally.losses),
    }
}

/// What a friend asks.
pub(crate) fn question(question: &FriendQuestion) -> String {
    match question {
        FriendQuestion::TakeBack { from } => format!("{from} asks to take back a move. Agree?"),
        FriendQuestion::Rematch { from } => {
            format!("{from} offers a rematch, with sides swapped. Play?")
        }
        FriendQuestion::Challenge { from, terms } => {
            let set = if terms.start.marked().is_empty() { "" } else { ", from a position" };
            let first = if terms.we_start { "You start".into() } else { format!("{from} starts") };
            let coach = if terms.coach { "allowed" } else { "off" };
            format!(
                "{from} challenges you: {}{set}. {first}, and the coach is {coach}. Play?",
                board(terms.start.board())
            )
        }
    }
}

/// Says that we have asked the friend for something.
pub(crate) fn asked(offer: Proposal) -> Note {
    Note::plain(format!("You asked for {}.", name(offer)))
}

fn name(offer: Proposal) -> &'static str {
    match offer {
        Proposal::Challenge => "a game",
        Proposal::TakeBack => "a take-back",
        Proposal::Rematch => "a rematch",
    }
}

/// The note for `news`, if it needs one beyond what the board shows. `setup` is the open game's.
pub(crate) fn news(news: &News, setup: Option<&Setup>) -> Option<Note> {
    Some(Note::plain(match news {
        News::Declined { by, what } => format!("{by} declined {}.", name(*what)),
        News::Withdrawn => "That offer has lapsed.".into(),
        News::Gone(login) => format!("{login} left without answering."),
        News::Back(login) => return Some(Note::new(Tone::Good, format!("{login} is back."))),
        News::Replaced => "Another copy of trebles has taken this game over.".into(),
        News::OtherVersion(login) => {
            format!("{login} has another version of trebles, and cannot be played.")
        }
        News::Dropped(login) => format!("{login} broke the protocol, and was dropped."),
        News::UsedCoach(seat, aid) => {
            let help = match aid {
                CoachUse::Tip => "asked the coach for a tip",
                CoachUse::Values => "turned on the coach's values",
                CoachUse::Move => "let the coach make a move",
            };
            format!("{} {help}.", side(setup?, *seat))
        }
        _ => return None,
    }))
}

/// Why the meeting place is out of reach.
pub(crate) fn failed(failure: &Failure) -> Note {
    let lead =
        if matches!(failure, Failure::Folder(_)) { "Friends" } else { "Cannot meet friends:" };
    Note::new(Tone::Bad, format!("{lead} {failure}."))
}

/// Why something was not done. `board` is that of the open game.
pub(crate) fn refusal(refusal: Obstacle, board: Option<Board>) -> Note {
    Note::refusal(match (refusal, board) {
        (Obstacle::NotYourTurn, Some(board)) => return refuse(play::Refusal::NotYourTurn, board),
        (Obstacle::Illegal(illegal), Some(board)) => {
            return refuse(play::Refusal::Illegal(illegal), board);
        }
        (Obstacle::Away, _) => "That must wait until your friend returns.",
        (Obstacle::NothingToTakeBack, _) => "You have no move to take back.",
        (Obstacle::Unanswered, _) => "That must wait until your friend answers.",
        (Obstacle::TooSoon, _) => "You have asked that three times already.",
        (Obstacle::Watching, _) => "You are only watching.",
        _ => "That person or game is not there any more.",
    })
}

/// Today's table, a line for each player. Equal scores share a place.
pub(crate) fn today_table(rows: &[TodayRow]) -> Vec<String> {
    if rows.is_empty() {
        return vec!["Nobody here has shared a result for today's puzzles yet.".into()];
    }
    let name = |row: &TodayRow| crate::text::shown(&row.name, 14);
    let width = rows.iter().map(|row| name(row).chars().count()).max().unwrap_or(0);
    let line = |row: &TodayRow| {
        let score = row.score;
        let is_level = |other: &TodayRow| {
            (other.score.solved, other.score.helped) == (score.solved, score.helped)
        };
        let place = 1 + rows.iter().position(is_level).unwrap_or(0);
        let remark = match Puzzle::DAILY.saturating_sub(score.played.into()) {
            0 if score.helped > 0 => format!(", {} helped", score.helped),
            0 => String::new(),
            left => format!(", {left} to go"),
        };
        let mark = if row.is_you { '>' } else { ' ' };
        let (name, solved) = (name(row), score.solved);
        format!("{mark}{place:>2} {name:<width$}  {solved} of {}{remark}", Puzzle::DAILY)
    };
    rows.iter().map(line).collect()
}

/// The top of today's table in a sentence, if anybody is in it.
pub(crate) fn today_summary(rows: &[TodayRow]) -> Option<String> {
    let entry = |row: &TodayRow| {
        format!("{} {}", if row.is_you { "you" } else { &row.name }, row.score.solved)
    };
    (!rows.is_empty()).then(|| format!("Today here: {}.", first_few(rows.iter().map(entry), 3)))
}

/// "ada, alan and 3 more".
fn first_few(items: impl ExactSizeIterator<Item = String>, shown: usize) -> String {
    let more = items.len().saturating_sub(shown);
    list(items.take(shown).chain((more > 0).then(|| format!("{more} more"))))
}
