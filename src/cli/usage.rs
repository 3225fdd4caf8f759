//! Arguments as people type them, and what is said when they are wrong.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Args, CommandFactory, FromArgMatches, Parser};

use super::args::{Cli, Options};
use super::values::SHIELD;
use crate::text::printable;

/// Parses the whole command line, the program's name included.
pub(super) fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Cli, clap::Error> {
    let (arguments, all) = (normalise(arguments), Cli::command());
    // Readying every command would delay the first frame, so only help and errors get them all.
    let named = arguments.iter().skip(1).find_map(|word| all.find_subcommand(word)).cloned();
    let lean = Options::augment_args(clap::Command::new("trebles").args_override_self(true));
    let matches = lean.subcommands(named).try_get_matches_from(&arguments);
    let cli = matches.and_then(|matches| Cli::from_arg_matches(&matches));
    cli.or_else(|_| Cli::try_parse_from(arguments)).map_err(point_to_command)
}

/// Where an unknown option belongs to a command, says which; and of a stray word, suggests quotes.
fn point_to_command(mut error: clap::Error) -> clap::Error {
    let Some(ContextValue::String(option)) = error.get(ContextKind::InvalidArg) else {
        return error;
    };
    if !option.starts_with('-') {
        if error.kind() == ErrorKind::UnknownArgument {
            let tip = "a command or a list of several words goes in quotes, as in 'python3 bot.py'";
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
        }
        return error;
    }
    let cli = Cli::definitions();
    let owns = |command: &&clap::Command| {
        command.get_arguments().any(|known| {
            known.get_long().is_some_and(|long| option.strip_prefix("--") == Some(long))
        })
    };
    if let Some(owner) =
        cli.get_subcommands().find(owns).filter(|_| error.kind() == ErrorKind::UnknownArgument)
    {
        let tip = format!("it goes after a command, as in 'trebles {} {option}'", owner.get_name());
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// Prints help or a usage error, and gives the exit status for it.
pub(super) fn report(error: &clap::Error) -> io::Result<ExitCode> {
    let text = error.render().to_string().replace(SHIELD, "");
    if !error.use_stderr() {
        io::stdout().write_all(text.as_bytes())?;
        return Ok(ExitCode::SUCCESS);
    }
    // The error repeats what was typed, which may hold anything.
    let lines: String = text.lines().map(|line| printable(line, 200) + "\n").collect();
    let _ = io::stderr().write_all(lines.as_bytes());
    Ok(ExitCode::from(2))
}

/// The options whose values are names, and those whose values are kept as typed.
const NAMES: [&str; 17] = [
    "--size", "--boards", "--turn", "--seed", "--theme", "--color", "--colour", "--vs", "--first",
    "--level", "--date", "--grade", "--time", "--jobs", "--games", "--to", "--before",
];
const VERBATIM: [&str; 6] = ["--from", "--moves", "--bot", "--with", "--via", "--watch"];

/// Puts names in lower case. What follows a command's GAME stays as typed, and is not taken for an
/// option unless it is spelt like one.
fn normalise(arguments: impl Iterator<Item = OsString>) -> Vec<String> {
    let mut normal: Vec<String> = Vec::new();
    // The words so far that are neither options nor their values.
    let mut words: Vec<String> = Vec::new();
    let mut has_options = true;
    for argument in arguments.map(|argument| argument.to_string_lossy().into_owned()) {
        let (lower, previous) = (argument.to_lowercase(), normal.last().map_or("", String::as_str));
        let command = words.get(1).filter(|_| words.len() >= 3).map(String::as_str);
        let is_free = matches!(command, Some("solve" | "review" | "check" | "arena"));
        normal.push(match argument.split_once('=') {
            _ if VERBATIM.contains(&previous) || argument == "-V" => argument,
            _ if NAMES.contains(&previous) => lower,
            _ if is_free && !(has_options && is_option(&lower)) => format!("{SHIELD}{argument}"),
            Some((name, value)) if VERBATIM.contains(&name.to_lowercase().as_str()) => {
                format!("{}={value}", name.to_lowercase())
            }
            _ if lower == "help" && words.len() == 2 && words[1] == "solve" => "--help".into(),
            // A command has one page of help, whichever game is named.
            _ if command == Some("help") => continue,
            _ => {
                has_options &= lower != "--";
                words.extend((words.is_empty() || !lower.starts_with('-')).then(|| lower.clone()));
                lower
            }
        });
    }
    normal
}

/// Whether `argument` is spelt like an option, rather than like a board with or without a typo.
fn is_option(argument: &str) -> bool {
    let name = argument.strip_prefix("--").or(argument.strip_prefix('-'));
    let name = name.map(|name| name.split('=').next().unwrap_or(name));
    let is_cell = |c: char| "xo".contains(c);
    argument == "--"
        || name.is_some_and(|name| {
            name.starts_with(|c: char| c.is_alphabetic() && !is_cell(c))
                && name.chars().all(|c| c.is_alphabetic() || c == '-')
                && !name.contains("--")
                && !name.ends_with('-')
        })
}

#[cfg(test)]
mod tests {
    use super::super::args::Command;
    use super::super::{arena::ArenaArgs, solve::SolveArgs};
    use super::*;

    fn parsed(line: &str) -> Result<Cli, clap::Error> {
        parse(["trebles"].into_iter().chain(line.split(' ')).map(OsString::from))
    }

    #[test]
    fn the_definitions_hold_together() {
        Cli::command().debug_assert();
        let cli = Cli::definitions();
        for argument in cli.get_subcommands().flat_map(|command| command.get_arguments()) {
            let Some(long) = argument.get_long().map(|long| format!("--{long}")) else { continue };
            let is_listed = NAMES.iter().chain(&VERBATIM).any(|name| *name == long);
            assert_eq!(is_listed, argument.get_action().takes_values(), "{long}");
        }
    }

    #[test]
    fn commands_and_logins_keep_their_case() {
        let Some(Command::Play(play)) = parsed("TTT --BOT=./Bot --level HARD").unwrap().command
        else {
            panic!()
        };
        assert_eq!(play.1.bot.as_deref(), Some("./Bot"));
        let Some(Command::Arena(ArenaArgs { players, .. })) =
            parsed("arena --games 2 TTT ./A --JSON B").unwrap().command
        else {
            panic!()
        };
        assert_eq!(players, ["./A", "B"]);
    }

    #[test]
    fn boards_may_begin_with_a_dash_and_options_may_follow() {
        let cli =
            parsed("--seed 1 SOLVE Treblecross --X-- --- -x. --size -4 --x?- --JSON").unwrap();
        let Some(Command::Solve(SolveArgs { subject, boards, .. })) = cli.command else {
            panic!("{cli:?}")
        };
        assert_eq!(boards, ["--X--", "---", "-x.", "--x?-"]);
        assert!(subject.json && subject.board.size.as_deref() == Some("-4"));
    }

    #[test]
    fn wrong_usage_names_the_nearest_right_one() {
        for (line, advice) in [
            ("ttt --level perfekt", "perfect"),
            ("treblecros", "treblecross"),
            ("--theme embre", "ember"),
            ("--level easy", "trebles tictactoe --level"),
            ("solve ttt --jsno", "--json"),
            ("check ttt python3 bot.py", "in quotes"),
            ("puzzle --date tomorrow", "such as"),
        ] {
            let error = parsed(line).unwrap_err();
            assert!(error.use_stderr() && error.to_string().contains(advice), "{error}");
        }
    }
}
