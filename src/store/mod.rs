//! What is kept between runs. No other code touches the data folder.
//!
//! A [`Store`] reads and writes the folder. It holds games, each as a [`Saved`], and one
//! [`Profile`], which is edited by applying a [`Change`] to the file as it stands. A session hands
//! each [`Job`] to a [`Saver`], which runs the store on a thread and answers with [`Report`]s. The
//! commands that only print call the store directly. The format is in `docs/storage.md`.

mod clear;
mod errors;
mod files;
mod folder;
mod format;
mod history;
mod profile;
mod progress;
mod record;
mod saver;
mod settings;
mod stats;
#[cfg(test)]
mod tests;

pub(crate) use errors::Problems;
pub(crate) use folder::{Job, Report, Store};
pub(crate) use history::History;
pub(crate) use profile::{Change, Profile};
pub(crate) use progress::{PuzzleKind, PuzzleResult};
pub(crate) use record::{FirstResult, SaveId, Saved};
pub(crate) use saver::Saver;
pub(crate) use settings::{Preferences, Settings, Switch, Theme};
pub(crate) use stats::{Stats, Tally};
