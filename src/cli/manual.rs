//! The manual page and shell completions, made from the definitions of `--help`.

use std::io;

use clap::CommandFactory;
use clap_mangen::Man;

use super::args::{Cli, Shell};

/// What the options cannot say, in roff.
const APPENDIX: &str = include_str!("../../assets/manual.roff");

pub(super) fn completions(shell: Shell) -> String {
    let shell = match shell {
        Shell::Bash => clap_complete::Shell::Bash,
        Shell::Zsh => clap_complete::Shell::Zsh,
        Shell::Fish => clap_complete::Shell::Fish,
    };
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "trebles", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// One page that covers every command.
pub(super) fn page() -> io::Result<String> {
    let cli = Cli::command();
    let man = Man::new(cli.clone());
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    page.extend(b".SH SYNOPSIS\n\\fBtrebles\\fR [\\fIOPTIONS\\fR] [\\fICOMMAND\\fR]\n");
    man.render_options_section(&mut page)?;
    let mut page = String::from_utf8_lossy(&page).into_owned() + ".SH COMMANDS\n";
    for command in cli.get_subcommands() {
        describe("trebles", command, &mut page)?;
    }
    let examples = cli.get_after_help().map(ToString::to_string).unwrap_or_default();
    let examples = examples.trim_start_matches("Examples:\n").replace('-', "\\-");
    Ok(format!("{page}.SH EXAMPLES\n.nf\n{examples}\n.fi\n{APPENDIX}"))
}

fn describe(parent: &str, command: &clap::Command, page: &mut String) -> io::Result<()> {
    let name = format!("{parent} {}", command.get_name());
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    page.push_str(&format!(".SS \"{name}\"\n{}\n", about.replace('-', "\\-")));
    let mut options = Vec::new();
    Man::new(command.clone().disable_help_flag(true)).render_options_section(&mut options)?;
    for line in String::from_utf8_lossy(&options).lines().filter(|line| !line.starts_with(".SH")) {
        page.extend([line, "\n"]);
    }
    command.get_subcommands().try_for_each(|inner| describe(&name, inner, page))
}
