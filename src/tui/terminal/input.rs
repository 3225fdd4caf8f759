//! Turns crossterm's events into keys, mending what a slow link does to escape sequences.
//!
//! A sequence that is split after its first byte arrives as Esc and then ordinary characters. So
//! Esc is held for a moment, and `[` and `O` always begin a tail, which is rejoined or dropped.

use std::time::{Duration, Instant};

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use super::{Input, Quirks};
use crate::tui::keys::Key;

/// Stands for input that was not understood, so that an Enter after it can be refused.
const UNKNOWN: Key = Key::Char(char::REPLACEMENT_CHARACTER);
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
    /// crossterm has dropped some bytes, or is holding them.
    AfterUnreadable,
}

/// The state between one event and the next.
#[derive(Debug)]
pub(in crate::tui) struct Decoder {
    quirks: Quirks,
    state: State,
    last: Option<Instant>,
}

impl Decoder {
    pub(in crate::tui) fn new(quirks: Quirks) -> Self {
        Self { quirks, state: State::Ground, last: None }
    }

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

    /// The keys, if any, that `input` completes.
    pub(in crate::tui) fn feed(&mut self, input: &Input, at: Instant) -> Vec<Key> {
        let mut keys = Vec::from_iter(self.expire(at));
        match input {
            Input::Event(Event::Key(key))
                if self.quirks.joins_escape && key.modifiers.contains(KeyModifiers::ALT) =>
            {
                self.interrupt(State::Ground, &mut keys);
                keys.push(Key::Esc);
                let second = KeyEvent::new(key.code, key.modifiers - KeyModifiers::ALT);
                keys.extend(self.feed(&Input::Event(Event::Key(second)), at));
            }
            Input::Event(event) => {
                if let Some(key) = translate(event) {
                    self.take(key, at, &mut keys);
                }
            }
            Input::Unreadable if matches!(self.state, State::Paste) => {}
            Input::Unreadable => self.interrupt(State::AfterUnreadable, &mut keys),
        }
        keys
    }

    /// Gives up waiting for the rest of a sequence.
    fn interrupt(&mut self, next: State, keys: &mut Vec<Key>) {
        if matches!(std::mem::replace(&mut self.state, next), State::Escape) {
            keys.push(Key::Esc);
        }
    }

    fn take(&mut self, key: Key, at: Instant, keys: &mut Vec<Key>) {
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
            // A sequence that crossterm took for unfinished has cost this one its start.
            (State::AfterUnreadable, Key::Char(c @ ('A'..='D' | 'H' | 'F'))) => {
                keys.extend(rejoin(&format!("[{c}")))
            }
            (State::AfterUnreadable, Key::Char('a'..='d')) if self.quirks.rxvt => {
                keys.push(UNKNOWN)
            }
            // What was lost may have been a number, and then this would mark the wrong cell.
            (
                State::AfterUnreadable | State::Tail(Head::Held, _),
                Key::Enter | Key::Ctrl('j') | Key::Char(' '),
            ) => keys.extend([UNKNOWN].into_iter().chain(self.begin(Head::Missing, key))),
            (State::AfterEnter, Key::Ctrl('j')) => {}
            (State::Escape, Key::Char('[' | 'O')) => keys.extend(self.begin(Head::Held, key)),
            (State::Escape, _) => {
                keys.extend([Key::Esc].into_iter().chain(self.begin(Head::Missing, key)))
            }
            (State::AfterEscape, _) => keys.extend(self.begin(Head::Spent, key)),
            _ => keys.extend(self.begin(Head::Missing, key)),
        }
    }

    fn begin(&mut self, head: Head, key: Key) -> Option<Key> {
        match key {
            Key::Esc => self.state = State::Escape,
            Key::Char(c @ ('[' | 'O')) => {
                self.state = State::Tail(head, c.into());
                return (head != Head::Held).then_some(key);
            }
            Key::Enter => {
                self.state = State::AfterEnter;
                return Some(key);
            }
            Key::Ctrl('j') => return Some(Key::Enter),
            Key::Ctrl('h') => return Some(Key::Backspace),
            // Bytes lost among other keys go unnoticed, so on rxvt any of these may be an arrow.
            Key::Char(c @ 'A'..='D') if self.quirks.rxvt => return rejoin(&format!("[{c}")),
            Key::Char(c) => return Some(Key::Char(plain(c))),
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
            return Some(UNKNOWN);
        } else if head == Head::Held {
            return rejoin(&tail).or(Some(UNKNOWN));
        }
        None
    }
}

/// A typed character as the table of keys knows it.
fn plain(c: char) -> char {
    match c {
        '０'..='９' => char::from(b'0' + (c as u32 - '０' as u32) as u8),
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c.to_ascii_lowercase(),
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

/// The key in `event`, with letters still in their own case. Most chords are none.
fn translate(event: &Event) -> Option<Key> {
    let key = match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => key,
        Event::Mouse(mouse) => {
            return match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    Some(Key::Click(mouse.column, mouse.row))
                }
                MouseEventKind::ScrollUp => Some(Key::Wheel { up: true }),
                MouseEventKind::ScrollDown => Some(Key::Wheel { up: false }),
                _ => None,
            };
        }
        Event::Paste(_) => return Some(UNKNOWN),
        _ => return None,
    };
    let alt_gr = key.modifiers.contains(KeyModifiers::CONTROL | KeyModifiers::ALT);
    Some(match (key.code, key.modifiers) {
        // Straight after Esc it looks like a chord with Alt, and must still quit.
        (KeyCode::Char('c'), held) if held.contains(KeyModifiers::CONTROL) => Key::Ctrl('c'),
        (KeyCode::Char(c), KeyModifiers::CONTROL) => Key::Ctrl(c),
        (KeyCode::Char(c), KeyModifiers::NONE | KeyModifiers::SHIFT) => Key::Char(c),
        // Windows reports AltGr as Ctrl and Alt.
        (KeyCode::Char(c), _) if !c.is_ascii_alphanumeric() && c != ' ' && alt_gr => Key::Char(c),
        (KeyCode::Esc, _) => Key::Esc,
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
        (KeyCode::Backspace, _) => Key::Backspace,
        (KeyCode::Delete, _) => Key::Delete,
        (KeyCode::Tab | KeyCode::Insert | KeyCode::F(_), _) => Key::Spare,
        _ => return None,
    })
}

#[cfg(test)]
mod tests;
