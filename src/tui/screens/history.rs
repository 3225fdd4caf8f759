//! Past games, newest first, beside the selected one's last position and turning point.

use jiff::tz::TimeZone;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Context, Go, View, back_or_help, history_to_draw, with_common_hints};
use crate::messages::{self, Listing};
use crate::session::{Focus, Session};
use crate::store::Saved;
use crate::tui::canvas::{Canvas, below, row, shorten, wrap};
use crate::tui::keys::{Action, Hint};
use crate::tui::theme::Look;
use crate::tui::widgets::preview::{self, Preview};
use crate::tui::widgets::{BoardView, list, window};

/// A list this wide has a column for the opponent.
const WIDE_LIST: u16 = 56;

/// The list of stored games.
pub(in crate::tui) struct HistoryScreen {
    selected: usize,
    zone: TimeZone,
}

impl HistoryScreen {
    /// With the newest game selected.
    pub(in crate::tui) fn new(session: &Session) -> Self {
        Self { selected: 0, zone: session.storage.zone() }
    }

    fn game<'a>(&self, session: &'a Session) -> Option<&'a Saved> {
        session.storage.history()?.games.get(self.selected)
    }

    /// One game in `width` columns.
    fn entry(&self, saved: &Saved, width: u16, look: &Look) -> Line<'static> {
        let Listing { date, opponent, result, .. } = Listing::of(saved, &self.zone);
        let day = format!("{} ", date.get(5..10).unwrap_or("     "));
        let game = format!("{:<14}", saved.record.setup.board().info().name);
        let opponent = if width >= WIDE_LIST {
            format!("{:<19}", shorten(&opponent, 17))
        } else {
            String::new()
        };
        vec![
            Span::styled(day, look.quiet),
            game.into(),
            opponent.into(),
            shorten(&result, 13).into(),
        ]
        .into()
    }

    /// When the selected game was played, and against whom.
    fn footer(&self, saved: &Saved, width: u16, look: &Look) -> Line<'static> {
        let Listing { date, opponent, .. } = Listing::of(saved, &self.zone);
        let aided = if saved.record.aided && width >= 76 { messages::AIDED } else { "" };
        Line::styled(
            shorten(format!("  {date}  {opponent}  {aided}").trim_end(), width),
            look.quiet,
        )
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
        context.session.preview_saved(self.selected);
        None
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let Some(history) = history_to_draw(session, canvas) else { return };
        let Some((saved, shown)) = self.game(session).zip(session.preview(self.selected)) else {
            return window::notice(canvas, messages::NO_GAMES);
        };
        let (look, body, count) = (canvas.look, canvas.body, history.games.len());
        let room = Rect { height: body.height.saturating_sub(1), ..body };
        let (record, turning_point) = (shown.record, shown.turning_point);
        let width = if preview::is_large(room.as_size()) { WIDE_LIST } else { 36 };
        let (rows, foot) = match preview::split(room, width) {
            Some([left, panel]) => {
                let picked = turning_point.cells.into_iter().collect();
                let view = BoardView { picked, ..BoardView::of(&record.setup, &record.timeline) };
                Preview::new(messages::board(record.setup.board()), view, turning_point.text)
                    .draw(canvas, panel);
                (below(left, 1), Rect { y: left.bottom(), height: 1, ..left.union(panel) })
            }
            None => {
                let rows = Rect { height: room.height.saturating_sub(2), ..room };
                canvas.lines(
                    below(room, rows.height),
                    wrap(&turning_point.text, room.width, Style::new()),
                );
                (rows, row(body, room.height))
            }
        };
        let entry = |index: usize| self.entry(&history.games[index], rows.width, &look);
        list::draw(canvas, rows, count, self.selected, entry);
        canvas.line(foot, self.footer(saved, foot.width, &look));
    }

    fn focus(&self) -> Option<Focus> {
        Some(Focus::Review)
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
