//! The rules and the keys.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Context, Go, View, mouse_hint};
use crate::game::{Board, Game, Rule};
use crate::messages;
use crate::play::Setup;
use crate::session::Session;
use crate::solver::Aid;
use crate::tui::canvas::{Canvas, body, wrap};
use crate::tui::keys::{Action, Hint, key_help};
use crate::tui::theme::Look;
use crate::tui::widgets::{Pager, worths};

const KEY_COLUMN: u16 = 16;
const SIGNS: &str = "The last move is lit, or has • or ( ). The line that ended the game is lit \
                     or framed, and » «, ◆ or + mark the cells that a reason speaks of. If the \
                     lines look broken or twice too wide, run trebles --ascii, or turn ASCII on \
                     in Settings.";
const MOUSE: &str = "Press m, here or in the menu, to click cells, columns, entries and the keys \
                     in the bar below. While it is on, most terminals select text with Shift held.";

/// The game that help was asked from.
pub(in crate::tui) struct Topic {
    board: Board,
    /// The text of the lesson or puzzle.
    brief: Option<String>,
    allows_aid: bool,
}

impl Topic {
    /// For a game, or its review.
    pub(super) fn game(setup: &Setup) -> Self {
        Self { board: setup.board(), brief: None, allows_aid: setup.allows_aid() }
    }

    /// For a lesson or puzzle on `board`.
    pub(super) fn exercise(board: Board, brief: String) -> Self {
        Self { board, brief: Some(brief), allows_aid: true }
    }
}

/// The help, for one game or for all.
pub(in crate::tui) struct Help {
    topic: Option<Topic>,
    pager: Pager,
}

impl Help {
    /// For the game of `topic`, or else for every game.
    pub(in crate::tui) fn new(topic: Option<Topic>) -> Self {
        Self { topic, pager: Pager::default() }
    }

    fn lines(&self, width: u16, look: &Look) -> Vec<Line<'static>> {
        let text = |text: &str| wrap(text, width, Style::new());
        let topic = self.topic.as_ref();
        let boards = topic.map_or(Game::ALL.map(Board::usual).into(), |topic| vec![topic.board]);
        let mut sections: Vec<(String, Vec<Line<'_>>)> = Vec::new();
        let mut add = |title: &str, lines| sections.push((title.into(), lines));
        if let Some(brief) = topic.and_then(|topic| topic.brief.as_ref()) {
            add("Your task", text(brief));
        }
        for board in &boards {
            add(board.info().name, text(board.info().rules));
        }
        if topic.is_none_or(|topic| topic.board.rule() == Rule::Misere) {
            add("Misere", text(messages::MISERE));
        }
        add("Keys", key_lines(width));
        add("The mouse", text(MOUSE));
        add("Values", text(messages::VALUES));
        for &board in &boards {
            if let Some(aid) = messages::aid_help(board) {
                add(&format!("The aid in {}", board.info().name), text(aid));
            }
        }
        // Beside a long strip, a small window has room for only part of this table.
        if let Some(topic) =
            topic.filter(|topic| topic.allows_aid && Aid::most(topic.board) == Aid::Table)
        {
            let size = topic.board.size();
            add("What runs are worth", worths::table(size, width, size, look));
        }
        add("On the board", text(SIGNS));
        let section =
            |(title, lines)| [vec![Line::default(), Line::styled(title, look.accent)], lines];
        sections.into_iter().flat_map(section).flatten().skip(1).collect()
    }
}

/// Every key, with what it does beside it.
fn key_lines(width: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for [mut keys, does] in key_help() {
        for mut line in wrap(does, width.saturating_sub(KEY_COLUMN), Style::new()) {
            let keys = format!("{:<1$}", std::mem::take(&mut keys), usize::from(KEY_COLUMN));
            line.spans.insert(0, Span::styled(keys, Style::new().bold()));
            lines.push(line);
        }
    }
    lines
}

impl View for Help {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let body = body(context.size);
        self.pager.scroll(action, self.lines(Pager::width(body), &context.look).len(), body);
        if action == Action::Mouse {
            context.session.switch_mouse();
        }
        matches!(action, Action::Back | Action::Help | Action::Confirm).then_some(Go::Back)
    }

    fn draw(&self, _: &Session, canvas: &mut Canvas) {
        self.pager.draw(canvas, self.lines(Pager::width(canvas.body), &canvas.look));
    }

    fn heading(&self, _: &Session) -> (String, Vec<String>) {
        ("Help".into(), Vec::new())
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        vec![
            (Action::Up, "scroll"),
            mouse_hint(session),
            (Action::Back, "back"),
            (Action::Quit, "quit"),
        ]
    }
}
