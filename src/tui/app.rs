//! The state machine: which screens there are, and what leads from one to another.
//!
//! ```text
//! Menu ─> Choices ─> TicTacToe | Treblecross <─> GameOver ─> Review
//!      ─> Lobby ─> Choices, or into a game
//!      ─> Training ─> Exercise, or into a game
//!      ─> History ─> Review, or back into a game
//!      ─> Statistics | Settings | Help
//! ```

use std::mem;
use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::canvas::Canvas;
use super::debounce::Debounce;
use super::fall::Fall;
use super::keys::{self, Action, Key};
use super::screens::{self, Context, Go, QuestionBox, View};
use super::terminal::{Capabilities, Caret};
use super::theme::Look;
use super::widgets::window;
use crate::messages::{self, Note};
use crate::play::Choices;
use crate::session::{Destination, Focus, Form, Session, TrainingList};
use crate::store::Switch;

/// The smallest window that holds a game.
const SMALLEST: Size = Size::new(40, 12);

/// A screen that lies over the menu.
enum Screen {
    Choices(screens::ChoicesScreen),
    /// A game on one or more grids.
    TicTacToe(screens::Playing),
    /// A game on the strip.
    Treblecross(screens::Playing),
    GameOver(screens::GameOver),
    Review(screens::ReviewScreen),
    Lobby(screens::LobbyScreen),
    Training(screens::TrainingScreen),
    Exercise(screens::ExerciseScreen),
    History(screens::HistoryScreen),
    Statistics(screens::Statistics),
    Settings(screens::SettingsScreen),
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
            Screen::Lobby(view) => view,
            Screen::Training(view) => view,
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
pub(super) enum Control {
    Quit,
    Suspend,
    Repaint,
}

/// The whole full-screen program, free of input and output.
pub(super) struct App {
    pub(super) session: Session,
    capabilities: Capabilities,
    size: Size,
    menu: screens::Menu,
    /// The last one is shown, and Esc takes it away.
    stack: Vec<Screen>,
    /// The menu and the screens that a challenge has called the player away from.
    interrupted: Option<(screens::Menu, Vec<Screen>)>,
    /// The question that lies over it.
    asking: Option<QuestionBox>,
    /// Present while a result is shown.
    debounce: Option<Debounce>,
    fall: Fall,
    /// What a click would hit in the last frame.
    targets: Vec<(Rect, Action)>,
}

impl App {
    pub(super) fn new(
        session: Session,
        first: Destination,
        capabilities: Capabilities,
        size: Size,
        now: Instant,
    ) -> Self {
        let (menu, stack, targets) = (screens::Menu::default(), Vec::new(), Vec::new());
        let mut app = Self {
            session,
            capabilities,
            size,
            menu,
            stack,
            interrupted: None,
            asking: None,
            debounce: None,
            fall: Fall::default(),
            targets,
        };
        app.go(Go::To(first));
        app.tick(now);
        // The menu says this itself.
        if let (Some(screen), Some(problems)) =
            (app.stack.last_mut(), app.session.storage.problems())
        {
            let view: &mut dyn View = view!(screen);
            view.add_notes(vec![Note::plain(problems)]);
        }
        app
    }

    /// Every change of screen.
    fn go(&mut self, mut go: Go) -> Option<Control> {
        let session = &mut self.session;
        if matches!((&go, &self.stack[..]), (Go::Back, [Screen::GameOver(_)]))
            && session.can_go_back()
        {
            go = Go::To(session.go_back());
        }
        if matches!(
            go,
            Go::To(Destination::Menu | Destination::Game(_) | Destination::Lobby) | Go::Over(..)
        ) {
            // From a game, Esc leads straight to the menu, with Continue selected.
            self.stack.clear();
            if !matches!(go, Go::To(Destination::Lobby)) {
                self.menu = screens::Menu::default();
            }
        }
        if matches!(go, Go::To(Destination::Training(_) | Destination::Exercise)) {
            self.stack.clear();
        }
        // From a rung, Esc leads to the list that it is on.
        if let Go::To(Destination::Game(id)) | Go::Over(id, _) = go {
            let list = session.games.get(id).and_then(|game| TrainingList::of_game(game.setup()));
            self.stack.extend(list.map(screens::TrainingScreen::new).map(Screen::Training));
        }
        let next = match go {
            Go::To(Destination::Game(id)) => {
                session.games.get(id).map(|game| match game.setup().board().shape().is_strip() {
                    true => Screen::Treblecross(screens::Playing::new(id, game)),
                    false => Screen::TicTacToe(screens::Playing::new(id, game)),
                })
            }
            Go::Over(id, notes) => Some(Screen::GameOver(screens::GameOver::new(id, notes))),
            Go::To(Destination::Review) => Some(Screen::Review(screens::ReviewScreen)),
            Go::To(Destination::Exercise) => {
                Some(Screen::Exercise(screens::ExerciseScreen::default()))
            }
            Go::To(Destination::Lobby) => Some(Screen::Lobby(screens::LobbyScreen::default())),
            Go::To(Destination::Menu) => None,
            Go::To(Destination::Back) => {
                (self.menu, self.stack) = self.interrupted.take().unwrap_or_default();
                None
            }
            Go::Choose(form) => Some(Screen::Choices(screens::ChoicesScreen::new(form))),
            Go::Help(topic) => Some(Screen::Help(screens::Help::new(topic))),
            Go::Back => self.stack.pop().and(None),
            // Whoever comes by the menu is most likely alone.
            Go::To(Destination::Choices(game)) => {
                let first = Choices { two_players: false, ..Choices::new(game) };
                Some(Screen::Choices(screens::ChoicesScreen::new(Form::new(
                    first,
                    &session.storage,
                ))))
            }
            Go::To(Destination::Training(list)) => {
                Some(Screen::Training(screens::TrainingScreen::new(list)))
            }
            Go::To(Destination::History) => {
                Some(Screen::History(screens::HistoryScreen::new(session)))
            }
            Go::To(Destination::Statistics) => {
                Some(Screen::Statistics(screens::Statistics::default()))
            }
            Go::To(Destination::Settings) => {
                Some(Screen::Settings(screens::SettingsScreen::default()))
            }
            Go::To(Destination::Help) => Some(Screen::Help(screens::Help::new(None))),
            Go::To(Destination::Quit) => return Some(Control::Quit),
        };
        self.stack.extend(next);
        if self.stack.is_empty() {
            self.session.friends.leave_lobby(&mut self.session.games);
        }
        self.targets.clear();
        self.debounce = None;
        let (view, context) = self.top();
        view.on_enter(context.session);
        None
    }

    pub(super) fn resize(&mut self, size: Size) {
        self.size = size;
    }

    /// Takes a key that was pressed at `now`.
    pub(super) fn press(&mut self, key: Key, now: Instant) -> Option<Control> {
        let action = match key {
            Key::Click(..) if !self.session.storage.settings().is_on(Switch::Mouse) => return None,
            Key::Click(x, y) => {
                self.targets.iter().rfind(|(area, _)| area.contains(Position::new(x, y)))?.1
            }
            key => keys::action(key)?,
        };
        if self.debounce.as_mut().is_some_and(|debounce| debounce.lets_through(now, Some(action))) {
            self.handle(Action::Confirm);
        }
        self.tick(now);
        let is_answer = self.asking.as_mut().is_some_and(|asking| asking.takes(action, now));
        let control = match action {
            Action::Quit => Some(Control::Quit),
            Action::Suspend => Some(Control::Suspend),
            Action::Repaint => Some(Control::Repaint),
            // A move that cannot be seen would be a move made by accident.
            _ if self.size.width < SMALLEST.width || self.size.height < SMALLEST.height => None,
            _ if is_answer => {
                let destination = self.asking.as_mut()?.handle(action, now, &mut self.session);
                destination.and_then(|destination| self.go(Go::To(destination)))
            }
            _ if self.debounce.as_mut().is_some_and(|debounce| !debounce.admits(action, now)) => {
                None
            }
            _ => self.handle(action),
        };
        self.tick(now);
        control
    }

    /// When [`App::tick`] has something to do.
    pub(super) fn due(&self) -> Option<Instant> {
        self.session
            .due()
            .into_iter()
            .chain(self.debounce.and_then(|debounce| debounce.due()))
            .chain(self.fall.due())
            .min()
    }

    /// Takes in whatever has arrived or fallen due, and lets the screens follow it.
    pub(super) fn tick(&mut self, now: Instant) {
        if self.debounce.as_mut().is_some_and(|debounce| debounce.lets_through(now, None)) {
            self.handle(Action::Confirm);
        }
        loop {
            let focus = self.view().focus();
            let call = self.session.handle_events(focus, now).map(Go::To);
            if !self.session.can_go_back() {
                self.interrupted = None;
            } else if call.is_some() && self.interrupted.is_none() {
                self.interrupted = Some((mem::take(&mut self.menu), mem::take(&mut self.stack)));
            }
            let (view, mut context) = self.top();
            let Some(go) = call.or_else(|| view.update(&mut context)) else {
                view.add_notes(
                    focus.map(|focus| context.session.take_notes(focus)).unwrap_or_default(),
                );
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

    /// The next frame, and where the terminal's cursor rests in it.
    pub(super) fn draw(&mut self) -> (Buffer, Option<Caret>) {
        let mut canvas = Canvas::new(self.size, self.look());
        canvas.falling = self.fall.row();
        if self.size.width < SMALLEST.width || self.size.height < SMALLEST.height {
            window::too_small(&mut canvas, SMALLEST);
        } else {
            let (view, session) = (self.view(), &self.session);
            let about = self.asking.as_ref().and_then(QuestionBox::position);
            let clocks = session.friends.background_clocks();
            match about {
                Some(position) => {
                    window::heading(&mut canvas, &messages::board(position.board()), &[])
                }
                None if clocks.is_empty() => view.draw_heading(session, &mut canvas),
                None => {
                    let (title, details) = (view.title(session), view.details(session));
                    window::heading_with_clocks(&mut canvas, &title, &clocks, &details);
                }
            }
            window::key_bar(
                &mut canvas,
                &self.asking.as_ref().map_or_else(|| view.hints(session), QuestionBox::hints),
            );
            if let Some(save_error) = session.storage.save_error() {
                window::footnote(&mut canvas, &save_error);
            }
            if about.is_none() {
                view.draw(session, &mut canvas);
            }
            self.asking.iter().for_each(|asking| asking.draw(session, &mut canvas));
        }
        canvas.look.adapt(&mut canvas.buffer);
        self.targets = canvas.targets;
        // Where the drawn cursor is plain to see, the terminal's own would only cover a mark.
        let visible = !canvas.look.is_rich();
        (canvas.buffer, canvas.cursor.map(|position| Caret { position, visible }))
    }

    /// What is left on the shell's screen, to be pasted to a friend.
    pub(super) fn text_to_share(&self) -> Option<String> {
        let review = self
            .session
            .review()
            .filter(|review| review.shows_command() && self.view().focus() == Some(Focus::Review));
        let command =
            review.and_then(|review| messages::command(review.setup(), review.timeline()));
        command.or(self.session.training.share().map(Into::into))
    }

    fn handle(&mut self, action: Action) -> Option<Control> {
        let (view, mut context) = self.top();
        let go = view.handle(action, &mut context)?;
        self.go(go)
    }

    fn look(&self) -> Look {
        Look::new(self.session.storage.settings(), self.capabilities)
    }

    fn view(&self) -> &dyn View {
        match self.stack.last() {
            Some(screen) => view!(screen),
            None => &self.menu,
        }
    }

    fn top(&mut self) -> (&mut dyn View, Context<'_>) {
        let look = self.look();
        let view: &mut dyn View = match self.stack.last_mut() {
            Some(screen) => view!(screen),
            None => &mut self.menu,
        };
        (view, Context { session: &mut self.session, size: self.size, look })
    }
}

#[cfg(test)]
impl App {
    /// Whether a game is shown with nothing over it.
    pub(super) fn awaits_move(&self) -> bool {
        matches!(self.stack.last(), Some(Screen::TicTacToe(_) | Screen::Treblecross(_)))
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
