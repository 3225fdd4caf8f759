//! Splits a line into fields, as a table or a list does, and tells names from cells and numbers.

use serde_json::Value;

use super::found::{Result, ensure};
use crate::text;

/// What may stand between two fields, apart from spaces.
pub(super) const SEPARATORS: [char; 5] = [',', ';', '|', '\t', '/'];

/// `line` with one spelling for each kind of space, quote and bar. A code fence, or Excel's note
/// of its separator, becomes a blank line.
pub(super) fn tidy(line: &str) -> String {
    let plain = |c| match text::narrow(c) {
        '│' | '┃' | '║' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        c if c.is_whitespace() && c != '\t' => ' ',
        c => c,
    };
    let line: String = line.chars().map(plain).collect();
    if line.starts_with("```") || line.starts_with("sep=") || line.trim_matches(' ').is_empty() {
        return String::new();
    }
    // Files that were joined have a byte-order mark at each joint.
    let swaps = [("\u{feff}", ""), ("…", "..."), ("−", "-"), (",\t", ", "), ("|\t", "| ")];
    swaps.iter().fold(line, |line, (from, to)| line.replace(from, to))
}

/// The separator of `line`: a space, if it has no other.
pub(super) fn separator(line: &str) -> char {
    let unquoted = line.split('"').step_by(2).collect::<Vec<_>>().join("_");
    let ranks = [("\t", '\t'), (";", ';'), (" | ", '|'), (",", ','), ("|", '|')];
    let found = ranks.iter().find(|rank| unquoted.trim().contains(rank.0)).map(|rank| rank.1);
    found.unwrap_or(if unquoted.contains('\t') { '\t' } else { ' ' })
}

/// The fields of `line`, without their quotes or the spaces around them.
pub(super) fn split(line: &str, separator: char) -> Vec<String> {
    let is_kept = |field: &&str| separator != ' ' || !field.is_empty();
    let bare = |field: &str| field.trim().trim_matches(['\'', '"']).trim().to_owned();
    // A CSV reader takes long to make, and only quotes and line breaks need one.
    if !line.is_empty() && !line.contains(['"', '\n', '\r', '\u{feff}']) {
        return line.split(separator).filter(is_kept).map(bare).collect();
    }
    let line = line.replace(&format!("{separator} \""), &format!("{separator}\""));
    let line = if separator == ' ' { line.replace("\"\"", "\" \"") } else { line };
    let mut builder = csv::ReaderBuilder::new();
    let builder = builder.has_headers(false).delimiter(separator as u8);
    let record = builder.from_reader(line.as_bytes()).records().flatten().next();
    record.iter().flatten().filter(is_kept).map(bare).collect()
}

/// What lies between the bars at the two ends of `line`.
pub(super) fn inside_frame(line: &str) -> Option<&str> {
    line.trim().strip_prefix('|')?.strip_suffix('|')
}

/// Whether `line` is a spreadsheet's empty row, or blank.
pub(super) fn is_empty_row(line: &str) -> bool {
    line.chars().all(|c| ",;\t\" ".contains(c))
}

/// Whether `line` could be a rule that is drawn between rows, or under a heading.
pub(super) fn is_rule(line: &str) -> bool {
    let is_drawn = |part: &str| part.chars().all(|c| "-+=_:| ".contains(c));
    let is_long = |part: &str| is_drawn(part) && part.split(['|', ' ']).any(|it| it.len() > 1);
    line.trim_end_matches([',', ';', '\t']).split([',', ';', '\t']).all(is_long)
}

/// Whether `line` starts a JSON object, or a list of them.
pub(super) fn is_document(line: &str) -> bool {
    let inside = line.trim_start_matches([' ', '\t', '[']).strip_prefix('{').map(str::trim);
    inside.is_some_and(|inside| inside.is_empty() || inside.starts_with(['"', '\'', '}']))
}

/// Whether `line` opens a list or a quoted field that it does not close.
pub(super) fn is_unclosed(line: &str) -> bool {
    let count = |c| line.matches(c).count();
    count('[') > count(']')
        && (line.trim_start().starts_with('[') || line.contains("= [") || line.contains("(["))
        || has_open_quote(line)
}

/// Whether a quote at the start of a field of `line` has no partner.
pub(super) fn has_open_quote(line: &str) -> bool {
    let opens_field = |(at, _)| at == 0 || line[..at].trim_end_matches(' ').ends_with(SEPARATORS);
    line.matches('"').count() % 2 == 1 && line.rmatch_indices('"').any(opens_field)
}

/// Whether the odd quote in `line` opens a field, so that it cannot close one from a line above.
pub(super) fn opens_quote(line: &str) -> bool {
    let after = line.split_once('"').map_or("", |(_, after)| after.trim());
    has_open_quote(line) && !after.is_empty() && !after.starts_with(SEPARATORS)
}

/// The words of `text`, between any spaces, separators, brackets and quotes.
pub(super) fn words(text: &str) -> Vec<&str> {
    each_word(text).collect()
}

/// As [`words`], one by one.
pub(super) fn each_word(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c| SEPARATORS.contains(&c) || " []()\"'".contains(c));
    words.filter(|word| !word.is_empty())
}

/// The whole number in `word`, which a spreadsheet may have written as `4.0`.
pub(super) fn number(word: &str) -> Option<usize> {
    let value: f64 = word.parse().ok()?;
    (value.fract() == 0.0 && value >= 0.0).then_some(value as usize)
}

/// Whether `text` is cells, perhaps with a slip among them.
pub(super) fn is_mostly_cells(text: &str) -> bool {
    // Names such as Bo and Yoo are mostly o.
    let is_word = text.chars().all(char::is_alphabetic) && text.contains(|c| !"xXoO".contains(c));
    let (cells, text) = (if is_word { "xX" } else { "xXoO.-_#" }, words(text).concat());
    2 * text.matches(|c| cells.contains(c)).count() > text.chars().count()
}

/// Whether `text` is a word or a name.
pub(super) fn is_name(text: &str) -> bool {
    let is_number = text.starts_with(char::is_numeric);
    text.contains(char::is_alphabetic) && !is_number && !is_mostly_cells(text)
}

/// The fields `before` the data as one label or, if they are blank, the first one `after` it.
pub(super) fn label(before: &[String], after: &[String]) -> Option<String> {
    [before.join(" ").trim().to_owned()].iter().chain(after).find(|it| !it.is_empty()).cloned()
}

/// The label before a colon, as in `ada: x....`, and the rest of `line`.
pub(super) fn caption(line: &str) -> (Option<String>, &str) {
    let is_caption = |name: &str| is_name(name) && !name.contains(['"', ',', ';', '|', '\t']);
    let parts = line.split_once(": ").filter(|(name, _)| is_caption(name));
    parts.map_or((None, line), |(name, rest)| (Some(name.trim().into()), rest.trim_start()))
}

/// The items of each innermost list in a line, and the label outside the brackets.
pub(super) struct List(pub(super) Vec<Vec<String>>, pub(super) Option<String>);

/// `line` as a list, if it has nothing outside its brackets but a label.
pub(super) fn list(line: &str) -> Result<Option<List>> {
    let Some(start) = line.find(['[', '(']) else { return Ok(None) };
    let end = line.rfind([']', ')']).filter(|&end| end > start).map_or(line.len(), |end| end + 1);
    let is_filler = |c| SEPARATORS.contains(&c) || " \":=".contains(c);
    let outside = [&line[..start], &line[end..]].map(|text| text.trim_matches(is_filler).into());
    // Beside a few moves, a number could be one more.
    let is_apart = line.contains("\"[") || words(&line[start..end]).len() >= 9;
    let is_id = |text: &str| is_apart && text.parse::<f64>().is_ok();
    let is_label = |text: &str| is_name(text) && !text.contains(SEPARATORS) || is_id(text);
    if !outside.iter().all(|text: &String| text.is_empty() || is_label(text)) {
        return Ok(None);
    }
    let text = line[start..end].replace('(', "[").replace(')', "]").replace('\'', "\"");
    let rows = serde_json::from_str(&text).ok().and_then(|list| json_rows(&list));
    let rows = rows.map_or_else(|| printed_rows(&text), Ok)?;
    Ok(Some(List(rows, label(&outside[..1], &outside[1..]))))
}

fn json_rows(list: &Value) -> Option<Vec<Vec<String>>> {
    let text = |item: &Value| item.as_str().map_or(item.to_string(), |text| text.trim().into());
    match list.as_array()? {
        items if !items.iter().any(Value::is_array) => Some(vec![items.iter().map(text).collect()]),
        lists => Some(lists.iter().map(json_rows).collect::<Option<Vec<_>>>()?.concat()),
    }
}

/// NumPy, Java and Python's tuples are not JSON, but rows of fields between brackets.
fn printed_rows(text: &str) -> Result<Vec<Vec<String>>> {
    let pieces = text.split('[').map(|piece| piece.split_once(']').unwrap_or(("", piece)));
    let is_sound = !is_unclosed(text) && pieces.clone().all(|(_, gap)| words(gap).is_empty());
    ensure(is_sound, "the brackets of this list do not match")?;
    let rows = pieces.map(|(row, _)| row).filter(|row| !row.is_empty());
    let rows = rows.map(|row| row.trim_end().strip_suffix("\",").unwrap_or(row));
    let items = |row: &str| split(if row.is_empty() { "." } else { row }, separator(row));
    Ok(rows.map(|row| items(row.trim_start())).collect())
}
