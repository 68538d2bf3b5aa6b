//! Unpacks the zip and tar files in a student's work, with the system's `unzip` and `tar`.

use std::time::Duration;

use anyhow::anyhow;

use super::problem::{Problem, ProblemKind};
use super::program::name_list;
use super::source::{Kind, Origin, Source, extension, is_set_aside, sources_in};
use super::tools::require;
use super::work::{MOST_FILES, MOST_MIB, Work, entries, is_litter};
use super::workshop::Workshop;

/// Archives may hold archives, without end if someone is being clever.
const MOST_ARCHIVES: usize = 10;
const TOO_MANY_FILES: i32 = 101;
const TOO_LARGE: i32 = 102;
const INCOMPLETE: i32 = 103;

/// The status of `unzip` says little: 1 may mean that it has skipped a locked file, and 2 only that
/// the zip is a little unusual. So every entry must pass its test, and every file must come out. The
/// empty password stops `unzip` from asking for one.
const UNZIP: &str = r#"listed=$(unzip -Z1 packed 2>/dev/null | wc -l)
    files=$(unzip -Z1 packed 2>/dev/null | grep -acv '[/\\]$')
    sound=$(unzip -P '' -t packed 2>/dev/null | grep -ac '^ *testing: .* OK$')
    [ $listed -gt 0 ] && [ $sound -eq $listed ] || exit 1
    unzip -q -P '' -o packed -d ../out; [ $? -le 2 ] && chmod -R u+rwx ../out || exit 1
    [ $(find ../out ! -type d -print0 | tr -cd '\0' | wc -c) -eq $files ] || exit $incomplete"#;
const UNTAR: &str = "tar -xof packed -C ../out && chmod -R u+rwx ../out";

pub struct Unpacker<'a> {
    workshop: &'a Workshop<'a>,
    /// The time for each archive.
    time: Duration,
    opened: usize,
}

impl<'a> Unpacker<'a> {
    pub fn new(workshop: &'a Workshop, time: Duration) -> Unpacker<'a> {
        Unpacker { workshop, time, opened: 0 }
    }

    /// Unpacks the work, unless a person has `decided` on a file in it. A file in an archive is
    /// named as in `new.zip/bot.c`, and `new.zip` alone stands for all that it holds. Returns the
    /// work, and the name that the decided file has there.
    pub fn unpack_as_decided<'name>(
        &mut self,
        work: Work,
        decided: Option<&'name str>,
    ) -> Result<(Work, Option<&'name str>), Problem> {
        for (name, bytes) in archives_in(&work) {
            let rest = decided.and_then(|decided| decided.strip_prefix(name));
            if let Some(rest) = rest.filter(|rest| rest.is_empty() || rest.starts_with('/')) {
                let inside = self.open(name, bytes)?;
                return self.unpack_as_decided(inside, rest.strip_prefix('/'));
            }
        }
        Ok((self.unpack(work)?, decided))
    }

    /// If all the student's code is in one archive, its files join the work. Code in any other
    /// archive is a rival: we cannot know which of two versions is the one to grade.
    fn unpack(&mut self, mut work: Work) -> Result<Work, Problem> {
        let mut packed: Vec<(String, Work)> = Vec::new();
        // Each with the name of its archive.
        let mut rivals: Vec<(String, String)> = Vec::new();
        for (name, bytes) in archives_in(&work) {
            match self.open(name, bytes).and_then(|inside| self.unpack(inside)) {
                Ok(inside) => packed.push((name.to_string(), inside)),
                Err(problem) if problem.kind != ProblemKind::Failed => return Err(problem),
                Err(problem) => rivals.push((name.into(), format!("{name} ({})", problem.cause))),
            }
        }
        let loose = own_code(&work);
        let mut versions: Vec<String> = loose.iter().map(|it| it.name.to_string()).collect();
        let has_no_loose_code = loose.iter().all(|source| source.name == "run");
        if packed.len() > 1 || !has_no_loose_code {
            packed.retain(|(_, inside)| adds_anything(inside, &loose));
        }
        if packed.len() == 1 && has_no_loose_code {
            let (name, inside) = packed.remove(0);
            merge(&mut work, inside);
            versions.push(name);
        }
        for (name, inside) in packed {
            let code = own_code(&inside).into_iter().map(|source| source.name.to_string());
            let files = code.chain(inside.rivals.clone());
            rivals.extend(files.map(|file| (name.clone(), format!("{name}/{file}"))));
            let files = inside.files.into_iter().chain(inside.packed_rivals);
            work.packed_rivals.extend(files.map(|(file, bytes)| (format!("{name}/{file}"), bytes)));
        }

        // An archive at the top was handed in on purpose, so it may replace even a Makefile beside it.
        let has_a_rival_at_the_top = rivals.iter().any(|(archive, _)| !archive.contains('/'));
        versions.extend(rivals.iter().map(|(_, rival)| rival.clone()));
        if has_a_rival_at_the_top && versions.len() > 1 {
            let names = name_list(versions);
            work.ambiguity =
                Some(format!("it may hold more than one version of the work: {names}"));
        }
        work.rivals.extend(rivals.into_iter().map(|(_, rival)| rival));
        Ok(work)
    }

    /// An archive may lie about its size, so we count what really comes out of it before any of that
    /// is written. Both tools keep every file inside the folder that they are given.
    fn open(&mut self, name: &str, bytes: &[u8]) -> Result<Work, Problem> {
        self.opened += 1;
        if self.opened > MOST_ARCHIVES {
            return Err(Problem::unclear(&format!("it holds over {MOST_ARCHIVES} archives")));
        }
        let (tool, list, print, extract) = match extension(name).as_str() {
            "zip" => ("unzip", "unzip -Z1 packed", "unzip -P '' -p packed", UNZIP),
            "rar" | "7z" => return Err(anyhow!("only zip and tar files can be opened").into()),
            _ => ("tar", "tar -tf packed", "tar -xOf packed", UNTAR),
        };
        require(self.workshop.machine, tool)?;
        self.workshop.fill([("packed", bytes)])?;
        let most_bytes = MOST_MIB << 20;
        let script = format!(
            "[ $({list} | head -n {} | wc -l) -le {MOST_FILES} ] || exit {TOO_MANY_FILES}
             [ $({print} | head -c {} | wc -c) -le {most_bytes} ] || exit {TOO_LARGE}
             incomplete={INCOMPLETE}
             {extract}",
            MOST_FILES + 1,
            most_bytes + 1
        );
        match self.workshop.run_tool(&script, self.time)?.exit_code() {
            Some(0) => {}
            Some(TOO_MANY_FILES) => return Err(anyhow!("it holds over {MOST_FILES} files").into()),
            Some(TOO_LARGE) => return Err(anyhow!("it holds over {MOST_MIB} MiB").into()),
            Some(INCOMPLETE) => {
                return Err(anyhow!("it cannot be unpacked: two of its files have one name").into());
            }
            _ => return Err(anyhow!("it cannot be unpacked: it may be damaged or locked").into()),
        }
        // People often pack the folder that their project is in, and not what it holds.
        let mut top = self.workshop.out();
        loop {
            let mut inside = entries(&top)?;
            inside.retain(|path| !is_litter(path));
            match &inside[..] {
                [only] if only.is_dir() && !only.is_symlink() => top.clone_from(only),
                _ => break,
            }
        }
        let mut work = Work::default();
        work.add(&top, "")?;
        Ok(work)
    }
}

fn archives_in(work: &Work) -> Vec<(&str, &[u8])> {
    let mut archives = Vec::new();
    for (name, bytes) in &work.files {
        let is_at_the_top = !name.contains('/');
        if Kind::of(name, bytes) == Kind::Archive && (is_at_the_top || !is_set_aside(name)) {
            archives.push((name.as_str(), bytes.as_slice()));
        }
    }
    archives
}

/// False for an archive that holds only data, or only copies of the `loose` code beside it.
fn adds_anything(inside: &Work, loose: &[Source]) -> bool {
    let is_new = |source: &Source| !loose.iter().any(|other| other.bytes == source.bytes);
    own_code(inside).iter().any(is_new) || !inside.rivals.is_empty()
}

fn own_code(work: &Work) -> Vec<Source<'_>> {
    sources_in(work).into_iter().filter(|source| source.origin == Origin::Own).collect()
}

/// Adds an archive's files to the work. A `run` script beside the archive stays in charge.
fn merge(work: &mut Work, mut inside: Work) {
    if work.files.contains_key("run") {
        inside.files.remove("run");
    }
    work.files.append(&mut inside.files);
    work.rivals.append(&mut inside.rivals);
    work.packed_rivals.append(&mut inside.packed_rivals);
    work.ambiguity = work.ambiguity.take().or(inside.ambiguity);
}
