//! Finding boards in a program's text.
//!
//! A [`Layout`] is one guess at where the cells are. Few guesses read anything at all, and
//! `learn` keeps the one whose boards change as our moves say that they should.

use super::screen::{Screen, is_bar};
use super::words;
use crate::game::{Board, Cell, Cells, Geometry};

/// What may stand between cells, beside upright lines.
const SEPARATORS: &str = ",]):!*#/+Il";
/// The most lines from one row of a board to the next.
const LONGEST_STRIDE: usize = 7;

/// The cells that hold each of the two marks. Where there is one mark, the second is empty.
pub(super) type Shown = [Cells; 2];

/// How a line falls into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Split {
    /// At upright lines. A cell may then be blank.
    Bars,
    /// At this character.
    At(char),
    /// At spaces, where brackets and lines count as spaces.
    Spaces,
    /// Each character is a cell.
    Packed,
    /// By the place in the line, where only spaces stand between cells that may be blank.
    Places,
}

/// Where the cells of a row lie in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Row {
    split: Split,
    is_tinted: bool,
    /// The pieces before the first cell, such as a label.
    first: usize,
    /// The pieces from one cell to the next.
    step: usize,
}

/// Where the cells of a board lie in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) board: Board,
    row: Row,
    /// The lines from one row to the next.
    stride: usize,
    /// The lines above and below that look like rows, such as the numbers of the columns.
    margins: [usize; 2],
    /// Whether discs pile up from the top.
    is_inverted: bool,
}

/// A board as it was drawn.
pub(super) struct Drawing {
    /// What each cell holds, in lower case.
    pub(super) symbols: Vec<String>,
    /// The line of each row.
    pub(super) lines: Vec<usize>,
}

/// A layout, and the symbols that are marks in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Reader {
    pub(super) layout: Layout,
    pub(super) marks: Vec<String>,
}

impl Layout {
    /// Every layout for `board` that finds a drawing in one of `screens`, the simplest first.
    pub(super) fn candidates(board: Board, screens: &[&Screen]) -> Vec<Self> {
        let rows = board.shape().rows();
        let has_colour = screens.iter().any(|screen| screen.lines != screen.tinted);
        let splits = [Split::Bars, Split::Spaces, Split::Packed, Split::Places];
        let splits = splits.into_iter().chain(SEPARATORS.chars().map(Split::At));
        let mut found = Vec::new();
        for is_tinted in [false, true].into_iter().filter(|&it| has_colour || !it) {
            for split in splits.clone() {
                let (steps, firsts) =
                    if split == Split::Places { (2..=4, 0..10) } else { (1..=2, 0..5) };
                for (step, first) in steps.flat_map(|it| firsts.clone().map(move |n| (it, n))) {
                    let row = Row { split, is_tinted, first, step };
                    let read: Vec<_> = screens.iter().map(|it| row.read(it, board)).collect();
                    let layouts = Self::with_row(board, row).filter(|layout| {
                        let is_plain = layout.stride == 1 && layout.margins == [0, 0];
                        (rows > 1 || is_plain) && read.iter().any(|it| !layout.stack(it).is_empty())
                    });
                    found.extend(layouts);
                }
            }
        }
        found
    }

    fn with_row(board: Board, row: Row) -> impl Iterator<Item = Self> {
        let ways_up = match board.geometry() {
            // Some programs print the bottom row first.
            Geometry::Frame => 2,
            Geometry::Strip | Geometry::Grid | Geometry::Grids => 1,
        };
        let margins = [[0, 0], [1, 0], [0, 1], [1, 1], [2, 0]];
        (1..=LONGEST_STRIDE).flat_map(move |stride| {
            margins.into_iter().flat_map(move |margins| {
                (0..ways_up).map(move |n| Self { board, row, stride, margins, is_inverted: n == 1 })
            })
        })
    }

    /// Every board in `screen`, from the top. Padding between rows gives empty boards too.
    pub(super) fn drawings(&self, screen: &Screen) -> Vec<Drawing> {
        let rows = self.row.read(screen, self.board);
        let drawing = |mut lines: Vec<usize>| {
            if self.is_inverted {
                lines.reverse();
            }
            let symbols = lines.iter().flat_map(|&line| rows[line].iter().flatten()).cloned();
            Drawing { symbols: symbols.collect(), lines }
        };
        self.stack(&rows).into_iter().map(drawing).collect()
    }

    /// The lines of each board, given which lines are `rows`. No line is in two boards.
    fn stack(&self, rows: &[Option<Vec<String>>]) -> Vec<Vec<usize>> {
        let ([above, below], height) = (self.margins, self.board.shape().rows());
        let mut is_free: Vec<bool> = rows.iter().map(Option::is_some).collect();
        let mut boards = Vec::new();
        for top in 0..rows.len() {
            let lines = (0..above + height + below).map(|row| top + row * self.stride);
            if lines.clone().all(|line| is_free.get(line) == Some(&true)) {
                lines.clone().for_each(|line| is_free[line] = false);
                boards.push(lines.skip(above).take(height).collect());
            }
        }
        boards
    }
}

impl Row {
    fn lines<'a>(&self, screen: &'a Screen) -> &'a [String] {
        if self.is_tinted { &screen.tinted } else { &screen.lines }
    }

    /// The cells of each line that could be a row of `board`.
    fn read(&self, screen: &Screen, board: Board) -> Vec<Option<Vec<String>>> {
        self.lines(screen).iter().map(|line| self.cells(line, board)).collect()
    }

    fn cells(&self, line: &str, board: Board) -> Option<Vec<String>> {
        let is_frame = |c: char| c.is_whitespace() || is_bar(c) || "[](){},'\"".contains(c);
        let pieces: Vec<&str> = match self.split {
            Split::Bars => line.split(is_bar).collect(),
            Split::At(separator) => line.split(separator).collect(),
            Split::Spaces => line.split(is_frame).filter(|piece| !piece.is_empty()).collect(),
            Split::Packed => line.matches(|c| !is_frame(c)).collect(),
            Split::Places => line.matches(|_| true).collect(),
        };
        let columns = board.shape().columns();
        let last = self.first + self.step * (columns - 1);
        let rest = pieces.get(last + 1..)?;
        let is_separated = matches!(self.split, Split::Bars | Split::At(_));
        let fits = match board.geometry() {
            _ if self.split == Split::Places => {
                let mut gaps =
                    (self.first..last).filter(|at| !(at - self.first).is_multiple_of(self.step));
                board.shape().rows() > 1
                    && gaps.all(|at| pieces[at] == " ")
                    && !line.trim().is_empty()
                    && !is_prose(line)
            }
            // Its length is all that tells one strip from another.
            Geometry::Strip => {
                let is_label = |piece: &&str| piece.trim().is_empty() || words::has_word(piece);
                let is_closed = self.first > 0 && is_separated;
                pieces[..self.first].iter().all(is_label)
                    && rest.len() == usize::from(is_closed)
                    && rest.iter().all(is_label)
            }
            _ if self.split == Split::Packed => rest.len() <= 1 && !is_prose(line),
            _ => is_separated || rest.len() <= columns + 2,
        };
        let cell = |index: usize| {
            let mut parts = pieces[index].split(is_frame).filter(|part| !part.is_empty());
            // A label, or a second board, may stand beside the outer cells.
            let text = match index {
                _ if index == self.first => parts.next_back().unwrap_or_default().into(),
                _ if index == last => parts.next().unwrap_or_default().into(),
                _ => parts.collect::<String>(),
            };
            let is_outer = is_separated && (index == self.first || index == last);
            (is_outer || !is_prose(&text)).then(|| symbol(&text))
        };
        fits.then(|| (self.first..=last).step_by(self.step).map(cell).collect())?
    }
}

/// Whether `text` has a word that no cell would hold.
fn is_prose(text: &str) -> bool {
    let is_cell = |word: &String| {
        ["none", "null", "red", "yellow"].contains(&&**word)
            || word.chars().all(|c| "xory".contains(c))
    };
    words::of(text).iter().any(|word| words::has_word(word) && !is_cell(word))
}

/// What a cell holds, without the underscores or dashes that pad it.
fn symbol(text: &str) -> String {
    let bare = text.trim_matches(|c: char| c.is_ascii_punctuation() || "‾─".contains(c));
    match bare {
        "" => text.into(),
        _ if text.starts_with("-1") => "-1".into(),
        _ => bare.to_lowercase(),
    }
}

impl Drawing {
    /// The cells that hold each of `marks`, unless there are none or it is a guide to the numbers.
    pub(super) fn shown(&self, marks: &[String]) -> Option<Shown> {
        let holding = |mark: Option<&String>| {
            let cells = self.symbols.iter().enumerate().filter(|(_, it)| Some(*it) == mark);
            cells.map(|(index, _)| Cell::new(index)).collect::<Cells>()
        };
        let shown = [holding(marks.first()), holding(marks.get(1))];
        let mut blanks = self.symbols.iter().filter(|symbol| !marks.contains(symbol));
        let is_guide = marks.iter().any(|mark| mark == "1" || mark == "2")
            && blanks.next().is_some_and(|blank| blanks.any(|other| other != blank));
        (!is_guide && !marked(shown).is_empty()).then_some(shown)
    }
}

/// The cells that hold either mark.
pub(super) fn marked(shown: Shown) -> Cells {
    shown[0].or(shown[1])
}

impl Reader {
    /// The boards in `screen` that have a mark, from the top.
    pub(super) fn boards(&self, screen: &Screen) -> Vec<Shown> {
        self.layout.drawings(screen).iter().filter_map(|it| it.shown(&self.marks)).collect()
    }

    /// How often `mark` stands in the lines of the last board, wherever its cells are.
    pub(super) fn occurrences(&self, screen: &Screen, mark: usize) -> usize {
        let (lines, drawings) = (self.layout.row.lines(screen), self.layout.drawings(screen));
        let last = drawings.iter().rfind(|drawing| drawing.shown(&self.marks).is_some());
        let rows = last.iter().flat_map(|drawing| &drawing.lines);
        let count = |&row: &usize| lines[row].to_lowercase().matches(&self.marks[mark]).count();
        rows.map(count).sum()
    }

    /// The lines of `screen` that are no rows of a board.
    pub(super) fn text(&self, screen: &Screen) -> Vec<String> {
        let rows: Vec<_> =
            self.layout.drawings(screen).into_iter().flat_map(|it| it.lines).collect();
        let lines = screen.lines.iter().enumerate();
        let lines = lines.filter(|(index, line)| !rows.contains(index) || is_prose(line));
        lines.map(|(_, line)| line.trim().to_owned()).filter(|line| !line.is_empty()).collect()
    }
}
