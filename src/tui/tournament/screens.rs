//! The three screens of a tournament: the standings, one player's games, and the replay of one.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::standings::{self, fit};
use crate::bots::arena::{Played, Table, Tournament};
use crate::game::{Mark, Outcome, Seat};
use crate::messages;
use crate::sort::SortOn;
use crate::text::shown;
use crate::tui::canvas::{Canvas, below, centred, row, wrap};
use crate::tui::keys::{Action, Hint};
use crate::tui::theme::Look;
use crate::tui::widgets::{BoardView, board, list, preview, window};

/// How long each move of a replay is seen.
const MOVE_TIME: Duration = Duration::from_millis(900);
/// The columns of an opponent's name in a list of games, and of the whole list.
const OPPONENT_WIDTH: usize = 14;
const LIST_WIDTH: u16 = 34;

/// The games of one player, by their places among all games.
struct GameList {
    player: usize,
    games: Vec<usize>,
    selected: usize,
}

/// A game that is being gone through.
struct Replay {
    game: usize,
    /// How many of its moves are shown.
    moves: usize,
    /// When the next one is, unless the viewer is stepping.
    next: Option<Instant>,
}

/// The games so far, and what is shown of them.
pub(super) struct Screens<'a> {
    tournament: &'a Tournament,
    /// By player, fit to be shown.
    names: Vec<String>,
    table: Table,
    /// In the order in which they ended.
    games: Vec<Played>,
    /// A rank in the standings, once a key has been pressed.
    selected: Option<usize>,
    list: Option<GameList>,
    replay: Option<Replay>,
}

impl<'a> Screens<'a> {
    pub(super) fn new(tournament: &'a Tournament) -> Self {
        let names = tournament.players.iter().map(|player| shown(&player.name, 60)).collect();
        let (table, games) = (Table::new(tournament.players.len(), &[]), Vec::new());
        Self { tournament, names, table, games, selected: None, list: None, replay: None }
    }

    /// Counts a game that has ended.
    pub(super) fn add(&mut self, game: Played) {
        self.table.add(&game);
        if let Some(list) = self.list.as_mut().filter(|list| game.seats.contains(&list.player)) {
            list.games.push(self.games.len());
        }
        self.games.push(game);
    }

    /// Whether every game has been played.
    pub(super) fn is_finished(&self) -> bool {
        self.games.len() == self.tournament.length()
    }

    /// The games that have ended, in the tournament's order.
    pub(super) fn into_games(mut self) -> Vec<Played> {
        self.games.sort_on(|game| game.number);
        self.games
    }

    /// When the replay shows its next move.
    pub(super) fn due(&self) -> Option<Instant> {
        self.replay.as_ref()?.next
    }

    /// Moves the replay on, if that is due.
    pub(super) fn tick(&mut self, now: Instant) {
        if let Some(replay) =
            self.replay.as_mut().filter(|it| it.next.is_some_and(|next| next <= now))
        {
            let length = self.games[replay.game].moves().len();
            replay.moves = length.min(replay.moves + 1);
            replay.next = (replay.moves < length).then(|| now + MOVE_TIME);
        }
    }

    /// Does what a key means on the screen that is shown.
    pub(super) fn act(&mut self, action: Action, now: Instant) {
        match (&mut self.list, &mut self.replay) {
            (_, Some(_)) if action == Action::Back => self.replay = None,
            (_, Some(replay)) => replay.act(action, self.games[replay.game].moves().len(), now),
            (Some(_), _) if action == Action::Back => self.list = None,
            (Some(list), _) => {
                if list::navigate(&mut list.selected, list.games.len(), action) {
                    let (game, next) = (list.games[list.selected], Some(now + MOVE_TIME));
                    self.replay = Some(Replay { game, moves: 0, next });
                }
            }
            (None, _) if action == Action::Back => self.selected = None,
            (None, _) if self.selected.is_none() && action == Action::Down => {
                self.selected = Some(0)
            }
            (None, _) => {
                let rank = self.selected.get_or_insert(0);
                if list::navigate(rank, self.names.len(), action) {
                    let player = self.table.standings()[*rank].player;
                    self.list = Some(self.games_of(player));
                }
            }
        }
    }

    /// The games of `player`, against the strongest opponents first.
    fn games_of(&self, player: usize) -> GameList {
        let standings = self.table.standings();
        let own = |&index: &usize| self.games[index].seats.contains(&player);
        let mut games: Vec<_> = (0..self.games.len()).filter(own).collect();
        games.sort_on(|&index| {
            let game = &self.games[index];
            let is_opponent = |other| other != player && game.seats.contains(&other);
            (standings.iter().position(|row| is_opponent(row.player)), game.number)
        });
        GameList { player, games, selected: 0 }
    }

    /// Draws the whole window.
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        const QUIT: Hint = (Action::Quit, "quit");
        const BACK: Hint = (Action::Back, "back");
        let board = messages::board(self.tournament.board);
        let progress = match self.is_finished() {
            true => format!("Final: {}", messages::count(self.games.len(), "game")),
            false => format!("{} of {} games", self.games.len(), self.tournament.length()),
        };
        match (&self.list, &self.replay) {
            (_, Some(replay)) => {
                window::heading(canvas, &format!("Replay, {board}"), &[]);
                let play = if replay.next.is_some() { "pause" } else { "play" };
                window::key_bar(
                    canvas,
                    &[(Action::Up, "step"), (Action::Confirm, play), BACK, QUIT],
                );
                self.draw_replay(canvas, replay);
            }
            (Some(list), _) => {
                window::heading(
                    canvas,
                    &format!("Games of {}", self.names[list.player]),
                    &[progress],
                );
                window::key_bar(
                    canvas,
                    &[(Action::Up, "choose"), (Action::Confirm, "replay"), BACK, QUIT],
                );
                self.draw_list(canvas, list);
            }
            (None, _) => {
                window::heading(canvas, &format!("Arena, {board}"), &[progress]);
                window::key_bar(
                    canvas,
                    &[(Action::Up, "choose"), (Action::Confirm, "games"), QUIT],
                );
                let standings = self.table.standings();
                standings::draw(canvas, canvas.body, &standings, &self.names, self.selected);
            }
        }
    }

    fn draw_list(&self, canvas: &mut Canvas, list: &GameList) {
        let Some(&selected) = list.games.get(list.selected) else {
            return window::notice(canvas, "No game has ended yet.");
        };
        let look = canvas.look;
        let entry = |index: usize| {
            let game = &self.games[list.games[index]];
            let seat = if game.seats[0] == list.player { Seat::First } else { Seat::Second };
            let (result, style) = match game.record.outcome() {
                Some(Outcome::Won(winner)) if winner == seat => ("won ", look.good),
                Some(Outcome::Won(_)) => ("lost", look.bad),
                Some(Outcome::Tie) => ("tied", look.text),
                None => ("void", look.quiet),
            };
            let opponent = fit(&self.names[game.seats[seat.other().index()]], OPPONENT_WIDTH);
            let order = if seat == Seat::First { "first" } else { "second" };
            let spans = [Span::styled(result, style), format!(" v {opponent} ").into()];
            Line::from_iter(spans.into_iter().chain([Span::styled(order, look.quiet)]))
        };
        let areas = preview::split(canvas.body, LIST_WIDTH);
        let whole = centred(canvas.body, LIST_WIDTH, canvas.body.height);
        list::draw(
            canvas,
            areas.map_or(whole, |[it, _]| it),
            list.games.len(),
            list.selected,
            entry,
        );
        if let Some([_, panel]) = areas {
            let game = &self.games[selected];
            let moves = game.moves().len();
            let title = self.sides(game, &look).to_string();
            let picture = preview::panel(canvas, panel, &title, &self.caption(game, moves));
            board::picture(canvas, &self.view(game, moves), picture);
        }
    }

    fn draw_replay(&self, canvas: &mut Canvas, replay: &Replay) {
        let (game, area) = (&self.games[replay.game], canvas.body);
        canvas.line(row(area, 0), self.sides(game, &canvas.look).centered());
        let board = Rect { height: area.height.saturating_sub(3), ..below(area, 1) };
        board::picture(canvas, &self.view(game, replay.moves), board);
        let caption = wrap(&self.caption(game, replay.moves), area.width, canvas.look.text);
        canvas.lines(below(area, 1 + board.height), caption.into_iter().map(Line::centered));
    }

    /// "X ada v O alan".
    fn sides(&self, game: &Played, look: &Look) -> Line<'static> {
        let view = self.view(game, 0);
        let side = |seat: Seat| {
            let name = Span::styled(self.names[game.seats[seat.index()]].clone(), look.strong);
            match view.own_symbol(seat, look) {
                Some(symbol) => vec![symbol, " ".into(), name],
                None => vec![name],
            }
        };
        Seat::BOTH.map(side).join(&Span::styled("  v  ", look.quiet)).into()
    }

    /// The board after so many `moves`.
    fn view(&self, game: &Played, moves: usize) -> BoardView<'static> {
        let moves = &game.moves()[..moves];
        let position = self.tournament.board.empty().play_all(moves.iter().copied());
        let mut view = BoardView::plain(position.unwrap_or(game.end()));
        (view.starter, view.last) = (Mark::X, moves.last().copied());
        view
    }

    /// What has just happened after so many `moves`, and the result if that is the end.
    fn caption(&self, game: &Played, moves: usize) -> String {
        let name = |seat: Seat| &self.names[game.seats[seat.index()]];
        let played =
            moves.checked_sub(1).map_or(format!("{} starts.", name(Seat::First)), |last| {
                let slip = if game.slips[last] { ", a slip" } else { "" };
                format!(
                    "{} plays {}{slip}.",
                    name(Seat::after(last)),
                    game.end().name_of(game.moves()[last])
                )
            });
        match (game.record.outcome(), &game.forfeit) {
            _ if moves < game.moves().len() => played,
            (None, _) => {
                format!("{} could not be called fairly, and is left out.", name(game.end().turn()))
            }
            (_, Some(forfeit)) => {
                format!("{} forfeits: it {}.", name(game.end().turn()), forfeit.what)
            }
            (Some(Outcome::Won(seat)), _) => format!("{played} {} wins.", name(seat)),
            (Some(Outcome::Tie), _) => format!("{played} It's a tie."),
        }
    }
}

impl Replay {
    /// Steps, plays or pauses in a game of `length` moves.
    fn act(&mut self, action: Action, length: usize, now: Instant) {
        let next = self.next.take();
        match action {
            Action::Left | Action::Up => self.moves = self.moves.saturating_sub(1),
            Action::Right | Action::Down => self.moves = length.min(self.moves + 1),
            Action::Home => self.moves = 0,
            Action::End => self.moves = length,
            Action::Confirm if next.is_some() => {}
            Action::Confirm if self.moves == length => {
                (self.moves, self.next) = (0, Some(now + MOVE_TIME))
            }
            Action::Confirm => self.next = Some(now),
            _ => self.next = next,
        }
    }
}
