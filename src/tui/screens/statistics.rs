//! Results as bars, streaks and accuracy.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Context, Go, View, back_or_help, history_to_draw, with_common_hints};
use crate::game::Mark;
use crate::messages::{self, bar, sections, summary};
use crate::session::Session;
use crate::store::{Stats, Tally};
use crate::tui::canvas::{Canvas, body, shorten, wrap};
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::Pager;

/// The pieces of a bar for wins, ties and losses, which differ without their colours.
const PIECES: [&str; 3] = ["█", "▒", "░"];

pub(in crate::tui) struct Statistics {
    pager: Pager,
}

/// The styles of a heading, and of wins, ties and losses.
#[derive(Default)]
struct Inks(Style, [Style; 3]);

impl Statistics {
    pub(in crate::tui) fn new() -> Self {
        Self { pager: Pager::default() }
    }
}

fn lines(stats: &Stats, session: &Session, width: u16, inks: &Inks) -> Vec<Line<'static>> {
    let figure = |(label, value)| {
        Line::from(vec![
            Span::raw(format!("{label:<20}")),
            Span::styled(value, Style::new().bold()),
        ])
    };
    let mut lines: Vec<_> = summary(stats, session.storage.profile(), session.storage.today())
        .into_iter()
        .map(figure)
        .collect();
    lines.push(Line::default());
    if stats.groups.is_empty() {
        lines.extend(wrap(messages::NO_GAMES, width, Style::new()));
        return lines;
    }
    let legend = PIECES.into_iter().zip(inks.1).zip([" won  ", " tied  ", " lost"]);
    lines.push(
        legend
            .flat_map(|((piece, ink), name)| [Span::styled(piece, ink), Span::raw(name)])
            .collect(),
    );
    let (sections, footnotes) = sections(stats);
    for section in sections {
        lines.extend(wrap(&section.heading, width, inks.0));
        lines.extend(section.rows.iter().map(|(name, tally)| results(name, tally, width, inks)));
    }
    lines.push(Line::default());
    lines.extend(footnotes.into_iter().flat_map(|footnote| wrap(footnote, width, Style::new())));
    lines
}

fn results(name: &str, tally: &Tally, width: u16, inks: &Inks) -> Line<'static> {
    let column = if width >= 60 { 24 } else { 12 };
    let counts = format!(" {}-{}-{}", tally.wins, tally.ties, tally.losses);
    let room =
        usize::from(width).saturating_sub(usize::from(column) + 2 + counts.len().max(9)).min(44);
    let pieces = PIECES.into_iter().zip(bar(tally, room)).zip(inks.1);
    let bar = pieces.map(|((piece, width), ink)| Span::styled(piece.repeat(width), ink));
    [Span::raw(format!("  {:<1$}", shorten(name, column - 1), column.into()))]
        .into_iter()
        .chain(bar)
        .chain([counts.into()])
        .collect()
}

impl View for Statistics {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let (body, session) = (body(context.size), &*context.session);
        if let Some(history) = session.storage.history() {
            let lines = lines(&history.stats, session, Pager::width(body), &Inks::default());
            self.pager.scroll(action, lines.len(), body);
        }
        back_or_help(action)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let Some(history) = history_to_draw(session, canvas) else { return };
        let look = canvas.look;
        let inks = Inks(look.accent, [look.mark(Mark::X), look.quiet, look.mark(Mark::O)]);
        let lines = lines(&history.stats, session, Pager::width(canvas.body), &inks);
        self.pager.draw(canvas, lines);
    }

    fn title(&self, _: &Session) -> String {
        "Statistics".into()
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        with_common_hints(&[(Action::Up, "scroll")])
    }
}
