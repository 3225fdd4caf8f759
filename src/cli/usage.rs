//! Arguments as people type them, and what is said when they are wrong.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, ArgAction, CommandFactory, FromArgMatches};

use super::args::Cli;
use super::values::SHIELD;
use crate::text::{printable, quote};

/// Parses the whole command line, the program's name included.
pub(super) fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Cli, clap::Error> {
    let mut cli = Cli::command();
    let arguments = normalise(arguments.map(|text| text.to_string_lossy().into_owned()), &cli)?;
    let matches = cli.try_get_matches_from_mut(arguments).map_err(point_to_command)?;
    Cli::from_arg_matches(&matches)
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

/// Rewrites the arguments, for the things that clap cannot be told to do:
///
/// - It ignores letter case only in values, so the names of commands and options are lowered.
/// - Once it takes `--x--` for a board it takes `--json` for one too, so whatever follows a
///   command's GAME is shielded unless it is spelt like an option.
/// - It allows any repeated option or none, and compares nothing across the command's name. So
///   values are compared here, and every option is moved behind the command, where the last of
///   `--save` and `--no-save` wins.
fn normalise(
    mut arguments: impl Iterator<Item = String>,
    cli: &clap::Command,
) -> Result<Vec<String>, clap::Error> {
    let mut normal: Vec<String> = arguments.next().into_iter().collect();
    let mut command: Option<clap::Command> = None;
    let (mut positionals, mut has_options, mut values) = (0, true, HashMap::new());
    while let Some(argument) = arguments.next() {
        let lower = argument.to_lowercase();
        let is_free = positionals > 0
            && command.as_ref().is_some_and(|command| command.get_positionals().count() > 1);
        if lower == "help" && positionals == 0 && command.is_none() {
            // A command has one page of help, whichever game is named.
            let topic = arguments.next().map(|topic| topic.to_lowercase());
            return Ok(normal.into_iter().take(1).chain([lower]).chain(topic).collect());
        } else if is_free && !(has_options && is_option(&lower)) {
            normal.push(format!("{SHIELD}{argument}"));
        } else if lower == "--" || argument == "-V" {
            has_options &= lower != "--";
            normal.push(argument);
        } else if has_options && lower.starts_with("--") {
            let (name, attached) = argument.split_once('=').unzip();
            let name = name.unwrap_or(&argument).to_lowercase();
            let mut known = command.iter().chain([cli]).flat_map(clap::Command::get_arguments);
            let option = known.find(|option| is_called(option, &name[2..]));
            let Some(option) = option.filter(|option| option.get_action().takes_values()) else {
                normal.push(lower);
                continue;
            };
            let Some(mut value) = attached.map(String::from).or_else(|| arguments.next()) else {
                normal.push(name);
                continue;
            };
            if option.is_ignore_case_set() || !option.get_possible_values().is_empty() {
                value = value.to_lowercase();
            }
            let earlier = values.insert(option.get_id().clone(), value.clone());
            let takes_one = !matches!(option.get_action(), ArgAction::Append);
            if let Some(earlier) = earlier.filter(|earlier| takes_one && *earlier != value) {
                let (earlier, value) = (quote(&earlier), quote(&value));
                let message =
                    format!("{name} takes one value, and was given {earlier} and {value}\n");
                return Err(clap::Error::raw(ErrorKind::ArgumentConflict, message));
            }
            normal.extend(if attached.is_some() {
                vec![format!("{name}={value}")]
            } else {
                vec![name, value]
            });
        } else if let Some(found) = cli.find_subcommand(&lower).filter(|_| command.is_none()) {
            let mut found = found.clone();
            found.build();
            command = Some(found);
            // What came first is an option for every command, or else a mistake to be named.
            let is_global = |word: &String| {
                let name = word.strip_prefix("--").and_then(|word| word.split('=').next());
                name.is_none_or(|name| cli.get_arguments().any(|option| is_called(option, name)))
            };
            let at = if normal.iter().skip(1).all(is_global) && positionals == 0 {
                1
            } else {
                normal.len()
            };
            normal.insert(at.min(normal.len()), lower);
        } else if lower == "help" && positionals == 0 {
            normal.push("--help".into());
        } else {
            positionals += usize::from(!lower.starts_with('-'));
            normal.push(lower);
        }
    }
    Ok(normal)
}

fn is_called(option: &Arg, name: &str) -> bool {
    option.get_long() == Some(name)
        || option.get_all_aliases().is_some_and(|all| all.contains(&name))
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
    }

    #[test]
    fn one_value_may_be_repeated_but_not_changed() {
        assert!(parsed("--seed 1 ttt --level hard --LEVEL=Hard --seed=1").is_ok());
        for line in ["ttt --bot a --bot b", "--seed 1 ttt --seed 2", "ttt --from x --from=o"] {
            assert!(parsed(line).unwrap_err().to_string().contains("takes one value"), "{line}");
        }
    }

    #[test]
    fn the_last_of_two_opposites_wins_on_either_side_of_the_command() {
        let saves = |line| parsed(line).map(|cli| (cli.options.save, cli.options.no_save)).unwrap();
        assert_eq!(saves("--no-save ttt --save"), (true, false));
        assert_eq!(saves("--save ttt --no-save"), (false, true));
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
            ("ttt --bot python3 bot.py", "in quotes"),
            ("puzzle --date tomorrow", "such as"),
        ] {
            let error = parsed(line).unwrap_err();
            assert!(error.use_stderr() && error.to_string().contains(advice), "{error}");
        }
    }
}
