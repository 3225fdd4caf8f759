//! The manual page, made from the definitions of `--help`, the rules and the table of keys.

use std::io;

use clap_mangen::Man;

use super::args::Cli;
use crate::game::Game;
use crate::{messages, tui};

/// What the options cannot say, in roff.
const APPENDIX: &str = include_str!("../../assets/manual.roff");

const DESCRIPTION: &str = "With no command, trebles opens its menu. From there you can play the computer \
    at five levels, or a friend at this keyboard or on another login, and take lessons and solve \
    puzzles. Every board is solved exactly, so the perfect level never errs, and the coach can say \
    what each move is worth and why. Games are saved as they go. A teacher can mark a folder of \
    students' programs with check, and rank them with arena.";
const MOVES: &str =
    "A move is a cell, counted from 0 row by row, or in Connect Four a column, 1 to 7.";

/// One page that covers every command.
pub(super) fn page() -> io::Result<String> {
    let cli = Cli::definitions();
    let mut head = Vec::new();
    Man::new(cli.clone()).render_title(&mut head)?;
    Man::new(cli.clone()).render_name_section(&mut head)?;
    let mut page = String::from_utf8_lossy(&head).into_owned();
    page += ".SH SYNOPSIS\n\\fBtrebles\\fR [\\fIOPTIONS\\fR] [\\fICOMMAND\\fR]\n";
    page += &format!(".SH DESCRIPTION\n{DESCRIPTION}\n.SH RULES\n{MOVES}\n");
    let rules = Game::ALL.map(|game| [game.info().name, game.info().rules]);
    page.extend(rules.into_iter().chain([["Misere", messages::MISERE]]).map(item));
    page += ".SH KEYS\nIn line mode, type a move's number or a key's letter, and Enter.\n";
    page.extend(tui::key_help().map(item));
    page += &format!(".SH OPTIONS\n{}.SH COMMANDS\n", options(&cli)?);
    for command in cli.get_subcommands().filter(|command| command.get_name() != "help") {
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        let usage = command.get_positionals().map(|arg| match arg.get_value_names() {
            Some([name, ..]) => format!(" {name}"),
            _ => String::new(),
        });
        page += &format!(
            ".SS \"trebles {}{}\"\n{}\n",
            command.get_name(),
            usage.collect::<String>(),
            roff(&about)
        );
        let is_shared = |arg: &clap::Arg| arg.is_global_set() || arg.get_id() == "help";
        page += &options(
            &command.clone().mut_args(|arg| if is_shared(&arg) { arg.hide(true) } else { arg }),
        )?;
    }
    let examples = cli.get_after_help().map(ToString::to_string).unwrap_or_default();
    Ok(format!(
        "{page}{APPENDIX}.SH EXAMPLES\n.nf\n{}\n.fi\n",
        roff(examples.trim_start_matches("Examples:\n"))
    ))
}

fn item([name, text]: [&str; 2]) -> String {
    format!(".TP\n.B {}\n{}\n", roff(name), roff(text))
}

fn roff(text: &str) -> String {
    text.replace('-', "\\-").replace('\'', "\\(aq")
}

/// The options of `command`, with no heading.
fn options(command: &clap::Command) -> io::Result<String> {
    let mut section = Vec::new();
    Man::new(command.clone()).render_options_section(&mut section)?;
    let section = String::from_utf8_lossy(&section);
    Ok(section
        .lines()
        .filter(|line| !line.starts_with(".SH"))
        .flat_map(|line| [line, "\n"])
        .collect())
}
