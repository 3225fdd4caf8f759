//! Text from outside: reading it in bounded lines, and showing it safely.

mod lines;
mod utf16;

pub(crate) use lines::{Line, Lines};
pub(crate) use utf16::as_utf8;

/// At most `limit` characters of `text` in printable ASCII, so that none can act on a terminal.
pub(crate) fn printable(text: &str, limit: usize) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        if shown.len() >= limit {
            return shown + "...";
        }
        if c == ' ' || c.is_ascii_graphic() {
            shown.push(c)
        } else {
            shown.extend(c.escape_default())
        }
    }
    shown
}

/// The start of `text`, fit to be repeated in a message.
pub(crate) fn quote(text: &str) -> String {
    format!("\"{}\"", printable(text, 24))
}

/// A whole number of any size, moved into the range of `usize`.
pub(crate) fn whole_number(text: &str) -> Option<usize> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some(if text.starts_with('-') { 0 } else { digits.parse().unwrap_or(usize::MAX) })
}

/// The one of `names` most like `typed`, if any is close.
pub(crate) fn nearest<'a>(
    typed: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let scored = names.into_iter().map(|name| (strsim::jaro(typed, &name.to_lowercase()), name));
    scored.filter(|&(score, _)| score > 0.7).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_is_short_and_inert() {
        assert_eq!(quote("a\u{1b}[2J\u{9b}\t"), r#""a\u{1b}[2J\u{9b}\t""#);
        assert_eq!(quote(&"x".repeat(500)).len(), 29);
    }

    #[test]
    fn whole_numbers_saturate() {
        let read = ["7", "+07", "-4", &"9".repeat(40), "", "-", "1.5", "five"].map(whole_number);
        assert_eq!(read, [Some(7), Some(7), Some(0), Some(usize::MAX), None, None, None, None]);
    }
}
