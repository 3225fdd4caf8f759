//! What is kept between runs. No other code touches the data folder. The format is in
//! `docs/storage.md`.

mod clear;
mod files;
mod flaw;
mod folder;
mod history;
mod profile;
mod progress;
mod record;
mod saver;
mod settings;
mod stats;
#[cfg(test)]
mod tests;
mod wire;

pub(crate) use flaw::Problems;
pub(crate) use folder::{Job, Report, Store};
pub(crate) use history::History;
pub(crate) use profile::{Change, Profile};
pub(crate) use progress::{PuzzleKind, PuzzleResult};
pub(crate) use record::{FirstResult, SaveId, Saved};
pub(crate) use saver::Saver;
pub(crate) use settings::{Preferences, Settings, Switch, Theme};
pub(crate) use stats::{Stats, Tally};
