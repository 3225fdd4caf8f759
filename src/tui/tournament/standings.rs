//! The standings of a tournament, fitted to any window with the leaders always in view.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::bots::arena::Standing;
use crate::tui::canvas::{Canvas, below, centred, row};
use crate::tui::theme::Look;
use crate::tui::widgets::list;

/// How many stay in view while the others are paged through.
const LEADERS: usize = 3;
const NARROWEST_COLUMN: u16 = 32;
const WIDEST_COLUMN: u16 = 110;
const GAP: u16 = 2;
/// The widths of a row's pointer and place, of its points, and of its wins, ties and losses.
const PLACE: usize = 6;
const POINTS: usize = 7;
const RECORD: usize = 18;
/// The heading of a column that is there once anybody has forfeited, however narrow the window.
const FORFEITS: &str = " Forfeits";
const SHORTEST_BAR: usize = 6;

/// Draws `standings` in as many columns as they need and `area` holds. `names` are by player.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    standings: &[Standing],
    names: &[String],
    selected: Option<usize>,
) {
    let (room, count) = (usize::from(area.height.saturating_sub(1)).max(1), standings.len());
    let columns = count.div_ceil(room).min(usize::from(area.width / NARROWEST_COLUMN)).max(1);
    let rows = count.div_ceil(columns).min(room);
    let width = ((area.width + GAP) / columns as u16).saturating_sub(GAP).min(WIDEST_COLUMN);
    // A few players have a blank row between them, which reads better from the back of a room.
    let pitch = if 2 * rows <= room { 2 } else { 1 };
    let area = centred(area, (width + GAP) * columns as u16 - GAP, (rows * pitch) as u16 + 1);
    let layout = Columns::new(width.into(), names, standings);

    let shown = visible(count, selected.unwrap_or(0), rows * columns);
    for (column, ranks) in (0..).zip(shown.chunks(rows)) {
        let area = Rect { x: area.x + column * (width + GAP), width, ..area };
        canvas.line(area, Line::styled(layout.heading(), canvas.look.quiet));
        for (index, &rank) in ranks.iter().enumerate() {
            let line = layout.line(&standings[rank], &names[standings[rank].player], &canvas.look);
            let area = row(below(area, pitch as u16), (index * pitch) as u16);
            list::item(canvas, area, line, rank, Some(rank) == selected);
        }
    }
}

/// The ranks that `room` rows show: the leaders, and a page of the others with `selected` on it.
fn visible(count: usize, selected: usize, room: usize) -> Vec<usize> {
    let leaders = LEADERS.min(room.saturating_sub(1));
    let page = room - leaders;
    let first = leaders + selected.saturating_sub(leaders) / page * page;
    let first = first.min(count.saturating_sub(page)).max(leaders);
    (0..leaders).chain(first..first + page).filter(|&rank| rank < count).collect()
}

/// How the width of a row is shared out.
struct Columns {
    name: usize,
    bar: usize,
    has_record: bool,
    has_forfeits: bool,
    most_points: usize,
}

impl Columns {
    fn new(width: usize, names: &[String], standings: &[Standing]) -> Self {
        let has_forfeits = standings.iter().any(|standing| standing.forfeits > 0);
        let room =
            width.saturating_sub(PLACE + POINTS + if has_forfeits { FORFEITS.len() } else { 0 });
        let longest = names.iter().map(|name| name.width()).max().unwrap_or(0).max("Player".len());
        let name = longest.min(30).min(room);
        let has_record = room - name > RECORD + SHORTEST_BAR;
        let bar = room - name - if has_record { RECORD } else { 0 };
        let most_points = standings.first().map_or(0, Standing::points).max(1);
        Self { name, bar, has_record, has_forfeits, most_points }
    }

    fn heading(&self) -> String {
        let record = if self.has_record { "   Won  Tied  Lost" } else { "" };
        let forfeits = if self.has_forfeits { FORFEITS } else { "" };
        let width = self.name + self.bar;
        format!("{:PLACE$}{:width$}{:>POINTS$}{record}{forfeits}", "", "Player", "Points")
    }

    fn line(&self, standing: &Standing, name: &str, look: &Look) -> Line<'static> {
        let &Standing { place, wins, ties, losses, forfeits, .. } = standing;
        if standing.is_left_out {
            let name = fit(name, (self.name + self.bar).saturating_sub(2));
            return Line::styled(format!("  - {name} left out"), look.quiet);
        }
        let (points, is_leader) = (standing.points(), place == 1 && standing.points() > 0);
        let [ink, paint] = if is_leader { [look.good; 2] } else { [look.text, look.quiet] };
        let length =
            if self.bar < SHORTEST_BAR { 0 } else { (self.bar - 1) * points / self.most_points };
        let bar = if length == 0 { String::new() } else { format!(" {}", "━".repeat(length)) };
        let mut line = Line::from(vec![
            Span::styled(format!("{place:>3} {}", fit(name, self.name)), ink),
            Span::styled(format!("{bar:0$}", self.bar), paint),
            Span::styled(format!("{points:>POINTS$}"), look.strong.patch(ink)),
        ]);
        if self.has_record {
            line.push_span(format!("{wins:>6}{ties:>6}{losses:>6}"));
        }
        if forfeits > 0 {
            line.push_span(Span::styled(format!("{forfeits:>0$}", FORFEITS.len()), look.bad));
        }
        line
    }
}

/// `text`, cut or padded to exactly `width` columns.
pub(super) fn fit(text: &str, width: usize) -> String {
    let (is_cut, mut used) = (text.width() > width, 0);
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used + usize::from(is_cut) <= width
    };
    let kept: String = text.chars().take_while(fits).chain(is_cut.then_some('…')).collect();
    let padding = " ".repeat(width.saturating_sub(kept.width()));
    kept + &padding
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_leaders_and_the_selected_player_are_always_in_view() {
        for (count, room) in [(2, 2), (30, 8), (30, 30), (100, 42), (5, 4)] {
            for selected in 0..count {
                let shown = visible(count, selected, room);
                assert_eq!(shown.len(), room.min(count));
                assert!(shown.is_sorted_by(|a, b| a < b) && shown.contains(&selected));
                assert!((0..LEADERS.min(count)).all(|leader| shown.contains(&leader)));
            }
        }
    }

    #[test]
    fn forfeits_have_a_column_at_every_width_once_there_are_any() {
        let names = ["a rather long name for a player".to_owned()];
        for (width, forfeits) in [(32, 1), (110, 1), (110, 0)] {
            let heading =
                Columns::new(width, &names, &[Standing { forfeits, ..Standing::default() }])
                    .heading();
            assert_eq!((heading.len(), heading.ends_with(FORFEITS)), (width, forfeits > 0));
        }
    }

    #[test]
    fn a_name_takes_exactly_its_columns() {
        assert_eq!(
            [fit("ada", 5), fit("minimax", 5), fit("李明李明", 6)],
            ["ada  ", "mini…", "李明… "]
        );
    }
}
