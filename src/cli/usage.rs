//! Arguments as people type them, and what is said when they are wrong.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser};

use super::args::{Cli, Command, Versus};
use crate::game::notation::is_separator;
use crate::text::printable;

/// Parses the whole command line, the program's name included.
pub(super) fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Cli, clap::Error> {
    let cli = Cli::try_parse_from(normalise(arguments)).map_err(point_to_command)?;
    let game = match &cli.command {
        Some(Command::Tictactoe(game)) => game,
        Some(Command::Treblecross(strip)) => &strip.game,
        _ => return Ok(cli),
    };
    if game.vs == Some(Versus::Human) && game.first.is_some() {
        let message = "--first implies --vs computer, so it cannot go with --vs human";
        return Err(Cli::command().error(ErrorKind::ArgumentConflict, message));
    }
    Ok(cli)
}

/// Where an unknown option belongs to a command, says which.
fn point_to_command(mut error: clap::Error) -> clap::Error {
    let Some(ContextValue::String(option)) = error.get(ContextKind::InvalidArg) else {
        return error;
    };
    let cli = Cli::command();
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
    let text = error.render().to_string();
    if !error.use_stderr() {
        io::stdout().write_all(text.as_bytes())?;
        return Ok(ExitCode::SUCCESS);
    }
    // The error repeats what was typed, which may hold anything.
    let lines: String = text.lines().map(|line| printable(line, 200) + "\n").collect();
    let _ = io::stderr().write_all(lines.as_bytes());
    Ok(ExitCode::from(2))
}

/// Puts names in lower case, and keeps boards that begin with `-` from being taken for options.
fn normalise(arguments: impl Iterator<Item = OsString>) -> Vec<String> {
    let mut normal: Vec<String> = Vec::new();
    // The words so far that are neither options nor their values.
    let mut words: Vec<String> = Vec::new();
    for argument in arguments.map(|argument| argument.to_string_lossy().into_owned()) {
        let lower = argument.to_lowercase();
        let is_value = normal.last().is_some_and(|previous| takes_value(previous));
        let among_boards = words.len() >= 3 && words[1] == "solve";
        if among_boards && !is_value && !is_option(&lower) {
            // A space only separates cells, and clap sees no option behind one.
            normal.push(format!(" {argument}"));
            continue;
        }
        if !is_value && (words.is_empty() || !lower.starts_with('-')) {
            words.push(lower.clone());
        }
        normal.push(if argument == "-V" { argument } else { lower });
    }
    normal
}

fn takes_value(option: &str) -> bool {
    matches!(option, "--size" | "--turn" | "--seed" | "--theme" | "--color" | "--colour")
}

/// Whether `argument` is spelt like an option, rather than like a board with or without a typo.
fn is_option(argument: &str) -> bool {
    let name = argument.strip_prefix("--").or(argument.strip_prefix('-'));
    let name = name.map(|name| name.split('=').next().unwrap_or(name));
    let is_cell = |c: char| "xo.-_".contains(c) || is_separator(c);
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
    use super::super::args::SolveGame;
    use super::*;

    fn parsed(line: &str) -> Result<Cli, clap::Error> {
        parse(["trebles"].into_iter().chain(line.split(' ')).map(OsString::from))
    }

    #[test]
    fn the_definitions_hold_together() {
        Cli::command().debug_assert();
        let mut cli = Cli::command();
        cli.build();
        let games = cli.find_subcommand("solve").unwrap().get_subcommands();
        for argument in games.flat_map(|game| game.get_arguments()) {
            let Some(long) = argument.get_long() else { continue };
            assert_eq!(takes_value(&format!("--{long}")), argument.get_action().takes_values());
        }
    }

    #[test]
    fn boards_may_begin_with_a_dash_and_options_may_follow() {
        let cli =
            parsed("--seed 1 SOLVE Treblecross --X-- --- -x. --size -4 --x?- --JSON").unwrap();
        let Some(Command::Solve { game: SolveGame::Treblecross { options, size } }) = cli.command
        else {
            panic!("{cli:?}");
        };
        assert_eq!(options.boards, [" --X--", " ---", " -x.", " --x?-"]);
        assert!(options.json && size == Some(0));
    }

    #[test]
    fn wrong_usage_names_the_nearest_right_one() {
        for (line, advice) in [
            ("ttt --level perfekt", "perfect"),
            ("treblecros", "treblecross"),
            ("--theme embre", "ember"),
            ("--level easy", "trebles tictactoe --level"),
            ("solve ttt --jsno", "--json"),
            ("treblecross --size five", "whole number"),
            ("ttt --vs human --first you", "implies"),
        ] {
            let error = parsed(line).unwrap_err();
            assert!(error.use_stderr() && error.to_string().contains(advice), "{error}");
        }
    }
}
