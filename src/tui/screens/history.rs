//! Past games, newest first.

use jiff::tz::TimeZone;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Context, Go, View, history_to_draw, way_out, with_ways_out};
use crate::play::Review;
use crate::store::Saved;
use crate::suite::{Listing, Suite, Table};
use crate::tui::canvas::{Canvas, below, centred, row};
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::{chrome, list};
use crate::words;

pub(in crate::tui) struct History {
    selected: usize,
    /// Whether "delete this game?" is waiting for its answer.
    asking: bool,
    zone: TimeZone,
}

impl History {
    pub(in crate::tui) fn new(suite: &mut Suite) -> Self {
        suite.read_history();
        Self { selected: 0, asking: false, zone: suite.zone() }
    }

    fn game<'a>(&self, suite: &'a Suite) -> Option<&'a Saved> {
        suite.history()?.games.get(self.selected)
    }

    /// One game in `width` columns. The narrower the window, the less is said.
    fn entry(&self, saved: &Saved, width: u16) -> String {
        let Listing { date, board, opponent, result } = Listing::of(saved, &self.zone);
        let board = board.replace(" cells", "").replacen(", ", " ", 2);
        let day = date.get(5..10).unwrap_or(&date);
        let game = words::game(saved.setup.board.game());
        match width {
            76.. => format!("{date}  {board:<22} {opponent:<18} {result}"),
            56.. => format!("{day}  {game:<12} {opponent:<18} {result}"),
            _ => format!("{day} {game} {result}"),
        }
    }
}

impl View for History {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let suite = &mut *context.suite;
        let count = suite.history().map_or(0, |history| history.games.len());
        if std::mem::take(&mut self.asking) {
            if matches!(action, Action::Yes | Action::Confirm) {
                suite.delete(self.selected);
                self.selected = self.selected.min(count.saturating_sub(2));
            }
            return None;
        }
        self.asking = action == Action::Delete && count > 0;
        if !list::steer(&mut self.selected, count, action) {
            return way_out(action);
        }
        let saved = self.game(suite)?.clone();
        Some(match saved.outcome() {
            None => Go::Play(suite.resume(saved), Vec::new()),
            Some(_) => Go::Review(Review::new(Table::from(saved).game(), &mut suite.engine)),
        })
    }

    fn draw(&self, suite: &Suite, canvas: &mut Canvas) {
        let Some(history) = history_to_draw(suite, canvas) else { return };
        let Some(saved) = self.game(suite) else { return chrome::notice(canvas, words::NO_GAMES) };
        let (look, air) = (canvas.look, u16::from(canvas.body.height > 14));
        let area = centred(below(canvas.body, air), 78, 32);
        let rows = Rect { height: area.height.saturating_sub(1 + air), ..area };
        let entry = |index: usize| Line::from(self.entry(&history.games[index], area.width));
        list::draw(canvas, rows, history.games.len(), self.selected, entry);
        let foot = match Listing::of(saved, &self.zone) {
            _ if self.asking => Line::styled("! Delete this game for good?", look.bad),
            _ if saved.aided && area.width >= 56 => Line::from(words::AIDED),
            listing if area.width < 56 => {
                Line::from(format!("{}, {}", listing.date, listing.opponent))
            }
            _ => Line::default(),
        };
        canvas.line(row(area, area.height.saturating_sub(1)), foot);
    }

    fn title(&self) -> String {
        "History".into()
    }

    fn aside(&self, suite: &Suite) -> Vec<String> {
        let count = suite.history().map_or(0, |history| history.games.len());
        (count > 0).then(|| format!("game {} of {count}", self.selected + 1)).into_iter().collect()
    }

    fn hints(&self, suite: &Suite) -> Vec<Hint> {
        match self.game(suite).map(Saved::outcome) {
            _ if self.asking => vec![(Action::Confirm, "delete"), (Action::Back, "keep it")],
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
