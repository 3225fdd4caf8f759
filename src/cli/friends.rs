//! `trebles friends`: the lobby.

use clap::ValueHint;
use clap::builder::NonEmptyStringValueParser;
use color_eyre::eyre::Report;

use crate::net::{Tunnel, Whom};
use crate::session::{LobbyGoal, Startup};

/// The arguments of `friends`.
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
    pub(super) fn opening(self) -> Result<Startup, Report> {
        Ok(Startup::Friends {
            goal: self.watch.map_or(LobbyGoal::Look, |login| LobbyGoal::Watch(Whom::Login(login))),
            tunnel: self.via.as_deref().map(Tunnel::start).transpose()?,
            notes: Vec::new(),
        })
    }
}
