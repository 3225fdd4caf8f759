//! History: the stored games, newest first, with the turning point of the selected one.

use jiff::tz::TimeZone;

use super::{
    Choice, Column, Destination, Dialogue, FrontEnd, Layout, Meaning, Page, Picture, Preview, Row,
    Rows, Shortcut, Source, Value,
};
use crate::messages::{self, Listing};
use crate::session::{Focus, Session};
use crate::store::Saved;

/// The day, the game, the opponent and the result.
const COLUMNS: &[Column] =
    &[Column::Quiet(5), Column::Plain(13), Column::Optional(18), Column::Plain(13)];

/// How many games line mode lists at a time.
const LISTED: usize = 15;

/// The page of stored games.
pub(super) struct HistoryPage {
    zone: TimeZone,
    /// Line mode shows no turning point, and would have to wait for one.
    has_preview: bool,
}

impl HistoryPage {
    pub(super) fn new(front_end: FrontEnd, session: &Session) -> Self {
        Self { zone: session.storage.zone(), has_preview: front_end == FrontEnd::Screen }
    }

    fn row(&self, saved: &Saved) -> Row {
        let listing = Listing::of(saved, &self.zone);
        let (spoken, name) = (listing.to_string(), saved.record.setup.board().info().name);
        let day = listing.date.get(5..10).unwrap_or_default().into();
        Row {
            verb: if saved.outcome().is_some() { "review" } else { "resume" },
            spoken: Some(spoken),
            footnote: saved.record.aided.then_some(messages::AIDED),
            ..Row::new(name, Value::Cells(vec![day, name.into(), listing.opponent, listing.result]))
        }
    }

    fn preview(&self, selected: usize, session: &Session) -> Option<Preview> {
        let saved = session.storage.history()?.games.get(selected)?;
        let Listing { date, board, opponent, .. } = Listing::of(saved, &self.zone);
        let shown = session.preview(selected)?;
        let picture = Picture::Game(Box::new(shown.record.clone()), shown.turning_point.cells);
        let footer = format!("{date}  {opponent}");
        Some(Preview { footer, ..Preview::new(board, picture, shown.turning_point.text) })
    }
}

impl Source for HistoryPage {
    fn follow(&mut self, selected: Option<usize>, session: &mut Session) -> Option<usize> {
        let Some(history) = session.storage.history() else { return selected };
        let selected = selected.unwrap_or(0).min(history.games.len().saturating_sub(1));
        if self.has_preview {
            session.preview_saved(selected);
        }
        Some(selected)
    }

    fn page<'a>(&'a self, selected: usize, session: &'a Session) -> Page<'a> {
        let page =
            Page { title: "History".into(), layout: Layout::Table(COLUMNS), ..Page::default() };
        let Some(history) = session.storage.history() else {
            return Page { notice: Some("Reading…".into()), is_loading: true, ..page };
        };
        let count = history.games.len();
        Page {
            details: Vec::from_iter(
                (count > 0).then(|| format!("game {} of {count}", selected + 1)),
            ),
            rows: Rows::of(&history.games, |saved| self.row(saved)),
            preview: self.preview(selected, session),
            actions: Vec::from_iter((count > 0).then_some((Choice::Delete, "delete"))),
            notice: (count == 0).then(|| messages::NO_GAMES.into()),
            problem: history.problems.line(),
            dialogue: dialogue(selected / LISTED * LISTED, count),
            ..page
        }
    }

    fn choose(&mut self, row: usize, choice: Choice, session: &mut Session) -> Option<Destination> {
        match choice {
            Choice::Open => return session.open_saved(row),
            Choice::Delete => session.propose_deleting(row),
            _ => {}
        }
        None
    }

    fn focus(&self) -> Option<Focus> {
        self.has_preview.then_some(Focus::Review)
    }
}

/// Lists some of `count` games, from the one at `first`.
fn dialogue(first: usize, count: usize) -> Dialogue {
    const WANTED: &str = "a number to open it, delete and a number, or more";
    let next = if first + LISTED < count { first + LISTED } else { 0 };
    Dialogue {
        heading: Some(messages::history_heading(count)),
        wanted: WANTED,
        listed: first..first + LISTED,
        shortcuts: vec![
            Shortcut("more", 1, Meaning::Select(next)),
            Shortcut("back", 4, Meaning::Back),
        ],
        verbs: &[("delete", Choice::Delete), ("d", Choice::Delete)],
        ..Dialogue::asking(format!("Type {WANTED}. (Enter goes back)"))
    }
}
