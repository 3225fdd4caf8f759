//! What a program printed, as lines of plain text.

use std::num::NonZeroU16;

use unicode_width::UnicodeWidthChar;

use super::{obstacles, words};

/// The size of the terminal that a program is given.
pub(super) const ROWS: u16 = 60;
pub(super) const COLUMNS: u16 = 160;
/// The first of the private characters that stand for coloured ones.
const TINTS: u32 = 0xF_0000;

/// Why a program no longer waits for input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// With this exit status.
    Exited(i32),
    /// By a signal or a limit, in words.
    Killed(String),
    /// It was still computing when its time was up.
    Busy,
    /// It was waiting for something else than its terminal when its time was up.
    Idle,
    /// It printed more than any game needs.
    Flooded,
}

/// All that a program printed between two of our answers.
#[derive(Clone, Debug, Default)]
pub(super) struct Screen {
    pub(super) lines: Vec<String>,
    /// The same lines, where a character in another colour is another character.
    pub(super) tinted: Vec<String>,
    /// `None` while it waits for input.
    pub(super) stop: Option<Stop>,
}

impl Screen {
    /// Reads `bytes` from top to bottom. Text that was cleared away is kept, as a pause would have
    /// shown it.
    pub(super) fn scrolled(bytes: &[u8]) -> Self {
        let text = String::from_utf8_lossy(bytes);
        let mut screen = Self::default();
        let (mut line, mut colour, mut has_returned) = (Vec::new(), [0; 2], false);
        let mut chars = text.chars();
        while let Some(c) = chars.next() {
            match c {
                '\n' => screen.push(line.drain(..)),
                '\r' => {}
                '\t' => line.resize((line.len() / 8 + 1) * 8, (' ', [0; 2])),
                '\x08' => drop(line.pop()),
                '\x1b' => match escape(&mut chars) {
                    (codes, 'm') => colour = recoloured(colour, &codes),
                    (_, 'H' | 'f' | 'c') if !line.is_empty() => screen.push(line.drain(..)),
                    _ => {}
                },
                _ if c.width().unwrap_or(0) == 0 => {}
                _ => {
                    if has_returned && !line.is_empty() {
                        screen.push(line.drain(..));
                    }
                    line.push((c, colour));
                }
            }
            has_returned = c == '\r';
        }
        screen.push(line.into_iter());
        screen
    }

    /// Reads `bytes`, which move the cursor about, as a terminal shows them in the end. The line
    /// with the cursor is repeated last, since that is the question.
    pub(super) fn drawn(bytes: &[u8]) -> Self {
        let [rows, columns] =
            [ROWS, COLUMNS].map(|it| NonZeroU16::new(it).unwrap_or(NonZeroU16::MIN));
        let mut parser = vt100::Parser::new(rows, columns, 0);
        parser.process(bytes);
        let mut lines: Vec<String> = parser.screen().rows(0, COLUMNS).collect();
        let asked = lines.get(usize::from(parser.screen().cursor_position().0)).cloned();
        while lines.pop_if(|line| line.trim().is_empty()).is_some() {}
        lines.extend(asked.filter(|asked| lines.last() != Some(asked)));
        Self { tinted: lines.clone(), lines, stop: None }
    }

    fn push(&mut self, line: impl Iterator<Item = (char, [u8; 2])>) {
        let tint = |c: char, [ink, paper]: [u8; 2]| {
            let is_plain = paper == 0 && (ink == 0 || c == ' ');
            let code = TINTS + (u32::from(ink ^ paper.rotate_left(3)) << 7) + (c as u32 & 127);
            char::from_u32(code).filter(|_| !is_plain && !is_bar(c)).unwrap_or(c)
        };
        let (plain, tinted) = line.map(|(c, colour)| (c, tint(c, colour))).unzip();
        self.lines.push(plain);
        self.tinted.push(tinted);
    }

    /// Takes away the terminal's copy of what we `typed`.
    pub(super) fn drop_echo(&mut self, typed: &str) {
        if self.lines.len() > 1 && self.lines[0].trim() == typed {
            self.lines.remove(0);
            self.tinted.remove(0);
        }
    }

    /// Adds what was printed next.
    pub(super) fn extend(&mut self, next: Self) {
        self.lines.extend(next.lines);
        self.tinted.extend(next.tinted);
        self.stop = next.stop;
    }

    /// The lines that have words in them, the last first.
    pub(super) fn sentences(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().rev().map(|line| line.trim()).filter(|line| words::has_word(line))
    }

    /// The last line with a word, which is the question if the program waits.
    pub(super) fn question(&self) -> &str {
        self.sentences().next().unwrap_or_default()
    }

    /// The error that the program died of, if it did.
    pub(super) fn crash(&self) -> Option<String> {
        match self.stop.as_ref()? {
            Stop::Killed(how) => Some(how.clone()),
            Stop::Exited(0) | Stop::Busy | Stop::Idle | Stop::Flooded => None,
            Stop::Exited(_) => self.sentences().find(|line| names_error(line)).map(String::from),
        }
    }

    /// What kept the program from going on, as a sentence, if that may be no fault of its own.
    pub(super) fn obstacle(&self) -> Option<String> {
        self.stop.as_ref().filter(|stop| **stop != Stop::Exited(0))?;
        self.sentences().take(40).find_map(obstacles::in_run)
    }

    /// Whether it was stopped in a loop that never ends, and not in a long search that prints.
    pub(super) fn is_looping(&self) -> bool {
        let mut last: Vec<_> = self.lines.iter().rev().take(400).collect();
        last.sort_unstable();
        last.dedup();
        matches!(self.stop, Some(Stop::Busy | Stop::Flooded)) && last.len() <= 60
    }
}

/// Whether `bytes` put the cursor somewhere else than in the top row.
pub(super) fn moves_cursor(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(bytes).split('\x1b').skip(1).any(|rest| {
        let (codes, kind) = escape(&mut rest.chars());
        matches!(kind, 'H' | 'f') && codes.first().is_some_and(|&row| row > 1)
    })
}

/// Whether `c` is an upright line. The replacement character is one from a DOS code page.
pub(super) fn is_bar(c: char) -> bool {
    "|ㅣ丨│┃║┆┊╎¦｜▌▐‖\u{fffd}".contains(c)
}

/// Whether `line` names an exception, as Python, Java and Node print it.
fn names_error(line: &str) -> bool {
    let head = line.split([':', ' ']).next().unwrap_or_default();
    line.starts_with("Exception in thread")
        || (head.len() > 5 && (head.ends_with("Error") || head.ends_with("Exception")))
        || line.starts_with("Error: Cannot find")
}

/// Reads an escape sequence after its first character: its numbers, and the letter that ends it.
fn escape(chars: &mut std::str::Chars<'_>) -> (Vec<u16>, char) {
    match chars.next() {
        Some('[') => {
            let rest = chars.as_str();
            let end = rest.find(|c| ('@'..='~').contains(&c)).unwrap_or(rest.len());
            *chars = rest[end..].chars();
            let codes = rest[..end].split(';').map(|code| code.parse().unwrap_or(0)).collect();
            (codes, chars.next().unwrap_or(' '))
        }
        Some(']') => (Vec::new(), chars.find(|&c| c == '\x07' || c == '\\').unwrap_or(' ')),
        Some('(' | ')') => (Vec::new(), chars.next().map_or(' ', |_| ' ')),
        other => (Vec::new(), other.filter(|&c| c == 'c').unwrap_or(' ')),
    }
}

/// The colours of text and background after `codes`. Each is 0 by default.
fn recoloured(mut colour: [u8; 2], codes: &[u16]) -> [u8; 2] {
    for (index, &code) in codes.iter().enumerate() {
        match code {
            0 => colour = [0; 2],
            39 | 49 => colour[usize::from(code == 49)] = 0,
            30..=37 | 90..=97 => colour[0] = code as u8,
            40..=47 | 100..=107 => colour[1] = code as u8,
            38 | 48 => {
                let mix = |mixed: u8, &part| mixed.wrapping_mul(31).wrapping_add(part as u8);
                colour[usize::from(code == 48)] = codes[index..].iter().fold(0, mix).max(1);
                break;
            }
            _ => {}
        }
    }
    colour
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cleared_text_is_kept_and_control_codes_are_not() {
        let screen = Screen::scrolled(b"Taken!\x1b[2J\x1b[HX\t|\x1b[31mO\x1b[0m\r\nMove: ");
        assert_eq!(screen.lines, ["Taken!", "X       |O", "Move: "]);
        assert_eq!(screen.question(), "Move:");
    }

    #[test]
    fn discs_that_differ_only_in_colour_are_told_apart() {
        let screen = Screen::scrolled(b"\x1b[31mO\n\x1b[33mO\n\x1b[0;31mO");
        assert!(screen.tinted[0] != screen.tinted[1] && screen.tinted[0] == screen.tinted[2]);
    }

    #[test]
    fn a_program_that_moves_the_cursor_is_read_as_it_looks() {
        let bytes = b"Move: \x1b[3;1H.|.\x1b[3;3HX\x1b[1;7H";
        assert!(moves_cursor(bytes) && !moves_cursor(b"\x1b[1;1H\x1b[2J"));
        assert_eq!(Screen::drawn(bytes).lines, ["Move: ", "", ".|X", "Move: "]);
    }
}
