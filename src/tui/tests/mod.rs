//! The whole app with no terminal: keys in, frames out, and a clock that the test turns.

mod behaviour;
mod random;
mod screens;

use std::path::Path;
use std::time::{Duration, Instant};

use ratatui::layout::Size;

use super::Capabilities;
use super::app::App;
use super::keys::Key;
use super::terminal::{Depth, Glyphs};
use crate::play::Match;
use crate::session::{Destination, Pacing, Session};

const RICH: Capabilities = Capabilities { depth: Depth::Indexed, glyphs: Glyphs::Unicode };
const BARE: Capabilities = Capabilities { depth: Depth::None, glyphs: Glyphs::Ascii };

struct Player {
    app: App,
    now: Instant,
}

impl Player {
    /// At the menu, saving under `root` or not at all.
    fn with(root: Option<&Path>, capabilities: Capabilities, (width, height): (u16, u16)) -> Self {
        let (session, now) = (Session::for_test(root, Pacing::SCREEN.pause), Instant::now());
        Self {
            app: App::new(session, Destination::Menu, capabilities, Size::new(width, height), now),
            now,
        }
    }

    /// In a window of 80x24, after `keys`.
    fn after(keys: &str) -> Self {
        let mut player = Self::with(None, RICH, (80, 24));
        player.press(keys);
        player
    }

    /// `;` is Enter, `~` is Esc, `<` is Backspace, `^` and `$` are Home and End, and `.` waits.
    /// `{Name}` moves down a list to the entry with that name.
    fn press(&mut self, mut keys: &str) -> &mut Self {
        while let Some(c) = keys.chars().next() {
            keys = &keys[c.len_utf8()..];
            match c {
                ' ' => {}
                '.' => self.wait(Duration::from_secs(2)),
                '{' => {
                    let (name, rest) = keys.split_once('}').unwrap();
                    keys = rest;
                    self.select(name);
                }
                ';' => self.key(Key::Enter),
                '~' => self.key(Key::Esc),
                '<' => self.key(Key::Backspace),
                '^' => self.key(Key::Home),
                '$' => self.key(Key::End),
                _ => self.key(Key::Char(c)),
            }
        }
        self
    }

    fn key(&mut self, key: Key) {
        self.app.press(key, self.now);
    }

    /// Presses Down until the terminal's cursor rests before `name`.
    fn select(&mut self, name: &str) {
        for _ in 0..40 {
            let (frame, caret) = self.app.draw();
            let at = caret.unwrap().position;
            let rest: String =
                (at.x..frame.area.width).map(|x| frame[(x, at.y)].symbol()).collect();
            if rest.trim_start_matches(|c: char| !c.is_alphabetic()).starts_with(name) {
                return;
            }
            self.key(Key::Down);
        }
        panic!("no entry {name:?} in\n{}", self.screen());
    }

    fn wait(&mut self, time: Duration) {
        self.now += time;
        self.app.tick(self.now);
    }

    /// The game that Continue would lead to.
    fn game(&self) -> &Match {
        self.app.session.games.get(self.app.session.games.resumable().unwrap()).unwrap()
    }

    fn screen(&mut self) -> String {
        let frame = self.app.draw().0;
        let row = |y| (0..frame.area.width).map(|x| frame[(x, y)].symbol()).collect::<String>();
        (0..frame.area.height).map(|y| row(y).trim_end().to_owned() + "\n").collect()
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
        self
    }

    #[track_caller]
    fn misses(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(text), "{text:?} in\n{screen}");
        self
    }
}

/// From the menu into a game of each kind.
const GRID_FOR_TWO: &str = "{Tic-Tac-Toe}; {Opponent}l ^;";
const GRID_YOU_FIRST: &str = "{Tic-Tac-Toe}; {First move}l ^;";

/// A strip of `cells` for two players.
fn strip(cells: usize) -> String {
    format!("{{Treblecross}}; {{Opponent}}l ^ {cells};")
}
