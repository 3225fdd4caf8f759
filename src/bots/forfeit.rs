//! What is told about a program that gave no legal answer: the cause, its last words and a hint.

use super::process::End;
use crate::play::ForfeitCause;
use crate::text::{self, printable};

/// Said of a command with `|`, `<` or the like in it.
pub(super) const SHELL_HINT: &str =
    "No shell is run, so | < > ; ~ and $ mean nothing. For those, use sh -c '...'.";
const MEMORY_HINT: &str = "A program may use 1 GiB of memory. Look for a list that grows for ever.";
const WRITING_HINT: &str = "A program may write 64 MiB in all. Look for a loop that never ends.";

/// How many lines of each stream are quoted, and how much of each line.
const QUOTED_LINES: usize = 8;
const QUOTED_WIDTH: usize = 120;

/// What programs print when confinement is in their way, in lower case, and the hint for it.
const DENIALS: [(&[&str], &str); 6] = [
    (&["memoryerror", "out of memory", "cannot allocate", "bad_alloc"], MEMORY_HINT),
    (&["file too large", "sigxfsz", "no space left"], WRITING_HINT),
    (
        &["socket", "urlopen", "name resolution", "getaddrinfo"],
        "A confined program cannot reach the network. --trust runs it with your own rights.",
    ),
    (
        &["permission denied", "not permitted", "eacces", "accessdenied"],
        "It is confined: it reads only its own files and the system's, and writes only in its \
         scratch folder. --allow PATH lets it read more, and --trust lifts every limit.",
    ),
    (
        &["no such file", ": not found", "no module named", "cannot find module", "notfound"],
        "It runs in a scratch folder, and sees only its own files and what is installed. Install \
         what it lacks, name the file in the command, or add it with --allow PATH.",
    ),
    (&["os.environ"], "It sees no variables but PATH and the locale. --trust shows it yours."),
];

/// Why a failure may come from the way in which we ran a program, so that it is not charged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Doubt {
    #[strum(to_string = "its own game calls it in another way")]
    Shape,
    #[strum(to_string = "it uses other marks than those it was given")]
    Mark,
    #[strum(to_string = "its own game keeps the board in another form")]
    Board,
    #[strum(to_string = "it numbers its moves in another way")]
    Numbering,
    #[strum(to_string = "it needs something that its own game keeps")]
    State,
    #[strum(to_string = "it fails only on a side that its own game may never give it")]
    Side,
    #[strum(to_string = "it needs something that this machine does not give it")]
    Machine,
}

/// Why a program has no move. All its text is fit to be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Forfeit {
    pub(crate) cause: ForfeitCause,
    /// What the program did, as a predicate: "ended with exit status 1".
    pub(crate) what: String,
    /// The last lines of standard output.
    pub(crate) output: Box<[String]>,
    /// The last lines of standard error, or the lines of a hand-in that led to an exception.
    pub(crate) errors: Box<[String]>,
    /// A sentence about the likely mistake.
    pub(crate) hint: Option<String>,
    /// Why the failure may be ours. With a doubt, it is never charged to the program.
    pub(crate) doubt: Option<Doubt>,
    /// Whether it would fail like this however it was called.
    pub(super) is_certain: bool,
    /// The number that could not be played, unless it was printed by mistake.
    pub(super) answered: Option<usize>,
    /// Whether it was waited for so long that nobody would wait again.
    pub(super) is_very_late: bool,
    /// The hint that its errors would call for if it was confined.
    pub(super) denial: Option<&'static str>,
}

impl Forfeit {
    /// A forfeit with what the program printed, and the hint that this suggests.
    pub(super) fn new(cause: ForfeitCause, what: &str, output: &str, errors: &str) -> Self {
        let said = format!("{what} {errors}").to_lowercase();
        let denial = DENIALS.iter().find(|(signs, _)| signs.iter().any(|sign| said.contains(sign)));
        Self {
            cause,
            what: text::shown(what, 400),
            output: last_lines(output),
            errors: last_lines(errors),
            hint: hint(cause, output, errors).map(String::from),
            doubt: None,
            is_certain: false,
            answered: None,
            is_very_late: false,
            denial: denial.map(|&(_, hint)| hint),
        }
    }

    /// The forfeit of a program that ended like this, with no answer.
    pub(super) fn of(end: &End, output: &str, errors: &str) -> Self {
        let forfeit = |cause, what: &str| Self::new(cause, what, output, errors);
        match end {
            End::Exited(status) => {
                forfeit(ForfeitCause::Failed, &format!("ended with exit status {status}"))
            }
            End::Killed(how) => forfeit(ForfeitCause::Failed, &format!("was ended by {how}")),
            End::Unstarted(why) => {
                forfeit(ForfeitCause::Unstarted, &format!("could not be started: {why}"))
            }
            End::Late(limit) => {
                let what = format!("did not finish within {} s", limit.as_secs_f64());
                Self { is_very_late: limit.as_secs() >= 8, ..forfeit(ForfeitCause::Late, &what) }
            }
            End::Flooded => forfeit(ForfeitCause::Flooded, "printed more than 1 MiB"),
            End::TooLarge => {
                forfeit(ForfeitCause::Failed, "used more than 1 GiB of memory, or 256 processes")
                    .hint(MEMORY_HINT)
            }
            End::WroteTooMuch => {
                forfeit(ForfeitCause::Failed, "wrote more than 64 MiB, or filled the disk")
                    .hint(WRITING_HINT)
            }
        }
    }

    /// The same with this hint.
    pub(super) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// The same of a program that `is_confined`, which blames that if its errors point there.
    pub(super) fn confined(self, is_confined: bool) -> Self {
        match self.denial.filter(|_| is_confined && self.cause != ForfeitCause::Unstarted) {
            Some(hint) => self.hint(hint),
            None => self,
        }
    }

    /// What the program did.
    pub(crate) fn sentence(&self) -> String {
        format!("It {}.", self.what)
    }

    /// Why nothing is charged for it, given the board, if it has a doubt.
    pub(crate) fn excuse(&self, given: &str) -> Option<String> {
        let (what, doubt) = (&self.what, self.doubt?);
        Some(format!("given \"{given}\" it {what}, but that may be no fault, since {doubt}"))
    }

    /// The board that it was `given` and the cause, and then the hint or else its last words.
    pub(crate) fn explanation(&self, given: &str) -> String {
        let explanation = format!("The program forfeits, given \"{given}\": it {}.", self.what);
        let printed = self.output.last().filter(|_| self.cause != ForfeitCause::Illegal);
        let said = self.errors.last().or(printed).filter(|said| !self.what.contains(*said));
        match (&self.hint, said) {
            (Some(hint), _) => format!("{explanation} {hint}"),
            (None, Some(said)) => format!("{explanation} It last printed \"{}\".", said.trim()),
            (None, None) => explanation,
        }
    }
}

/// The lines of `output` that hold only a whole number. The last is the answer.
pub(super) fn numbers_in(output: &str) -> impl DoubleEndedIterator<Item = &str> {
    let lines = output.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
    lines.filter(|line| text::whole_number(line).is_some())
}

/// The end of `text`, fit to be shown.
fn last_lines(text: &str) -> Box<[String]> {
    // Java repeats the options that confinement gives it.
    let is_own = |line: &&str| !line.is_empty() && !line.starts_with("Picked up JAVA_TOOL_OPTIONS");
    let lines = text.lines().rev().map(str::trim_end).filter(is_own);
    let shown = lines.take(QUOTED_LINES).map(|line| printable(line, QUOTED_WIDTH));
    shown.collect::<Vec<_>>().into_iter().rev().collect()
}

/// The usual mistake of a command that would explain `cause`.
fn hint(cause: ForfeitCause, output: &str, errors: &str) -> Option<&'static str> {
    let last = output.trim_end().lines().next_back().unwrap_or_default().trim();
    let numbers = last.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).count();
    let only = |marks: &str| last.chars().all(|c| c.is_ascii_digit() || marks.contains(c));
    let answered = || numbers_in(output).next_back();
    Some(match cause {
        ForfeitCause::Unstarted => {
            "A script must begin with a line such as #!/usr/bin/env python3, which names a program \
             that is installed. A compiled program must be built for this machine."
        }
        ForfeitCause::Late if answered().is_some() => {
            "It must exit once it has printed its answer."
        }
        ForfeitCause::Late => {
            "It gets one line and then the end of input, and must exit once it has answered: until \
             then its answer may be stuck in a buffer. Look for a loop that never ends."
        }
        ForfeitCause::Flooded => "Look for a print inside a loop that never ends.",
        ForfeitCause::Failed if errors.contains("EOFError") || errors.contains("NoSuchElement") => {
            "It gets one line and no more. It is run afresh for each move."
        }
        ForfeitCause::Failed if answered().is_some() && last_lines(errors).is_empty() => {
            "Print the move, and then exit with status 0."
        }
        ForfeitCause::Illegal if answered() == Some("-1") => {
            "Did a search find nothing, and return -1?"
        }
        ForfeitCause::NoAnswer if numbers_in(errors).next().is_some() => {
            "Print the answer to standard output, not to standard error."
        }
        ForfeitCause::NoAnswer if last.is_empty() => {
            "Print the move: returning it is not enough. If it does print, flush the output before \
             it exits."
        }
        ForfeitCause::NoAnswer if last.ends_with("None") => {
            "Did a function end without returning a move?"
        }
        ForfeitCause::NoAnswer if numbers == 2 && only(".") => {
            "Print 4, not 4.0. In Python, divide with //."
        }
        ForfeitCause::NoAnswer if numbers == 2 && only(" ,;()[]\t") => {
            "Print one number, not a row and a column. A cell is row * columns + column, all from 0."
        }
        ForfeitCause::NoAnswer if numbers > 0 => {
            "The number needs a line of its own. Is there a prompt or other text on the same line?"
        }
        _ => return None,
    })
}
