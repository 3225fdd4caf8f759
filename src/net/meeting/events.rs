//! What a hub reports, and what it is told to do. The relay passes both on as JSON.

use serde::{Deserialize, Serialize};

use crate::net::today::{TodayRequest, TodayRow};

/// One connection to another player. No number is used twice by a hub.
pub(crate) type LinkId = u64;

/// What a hub reports. All text is printable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum HubEvent {
    /// Comes first. `socket` is the random part of our socket's name.
    Opened {
        socket: u64,
        uid: u32,
        host: String,
        folder: String,
    },
    /// The system vouches for `uid`.
    Connected {
        link: LinkId,
        uid: u32,
    },
    Line(LinkId, String),
    /// A line that is too long or not printable.
    Junk(LinkId),
    /// The other end has closed the link, or has stopped reading for too long.
    Closed(LinkId),
    Logins(Vec<(u32, String)>),
    Today(Vec<TodayRow>),
}

/// What a hub is told to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum HubOrder {
    Send(LinkId, String),
    Close(LinkId),
    /// Connects again to this socket, if it is still there.
    Dial {
        uid: u32,
        socket: u64,
    },
    /// Finds the logins of these uids.
    LookUp(Vec<u32>),
    Today(TodayRequest),
}
