//! A game under way, on any board.

use ratatui::layout::Size;

use super::{Context, Go, Topic, View};
use crate::messages::{self, Note, Tone};
use crate::play::{Match, Setup};
use crate::session::{ClockFace, Destination, Focus, GameHandle, GameView, Session};
use crate::solver::Aid;
use crate::tui::board_input::BoardInput;
use crate::tui::canvas::Canvas;
use crate::tui::keys::{Action, Hint};
use crate::tui::theme::Look;
use crate::tui::widgets::{BoardView, GameLayout, Panel, notes, sidebar};

/// The screen of a game that is played or watched.
pub(in crate::tui) struct Playing {
    id: GameHandle,
    input: BoardInput,
}

/// The board of `game`, with whatever aids are on. Its result is drawn the same, so nothing jumps.
pub(super) fn view<'a>(id: GameHandle, game: &'a Match, session: &Session) -> BoardView<'a> {
    let aid = session.aid_in(id).min(Aid::OnBoard);
    BoardView {
        values: game.values(),
        worths: game.shows_values() || aid > Aid::None,
        aid,
        ..BoardView::of(game.setup(), game.timeline())
    }
}

/// Where the parts of a game's screen go.
pub(super) fn layout(window: Size, view: &BoardView<'_>, look: &Look) -> GameLayout {
    GameLayout::new(window, view, look, Panel::Spare(4), 3)
}

/// The heading of a game: its board; its rung, score or players; and who else is there.
pub(super) fn heading(id: GameHandle, session: &Session) -> (String, Vec<String>) {
    let Some(shown) = session.game_view(id) else { return Default::default() };
    let setup = shown.game.setup();
    let standing = match shown.rung {
        Some(title) => title.into(),
        None if setup.is_watched() => messages::list(setup.seats.iter().map(messages::opponent)),
        None => shown.score.join(" · "),
    };
    // The clocks already name both sides.
    let standing = shown.clocks.is_empty().then_some(standing);
    let details = [standing, shown.audience, session.status().online];
    (messages::board(setup.board()), details.into_iter().flatten().collect())
}

/// What Esc does in a game that is played. From a rung it leads to the list of them.
pub(super) fn back_label(setup: &Setup) -> &'static str {
    if setup.rung.is_some() { "back" } else { "menu" }
}

impl Playing {
    /// The screen of `game`, which the session holds as `id`.
    pub(in crate::tui) fn new(id: GameHandle, game: &Match) -> Self {
        Self { id, input: BoardInput::new(game) }
    }

    fn view<'a>(&self, game: &'a Match, session: &Session) -> BoardView<'a> {
        let view = view(self.id, game, session);
        BoardView {
            cursor: Some(self.input.cursor),
            picked: self.input.picked(),
            aid: self.input.aid(view.aid),
            ..view
        }
    }
}

impl View for Playing {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let session = &mut *context.session;
        let game = session.match_of(Focus::Game(self.id))?;
        let watching = game.setup().is_watched();
        let layout = layout(context.size, &self.view(game, session), &context.look).board;
        if action == Action::Table && self.input.offers_table(session.aid_in(self.id)) {
            self.input.switch_table();
            return None;
        }
        if action == Action::New && !watching {
            self.input.interrupt();
            return session.new_game(self.id).map(Go::To);
        }
        let command = self.input.handle(action, game, &layout);
        match action {
            Action::Back if watching => return Some(Go::To(session.enter_lobby())),
            Action::Back => return Some(Go::Back),
            Action::Help => return Some(Go::Help(Some(Topic::game(game.setup())))),
            Action::Aid => self.input.notes.push(session.switch_aid_in(self.id)),
            _ => session.act(self.id, command?),
        }
        None
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let Some(GameView { game, absence, clocks, .. }) = session.game_view(self.id) else {
            return;
        };
        let mut view = self.view(game, session);
        // News that the friend is back would contradict it.
        let current =
            self.input.notes.iter().filter(|note| absence.is_none() || note.tone != Tone::Good);
        let mut shown: Vec<Note> = absence.iter().chain(current).cloned().collect();
        shown.extend(session.status().busy.map(Note::plain));
        // A tip has already given this cell's reason.
        let is_told = shown.iter().any(|note| note.focus.is_some());
        let selected = view.position.cell_named(self.input.selected()).ok().filter(|_| !is_told);
        if let Some(option) = game.values().zip(selected).and_then(|(values, cell)| values.of(cell))
        {
            let note = messages::explain(option);
            // The brackets already pick out the runs.
            if game.values().is_some_and(|values| values.runs().is_none()) {
                view.picked = note.cells.iter().copied().collect();
            }
            shown.push(note);
        }
        if view.shows_aid() && shown.iter().all(|note| note.tone == Tone::Reply) {
            shown.extend(messages::aid_aim(&view.position).map(Note::plain));
        }
        if view.values.is_some() && shown.iter().all(|note| note.tone == Tone::Reply) {
            shown.push(messages::values_legend(view.position.board()));
        }

        let layout = layout(canvas.buffer.area.as_size(), &view, &canvas.look);
        layout.draw(canvas, &view);
        if let Some(panel) = layout.panel {
            sidebar::draw(canvas, panel, game, &view, &clocks);
        }
        let turn = match layout.panel {
            Some(_) => messages::turn(game.setup(), view.position.turn()),
            None => view.turn(game.setup(), &canvas.look),
        };
        canvas.line(layout.status, self.input.status(turn, layout.status.width, &canvas.look));
        notes::draw(canvas, layout.notes, &shown);
    }

    fn heading(&self, session: &Session) -> (String, Vec<String>) {
        heading(self.id, session)
    }

    fn clocks(&self, session: &Session, window: Size, look: &Look) -> Vec<ClockFace> {
        let Some(shown) = session.game_view(self.id) else { return Vec::new() };
        // Where there is a box of players, the clocks are beside the names in it.
        let has_sidebar = layout(window, &self.view(shown.game, session), look).panel.is_some();
        if has_sidebar { Vec::new() } else { shown.clocks }
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        let Some(setup) = session.match_of(Focus::Game(self.id)).map(Match::setup) else {
            return Vec::new();
        };
        let (plays, friend) = (!setup.is_watched(), setup.has_friend());
        let hints = [
            (true, Action::Up, "move"),
            (plays, Action::Confirm, "place"),
            (plays && setup.coach, Action::Auto, "computer"),
            (plays && friend, Action::Undo, "take back"),
            (setup.allows_undo(), Action::Undo, "undo"),
            (setup.allows_undo(), Action::Redo, "redo"),
            (plays && setup.coach, Action::Tip, "tip"),
            (setup.allows_aid() && Aid::most(setup.board()) > Aid::None, Action::Aid, "aid"),
            (self.input.offers_table(session.aid_in(self.id)), Action::Table, "all worths"),
            (setup.coach, Action::Values, "values"),
            (setup.coach, Action::Show, "show"),
            (plays, Action::New, if friend { "resign" } else { "new" }),
            (true, Action::Back, if plays { back_label(setup) } else { "lobby" }),
            (true, Action::Help, "help"),
            // With a friend, the room is better spent on the way to resign.
            (!(plays && friend), Action::Quit, "quit"),
        ];
        hints
            .into_iter()
            .filter_map(|(works, action, label)| works.then_some((action, label)))
            .collect()
    }

    fn focus(&self) -> Option<Focus> {
        Some(Focus::Game(self.id))
    }

    fn add_notes(&mut self, notes: Vec<Note>) {
        self.input.add_notes(notes);
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Go> {
        let Some(game) = context.session.match_of(Focus::Game(self.id)) else {
            return Some(Go::To(Destination::Menu));
        };
        self.input.follow(game);
        game.ending().map(|_| Go::Over(self.id, std::mem::take(&mut self.input.notes)))
    }
}
