//! The menu.

use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use super::{Context, Go, View, mouse_hint, switch_mouse};
use crate::game::{Game, Mark, Rule};
use crate::session::{Entry, EntryGroup, Session, menu_heading, today_puzzles};
use crate::tui::art;
use crate::tui::canvas::{Canvas, below, centred, put, row, shorten};
use crate::tui::keys::{Action, Hint};
use crate::tui::theme::Look;
use crate::tui::widgets::preview::{self, Preview};
use crate::tui::widgets::{BoardView, list, window};

/// The columns for the name of an entry that has something waiting.
const NAME_WIDTH: usize = 10;

/// The first screen.
#[derive(Default)]
pub(in crate::tui) struct Menu {
    /// An entry rather than a row, since Continue comes and goes. At first, the top one.
    selected: Option<Entry>,
}

impl Menu {
    fn index(&self, entries: &[Entry]) -> usize {
        entries.iter().position(|&entry| Some(entry) == self.selected).unwrap_or(0)
    }
}

impl View for Menu {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let entries = Entry::all(context.session);
        let mut index = self.index(&entries);
        let chosen = list::navigate_buttons(&mut index, entries.len(), action);
        self.selected = entries.get(index).copied();
        match action {
            Action::Help => return Some(Go::Help(None)),
            Action::Mouse => switch_mouse(context.session),
            _ => {}
        }
        self.selected.filter(|_| chosen).map(|entry| Go::To(entry.open(context.session)))
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        if let Some(problems) = session.storage.problems() {
            window::footnote(canvas, &problems);
        }
        let (look, body, entries) = (canvas.look, canvas.body, Entry::all(session));
        let selected = self.index(&entries);
        // The last group is a row of its own under the rest.
        let listed = entries.partition_point(|entry| entry.group() != EntryGroup::More);
        let room = Rect { height: body.height.saturating_sub(2), ..body };
        let width = if preview::is_large(room.as_size()) { 48 } else { 36 };
        let (upper, all) = (rows(&entries[..listed]), rows(&entries));
        let parts =
            preview::split(room, width).filter(|[left, _]| usize::from(left.height) >= upper.len());
        let draw_rows = |canvas: &mut Canvas, area: Rect, rows: &[Option<usize>]| {
            for (area, index) in
                area.rows().zip(rows).filter_map(|(area, &index)| Some((area, index?)))
            {
                let line = line(entries[index], session, area.width, &look);
                list::item(canvas, area, line, index, index == selected);
            }
        };
        let Some([left, panel]) = parts else {
            draw_name(canvas);
            let area = centred(body, 44, all.len() as u16);
            if usize::from(area.height) == all.len() {
                return draw_rows(canvas, area, &all);
            }
            let entry = |index| line(entries[index], session, area.width - 1, &look);
            return list::draw(canvas, area, entries.len(), selected, entry);
        };

        let list_area = draw_logo(canvas, left, upper.len() as u16);
        draw_rows(canvas, list_area, &upper);
        let mut foot = Rect::new(left.x, (left.bottom() + 1).min(body.bottom() - 1), 0, 1);
        for (index, entry) in entries.iter().enumerate().skip(listed) {
            foot = Rect { x: foot.right(), width: entry.name().len() as u16 + 4, ..foot };
            list::item(canvas, foot, entry.name().into(), index, index == selected);
        }
        let entry = entries[selected];
        let view = (entry != Entry::Today).then(|| picture(entry, session));
        let area = Preview::new(entry.name(), view, entry.describe(session)).draw(canvas, panel);
        if entry == Entry::Today {
            draw_today(canvas, area, session);
        }
    }

    fn title(&self, _: &Session) -> String {
        String::new()
    }

    fn details(&self, session: &Session) -> Vec<String> {
        menu_heading(session)
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        vec![
            (Action::Up, "move"),
            (Action::Confirm, "choose"),
            mouse_hint(session),
            (Action::Help, "help"),
            (Action::Quit, "quit"),
        ]
    }
}

/// The place among `entries` of each row, with a blank row between groups.
fn rows(entries: &[Entry]) -> Vec<Option<usize>> {
    let row = |index: usize| {
        let starts_group = index > 0 && entries[index].group() != entries[index - 1].group();
        starts_group.then_some(None).into_iter().chain([Some(index)])
    };
    (0..entries.len()).flat_map(row).collect()
}

/// The name of `entry`, and as much as fits `width` of what is waiting there.
fn line(entry: Entry, session: &Session, width: u16, look: &Look) -> Line<'static> {
    let Some(status) = entry.status(session) else { return entry.name().into() };
    let room = width.saturating_sub(NAME_WIDTH as u16 + 2);
    let first = status.split(", ").next().filter(|_| status.len() > room.into());
    let status = shorten(first.unwrap_or(&status), room);
    // A game or a person that is waiting matters more than a puzzle.
    let style =
        if entry.group() == EntryGroup::Training { look.quiet } else { look.good.not_bold() };
    vec![format!("{:NAME_WIDTH$}", entry.name()).into(), Span::styled(status, style)].into()
}

/// Draws the logo in `area` if there is room above a list of `rows`. Returns the place for that list.
fn draw_logo(canvas: &mut Canvas, area: Rect, rows: u16) -> Rect {
    let (look, room) =
        (canvas.look, Size::new(area.width - 2, area.height.saturating_sub(rows + 3)));
    let Some(logo) = art::logo(room, &look) else {
        draw_name(canvas);
        return centred(area, area.width, rows);
    };
    let height = logo.size().height;
    let area = centred(area, area.width, height + 3 + rows);
    for (y, text) in (area.y..).zip(logo.0) {
        put(&mut canvas.buffer, area.x + 2, y, text, look.mark(Mark::X));
    }
    canvas.line(
        row(area, height),
        Line::styled("  three or four in a row, solved", look.mark(Mark::O).not_bold()),
    );
    below(area, height + 3)
}

/// The name of the program, in the heading, where there is no logo.
fn draw_name(canvas: &mut Canvas) {
    put(&mut canvas.buffer, 1, 0, "trebles", canvas.look.accent);
}

/// Lists today's puzzles, with the results so far.
fn draw_today(canvas: &mut Canvas, area: Rect, session: &Session) {
    let (look, puzzles) = (canvas.look, today_puzzles(&session.storage));
    let pitch = (area.height / puzzles.len() as u16).clamp(1, 2);
    let area = centred(area, 29, pitch * (puzzles.len() as u16 - 1) + 1);
    for (area, (game, grade, result)) in area.rows().step_by(pitch.into()).zip(puzzles) {
        let name = Span::styled(format!("{:14}", game.info().name), look.strong);
        let grade = Span::styled(format!("grade {:<3}", grade.number()), look.quiet);
        let result = result.map_or(Span::styled("new", look.quiet), |result| {
            Span::styled(result.to_string(), look.result(result))
        });
        canvas.line(area, vec![name, grade, result]);
    }
}

/// The game itself where an entry leads to one, and else a sample.
fn picture(entry: Entry, session: &Session) -> BoardView<'static> {
    let sample = BoardView::plain(Game::FEATURED.sample(Rule::Normal));
    entry.picture(session).map_or(sample, |record| BoardView::of(&record.setup, &record.timeline))
}
