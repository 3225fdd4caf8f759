//! Playing a program's games, and weighing what they showed into a finding for each part.

use std::io;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::aim::{Aim, Wish};
use super::dialogue::{Subject, Transcript};
use super::game::{self, BadMove, Game, Plan, Probe, REQUEST, Sighting};
use super::learn::{Answered, DeadEnd, Learner, Manner, Opponent};
use super::parts::{Fault, Finding, Part};
use super::questions::Choice;
use super::screen::Stop;
use super::{Computer, Played, closing, words};
use crate::game::{Board, Cell, Geometry, Seat};
use crate::sort::SortOn;
use crate::text::shown;

/// The most games that are aimed at endings: in the first manner, and in each further one.
const GAMES: [usize; 2] = [32, 12];
const CHANCE_GAMES: usize = 4;
/// The games that are played even when a program is slow, and the time after which no more are.
const FEWEST_GAMES: usize = 8;
const ENOUGH_TIME: Duration = Duration::from_secs(20);
/// The fewest games that must end as they should before `stops` is praised.
const FEWEST_ENDINGS: usize = 4;
/// The games with bad moves. The first two must both be passed before `asks_again` is praised.
const PROBES: [Probe; 7] = [
    Probe { kinds: &[BadMove::Taken], turns: 4 },
    Probe { kinds: &[BadMove::TooHigh], turns: 4 },
    Probe { kinds: &[BadMove::TooLow], turns: 4 },
    // A number out of range may be read as another cell, which is refused only if it is taken.
    Probe { kinds: &[BadMove::TooHigh, BadMove::TooLow], turns: 3 },
    Probe { kinds: &[BadMove::Taken, BadMove::TooLow], turns: 1 },
    Probe { kinds: &[BadMove::Taken, BadMove::TooHigh, BadMove::Taken], turns: 1 },
    Probe { kinds: &[BadMove::TooHigh, BadMove::Taken, BadMove::TooLow], turns: 1 },
];
const UNREADABLE: &str = "We could not work out how it draws its board and takes a move.";

/// What to play a program on, and how.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub(super) subject: &'a dyn Subject,
    pub(super) board: Board,
    pub(super) seed: u64,
    /// The longest that a move may take.
    pub(super) patience: Duration,
}

/// The games that were played in one manner.
struct Series<'a> {
    judge: Judge<'a>,
    manner: &'a Manner,
    aim: Aim,
    games: Vec<Game>,
    slowest: Duration,
    total: Duration,
}

impl Judge<'_> {
    /// Learns how the program is played, and plays it.
    pub(super) fn run(self) -> io::Result<Played> {
        let mut learner = self.learner();
        let Some(manner) = learner.explore(&[])? else { return self.unplayed(learner) };
        let mut played = Series::new(self, &manner, learner.slowest).play(GAMES[0])?;
        for (choice, setup) in other_setups(&manner.setup) {
            let mut learner = self.learner();
            learner.style = Some(manner.typing.style).filter(|_| choice != Choice::Opponent);
            if let Some(other) = learner.explore(&setup)?.filter(|it| it.board() == manner.board())
            {
                let games = GAMES[usize::from(other.opponent == manner.opponent)];
                played.add(Series::new(self, &other, learner.slowest).play(games)?, choice);
            }
        }
        Ok(played)
    }

    fn learner(&self) -> Learner<'_> {
        Learner::new(self.subject, self.board, self.seed, self.patience)
    }

    /// What can be said of a program with which no game could be played.
    fn unplayed(self, learner: Learner<'_>) -> io::Result<Played> {
        let ends = learner.before_game.iter().chain(learner.first_moves.iter().flatten());
        let obstacle = ends.clone().find_map(|end| end.screen.obstacle());
        let mut played = Played::unknown(obstacle.as_deref().unwrap_or(UNREADABLE));
        if obstacle.is_some() {
            return Ok(played);
        }
        if learner.was_asked_to_move {
            played.parts.insert(Part::Starts, Finding::Yes);
            // No way of typing a move would have got past an error such as a misspelt name.
            let is_sure = |end: &&DeadEnd| end.screen.crash().is_some_and(|it| is_own_error(&it));
            let all_end = learner.first_moves.iter().all(Option::is_some);
            if let Some(end) =
                learner.first_moves.iter().flatten().find(is_sure).filter(|_| all_end)
            {
                let error = shown(&end.screen.crash().unwrap_or_default(), 100);
                played.parts.insert(
                    Part::Stops,
                    no(format!("It crashes at the first move ({error})."), &end.transcript),
                );
            }
        } else if let Some(end) = &learner.before_game
            && let Some(what) = failure_to_start(end)
        {
            let mut again =
                Learner::new(self.subject, self.board, self.seed.wrapping_add(1), self.patience);
            if again.explore(&[])?.is_none() && again.before_game.is_some() {
                played = Played::none();
                played.has_crashed = end.screen.crash().is_some();
                played.parts.insert(Part::Starts, no(what, &end.transcript));
            }
        }
        Ok(played)
    }
}

fn no(what: String, transcript: &Transcript) -> Finding {
    Finding::No(Fault { what, hint: None, transcript: transcript.clone() })
}

/// Whether `error` is of a kind that no answer of ours can cause.
fn is_own_error(error: &str) -> bool {
    ["NameError", "AttributeError", "ReferenceError"].iter().any(|kind| error.starts_with(kind))
}

/// Why a run that ended before any move is the program's fault, if it surely is.
fn failure_to_start(end: &DeadEnd) -> Option<String> {
    let is_unasked = end.transcript.keys.iter().all(String::is_empty);
    let wants_arguments = end
        .screen
        .lines
        .iter()
        .any(|line| words::any(&words::of(line), "usage argv args arguments"));
    match (end.screen.crash(), end.screen.stop.as_ref()?) {
        _ if wants_arguments => None,
        (Some(error), _) if is_unasked || is_own_error(&error) => {
            Some(format!("It crashes before it asks for a move ({}).", shown(&error, 100)))
        }
        (None, Stop::Exited(_)) if is_unasked => Some("It ends without asking for a move.".into()),
        _ => None,
    }
}

/// The beginnings of `setup` that end in another answer, one for each kind of choice.
fn other_setups(setup: &[Answered]) -> Vec<(Choice, Vec<Answered>)> {
    let other = |(index, answered): (usize, &Answered)| {
        let mut answered = answered.clone();
        let choice;
        (choice, answered.answer) = answered.other.take()?;
        Some((choice, [&setup[..index], &[answered]].concat()))
    };
    // Of two questions of one kind, the later is taken.
    let mut others: Vec<_> = setup.iter().enumerate().rev().filter_map(other).collect();
    others.sort_on(|&(choice, _)| choice);
    others.dedup_by_key(|(choice, _)| *choice);
    others
}

impl<'a> Series<'a> {
    fn new(judge: Judge<'a>, manner: &'a Manner, slowest: Duration) -> Self {
        let aim = Aim::new(manner.board(), manner.opponent != Opponent::Person, judge.seed);
        Self { judge, manner, aim, games: Vec::new(), slowest, total: Duration::ZERO }
    }

    /// Plays up to `most` games for their endings, and then those with bad moves.
    fn play(mut self, most: usize) -> io::Result<Played> {
        let has_computer = self.manner.opponent != Opponent::Person;
        // A few games by chance follow the aimed ones, since they meet rows that are no lines.
        let mut by_chance = 0;
        for number in 0..most {
            if by_chance > 0 || !self.aim.begin(Wish::Goal, self.computer()) {
                by_chance += 1;
                self.aim.begin(Wish::Chance, None);
            }
            let is_done = by_chance > if has_computer { 0 } else { CHANCE_GAMES };
            if number >= FEWEST_GAMES && (is_done || self.total > ENOUGH_TIME) {
                break;
            }
            let game = self.game(self.plan())?;
            self.aim.note_end(&game.position, game.sides.computer);
            self.games.push(game);
        }
        self.play_bad_moves()?;
        let requested = self.play_requests()?;
        self.weigh(&requested)
    }

    fn play_bad_moves(&mut self) -> io::Result<()> {
        let for_taken = match self.manner.board().geometry() {
            Geometry::Frame => Wish::FullColumn,
            Geometry::Strip | Geometry::Grid | Geometry::Grids => Wish::Length,
        };
        for probe in PROBES {
            let wish = if probe.kinds.contains(&BadMove::Taken) { for_taken } else { Wish::Length };
            for _ in 0..if probe.kinds.len() == 1 { 4 } else { 1 } {
                self.aim.begin(wish, self.computer());
                let game = self.game(Plan { probe: Some(probe), ..self.plan() })?;
                let is_settled = game.probes[1] > 0
                    || game.fault.as_ref().is_some_and(|it| it.part == Part::AsksAgain);
                self.games.push(game);
                if is_settled {
                    break;
                }
            }
            if self
                .games
                .last()
                .and_then(|it| it.fault.as_ref())
                .is_some_and(|it| it.part == Part::AsksAgain)
            {
                break;
            }
        }
        Ok(())
    }

    /// The games in which the computer of a game for two was asked to move, if it has one.
    fn play_requests(&mut self) -> io::Result<Vec<Game>> {
        let is_offered = self.manner.opponent == Opponent::Person
            && self.manner.board().geometry() == Geometry::Strip
            && self
                .games
                .iter()
                .flat_map(|it| &it.usual)
                .any(|it| words::any(&words::of(it), REQUEST));
        let mut games: Vec<Game> = Vec::new();
        if is_offered {
            self.aim = Aim::new(self.manner.board(), true, self.judge.seed);
        }
        while is_offered && games.len() < GAMES[1] + FEWEST_GAMES {
            self.aim.begin(Wish::Goal, Some(Seat::Second));
            let seed = self.judge.seed.wrapping_add(games.len() as u64);
            games.push(self.game(Plan { requests: true, seed, ..self.plan() })?);
            if games.len() == 3 && games.iter().all(|game| game.replies.is_empty()) {
                return Ok(Vec::new());
            }
        }
        Ok(games)
    }

    /// The seat that the computer had last.
    fn computer(&self) -> Option<Seat> {
        let first = (self.manner.opponent != Opponent::Person).then_some(Seat::Second);
        self.games.last().map_or(first, |game| game.sides.computer)
    }

    fn plan(&self) -> Plan {
        // A loop that never ends is a common fault, and waiting long for each would add up.
        let hung = || self.games.iter().filter(|game| game.has_hung);
        let (times, least) = if hung().count() < 2 { (30, 2000) } else { (10, 300) };
        let patience =
            self.judge.patience.min((times * self.slowest).max(Duration::from_millis(least)));
        let leaves_early = hung().filter(|game| game.position.empty().is_empty()).count() >= 2;
        let seed = self.judge.seed.wrapping_add(self.games.len() as u64);
        Plan { seed, patience, leaves_early, ..Plan::default() }
    }

    fn game(&mut self, plan: Plan) -> io::Result<Game> {
        let game = game::play(self.judge, self.manner, &mut self.aim, plan)?;
        self.slowest = self.slowest.max(game.slowest);
        self.total += game.total;
        Ok(game)
    }

    /// Plays the moves of `game` again, with this `probe`.
    fn replay(&mut self, game: &Game, probe: Option<Probe>) -> io::Result<Game> {
        let script = game.tried.clone();
        // A computer that only needed longer gets all the time that there is.
        let is_thinking = game.has_hung && game.is_cut_short;
        let patience = if is_thinking { self.judge.patience } else { game.plan.patience };
        self.aim.begin(Wish::Length, game.sides.computer);
        self.game(Plan { script, probe, patience, ..game.plan.clone() })
    }

    /// Whether `game` shows the same again. Where chance keeps the moves from being repeated, there
    /// is no more to be had than the first sight.
    fn is_seen_again(&mut self, game: &Game, is_same: impl Fn(&Game) -> bool) -> io::Result<bool> {
        for _ in 0..3 {
            let again = self.replay(game, game.plan.probe)?;
            if is_same(&again) {
                return Ok(true);
            } else if again.moves.starts_with(&game.moves)
                && again.replies.len() == game.replies.len()
            {
                return Ok(false);
            }
        }
        Ok(game.sides.computer.is_some())
    }

    /// The fault of each part that the shortest game shows, and shows again.
    fn faults(&mut self, requested: &[Game]) -> io::Result<FxHashMap<Part, Finding>> {
        let of_computer =
            |game: &&Game| game.fault.as_ref().is_some_and(|it| it.part == Part::Computer);
        let mut games: Vec<Game> =
            self.games.iter().chain(requested.iter().filter(of_computer)).cloned().collect();
        games.retain(|game| game.fault.is_some());
        games.sort_on(|game| {
            (game.probes[0] > 0, game.fault.as_ref().map(|it| it.transcript.keys.len()))
        });
        let (mut found, mut tries) = (FxHashMap::default(), FxHashMap::default());
        for game in &games {
            let Some(Sighting { mut part, mut what, mut hint, transcript }) = game.fault.clone()
            else {
                continue;
            };
            let seen = part;
            let is_same = |again: &Game| again.fault.as_ref().is_some_and(|it| it.part == seen);
            let is_known = |part| matches!(found.get(&part), Some(Finding::No(_)));
            // A computer that goes wrong anyway may have done so just after a bad move.
            let is_unsteady = is_known(Part::Computer)
                || self.games.iter().any(|it| it.probes[0] == 0 && it.is_cut_short);
            if game.probes[0] > 0 && game.is_cut_short && is_unsteady {
                continue;
            } else if game.probes[0] > 0 && part != Part::AsksAgain {
                // It is the bad move's doing only if the same game goes well without one.
                let clean = self.replay(game, None)?;
                if !clean.moves.starts_with(&game.moves)
                    || (clean.fault.is_some() && !is_same(&clean))
                {
                    continue;
                } else if clean.fault.is_none() {
                    what = format!("A move that it refused earlier upsets the game. {what}");
                    (part, hint) = (Part::AsksAgain, "A refused move must not count as a turn.");
                }
            }
            let tries: &mut usize = tries.entry(part).or_default();
            if *tries >= 3 || matches!(found.get(&part), Some(Finding::No(_))) {
                continue;
            }
            *tries += 1;
            let fault = Fault { what, hint: Some(hint.into()), transcript };
            found.insert(
                part,
                match self.is_seen_again(game, is_same)? {
                    true => Finding::No(fault),
                    false => Finding::Unknown(
                        "It seemed to go wrong once, but not when the game was repeated.".into(),
                    ),
                },
            );
        }
        Ok(found)
    }

    fn announces(&mut self, stops: Option<&Finding>) -> io::Result<(Finding, bool)> {
        const HINT: &str = "Test for a win before a tie, and name the side that has just moved.";
        let games = self.games.clone();
        let clean: Vec<_> = games.iter().filter(|game| game.probes[0] == 0).collect();
        let usual = games.iter().flat_map(|game| game.usual.iter().cloned()).collect();
        let announced = closing::judge(&clean, &usual, self.manner);
        let mut doubt = announced.doubt;
        for (game, what) in announced.wrong.iter().take(3) {
            let Some(closing) = &game.closing else { continue };
            let is_same = |again: &Game| {
                again.closing.as_ref().is_some_and(|it| {
                    it.outcome == closing.outcome
                        && it
                            .lines
                            .iter()
                            .map(|it| closing::pattern(it))
                            .eq(closing.lines.iter().map(|it| closing::pattern(it)))
                })
            };
            if announced.wrong.len() > 2 || self.is_seen_again(game, is_same)? {
                let fault = Fault {
                    what: what.clone(),
                    hint: Some(HINT.into()),
                    transcript: closing.transcript.clone(),
                };
                return Ok((Finding::No(fault), announced.is_reversed));
            }
            doubt =
                Some("It seemed to name a wrong result once, but not when the game was repeated.");
        }
        let false_result =
            clean.iter().filter(|game| game.is_false_result).find_map(|game| game.fault.as_ref());
        Ok((
            match (false_result.filter(|_| stops.and_then(Finding::fault).is_some()), doubt) {
                (Some(seen), _) => no(seen.what.clone(), &seen.transcript),
                (None, Some(doubt)) => Finding::Unknown(doubt.into()),
                (None, None) => Finding::Yes,
            },
            announced.is_reversed,
        ))
    }

    fn weigh(mut self, requested: &[Game]) -> io::Result<Played> {
        let mut faults = self.faults(requested)?;
        let clean = || self.games.iter().filter(|game| game.probes[0] == 0);
        let unclear: Vec<_> = clean().filter_map(|game| game.unclear.clone()).collect();
        // A board that is drawn or read wrongly makes sound play look like any fault at all.
        let misdrawn = faults.remove(&Part::ShowsBoard).filter(|it| it.fault().is_some());
        let why = misdrawn.as_ref().map(|_| "It cannot be judged until the board is drawn truly.");
        let why = why.or(unclear
            .first()
            .filter(|_| 4 * unclear.len() > clean().count())
            .map(String::as_str));
        if let Some(why) = why {
            let mut played = Played::unknown(why);
            played.parts.insert(Part::Starts, Finding::Yes);
            played.parts.extend(misdrawn.map(|fault| (Part::ShowsBoard, fault)));
            return Ok(played);
        }

        let unless = |is_shown: bool, why: &str| {
            if is_shown { Finding::Yes } else { Finding::Unknown(why.into()) }
        };
        let passed =
            |probe| self.games.iter().any(|it| it.plan.probe == Some(probe) && it.probes[1] > 0);
        let upset =
            self.games.iter().find(|it| it.probes[0] > it.probes[1] && it.unclear.is_some());
        let asks_again = unless(
            passed(PROBES[0]) && passed(PROBES[1]) && (upset.is_none() || !unclear.is_empty()),
            "We could not follow the game after a move that it should refuse.",
        );
        let endings = clean().filter(|game| game.closing.is_some()).count();
        let stops = match unclear.first().filter(|_| unclear.len() > 1) {
            Some(why) => Finding::Unknown(why.clone()),
            None => {
                unless(endings >= FEWEST_ENDINGS, "Too few games could be played to their end.")
            }
        };
        let (announces, is_reversed) = self.announces(faults.get(&Part::Stops))?;
        let findings = [Finding::Yes, Finding::Yes, asks_again, stops, announces];
        let mut played = Played::none();
        for (part, finding) in Part::PLAYED.into_iter().zip(findings) {
            played.parts.insert(part, faults.remove(&part).unwrap_or(finding));
        }
        let fault = faults.remove(&Part::Computer).and_then(|finding| finding.fault().cloned());
        // A computer that crashes also ends a game that is not over.
        let is_cut_short = |game: &Game| {
            game.is_cut_short && game.fault.as_ref().is_some_and(|it| it.part == Part::Computer)
        };
        if let Some(fault) = fault.clone().filter(|_| self.games.iter().any(is_cut_short)) {
            played.parts.entry(Part::Stops).and_modify(|stops| {
                if stops.fault().is_none() {
                    *stops = Finding::No(fault)
                }
            });
        }
        let games = || self.games.iter().filter(|game| game.probes[0] == 0).chain(requested);
        let mut computer = Computer { fault, ..Computer::default() };
        for game in games().filter(|game| game.sides.computer.is_some()) {
            let mark = game
                .sides
                .computer
                .and_then(|seat| self.manner.reader.marks.get(game.sides.mark(seat)));
            computer.marks.extend(mark.cloned());
            computer.replies.extend(game.replies.iter().copied());
            computer.games.push((game.sides.computer.unwrap_or(Seat::Second), game.moves.clone()));
        }
        let board = self.manner.board();
        played.computer = Some(computer).filter(|it| !it.games.is_empty());
        played.board = Some(board);
        played.names =
            (0..board.size()).map(|cell| self.manner.typing.name(Cell::new(cell))).collect();
        played.games = self.games.len() + requested.len();
        played.slowest = self.slowest;
        played.is_reversed = is_reversed;
        Ok(played)
    }
}

impl Played {
    /// Adds what was found after another answer to one question before the game.
    fn add(&mut self, other: Self, choice: Choice) {
        if other.board.is_none() {
            return;
        }
        for (part, finding) in other.parts {
            let own = self.parts.entry(part).or_insert(Finding::None);
            if own.fault().is_none() && (finding.fault().is_some() || finding == Finding::Yes) {
                *own = finding;
            }
        }
        self.games += other.games;
        if self.board.is_none() {
            (self.board, self.names) = (other.board, other.names);
        }
        match (&mut self.computer, other.computer) {
            (None, computer) => self.computer = computer,
            // An easy level is meant to play badly, but not to break the rules.
            (Some(own), Some(other)) if choice == Choice::Level => {
                own.fault = own.fault.take().or(other.fault)
            }
            (Some(own), Some(other)) => {
                own.fault = own.fault.take().or(other.fault);
                own.marks.extend(other.marks);
                own.replies.extend(other.replies);
                own.games.extend(other.games);
            }
            (Some(_), None) => {}
        }
    }
}
