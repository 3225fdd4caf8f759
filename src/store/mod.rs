//! What is kept between runs. No other code touches files. The format is in `docs/storage.md`.

mod files;
mod folder;
mod history;
mod keeper;
mod profile;
mod record;
mod stats;
#[cfg(test)]
mod tests;
mod wire;

pub(crate) use folder::{Job, Report, Store};
pub(crate) use history::{History, Problems};
pub(crate) use keeper::Keeper;
pub(crate) use profile::{Change, Profile, PuzzleResult, Settings, Theme};
pub(crate) use record::{SaveId, Saved};
pub(crate) use stats::{Group, Stats, Tally};
