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

/// Like [`printable`], but the letters and digits of any script stay as they are, for names.
pub(crate) fn shown(text: &str, limit: usize) -> String {
    let mut shown = String::new();
    let (mut length, mut after_letter) = (0, false);
    for c in text.chars() {
        if length >= limit {
            return shown + "...";
        }
        // The Hangul fillers count as letters, but draw nothing.
        let filler = matches!(c, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}');
        let letter = c.is_alphanumeric() && !filler;
        // Accents and viramas, which some systems store apart from their letters.
        let virama = matches!(c, '\u{900}'..='\u{d7f}') && u32::from(c) % 0x80 == 0x4d;
        let accent = virama || matches!(c, '\u{300}'..='\u{34e}' | '\u{3099}' | '\u{309a}');
        if c == ' ' || c == '\u{2019}' || c.is_ascii_graphic() || letter || accent && after_letter {
            shown.push(c);
            length += 1;
        } else {
            shown.extend(c.escape_default());
            length += c.escape_default().len();
        }
        after_letter = letter || accent && after_letter;
    }
    shown
}

/// The ASCII character of which `c` is the full-width form, or else `c`.
pub(crate) fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        '\u{3000}' => ' ',
        _ => c,
    }
}

/// The start of `text`, fit to be repeated in a message.
pub(crate) fn quote(text: &str) -> String {
    format!("\"{}\"", printable(text, 24))
}

/// A whole number of any size, moved into the range of `usize`.
pub(crate) fn whole_number(text: &str) -> Option<usize> {
    let text: String = text.chars().map(narrow).collect();
    let digits = text.strip_prefix(['-', '+']).unwrap_or(&text);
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
    fn names_keep_their_letters_and_nothing_unseen() {
        for name in ["José", "Jose\u{301}", "李明", "Зоя O’Neil", "लक्ष्मी"] {
            assert_eq!(shown(name, 20), name);
        }
        for unseen in "\u{1b}\u{9b}\n\u{202e}\u{2066}\u{200b}\u{feff}\u{3164}\u{34f}".chars() {
            assert_eq!(shown(&format!("é{unseen}"), 20), format!("é{}", unseen.escape_default()));
        }
        assert_eq!(shown("ééééé", 3), "ééé...");
    }

    #[test]
    fn full_width_forms_are_ascii() {
        assert_eq!("７ｘＯ，\u{3000}è".chars().map(narrow).collect::<String>(), "7xO, è");
        assert_eq!(["１２", "－４", "²"].map(whole_number), [Some(12), Some(0), None]);
    }

    #[test]
    fn whole_numbers_saturate() {
        let read = ["7", "+07", "-4", &"9".repeat(40), "", "-", "1.5", "five"].map(whole_number);
        assert_eq!(read, [Some(7), Some(7), Some(0), Some(usize::MAX), None, None, None, None]);
    }
}
