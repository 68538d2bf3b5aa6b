//! Turns a student's work into something that runs: it is unpacked, copied and compiled.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::commands::Commands;
use super::program::{Program, sources_in, zips_to_unpack};
use super::source::Kind;
use super::work::{MOST_FILES, MOST_MIB, Work, entries, is_litter};
use super::workshop::Workshop;
use crate::bot::Launch;
use crate::support::printable;

/// What became of a program that was chosen.
#[derive(Default)]
pub struct Build {
    /// The file to start from.
    pub main: String,
    pub is_starter: bool,
    pub code_hash: u64,
    /// See [`Program::is_the_only_way`].
    pub is_the_only_way: bool,
    pub command: String,
    pub compiler_errors: String,
    /// Why it did not build, or else empty.
    pub failure: String,
    pub launch: Option<Launch>,
}

/// The error for work that needs something which the instructor has not installed.
#[derive(Debug)]
pub struct MissingTool(&'static str);

impl std::fmt::Display for MissingTool {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "not graded: {} is not installed here", self.0)
    }
}

/// An `Err` is not known to be the student's fault, and so must not cost them marks.
pub fn build(work: Work, workshop: &Workshop, time: Duration) -> Result<Build> {
    let work = match zips_to_unpack(&work)[..] {
        [] => work,
        [zip] => unpack(zip, workshop, time)?,
        _ => bail!("it is unclear which of its zips to unpack"),
    };
    let sources = sources_in(&work);
    let program = Program::choose(&sources).map_err(anyhow::Error::msg)?;
    let mut files: BTreeMap<&str, &[u8]> =
        work.files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect();
    for source in &sources {
        files.extend(source.text.iter().map(|text| (source.name.as_str(), text.as_bytes())));
    }
    workshop.fill(files)?;
    let commands = Commands::of(&program);
    require(commands.tool, workshop)?;
    let mut build = Build {
        main: printable(&program.main.name),
        is_starter: program.main.kind == Kind::Starter,
        code_hash: program.code_hash(&work),
        is_the_only_way: program.is_the_only_way(&sources, &work),
        ..Build::default()
    };
    compile(&mut build, commands.builds, workshop, time)?;
    build.launch =
        build.failure.is_empty().then(|| workshop.launch(&format!("exec {}", commands.run)));
    Ok(build)
}

/// Tries the commands until one works. If none does, the first one's errors are kept.
fn compile(
    build: &mut Build,
    commands: Vec<String>,
    workshop: &Workshop,
    time: Duration,
) -> Result<()> {
    let started = Instant::now();
    for command in commands {
        let ending = workshop.run(&command, time.saturating_sub(started.elapsed()))?;
        if ending.status == Some(0) {
            (build.command, build.failure, build.compiler_errors) =
                (command, String::new(), String::new());
            break;
        }
        if build.failure.is_empty() {
            (build.command, build.compiler_errors) = (command, ending.errors);
            build.failure = match ending.status {
                Some(_) => "it does not compile".to_string(),
                None => format!("it did not build within {} s", time.as_secs_f64()),
            };
        }
    }
    Ok(())
}

/// A zip may lie about its size, so we count what really comes out of it before any of that is
/// written. `unzip` itself keeps every file inside the folder that it is given.
fn unpack(zip: &[u8], workshop: &Workshop, time: Duration) -> Result<Work> {
    workshop.fill([("work.zip", zip)])?;
    require("unzip", workshop)?;
    // The empty password stops it from asking for one.
    let (unzip, bytes) = ("unzip -P ''", MOST_MIB << 20);
    let script = format!(
        "[ $(unzip -Z1 work.zip | wc -l) -le {MOST_FILES} ] || exit 101; \
         [ $({unzip} -p work.zip | head -c {} | wc -c) -le {bytes} ] || exit 102; \
         {unzip} -o work.zip -d ../unpacked >/dev/null; [ $? -le 1 ] && chmod -R u+rwx ../unpacked",
        bytes + 1
    );
    match workshop.run(&script, time)?.status {
        Some(0) => {}
        Some(101) => bail!("its zip holds over {MOST_FILES} files"),
        Some(102) => bail!("its zip holds over {MOST_MIB} MiB"),
        _ => bail!("its zip cannot be unpacked: it may be damaged, or need a password"),
    }
    // People often zip the folder that their project is in, and not what it holds.
    let mut top = workshop.folder.join("unpacked");
    while let [only] =
        &entries(&top)?.into_iter().filter(|path| !is_litter(path)).collect::<Vec<_>>()[..]
        && only.is_dir()
        && !only.is_symlink()
    {
        top.clone_from(only);
    }
    let mut work = Work::default();
    work.add(&top, "").map(|()| work)
}

fn require(tool: &'static str, workshop: &Workshop) -> Result<()> {
    match workshop.look_for(tool)?.status {
        Some(0) => Ok(()),
        _ => bail!(MissingTool(tool)),
    }
}
