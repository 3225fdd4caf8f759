//! Shell completions, made from the definitions of `--help`.

use clap::{Arg, Command, ValueHint};

use super::args::{Cli, Shell};
use crate::game::Game;

/// The script that `shell` needs.
pub(super) fn script(shell: Shell) -> String {
    // Without a hint, shells offer files for any value.
    let no_files = |arg: Arg| match arg.get_value_hint() {
        ValueHint::Unknown if arg.get_action().takes_values() => arg.value_hint(ValueHint::Other),
        _ => arg,
    };
    let mut cli = Cli::definitions().mut_args(no_files).mut_subcommands(|command| {
        let aliases = Game::from_id(command.get_name()).map_or(&[][..], |game| game.info().aliases);
        command.alias(None).visible_aliases(aliases).mut_args(no_files)
    });
    let (generator, more) = match shell {
        Shell::Bash => (clap_complete::Shell::Bash, String::new()),
        Shell::Zsh => (clap_complete::Shell::Zsh, String::new()),
        Shell::Fish => (clap_complete::Shell::Fish, fish_arguments(&cli)),
    };
    let mut script = Vec::new();
    clap_complete::generate(generator, &mut cli, "trebles", &mut script);
    String::from_utf8_lossy(&script).into_owned() + &more
}

/// Completes each command's first argument, such as GAME, which `clap_complete` leaves out for fish.
fn fish_arguments(cli: &Command) -> String {
    let line = |command: &Command| {
        let values = command.get_positionals().next()?.get_possible_values();
        let names = |with_aliases| {
            let each = values.iter().flat_map(|value| {
                value.get_name_and_aliases().take(if with_aliases { usize::MAX } else { 1 })
            });
            each.collect::<Vec<_>>().join(" ")
        };
        (!values.is_empty()).then(|| {
            format!(
                "complete -c trebles -n \"__fish_trebles_using_subcommand {}; \
                 and not __fish_seen_subcommand_from {}\" -f -a \"{}\"\n",
                command.get_name(),
                names(true),
                names(false)
            )
        })
    };
    cli.get_subcommands().filter_map(line).collect()
}
