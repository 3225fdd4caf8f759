//! Results as bars, streaks and accuracy.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Context, Go, View, history_to_draw, way_out, with_ways_out};
use crate::game::Mark;
use crate::store::{Group, Profile, Stats, Tally};
use crate::suite::{Suite, bar, group_name, summary};
use crate::tui::canvas::{Canvas, body, wrap};
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::Pager;
use crate::words;

/// The pieces of a bar for wins, ties and losses, which differ without their colours.
const PIECES: [&str; 3] = ["█", "▒", "░"];

pub(in crate::tui) struct Statistics {
    pager: Pager,
}

/// The styles of a heading, and of wins, ties and losses.
#[derive(Default)]
struct Inks(Style, [Style; 3]);

impl Statistics {
    pub(in crate::tui) fn new(suite: &mut Suite) -> Self {
        suite.read_history();
        Self { pager: Pager::default() }
    }
}

fn lines(stats: &Stats, profile: &Profile, width: u16, inks: &Inks) -> Vec<Line<'static>> {
    let figure = |(label, value)| {
        Line::from(vec![
            Span::raw(format!("{label:<20}")),
            Span::styled(value, Style::new().bold()),
        ])
    };
    let mut lines: Vec<_> = summary(stats, profile).into_iter().map(figure).collect();
    lines.push(Line::default());
    if stats.groups.is_empty() {
        lines.extend(wrap(words::NO_GAMES, width, Style::new()));
        return lines;
    }
    let legend = PIECES.into_iter().zip(inks.1).zip([" won  ", " tied  ", " lost"]);
    lines.push(
        legend
            .flat_map(|((piece, ink), name)| [Span::styled(piece, ink), Span::raw(name)])
            .collect(),
    );
    let mut section = None;
    for (group, tally) in &stats.groups {
        if section.replace((group.aided, group.game)) != Some((group.aided, group.game)) {
            lines.push(Line::styled(
                format!("{}{}", group_name(group).0, if group.aided { ", aided*" } else { "" }),
                inks.0,
            ));
        }
        lines.push(results(group, tally, width, inks));
    }
    let two_players =
        stats.groups.keys().any(|group| group.level.is_none()).then_some(words::TWO_PLAYERS);
    lines.push(Line::default());
    for footnote in (stats.aided() > 0).then_some(words::AIDED).into_iter().chain(two_players) {
        lines.extend(wrap(footnote, width, Style::new()));
    }
    lines
}

fn results(group: &Group, tally: &Tally, width: u16, inks: &Inks) -> Line<'static> {
    let counts = format!(" {}-{}-{}", tally.wins, tally.ties, tally.losses);
    let room = usize::from(width).saturating_sub(14 + counts.len().max(9)).min(44);
    let pieces = PIECES.into_iter().zip(bar(tally, room)).zip(inks.1);
    let bar = pieces.map(|((piece, width), ink)| Span::styled(piece.repeat(width), ink));
    [Span::raw(format!("  {:<12}", group_name(group).1))]
        .into_iter()
        .chain(bar)
        .chain([counts.into()])
        .collect()
}

impl View for Statistics {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let (body, suite) = (body(context.size), &*context.suite);
        if let Some(history) = suite.history() {
            let lines =
                lines(&history.stats, suite.profile(), Pager::width(body), &Inks::default());
            self.pager.scroll(action, lines.len(), body);
        }
        way_out(action)
    }

    fn draw(&self, suite: &Suite, canvas: &mut Canvas) {
        let Some(history) = history_to_draw(suite, canvas) else { return };
        let look = canvas.look;
        let inks = Inks(look.accent, [look.mark(Mark::X), look.quiet, look.mark(Mark::O)]);
        let lines = lines(&history.stats, suite.profile(), Pager::width(canvas.body), &inks);
        self.pager.draw(canvas, lines);
    }

    fn title(&self) -> String {
        "Statistics".into()
    }

    fn hints(&self, _: &Suite) -> Vec<Hint> {
        with_ways_out(&[(Action::Up, "scroll")])
    }
}
