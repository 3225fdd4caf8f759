//! Playing a friend on another login: everything below the screens and the store.
//!
//! A [`Connection`] joins the protocol to a hub (`meeting`) on this host or, through `ssh` and
//! `relay`, on another. Its messages are in `protocol`, and `lobby` runs it, which does no input or output and
//! never reads the time. `docs/friends.md` gives its messages and limits.

mod agreement;
mod api;
mod challenges;
mod connection;
mod failure;
mod friend_game;
mod heartbeat;
mod link;
mod lobby;
mod meeting;
mod peers;
mod protocol;
mod relay;
mod saved_games;
mod shared_game;
mod ssh;
#[cfg(test)]
mod tests;
mod today;
mod watch;

pub(crate) use api::*;
pub(crate) use connection::{Connection, MeetingPlace};
pub(crate) use failure::Failure;
pub(crate) use link::FriendLink;
pub(crate) use lobby::Lobby;
pub(crate) use meeting::today_table;
pub(crate) use relay::relay;
pub(crate) use shared_game::SharedGame;
pub(crate) use ssh::Tunnel;
pub(crate) use today::{DailyScore, Sharing, TodayRequest, TodayRow};
