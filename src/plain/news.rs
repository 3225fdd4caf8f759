//! What a full screen would keep in view. Lines cannot be redrawn, so only what changes is said.

use super::page::listing;
use crate::game::Position;
use crate::messages::friends as say;
use crate::session::{Focus, GameHandle, GameOver, Layout, OpenPage, Prompt, Session};

/// How things stand in the game, or on the page.
#[derive(Default)]
pub(super) struct Situation {
    pub(super) position: Option<Position>,
    /// The page as a list.
    listing: Option<String>,
    /// The rows of a live page, less their details, which change too often to be said.
    outline: Vec<(String, &'static str)>,
    paragraphs: Vec<String>,
    prompt: Option<Prompt>,
}

impl Situation {
    /// How things stand now in `focus`, or on the page that is `open`.
    pub(super) fn of(session: &Session, focus: Option<Focus>, open: Option<&OpenPage>) -> Self {
        let prompt = session.prompt().filter(|prompt| !prompt.is_aside);
        let mut now = Self { position: session.position_of(focus), prompt, ..Self::default() };
        if let Some(Focus::Game(handle)) = focus {
            now.paragraphs = game_paragraphs(session, handle);
        }
        if let Some(open) = open {
            let page = open.page(session);
            now.listing = listing(&page, open.selected());
            if page.layout == Layout::Live {
                now.outline.extend(page.rows.iter().map(|row| (row.name, row.verb)));
            }
            let question = page.question.filter(|_| now.prompt.is_none());
            let question = question.map(|text| format!("{text} Type yes or no whenever you like."));
            now.paragraphs.extend(page.status.into_iter().map(|note| note.text).chain(question));
        }
        now
    }

    /// Whether it differs from `before` in anything that is worth an interruption.
    pub(super) fn is_news(&self, before: &Self) -> bool {
        (self.position, &self.outline, &self.paragraphs, &self.prompt)
            != (before.position, &before.outline, &before.paragraphs, &before.prompt)
    }

    /// The paragraphs that bring a player up to date who was last told of `before`.
    pub(super) fn since(&self, before: &Self) -> Vec<String> {
        let list = self
            .listing
            .iter()
            .filter(|_| before.listing.is_none() || self.outline != before.outline);
        let fresh = self.paragraphs.iter().filter(|text| !before.paragraphs.contains(text));
        list.chain(fresh).cloned().collect()
    }
}

/// What is said in the middle of any question, which then goes on.
#[derive(Default, PartialEq)]
pub(super) struct Asides {
    pub(super) challenge: Option<String>,
    /// Only at the menu.
    online: Option<String>,
    notice: Option<String>,
}

impl Asides {
    /// The asides of this moment.
    pub(super) fn of(session: &Session, is_at_menu: bool) -> Self {
        let challenge = session.prompt().filter(|prompt| prompt.is_aside).map(|prompt| prompt.text);
        Self {
            challenge,
            online: session.status().online.filter(|_| is_at_menu),
            notice: session.notice().map(Into::into),
        }
    }

    /// The lines that bring a player up to date who was last told of `before`.
    pub(super) fn since(&self, before: &Self) -> Vec<String> {
        let online = self.online.as_ref().filter(|_| self.online != before.online);
        let challenge = (self.challenge != before.challenge).then(|| match &self.challenge {
            Some(text) => format!("{text} (accept, decline or ignore; or just go on)"),
            None => say::LAPSED.into(),
        });
        [self.notice.clone(), online.map(|online| format!("{online}.")), challenge]
            .into_iter()
            .flatten()
            .collect()
    }
}

/// The result, a friend's absence and the watchers.
fn game_paragraphs(session: &Session, handle: GameHandle) -> Vec<String> {
    let Some(game) = session.game_view(handle) else { return Vec::new() };
    let result = GameOver::of(session, handle).map(|over| {
        let mut lines = vec![format!("{}! {}", over.result, over.ending)];
        lines.extend(over.notes.into_iter().map(|note| note.text));
        lines.extend((!game.score.is_empty()).then(|| format!("Score: {}", game.score.join(", "))));
        lines.join("\n")
    });
    let (absence, audience) =
        (game.absence.map(|note| note.text), game.audience.map(|it| it + "."));
    [result, absence, audience].into_iter().flatten().collect()
}
