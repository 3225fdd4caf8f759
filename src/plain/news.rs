//! What a full screen would keep in view. Lines cannot be redrawn, so only what changes is said.

use crate::game::Position;
use crate::messages::friends as say;
use crate::play::Match;
use crate::session::{Focus, GameHandle, GameOver, LobbyRow, LobbyView, Prompt, Session};

/// How things stand in the game or the lobby.
#[derive(Default, PartialEq)]
pub(super) struct Situation {
    pub(super) position: Option<Position>,
    /// The rows of the lobby, less what each person is doing, which changes too often to be said.
    rows: Option<Vec<(String, &'static str)>>,
    paragraphs: Vec<String>,
    prompt: Option<Prompt>,
}

impl Situation {
    /// How things stand in `focus` now.
    pub(super) fn of(session: &Session, focus: Option<Focus>) -> Self {
        let position = focus.and_then(|focus| session.match_of(focus)).map(Match::position);
        let prompt = session.prompt().filter(|prompt| !prompt.is_aside);
        let (rows, paragraphs) = match focus {
            Some(Focus::Game(handle)) => (None, game_paragraphs(session, handle)),
            Some(Focus::Lobby) => {
                let lobby = LobbyView::of(session);
                let rows = lobby.rows.iter().map(|row| (row.name(), row.verb())).collect();
                let visibility = (lobby.offers_visibility && prompt.is_none())
                    .then(|| format!("{} Type yes or no whenever you like.", say::BE_VISIBLE));
                let status = lobby.status.into_iter().map(|note| note.text);
                (Some(rows), status.chain(visibility).collect())
            }
            _ => (None, Vec::new()),
        };
        Self { position, rows, paragraphs, prompt }
    }

    /// The paragraphs that bring a player up to date who was last told of `before`.
    pub(super) fn since(&self, before: &Self, session: &Session) -> Vec<String> {
        let list = (self.rows.is_some() && self.rows != before.rows).then(|| lobby_list(session));
        let fresh = self.paragraphs.iter().filter(|text| !before.paragraphs.contains(text));
        list.flatten().into_iter().chain(fresh.cloned()).collect()
    }
}

/// What is said in the middle of any question, which then goes on.
#[derive(Default, PartialEq)]
pub(super) struct Asides {
    pub(super) challenge: Option<String>,
    /// Only at the menu.
    online: Option<String>,
}

impl Asides {
    /// The asides of this moment.
    pub(super) fn of(session: &Session, is_at_menu: bool) -> Self {
        let challenge = session.prompt().filter(|prompt| prompt.is_aside).map(|prompt| prompt.text);
        Self { challenge, online: session.friends.online().filter(|_| is_at_menu) }
    }

    /// The lines that bring a player up to date who was last told of `before`.
    pub(super) fn since(&self, before: &Self) -> Vec<String> {
        let online = self.online.as_ref().filter(|_| self.online != before.online);
        let challenge = (self.challenge != before.challenge).then(|| match &self.challenge {
            Some(text) => format!("{text} (accept, decline or ignore; or just go on)"),
            None => say::LAPSED.into(),
        });
        online.map(|online| format!("{online}.")).into_iter().chain(challenge).collect()
    }
}

/// The result, a friend's absence and the watchers.
fn game_paragraphs(session: &Session, handle: GameHandle) -> Vec<String> {
    let result =
        session.games.get(handle).zip(GameOver::of(session, handle)).map(|(game, over)| {
            let score = session.games.score(game.setup()).join(", ");
            let mut lines = vec![format!("{}! {}", over.result, over.ending)];
            lines.extend(over.notes.into_iter().map(|note| note.text));
            lines.extend((!score.is_empty()).then(|| format!("Score: {score}")));
            lines.join("\n")
        });
    let absence = session.friends.absence(handle, &session.games).map(|note| note.text);
    let audience = session.friends.audience(handle).map(|audience| audience + ".");
    [result, absence, audience].into_iter().flatten().collect()
}

/// Where we are and who else is, once that is known.
fn lobby_list(session: &Session) -> Option<String> {
    let lobby = LobbyView::of(session);
    let here = lobby.here.as_ref()?;
    let row = |(number, row): (usize, &LobbyRow)| match row {
        LobbyRow::Game(_) => {
            format!("{number:>3}  {}: playing. {}", row.name(), row.describe(session))
        }
        LobbyRow::Offer(_) => format!("{number:>3}  {}. {}", row.name(), row.describe(session)),
        _ => format!(
            "{number:>3}  {}: {}. {}",
            row.name(),
            row.doing(session),
            row.describe(session)
        ),
    };
    let mut lines = vec![format!("\nFriends on {}. You are {}.", here.host, here.login)];
    lines.extend(lobby.rows.iter().enumerate().map(row));
    if lobby.is_empty() {
        lines.extend([say::empty_lobby(here), say::elsewhere(here)]);
    }
    Some(lines.join("\n"))
}
