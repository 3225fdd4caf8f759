//! A table's heading: which columns hold the board or game, in what order, and which the label.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::fields::{self, is_name, number};
use super::found::{Result, ensure};
use super::table::{Data, Row, Subject};
use crate::game::Mark;
use crate::sort::SortOn;

/// Headings of columns that say whose row it is, the most telling first.
pub(super) const LABELS: [&str; 8] =
    ["label", "name", "student", "login", "player", "id", "game", "index"];
/// Headings of a column that says which side is to move.
pub(super) const TURNS: [&str; 6] =
    ["turn", "tomove", "sidetomove", "toplay", "next", "nextplayer"];
const MISMATCH: &str = "this row does not match the heading";

/// The names of the columns.
pub(super) struct Heading {
    separator: char,
    /// In lower case, with letters and digits only.
    names: Vec<String>,
    series: Option<Series>,
    /// The columns whose names say that they hold a whole board or game.
    named: Vec<usize>,
    /// The one that does, once a row has shown it.
    column: Option<usize>,
    /// Whether the rows have a first column that it does not name, as R and pandas print.
    lacks_index: bool,
    /// Whether it names any column of data. If not, it may be a title with a comma in it.
    pub(super) is_known: bool,
}

impl Heading {
    /// `line` as a heading. Plain numbers are one only `is_at_top`, and only if they are too many
    /// for a row, have a name before them, or `counts` says that they count the columns.
    pub(super) fn read(
        line: &str,
        subject: Subject,
        is_at_top: bool,
        counts: bool,
    ) -> Option<Self> {
        let separator = fields::separator(line);
        let mut written = fields::split(&line.to_lowercase(), separator);
        // This is what pandas calls a column with no name.
        written.iter_mut().filter(|name| name.starts_with("unnamed")).for_each(String::clear);
        let plain = |name: &String| name.matches(char::is_alphanumeric).collect();
        let names: Vec<String> = written.iter().map(plain).collect();
        let starts_with_label = names.get(1).map(|_| LABELS.contains(&&*names[0]))?;
        let series = series(&written, subject.stems()).filter(|it| {
            let is_long = counts || it.columns.len() >= subject.counting_heading();
            let is_no_row = starts_with_label || names[0].is_empty() || is_long;
            let counts_up = it.order.is_ok() && number(&names[it.columns[0]]) <= Some(1);
            !it.stem.is_empty() || is_no_row && counts_up && is_at_top
        });
        let in_series: FxHashSet<_> = series.iter().flat_map(|it| &it.columns).collect();
        let others = (0..names.len()).filter(|at| !in_series.contains(at));
        let is_data = |name: &str| number(name).is_some() || subject.holds_several(name);
        let is_named = |&at: &usize| subject.names().contains(&&*names[at]);
        let named: Vec<_> = others.clone().filter(is_named).collect();
        // With only spaces to go by, `id moves` is a heading but `Game moves` is a title.
        let is_terse = starts_with_label && line.starts_with(char::is_lowercase);
        let is_clear = is_terse || names[0] == "id" || series.is_some() || line.ends_with('"');
        let is_known = series.is_some() || !named.is_empty();
        let count = names.iter().filter(|name| !name.is_empty()).count();
        let has_names = is_known || count > 1 + usize::from(line.contains(", "));
        let has_data = others.clone().any(|at| is_data(&written[at]));
        let lacks_index = separator == ' ' && line.starts_with(' ');
        let heading = Self { separator, names, series, named, column: None, lacks_index, is_known };
        (has_names && !has_data && (separator != ' ' || is_clear)).then_some(heading)
    }

    /// Fills in the data, label and turn of `row` from its columns.
    pub(super) fn fill(&mut self, row: &mut Row, subject: Subject) -> Result<()> {
        let (mut fields, width) = (fields::split(&row.text, self.separator), self.names.len());
        self.lacks_index |= fields.len() == width + 1 && row.text.starts_with("\"1\"");
        // In an indented table, the spaces before the heading stand for no column.
        let has_index = self.lacks_index && !row.text.starts_with(' ');
        ensure(!has_index || fields.len() > width, MISMATCH)?;
        fields.drain(..usize::from(has_index));
        let is_long = fields.iter().skip(width).any(|field| !field.is_empty() && !is_name(field));
        if !self.is_known && (fields.len() < 2 || is_long && is_name(&fields[0])) {
            return Ok(());
        }
        let turn = self.names.iter().position(|name| TURNS.contains(&name.as_str()));
        row.turn = turn.and_then(|column| side(fields.get(column)?));
        self.column = self.column.or_else(|| self.whole_column(&fields, subject));
        let mut columns: Vec<_>;
        (row.data, columns) = match (self.column, &self.series) {
            // A last column that is not in quotes runs on into the next ones.
            (Some(at), _) if at < fields.len() && self.names[at + 1..].concat().is_empty() => {
                let rest = fields[at..].join(if self.separator == ' ' { " " } else { "," });
                let rest = if fields[at].len() > 1 { rest.trim_end_matches(',') } else { &rest };
                (Data::Column(rest.into()), (at..fields.len()).collect())
            }
            (Some(at), _) if at < fields.len() && !is_long => {
                (Data::Column(fields[at].clone()), vec![at])
            }
            (None, Some(Series { columns, width, order, .. })) => {
                order.clone().and(ensure(!is_long, MISMATCH))?;
                let picked = columns.iter().filter_map(|&column| fields.get(column).cloned());
                (Data::Series(picked.collect(), *width), columns.clone())
            }
            _ => {
                row.data = Data::Unknown;
                return Ok(());
            }
        };
        // A first column with no name is an index. Neither it nor the turn is a label.
        columns.extend(self.names[0].is_empty().then_some(0).into_iter().chain(turn));
        fields.resize(fields.len().max(width), String::new());
        columns.iter().for_each(|&column| fields[column].clear());
        let telling = LABELS.iter().find_map(|label| self.names.iter().position(|n| n == label));
        let (before, after) =
            telling.map_or(fields.split_at(columns[0]), |at| (&fields[at..=at], &[]));
        row.label = fields::label(before, after);
        Ok(())
    }

    /// The column that holds a whole board or game, to judge by its name and by one row.
    fn whole_column(&self, row: &[String], subject: Subject) -> Option<usize> {
        // Beside `move1` and `move2`, a column of `moves` may be how many there are.
        let is_rival = |it: &Series| subject.stems().contains(&&*it.stem) || it.columns.len() >= 9;
        if self.named.len() == 1 && !self.series.as_ref().is_some_and(is_rival) {
            return Some(self.named[0]);
        }
        let may_hold = |at: &usize| !self.is_known || self.named.contains(at);
        let candidates = (0..row.len().min(self.names.len())).filter(may_hold);
        let mut full = candidates.filter(|&at| subject.holds_several(&row[at]));
        full.next().filter(|_| full.next().is_none())
    }
}

/// The side that a field of a turn column names. A number there may be a count of moves, but -1
/// is not.
pub(super) fn side(field: &str) -> Option<Mark> {
    match field {
        "x" | "X" => Some(Mark::X),
        "o" | "O" | "-1" => Some(Mark::O),
        _ => None,
    }
}

/// Columns with names such as `move1`, `move2` and `move3`.
struct Series {
    /// The letters that the names share.
    stem: String,
    /// The places in the heading, in the order that the names give.
    columns: Vec<usize>,
    /// How many are in each row, if the names have two coordinates.
    width: Option<usize>,
    /// An error if the names leave the order in doubt.
    order: Result<()>,
}

/// The stem of a name, and the row (0 if it gives none) and the number that it gives.
type Key = (String, usize, usize);

/// The series among lower-case `names` whose stem is among `stems`, or else that stands out.
fn series(names: &[String], stems: &[&str]) -> Option<Series> {
    let by = |key: fn(&str) -> Option<Key>, least: usize| {
        let mut groups: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for (column, key) in names.iter().map(|name| key(name)).enumerate() {
            let Some((stem, row, number)) = key else { continue };
            groups.entry(stem).or_default().push([row, number, column]);
        }
        let stands_out = |len| groups.values().filter(|keys| 2 * keys.len() >= len).count() == 1;
        let known = groups.iter().find(|(stem, keys)| stems.contains(&&***stem) && keys.len() > 1);
        let other = groups.iter().find(|(_, keys)| keys.len() >= least && stands_out(keys.len()));
        known.or(other).map(|(stem, keys)| ordered(stem.clone(), keys.clone()))
    };
    let squares = by(square, 9).filter(|series| series.width.is_some());
    let letters = by(letter, 3).filter(|series| series.order.is_ok());
    by(direction, 9).or(squares).or(by(numbered, 3)).or(letters)
}

fn ordered(stem: String, mut keys: Vec<[usize; 3]>) -> Series {
    // In `a1,a2,a3` a letter is a row, but in `a1,b1,c1` it may be a column.
    let letters = "the letters in the heading could be rows or columns; name the cells c0, c1, c2";
    let order = ensure(stem != "a1" || keys[0][0] == keys[1][0], letters);
    keys.sort_on(|&key| key);
    // Names such as 11, 12, 13, 21 give a row by their first digit.
    let follows = |one: usize, next| next == one + 1 || next / 10 == one / 10 + 1 && one % 10 < 7;
    let is_whole = keys.windows(2).all(|it| it[0][0] != it[1][0] || follows(it[0][1], it[1][1]));
    let order = order.and(ensure(is_whole, "the heading skips or repeats a numbered column"));
    let width = keys.iter().position(|key| key[0] != keys[0][0]);
    Series { stem, columns: keys.iter().map(|key| key[2]).collect(), width, order }
}

/// `top-left`, `tl` or `centre`.
fn direction(name: &str) -> Option<Key> {
    let name = if ["center", "centre", "middle"].contains(&name) { "mm" } else { name };
    let halves = name.split_at_checked(1).filter(|_| name.len() == 2);
    let (row, column) = halves.or(name.split_once(['-', '_', ' ', '.']))?;
    let place = |initials: &str, word: &str| initials.find(&word.get(..1)?.replace('c', "m"));
    Some(("tl".into(), place("tmb", row)?, place("lmr", column)?))
}

/// `a1` to `g7`.
fn square(name: &str) -> Option<Key> {
    let [letter @ b'a'..=b'g', digit @ b'0'..=b'7'] = *name.as_bytes() else { return None };
    Some(("a1".into(), letter.into(), digit.into()))
}

/// `a` to `n`, since `o`, `x` and `y` name other things.
fn letter(name: &str) -> Option<Key> {
    let [letter @ b'a'..=b'n'] = *name.as_bytes() else { return None };
    Some(("a".into(), 0, usize::from(letter - b'a')))
}

/// `move 2`, `2` or `r0c2`.
fn numbered(name: &str) -> Option<Key> {
    let stem: String = name.matches(char::is_alphabetic).collect();
    let numbers = name.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
    let is_column_first = stem.starts_with(['c', 'x']) && stem.contains(['r', 'y']);
    match numbers.collect::<Vec<_>>()[..] {
        [number] if !name.starts_with('-') => Some((stem, 0, number)),
        [column, row] if is_column_first => Some((stem, row, column)),
        [row, column] if !stem.is_empty() => Some((stem, row, column)),
        _ => None,
    }
}
