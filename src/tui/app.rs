//! The state machine: which screens there are, and what leads from one to another.
//!
//! ```text
//! Menu ─> Choices ─> TicTacToe | Treblecross <─> GameOver ─> Review
//!      ─> Puzzles | Learn ─> Exercise
//!      ─> History ─> Review, or back into a game
//!      ─> Statistics | Settings | Help
//! ```

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::canvas::Canvas;
use super::keys::{self, Action, Key};
use super::screens::{self, Context, Go, View};
use super::terminal::Capabilities;
use super::theme::Look;
use super::widgets::chrome;
use crate::game::Game;
use crate::play::Match;
use crate::suite::{Entry, Opening, Sizing, Suite};
use crate::words::{self, Note, Tone};

/// The smallest window that holds a game.
const SMALLEST: Size = Size::new(40, 12);

/// A screen that lies over the menu.
enum Screen {
    Choices(screens::Choices),
    TicTacToe(screens::Board),
    Treblecross(screens::Board),
    GameOver(screens::GameOver),
    Review(screens::Reviewing),
    Puzzles(screens::Puzzles),
    Learn(screens::Learn),
    Exercise(screens::Exercising),
    History(screens::History),
    Statistics(screens::Statistics),
    Settings(screens::Settings),
    Help(screens::Help),
}

/// The [`View`] inside a screen, borrowed as the screen is.
macro_rules! view {
    ($screen:expr) => {
        match $screen {
            Screen::Choices(view) => view,
            Screen::TicTacToe(view) | Screen::Treblecross(view) => view,
            Screen::GameOver(view) => view,
            Screen::Review(view) => view,
            Screen::Puzzles(view) => view,
            Screen::Learn(view) => view,
            Screen::Exercise(view) => view,
            Screen::History(view) => view,
            Screen::Statistics(view) => view,
            Screen::Settings(view) => view,
            Screen::Help(view) => view,
        }
    };
}

/// What only the event loop can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Request {
    Quit,
    Suspend,
    Repaint,
}

/// The whole full-screen program, free of input and output.
pub(super) struct App {
    pub(super) suite: Suite,
    capabilities: Capabilities,
    size: Size,
    menu: screens::Menu,
    /// The last one is shown, and Esc takes it away.
    stack: Vec<Screen>,
    /// What a click would hit in the last frame.
    targets: Vec<(Rect, Action)>,
}

impl App {
    pub(super) fn new(
        mut suite: Suite,
        opening: Opening,
        capabilities: Capabilities,
        size: Size,
        now: Instant,
    ) -> Self {
        let first = match opening {
            Opening::Menu => None,
            Opening::Game { setup, size } => {
                let note = (size == Sizing::MovedIntoRange).then(|| words::using(&setup));
                let problems = suite.problems().map(|text| Note::new(Tone::Plain, text));
                Some(Go::Play(
                    suite.start(Match::new(setup)),
                    note.into_iter().chain(problems).collect(),
                ))
            }
            Opening::Puzzle(game) => suite.puzzle(game).map(Go::Exercise),
            Opening::Daily(game) => suite.daily(game).map(Go::Exercise),
        };
        let menu = screens::Menu::default();
        let mut app =
            Self { suite, capabilities, size, menu, stack: Vec::new(), targets: Vec::new() };
        if let Some(go) = first {
            app.go(go, now);
        }
        app
    }

    /// Every change of screen.
    fn go(&mut self, go: Go, now: Instant) -> Option<Request> {
        let suite = &mut self.suite;
        if matches!(go, Go::Play(..) | Go::Over(..)) {
            // From a game, Esc leads straight to the menu, with Continue selected.
            self.stack.clear();
            self.menu = screens::Menu::default();
        }
        let next = match go {
            Go::Play(table, notes) => match table.game().position().game() {
                Game::TicTacToe => Screen::TicTacToe(screens::Board::new(table, notes, suite)),
                Game::Treblecross => Screen::Treblecross(screens::Board::new(table, notes, suite)),
            },
            Go::Over(table, notes) => Screen::GameOver(screens::GameOver::new(table, notes, now)),
            Go::Review(review) => Screen::Review(screens::Reviewing::new(review)),
            Go::Exercise(exercise) => {
                Screen::Exercise(screens::Exercising::new(exercise, self.size))
            }
            Go::Help(topic) => Screen::Help(screens::Help::new(topic)),
            Go::Open(Entry::Continue) => {
                let table = suite.latest()?.clone();
                return self.go(Go::Play(table, Vec::new()), now);
            }
            Go::Open(Entry::Play(game)) => Screen::Choices(screens::Choices::new(game, suite)),
            Go::Open(Entry::Puzzles) => Screen::Puzzles(screens::Puzzles::default()),
            Go::Open(Entry::Learn) => Screen::Learn(screens::Learn::default()),
            Go::Open(Entry::History) => Screen::History(screens::History::new(suite)),
            Go::Open(Entry::Statistics) => Screen::Statistics(screens::Statistics::new(suite)),
            Go::Open(Entry::Settings) => Screen::Settings(screens::Settings::default()),
            Go::Open(Entry::Help) => Screen::Help(screens::Help::new(None)),
            Go::Open(Entry::Quit) => return Some(Request::Quit),
            Go::Back => {
                self.stack.pop();
                return self.arrive(now);
            }
        };
        self.stack.push(next);
        self.arrive(now)
    }

    pub(super) fn resize(&mut self, size: Size) {
        self.size = size;
    }

    /// Takes a key that was pressed at `now`.
    pub(super) fn press(&mut self, key: Key, now: Instant) -> Option<Request> {
        let action = match key {
            Key::Click(..) if !self.suite.settings().mouse => return None,
            Key::Click(x, y) => {
                self.targets.iter().rfind(|(area, _)| area.contains(Position::new(x, y)))?.1
            }
            key => keys::action(key)?,
        };
        self.tick(now);
        match action {
            Action::Quit => Some(Request::Quit),
            Action::Suspend => Some(Request::Suspend),
            Action::Repaint => Some(Request::Repaint),
            // A move that cannot be seen would be a move made by accident.
            _ if self.is_too_small() => None,
            _ => {
                let (view, mut context) = self.top(now);
                let go = view.handle(action, &mut context)?;
                self.go(go, now)
            }
        }
    }

    /// When [`App::tick`] has something to do.
    pub(super) fn due(&self) -> Option<Instant> {
        self.view().due()
    }

    /// Takes in the store's reports, and does whatever has fallen due.
    pub(super) fn tick(&mut self, now: Instant) {
        self.suite.collect();
        if self.due().is_some_and(|due| due <= now) {
            let (view, mut context) = self.top(now);
            if let Some(go) = view.wake(&mut context) {
                self.go(go, now);
            }
        }
    }

    /// The next frame, and where the terminal's cursor rests in it.
    pub(super) fn draw(&mut self) -> (Buffer, Option<Position>) {
        let mut canvas =
            Canvas::new(self.size, Look::new(self.suite.settings(), self.capabilities));
        if self.is_too_small() {
            chrome::too_small(&mut canvas, SMALLEST);
        } else {
            let (view, suite) = (self.view(), &self.suite);
            chrome::heading(&mut canvas, &view.title(), &view.aside(suite));
            chrome::key_bar(&mut canvas, &view.hints(suite));
            if let Some(trouble) = suite.trouble() {
                chrome::footnote(&mut canvas, &trouble);
            }
            view.draw(suite, &mut canvas);
        }
        canvas.look.adapt(&mut canvas.buffer);
        self.targets = canvas.targets;
        (canvas.buffer, canvas.cursor)
    }

    fn is_too_small(&self) -> bool {
        self.size.width < SMALLEST.width || self.size.height < SMALLEST.height
    }

    fn arrive(&mut self, now: Instant) -> Option<Request> {
        self.targets.clear();
        let (view, mut context) = self.top(now);
        view.arrive(&mut context);
        None
    }

    fn view(&self) -> &dyn View {
        match self.stack.last() {
            Some(screen) => view!(screen),
            None => &self.menu,
        }
    }

    fn top(&mut self, now: Instant) -> (&mut dyn View, Context<'_>) {
        let view: &mut dyn View = match self.stack.last_mut() {
            Some(screen) => view!(screen),
            None => &mut self.menu,
        };
        (view, Context { suite: &mut self.suite, now, size: self.size })
    }
}
