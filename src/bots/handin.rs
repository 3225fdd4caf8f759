//! Asking a Python hand-in for moves, through the harness in `assets/harness`.
//! Its `server.py` describes the requests.
//!
//! One Python process serves all the moves of a hand-in. If it hangs or dies, another is started.

mod doubts;

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{fs, io};

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::answers::{self, Answer, Answers, spell};
use super::command::{trial, with_game};
use super::forfeit::{Doubt, Forfeit};
use super::process::{End, Launch, Process, RunFolder, TimeLimit};
use super::program::{HandIn, Unusable, UnusableKind};
use super::sandbox::MOST_MEMORY;
use crate::game::{Board, Cell, Geometry, Mark, Outcome, Position, arrange};
use crate::play::ForfeitCause;
use crate::text::{printable, shown};

/// The name and the text of each of these modules.
macro_rules! modules {
    ($($name:literal),*) => {
        [$((concat!($name, ".py"), include_str!(concat!("../../assets/harness/", $name, ".py")))),*]
    };
}

const HARNESS: [(&str, &str); 13] = modules!(
    "__init__",
    "boards",
    "chance",
    "console",
    "doubts",
    "fault",
    "functions",
    "loader",
    "script",
    "server",
    "shapes",
    "source",
    "survey"
);
/// The harness is a package of this name, which no student's file has.
const PACKAGE: &str = "_trebles";
/// Starts it from the folder in the first argument, which takes the place of the working folder.
const START: &str = "import sys; sys.path[:] = [sys.argv[1], *filter(None, sys.path)]; \
    import _trebles.server; _trebles.server.serve()";
const SLOW_HINT: &str = "Look for a loop that never ends, or a search that repeats its work. \
    With chance, it may happen only now and then. In check and arena, --time SECONDS gives it \
    longer.";

/// What the harness found when it loaded a hand-in.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Loaded {
    /// The path of the file within the student's folder.
    pub(super) file: String,
    /// The function that moves, unless the file answers as a command does.
    pub(super) function: Option<String>,
    /// Whether that takes a board of any size.
    pub(super) any_size: bool,
    /// Why even its legal answers may mislead.
    pub(super) doubt: Option<Doubt>,
    /// Why any failure of its move may be ours.
    doubt_on_failure: Option<Doubt>,
    /// For each seat, whether its own game is known to give it that one.
    sides: [bool; 2],
    has_helpers: bool,
    fault: Option<Fault>,
}

/// A call of a hand-in's function for one board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) struct Call {
    /// As a student would type it. A command has none.
    #[serde(rename = "call")]
    pub(crate) text: Option<String>,
    /// Whether the hand-in plays X there, where a command always plays O.
    pub(crate) plays_x: bool,
    /// What its code calls each cell. It is empty where that is the cell's own number.
    #[serde(default)]
    pub(crate) names: Vec<String>,
}

/// How one of a hand-in's other functions did, such as `check_player_win`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Helper {
    pub(crate) name: String,
    /// The calls that were made.
    pub(crate) tried: usize,
    pub(crate) wrong: usize,
    /// The wrong call with the simplest board.
    pub(crate) example: Option<WrongCall>,
}

/// A call to paste, with what it should give and what it gave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WrongCall {
    pub(crate) call: String,
    pub(crate) expected: String,
    pub(crate) got: String,
}

#[derive(Clone, Debug, Deserialize)]
struct Fault {
    cause: ForfeitCause,
    what: String,
    hint: Option<String>,
    errors: String,
    doubt: Option<Doubt>,
    is_certain: bool,
}

/// The reply for one board.
#[derive(Deserialize)]
struct Moves {
    outcomes: Vec<Reply>,
    random: bool,
    complete: bool,
    seconds: f64,
}

/// How one call ended.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reply {
    Cell(usize),
    Number(String),
    Printed { output: String, errors: String, status: i32 },
    Fault(Fault),
}

/// What is known of a hand-in's move on one board, from earlier games.
enum Known {
    /// It uses no chance there.
    Always(Answer),
    /// It has answered, and may answer otherwise.
    Varies,
    /// It has been asked once, and was late.
    Late,
}

/// A hand-in, and the Python process that has loaded it.
pub(super) struct HandInRunner {
    python: Launch,
    handin: HandIn,
    load_request: Value,
    process: Option<Process>,
    pub(super) loaded: Loaded,
    known: FxHashMap<Position, Known>,
    trials: doubts::Trials,
}

impl HandInRunner {
    /// A runner that has loaded nothing yet. `function` names the move, if the usual names do not.
    pub(super) fn new(
        handin: &HandIn,
        board: Board,
        function: Option<&str>,
        python: Launch,
    ) -> Self {
        let moves_are_columns = match board.geometry() {
            Geometry::Strip | Geometry::Grids | Geometry::Grid => false,
            Geometry::Frame => true,
        };
        let load_request = json!({"load": {
            "files": handin.sources.iter().map(|file| portable(file)).collect::<Vec<_>>(),
            "folder": portable(&handin.folder),
            "function": function,
            "game": {
                "id": board.info().id,
                "size": board.size(),
                "columns": board.shape().columns(),
                "shared_marks": board.geometry().shares_marks(),
                "moves_are_columns": moves_are_columns,
            },
            "trial": spell(&trial(board)),
            "origin": handin.origin.as_deref().map(portable),
            "most_memory": python.sandbox.is_confined().then_some(MOST_MEMORY),
        }});
        // The order of a set of strings would otherwise differ from run to run.
        let python =
            with_game(python, board).variable("PYTHONHASHSEED", "0").arguments(["-B", "-c", START]);
        let (handin, loaded, known) = (handin.clone(), Loaded::default(), FxHashMap::default());
        Self {
            python,
            handin,
            load_request,
            process: None,
            loaded,
            known,
            trials: doubts::Trials::default(),
        }
    }

    /// Starts Python and loads the hand-in, unless that has been done.
    pub(super) fn load(&mut self, stop: &AtomicBool) -> io::Result<Result<(), Forfeit>> {
        if self.process.is_none() {
            let folder = RunFolder::for_handin(&self.handin)?;
            let harness = folder.path().join("harness");
            fs::create_dir_all(harness.join(PACKAGE))?;
            for (name, text) in HARNESS {
                fs::write(harness.join(PACKAGE).join(name), text)?;
            }
            self.load_request["load"]["scratch"] = json!(portable(&folder.scratch()));
            let mut launch = self.python.clone().argument(&harness);
            launch.sandbox.add(&harness);
            self.process = Some(Process::start(&launch, folder)?);
            self.send(&self.load_request.clone());
            // The first line comes before any code of the student's has run.
            if let Err(failure) = self.receive::<Value>(TimeLimit::LOAD, stop)? {
                let said = failure.errors.last().map_or(String::new(), |it| format!(": {it}"));
                return Err(io::Error::other(format!("Python {}{said}", failure.what)));
            }
            match self.receive(TimeLimit::LOAD, stop)? {
                Ok(loaded) => self.loaded = loaded,
                // Only part of its top level has run, so its own game may get further.
                Err(forfeit) => return Ok(Err(Forfeit { doubt: Some(Doubt::State), ..forfeit })),
            }
            self.loaded.file = shown(&self.loaded.file, 200);
            self.loaded.function = self.loaded.function.take().map(|name| shown(&name, 100));
        }
        Ok(self.loaded.fault.clone().map_or(Ok(()), |fault| Err(self.forfeit(fault))))
    }

    /// Why it is of no use, given the `failure` to load it.
    pub(super) fn unusable(&self, failure: Forfeit) -> Unusable {
        let file = Some(&*self.loaded.file).filter(|file| !file.is_empty());
        let problem = match file {
            Some(file) => format!("{file} {}", failure.what),
            None => format!("as it loaded, the hand-in {}", failure.what),
        };
        let kind = failure.doubt.map_or(UnusableKind::Broken, |_| UnusableKind::Unjudged);
        Unusable {
            hint: failure.hint,
            quoted: failure.errors.into(),
            ..Unusable::new(kind, problem)
        }
    }

    /// One move, with its chance drawn by `seed`.
    pub(super) fn ask(
        &mut self,
        position: &Position,
        time: TimeLimit,
        seed: u64,
        stop: &AtomicBool,
    ) -> io::Result<Answer> {
        let mut answer = self.answer(position, time, seed, stop)?;
        if let Err(forfeit) = &mut answer {
            self.add_doubt(position, forfeit, time, stop)?;
        }
        Ok(answer)
    }

    /// The same, before any doubt is looked for. Where it uses no chance, it is asked only once.
    fn answer(
        &mut self,
        position: &Position,
        time: TimeLimit,
        seed: u64,
        stop: &AtomicBool,
    ) -> io::Result<Answer> {
        if let Some(Known::Always(answer)) = self.known.get(position) {
            return Ok(answer.clone());
        }
        let asked = self.moves(&[*position], false, time, seed, stop)?;
        let answers = asked.into_iter().next().unwrap_or_default();
        let answer = match (answers.forfeit, answers.cells.first()) {
            (None, Some(&cell)) => Ok(cell),
            (forfeit, _) => Err(forfeit.unwrap_or_else(garbled)),
        };
        // A process that was ended could not say whether it had used chance.
        let known = match (self.process.is_none(), self.known.get(position)) {
            (true, None) => Known::Late,
            (true, Some(Known::Late)) => Known::Always(answer.clone()),
            (false, None) if !answers.is_random => Known::Always(answer.clone()),
            _ => Known::Varies,
        };
        self.known.insert(*position, known);
        Ok(answer)
    }

    /// Every outcome on each of `positions`. They end early once `lateness` is spent.
    pub(super) fn survey(
        &mut self,
        positions: &[Position],
        time: TimeLimit,
        seed: u64,
        lateness: usize,
        stop: &AtomicBool,
    ) -> io::Result<Vec<Answers>> {
        let mut all: Vec<Answers> = Vec::new();
        while all.len() < positions.len()
            && all.iter().map(Answers::lateness).sum::<usize>() < lateness
        {
            all.extend(self.moves(&positions[all.len()..], true, time, seed, stop)?);
        }
        for (position, answers) in positions.iter().zip(&mut all) {
            if let Some(forfeit) = &mut answers.forfeit {
                self.add_doubt(position, forfeit, time, stop)?;
            }
        }
        Ok(all)
    }

    /// The answers to `positions`, up to the first on which it hangs or dies.
    fn moves(
        &mut self,
        positions: &[Position],
        every_outcome: bool,
        time: TimeLimit,
        seed: u64,
        stop: &AtomicBool,
    ) -> io::Result<Vec<Answers>> {
        let ended =
            |forfeit| Answers { forfeit: Some(forfeit), is_partial: true, ..Answers::default() };
        if let Err(forfeit) = self.load(stop)? {
            return Ok(vec![ended(forfeit)]);
        }
        let boards: Vec<_> = positions.iter().map(spell).collect();
        self.send(
            &json!({"moves": {"boards": boards, "seed": seed, "every_outcome": every_outcome}}),
        );
        let mut all = Vec::new();
        for position in positions {
            let answers = match self.receive::<Moves>(time, stop)? {
                Ok(moves) => self.judge(position, moves),
                Err(forfeit) => ended(forfeit),
            };
            let is_last = self.process.is_none() || (every_outcome && answers.lateness() > 0);
            all.push(answers);
            if is_last {
                self.process = None;
                break;
            }
        }
        Ok(all)
    }

    fn judge(&self, position: &Position, moves: Moves) -> Answers {
        let slowest = Duration::try_from_secs_f64(moves.seconds).unwrap_or_default();
        let (is_random, is_partial) = (moves.random, !moves.complete);
        let mut answers = Answers { is_random, is_partial, slowest, ..Answers::default() };
        for outcome in moves.outcomes {
            answers.add(match outcome {
                Reply::Cell(cell) => answers::marked(position, Cell::new(cell)),
                Reply::Number(number) => answers::returned(position, &number),
                Reply::Fault(fault) => Err(self.forfeit(fault)),
                Reply::Printed { output, errors, status } => {
                    let answer = answers::printed(position, &End::Exited(status), &output, &errors);
                    answer.map_err(|forfeit| forfeit.confined(self.python.sandbox.is_confined()))
                }
            });
        }
        answers
    }

    /// The call that asks it about `position`.
    pub(super) fn call(&mut self, position: &Position, stop: &AtomicBool) -> io::Result<Call> {
        if self.load(stop)?.is_err() {
            return Ok(Call::default());
        }
        self.send(&json!({"show": {"board": spell(position)}}));
        let call: Call = self.receive(TimeLimit::LOAD, stop)?.unwrap_or_default();
        let names = call.names.iter().map(|name| shown(name, 40)).collect();
        Ok(Call { text: call.text.map(|text| shown(&text, 1000)), names, ..call })
    }

    /// Tries its other functions on the positions that `positions` gives, the simplest first.
    pub(super) fn helpers(
        &mut self,
        positions: impl FnOnce() -> Vec<Position>,
        stop: &AtomicBool,
    ) -> io::Result<Vec<Helper>> {
        if !self.loaded.has_helpers {
            return Ok(Vec::new());
        }
        // They may be there even if the move is not.
        let _ = self.load(stop)?;
        let case = |position: &Position| {
            let end = match position.outcome() {
                Some(Outcome::Won(seat)) => Mark::X.of_seat(seat).letter().to_string(),
                Some(Outcome::Tie) => "tie".into(),
                None => String::new(),
            };
            (arrange::spell_position(position, Mark::X), end)
        };
        self.send(
            &json!({"helpers": {"boards": positions().iter().map(case).collect::<Vec<_>>()}}),
        );
        let mut helpers: Vec<Helper> = self.receive(TimeLimit::LOAD, stop)?.unwrap_or_default();
        for helper in &mut helpers {
            let example = helper.example.iter_mut();
            let texts = example.flat_map(|it| [&mut it.call, &mut it.expected, &mut it.got]);
            texts.chain([&mut helper.name]).for_each(|text| *text = shown(text, 1000));
        }
        Ok(helpers)
    }

    fn send(&mut self, request: &Value) {
        self.process.iter_mut().for_each(|process| process.send(&request.to_string()));
    }

    /// The next reply. If none comes, the process is ended.
    fn receive<T: DeserializeOwned>(
        &mut self,
        time: TimeLimit,
        stop: &AtomicBool,
    ) -> io::Result<Result<T, Forfeit>> {
        let Some(mut process) = self.process.take() else { return Ok(Err(garbled())) };
        let line = loop {
            match process.read_line(time, stop)? {
                Ok(line) if line == b"\n" => {}
                Ok(line) => break line,
                Err(end) => {
                    let forfeit = Forfeit::of(&end, "", &String::from_utf8_lossy(&process.errors));
                    let is_late = matches!(end, End::Late(_)) && self.loaded.function.is_some();
                    return Ok(Err(if is_late { forfeit.hint(SLOW_HINT) } else { forfeit }));
                }
            }
        };
        process.folder.check_room(&line)?;
        let reply = serde_json::from_slice(&line).map_err(|_| garbled());
        self.process = reply.is_ok().then_some(process);
        Ok(reply)
    }

    fn forfeit(&self, fault: Fault) -> Forfeit {
        let hint = fault.hint.map(|hint| printable(&hint, 400));
        let Fault { cause, doubt, is_certain, .. } = fault;
        let forfeit = Forfeit {
            hint,
            doubt,
            is_certain,
            ..Forfeit::new(cause, &fault.what, "", &fault.errors)
        };
        let has_hint = doubt.is_some() && forfeit.hint.is_some();
        forfeit.confined(self.python.sandbox.is_confined() && !fault.errors.is_empty() && !has_hint)
    }
}

/// The forfeit of a hand-in that has written into the harness's own stream.
fn garbled() -> Forfeit {
    Forfeit::new(ForfeitCause::Failed, "disturbed the program that calls it", "", "")
}

/// The bytes of `path`, since a name from an old archive may not be UTF-8.
fn portable(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}
