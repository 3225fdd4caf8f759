//! `trebles friends`, and the options that challenge a friend.

use clap::ValueHint;
use clap::builder::NonEmptyStringValueParser;
use color_eyre::eyre::Report;

use crate::game::{Mark, Position};
use crate::messages::Note;
use crate::net::Tunnel;
use crate::play::{Clock, Controller, GameRecord, Level, Setup, TimeControl};
use crate::session::{LobbyGoal, Startup};

#[derive(Debug, clap::Args)]
pub(super) struct FriendsArgs {
    /// Watch the game of this login, as soon as there is one
    #[arg(long, value_name = "LOGIN", value_hint = ValueHint::Username, value_parser = NonEmptyStringValueParser::new())]
    watch: Option<String>,
    /// Meet on another host, through your own ssh
    #[arg(long, value_name = "HOST", value_hint = ValueHint::Hostname)]
    via: Option<String>,
}

impl FriendsArgs {
    pub(super) fn startup(self) -> Result<Startup, Report> {
        Ok(Startup::Friends {
            goal: self.watch.map_or(LobbyGoal::Look, LobbyGoal::Watch),
            tunnel: self.via.as_deref().map(Tunnel::start).transpose()?,
            notes: Vec::new(),
        })
    }
}

// The options of a game that challenge a friend.
#[derive(Debug, clap::Args)]
pub(super) struct ChallengeOptions {
    /// Challenge this login, as soon as it is there
    #[arg(long, value_name = "LOGIN", conflicts_with_all = ["first", "bot"], value_hint = ValueHint::Username, value_parser = NonEmptyStringValueParser::new())]
    pub(super) with: Option<String>,
    /// With --with, meet on another host, through your own ssh
    #[arg(long, value_name = "HOST", requires = "with", value_hint = ValueHint::Hostname)]
    pub(super) via: Option<String>,
    /// With --with, allow both of you tips, values, the aid and the c key
    #[arg(long, requires = "with")]
    pub(super) coach: bool,
    /// With --with, give each side these minutes, and these seconds more for each move
    #[arg(long, value_name = "MINUTES[+SECONDS]", requires = "with", value_hint = ValueHint::Other, value_parser = time_control)]
    clock: Option<TimeControl>,
}

fn time_control(text: &str) -> Result<TimeControl, &'static str> {
    text.chars().map(crate::text::narrow).collect::<String>().parse()
}

impl ChallengeOptions {
    /// The challenge to a game from `start`. With `--via`, ssh logs in here.
    pub(super) fn startup(
        self,
        start: Position,
        starter: Mark,
        level: Level,
        notes: Vec<Note>,
    ) -> Result<Startup, Report> {
        let login = self.with.unwrap_or_default();
        let setup = Setup::new(start, start.turn(), Controller::Friend(login.as_str().into()));
        let setup = Setup { starter, level, coach: self.coach, ..setup };
        let game = GameRecord { clock: self.clock.map(Clock::new), ..GameRecord::new(setup) };
        Ok(Startup::Friends {
            goal: LobbyGoal::Challenge(login, Box::new(game)),
            tunnel: self.via.as_deref().map(Tunnel::start).transpose()?,
            notes,
        })
    }
}
