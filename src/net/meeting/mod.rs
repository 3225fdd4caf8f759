//! Carries lines between the players who meet in one folder, and says whose each line is.

#[cfg(unix)]
mod hub;
#[cfg(unix)]
mod logins;
#[cfg(unix)]
mod sockets;

#[cfg(unix)]
pub(crate) use {hub::Hub, sockets::remove_sockets};

/// One connection to another player. No number is used twice by a hub.
pub(crate) type Link = u64;

/// What a hub reports. All text is printable ASCII.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum HubEvent {
    /// Comes first. `door` is the random part of our socket's name.
    Open {
        door: u64,
        login: String,
        host: String,
        folder: String,
    },
    /// The system vouches for `uid` and `login`.
    Up {
        link: Link,
        uid: u32,
        login: String,
    },
    Line(Link, String),
    /// A line that is too long or not printable.
    Junk(Link),
    /// The other end has closed the link, or has stopped reading for too long.
    Down(Link),
}

/// What a hub is told to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum HubOrder {
    Send(Link, String),
    Close(Link),
    /// Connects again to the socket with this random part, if it is still there.
    Dial(u64),
}

/// Without Unix sockets there is no hub.
#[cfg(not(unix))]
pub(crate) enum Hub {}

#[cfg(not(unix))]
impl Hub {
    pub(crate) fn open(
        _folder: &std::path::Path,
        _door: u64,
        _deliver: impl Fn(HubEvent) + Send + 'static,
    ) -> Result<Self, String> {
        Err("friends cannot meet on this system; use --via HOST to meet on a Unix host".into())
    }

    pub(crate) fn order(&self, _order: HubOrder) {
        match *self {}
    }
}
