//! The rules and the keys.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Context, Go, View};
use crate::game::{Board, Game, Rule};
use crate::messages;
use crate::session::Session;
use crate::solver;
use crate::tui::canvas::{Canvas, body, wrap};
use crate::tui::keys::{Action, BINDINGS, Hint};
use crate::tui::theme::Look;
use crate::tui::widgets::{Pager, worths};

const KEY_COLUMN: u16 = 16;
const SIGNS: &str = "• is the last move, a frame or a lit cell the line that ended the game, and \
                     » « or ◆ the cells that a reason speaks of. If the lines look broken or \
                     twice too wide, run trebles --ascii, or turn ASCII on in Settings.";

/// The game that help was asked from.
pub(in crate::tui) struct Topic {
    pub(super) board: Board,
    /// The text of the lesson or puzzle.
    pub(super) brief: Option<String>,
}

pub(in crate::tui) struct Help {
    topic: Option<Topic>,
    pager: Pager,
}

impl Help {
    pub(in crate::tui) fn new(topic: Option<Topic>) -> Self {
        Self { topic, pager: Pager::default() }
    }

    fn lines(&self, width: u16, look: &Look) -> Vec<Line<'static>> {
        let heading = look.accent;
        let section = |title: &'static str, text: &str| {
            [
                vec![Line::styled(title, heading)],
                wrap(text, width, Style::new()),
                vec![Line::default()],
            ]
            .concat()
        };
        let topic = self.topic.as_ref();
        let mut lines = topic
            .and_then(|topic| topic.brief.as_ref())
            .map_or(vec![], |brief| section("Your task", brief));
        for game in
            Game::ALL.into_iter().filter(|&game| topic.is_none_or(|t| t.board.game() == game))
        {
            lines.extend(section(game.info().name, game.info().rules));
        }
        if topic.is_none_or(|topic| topic.board.rule() == Rule::Misere) {
            lines.extend(section("Misere", messages::MISERE));
        }
        if let Some(board) = topic.map(|topic| topic.board).filter(|&board| solver::has_runs(board))
        {
            lines.push(Line::styled("What runs are worth", heading));
            lines.extend(worths::table(board.size(), width, board.size(), look));
            lines.push(Line::default());
        }
        lines.push(Line::styled("Keys", heading));
        for [keys, does] in BINDINGS.iter().map(|binding| binding.help) {
            for (index, mut line) in
                wrap(does, width.saturating_sub(KEY_COLUMN), Style::new()).into_iter().enumerate()
            {
                let keys = if index == 0 { keys } else { "" };
                line.spans.insert(
                    0,
                    Span::styled(
                        format!("{keys:<0$}", usize::from(KEY_COLUMN)),
                        Style::new().bold(),
                    ),
                );
                lines.push(line);
            }
        }
        lines.push(Line::default());
        lines.extend(section("Values", messages::VALUES));
        lines.extend(section("The counting aid", messages::AID));
        lines.extend(section("On the board", SIGNS));
        lines.pop();
        lines
    }
}

impl View for Help {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let body = body(context.size);
        self.pager.scroll(action, self.lines(Pager::width(body), &context.look).len(), body);
        matches!(action, Action::Back | Action::Help | Action::Confirm).then_some(Go::Back)
    }

    fn draw(&self, _: &Session, canvas: &mut Canvas) {
        self.pager.draw(canvas, self.lines(Pager::width(canvas.body), &canvas.look));
    }

    fn title(&self, _: &Session) -> String {
        "Help".into()
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        vec![(Action::Up, "scroll"), (Action::Back, "back"), (Action::Quit, "quit")]
    }
}
