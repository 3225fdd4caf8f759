//! The meeting folder. It carries lines between the players on one host, says whose each line is,
//! and holds their results for the day.

mod events;
#[cfg(unix)]
mod hub;
#[cfg(unix)]
mod logins;
#[cfg(unix)]
mod results;
#[cfg(unix)]
mod sockets;
#[cfg(not(unix))]
mod unsupported;

pub(super) use events::{HubEvent, HubOrder, LinkId};
#[cfg(not(unix))]
pub(crate) use unsupported::{Hub, today_table};
#[cfg(unix)]
pub(crate) use {hub::Hub, results::today_table};
