//! The state machine: which screens there are, and what leads from one to another.
//!
//! ```text
//! Menu ─> Page (choices) ─> TicTacToe | Treblecross <─> GameOver ─> Review
//!      ─> Page (lobby, Learn, Puzzles, History) ─> Exercise, Review, or into a game
//!      ─> Page (Settings) | Statistics | Help
//! ```
//!
//! BestPlay lies over a game, a review or an exercise.

use std::mem;
use std::time::Instant;

use ratatui::layout::{Position, Rect, Size};

use super::canvas::Canvas;
use super::debounce::Debounce;
use super::event_loop::Program;
use super::fall::Fall;
use super::keys::{self, Action, Key};
use super::screens::{self, Context, Go, PageScreen, QuestionBox, View};
use super::terminal::Capabilities;
use super::theme::Look;
use super::widgets::{question, window};
use crate::game::Geometry;
use crate::messages::{self, Note};
use crate::session::{Destination, Focus, FrontEnd, OpenPage, Session, TrainingList};
use crate::store::Switch;

/// The smallest window that holds a game.
const SMALLEST: Size = Size::new(40, 12);

/// A state of the program.
enum Screen {
    Menu(PageScreen),
    /// Any other list.
    Page(PageScreen),
    /// A game on one or more grids, or in the frame.
    TicTacToe(screens::Playing),
    /// A game on the strip.
    Treblecross(screens::Playing),
    GameOver(screens::GameOver),
    Review(screens::ReviewScreen),
    BestPlay(screens::BestPlayScreen),
    Exercise(screens::ExerciseScreen),
    Statistics(screens::Statistics),
    Help(screens::Help),
}

impl Screen {
    /// The menu, with its first entry selected.
    fn menu() -> Self {
        Self::Menu(PageScreen::new(OpenPage::menu()))
    }

    /// The screen of `destination`, unless what it would show has gone.
    fn at(destination: Destination, session: &Session) -> Option<Self> {
        Some(match destination {
            Destination::Game(id) => {
                let game = session.match_of(Focus::Game(id))?;
                let playing = screens::Playing::new(id, game);
                match game.setup().board().geometry() {
                    Geometry::Strip => Self::Treblecross(playing),
                    Geometry::Grid | Geometry::Grids | Geometry::Frame => Self::TicTacToe(playing),
                }
            }
            Destination::Review => Self::Review(screens::ReviewScreen),
            Destination::Exercise => Self::Exercise(screens::ExerciseScreen::default()),
            Destination::Statistics => Self::Statistics(screens::Statistics::default()),
            Destination::Help => Self::Help(screens::Help::new(None)),
            page => Self::Page(PageScreen::new(OpenPage::at(page, FrontEnd::Screen, session)?)),
        })
    }
}

/// The [`View`] inside a screen, borrowed as the screen is.
macro_rules! view {
    ($screen:expr) => {
        match $screen {
            Screen::Menu(view) | Screen::Page(view) => view,
            Screen::TicTacToe(view) | Screen::Treblecross(view) => view,
            Screen::GameOver(view) => view,
            Screen::Review(view) => view,
            Screen::BestPlay(view) => view,
            Screen::Exercise(view) => view,
            Screen::Statistics(view) => view,
            Screen::Help(view) => view,
        }
    };
}

/// The whole full-screen program, free of input and output.
pub(super) struct App {
    pub(super) session: Session,
    capabilities: Capabilities,
    size: Size,
    screen: Screen,
    /// The screens that Esc goes back through, with the menu first.
    under: Vec<Screen>,
    /// The screen that a challenge has called the player away from, and those under it.
    interrupted: Option<(Screen, Vec<Screen>)>,
    /// The question that lies over it.
    asking: Option<QuestionBox>,
    /// Present while a result is shown.
    debounce: Option<Debounce>,
    fall: Fall,
    /// What a click would hit in the last frame.
    targets: Vec<(Rect, Action)>,
    /// Whether the session's notice has been drawn, so that the next key takes it away.
    shows_notice: bool,
    has_quit: bool,
}

impl App {
    pub(super) fn new(
        session: Session,
        first: Destination,
        capabilities: Capabilities,
        size: Size,
        now: Instant,
    ) -> Self {
        let mut app = Self {
            session,
            capabilities,
            size,
            screen: Screen::menu(),
            under: Vec::new(),
            interrupted: None,
            asking: None,
            debounce: None,
            fall: Fall::default(),
            targets: Vec::new(),
            shows_notice: false,
            has_quit: false,
        };
        app.go(Go::To(first));
        app.tick(now);
        if let Some(problems) = app.session.status().problems {
            app.top().0.add_notes(vec![Note::plain(problems)]);
        }
        app
    }

    /// Every change of screen.
    fn go(&mut self, mut go: Go) {
        if matches!((&go, &self.screen), (Go::Back, Screen::GameOver(_)))
            && self.under.len() == 1
            && self.session.can_go_back()
        {
            go = Go::To(self.session.go_back());
        }
        match go {
            // From a game, Esc leads straight to the menu, with Continue selected.
            Go::To(Destination::Game(id)) | Go::Over(id, _) => {
                self.take_screens();
                // From a rung, it leads to the list that the rung is on.
                let game = self.session.match_of(Focus::Game(id));
                let list = game.and_then(|game| TrainingList::of_game(game.setup()));
                self.push(
                    list.and_then(|list| Screen::at(Destination::Training(list), &self.session)),
                );
            }
            Go::To(Destination::Lobby | Destination::Training(_) | Destination::Exercise) => {
                while self.pop() {}
            }
            _ => {}
        }
        match go {
            Go::To(Destination::Quit) => self.has_quit = true,
            Go::To(Destination::Menu) => drop(self.take_screens()),
            Go::To(Destination::Back) => {
                (self.screen, self.under) =
                    self.interrupted.take().unwrap_or((Screen::menu(), Vec::new()));
            }
            Go::To(destination) => self.push(Screen::at(destination, &self.session)),
            Go::Over(id, notes) => {
                self.push(Some(Screen::GameOver(screens::GameOver::new(id, notes))))
            }
            Go::Help(topic) => self.push(Some(Screen::Help(screens::Help::new(topic)))),
            Go::Back if !self.pop() => return,
            Go::Back => {}
        }
        if matches!(self.screen, Screen::Menu(_)) {
            self.session.leave_lobby();
        }
        self.targets.clear();
        self.debounce = None;
    }

    fn push(&mut self, next: Option<Screen>) {
        self.under.extend(next.map(|next| mem::replace(&mut self.screen, next)));
    }

    /// Goes back one screen. Returns false at the menu.
    fn pop(&mut self) -> bool {
        self.under.pop().map(|under| self.screen = under).is_some()
    }

    /// Takes every screen away, and leaves a fresh menu.
    fn take_screens(&mut self) -> (Screen, Vec<Screen>) {
        (mem::replace(&mut self.screen, Screen::menu()), mem::take(&mut self.under))
    }

    /// What is left on the shell's screen, to be pasted to a friend.
    pub(super) fn text_to_share(&self) -> Option<String> {
        self.session.text_to_share(self.view().focus())
    }

    fn handle(&mut self, action: Action) {
        let (view, mut context) = self.top();
        if let Some(go) = view.handle(action, &mut context) {
            self.go(go);
        }
    }

    /// What `key` means, given what the last frame had where it clicks.
    fn action(&self, key: Key) -> Option<Action> {
        let Key::Click(x, y) = key else { return keys::action(key) };
        let hit = self.targets.iter().rfind(|(area, _)| area.contains(Position::new(x, y)));
        hit.filter(|_| self.session.settings().is_on(Switch::Mouse)).map(|target| target.1)
    }

    fn is_too_small(&self) -> bool {
        self.size.width < SMALLEST.width || self.size.height < SMALLEST.height
    }

    fn look(&self) -> Look {
        Look::new(self.session.settings(), self.capabilities)
    }

    fn view(&self) -> &dyn View {
        view!(&self.screen)
    }

    fn top(&mut self) -> (&mut dyn View, Context<'_>) {
        let look = self.look();
        let view: &mut dyn View = view!(&mut self.screen);
        (view, Context { session: &mut self.session, size: self.size, look })
    }
}

impl Program for App {
    fn resize(&mut self, size: Size) {
        self.size = size;
    }

    fn press(&mut self, key: Key, now: Instant) -> bool {
        let Some(action) = self.action(key) else { return false };
        if mem::take(&mut self.shows_notice) {
            self.session.dismiss_notice();
        }
        if self.debounce.as_mut().is_some_and(|debounce| debounce.lets_through(now, Some(action))) {
            self.handle(Action::Confirm);
        }
        self.tick(now);
        let is_answer = self.asking.as_mut().is_some_and(|asking| asking.takes(action, now));
        match action {
            Action::Quit => self.has_quit = true,
            // The event loop sees to these.
            Action::Suspend | Action::Repaint => {}
            // A move that cannot be seen would be a move made by accident.
            _ if self.is_too_small() => {}
            _ if is_answer => {
                let asking = self.asking.as_mut();
                if let Some(to) = asking.and_then(|it| it.handle(action, now, &mut self.session)) {
                    self.go(Go::To(to));
                }
            }
            _ if self.debounce.as_mut().is_some_and(|debounce| !debounce.admits(action, now)) => {}
            _ => self.handle(action),
        }
        self.tick(now);
        self.has_quit
    }

    fn due(&self) -> Option<Instant> {
        self.session
            .due()
            .into_iter()
            .chain(self.debounce.and_then(|debounce| debounce.due()))
            .chain(self.fall.due())
            .min()
    }

    fn tick(&mut self, now: Instant) {
        if self.debounce.as_mut().is_some_and(|debounce| debounce.lets_through(now, None)) {
            self.handle(Action::Confirm);
        }
        loop {
            let focus = self.view().focus();
            let call = self.session.handle_events(focus, now).map(Go::To);
            if !self.session.can_go_back() {
                self.interrupted = None;
            } else if call.is_some() && self.interrupted.is_none() {
                self.interrupted = Some(self.take_screens());
            }
            let shows_line = self.session.best_play().is_some();
            if shows_line && !matches!(self.screen, Screen::BestPlay(_)) {
                self.push(Some(Screen::BestPlay(screens::BestPlayScreen(focus))));
            }
            let (view, mut context) = self.top();
            let Some(go) = call.or_else(|| view.update(&mut context)) else {
                // The notes are for the screen under a line of best play, and wait for it.
                let heard = focus.filter(|_| !shows_line);
                view.add_notes(heard.map(|it| context.session.take_notes(it)).unwrap_or_default());
                break;
            };
            self.go(go);
        }
        let shows_result = self.view().shows_result(&self.session);
        self.debounce = shows_result.then(|| self.debounce.unwrap_or(Debounce::for_result(now)));
        self.asking =
            self.session.prompt().map(|prompt| QuestionBox::of(prompt, self.asking.take(), now));
        self.fall.follow(&self.session, self.view().focus(), now);
    }

    fn draw(&mut self) -> Canvas {
        let mut canvas = Canvas::new(self.size, self.look());
        canvas.falling = self.fall.row();
        canvas.has_mouse = self.session.settings().is_on(Switch::Mouse);
        canvas.rings = self.session.take_bell();
        if self.is_too_small() {
            window::too_small(&mut canvas, SMALLEST);
        } else {
            let (view, session) = (self.view(), &self.session);
            let about = self.asking.as_ref().and_then(QuestionBox::position);
            let (title, details) = match about {
                Some(position) => (messages::board(position.board()), Vec::new()),
                None => view.heading(session),
            };
            let clocks = view.clocks(session, self.size, &canvas.look);
            window::heading_with_clocks(&mut canvas, &title, &clocks, &details);
            window::key_bar(
                &mut canvas,
                &self.asking.as_ref().map_or_else(|| view.hints(session), QuestionBox::hints),
            );
            if let Some(save_error) = session.status().save_error {
                window::footnote(&mut canvas, &save_error);
            }
            if about.is_none() {
                view.draw(session, &mut canvas);
            }
            match (&self.asking, session.notice()) {
                (Some(asking), _) => asking.draw(session, &mut canvas),
                (None, Some(notice)) => {
                    question::announce(&mut canvas, notice);
                    self.shows_notice = true;
                }
                (None, None) => {}
            }
        }
        self.targets = mem::take(&mut canvas.targets);
        canvas
    }

    fn has_ended(&self) -> bool {
        self.has_quit
    }

    fn take_changed(&mut self) -> bool {
        self.session.take_friends_news()
    }

    fn suspend(&mut self) {
        self.session.suspend(super::say_disk_is_slow);
    }
}

#[cfg(test)]
impl App {
    /// Whether a game is shown with nothing over it.
    pub(super) fn awaits_move(&self) -> bool {
        matches!(self.screen, Screen::TicTacToe(_) | Screen::Treblecross(_))
            && self.asking.is_none()
    }

    /// Where each cell was in the last frame.
    pub(super) fn cells_shown(&self) -> impl Iterator<Item = Rect> {
        self.targets
            .iter()
            .filter(|target| matches!(target.1, Action::Cell(_)))
            .map(|target| target.0)
    }
}
