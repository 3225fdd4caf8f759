//! The end of the daily, of a timed run or of a round of mistakes.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::messages;
use crate::session::{Score, Summary};
use crate::store::PuzzleResult;
use crate::tui::canvas::{Canvas, below, centred, wrap};
use crate::tui::theme::Look;
use crate::tui::widgets::list;

/// The size of the box that shows one puzzle's result.
const CARD_WIDTH: u16 = 16;
const CARD_HEIGHT: u16 = 4;
/// The least room in which five of those boxes hold the games' names.
const CARDS_WIDTH: u16 = 70;
const TABLE_WIDTH: u16 = 40;

/// Draws `summary` in the middle of the window, with the offer at `selected` picked out.
pub(super) fn draw(canvas: &mut Canvas, summary: &Summary, selected: usize) {
    let (body, look) = (canvas.body, canvas.look);
    let is_roomy = body.height >= 18;
    let has_cards =
        is_roomy && body.width >= CARDS_WIDTH && (1..=5).contains(&summary.scores.len());
    let signs = if has_cards { Vec::new() } else { signs(&summary.scores, body.width, &look) };
    let score_rows = if has_cards { CARD_HEIGHT } else { signs.len() as u16 };
    let mut remarks = wrap(&summary.lines.join(look.separator()), body.width, Style::new());
    if remarks.len() > 1 {
        remarks =
            summary.lines.iter().flat_map(|line| wrap(line, body.width, Style::new())).collect();
    }
    let gap = u16::from(is_roomy || summary.table.is_empty());
    let fixed = 2 + score_rows + remarks.len() as u16 + gap * (2 + u16::from(score_rows > 0));
    // In a roomy window the table has a frame, and a blank row above that.
    let frame = 3 * u16::from(is_roomy && !summary.table.is_empty());
    let width = body.width.min(TABLE_WIDTH);
    let room = body.height.saturating_sub(fixed + frame + gap);
    let table = table(&summary.table, width - 4 * frame.min(1), room.into(), &look);

    let mut rest = centred(body, body.width, fixed + frame + table.len() as u16);
    let mut take = |rows: u16, gap: u16| {
        let area = Rect { height: rows.min(rest.height), ..rest };
        rest = below(rest, rows + gap);
        area
    };
    canvas.line(take(1, gap), Line::styled(summary.headline.as_str(), look.accent).centered());
    let scores = take(score_rows, gap.min(score_rows));
    if has_cards {
        cards(canvas, scores, &summary.scores);
    }
    canvas.lines(scores, signs);
    canvas.lines(take(remarks.len() as u16, gap), remarks.into_iter().map(Line::centered));
    let area = take(table.len() as u16 + frame.min(2), frame.min(1));
    let area = centred(area, width, area.height);
    let inner = if frame > 0 { canvas.panel(area, "Today here") } else { area };
    let longest = table.iter().map(Line::width).max().unwrap_or(0) as u16;
    canvas.lines(centred(inner, longest, inner.height), table);
    let names: Vec<_> = summary.offers.iter().map(|offer| offer.name()).collect();
    let width = names.iter().map(|name| name.len() as u16 + 3).sum();
    list::buttons(canvas, centred(take(1, 0), width, 1), &names, Some(selected));
}

fn sign(result: PuzzleResult, look: &Look) -> Span<'static> {
    let sign = if result == PuzzleResult::Solved { '✓' } else { messages::result_sign(result) };
    Span::styled(sign.to_string(), look.result(result))
}

/// A sign for each score, in rows that fit `width`.
fn signs(scores: &[Score], width: u16, look: &Look) -> Vec<Line<'static>> {
    let row = |scores: &[Score]| {
        let spans = scores.iter().flat_map(|score| [sign(score.result, look), " ".into()]);
        Line::from_iter(spans).centered()
    };
    scores.chunks(usize::from(width / 2).max(1)).map(row).collect()
}

/// A box for each score, side by side.
fn cards(canvas: &mut Canvas, area: Rect, scores: &[Score]) {
    let (count, look) = (scores.len() as u16, canvas.look);
    let width = CARD_WIDTH.min(area.width / count);
    let area = centred(area, width * count, area.height);
    for (index, score) in (0..).zip(scores) {
        let card = Rect { x: area.x + index * width, width, ..area };
        canvas.panel(card, &format!("grade {}", score.grade.number()));
        let sign = sign(score.result, &look);
        let word = Span::styled(format!(" {}", score.result), sign.style);
        let lines = [Line::from(score.game.info().name), Line::from(vec![sign, word])];
        canvas.lines(centred(card, width - 2, 2), lines.map(Line::centered));
    }
}

fn table(rows: &[String], width: u16, room: usize, look: &Look) -> Vec<Line<'static>> {
    let lines = |(row, is_own)| wrap(row, width, if is_own { look.strong } else { Style::new() });
    rows_shown(rows, room).flat_map(lines).take(room).collect()
}

/// As many of `rows` as there is `room` for, and whether each is the player's own. That one begins
/// with `>`, and is always among them.
fn rows_shown(rows: &[String], room: usize) -> impl Iterator<Item = (&str, bool)> {
    let own = rows.iter().position(|row| row.starts_with('>'));
    let last = own.filter(|&own| own >= room).unwrap_or(room.saturating_sub(1));
    let shown =
        rows.iter().enumerate().filter(move |&(index, _)| index + 1 < room || index == last);
    shown.map(move |(index, row)| (row.as_str(), Some(index) == own))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_that_is_cut_short_keeps_the_players_own_row() {
        let rows = ["1 ada", "2 alan", "3 grace", ">4 you", "5 edsger"].map(String::from);
        let shown = |room| rows_shown(&rows, room).map(|(row, _)| row).collect::<Vec<_>>();
        assert_eq!(shown(3), ["1 ada", "2 alan", ">4 you"]);
        assert_eq!(shown(4), rows[..4]);
        assert_eq!(shown(9), rows);
    }
}
