//! The whole app with no terminal: keys in, frames out, and a clock that the test turns.

mod behaviour;
mod random;
mod screens;

use std::time::{Duration, Instant};

use ratatui::layout::Size;

use super::Capabilities;
use super::app::App;
use super::keys::Key;
use super::terminal::{Depth, Glyphs};
use crate::suite::{Opening, Suite};

const RICH: Capabilities = Capabilities { depth: Depth::Indexed, glyphs: Glyphs::Unicode };
const BARE: Capabilities = Capabilities { depth: Depth::None, glyphs: Glyphs::Ascii };

struct Player {
    app: App,
    now: Instant,
}

impl Player {
    fn with(suite: Suite, capabilities: Capabilities, (width, height): (u16, u16)) -> Self {
        let now = Instant::now();
        Self {
            app: App::new(suite, Opening::Menu, capabilities, Size::new(width, height), now),
            now,
        }
    }

    /// At the menu in a window of 80x24, after `keys`.
    fn after(keys: &str) -> Self {
        let mut player = Self::with(Suite::for_test(None), RICH, (80, 24));
        player.press(keys);
        player
    }

    /// `;` is Enter, `~` is Esc, `<` is Backspace, `^` and `$` are Home and End, and `.` waits.
    fn press(&mut self, keys: &str) -> &mut Self {
        for c in keys.chars().filter(|&c| c != ' ') {
            let key = match c {
                '.' => {
                    self.wait(Duration::from_secs(1));
                    continue;
                }
                ';' => Key::Enter,
                '~' => Key::Esc,
                '<' => Key::Backspace,
                '^' => Key::Home,
                '$' => Key::End,
                _ => Key::Char(c),
            };
            self.app.press(key, self.now);
        }
        self
    }

    fn wait(&mut self, time: Duration) {
        self.now += time;
        self.app.tick(self.now);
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
const GRID_FOR_TWO: &str = "; jl^ ;";
const GRID_YOU_FIRST: &str = "; jjjl^ ;";
const STRIP: &str = "j;;";
