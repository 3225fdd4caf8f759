//! `trebles today`: how everybody on this host did in today's puzzles.

use std::process::ExitCode;

use color_eyre::eyre::Report;

/// The arguments of `today`.
#[derive(Debug, clap::Args)]
pub(super) struct TodayArgs {
    /// Print one JSON object a player
    #[arg(long)]
    json: bool,
}

impl TodayArgs {
    pub(super) fn run(self) -> Result<ExitCode, Report> {
        super::print(if self.json { "" } else { "\n" })
    }
}
