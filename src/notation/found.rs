//! What reading comes to: boards and games, titles that were passed over, and refusals.

use std::collections::VecDeque;
use std::{io, iter};

use crate::game::arrange::Impossible;
use crate::game::{Illegal, Mark};
use crate::text::{printable, quote};

/// The most titles and refusals above the first board or game, before the input is judged by them.
const MAX_UNREAD: usize = 10_000;

/// What some lines came to.
pub(crate) enum Found<T> {
    /// A board or a game, and the line where it began.
    Item(usize, Written<T>),
    /// A title, a heading or a count.
    PassedOver(Place),
    Refused(Place, Unreadable),
    /// No more could be read.
    Failed(io::Error),
}

/// What each cell of a board holds, or the cells that were played in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Written<T> {
    pub(crate) cells: Vec<T>,
    /// The name beside it. This is outside text: see [`crate::text::shown`].
    pub(crate) label: Option<String>,
    /// The side to move, if a column says.
    pub(crate) turn: Option<Mark>,
}

impl<T> Written<T> {
    /// With nothing said of whose turn it is.
    pub(crate) fn new(cells: Vec<T>, label: Option<String>) -> Self {
        Self { cells, label, turn: None }
    }
}

/// Where something began: the line from 1, and the start of its text, quoted and safe to show.
#[derive(Clone)]
pub(crate) struct Place(pub(crate) usize, pub(crate) String);

impl Place {
    pub(super) fn found<T>(&self, read: Result<Written<T>>) -> Found<T> {
        read.map_or_else(|why| Found::Refused(self.clone(), why), |item| Found::Item(self.0, item))
    }
}

/// What was read, or why it could not be.
pub(super) type Result<T> = std::result::Result<T, Unreadable>;

/// Why some text is not a board or a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreadable {
    /// A cause that has no particulars.
    #[error("{0}")]
    Because(&'static str),
    #[error("there is no board or game here")]
    Nothing,
    #[error("this is not UTF-8; save the file as UTF-8")]
    NotUtf8,
    #[error(
        "this is a JSON document of another kind; only solve reads objects, by their \"board\""
    )]
    Document,
    #[error("this starts like JSON, but is not valid JSON of at most 1 MiB")]
    BadJson,
    #[error("the heading does not show the moves; call their columns moves, or move1, move2")]
    NoColumn,
    #[error("{0}; nothing else can be read either, so the input is refused as a whole")]
    Whole(Box<Self>),
    #[error("this could mean \"{0}\" or \"{1}\"; {2}")]
    Ambiguous(String, String, &'static str),
    #[error("cell {0} is '{found}', but a cell is a mark, or . - _ if empty", found = .1.escape_default())]
    Character(usize, char),
    #[error(transparent)]
    Size(#[from] Impossible),
    #[error("this has {found} cells, but {option} asks for {wanted}")]
    OtherSize { found: usize, wanted: usize, option: &'static str },
    #[error("a grid {width} cells wide has {height} rows, and this has {found}")]
    Rows { width: usize, height: usize, found: usize },
    #[error("line {0} is not a row of {1} cells, as the others are")]
    BadRow(usize, usize),
    #[error("{} is not the number of a move", quote(.0))]
    NotAMove(String),
    #[error("move {0}: {1}{2}")]
    Move(usize, Illegal, &'static str),
    #[error("move {0}: the disc lands in row {1}, counted from 1 at the bottom")]
    OtherRow(usize, usize),
    #[error("{0} is off the board, so the input may all count from {1}; give --count-from 0 or 1")]
    CountFrom(usize, usize),
}

impl Unreadable {
    /// Whether the text is wrong from its very start, rather than a board or game with a fault.
    fn is_other_text(&self) -> bool {
        matches!(
            self,
            Self::Nothing
                | Self::NotUtf8
                | Self::Document
                | Self::BadJson
                | Self::NoColumn
                | Self::NotAMove(_)
                | Self::Character(0, _)
                | Self::Move(1, ..)
        )
    }
}

/// Names two readings of the same text, each cut short if it is long.
pub(super) fn ambiguous(one: &str, other: &str, advice: &'static str) -> Unreadable {
    Unreadable::Ambiguous(printable(one, 54), printable(other, 54), advice)
}

/// An error with `cause`, unless the text `is_sound`.
pub(super) fn ensure(is_sound: bool, cause: &'static str) -> Result<()> {
    is_sound.then_some(()).ok_or(Unreadable::Because(cause))
}

/// `found`, but a document of another kind gets one refusal rather than one for each line.
pub(super) fn refused_once<T>(
    found: impl Iterator<Item = Found<T>>,
    is_typed: bool,
) -> impl Iterator<Item = Found<T>> {
    let (mut found, mut is_judged, mut held) = (Some(found.fuse()), is_typed, VecDeque::new());
    iter::from_fn(move || {
        while !is_judged {
            let next = if held.len() < MAX_UNREAD { found.as_mut()?.next() } else { None };
            is_judged = matches!(next, None | Some(Found::Item(..) | Found::Failed(_)));
            match next {
                Some(Found::Refused(at, why)) if held.is_empty() && !why.is_other_text() => {
                    return Some(Found::Refused(at, why));
                }
                Some(next) => held.push_back(next),
                None => {
                    if let Some(refusal) = refusal_of_all(&held) {
                        (found, held) = (None, [refusal].into());
                    }
                }
            }
        }
        held.pop_front().or_else(|| found.as_mut()?.next())
    })
}

/// One refusal in place of all in `held`, if there are several and half are of other text.
fn refusal_of_all<T>(held: &VecDeque<Found<T>>) -> Option<Found<T>> {
    let refusals = held.iter().filter_map(|found| match found {
        Found::Refused(place, why) => Some((place, why)),
        _ => None,
    });
    let count = refusals.clone().count();
    // A title and a heading are usual, but more lines than that are the document's text.
    let titles = (held.len() - count).saturating_sub(2);
    let others = titles + refusals.clone().filter(|(_, why)| why.is_other_text()).count();
    let count = count + titles;
    let (place, why) = refusals.clone().next().filter(|_| count > 1 && 2 * others >= count)?;
    Some(Found::Refused(place.clone(), Unreadable::Whole(Box::new(why.clone()))))
}
