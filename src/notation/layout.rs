//! The one rule for rows that can be read in two ways.
//!
//! A layout is the answers to a few [`Question`]s. The first row that fits only one answer settles
//! that question for the whole input. A row that fits both waits for such a row, and the rows after
//! it wait their turn. If none comes, the answer is no, or the input is refused where a wrong no
//! would give other boards or games without anybody noticing.

use std::collections::VecDeque;
use std::{iter, mem};

use strum::EnumCount;

use super::found::{Place, Unreadable};
use super::table::{Entry, Row};

/// About how many bytes of rows may wait. After that the layout is taken as far as it is known.
const MAX_WAITING: usize = 4 << 20;

/// Something that is true of all the rows, or of none.
#[derive(Clone, Copy, EnumCount)]
pub(super) enum Question {
    /// The first field is a name, so a blank there is a missing name and no cell or move.
    StartsWithName,
    /// Of numbers that are one too many for a board, the first is the label and not the last.
    StartsWithNumber,
    /// A number after columns that are run together is a label, and not more columns.
    EndsWithScore,
    /// Boards have labels, so a row with nothing in it is no board.
    HasLabels,
    /// Empty cells are written out, so a row of blank fields is no board.
    SpellsEmptyCells,
    /// Empty cells are dashes, so dashes under a title are an empty board and no underline.
    DashesAreCells,
    /// Seven of 0, 1 and 2 are a row of discs, and not seven moves.
    DigitsAreDiscs,
    /// Discs are listed column by column from the bottom, and not row by row from the top.
    IsByColumn,
    /// Moves count from 1 where the game counts from 0, or the other way round.
    CountsOtherwise,
    /// Each row is one move of the same game.
    OneMoveEach,
    /// Each row is the row and the column of one move.
    OnePairEach,
    /// Each row starts with its own number, counted from 0.
    IndexedFromZero,
    /// The same, counted from 1.
    IndexedFromOne,
}

type Answers = [Option<bool>; Question::COUNT];

/// What the rows so far have shown.
#[derive(Default)]
pub(super) struct Layout {
    answers: Answers,
    /// Whether the row that is being read asked a question that is still open.
    is_in_doubt: bool,
    /// For each question, how many rows suggest a yes, and why the first would be refused for it.
    suspicions: [Option<(usize, Place, Unreadable)>; Question::COUNT],
    /// The first suspicion that enough rows share.
    refusal: Option<(Place, Unreadable)>,
}

impl Layout {
    /// This row fits only `answer`. That settles `question`, unless an earlier row has.
    pub(super) fn show(&mut self, question: Question, answer: bool) {
        self.answers[question as usize].get_or_insert(answer);
    }

    /// The answer so far, for a row that need not wait for it.
    pub(super) fn known(&self, question: Question) -> Option<bool> {
        self.answers[question as usize]
    }

    /// The answer, which this row waits for. It is `None` if no row ever shows it.
    pub(super) fn ask(&mut self, question: Question) -> Option<bool> {
        self.is_in_doubt |= self.known(question).is_none();
        self.known(question)
    }

    /// As [`Self::ask`], where the answer is no unless a row shows otherwise.
    pub(super) fn is(&mut self, question: Question) -> bool {
        self.ask(question) == Some(true)
    }

    /// The row at `place` suggests a yes, which is never assumed. If `least` rows do so and none
    /// shows a no, the whole input is refused, for the first row's reason.
    pub(super) fn suspect(&mut self, about: Question, least: usize, at: &Place, why: Unreadable) {
        if self.ask(about).is_none() {
            let first = &mut self.suspicions[about as usize];
            let (rows, place, why) = first.get_or_insert_with(|| (0, at.clone(), why));
            *rows += 1;
            if *rows >= least {
                self.refusal.get_or_insert_with(|| (place.clone(), why.clone()));
            }
        }
    }
}

/// `entries` with each row as `read` gives it under the settled layout. With `is_typed`, a person
/// is waiting for each answer, so no row waits for a later one.
pub(super) fn settled<T>(
    entries: impl Iterator<Item = Entry<Row>>,
    is_typed: bool,
    read: impl Fn(&Row, &mut Layout) -> T,
) -> impl Iterator<Item = Entry<T>> {
    let (mut entries, mut layout) = (Some(entries.fuse()), Layout::default());
    let (mut waiting, mut bytes, mut may_wait) = (VecDeque::<Entry<Row>>::new(), 0, !is_typed);
    // The answers that were not enough for the first of the waiting rows.
    let mut tried: Option<Answers> = None;
    iter::from_fn(move || {
        loop {
            if (!may_wait || tried != Some(layout.answers))
                && let Some(first) = waiting.pop_front()
            {
                let size = first.size();
                layout.is_in_doubt = false;
                let result = first.row().map(|row| read(row, &mut layout));
                if !(may_wait && layout.is_in_doubt) {
                    (tried, bytes) = (None, bytes - size);
                    return first.with_row(result);
                }
                tried = Some(layout.answers);
                waiting.push_front(first);
            }
            let next = if bytes < MAX_WAITING { entries.as_mut()?.next() } else { None };
            if let Some(entry) = next {
                // A row that has to wait its turn may already settle what the first is waiting for.
                if let Some(row) = entry.row().filter(|_| !waiting.is_empty()) {
                    read(row, &mut layout);
                }
                bytes += entry.size();
                waiting.push_back(entry);
            } else if mem::take(&mut may_wait) {
                layout = Layout { answers: layout.answers, ..Layout::default() };
                waiting.iter().filter_map(Entry::row).for_each(|row| drop(read(row, &mut layout)));
                if let Some((place, why)) = layout.refusal.take() {
                    (entries, waiting, bytes) = (None, VecDeque::new(), 0);
                    return Some(Entry::Refused(place, why));
                }
            } else {
                return None;
            }
        }
    })
}
