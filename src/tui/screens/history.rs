//! Past games, newest first.

use jiff::tz::TimeZone;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Context, Go, View, history_to_draw, way_out, with_ways_out};
use crate::store::Saved;
use crate::suite::Suite;
use crate::tui::canvas::{Canvas, below, centred, row, shorten};
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::{chrome, list};
use crate::words::{self, Listing};

pub(in crate::tui) struct HistoryScreen {
    selected: usize,
    zone: TimeZone,
}

impl HistoryScreen {
    pub(in crate::tui) fn new(suite: &mut Suite) -> Self {
        suite.read_history();
        Self { selected: 0, zone: suite.zone() }
    }

    fn game<'a>(&self, suite: &'a Suite) -> Option<&'a Saved> {
        suite.history()?.games.get(self.selected)
    }

    /// One game in `width` columns. The narrower the window, the less is said.
    fn entry(&self, saved: &Saved, width: u16) -> String {
        let Listing { date, board, opponent, result } = Listing::of(saved, &self.zone);
        let day = date.get(5..10).unwrap_or(&date);
        let (game, opponent) = (saved.setup.board().facts().name, shorten(&opponent, 18));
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
        let suite = &mut *context.suite;
        let count = suite.history().map_or(0, |history| history.games.len());
        if action == Action::Delete {
            suite.propose_deleting(self.selected);
        }
        match list::steer(&mut self.selected, count, action) {
            true => suite.open_record(self.selected).map(Go::To),
            false => way_out(action),
        }
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Go> {
        let count = context.suite.history()?.games.len();
        self.selected = self.selected.min(count.saturating_sub(1));
        None
    }

    fn draw(&self, suite: &Suite, canvas: &mut Canvas) {
        let Some(history) = history_to_draw(suite, canvas) else { return };
        let Some(saved) = self.game(suite) else { return chrome::notice(canvas, words::NO_GAMES) };
        let (look, air) = (canvas.look, u16::from(canvas.body.height > 14));
        let area =
            centred(below(canvas.body, air), if canvas.body.width >= 92 { 90 } else { 74 }, 32);
        let rows = Rect { height: area.height.saturating_sub(1 + air), ..area };
        let entry = |index: usize| Line::from(self.entry(&history.games[index], area.width));
        list::draw(canvas, rows, history.games.len(), self.selected, entry);
        let Listing { date, opponent, .. } = Listing::of(saved, &self.zone);
        let about = if area.width < 56 {
            opponent
        } else if saved.aided {
            words::AIDED.into()
        } else {
            String::new()
        };
        let foot = Line::styled(format!("  {date}  {about}"), look.quiet);
        canvas.line(row(area, area.height.saturating_sub(1)), foot);
    }

    fn title(&self, _: &Suite) -> String {
        "History".into()
    }

    fn aside(&self, suite: &Suite) -> Vec<String> {
        let count = suite.history().map_or(0, |history| history.games.len());
        (count > 0).then(|| format!("game {} of {count}", self.selected + 1)).into_iter().collect()
    }

    fn hints(&self, suite: &Suite) -> Vec<Hint> {
        match self.game(suite).map(Saved::outcome) {
            None => with_ways_out(&[]),
            Some(outcome) => {
                let enter = if outcome.is_some() { "review" } else { "resume" };
                with_ways_out(&[
                    (Action::Up, "move"),
                    (Action::Confirm, enter),
                    (Action::Delete, "delete"),
                ])
            }
        }
    }
}
