//! The program on a pseudo-terminal, for the tests.

use std::fs::File;
use std::io::Write;
use std::process::Command;

use rexpect::process::PtyProcess;

use crate::helpers::support::*;

pub const CLEAR: &str = "\x1b[H\x1b[2J\x1b[3J";

/// The program on a terminal of its own. It is killed when this is dropped.
pub struct Terminal {
    _process: PtyProcess,
    keyboard: File,
    pub screen: Output,
    _home: Scratch,
}

impl Terminal {
    /// It has an empty home folder, unless the `environment` names another.
    pub fn start(options: &str, environment: &[(&str, &str)]) -> Terminal {
        let mut command = Command::new(PROGRAM);
        command.args(options.split_whitespace());
        Terminal::running(command, environment)
    }

    pub fn shell(script: &str, environment: &[(&str, &str)]) -> Terminal {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        Terminal::running(command, environment)
    }

    fn running(mut command: Command, environment: &[(&str, &str)]) -> Terminal {
        let home = Scratch::new();
        command.env_remove("XDG_STATE_HOME");
        command.envs([("HOME", &*home.path("")), ("NO_COLOR", "1"), ("TERM", "xterm")]);
        command.envs(environment.iter().copied());
        let mut process = PtyProcess::new(command).unwrap();
        // Without this, dropping it would wait for ever for a program that ignores SIGTERM.
        process.set_kill_timeout(Some(1000));
        let [keyboard, screen] = [(); 2].map(|()| process.get_file_handle().unwrap());
        Terminal { _process: process, keyboard, screen: Output::of(screen), _home: home }
    }

    pub fn types(&mut self, line: impl std::fmt::Display) {
        self.keyboard.write_all(format!("{line}\n").as_bytes()).unwrap();
    }
}

pub fn start(options: &str, no_color: &str) -> Terminal {
    start_on("xterm", options, no_color)
}

pub fn start_on(terminal: &str, options: &str, no_color: &str) -> Terminal {
    Terminal::start(options, &[("NO_COLOR", no_color), ("TERM", terminal)])
}

/// Waits for the prompt, answers it, and returns what came before.
pub fn answer(terminal: &mut Terminal, prompt: &str, answer: &str) -> String {
    let before = terminal.screen.until(prompt);
    terminal.types(answer);
    before
}

/// Fires at every square in turn, and returns the last screen.
pub fn shoot_to_the_end(terminal: &mut Terminal) -> String {
    let mut squares = squares(10);
    loop {
        match terminal.screen.until_any(&["shot: ", "Seed: "]) {
            (screen, "Seed: ") => return screen,
            _ => terminal.types(squares.next().unwrap()),
        }
    }
}
