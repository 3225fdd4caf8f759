//! `trebles today`: how everybody on this host did in today's puzzles.

use std::process::ExitCode;

use clap::ValueHint;
use color_eyre::eyre::Report;
use serde::Serialize;

use super::launch;
use crate::messages::{self, friends as say};
use crate::net::{self, DailyScore, Failure, Sharing, TodayRequest, TodayRow, Tunnel};
use crate::session::{daily_score, day_of};
use crate::store::{Problems, Switch};

#[derive(Debug, clap::Args)]
pub(super) struct TodayArgs {
    /// Print one JSON object a player
    #[arg(long)]
    json: bool,
    /// Show the table of another host, through your own ssh
    #[arg(long, value_name = "HOST", value_hint = ValueHint::Hostname)]
    via: Option<String>,
}

#[derive(Serialize)]
struct JsonRow<'a> {
    name: &'a str,
    #[serde(flatten)]
    score: DailyScore,
}

impl TodayArgs {
    /// Prints the table, with the player's own result in it if they are visible.
    pub(super) fn run(self) -> Result<ExitCode, Report> {
        let (day, profile) =
            (day_of(launch::clock()), launch::store().profile(&mut Problems::default()));
        let is_visible = profile.preferences().get(Switch::Visible) == Some(true);
        let score = daily_score(&profile, day).filter(|_| is_visible);
        let request = TodayRequest { day, sharing: score.map_or(Sharing::Keep, Sharing::Publish) };
        let rows = match &self.via {
            Some(host) => Tunnel::start(host)?.today_table(request)?,
            None => {
                net::today_table(&launch::meeting_folder(), request).map_err(Failure::Folder)?
            }
        };
        let json =
            |row: &TodayRow| serde_json::to_string(&JsonRow { name: &row.name, score: row.score });
        let lines = match self.json {
            true => rows.iter().map(json).collect::<Result<_, _>>()?,
            false => {
                [vec![format!("Daily puzzles of {}", messages::date(day))], say::today_table(&rows)]
                    .concat()
            }
        };
        super::print(&lines.into_iter().map(|line: String| line + "\n").collect::<String>())
    }
}
