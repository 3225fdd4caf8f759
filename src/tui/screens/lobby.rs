//! The lobby: who is here and what they are doing.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Context, Go, View, back_or_help, with_common_hints};
use crate::messages::{self, Note, friends as say};
use crate::net::PersonId;
use crate::session::{Focus, LobbyRow, LobbyView, Session};
use crate::tui::canvas::{Canvas, below, centred, shorten};
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::preview::{self, Preview};
use crate::tui::widgets::{BoardView, list, notes};

/// The columns of a row of the list.
const ROW_WIDTH: u16 = 31;

/// The screen of the lobby.
#[derive(Default)]
pub(in crate::tui) struct LobbyScreen {
    /// Whom the selected row is about, since the list changes under it. `None` is the offer.
    selected: Option<PersonId>,
    /// Until a key or an arrival settles it, the selection waits for the first to come.
    is_settled: bool,
    notes: Vec<Note>,
}

impl LobbyScreen {
    fn index(&self, rows: &[LobbyRow]) -> usize {
        rows.iter().position(|row| row.id() == self.selected).unwrap_or(0)
    }

    /// The messages under the list: what is going on, or else advice.
    fn notes(&self, lobby: &LobbyView) -> Vec<Note> {
        let mut notes = [&lobby.status[..], &self.notes].concat();
        if let Some(here) = &lobby.here {
            notes.extend(lobby.is_empty().then(|| Note::plain(say::empty_lobby(here))));
            let advice = match lobby.offers_visibility && !lobby.is_empty() {
                true => format!("{} (y or n)", say::BE_VISIBLE),
                false => say::elsewhere(here),
            };
            notes.extend(
                (notes.len() <= usize::from(lobby.is_empty())).then(|| Note::plain(advice)),
            );
        }
        notes
    }
}

impl View for LobbyScreen {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        self.notes.clear();
        let session = &mut *context.session;
        let lobby = LobbyView::of(session);
        let mut index = self.index(&lobby.rows);
        let is_chosen = list::navigate(&mut index, lobby.rows.len(), action);
        let row = lobby.rows.get(index);
        self.selected = row.and_then(LobbyRow::id);
        self.is_settled |= !lobby.is_empty();
        match action {
            Action::Back if lobby.is_waiting => LobbyView::stop_waiting(session),
            Action::Yes | Action::New if lobby.offers_visibility => {
                LobbyView::choose_visibility(action == Action::Yes, session);
            }
            Action::Ignore => row?.switch_ignored(session),
            _ if is_chosen => return row?.choose(session).map(Go::Choose),
            _ => return back_or_help(action),
        }
        None
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (lobby, look) = (LobbyView::of(session), canvas.look);
        let foot = if canvas.body.height > 14 { 3 } else { 2 };
        let size =
            preview::size(Rect { height: canvas.body.height - foot, ..canvas.body }.as_size());
        let whole = centred(canvas.body, size.width, size.height + foot);
        let index = self.index(&lobby.rows);
        // With nothing else to show, a failure may take all the rows that it needs.
        let Some(row) = lobby.rows.get(index) else {
            return notes::draw(canvas, centred(whole, whole.width, 8), &self.notes(&lobby));
        };
        let line = |row: &LobbyRow| {
            let name = shorten(&row.name(), ROW_WIDTH - 8);
            let room = ROW_WIDTH - name.width() as u16;
            let doing = row.doing(session);
            let doing = if doing.width() < room.into() {
                &doing
            } else {
                doing.split(' ').next().unwrap_or("")
            };
            let has_offer = matches!(row, LobbyRow::Person(person) if person.offer.is_some());
            let style = if has_offer { look.good } else { look.quiet };
            Line::from(vec![
                Span::raw(name),
                Span::styled(format!("{doing:>0$}", room.into()), style),
            ])
        };
        let title = match row {
            LobbyRow::Offer(_) => row.name(),
            _ => format!("{} {}", messages::capital(row.verb()), row.name()),
        };
        let preview = Preview::new(
            title,
            BoardView::plain(row.board(session).empty()),
            row.describe(session),
        );
        let rows: Vec<_> = lobby.rows.iter().map(line).collect();
        preview::draw(canvas, Rect { height: size.height, ..whole }, &rows, index, &preview);
        // A question takes the place of the messages.
        let shown = if session.prompt().is_some() { Vec::new() } else { self.notes(&lobby) };
        notes::draw(canvas, below(whole, size.height), &shown);
    }

    fn title(&self, session: &Session) -> String {
        LobbyView::of(session)
            .here
            .map_or("Friends".into(), |here| format!("Friends on {}", here.host))
    }

    fn details(&self, session: &Session) -> Vec<String> {
        let login = LobbyView::of(session).here.map(|here| format!("you are {}", here.login));
        login.into_iter().chain(session.friends.online()).collect()
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        let (lobby, mut hints) = (LobbyView::of(session), Vec::new());
        if let Some(row) = lobby.rows.get(self.index(&lobby.rows)) {
            hints.extend([(Action::Up, "move"), (Action::Confirm, row.verb())]);
            let ignore = if row.is_ignored(session) { "stop ignoring" } else { "ignore" };
            hints.extend(matches!(row, LobbyRow::Person(_)).then_some((Action::Ignore, ignore)));
        }
        let relabel = |(action, label)| match action {
            Action::Back if lobby.is_waiting => (action, "stop waiting"),
            _ => (action, label),
        };
        with_common_hints(&hints).into_iter().map(relabel).collect()
    }

    fn focus(&self) -> Option<Focus> {
        Some(Focus::Lobby)
    }

    fn add_notes(&mut self, notes: Vec<Note>) {
        if !notes.is_empty() {
            self.notes = notes;
        }
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Go> {
        let rows = LobbyView::of(context.session).rows;
        if !self.is_settled || rows.len() == 1 {
            (self.selected, self.is_settled) = (rows.get(1).and_then(LobbyRow::id), rows.len() > 1);
        }
        None
    }
}
