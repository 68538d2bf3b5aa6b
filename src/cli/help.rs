//! `-h`, which fits one screen. It is `--help` with the rarer commands and options left out.

use clap::{Arg, Command};

pub const QUICK_START: &str = "To start a game at once: battleship --preset classic";

const RARER_COMMANDS: [&str; 7] = ["assist", "check", "test", "debug", "bot", "arena", "grade"];
const FIRST_OPTIONS: [&str; 4] = ["ships", "level", "match", "preset"];
/// The options that the page of a command has as well.
#[rustfmt::skip]
const COMMON_OPTIONS: [&str; 18] = [
    "player", "players", "listen", "size", "seed", "record", "reveal",
    "mode", "format", "games", "out", "from", "sheet", "title", "no-sandbox", "task", "run", "all",
];

pub fn shortened(program: Command) -> Command {
    let shorten = |command: Command| {
        let is_rare = RARER_COMMANDS.contains(&command.get_name());
        let command = command.mut_args(|option| only(option, &COMMON_OPTIONS));
        command.hide(is_rare).after_help("--help has every option.")
    };
    let more = format!("--help has more, and also {}.", RARER_COMMANDS.join(", "));
    let program = program.mut_subcommands(shorten).mut_args(|option| only(option, &[]));
    let program =
        program.disable_help_subcommand(true).propagate_version(false).disable_version_flag(true);
    program.after_help(format!("{more}\n{QUICK_START}"))
}

/// Hides the option unless it is one of the first or of the `others`.
fn only(option: Arg, others: &[&str]) -> Arg {
    let is_rare = option
        .get_long()
        .is_some_and(|name| !FIRST_OPTIONS.contains(&name) && !others.contains(&name));
    if is_rare { option.hide(true) } else { option.help_heading(None) }
}
