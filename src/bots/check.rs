//! Checking one program: playing it whole, calling it for moves, and making one [`Report`] of both.
//!
//! Calling a function, or running a command, can try every board, so it decides the verdict where
//! it can be trusted. Where a failure may come from the way that we called, the moves that the
//! computer made in whole games decide instead.

mod findings;
mod report;
mod survey;

pub(crate) use findings::{
    CheckVerdict, Counts, Defeat, Example, Findings, Forfeited, Mistake, Skill,
};
pub(crate) use report::{Report, Standing};

use std::io;
use std::time::Duration;

use super::forfeit::Doubt;
use super::whole::{self, Computer, Finding, Part, Played};
use super::{Entry, Host, Pool, Program, TimeLimit, Unusable, UnusableKind};
use crate::game::{Board, Seat};

/// How many legal moves in whole games outweigh frequent failures of a function that we called.
const CONVINCING_MOVES: usize = 30;

/// What to check programs on, and how.
pub(crate) struct Check<'a> {
    pub(crate) board: Board,
    /// The boards for a hand-in whose function takes any size, the smallest first.
    pub(crate) sizes: Vec<Board>,
    /// The seats that a program's computer is judged in.
    pub(crate) seats: &'a [Seat],
    /// What its computer is expected to do, beyond legal moves.
    pub(crate) expected: &'a [Skill],
    /// Whether every program is a whole game, even a command.
    pub(crate) plays: bool,
    pub(crate) time: TimeLimit,
    /// The longest that a whole program may take over one move.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pub(crate) patience: Duration,
    pub(crate) seed: u64,
    pub(crate) host: &'a Host,
    pub(crate) pool: &'a Pool,
}

impl Check<'_> {
    /// Checks one program. `progress` is told of each further number of boards. A failure of ours
    /// or of the machine leaves that program unjudged, so the only error is an interruption.
    pub(crate) fn run(&self, entry: &Entry, progress: &dyn Fn(usize)) -> io::Result<Report> {
        let mut report = Report {
            name: entry.name.clone(),
            id: entry.id.clone(),
            label: entry.label.clone(),
            file: None,
            function: None,
            boards: vec![self.board],
            helpers: Vec::new(),
            helper_doubt: None,
            findings: entry.program.as_ref().map(|_| Findings::default()).map_err(Clone::clone),
            played: Played::none(),
            expected: self.expected.to_vec(),
        };
        let checked =
            entry.program.as_ref().map_or(Ok(()), |it| self.fill(&mut report, entry, it, progress));
        match checked {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Err(error),
            Err(error) => {
                let why = Unusable::unjudged(format!("this machine could not run it: {error}"));
                report.played = Played::unknown(&why.sentence());
                report.findings = Err(why);
            }
            Ok(()) => {}
        }
        if let Err(why) = &entry.program
            && why.kind == UnusableKind::Unjudged
        {
            report.played = Played::unknown(&why.sentence());
        }
        Ok(report)
    }

    fn fill(
        &self,
        report: &mut Report,
        entry: &Entry,
        program: &Program,
        progress: &dyn Fn(usize),
    ) -> io::Result<()> {
        let stop = &self.pool.stop;
        if let Program::HandIn(handin) = program {
            report.file = Some(handin.name());
        }
        let (mut is_whole, mut doubt) = (true, None);
        let mut may_be_whole = false;
        if self.plays && matches!(program, Program::Command(..)) {
            report.findings = Err(Unusable::unjudged("its moves could not be read".into()));
        } else {
            let runner = self.host.runner(program, entry.folder.as_deref(), self.board)?;
            match runner.load(stop)? {
                Ok(loaded) => {
                    let loaded = loaded.unwrap_or_default();
                    if loaded.any_size {
                        report.boards.clone_from(&self.sizes);
                    }
                    (is_whole, doubt) = (loaded.function.is_some() || self.plays, loaded.doubt);
                    report.function = loaded.function;
                    let found = self.survey(&runner, &report.boards, progress)?;
                    // A game that reads its moves with no prompt looks like a command that fails.
                    may_be_whole =
                        report.file.is_some() && found.total().illegal == found.total().positions;
                    report.findings = Ok(found);
                }
                Err(unusable) => report.findings = Err(unusable),
            }
            let boards = report.boards.iter();
            report.helpers = runner
                .helpers(|| boards.flat_map(|&it| survey::every_position(it)).collect(), stop)?;
            report.helper_doubt = doubt.map(|doubt| doubt.to_string());
        }
        if is_whole || may_be_whole {
            let played = whole::play(self, entry, program)?;
            if !is_whole && played.board.is_none() {
                return Ok(());
            }
            if !is_whole {
                report.findings = Err(Unusable::unjudged("its moves could not be read".into()));
            }
            report.file = played.file.clone().or(report.file.take());
            report.played = played;
            self.reconcile(report, doubt)?;
        }
        Ok(())
    }

    /// Lets what was seen in whole games overrule the calls, where those may mislead.
    fn reconcile(&self, report: &mut Report, doubt: Option<Doubt>) -> io::Result<()> {
        let played = &mut report.played;
        // The course that asks for this function hands out the game.
        let has_no_game = played.parts[&Part::Starts].fault().is_some() && !played.has_crashed;
        if has_no_game && report.function.as_deref() == Some("minimax") {
            *played = Played::none();
        }
        let doubt = match &report.findings {
            Ok(found) => self.doubt(found, played.computer.as_ref()).or(doubt.filter(|_| {
                let Counts { illegal, slips, .. } = found.total();
                if illegal > 0 { played.computer.is_some() } else { slips > 0 }
            })),
            Err(_) => None,
        };
        if let Some(doubt) = doubt {
            let function = report.function.take().unwrap_or("its move".into());
            let why = format!("{function} cannot be judged by calling it, since {doubt}");
            (report.findings, report.boards) = (Err(Unusable::unjudged(why)), vec![self.board]);
        }
        match (&report.findings, played.computer.as_ref().zip(played.board)) {
            (Ok(_), _) => {}
            (Err(_), Some((computer, board))) => {
                let mut found = self.review(computer, board)?;
                found.slowest = played.slowest;
                let is_seen = found.total().positions > 0 || computer.fault.is_some();
                let unseen = || Unusable::unjudged("its computer never played on that side".into());
                report.findings = if is_seen { Ok(found) } else { Err(unseen()) };
                report.boards = vec![board];
            }
            (Err(why), None) => {
                let is_own = doubt.is_some() || played.board.is_some();
                report.findings =
                    Err(match (&played.parts[&Part::Starts], &played.parts[&Part::ShowsBoard]) {
                        (Finding::No(_), _)
                            if played.has_crashed && why.kind == UnusableKind::Broken =>
                        {
                            why.clone()
                        }
                        (Finding::No(fault), _) if played.has_crashed => {
                            Unusable::broken(fault.what.clone())
                        }
                        (Finding::No(_), _) => why.clone(),
                        (_, Finding::Unknown(reason)) if !is_own => {
                            Unusable::unjudged(reason.clone())
                        }
                        (_, Finding::No(_)) => Unusable::unjudged(
                            "it cannot be judged until the board is drawn truly".into(),
                        ),
                        _ => Unusable { kind: UnusableKind::Unjudged, ..why.clone() },
                    });
            }
        }
        if let (Ok(found), Some(Computer { fault: Some(_), games, .. })) =
            (&mut report.findings, &played.computer)
        {
            found.note_fault(games.first().map_or(Seat::Second, |game| game.0));
        }
        Ok(())
    }

    /// Why the forfeits in `found` may come from the way that we called, given what `computer` did
    /// in its own game.
    fn doubt(&self, found: &Findings, computer: Option<&Computer>) -> Option<Doubt> {
        let has_seat = |seat| computer.is_some_and(|it| it.games.iter().any(|game| game.0 == seat));
        let mut doubts = found.forfeits.values().map(|it| match it.forfeit.doubt {
            Some(Doubt::Side) if self.seats.len() == 1 || has_seat(it.position.turn()) => None,
            doubt => doubt,
        });
        let first = doubts.next()?;
        if first.is_some() && doubts.all(|doubt| doubt.is_some()) {
            return first;
        }
        // A rare forfeit can escape whole games, but a frequent one cannot.
        computer.filter(|it| it.fault.is_none() && it.replies.len() >= CONVINCING_MOVES)?;
        let own = Seat::BOTH
            .into_iter()
            .filter(|&seat| has_seat(seat))
            .map(|seat| found.counts[seat.index()]);
        let (illegal, boards) =
            own.fold((0, 0), |sum, it| (sum.0 + it.illegal, sum.1 + it.positions));
        match illegal {
            0 if self.seats.len() > 1 => Some(Doubt::Side),
            _ => (4 * illegal > boards).then_some(Doubt::State),
        }
    }
}
