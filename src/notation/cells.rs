//! The cells that one line may mean, whether they are a board or a row of one.

use super::fields::{self, List, SEPARATORS, is_name};
use super::found::{Result, Unreadable, Written, ambiguous, ensure};
use super::layout::{Layout, Question};
use crate::game::{Board, Game, Geometry, Mark, Rule, Shape, arrange};

/// Fields that are one empty cell.
pub(super) const EMPTY: [&str; 6] = ["b", "e", "none", "null", "nan", "na"];

/// The kind of board that is expected.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted {
    pub(crate) game: Game,
    pub(crate) rule: Rule,
    /// The number of cells, if an option gave it.
    pub(crate) size: Option<usize>,
}

impl Wanted {
    /// The shape of the usual board.
    pub(super) fn shape(self) -> &'static Shape {
        Board::usual(self.game).shape()
    }

    pub(super) fn geometry(self) -> Geometry {
        self.game.geometry()
    }

    /// The number of rows in a drawing `width` cells wide. Panels stand side by side.
    pub(super) fn height(self, width: usize) -> Option<usize> {
        let mut shapes = self.game.info().shapes.iter().filter(|shape| shape.rows() > 1);
        shapes.find(|shape| shape.columns() * shape.panels() == width).map(Shape::rows)
    }

    /// Whether `cells` are a board, or a row of one.
    pub(super) fn fits(self, cells: &str) -> bool {
        self.check_size(cells).is_ok() || self.height(cells.len()).is_some()
    }

    pub(super) fn check_size(self, cells: &str) -> Result<()> {
        let (found, option) = (cells.len(), self.game.info().size_option.map_or("", |it| it.flag));
        match self.size {
            Some(wanted) if wanted != found => Err(Unreadable::OtherSize { found, wanted, option }),
            _ => Ok(arrange::check_size(self.game, self.rule, found)?),
        }
    }

    /// The board with these `cells`. Line mode draws `#` in every empty cell of a finished panel.
    pub(super) fn board(self, cells: &str, label: Option<String>) -> Result<Written<Option<Mark>>> {
        self.check_size(cells)?;
        let is_open = |panel: &[u8]| !panel.contains(&b'x') || panel.contains(&b'.');
        let mut shut = cells.as_bytes().chunks(self.shape().area()).filter(|it| it.contains(&b'#'));
        let is_sound = shut.all(|panel| self.geometry() == Geometry::Grids && !is_open(panel));
        ensure(is_sound, "# is a cell only on a finished board")?;
        Ok(Written::new(arrange::cells(&cells.replace('#', ".")).unwrap_or_default(), label))
    }
}

/// What a line says.
#[derive(Clone, Default)]
pub(super) struct Cells {
    /// At least one, and the likeliest first.
    pub(super) readings: Vec<String>,
    pub(super) label: Option<String>,
    /// Whether blank fields stand for the empty cells.
    pub(super) has_blanks: bool,
    /// Whether its cells are written as numbers.
    pub(super) is_numeric: bool,
    /// How many cells each of its groups or inner lists has, if they are alike.
    pub(super) width: Option<usize>,
}

impl Cells {
    /// The one reading that is a whole board.
    pub(super) fn board(&self, wanted: Wanted) -> Result<&str> {
        let mut boards = self.readings.iter().filter(|cells| wanted.check_size(cells).is_ok());
        let one = boards.next().unwrap_or(&self.readings[0]);
        wanted.check_size(one)?;
        let doubt = |other: &String| Err(ambiguous(one, other, "write . for each empty cell"));
        boards.find(|&other| other != one).map_or(Ok(one), doubt)
    }

    /// Says that the cells came in rows of `width`, which the board must then have.
    fn in_rows(self, width: Option<usize>, wanted: Wanted) -> Result<Self> {
        let shape = wanted.game.info().shapes.iter().find(|it| it.size() == self.readings[0].len());
        let other = |shape: &Shape| match shape.geometry() {
            Geometry::Frame => shape.rows(),
            Geometry::Strip | Geometry::Grid | Geometry::Grids => shape.area(),
        };
        let fits = shape.zip(width).is_none_or(|(it, n)| n == it.columns() || n == other(it));
        ensure(fits, "these lists or columns are not the rows of a board")?;
        Ok(Self { width: width.or(self.width), ..self })
    }
}

/// Reads `line`, which may have labels at either end.
pub(super) fn read(line: &str, wanted: Wanted, layout: &mut Layout) -> Result<Cells> {
    let (caption, line) = fields::caption(line);
    let separator = fields::separator(line);
    let cells = if let Some(list) = fields::list(line)? {
        from_list(list, wanted, layout)?
    } else if let Some(inside) = fields::inside_frame(line) {
        from_frame(line, inside, wanted, layout)?
    } else if separator == ' ' {
        let mut cells = from_fields(&fields::split(&line.replace('/', " "), ' '), wanted, layout)?;
        // With no other sign of an empty cell, wide gaps in a strip may be meant for them.
        let has_gaps = line.trim().contains("  ") && !cells.readings[0].contains('.');
        let spaced = marks(&line.trim().replace(' ', "."));
        cells.readings.extend(spaced.filter(|_| has_gaps && wanted.geometry() == Geometry::Strip));
        cells
    } else {
        from_row(&fields::split(line, separator), wanted, layout)?
    };
    // This may be a slip for the first bar of a frame.
    let is_slip = cells.has_blanks && cells.label.as_ref().is_some_and(|label| label.len() == 1);
    ensure(!(is_slip && separator == '|'), "a single character stands outside the bars")?;
    Ok(Cells { label: caption.or(cells.label), ..cells })
}

/// Reads a spreadsheet's row, whose first field may be a name that is missing.
fn from_row(fields: &[String], wanted: Wanted, layout: &mut Layout) -> Result<Cells> {
    let Some((first, rest)) = fields.split_first() else { return Err(Unreadable::Nothing) };
    if !first.is_empty() {
        let cells = from_fields(fields, wanted, layout)?;
        layout.show(Question::StartsWithName, is_name(first) && cells.label.is_some());
        return Ok(cells);
    }
    let unnamed = from_fields(rest, wanted, layout);
    let has_name = match &unnamed {
        Ok(cells) if cells.board(wanted).is_ok() => layout.ask(Question::StartsWithName),
        _ => layout.known(Question::StartsWithName),
    };
    if has_name == Some(true) { unnamed } else { from_fields(fields, wanted, layout) }
}

/// Reads columns that each hold one cell, though a data set's last may be its label.
pub(super) fn from_columns(
    row: &[String],
    width: Option<usize>,
    wanted: Wanted,
    layout: &mut Layout,
) -> Result<Cells> {
    let cells = from_fields(row, wanted, layout)?;
    let is_grid = wanted.geometry() != Geometry::Strip && cells.board(wanted).is_ok();
    ensure(is_grid || cells.label.is_none(), "a column of cells holds something else")?;
    cells.in_rows(width, wanted)
}

fn from_list(List(rows, label): List, wanted: Wanted, layout: &mut Layout) -> Result<Cells> {
    let width = rows.iter().map(Vec::len).max().filter(|&width| width > 1 && rows.len() > 1);
    let are_even = width.is_none_or(|width| rows.iter().all(|row| row.len() == width));
    ensure(are_even, "the inner lists differ in length")?;
    let mut items = rows.concat();
    items.iter_mut().filter(|item| item.is_empty()).for_each(|item| item.push('.'));
    let strips = items.iter().filter(|item| marks(item).is_some_and(|cells| cells.len() > 1));
    ensure(strips.count() < 2 || wanted.geometry() != Geometry::Strip, "give one strip a line")?;
    let cells = from_fields(&items, wanted, layout)?;
    Cells { label: label.or(cells.label), ..cells }.in_rows(width, wanted)
}

/// Reads a line whose outer bars are a frame, or else lie beside empty cells.
fn from_frame(line: &str, inside: &str, wanted: Wanted, layout: &mut Layout) -> Result<Cells> {
    let mut cells = from_fields(&fields::split(&format!("{inside} "), '|'), wanted, layout)?;
    let (fits, unframed) = (wanted.fits(&cells.readings[0]), format!(".{}.", cells.readings[0]));
    let is_padded = line.starts_with('|') && inside.contains(' ') && fits;
    if !(is_padded || cells.is_numeric || cells.label.is_some() || inside.contains(['.', '-', '_']))
    {
        let is_sure = line.starts_with(' ') && line.ends_with(' ') && wanted.fits(&unframed);
        cells.readings.splice(..usize::from(is_sure), [unframed]);
    }
    Ok(cells)
}

/// Sets the labels at either end of `fields` aside, and reads those between them.
fn from_fields(fields: &[String], wanted: Wanted, layout: &mut Layout) -> Result<Cells> {
    let unpack = |field: &String| match field.contains(|c| !"xobeXOBE.-_#012 ,;|/\t".contains(c)) {
        true => vec![field.clone()],
        false => field.split(SEPARATORS).map(|part| part.trim().to_owned()).collect(),
    };
    let fields: Vec<String> = fields.iter().flat_map(unpack).collect();
    let numbers = from_numbers(&fields, wanted, layout)?;
    let is_numeric = numbers.is_some();
    let values = numbers.map_or_else(|| from_marks(&fields, wanted), Ok)?;
    let is_filled = |value: &Option<String>| value.as_ref().is_some_and(|cells| !cells.is_empty());
    let first = values.iter().position(is_filled).or(values.iter().position(Option::is_some));
    let first = first.unwrap_or(fields.len());
    let last = values.iter().rposition(is_filled).unwrap_or(first);
    let start = values[..first].iter().rposition(Option::is_none).map_or(0, |label| label + 1);
    let end = (last..fields.len()).find(|&at| values[at].is_none()).unwrap_or(fields.len());
    let inside: Vec<&str> = values[start..end].iter().flatten().map(String::as_str).collect();

    // Nothing that could be one more cell is taken for a label, or for a word of one.
    let takes_any_size = wanted.geometry() == Geometry::Strip && wanted.size.is_none();
    let could_be_cell = |word: &str| marks(word).is_some() || takes_any_size && word.len() == 1;
    let is_label = |at: usize| {
        let is_outside = start < end && !(start..end).contains(&at);
        let is_joined = inside.len() > 1 && fields[at].split_whitespace().any(could_be_cell);
        is_outside && !is_joined && !fields::is_mostly_cells(&fields[at])
    };
    let bad = (0..fields.len()).filter(|&at| values[at].is_none() && !is_label(at));
    if let Some(at) = bad.min_by_key(|&at| is_name(&fields[at])) {
        let before = values[start.min(at)..at].iter().flatten().map(|cells| cells.len().max(1));
        let mut chars = (before.sum()..).zip(fields[at].chars().filter(|&c| c != ' '));
        let (cell, found) = chars.find(|it| marks(&it.1.to_string()).is_none()).unwrap_or_default();
        return Err(Unreadable::Character(cell, found));
    }
    let mut cells = Cells { is_numeric, ..from_values(&inside, wanted) };
    cells.label = fields::label(&fields[..start], &fields[end..]);
    // This may be a strip and another column.
    let longest = inside.iter().max_by_key(|cells| cells.len()).map(|&cells| cells.to_owned());
    cells.readings.extend(longest.filter(|_| takes_any_size && cells.label.is_some()));
    Ok(cells)
}

/// The cells in each of a row's fields: none in a blank one, and `None` in one of something else.
type Values = Vec<Option<String>>;

/// The values of `fields`, if they are numbers as data sets and programs hold cells: 1 for x, -1
/// for o and 0 for empty. Connect Four also has 2 for o, and then the digits may be run together.
fn from_numbers(fields: &[String], wanted: Wanted, layout: &mut Layout) -> Result<Option<Values>> {
    let is_frame = wanted.geometry() == Geometry::Frame;
    let cell = |number: f64| match number {
        0.0 => Some('.'),
        1.0 => Some('x'),
        _ => (number == -1.0 || number == 2.0 && is_frame).then_some('o'),
    };
    let runs = [wanted.shape().columns(), wanted.shape().size()];
    let value = |field: &String| match is_frame && runs.contains(&field.len()) {
        true => field.chars().map(|digit| cell(digit.to_digit(10)?.into())).collect(),
        false => cell(field.parse().ok()?).map(String::from),
    };
    let mut values: Values = fields.iter().map(value).collect();
    let marked = fields.iter().filter_map(|field| marks(field)).map(|cells| cells.len());
    let count = |values: &Values| values.iter().flatten().map(String::len).sum::<usize>();
    if count(&values) < 3 || marked.sum::<usize>() > 1 {
        return Ok(None);
    }
    let is_number = |&at: &usize| fields[at].parse::<f64>().is_ok();
    let numbers: Vec<_> = (0..fields.len()).filter(is_number).collect();
    if values.iter().flatten().any(|cells| cells.len() > 1) {
        // Beside digits that are run together, a number by itself is a label.
        values.iter_mut().for_each(|value| drop(value.take_if(|cells| cells.len() == 1)));
    } else if let [first, .., last] = numbers[..]
        && wanted.geometry() != Geometry::Strip
        && wanted.check_size(&".".repeat(numbers.len() - 1)).is_ok()
    {
        if values[first].is_some() != values[last].is_some() {
            layout.show(Question::StartsWithNumber, values[first].is_none());
        }
        values[if layout.is(Question::StartsWithNumber) { first } else { last }] = None;
    }
    let has = |o| numbers.iter().any(|&at| values[at].is_some() && fields[at].parse() == Ok(o));
    ensure(!(has(-1.0) && has(2.0)), "the second side is both -1 and 2")?;
    Ok(Some(values))
}

/// The values of `fields` as marks.
fn from_marks(fields: &[String], wanted: Wanted) -> Result<Values> {
    let is_single = fields.iter().all(|field| marks(field).is_none_or(|cells| cells.len() < 2));
    let is_empty = |field: &str| is_single && EMPTY.contains(&field.to_lowercase().as_str());
    let value = |field: &String| if is_empty(field) { Some(".".into()) } else { marks(field) };
    let mut values: Values = fields.iter().map(value).collect();
    // A strip may be an integer whose last digit is cell 0.
    let is_data = |&at: &usize| !fields[at].is_empty() && !is_name(&fields[at]);
    if let [at] = (0..fields.len()).filter(is_data).collect::<Vec<_>>()[..]
        && wanted.geometry() == Geometry::Strip
        && fields[at].chars().all(|c| "01".contains(c))
    {
        let size = wanted.size.ok_or(Unreadable::Because("a strip as an integer needs --size"))?;
        arrange::check_size(wanted.game, wanted.rule, size)?;
        let digits: String = fields[at].trim_start_matches('0').chars().rev().collect();
        let rest = ".".repeat(size.saturating_sub(digits.len()));
        values[at] = Some(digits.replace('1', "x").replace('0', ".") + &rest);
    }
    Ok(values)
}

/// Decides which of the blanks among `values` are cells.
fn from_values(values: &[&str], wanted: Wanted) -> Cells {
    let filled = values.iter().map(|&cells| if cells.is_empty() { "." } else { cells });
    let (all, bare): (String, String) = (filled.collect(), values.concat());
    let padding = values.iter().rev().take_while(|cells| cells.is_empty()).count();
    let groups: Vec<_> = values.iter().map(|cells| cells.len()).filter(|&len| len > 0).collect();
    let (is_grouped, is_spelt) = (bare.len() > groups.len(), bare.contains('.'));
    let has_blanks = !is_grouped && !is_spelt && all != bare;
    // Where empty cells are spelt out, or a grid is full, blanks after the cells are padding.
    let is_whole = wanted.fits(&bare) && (is_spelt || bare.len() >= 9 && !wanted.fits(&all));
    let is_padded = all.len() == bare.len() + padding && is_whole;
    let is_bare = is_padded || is_grouped && (is_spelt || groups.len() == 1);
    let mut readings = if is_bare { vec![] } else { vec![all] };
    readings.extend((is_bare || !has_blanks).then_some(bare));
    let is_even = is_grouped && groups.len() > 1 && groups.iter().all(|&len| len == groups[0]);
    Cells { readings, has_blanks, width: is_even.then(|| groups[0]), ..Cells::default() }
}

/// The cells in `text`, if it holds nothing else but spaces. `#` is a closed cell in Notakto.
fn marks(text: &str) -> Option<String> {
    let cells = text.to_ascii_lowercase().replace(' ', "").replace(['-', '_'], ".");
    cells.chars().all(|c| "xo.#".contains(c)).then_some(cells)
}
