//! The whole app with no terminal: keys in, frames out, and a clock that the test turns.

mod behaviour;
mod boards;
mod random;
mod screens;

use std::path::Path;
use std::time::{Duration, Instant};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Size;

use super::Capabilities;
use super::app::App;
use super::event_loop::Program;
use super::keys::Key;
use super::terminal::{Depth, Glyphs};
use super::theme::Look;
use crate::game::{Board, Game};
use crate::play::{Choices, Match, Step, lessons, rungs};
use crate::session::{Destination, Pacing, Session, Startup};
use crate::store::Theme;

const RICH: Capabilities = Capabilities { depth: Depth::Indexed, glyphs: Glyphs::Unicode };
const BARE: Capabilities = Capabilities { depth: Depth::None, glyphs: Glyphs::Ascii };
/// The Linux console.
const CONSOLE: Capabilities = Capabilities { depth: Depth::Eight, glyphs: Glyphs::Console };
const MONOCHROME: Capabilities = Capabilities { depth: Depth::None, glyphs: Glyphs::Unicode };
const TERMINALS: [Capabilities; 4] = [RICH, BARE, CONSOLE, MONOCHROME];

fn look(theme: Theme, capabilities: Capabilities) -> Look {
    let mut settings = Session::for_test(None, Duration::ZERO).settings();
    settings.theme = theme;
    Look::new(settings, capabilities)
}

fn text(frame: &Buffer) -> String {
    let row = |cells: &[Cell]| cells.iter().map(Cell::symbol).collect::<String>();
    let rows = frame.content.chunks(frame.area.width.max(1).into());
    rows.map(|cells| row(cells).trim_end().to_owned() + "\n").collect()
}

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

    /// At a game for two on `board`.
    fn at(board: Board, capabilities: Capabilities, (width, height): (u16, u16)) -> Self {
        let (mut session, now) = (Session::for_test(None, Duration::ZERO), Instant::now());
        let setup = Choices { board, two_players: true, ..Choices::new(board.game()) }.setup();
        let first = session.begin(Startup::Game { setup, notes: Vec::new(), sized: true }).unwrap();
        Self { app: App::new(session, first, capabilities, Size::new(width, height), now), now }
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
        for _ in 0..80 {
            let (frame, caret) = self.app.draw().finish();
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

    /// Clicks on the first `text` below the heading.
    fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        let mut rows = screen.lines().enumerate().skip(1);
        let (before, y) = rows.find_map(|(y, row)| Some((row.split_once(text)?.0, y))).unwrap();
        self.key(Key::Click(before.chars().count() as u16, y as u16));
        self
    }

    fn wait(&mut self, time: Duration) {
        self.now += time;
        self.app.tick(self.now);
    }

    /// The game that Continue would lead to.
    fn game(&self) -> &Match {
        self.app.session.unfinished_game().unwrap()
    }

    fn screen(&mut self) -> String {
        text(&self.app.draw().finish().0)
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
const FOUR_FOR_TWO: &str = "{Connect Four}; {Opponent}l ^;";

/// The first lesson whose first step is `wanted`.
fn lesson(wanted: impl Fn(&Step) -> bool) -> String {
    let lesson = lessons().iter().find(|lesson| wanted(&lesson.steps[0])).unwrap();
    format!("{{Learn}}; {{{}}};", lesson.title)
}

/// The first rung of `game`.
fn rung(game: Game) -> String {
    let rung = rungs().iter().find(|rung| rung.start.game() == game).unwrap();
    format!("{{Learn}}; {{{}}};", rung.title)
}

/// A strip of `cells` for two players.
fn strip(cells: usize) -> String {
    format!("{{Treblecross}}; {{Opponent}}l ^ {cells};")
}
