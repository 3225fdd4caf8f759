//! Splits a line into fields, as a table or a list does, and tells names from cells.

use super::Unreadable;
use crate::text;

const SEPARATORS: [char; 5] = [',', ';', '|', '\t', '/'];
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// What lies between two separators.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field<'a> {
    /// Without its quotes, but with its spaces.
    pub(super) text: &'a str,
    pub(super) quoted: bool,
    /// The separator after it, or a space.
    pub(super) end: char,
}

impl<'a> Field<'a> {
    pub(super) fn bare(text: &'a str) -> Self {
        Self { text, quoted: false, end: ' ' }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

/// `line` with one spelling for each kind of space, bar and corner.
pub(super) fn tidy(line: &str) -> String {
    let plain = |c| match text::narrow(c) {
        '│' | '┃' | '║' | '¦' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '、' => ',',
        c if c.is_whitespace() && c != '\t' => ' ',
        c => c,
    };
    let line: String = line.chars().filter(|&c| c != '\u{feff}').map(plain).collect();
    // Spreadsheets make an ellipsis of three dots. A tab beside a separator only lines things up.
    let swaps = [("…", "..."), (",\t", ", "), (";\t", "; "), ("|\t", "| "), ("\t|", " |")];
    swaps.iter().fold(line, |line, (from, to)| line.replace(from, to))
}

/// The fields of `line`: at least one.
pub(super) fn split(mut line: &str) -> Vec<Field<'_>> {
    let mut fields = Vec::new();
    loop {
        let (text, rest, quoted) = match quoted(line.trim_start_matches(' ')) {
            Some((text, rest)) => (text, rest, true),
            None => {
                let (text, rest) = line.split_at(line.find(SEPARATORS).unwrap_or(line.len()));
                (text, rest, false)
            }
        };
        let end = rest.chars().next().filter(|c| SEPARATORS.contains(c));
        fields.push(Field { text, quoted, end: end.unwrap_or(' ') });
        if rest.is_empty() {
            return fields;
        }
        line = &rest[usize::from(end.is_some())..];
    }
}

/// What is inside the quotes that `text` begins with, and what follows them.
fn quoted(text: &str) -> Option<(&str, &str)> {
    let (inside, (open, close)) =
        QUOTES.into_iter().find_map(|pair| Some((text.strip_prefix(pair.0)?, pair)))?;
    let mut marks = inside.match_indices([open, close]).peekable();
    while let Some((at, mark)) = marks.next() {
        // A doubled quote stands for one.
        if marks.next_if(|&(next, _)| next == at + mark.len()).is_none() {
            let rest = inside[at + mark.len()..].trim_start_matches(' ');
            let ends = rest.is_empty() || rest.starts_with(SEPARATORS) || rest.starts_with(open);
            return ends.then_some((&inside[..at], rest));
        }
    }
    None
}

/// How many more brackets `text` opens than it closes.
pub(super) fn depth(text: &str) -> isize {
    text.matches(['[', '(']).count() as isize - text.matches([']', ')']).count() as isize
}

/// A list in brackets.
pub(super) struct List<'a> {
    /// The items of each innermost list.
    pub(super) rows: Vec<Vec<Field<'a>>>,
    pub(super) label: Option<String>,
}

/// `line` as a list, if it has nothing outside its innermost brackets but names.
pub(super) fn list(line: &str) -> Option<Result<List<'_>, Unreadable>> {
    const BRACKETS: [char; 4] = ['[', '(', ']', ')'];
    if !line.contains('[') && !line.trim_start().starts_with('(') {
        return None;
    }
    let (mut rows, mut names, mut opened) = (Vec::new(), Vec::new(), false);
    let mut whole = depth(line) == 0;
    for piece in line.split_inclusive(BRACKETS) {
        let text = piece.strip_suffix(BRACKETS).unwrap_or(piece);
        let name = text.trim_matches(|c| SEPARATORS.contains(&c) || " \"':=".contains(c));
        if opened && piece.ends_with([']', ')']) {
            rows.push(split(text));
        } else if is_name(name) && split(name).len() == 1 {
            names.push(Field::bare(name));
        } else if !name.is_empty() {
            whole = false;
        }
        opened = piece.ends_with(['[', '(']);
    }
    if whole && !rows.is_empty() {
        return Some(Ok(List { rows, label: label(&names) }));
    }
    (line.trim_start().starts_with('[') && depth(line) != 0).then_some(Err(Unreadable::Brackets))
}

/// The name before a colon, as in `ada: x....`, and the rest of `line`.
pub(super) fn titled(line: &str) -> (Option<String>, &str) {
    match line.split_once(": ") {
        Some((name, rest)) if is_name(name) && !name.contains(['"', ',', ';', '|', '\t']) => {
            (Some(name.trim().to_owned()), rest.trim_start_matches(' '))
        }
        _ => (None, line),
    }
}

/// Whether `text` is a word or a name, rather than cells with a slip among them.
pub(super) fn is_name(text: &str) -> bool {
    let text = text.trim();
    // Names such as Bo and Yoo are mostly o.
    let cells = if text.chars().all(char::is_alphabetic) { "xX" } else { "xXoO.-_" };
    text.chars().any(char::is_alphanumeric)
        && !text.chars().all(|c| "xXoO ".contains(c))
        && !is_mostly(text, cells)
}

/// Whether over half of `text`, apart from separators, is made of `these`.
fn is_mostly(text: &str, these: &str) -> bool {
    let chars = text.chars().filter(|c| *c != ' ' && !SEPARATORS.contains(c));
    2 * chars.clone().filter(|&c| these.contains(c)).count() > chars.count()
}

/// The names in `fields` as one label.
pub(super) fn label(fields: &[Field]) -> Option<String> {
    let names: Vec<_> = fields.iter().filter(|f| !f.is_blank()).map(|f| f.text.trim()).collect();
    (!names.is_empty()).then(|| names.join(" ").replace("\"\"", "\""))
}

/// Whether `line` is a title or names columns, rather than being a bad board or game.
pub(super) fn is_heading(line: &str) -> bool {
    let words = line.split(|c| SEPARATORS.contains(&c) || " \"".contains(c));
    let words: Vec<&str> = words.filter(|word| !word.is_empty() && *word != "#").collect();
    let letter = |c: char| c.is_alphabetic() && !"xXoObB".contains(c);
    let numbers: Vec<_> = words.iter().filter_map(|word| word.parse::<u32>().ok()).collect();
    let numbered =
        numbers.len() > 2 && numbers.windows(2).all(|n| n[1].checked_sub(n[0]) == Some(1));
    let named = words.iter().filter(|word| word.contains(letter) || is_column(word)).count();
    let board =
        |word: &&str| word.len() > 2 && !is_column(word) && is_mostly(word, "xXoObB.-_?*01");
    !line.contains(|c: char| c.is_control() && c != '\t')
        && !line.trim_start().starts_with('[')
        && if numbered {
            numbers.len() + named == words.len()
        } else {
            named > 0 && 2 * named >= words.len() && !words.iter().any(board)
        }
}

/// Whether `word` is like `x1` or `B2`.
fn is_column(word: &str) -> bool {
    word.strip_prefix(char::is_alphabetic).is_some_and(|rest| rest.parse::<u8>().is_ok())
}

/// Whether `line` may be the number of boards to come, rather than a board in digits.
pub(super) fn is_count(line: &str) -> bool {
    let text = line.trim_matches([' ', ',', ';', '\t']);
    let binary = text.bytes().all(|byte| b"01".contains(&byte));
    let round = text.trim_end_matches('0') == "1" || text.len() < 3;
    let digits = text.bytes().all(|byte| byte.is_ascii_digit());
    (1..8).contains(&text.len()) && digits && (round || !binary)
}

/// Whether `line` holds nothing to read: spaces, a code fence, or Excel's note of its separator.
pub(super) fn is_filler(line: &str) -> bool {
    let line = line.trim_matches(' ');
    let fence = line.strip_prefix("```").is_some_and(|rest| rest.chars().all(char::is_alphabetic));
    line.is_empty() || fence || line.strip_prefix("sep=").is_some_and(|rest| rest.len() == 1)
}
