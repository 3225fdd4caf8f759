//! What the front ends need besides pages: the screens that have a drawing of their own, what
//! surrounds every screen, and pausing and leaving.

use crate::game::{Board, Position};
use crate::messages::{self, Note};
use crate::play::{Command, Match, rungs};
use crate::session::{ClockFace, Exercise, Focus, GameHandle, Session, Wake, rung_of, switch_aid};
use crate::solver::Aid;
use crate::store::{History, Profile, Settings};

/// A game, with everything that is shown around its board.
pub(crate) struct GameView<'a> {
    pub(crate) game: &'a Match,
    /// The title of the rung that it is played for.
    pub(crate) rung: Option<&'static str>,
    /// The running score of games like it, as each side's name and count.
    pub(crate) score: Vec<String>,
    /// Both clocks, if it has them.
    pub(crate) clocks: Vec<ClockFace>,
    /// "2 watching", if anybody is.
    pub(crate) audience: Option<String>,
    /// Says that the friend is not connected.
    pub(crate) absence: Option<Note>,
}

/// A lesson or a series of puzzles, with everything that is shown around its board.
pub(crate) struct TrainingView<'a> {
    /// The exercise in hand, unless one is being looked for or the series is over.
    pub(crate) exercise: Option<&'a Exercise>,
    pub(crate) title: String,
    /// Where the exercise stands among others, in a few short parts.
    pub(crate) standing: Vec<String>,
    /// What is said while there is neither an exercise nor a summary.
    pub(crate) notice: &'static str,
    /// What the exercise did to the rating.
    pub(crate) rating_change: Option<&'a str>,
    /// Whether the results of the daily come next.
    pub(crate) is_last_of_daily: bool,
}

/// What the statistics are made from.
pub(crate) struct StatisticsView<'a> {
    pub(crate) history: &'a History,
    pub(crate) profile: &'a Profile,
    /// Counted in days from 1970.
    pub(crate) today: i64,
}

/// What may be shown on any screen.
pub(crate) struct Status {
    /// The `not saved` line, for as long as it is true.
    pub(crate) save_error: Option<String>,
    /// What could not be read at the start.
    pub(crate) problems: Option<String>,
    /// What the player is waiting for, if that has taken long enough to notice.
    pub(crate) busy: Option<&'static str>,
    /// "2 online", if anybody else is.
    pub(crate) online: Option<String>,
    /// The clocks that run while the player looks at something other than their game.
    pub(crate) clocks: Vec<ClockFace>,
    /// Whether friends can see us, and so must be told of a pause.
    pub(crate) is_connected: bool,
}

/// Showing.
impl Session {
    /// The game `handle`, while it is open.
    pub(crate) fn game_view(&self, handle: GameHandle) -> Option<GameView<'_>> {
        let game = self.games.get(handle)?;
        Some(GameView {
            game,
            rung: rung_of(game.setup()).map(|index| rungs()[index].title.as_str()),
            score: self.games.score(game.setup()),
            clocks: self.friends.clocks(handle, &self.games),
            audience: self.friends.audience(handle),
            absence: self.friends.absence(handle, &self.games),
        })
    }

    /// The lesson or the puzzles in hand.
    pub(crate) fn training_view(&self) -> TrainingView<'_> {
        let training = &self.training;
        TrainingView {
            exercise: training.exercise(),
            title: training.title(),
            standing: training.standing(&self.storage),
            notice: training.notice(),
            rating_change: training.rating_change(),
            is_last_of_daily: training.is_last_of_daily(),
        }
    }

    /// The statistics, once the history has been read.
    pub(crate) fn statistics_view(&self) -> Option<StatisticsView<'_>> {
        let (profile, today) = (self.storage.profile(), self.storage.today());
        Some(StatisticsView { history: self.storage.history()?, profile, today })
    }

    /// What may be shown on any screen.
    pub(crate) fn status(&self) -> Status {
        Status {
            save_error: self.storage.save_error(),
            problems: self.storage.problems(),
            busy: self.worker.busy(),
            online: self.friends.online(),
            clocks: self.friends.background_clocks(&self.games),
            is_connected: self.friends.is_connected(),
        }
    }

    /// The settings in force.
    pub(crate) fn settings(&self) -> Settings {
        self.storage.settings()
    }

    /// How much of the counting aid is drawn in `focus`, or else beside a question.
    pub(crate) fn aid(&self, focus: Option<Focus>) -> Aid {
        match (focus, self.training.exercise()) {
            (Some(Focus::Game(handle)), _) => self.aid_in(handle),
            (Some(Focus::Exercise), Some(exercise)) => exercise.aid(self.storage.shows_aid()),
            _ => self.storage.aid(),
        }
    }

    /// The position in `focus`, if it has a board that is played on.
    pub(crate) fn position_of(&self, focus: Option<Focus>) -> Option<Position> {
        Some(self.match_of(focus?)?.position())
    }

    /// What to leave on the shell's screen for pasting to a friend, on quitting from `focus`.
    pub(crate) fn text_to_share(&self, focus: Option<Focus>) -> Option<String> {
        let review = self.review().filter(|it| it.shows_command() && focus == Some(Focus::Review));
        let command = review.and_then(|it| messages::command(it.setup(), it.timeline()));
        command.or(self.training.share().map(Into::into))
    }
}

/// Doing.
impl Session {
    /// Carries out `command` in the exercise.
    pub(crate) fn attempt(&mut self, command: Command) {
        let exercise = self.training.exercise().filter(|_| command == Command::Show);
        self.best_play = exercise.and_then(Exercise::best_play);
        if self.best_play.is_none() {
            self.training.attempt(command, &mut self.storage);
        }
    }

    /// Switches the counting aid outside a game, and says what that does on `board`.
    pub(crate) fn switch_aid(&mut self, board: Board) -> Note {
        switch_aid(&mut self.storage, board)
    }

    /// Leaves the lobby on coming back to the menu, and any game that was only being watched.
    pub(crate) fn leave_lobby(&mut self) {
        self.friends.leave_lobby(&mut self.games);
    }

    /// Has news from friends call `wake`. Most of it changes no screen, so the front end then asks
    /// [`Session::take_friends_news`] whether to draw.
    pub(crate) fn wake_for_friends_with(&mut self, wake: Wake) {
        self.friends.wake_with(wake);
    }

    /// Whether friends have said anything that a screen may show, once.
    pub(crate) fn take_friends_news(&mut self) -> bool {
        self.friends.take_changed()
    }

    /// Gets ready to be suspended. `slow` is called if the disk takes long.
    pub(crate) fn suspend(&mut self, slow: impl FnOnce()) {
        self.friends.pause(&mut self.games);
        self.storage.flush(slow);
    }

    /// Waits for the disk, and returns what is left unsaved. `slow` is called if that takes long.
    pub(crate) fn finish(&mut self, slow: impl FnOnce()) -> Option<String> {
        self.storage.flush(slow);
        self.storage.save_error()
    }
}

#[cfg(test)]
impl Session {
    /// The game that Continue would lead to.
    pub(crate) fn unfinished_game(&self) -> Option<&Match> {
        self.games.get(self.games.resumable()?)
    }
}
