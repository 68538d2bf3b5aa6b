//! Finds each student's work, and turns it into something that runs.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::languages::{EXECUTABLE, LANGUAGES, Language, java_class};
use crate::bot::{Launch, Process};
use crate::storage::make_folder;
use crate::support::{read_file, shown, warn};

const DEEPEST_FOLDER: usize = 6;
/// What tools leave beside the work, besides hidden files.
const LITTER: [&str; 5] = ["__MACOSX", "__pycache__", "node_modules", "target", "Thumbs.db"];
/// Gives the scripts of a [`Language`] their names for the arguments.
const NAME_THE_ARGUMENTS: &str = "out=$1 main=$2 class=$3; shift 3; ";

pub struct Submission {
    pub student: OsString,
    /// A file or a folder, as an absolute path.
    pub path: PathBuf,
}

/// Why a submission cannot be played.
pub enum Unplayable {
    /// The student's doing: a reason, and the compiler's words.
    Broken(String, String),
    MissingTool(&'static str),
}

/// One for each file or sub-folder but `out`. Names that would clash keep their extensions.
pub fn submissions(folder: &Path, out: &Path, reserved: &str) -> Result<Vec<Submission>> {
    let listed = fs::canonicalize(folder).and_then(|folder| entries(&folder));
    let (mut found, mut paths) = (
        Vec::<Submission>::new(),
        listed.with_context(|| format!("{}: cannot be read", shown(folder)))?,
    );
    for litter in paths.extract_if(.., |path| {
        is_hidden(path) || path.ends_with(LITTER[0]) || out.starts_with(path)
    }) {
        warn(format_args!("{}: skipped, as it is no student's", shown(&litter)));
    }
    let short = |path: &PathBuf| {
        (if path.is_dir() { path.file_name() } else { path.file_stem() })
            .unwrap_or_default()
            .to_owned()
    };
    let same = |a: &OsStr, b: &OsStr| {
        a.to_string_lossy().to_lowercase() == b.to_string_lossy().to_lowercase()
    };
    for path in &paths {
        let clashes = paths.iter().filter(|other| same(&short(other), &short(path))).count() > 1;
        let mut student =
            if clashes { path.file_name().unwrap_or_default().into() } else { short(path) };
        while student == reserved || found.iter().any(|other| same(&other.student, &student)) {
            student.push("+");
        }
        found.push(Submission { student, path: path.clone() });
    }
    Ok(found)
}

impl Submission {
    /// Changes when the student hands in something else.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        for file in files(&self.path, DEEPEST_FOLDER) {
            let details =
                file.metadata().ok().map(|details| (details.len(), details.modified().ok()));
            (file.file_name(), details).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// Builds it in `out`, an empty folder. An `Err` is our fault, and not the student's.
    pub fn build(&self, out: &Path, time: Duration) -> Result<Result<Launch, Unplayable>> {
        let (language, main, mut sources) = match recognise(&self.path) {
            Ok(found) => found,
            Err(reason) => return Ok(Err(Unplayable::Broken(reason.into(), String::new()))),
        };
        let has_tool =
            Launch { script: format!("command -v {}", language.tool), ..Launch::default() };
        if !run_to_end(&has_tool, time.max(Duration::from_secs(10)))?.0.is_some_and(|passed| passed)
        {
            return Ok(Err(Unplayable::MissingTool(language.tool)));
        }
        let class = (language.tool == "javac").then(|| java_class(&text_of(&main))).flatten();
        let (mut main, mut folder) = (main, self.path.clone());
        if !self.path.is_dir() {
            // A lone file gets a folder of its own, and a name that its compiler accepts.
            let stem = class.as_ref().and_then(|class| class.rsplit('.').next()).unwrap_or("bot");
            folder = out.join("source");
            let copy = folder.join(stem).with_extension(suffix_of(&main));
            make_folder(&folder)?;
            if let Err(error) = fs::copy(&main, &copy) {
                return Ok(Err(Unplayable::Broken(
                    format!("it cannot be read: {error}"),
                    String::new(),
                )));
            }
            (main, sources) = (copy.clone(), vec![copy]);
        }
        let mut arguments: Vec<OsString> =
            vec![out.into(), main.into(), class.unwrap_or_default().into()];
        arguments.extend(sources.into_iter().map(OsString::from));
        let launch = |script: &str, folder: &Path| Launch {
            script: format!("{NAME_THE_ARGUMENTS}{script}"),
            arguments: arguments.clone(),
            folder: Some(folder.into()),
        };
        let (built, errors) = run_to_end(&launch(language.build, out), time)?;
        let errors = errors.replace(&format!("{}/", folder.display()), "");
        Ok(match built {
            Some(true) => Ok(launch(language.run, &folder)),
            Some(false) => Err(Unplayable::Broken("it does not compile".into(), errors)),
            None => Err(Unplayable::Broken(
                format!("it did not build within {} s", time.as_secs_f64()),
                errors,
            )),
        })
    }
}

/// Whether it succeeded, or `None` if it ran out of time; and the end of its stderr.
fn run_to_end(launch: &Launch, time: Duration) -> Result<(Option<bool>, String)> {
    let (started, mut status) = (Instant::now(), None);
    let mut process = Process::start(launch).context("cannot start sh")?;
    while status.is_none() && started.elapsed() < time {
        status = process.exit_status();
    }
    Ok((status.map(|status| status.success()), process.kill()))
}

/// The language, the file to start from, and all the files in that language.
fn recognise(path: &Path) -> Result<(&'static Language, PathBuf, Vec<PathBuf>), &'static str> {
    if path.join("run").is_file() {
        return Ok((&EXECUTABLE, path.join("run"), Vec::new()));
    }
    let all = files(path, DEEPEST_FOLDER);
    let belongs = |language: &Language, file: &Path| match language.suffixes {
        [] => read_file(file, 64)
            .is_ok_and(|bytes| STARTS.iter().any(|start| bytes.starts_with(start))),
        suffixes => suffixes.contains(&suffix_of(file).as_str()),
    };
    for language in LANGUAGES.iter().chain([&EXECUTABLE]) {
        let sources: Vec<PathBuf> =
            all.iter().filter(|file| belongs(language, file)).cloned().collect();
        if !sources.is_empty() {
            let main = main_of(&sources).ok_or(
                "it is unclear which file to run: call it bot or main, or add a run script",
            )?;
            return Ok((language, main, sources));
        }
    }
    Err("it holds no program in a known language, and no run script")
}

/// How a script begins, and a program for Linux or macOS.
const STARTS: [&[u8]; 3] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe"];

/// The only file, or else the only one with a `main`, or else the only one so named.
fn main_of(sources: &[PathBuf]) -> Option<PathBuf> {
    let only = |test: &dyn Fn(&PathBuf) -> bool| match sources
        .iter()
        .filter(|file| test(file))
        .collect::<Vec<_>>()[..]
    {
        [file] => Some(file.clone()),
        _ => None,
    };
    let is_called = |name| {
        move |file: &PathBuf| file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name))
    };
    let has_main = |file: &PathBuf| {
        [" main(", " main (", "__main__"].iter().any(|sign| text_of(file).contains(sign))
    };
    // A script often has no main of its own, while its helpers do, for their tests.
    let is_script = sources
        .iter()
        .all(|file| !["java", "c", "cpp", "cc", "cxx"].contains(&suffix_of(file).as_str()));
    let named = || only(&is_called("main")).or_else(|| only(&is_called("bot")));
    only(&|_| true)
        .or_else(|| named().filter(|_| is_script))
        .or_else(|| only(&has_main))
        .or_else(named)
}

fn text_of(file: &Path) -> String {
    String::from_utf8_lossy(&read_file(file, 1).unwrap_or_default()).into_owned()
}

fn suffix_of(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The plain files at or under `path`. A pipe or a device would block whoever read it.
fn files(path: &Path, depth: usize) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.into()];
    }
    let is_work = |path: &PathBuf| {
        depth > 0
            && !path.is_symlink()
            && !is_hidden(path)
            && !LITTER.iter().any(|name| path.ends_with(name))
    };
    let inside = entries(path).unwrap_or_default().into_iter().filter(is_work);
    inside.flat_map(|path| files(&path, depth - 1)).collect()
}

fn entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| entry.map(|entry| entry.path()));
    let mut paths: Vec<PathBuf> = paths.collect::<Result<_, _>>()?;
    paths.sort();
    Ok(paths)
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
