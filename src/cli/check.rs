//! `trebles check`: programs against every game, with reports for students, teachers and scripts.

mod feedback;
mod json;
mod picture;
mod problems;
mod table;

pub(super) use json::ForfeitJson;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::ValueHint;
use color_eyre::eyre::{self, WrapErr};

use super::options::{BatchOptions, First};
use super::programs::{Limits, RunOptions};
use super::progress::Progress;
use super::values::unshielded;
use super::{UsageError, print, print_as_it_is};
use crate::bots::check::{Check, CheckVerdict, Report, Skill};
use crate::bots::{Class, Entry, Pool, TimeLimit, process};
use crate::game::{Board, Seat};
use crate::messages;
use crate::sort::SortOn;
use crate::text::shown;

/// How long a whole program may take over one move, unless `--time` says.
const PATIENCE: Duration = Duration::from_secs(30);

/// What `--expect` can list.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Expect {
    Wins,
    Blocks,
    Perfect,
}

#[derive(Debug, clap::Args)]
pub(super) struct CheckArgs {
    #[command(flatten)]
    subject: BatchOptions,
    /// A student's source, a folder or zip file that holds a class, or a command in quotes
    #[arg(value_name = "PROGRAM", required = true, value_parser = unshielded, value_hint = ValueHint::AnyPath)]
    programs: Vec<String>,
    /// Print a row for each program, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Write NAME.txt for each student into this folder
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    feedback: Option<PathBuf>,
    /// What the computer must do beyond legal moves, with commas between
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    expect: Vec<Expect>,
    /// Play a command as a whole game, as a hand-in is played
    #[arg(long)]
    play: bool,
    /// Judge the computer only in the games that it starts, or that you do
    #[arg(long, value_name = "WHO")]
    first: Option<First>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    running: RunOptions,
}

impl CheckArgs {
    /// Checks every program. The status is 1 if one forfeits, or is broken, missing or unjudged.
    pub(super) fn run(self, seed: u64) -> eyre::Result<ExitCode> {
        let board = self.subject.board()?;
        let mut class = self.running.class(&self.programs, self.feedback.as_deref(), board)?;
        class.entries.sort_on(|entry| entry.name.to_lowercase());
        let host = self.running.clone().host(&class)?;
        self.feedback.as_deref().map(|folder| self.make_folder(folder)).transpose()?;
        process::stop_on_signals();
        let skill = |expect: &Expect| match expect {
            Expect::Wins => Skill::Wins,
            Expect::Blocks => Skill::Blocks,
            Expect::Perfect => Skill::Perfect,
        };
        let expected: Vec<_> = self.expect.iter().map(skill).collect();
        let check = Check {
            expected: &expected,
            plays: self.play,
            patience: self.limits.time.unwrap_or(PATIENCE),
            board,
            sizes: self.sizes(board),
            seats: match self.first {
                Some(First::Computer) => &[Seat::First],
                Some(First::You) => &[Seat::Second],
                None => &Seat::BOTH,
            },
            time: self.limits.time.map_or(TimeLimit::CHECK, TimeLimit::of),
            seed,
            host: &host,
            pool: &Pool::new(board, self.limits.jobs).wrap_err("could not start a thread")?,
        };
        let reports = check_all(&check, &class)?;

        let is_class = reports.len() > 1 || class.entries.iter().any(|entry| entry.is_student);
        match &reports[..] {
            _ if self.subject.json => print(&json::lines(&reports, seed)?),
            _ if self.csv => print_as_it_is(&table::csv(&reports)?),
            [report] if !is_class => print(&feedback::text(report, &check)),
            _ => print(&table::text(&reports, board, self.feedback.is_some())),
        }?;
        self.feedback.map(|folder| write_feedback(&folder, &reports, &check)).transpose()?;
        let all_play = reports.iter().all(|report| report.verdict() > CheckVerdict::Forfeits);
        Ok(if all_play { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    /// The boards for a function that takes any size: where each cell more is another size and none
    /// was asked for, all of them up to `board`.
    fn sizes(&self, board: Board) -> Vec<Board> {
        let is_open = self.subject.board.size.is_none() && board.game().size_step() == Some(1);
        let all = Board::all(board.game(), board.rule());
        all.filter(|&other| other == board || (is_open && other.size() < board.size())).collect()
    }

    /// Makes the folder for feedback before the work, so that no check is in vain.
    fn make_folder(&self, folder: &Path) -> eyre::Result<()> {
        let name = shown(&folder.to_string_lossy(), 200);
        fs::create_dir_all(folder).wrap_err(format!("could not make the folder \"{name}\""))?;
        let is_it = |given: &String| fs::canonicalize(given).ok() == folder.canonicalize().ok();
        if self.programs.iter().any(is_it) {
            let why =
                "--feedback needs a folder of its own, or it could overwrite a student's file";
            return Err(UsageError(why.into()).into());
        }
        Ok(())
    }
}

/// The reports on a class, in its order.
fn check_all(check: &Check<'_>, class: &Class) -> eyre::Result<Vec<Report>> {
    let progress = match class.entries.len() {
        1 => Progress::counter("Checking", "boards"),
        count => Progress::bar("Checking", count, "programs"),
    };
    let check_one = |entry: &Entry| {
        let is_alone = class.entries.len() == 1;
        let report =
            check.run(entry, &|boards| progress.advance(if is_alone { boards } else { 0 }));
        progress.advance(usize::from(!is_alone));
        report
    };
    let what = messages::count(class.entries.len(), "program");
    check.pool.map(class.entries.iter(), check_one).wrap_err(format!("could not check {what}"))
}

fn write_feedback(folder: &Path, reports: &[Report], check: &Check<'_>) -> eyre::Result<()> {
    let mut taken = HashSet::new();
    for report in reports {
        let is_safe = |c: char| !c.is_control() && !r#"/\:*?"<>|"#.contains(c);
        let safe = report.label.chars().map(|c| if is_safe(c) { c } else { '_' });
        // A file's name holds 255 bytes.
        let mut name = String::new();
        safe.for_each(|c| name.extend((name.len() < 220).then_some(c)));
        while !taken.insert(name.to_lowercase()) {
            name.push('_');
        }
        let file = folder.join(name + ".txt");
        fs::write(&file, feedback::text(report, check))
            .wrap_err_with(|| format!("could not write {}", shown(&file.to_string_lossy(), 300)))?;
    }
    Ok(())
}
