//! Turns crossterm's events into keys, mending what a slow link does to escape sequences.
//!
//! A sequence that is split after its first byte arrives as Esc and then ordinary characters. So
//! Esc is held for a moment, and `[` and `O` always begin a tail, which is rejoined or dropped.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};

use crate::tui::keys::Key;

/// How long Esc waits for the rest of a sequence.
const ESC_HOLD: Duration = Duration::from_millis(100);
/// A `[` or `O` with no Esc before it, and then this much silence, was typed by a person.
const STRAY: Duration = Duration::from_millis(50);
/// A paste whose opening was split is over after this much silence; crossterm eats its closing.
const PASTE_GAP: Duration = Duration::from_millis(300);
const LONGEST_TAIL: usize = 32;

/// What came before the tail of a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Head {
    /// An Esc that is still held, so the sequence can be rejoined.
    Held,
    /// An Esc that has already acted, so the tail is dropped.
    Spent,
    Missing,
}

#[derive(Debug, Default)]
enum State {
    #[default]
    Ground,
    AfterEnter,
    Escape,
    AfterEscape,
    Tail(Head, String),
    Paste,
}

/// The state between one event and the next.
#[derive(Debug, Default)]
pub(in crate::tui) struct Decoder {
    state: State,
    last: Option<Instant>,
}

impl Decoder {
    /// When a held Esc must be let go.
    pub(in crate::tui) fn due(&self) -> Option<Instant> {
        self.last.filter(|_| matches!(self.state, State::Escape)).map(|last| last + ESC_HOLD)
    }

    /// The held Esc, if its time has come.
    pub(in crate::tui) fn expire(&mut self, now: Instant) -> Option<Key> {
        self.due().filter(|&due| due <= now)?;
        self.state = State::AfterEscape;
        Some(Key::Esc)
    }

    /// The keys, if any, that `event` completes.
    pub(in crate::tui) fn feed(&mut self, event: &Event, at: Instant) -> Vec<Key> {
        let Some(key) = translate(event) else { return Vec::new() };
        let mut keys = Vec::from_iter(self.expire(at));
        let silence =
            self.last.replace(at).map_or(Duration::MAX, |last| at.saturating_duration_since(last));
        match (std::mem::take(&mut self.state), key) {
            (State::Paste, _) if silence < PASTE_GAP && key != Key::Ctrl('c') => {
                self.state = State::Paste
            }
            (State::Tail(Head::Missing, _), Key::Char(c))
                if silence > STRAY && !"ABCDHF".contains(c) =>
            {
                keys.extend(self.begin(Head::Missing, key));
            }
            (State::Tail(head, tail), Key::Char(c)) => keys.extend(self.extend(head, tail, c)),
            // The digits of a number went into the tail, so this Enter would mark the wrong cell.
            (State::Tail(_, tail), Key::Enter) if tail.len() > 1 => self.state = State::AfterEnter,
            (State::AfterEnter, Key::Ctrl('j')) => {}
            (State::Escape, Key::Char('[' | 'O')) => keys.extend(self.begin(Head::Held, key)),
            (State::Escape, _) => {
                keys.extend([Key::Esc].into_iter().chain(self.begin(Head::Missing, key)))
            }
            (State::AfterEscape, _) => keys.extend(self.begin(Head::Spent, key)),
            _ => keys.extend(self.begin(Head::Missing, key)),
        }
        keys
    }

    fn begin(&mut self, head: Head, key: Key) -> Option<Key> {
        match key {
            Key::Esc => self.state = State::Escape,
            Key::Char(c @ ('[' | 'O')) => self.state = State::Tail(head, c.into()),
            Key::Enter => {
                self.state = State::AfterEnter;
                return Some(key);
            }
            Key::Ctrl('j') => return Some(Key::Enter),
            Key::Ctrl('h') => return Some(Key::Backspace),
            Key::Char(c) => return c.is_ascii().then_some(Key::Char(c.to_ascii_lowercase())),
            _ => return Some(key),
        }
        None
    }

    fn extend(&mut self, head: Head, mut tail: String, c: char) -> Option<Key> {
        tail.push(c);
        let unfinished = match tail.as_str() {
            // The Linux console's function keys, and a click in the oldest encoding.
            "[[" => true,
            click if click.starts_with("[M") => click.chars().count() < 5,
            _ => matches!(c, '0'..='?'),
        };
        if unfinished && tail.len() < LONGEST_TAIL {
            self.state = State::Tail(head, tail);
        } else if tail == "[200~" {
            self.state = State::Paste;
        } else if head == Head::Held {
            return rejoin(&tail);
        }
        None
    }
}

/// The key whose sequence is Esc and then `tail`.
fn rejoin(tail: &str) -> Option<Key> {
    Some(match tail.as_bytes() {
        [_, b'A'] => Key::Up,
        [_, b'B'] => Key::Down,
        [_, b'C'] => Key::Right,
        [_, b'D'] => Key::Left,
        [_, b'H'] | b"[1~" | b"[7~" => Key::Home,
        [_, b'F'] | b"[4~" | b"[8~" => Key::End,
        b"[3~" => Key::Delete,
        b"[5~" => Key::PageUp,
        b"[6~" => Key::PageDown,
        b"OM" => Key::Enter,
        [b'O', keypad @ b'p'..=b'y'] => Key::Char(char::from(keypad - b'p' + b'0')),
        _ => return None,
    })
}

/// The key in `event`, with letters still in their own case. Pastes and most chords are none.
fn translate(event: &Event) -> Option<Key> {
    let key = match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => key,
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
            return Some(Key::Click(mouse.column, mouse.row));
        }
        _ => return None,
    };
    Some(match (key.code, key.modifiers) {
        // Straight after Esc it looks like a chord with Alt, and must still quit.
        (KeyCode::Char('c'), held) if held.contains(KeyModifiers::CONTROL) => Key::Ctrl('c'),
        (KeyCode::Char(c), KeyModifiers::CONTROL) => Key::Ctrl(c),
        (KeyCode::Char(c), KeyModifiers::NONE | KeyModifiers::SHIFT) => Key::Char(c),
        (_, held) if !held.is_empty() => return None,
        (KeyCode::Up, _) => Key::Up,
        (KeyCode::Down, _) => Key::Down,
        (KeyCode::Left, _) => Key::Left,
        (KeyCode::Right, _) => Key::Right,
        (KeyCode::Home, _) => Key::Home,
        (KeyCode::End, _) => Key::End,
        (KeyCode::PageUp, _) => Key::PageUp,
        (KeyCode::PageDown, _) => Key::PageDown,
        (KeyCode::Enter, _) => Key::Enter,
        (KeyCode::Esc, _) => Key::Esc,
        (KeyCode::Backspace, _) => Key::Backspace,
        (KeyCode::Delete, _) => Key::Delete,
        (KeyCode::Tab | KeyCode::Insert | KeyCode::F(_), _) => Key::Spare,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyEvent;

    use super::*;

    /// Each character arrives as an event of its own; a space is a silence of one second.
    fn decode(typed: &str) -> Vec<Key> {
        let (mut decoder, mut now, mut keys) = (Decoder::default(), Instant::now(), Vec::new());
        for c in typed.chars().chain([' ']) {
            let key = match c {
                ' ' => {
                    now += Duration::from_secs(1);
                    keys.extend(decoder.expire(now));
                    continue;
                }
                '\x1b' => KeyCode::Esc.into(),
                '\r' => KeyCode::Enter.into(),
                '\x01'..='\x1a' => {
                    KeyEvent::new(KeyCode::Char((c as u8 + 96).into()), KeyModifiers::CONTROL)
                }
                _ => KeyCode::Char(c).into(),
            };
            keys.extend(decoder.feed(&Event::Key(key), now));
        }
        keys
    }

    #[test]
    fn a_split_sequence_is_rejoined() {
        assert_eq!(
            decode("\x1b[C\x1bOA\x1b[ D\x1b[4~\x1bOq"),
            [Key::Right, Key::Up, Key::Left, Key::End, Key::Char('1')]
        );
    }

    #[test]
    fn a_late_tail_is_never_a_command() {
        for tail in
            ["[C", "OC", "[ C", "[ 1 ; 5 C", "[15~", "[[C", "Oq", "[<0;4;4M", "[Mqcu", "[200~q\r4"]
        {
            assert_eq!(decode(&format!("\x1b {tail} u")), [Key::Esc, Key::Char('u')], "{tail}");
        }
        assert_eq!(decode("[C [ C [3~"), []);
    }

    #[test]
    fn a_stray_bracket_costs_no_later_key() {
        assert_eq!(decode("[ 4\rO q"), [Key::Char('4'), Key::Enter, Key::Char('q')]);
        assert_eq!(decode("[4\r"), []);
    }

    #[test]
    fn other_spellings_are_the_same_keys() {
        assert_eq!(
            decode("\r\n\n\r\x08U"),
            [Key::Enter, Key::Enter, Key::Enter, Key::Backspace, Key::Char('u')]
        );
        assert_eq!(decode("\x1buсｑ"), [Key::Esc, Key::Char('u')]);
    }
}
