//! Playing a friend on another login: everything below the screens and the store.
//!
//! ```text
//! session ─ Intent ─> Connection ─> Lobby ─ orders ─> hub, here or through ssh ─> the others
//!         <─ News ───                     <─ events ─
//! ```
//!
//! The [`Lobby`] runs the protocol. It does no input or output and never reads the time, so its
//! tests join several in memory. A [`Connection`] joins it to a hub (`meeting`) on this host or,
//! through `ssh` and `relay`, on another.
//!
//! No open game lives here. The session is the [`GameOwner`]: the lobby knows a game by its
//! [`GameHandle`], and borrows its `Match` for each event. `docs/protocol.md` has the messages.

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
pub(crate) use protocol::RELEASE;
pub(crate) use relay::relay;
pub(crate) use shared_game::{GameHandle, GameOwner, SharedGame};
pub(crate) use ssh::Tunnel;
pub(crate) use today::{DailyScore, Sharing, TodayRequest, TodayRow};
