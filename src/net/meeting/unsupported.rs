//! Without Unix sockets and owners there is no meeting folder.

use std::path::Path;

use super::events::{HubEvent, HubOrder};
use crate::net::today::{TodayRequest, TodayRow};

const UNSUPPORTED: &str = "cannot meet on this system; use --via HOST to meet on a Unix host";

/// A hub, of which there can be none.
pub(crate) enum Hub {}

impl Hub {
    pub(crate) fn open(
        _folder: &Path,
        _socket: u64,
        _deliver: impl Fn(HubEvent) + Send + 'static,
    ) -> Result<Self, String> {
        Err(UNSUPPORTED.into())
    }

    pub(crate) fn order(&self, _order: HubOrder) {
        match *self {}
    }
}

/// Says that there is no table here.
pub(crate) fn today_table(_folder: &Path, _request: TodayRequest) -> Result<Vec<TodayRow>, String> {
    Err(UNSUPPORTED.into())
}
