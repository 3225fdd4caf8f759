//! Finds in a heading the columns that hold one cell or one move each, and their order.

use std::collections::BTreeMap;

use super::error::{Result, ensure};

/// Columns with names such as `move1`, `move2` and `move3`.
pub(super) struct Series {
    /// The letters that the names share.
    pub(super) stem: String,
    /// The places in the heading, in the order that the names give.
    pub(super) columns: Vec<usize>,
    /// How many are in each row, if the names have two coordinates.
    pub(super) width: Option<usize>,
    /// An error if the names leave the order in doubt.
    pub(super) order: Result<()>,
}

/// The stem of a name, and the row (0 if it gives none) and the number that it gives.
type Key = (String, usize, usize);

/// The series among lower-case `names` whose stem is among `stems`, or else that stands out.
pub(super) fn series(names: &[String], stems: &[&str]) -> Option<Series> {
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
    keys.sort_unstable();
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
