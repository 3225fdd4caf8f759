//! Saying things, and asking until the answer is valid.

use std::fmt::Display;
use std::io::{self, BufRead, Write};

use crate::suite::Suite;
use crate::text::{self, Line, Lines};
use crate::words::Note;

/// The most bytes in an answer.
const MAX_ANSWER: usize = 4096;
/// Paragraphs are wrapped to this width. Messages are not, so that their phrases stay whole.
const WIDTH: usize = 78;

/// Why a conversation ended early.
#[derive(Debug)]
pub(super) enum Stop {
    Menu,
    /// The player quit, or the input ended.
    Quit,
    Failed(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Failed(error)
    }
}

/// The suite, and the two streams that it is played through.
pub(super) struct Console<'a> {
    pub(super) suite: &'a mut Suite,
    input: Lines<&'a mut dyn BufRead>,
    output: &'a mut dyn Write,
    echoes: bool,
}

impl<'a> Console<'a> {
    pub(super) fn new(
        suite: &'a mut Suite,
        input: &'a mut dyn BufRead,
        output: &'a mut dyn Write,
        echoes: bool,
    ) -> Self {
        Self { suite, input: Lines::new(input, MAX_ANSWER), output, echoes }
    }

    pub(super) fn say(&mut self, text: impl Display) -> Result<(), Stop> {
        Ok(writeln!(self.output, "{text}")?)
    }

    /// Says `text` after a blank line.
    pub(super) fn block(&mut self, text: impl Display) -> Result<(), Stop> {
        self.say(format_args!("\n{text}"))
    }

    pub(super) fn paragraph(&mut self, text: &str) -> Result<(), Stop> {
        self.block(textwrap::fill(text, WIDTH))
    }

    pub(super) fn tell(&mut self, notes: &[Note]) -> Result<(), Stop> {
        notes.iter().try_for_each(|note| self.say(&note.text))
    }

    /// Asks until `read` accepts an answer, which it gets trimmed and in lower case. Its refusals
    /// are said as they are. `quit` and `menu` work at every question.
    pub(super) fn ask<T>(
        &mut self,
        question: &str,
        mut read: impl FnMut(&str) -> Result<T, String>,
    ) -> Result<T, Stop> {
        loop {
            if let Some(trouble) = self.suite.trouble() {
                self.say(format_args!("({trouble})"))?;
            }
            write!(self.output, "{question} ")?;
            self.output.flush()?;
            let line = self.input.read()?.map(|(_, line)| line);
            if !self.echoes || line.is_none() {
                writeln!(self.output)?;
            }
            let answer = match line.ok_or(Stop::Quit)? {
                Line::TooLong => Err("That line is too long.".into()),
                Line::NotUtf8 => Err("That line is not UTF-8 text.".into()),
                Line::Text(text) => {
                    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
                    match text.to_lowercase().as_str() {
                        "q" | "quit" | "exit" => return Err(Stop::Quit),
                        "m" | "menu" => return Err(Stop::Menu),
                        text => read(text),
                    }
                }
            };
            match answer {
                Ok(answer) => return Ok(answer),
                Err(reason) => self.say(reason)?,
            }
        }
    }

    /// Asks for one of `options`, by its name or its number. An empty line takes `default`.
    pub(super) fn choose(
        &mut self,
        question: &str,
        options: &[(usize, &str)],
        default: Option<usize>,
    ) -> Result<usize, Stop> {
        self.ask(question, |answer| match default {
            Some(default) if answer.is_empty() => Ok(default),
            _ => pick(answer, options),
        })
    }

    /// Lists `names` from 1 and asks for one. An empty line chooses none.
    pub(super) fn choose_from(
        &mut self,
        question: &str,
        rows: &[(String, String)],
    ) -> Result<Option<usize>, Stop> {
        let options: Vec<_> = (1..).zip(rows.iter().map(|row| row.0.as_str())).collect();
        for (number, (name, detail)) in (1..).zip(rows) {
            self.say(format_args!("{number:>3}  {name}{detail}"))?;
        }
        let question = format!("{question} (number or name; Enter goes back)");
        Ok(self.choose(&question, &options, Some(0))?.checked_sub(1))
    }

    pub(super) fn confirm(&mut self, question: &str) -> Result<bool, Stop> {
        self.ask(&format!("{question} (yes or no)"), |answer| match answer {
            "y" | "yes" => Ok(true),
            "n" | "no" => Ok(false),
            _ => Err(refusal(answer, "yes or no")),
        })
    }
}

/// Says that `answer` is not what was `wanted`.
pub(super) fn refusal(answer: &str, wanted: &str) -> String {
    match answer {
        "" => format!("Nothing was typed. Type {wanted}."),
        _ => format!("{} is not understood. Type {wanted}.", text::quote(answer)),
    }
}

/// The number of the option that `answer` names: by number, in full, or by a start all its own.
pub(super) fn pick(answer: &str, options: &[(usize, &str)]) -> Result<usize, String> {
    let bare = |text: &str| text.to_lowercase().replace([' ', '-', ':'], "").replace('è', "e");
    let typed = match bare(answer).as_str() {
        "ttt" => "tictactoe".to_owned(),
        "stats" => "statistics".to_owned(),
        typed => typed.to_owned(),
    };
    let number = answer.parse().ok();
    let exact = options.iter().find(|&&(n, name)| number == Some(n) || bare(name) == typed);
    let mut started =
        options.iter().filter(|(_, name)| !typed.is_empty() && bare(name).starts_with(&typed));
    match (exact, started.next(), started.next()) {
        (Some(option), ..) | (None, Some(option), None) => Ok(option.0),
        _ => Err(match text::nearest(answer, options.iter().map(|option| option.1)) {
            Some(name) => {
                format!("{} is not one of the choices. Did you mean {name}?", text::quote(answer))
            }
            None => refusal(answer, "one of the choices"),
        }),
    }
}
