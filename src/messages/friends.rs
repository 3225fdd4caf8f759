//! What is said in the lobby, and in a game with a friend.

use super::{Note, Tone, board, list, refuse, side};
use crate::game::Board;
use crate::net::{
    Activity, CoachUse, Failure, FriendQuestion, Here, News, Obstacle, Online, OtherVersion,
    Proposal, RELEASE, TodayRow,
};
use crate::play::{GameRecord, Puzzle, Setup};
use crate::store::Tally;

/// Asked once, in the lobby.
pub(crate) const BE_VISIBLE: &str = "Be visible on every screen? Others on this host will see your \
    login, what you are doing and your daily result, and can challenge you.";

/// What an open offer is.
pub(crate) const OFFER: &str = "Anyone may take it, while you do a puzzle or play.";

/// Asked when `n` is pressed in a game with a friend.
pub(crate) const RESIGN: &str = "Resign this game?";

/// Asked before the game against `friend` is left while its clock runs.
pub(crate) fn abandon(friend: &str) -> String {
    format!("Leave your game with {friend}? Its clock is running, so you may lose on time.")
}

/// Tells of a game with a friend that ended while the player was not looking at it.
pub(crate) fn ended_unseen(record: &GameRecord) -> String {
    let setup = &record.setup;
    format!(
        "{} You {} your game of {} against {}.",
        super::ending(record),
        super::past_result(setup, record.outcome()),
        setup.board().info().name,
        super::opponent(setup.opponent())
    )
}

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
pub(crate) fn away(friend: Option<String>, is_timed: bool, cause: Option<Note>) -> Note {
    let more = match (cause, &friend) {
        (Some(cause), _) => format!(" {}", cause.text),
        (_, Some(_)) if is_timed => {
            " If you stay and they do not return, their clock runs out.".into()
        }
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
pub(crate) fn empty_lobby(Here { host, folder, .. }: &Here) -> String {
    format!(
        "Nobody else is here yet: on {host}, in {folder}. Tell a friend to run: trebles friends"
    )
}

/// How a friend on another host gets here.
pub(crate) fn elsewhere(here: &Here) -> String {
    format!("On another machine? Run: trebles friends --via {}", here.host)
}

/// What somebody is doing. The first word stands alone where there is little room.
pub(crate) fn activity(activity: Activity) -> String {
    match activity {
        Activity::Private => "here",
        Activity::Lobby => "waiting",
        Activity::Menu => "browsing the menu",
        Activity::Training => "training",
        Activity::Reviewing => "reviewing a game",
        Activity::Watching => "watching a game",
        Activity::Playing(board) => return format!("playing {}", board.info().name),
        Activity::WithFriend { .. } => "playing a friend",
    }
    .into()
}

/// What the menu says of the others, and of an offer of ours.
pub(crate) fn who_is_online(online: &Online, is_offering: bool) -> Option<String> {
    let names = online.logins.iter().map(|login| crate::text::shown(login, 12));
    match &online.offering {
        Some(login) => Some(format!("{login} offers a game")),
        None if is_offering => Some("your offer is open".into()),
        None => (names.len() > 0).then(|| first_few(names, online.count)),
    }
}

/// Says whether the player is visible from now on.
pub(crate) fn visibility(is_visible: bool) -> Note {
    let now = if is_visible { "You are visible" } else { "Others see you only among friends" };
    Note::plain(format!("{now}. Settings changes this."))
}

/// Says whether the challenges of `login` are ignored from now on.
pub(crate) fn ignoring(login: &str, is_ignored: bool) -> Note {
    Note::plain(format!(
        "Challenges from {login} are {}.",
        if is_ignored { "ignored" } else { "shown again" }
    ))
}

/// Says who must upgrade before `login` can be played.
pub(crate) fn other_version(login: &str, other: &OtherVersion) -> Note {
    let (age, remedy) = match other.is_newer {
        true => ("a newer one", "upgrade yours to play"),
        false => ("an older one", "ask them to upgrade and start it again"),
    };
    let theirs = other.release.as_deref().unwrap_or(age);
    Note::plain(format!(
        "{login} has another version of trebles, {theirs}, and you have {RELEASE}: {remedy}."
    ))
}

/// The terms of a game that is proposed, in which `friend` takes the other side.
pub(crate) fn terms(game: &GameRecord, friend: &str) -> String {
    let setup = &game.setup;
    let parts = [
        Some(board(setup.board())),
        setup.has_marks().then(|| "from a position".into()),
        game.clock.map(|clock| format!("clock {}", clock.control)),
        Some(if setup.is_local(setup.start.turn()) {
            "you start".into()
        } else {
            format!("{friend} starts")
        }),
        Some(format!("coach {}", if setup.coach { "on" } else { "off" })),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ") + "."
}

/// Says that our offer of `game` stands.
pub(crate) fn own_offer(game: &GameRecord) -> String {
    format!("You offer {} You need not wait here.", terms(game, "the other"))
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
        FriendQuestion::Proposal { from, what: Proposal::TakeBack } => {
            format!("{from} asks to take back a move. Agree?")
        }
        FriendQuestion::Proposal { from, what: Proposal::Rematch } => {
            format!("{from} offers a rematch, with sides swapped. Play?")
        }
        FriendQuestion::Challenge { from, game, takes_offer } => {
            let does = if *takes_offer { "takes your offer" } else { "challenges you" };
            format!("{from} {does}: {}", terms(game, from))
        }
    }
}

/// Said in line mode when a challenge goes away unanswered.
pub(crate) const LAPSED: &str = "That offer has lapsed.";

/// Says that we have asked the friend for something.
pub(crate) fn proposed(what: Proposal) -> Note {
    Note::plain(format!("You asked for {}.", name(what)))
}

fn name(what: Proposal) -> &'static str {
    match what {
        Proposal::TakeBack => "a take-back",
        Proposal::Rematch => "a rematch",
    }
}

/// The note for `news`, if it needs one beyond what the board shows. `setup` is the open game's.
pub(crate) fn news(news: &News, setup: Option<&Setup>) -> Option<Note> {
    Some(Note::plain(match news {
        News::Declined(by, what) => format!("{by} declined {}.", what.map_or("a game", name)),
        News::OfferGone(login) => format!("The offer of {login} is not open any more."),
        News::Corrected => {
            "The game had ended otherwise on the other side, and that stands.".into()
        }
        News::Withdrawn => LAPSED.into(),
        News::Gone(login) => format!("{login} left without answering."),
        News::Back(login) => return Some(Note::new(Tone::Good, format!("{login} is back."))),
        News::Replaced => "Another copy of trebles has taken this game over.".into(),
        News::Dropped(login) => format!("{login} broke the protocol, and was dropped."),
        News::UsedCoach(seat, aid) => {
            let help = match aid {
                CoachUse::Tip => "asked the coach for a tip",
                CoachUse::Values => "turned on the coach's values",
                CoachUse::BestPlay => "asked the coach to show best play",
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
pub(crate) fn obstacle(obstacle: Obstacle, board: Option<Board>) -> Note {
    Note::refusal(match (obstacle, board) {
        (Obstacle::Refused(refusal), Some(board)) => return refuse(refusal, board),
        (Obstacle::Away, _) => "That must wait until your friend returns.",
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
    (!rows.is_empty())
        .then(|| format!("Today here: {}.", first_few(rows.iter().take(3).map(entry), rows.len())))
}

/// "ada, alan and 3 more", for the `first` of this `total`.
fn first_few(first: impl ExactSizeIterator<Item = String>, total: usize) -> String {
    let more = total.saturating_sub(first.len());
    list(first.chain((more > 0).then(|| format!("{more} more"))))
}
