//! Chooses the program to run from a student's files.
//!
//! A `run` script settles it. Otherwise we set aside what is not the student's bot, and start from
//! the one file that is left to start from. If there are several, the one called `main` or `bot`
//! counts. We never guess further than that, as grading the wrong file would go unnoticed.

use std::collections::HashSet;

use super::source::{Kind, Language, Source, extension};
use super::work::{Work, hash};
use crate::support::shorten;

/// These say that the student builds in a way of their own, which we do not follow.
const BUILD_FILES: [&str; 7] =
    ["makefile", "cmakelists.txt", "cargo.toml", "pom.xml", "build.gradle", "package.json", ".zip"];

pub struct Program<'a> {
    /// The file to start from.
    pub main: &'a Source,
    /// The files that could be a part of it, `main` included.
    pub sources: Vec<&'a Source>,
    /// The names that those files import or include.
    pub imported: HashSet<&'a str>,
}

impl<'a> Program<'a> {
    /// An `Err` says why a person must decide.
    pub fn choose(all: &'a [Source]) -> Result<Program<'a>, String> {
        if let Some(main) = all.iter().find(|source| source.name == "run") {
            return Ok(Program { main, sources: vec![main], imported: HashSet::new() });
        }
        let could_start = |source: &&Source| match source.language {
            Language::Header => false,
            language => !language.is_compiled() || source.has_main(),
        };
        let Some(kind) = all.iter().filter(could_start).map(|source| source.kind).min() else {
            // A lone source with no `main` is built all the same, so that the compiler can say so.
            let [main] = all else {
                return Err("it holds no program in a known language, and no run script".into());
            };
            return Ok(Program { main, sources: vec![main], imported: HashSet::new() });
        };
        let is_unused = |source: &&Source| ![Kind::Starter, Kind::Binary].contains(&source.kind);
        if let Some(unused) = all.iter().find(is_unused).filter(|_| kind == Kind::Starter) {
            return Err(format!("only the starter can be run, but there is also {}", unused.name));
        }
        let sources: Vec<&Source> =
            all.iter().filter(|source| [Kind::Own, kind].contains(&source.kind)).collect();
        let imported: HashSet<&str> = sources.iter().flat_map(|source| source.imports()).collect();
        let is_imported = |source: &Source| imported.contains(source.import_name());
        let preferences: [&dyn Fn(&Source) -> bool; 5] = [
            &|source| source.stem().eq_ignore_ascii_case("main"),
            &|source| source.has_main() || !is_imported(source),
            &|source| source.stem().eq_ignore_ascii_case("bot"),
            &|source| !is_imported(source),
            &Source::looks_like_a_bot,
        ];
        let mut starts: Vec<&Source> = sources.iter().copied().filter(could_start).collect();
        for is_preferred in preferences {
            if starts.iter().any(|source| is_preferred(source)) {
                starts.retain(|source| is_preferred(source));
            }
        }
        if kind == Kind::Starter {
            starts.truncate(1); // The starters all play alike.
        }
        let [main] = starts[..] else {
            let names: Vec<&str> = starts.iter().map(|source| source.name.as_str()).collect();
            return Err(format!(
                "it is unclear which file to run: {}",
                shorten(&names.join(" or "), 200)
            ));
        };
        Ok(Program { main, sources, imported })
    }

    /// True if there was no other way to build and run the work. Only then is a failure to start
    /// certainly the student's.
    pub fn is_the_only_way(&self, all: &[Source], work: &Work) -> bool {
        let is_rival = |source: &&Source| match source.kind {
            Kind::Starter | Kind::Binary => !self.main.looks_like_a_bot(),
            _ => true,
        };
        let is_build_file =
            |name: &String| BUILD_FILES.iter().any(|file| name.to_lowercase().ends_with(file));
        let stands_alone = !self.main.name.contains('/')
            && all.iter().filter(is_rival).all(|source| source.name == self.main.name)
            && !work.files.keys().any(is_build_file);
        !work.is_partial && (self.main.name == "run" || stands_alone)
    }

    /// This is equal for two students whose programs differ only in comments, spacing and the names
    /// of files. A script or a binary could use any file, so there every byte counts.
    pub fn code_hash(&self, work: &Work) -> u64 {
        let mut hashes: Vec<u64> = match self.main.language {
            Language::Script | Language::Binary => {
                work.files.values().map(|bytes| hash([&bytes[..]])).collect()
            }
            _ => self.sources.iter().map(|source| source.code_hash()).collect(),
        };
        hashes.sort();
        hash([format!("{hashes:?}").as_bytes()])
    }
}

pub fn sources_in(work: &Work) -> Vec<Source> {
    work.files.iter().filter_map(|(name, bytes)| Source::new(name, bytes)).collect()
}

/// The zips in the work, unless the student's own program lies beside them.
pub fn zips_to_unpack(work: &Work) -> Vec<&[u8]> {
    let zips = work.files.iter().filter(|(name, _)| extension(name) == "zip");
    let zips: Vec<&[u8]> = zips.map(|(_, bytes)| &bytes[..]).collect();
    let is_own = |source: &Source| source.kind < Kind::Starter || source.name == "run";
    if zips.is_empty() || sources_in(work).iter().any(is_own) { Vec::new() } else { zips }
}
