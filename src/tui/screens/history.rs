//! Past games, newest first.

use jiff::tz::TimeZone;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Context, Go, View, back_or_help, history_to_draw, with_common_hints};
use crate::messages::{self, Listing};
use crate::session::Session;
use crate::store::Saved;
use crate::tui::canvas::{Canvas, below, centred, row, shorten};
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::{list, window};

pub(in crate::tui) struct HistoryScreen {
    selected: usize,
    zone: TimeZone,
}

impl HistoryScreen {
    pub(in crate::tui) fn new(session: &Session) -> Self {
        Self { selected: 0, zone: session.storage.zone() }
    }

    fn game<'a>(&self, session: &'a Session) -> Option<&'a Saved> {
        session.storage.history()?.games.get(self.selected)
    }

    /// One game in `width` columns. The narrower the window, the less is said.
    fn entry(&self, saved: &Saved, width: u16) -> String {
        let Listing { date, board, opponent, result } = Listing::of(saved, &self.zone);
        let day = date.get(5..10).unwrap_or(&date);
        let (game, opponent) = (saved.record.setup.board().info().name, shorten(&opponent, 18));
        match width {
            90.. => format!("{date}  {board:<29} {opponent:<18} {result}"),
            74.. => format!("{day}  {board:<29} {opponent:<18} {result}"),
            56.. => format!("{day}  {game:<12} {opponent:<18} {result}"),
            _ => format!("{day} {game} {result}"),
        }
    }
}

impl View for HistoryScreen {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let session = &mut *context.session;
        let count = session.storage.history().map_or(0, |history| history.games.len());
        if action == Action::Delete {
            session.propose_deleting(self.selected);
        }
        match list::navigate(&mut self.selected, count, action) {
            true => session.open_saved(self.selected).map(Go::To),
            false => back_or_help(action),
        }
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Go> {
        let count = context.session.storage.history()?.games.len();
        self.selected = self.selected.min(count.saturating_sub(1));
        None
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let Some(history) = history_to_draw(session, canvas) else { return };
        let Some(saved) = self.game(session) else {
            return window::notice(canvas, messages::NO_GAMES);
        };
        let (look, air) = (canvas.look, u16::from(canvas.body.height > 14));
        let area =
            centred(below(canvas.body, air), if canvas.body.width >= 92 { 90 } else { 74 }, 32);
        let rows = Rect { height: area.height.saturating_sub(1 + air), ..area };
        let entry = |index: usize| Line::from(self.entry(&history.games[index], area.width));
        list::draw(canvas, rows, history.games.len(), self.selected, entry);
        let Listing { date, opponent, .. } = Listing::of(saved, &self.zone);
        let about = if area.width < 56 {
            opponent
        } else if saved.record.aided {
            messages::AIDED.into()
        } else {
            String::new()
        };
        let foot = Line::styled(format!("  {date}  {about}"), look.quiet);
        canvas.line(row(area, area.height.saturating_sub(1)), foot);
    }

    fn title(&self, _: &Session) -> String {
        "History".into()
    }

    fn details(&self, session: &Session) -> Vec<String> {
        let count = session.storage.history().map_or(0, |history| history.games.len());
        (count > 0).then(|| format!("game {} of {count}", self.selected + 1)).into_iter().collect()
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        match self.game(session).map(Saved::outcome) {
            None => with_common_hints(&[]),
            Some(outcome) => {
                let enter = if outcome.is_some() { "review" } else { "resume" };
                with_common_hints(&[
                    (Action::Up, "move"),
                    (Action::Confirm, enter),
                    (Action::Delete, "delete"),
                ])
            }
        }
    }
}
