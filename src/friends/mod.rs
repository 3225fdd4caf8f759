//! Playing a friend on another login: everything below the screens and the store.
//!
//! `docs/friends.md` gives the protocol.

mod bond;
mod failure;
mod shared;
mod terms;

use std::path::PathBuf;
use std::time::Instant;

pub(crate) use bond::Bond;
pub(crate) use failure::Failure;
pub(crate) use shared::Shared;
pub(crate) use terms::*;

/// Where friends meet.
pub(crate) enum Place {
    /// A folder on this host.
    Here(PathBuf),
    /// Another host.
    Via(Tunnel),
}

/// The player's own ssh, running `trebles relay` on another host.
pub(crate) struct Tunnel;

impl Tunnel {
    /// Logs in and waits for the relay. Call it before taking the terminal: ssh may ask questions.
    pub(crate) fn start(host: &str) -> Result<Self, Failure> {
        Err(Failure::Lost(host.into()))
    }

    /// A tunnel that never blocks or asks, and reports through [`News`].
    pub(crate) fn batch(_host: &str) -> Self {
        Self
    }
}

/// Serves the meeting `folder` on standard input and output, until the input ends.
pub(crate) fn relay(_folder: PathBuf) -> Result<(), Failure> {
    unimplemented!()
}

/// Our presence at a meeting place. Dropping it removes its socket or ends its ssh.
pub(crate) struct Friends;

impl Friends {
    /// Joins the others. `entropy` must owe nothing to `--seed`. `wake` is called from other
    /// threads when there is something to poll, and must not block.
    pub(crate) fn open(
        _place: Place,
        _entropy: u64,
        _wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, Failure> {
        unimplemented!()
    }

    /// What has happened. Call it after a wake, after [`Friends::act`] and when it is due. The
    /// lists may change with no news.
    pub(crate) fn poll(&mut self, _now: Instant) -> Vec<News> {
        unimplemented!()
    }

    /// Does what the player wants, or says why not.
    pub(crate) fn act(&mut self, _intent: Intent, _now: Instant) -> Result<(), Refusal> {
        unimplemented!()
    }

    /// When to poll even with no wake, to try ssh again.
    pub(crate) fn due(&self) -> Option<Instant> {
        unimplemented!()
    }

    /// Where we are: known from [`News::Opened`] until [`News::Failed`].
    pub(crate) fn here(&self) -> Option<&Here> {
        unimplemented!()
    }

    /// Who can be challenged, in order of arrival.
    pub(crate) fn waiting(&self) -> Vec<Person> {
        unimplemented!()
    }

    /// The games that can be watched.
    pub(crate) fn playing(&self) -> Vec<Pairing> {
        unimplemented!()
    }

    /// The login whose answer we await.
    pub(crate) fn challenging(&self) -> Option<&str> {
        unimplemented!()
    }

    /// What we must answer now.
    pub(crate) fn question(&self) -> Option<Question> {
        unimplemented!()
    }

    /// The one game that we play or watch.
    pub(crate) fn game(&self) -> Option<&Shared> {
        unimplemented!()
    }
}
