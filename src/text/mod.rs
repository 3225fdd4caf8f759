//! Text from outside: reading it in bounded lines, and showing it safely.
//!
//! A file, a program or a friend may send anything. [`Lines`] reads it without holding more than a
//! limit, and [`printable`], [`shown`] and [`quote`] keep it from acting on a terminal.

mod lines;

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;
use unicode_width::UnicodeWidthChar;

pub(crate) use lines::{Line, Lines};

/// `reader` as UTF-8, whichever encoding its byte-order mark names.
pub(crate) fn decoded(reader: impl Read) -> impl BufRead {
    BufReader::new(DecodeReaderBytes::new(reader))
}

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

/// Like [`printable`], but for names: at most `limit` columns, in which any script stays as it is.
pub(crate) fn shown(text: &str, limit: usize) -> String {
    let (mut shown, mut columns, mut is_after_letter) = (String::new(), 0, false);
    for c in text.chars() {
        if columns >= limit {
            return shown + "...";
        }
        // An accent takes no room of its own, and some systems store it apart from its letter.
        let width = c.width().unwrap_or(0);
        let is_kept = is_harmless(c) && (width > 0 || is_after_letter);
        if is_kept {
            shown.push(c);
            columns += width.max(1);
        } else {
            shown.extend(c.escape_default());
            columns += c.escape_default().len();
        }
        is_after_letter = is_kept && (width == 0 || c.is_alphanumeric());
    }
    shown
}

/// `json` with every character escaped that JSON allows in a string, but a terminal may obey.
pub(crate) fn harmless_json(json: &str) -> String {
    let mut harmless = String::with_capacity(json.len());
    for c in json.chars() {
        if c == '\n' || is_harmless(c) {
            harmless.push(c);
        } else {
            harmless
                .extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        }
    }
    harmless
}

/// Whether `c` is only drawn: it is no control code, and does not reorder or break the text.
fn is_harmless(c: char) -> bool {
    // The standard library escapes just such characters, and an accent too if it comes first.
    !c.is_control() && (c.is_ascii() || format!(" {c}").escape_debug().count() == 2)
}

/// The ASCII character of which `c` is the full-width form, or else `c`.
pub(crate) fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        '\u{3000}' => ' ',
        _ => c,
    }
}

/// How text is wrapped to `width`: at spaces alone, so that "2-5-8" and "--seed" stay whole.
pub(crate) fn wrapping(width: usize) -> textwrap::Options<'static> {
    textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation)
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
        for unseen in "\u{1b}\u{9b}\n\u{202e}\u{2066}\u{200b}\u{feff}\u{61c}\u{2028}".chars() {
            assert_eq!(shown(&format!("é{unseen}"), 20), format!("é{}", unseen.escape_default()));
        }
        assert_eq!(shown("\u{3164} \u{301}", 20), r"\u{3164} \u{301}");
        assert_eq!([shown("ééééé", 3), shown("李明李明", 4)], ["ééé...", "李明..."]);
    }

    #[test]
    fn json_keeps_its_meaning_and_loses_its_control_codes() {
        let name = "é\u{7f}\u{9b}\u{202e}\u{e0001}";
        let json = harmless_json(&serde_json::to_string(name).unwrap());
        assert_eq!(json, r#""é\u007f\u009b\u202e\udb40\udc01""#);
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), name);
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
