//! Best play on the board, a move at a time, with numbered marks.

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use super::{Context, Go, Topic, View, with_common_hints};
use crate::messages::{self, Note};
use crate::play::{BestPlay, Opening};
use crate::session::{ClockFace, Focus, Session};
use crate::tui::canvas::Canvas;
use crate::tui::keys::{Action, Hint};
use crate::tui::theme::Look;
use crate::tui::widgets::{BoardView, GameLayout, Panel, notes};

/// The session has the line and the place in it. This has the focus of the screen under it.
pub(in crate::tui) struct BestPlayScreen(pub(in crate::tui) Option<Focus>);

impl View for BestPlayScreen {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let shown = context.session.best_play_mut()?;
        let step = shown.played().len();
        match action {
            Action::Right | Action::Down | Action::Confirm | Action::Scroll { up: false } => {
                shown.seek(step + 1)
            }
            Action::Left | Action::Up | Action::Scroll { up: true } => {
                shown.seek(step.saturating_sub(1))
            }
            Action::Home => shown.seek(0),
            Action::End => shown.seek(usize::MAX),
            Action::Show if shown.other().is_some() => shown.switch(),
            Action::Help => return Some(Go::Help(Some(Topic::game(shown.setup())))),
            Action::Back | Action::Show => context.session.close_best_play(),
            _ => {}
        }
        None
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (Some(shown), look) = (session.best_play(), canvas.look) else { return };
        let end = messages::best_play_end(shown);
        let deciding = end.iter().flat_map(|note| note.cells.iter().copied());
        let view = BoardView {
            starter: shown.setup().starter,
            numbered: shown.played(),
            picked: deciding.filter(|&cell| !shown.position().is_marked(cell)).collect(),
            ..BoardView::plain(shown.position())
        };
        let layout = GameLayout::new(canvas.buffer.area.as_size(), &view, &look, Panel::None, 3);
        layout.draw(canvas, &view);
        let title = Span::styled(messages::best_play_title(shown), look.strong);
        let mut status = Line::from(title);
        if let Some(line) = shown.line() {
            let place = format!("move {} of {}", line.played().len(), line.line().len());
            status.extend([Span::styled(look.separator(), look.quiet), place.into()]);
        }
        canvas.line(layout.status, status);
        let moves = messages::best_play_moves(shown, true);
        let busy = session.status().busy.filter(|_| moves.is_none()).map(Into::into);
        let said: Vec<_> = end.into_iter().chain(moves.or(busy).map(Note::plain)).collect();
        notes::draw(canvas, layout.notes, &said);
    }

    fn heading(&self, session: &Session) -> (String, Vec<String>) {
        let board = session.best_play().map(|shown| messages::board(shown.setup().board()));
        (board.unwrap_or_default(), Vec::new())
    }

    fn clocks(&self, session: &Session, _: Size, _: &Look) -> Vec<ClockFace> {
        match self.0 {
            Some(Focus::Game(id)) => session.game_view(id).map_or_else(Vec::new, |it| it.clocks),
            _ => session.status().clocks,
        }
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        let other = session.best_play().and_then(BestPlay::other).map(|other| match other {
            Opening::Better(_) => (Action::Show, "the better move"),
            _ => (Action::Show, "the slip"),
        });
        with_common_hints(&Vec::from_iter([(Action::Up, "step")].into_iter().chain(other)))
    }

    fn focus(&self) -> Option<Focus> {
        self.0
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Go> {
        context.session.best_play().is_none().then_some(Go::Back)
    }
}
