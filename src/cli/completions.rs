//! Shell completions, made from the definitions of `--help`.

use std::collections::BTreeMap;

use clap::{Arg, ValueHint};

use super::args::{Cli, Shell};
use crate::game::{Board, Game, Rule};

/// The script of `clap_complete` stops at an alias or a `=`, and offers files for any value.
const BASH: &str = include_str!("../../assets/completion.bash");

pub(super) fn script(shell: Shell) -> String {
    let shell = match shell {
        Shell::Bash => return bash(),
        Shell::Zsh => clap_complete::Shell::Zsh,
        Shell::Fish => clap_complete::Shell::Fish,
    };
    let no_files = |arg: Arg| match arg.get_value_hint() == ValueHint::Unknown
        && arg.get_action().takes_values()
    {
        true => arg.value_hint(ValueHint::Other),
        false => arg,
    };
    let mut cli = Cli::definitions().mut_args(no_files).mut_subcommands(|command| {
        let aliases = Game::from_id(command.get_name()).map_or(&[][..], |game| game.info().aliases);
        command.alias(None).visible_aliases(aliases).mut_args(no_files)
    });
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "trebles", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

fn bash() -> String {
    let cli = Cli::definitions();
    let (mut commands, mut values) = (Vec::new(), BTreeMap::new());
    for command in cli.get_subcommands().chain([&cli]) {
        let names: Vec<_> =
            [command.get_name()].into_iter().chain(command.get_all_aliases()).collect();
        let named = || {
            command.get_arguments().filter_map(|arg| Some((format!("--{}", arg.get_long()?), arg)))
        };
        let options: Vec<_> =
            named().filter(|(_, arg)| !arg.is_hide_set()).map(|(name, _)| name).collect();
        values.extend(
            named()
                .filter(|(_, arg)| arg.get_action().takes_values())
                .map(|(name, arg)| (name, (choices(arg), kind(arg)))),
        );
        let inner: Vec<_> = command.get_subcommands().map(clap::Command::get_name).collect();
        let first = command.get_positionals().next().map_or(inner.join(" "), choices);
        let rest = command.get_positionals().nth(1).map_or("", kind);
        let pattern =
            if command.get_name() == cli.get_name() { "''".into() } else { names.join("|") };
        commands.push(format!(
            "        {pattern}) first='{first}' rest='{rest}' options='{}' ;;",
            options.join(" ")
        ));
    }
    let offered =
        values.iter().filter(|(_, (choices, kind))| !choices.is_empty() || !kind.is_empty());
    let arms: Vec<_> = offered
        .map(|(name, (choices, kind))| {
            format!("            {name}) choices='{choices}' kind='{kind}' ;;")
        })
        .collect();
    let grids = Game::ALL.into_iter().filter(|game| game.cells_in(1).is_none()).map(|game| {
        let names =
            game.info().aliases.iter().chain([&game.info().id]).map(|name| format!("*' {name} '*"));
        let sizes: Vec<_> = Board::all(game, Rule::Normal).map(Board::size_name).collect();
        format!("{}) choices='{}'", names.collect::<Vec<_>>().join("|"), sizes.join(" "))
    });
    BASH.replace("@VALUED@", &values.keys().cloned().collect::<Vec<_>>().join("|"))
        .replace("@COMMANDS@", &commands.join("\n"))
        .replace("@VALUES@", &arms.join("\n"))
        .replace("@GRIDS@", &grids.collect::<Vec<_>>().join(" ;; "))
}

fn choices(arg: &Arg) -> String {
    arg.get_possible_values().iter().map(|value| value.get_name()).collect::<Vec<_>>().join(" ")
}

/// What `compgen -A` is to offer.
fn kind(arg: &Arg) -> &'static str {
    match arg.get_value_hint() {
        ValueHint::CommandName => "file",
        ValueHint::Username => "user",
        ValueHint::Hostname => "hostname",
        _ => "",
    }
}
