//! The lobby: who is waiting and who is playing.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::{Context, Go, View, back_or_help, with_common_hints};
use crate::messages::{Note, friends as say};
use crate::net::Whom;
use crate::session::{Focus, Form, LobbyGoal, Session, Visitor};
use crate::tui::canvas::{Canvas, below, centred, shorten, wrap};
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::preview::{self, Preview};
use crate::tui::widgets::{BoardView, list, notes};

#[derive(Default)]
pub(in crate::tui) struct LobbyScreen {
    /// Not a row, since the list changes under it.
    selected: Option<Visitor>,
    notes: Vec<Note>,
}

impl LobbyScreen {
    fn index(&self, visitors: &[Visitor]) -> usize {
        visitors.iter().position(|visitor| Some(visitor) == self.selected.as_ref()).unwrap_or(0)
    }
}

/// The rows of the list: the place of a visitor, or else a heading or a blank.
fn rows(visitors: &[Visitor]) -> Vec<Result<usize, &'static str>> {
    let (mut rows, mut section) = (Vec::new(), None);
    for (index, visitor) in visitors.iter().enumerate() {
        if section.replace(visitor.doing()) != Some(visitor.doing()) {
            rows.extend((index > 0).then_some(Err("")).into_iter().chain([Err(visitor.doing())]));
        }
        rows.push(Ok(index));
    }
    rows
}

impl View for LobbyScreen {
    fn handle(&mut self, mut action: Action, context: &mut Context<'_>) -> Option<Go> {
        self.notes.clear();
        let session = &mut *context.session;
        if action == Action::Back && session.friends.is_awaiting() {
            session.friends.pursue(LobbyGoal::Look, &mut session.games);
            return None;
        }
        let visitors = session.friends.visitors();
        if let Action::Item(row) = action {
            action = Action::Item(rows(&visitors).get(row)?.ok()?);
        }
        let mut index = self.index(&visitors);
        let chosen = list::navigate(&mut index, visitors.len(), action);
        self.selected = visitors.get(index).cloned();
        match self.selected.clone().filter(|_| chosen) {
            Some(Visitor::Waiting(person)) => {
                return Some(Go::Choose(Form::challenge(person, &session.storage)));
            }
            Some(Visitor::Playing(pairing)) => {
                session.friends.pursue(LobbyGoal::Watch(Whom::Peer(pairing.id)), &mut session.games)
            }
            None => {}
        }
        back_or_help(action)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (visitors, look) = (session.friends.visitors(), canvas.look);
        let foot = if canvas.body.height > 14 { 3 } else { 2 };
        let size =
            preview::size(Rect { height: canvas.body.height - foot, ..canvas.body }.as_size());
        let whole = centred(canvas.body, size.width, size.height + foot);
        let area = Rect { height: size.height, ..whole };
        let mut shown: Vec<Note> =
            session.friends.lobby_status().into_iter().chain(self.notes.clone()).collect();
        let index = self.index(&visitors);
        match (visitors.get(index), session.friends.here()) {
            (Some(visitor), here) => {
                let line = |row: &Result<usize, &'static str>| match *row {
                    Ok(index) => Line::from(shorten(&visitors[index].name(), 30)),
                    Err(heading) => Line::styled(heading, look.quiet),
                };
                let rows = rows(&visitors);
                let (title, position) = match visitor {
                    Visitor::Waiting(person) => (
                        format!("Challenge {}", person.login),
                        Form::challenge(person.clone(), &session.storage).choices.board.empty(),
                    ),
                    Visitor::Playing(pairing) => (
                        format!("Watch {}", crate::messages::list(&pairing.players)),
                        pairing.board.empty(),
                    ),
                };
                let preview = Preview {
                    title,
                    scene: BoardView::plain(position),
                    text: session.friends.describe_visitor(visitor, &session.storage),
                };
                let selected = rows.iter().position(|&row| row == Ok(index)).unwrap_or(0);
                preview::draw(
                    canvas,
                    area,
                    &rows.iter().map(line).collect::<Vec<_>>(),
                    selected,
                    &preview,
                );
                shown.extend(
                    here.filter(|_| foot > 2).map(|here| Note::plain(say::elsewhere(here))),
                );
            }
            (None, Some(here)) => {
                let [place, advice @ ..] = say::empty_lobby(here);
                let mut lines = wrap(&place, area.width, look.strong);
                lines.extend((foot > 2).then(Line::default));
                lines.extend(advice.iter().flat_map(|text| wrap(text, area.width, Style::new())));
                canvas.lines(
                    centred(area, area.width, lines.len() as u16),
                    lines.into_iter().map(Line::centered),
                );
            }
            // With nothing else to show, a failure may take all the rows that it needs.
            (None, None) => return notes::draw(canvas, centred(whole, whole.width, 8), &shown),
        }
        notes::draw(canvas, below(whole, area.height), &shown);
    }

    fn title(&self, session: &Session) -> String {
        session.friends.here().map_or("Friends".into(), |here| format!("Friends on {}", here.host))
    }

    fn details(&self, session: &Session) -> Vec<String> {
        session.friends.here().map(|here| format!("you are {}", here.login)).into_iter().collect()
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        let visitors = session.friends.visitors();
        let mut hints = match visitors.get(self.index(&visitors)) {
            Some(Visitor::Waiting(_)) => {
                with_common_hints(&[(Action::Up, "move"), (Action::Confirm, "challenge")])
            }
            Some(Visitor::Playing(_)) => {
                with_common_hints(&[(Action::Up, "move"), (Action::Confirm, "watch")])
            }
            None => with_common_hints(&[]),
        };
        hints
            .iter_mut()
            .filter(|hint| hint.0 == Action::Back && session.friends.is_awaiting())
            .for_each(|hint| hint.1 = "stop waiting");
        hints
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
        let visitors = context.session.friends.visitors();
        self.selected = visitors.get(self.index(&visitors)).cloned();
        None
    }
}
