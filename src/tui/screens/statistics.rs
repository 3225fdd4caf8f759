//! The rating as a chart, and the results as bars.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Context, Go, View, back_or_help, with_common_hints};
use crate::game::Mark;
use crate::messages;
use crate::session::{Session, StatisticsView};
use crate::store::{Profile, Tally};
use crate::tui::canvas::{Canvas, body, shorten, wrap};
use crate::tui::keys::{Action, Hint};
use crate::tui::theme::Look;
use crate::tui::widgets::{Pager, chart, window};

const NO_RATING: &str = "Solve a puzzle, and your rating is charted here.";

/// The statistics, which scroll.
#[derive(Default)]
pub(in crate::tui) struct Statistics {
    pager: Pager,
}

/// The whole page, for a `body` of this size.
fn lines(view: &StatisticsView<'_>, body: Rect, look: &Look) -> Vec<Line<'static>> {
    let (stats, profile, width) = (&view.history.stats, view.profile, Pager::width(body));
    let mut figures = messages::summary(stats, profile, view.today).into_iter();
    let rating = figures.next().map(|(label, value)| {
        Line::from(vec![
            Span::styled(format!("{label} "), look.accent),
            Span::styled(value, look.strong),
        ])
    });
    let mut lines = Vec::from_iter(rating);
    lines.extend(rating_chart(
        profile,
        width,
        (body.height / 4).max(3) + u16::from(body.height > 20),
        look,
    ));
    lines.extend([Line::default(), legend(look)]);
    let games = stats.by_game();
    lines.extend(games.iter().map(|(game, tally)| results(game.info().name, tally, width, look)));
    lines.push(Line::default());
    lines.extend(figures.map(|(label, value)| {
        Line::from(vec![format!("  {label:<20}").into(), Span::styled(value, look.strong)])
    }));
    let (sections, footnotes) = messages::sections(stats);
    for section in sections {
        lines.push(Line::default());
        lines.extend(wrap(&section.heading, width, look.accent));
        lines.extend(section.rows.iter().map(|(name, tally)| results(name, tally, width, look)));
    }
    lines.extend((!footnotes.is_empty()).then(Line::default));
    lines.extend(footnotes.into_iter().flat_map(|footnote| wrap(footnote, width, look.quiet)));
    lines
}

/// The chart, with its first and last dates under it.
fn rating_chart(profile: &Profile, width: u16, rows: u16, look: &Look) -> Vec<Line<'static>> {
    let history = profile.rating_history();
    let Some((first, last)) = history.first().zip(history.last()) else {
        return wrap(NO_RATING, width, look.quiet);
    };
    let ratings: Vec<u16> = history.iter().map(|point| point.points).collect();
    let mut lines = chart::lines(&ratings, width, rows, look);
    let from = format!("{:1$}{2}", "", chart::AXIS_WIDTH.into(), messages::date(first.day));
    let rest = usize::from(width).saturating_sub(from.len());
    lines.push(Line::styled(format!("{from}{:>rest$}", messages::date(last.day)), look.quiet));
    lines
}

/// The pieces of a bar for wins, ties and losses, which differ without their colours.
fn pieces(look: &Look) -> impl Iterator<Item = (&'static str, Style)> {
    let symbols = if look.has_blocks() { ["▆", "▄", "▂"] } else { ["█", "▒", "░"] };
    symbols
        .into_iter()
        .zip([look.mark(Mark::X), look.quiet, look.mark(Mark::O)].map(Style::not_bold))
}

fn legend(look: &Look) -> Line<'static> {
    let pieces = pieces(look).zip([" won  ", " tied  ", " lost"]);
    let legend =
        pieces.flat_map(|((piece, style), name)| [Span::styled(piece, style), name.into()]);
    [Span::styled("Unaided games  ", look.accent)].into_iter().chain(legend).collect()
}

/// A name, a bar and the counts.
fn results(name: &str, tally: &Tally, width: u16, look: &Look) -> Line<'static> {
    let column = if width >= 60 { 20 } else { 13 };
    let mut line = Line::from(format!("  {:<1$}", shorten(name, column - 1), column.into()));
    if tally.games() == 0 {
        line.push_span(Span::styled("none yet", look.quiet));
        return line;
    }
    let counts = format!(" {}-{}-{}", tally.wins, tally.ties, tally.losses);
    let room = usize::from(width).saturating_sub(line.width() + counts.len().max(9));
    let pieces = pieces(look).zip(messages::bar(tally, room));
    line.extend(pieces.map(|((piece, style), width)| Span::styled(piece.repeat(width), style)));
    line.push_span(counts);
    line
}

impl View for Statistics {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let (body, session) = (body(context.size), &*context.session);
        if let Some(view) = session.statistics_view() {
            let lines = lines(&view, body, &context.look);
            self.pager.scroll(action, lines.len(), body);
        }
        back_or_help(action)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let Some(view) = session.statistics_view() else {
            return window::notice(canvas, "Reading…");
        };
        if let Some(problems) = view.history.problems.line() {
            window::footnote(canvas, &problems);
        }
        let lines = lines(&view, canvas.body, &canvas.look);
        self.pager.draw(canvas, lines);
    }

    fn heading(&self, _: &Session) -> (String, Vec<String>) {
        ("Statistics".into(), Vec::new())
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        with_common_hints(&[(Action::Up, "scroll")])
    }
}
