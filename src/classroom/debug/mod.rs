//! `battleship debug`: runs a student's program on their own input, and shows them its lists.
//!
//! The program reads our stdin itself. Its output comes through us, in `pipes.rs`, so that the
//! `screen.rs` can put each picture between the right two lines of it.

mod beside;
mod pipes;
mod screen;

use std::io::{self, IsTerminal};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use anyhow::{Context, Result};
pub use beside::add_files_beside;

use self::pipes::{Piece, Pipes};
use self::screen::Screen;
use crate::classroom::evidence::{Code, Event, Findings, Picture, Program, Record, Settings};
use crate::classroom::student::{Ending, Workshop};
use crate::console::render::Paint;
use crate::support::{printable, shell_word, warn, wrap};

/// A program that prints nothing for this long is not printing without end.
const A_PAUSE: Duration = Duration::from_millis(200);
const NO_LIST: &str = "No list was seen. To be drawn, each node must be a block of its own from \
    malloc or new, and each link must point to the start of one.";

/// Returns true if the program ended well.
pub fn run(program: &Program, workshop: &Workshop, seed: u64, paint: Paint) -> Result<bool> {
    program.warnings.iter().for_each(|warning| warn(format_args!("{}\n", wrap(warning))));
    let (findings, ending) = if program.built.has_probe {
        watch(program, workshop, seed, paint)?
    } else {
        warn("No lists will be drawn. That needs C or C++, built here with the sanitizer.");
        let status = command(program, workshop, "").status().context("cannot start sh")?;
        let ending = Ending::Exited(status);
        (Findings::read("", ending, &program.code), ending)
    };
    if let Some(fault) = &findings.fault {
        // On a terminal the warning has scrolled away by now, and it often names the very cause.
        if let Some(warning) = program.warnings.first().filter(|_| io::stderr().is_terminal()) {
            warn(format_args!("\n{warning}"));
        }
        warn(format_args!("\n{}", wrap(&fault.text)));
        return Ok(false);
    }
    if let Some(heap) = &findings.heap_at_the_end {
        let when = match ending {
            Ending::Exited(status) if !status.success() => format!("has ended, with {status}"),
            _ if findings.has_input_ended => "ended when its input did".to_string(),
            _ => "has ended".to_string(),
        };
        let left = what_is_left(&Picture::of(heap, &program.code));
        warn(format_args!("\n{}", wrap(&format!("The program {when}. {left}"))));
    }
    Ok(matches!(ending, Ending::Exited(status) if status.success()))
}

fn what_is_left(picture: &Picture) -> String {
    let lists = &picture.lists;
    let has_had_nodes = (0..lists.heap.blocks.len()).any(|block| lists.is_node(block));
    match picture.never_freed() {
        Some(left) => left,
        None if has_had_nodes => "Every node was freed.".to_string(),
        None => picture.lines().pop().unwrap_or(NO_LIST.to_string()),
    }
}

/// Unlike a program under test, this one stays in our process group. Otherwise it could not read
/// from the terminal, and Ctrl-C would not reach it.
fn command(program: &Program, workshop: &Workshop, before: &str) -> Command {
    // Without this, a program that calls `clear` would get only an error.
    let terminal = shell_word(&printable(&std::env::var("TERM").unwrap_or("dumb".to_string())));
    let launch = program.built.launch(workshop, &format!("export TERM={terminal}\n{before}"));
    let mut command = Command::new("sh");
    command.args(["-c", &launch.script]).current_dir(launch.folder.unwrap_or_default());
    command
}

fn watch(
    program: &Program,
    workshop: &Workshop,
    seed: u64,
    paint: Paint,
) -> Result<(Findings, Ending)> {
    let mut before = Settings { seed, finds_places: true, is_live: true, ..Settings::default() }
        .commands(program);
    let is_one_screen = io::stdout().is_terminal() && io::stderr().is_terminal();
    if is_one_screen {
        // Through two pipes, the program's lines could reach the screen in the wrong order.
        before += "exec 2>&1\n";
    }
    let mut command = command(program, workshop, &before);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut running = Running(child.context("cannot start sh")?);
    let mut pipes = Pipes::of(&mut running.0)?;
    let mut screen = Screen::new(is_one_screen, paint);
    let mut records = Vec::new();
    while !screen.is_flooded() {
        match pipes.output.recv_timeout(A_PAUSE) {
            Ok(Piece::Text(text)) => screen.print(&text)?,
            Ok(Piece::Mark) => {
                let record = pipes.next_report().and_then(|it| Record::read(&it, &program.code));
                record
                    .into_iter()
                    .try_for_each(|it| show(it, &mut screen, &mut records, &program.code))?;
            }
            Err(RecvTimeoutError::Timeout) => screen.flush()?,
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    let is_flooded = screen.is_flooded();
    screen.finish()?;
    let (reports, stderr) = pipes.finish();
    records.extend(reports.iter().filter_map(|report| Record::read(report, &program.code)));
    let ending = if is_flooded { Ending::Flooded } else { Ending::Exited(running.0.wait()?) };
    Ok((Findings::of(records, stderr, ending, &program.code), ending))
}

/// Of all the waits and answers we keep only the last wait, for a fault that may follow it.
fn show(record: Record, screen: &mut Screen, kept: &mut Vec<Record>, code: &Code) -> Result<()> {
    match (record.event, &record.heap) {
        (Event::Answer, _) => return screen.note_answer(&record.answer),
        (Event::Wait, Some(heap)) => screen.draw(Picture::of(heap, code).lines())?,
        _ => {}
    }
    kept.retain(|earlier| earlier.event != Event::Wait || record.event != Event::Wait);
    kept.push(record);
    Ok(())
}

/// The program is stopped when this is dropped, as it is when our own output closes.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
