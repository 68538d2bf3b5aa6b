//! What can be told about one of a student's files without building it.

use super::words::{C_COMMENTS, SCRIPT_COMMENTS, Words};
use super::work::Work;

/// The [`Words::hash`] of each starter that we have ever released. Students may hold any of them,
/// so when a starter changes, add its new hash and keep the old.
const STARTERS: [u64; 5] = [
    0xbb6b_543b_fa43_d84f,
    0x1c96_be51_1349_6554,
    0x97ff_a62c_45fb_a4e1,
    0x7e76_b721_d7f0_9e5f,
    0x13e4_6a6c_b7a2_1630,
];

const TEST_FOLDERS: &str = "test tests";
/// Folders that usually hold what a build has made.
const BUILD_FOLDERS: &str = "build out target dist obj x64";
/// Folders that hold a tool's own files, or other people's packages.
const TOOLS_FOLDERS: &str = "cmakefiles node_modules venv site-packages";
/// An editor names the last version of a file by adding one of these.
const BACKUP_ENDINGS: [&str; 4] = ["~", ".bak", ".orig", ".save"];
/// Scripts that a tool has put in the project.
const TOOLS_SCRIPTS: &str = "gradlew gradlew.bat mvnw mvnw.cmd";

/// The extensions of files that are not programs. We list these, and not the languages, so that a
/// language that we have never heard of is still noticed.
const NOT_CODE: &str = "md txt text rst adoc pdf doc docx odt rtf tex bib html htm css pages \
    pptx xls xlsx ods csv tsv dat data bin in out expected log db pkl npy npz pt \
    png jpg jpeg gif svg bmp ico webp heic mp3 wav mp4 mov drawio dot \
    json xml yml yaml toml ini cfg conf lock properties gradle mk cmake plist iml sln vcxproj \
    filters user cbp layout depend dev win pbxproj xcworkspacedata xcuserstate code-workspace \
    o obj a lib so dylib dll d gch pdb pyc";
const NOT_CODE_NAMES: &str = "readme license licence copying notice authors changelog todo \
    doxyfile pipfile build.gradle.kts settings.gradle.kts";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// C and C++, which may be built together.
    C,
    Header,
    Rust,
    Java,
    Python,
    JavaScript,
    /// A shell script, or any other that begins with `#!`.
    Script,
    Makefile,
    CMake,
    Cargo,
    /// A program that is already built, for Linux or macOS.
    Executable,
    /// Something that a compiler has made and that we cannot start, such as a `.exe` or a `.class`.
    OtherBuilt,
    /// A notebook, a source in a language that we do not build, or anything else unknown.
    Foreign,
    Archive,
    /// A document, a picture, data or settings.
    NotCode,
}

impl Kind {
    pub fn of(name: &str, bytes: &[u8]) -> Kind {
        let name = file_name(name).to_lowercase();
        let extension = extension(&name);
        if is_executable(&name, bytes) {
            return Kind::Executable;
        }
        match (name.as_str(), extension.as_str()) {
            ("makefile" | "gnumakefile", _) => Kind::Makefile,
            ("cmakelists.txt", _) => Kind::CMake,
            ("cargo.toml", _) => Kind::Cargo,
            (_, "c" | "cpp" | "cc" | "cxx") => Kind::C,
            (_, "h" | "hpp" | "hh" | "hxx" | "inc" | "tpp") => Kind::Header,
            (_, "rs") => Kind::Rust,
            (_, "java") => Kind::Java,
            (_, "py") => Kind::Python,
            (_, "js" | "mjs" | "cjs") => Kind::JavaScript,
            (_, "sh") | ("run", _) => Kind::Script,
            (_, "exe" | "class" | "jar") => Kind::OtherBuilt,
            (_, "zip" | "tar" | "tgz" | "gz" | "bz2" | "xz" | "rar" | "7z") => Kind::Archive,
            _ if has_shebang(bytes) => Kind::Script,
            _ if without_txt(&name).is_some() => Kind::Foreign,
            // Windows notes in such a file that another was downloaded.
            _ if name.ends_with("zone.identifier") => Kind::NotCode,
            _ if name.starts_with('.') => Kind::NotCode,
            _ if is_listed(NOT_CODE, &extension) || is_listed(NOT_CODE_NAMES, &name) => {
                Kind::NotCode
            }
            _ if is_compiler_output(bytes) => Kind::OtherBuilt,
            _ => Kind::Foreign,
        }
    }

    pub fn is_source(self) -> bool {
        self.is_compiled() || matches!(self, Kind::Python | Kind::JavaScript | Kind::Script)
    }

    pub fn is_compiled(self) -> bool {
        matches!(self, Kind::C | Kind::Header | Kind::Rust | Kind::Java)
    }

    pub fn is_build_file(self) -> bool {
        matches!(self, Kind::Makefile | Kind::CMake | Kind::Cargo)
    }
}

/// Whose code a file is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// The student's, and perhaps a part of the program.
    Own,
    /// Ours: it differs from a starter only in comments and spacing.
    Starter,
    /// A test, or something that a tool has made.
    SetAside,
}

pub struct Source<'a> {
    /// Its path in the work, such as `src/bot.c`.
    pub name: &'a str,
    pub bytes: &'a [u8],
    pub kind: Kind,
    pub origin: Origin,
    /// Only sources and build files have any.
    pub words: Words,
}

/// Every file of the work that has, or could have, something to do with running it.
pub fn sources_in(work: &Work) -> Vec<Source<'_>> {
    let mut all: Vec<Source> = Vec::new();
    for (name, bytes) in &work.files {
        let mut source = Source::new(name, bytes);
        if is_backup(name, work) {
            source.origin = Origin::SetAside;
        } else if is_astray_in_a_build_folder(&source, work) {
            source.origin = Origin::Own;
        }
        all.push(source);
    }
    all.retain(|source| !matches!(source.kind, Kind::NotCode | Kind::Archive));
    all
}

/// Without the file itself beside it, what looks like a backup may be the only copy of the work.
fn is_backup(name: &str, work: &Work) -> bool {
    let mut originals = BACKUP_ENDINGS.iter().filter_map(|ending| name.strip_suffix(ending));
    originals.any(|original| work.files.contains_key(original))
}

/// A compiler writes no source with a `main`, so one in a folder such as `out` may be the program.
fn is_astray_in_a_build_folder(source: &Source, work: &Work) -> bool {
    let name = source.name;
    let is_a_copy =
        || work.files.iter().any(|(other, bytes)| bytes == source.bytes && !is_set_aside(other));
    source.origin == Origin::SetAside
        && lies_in(name, BUILD_FOLDERS)
        && !is_test(name)
        && !is_in_a_tool_s_folder(name)
        && source.kind.is_compiled()
        && source.has_main()
        && !is_a_copy()
}

impl<'a> Source<'a> {
    fn new(name: &'a str, bytes: &'a [u8]) -> Source<'a> {
        let kind = Kind::of(name, bytes);
        let words = match kind {
            Kind::Python | Kind::Script | Kind::Makefile => Words::of(bytes, SCRIPT_COMMENTS),
            _ if kind.is_source() => Words::of(bytes, C_COMMENTS),
            _ => Words::default(),
        };
        let origin = if STARTERS.contains(&words.hash()) {
            Origin::Starter
        } else if is_set_aside(name) || words.have("org . junit") {
            Origin::SetAside
        } else {
            Origin::Own
        };
        Source { name, bytes, kind, origin, words }
    }

    /// True if it has a `main` function, or a script's test of whether it is the main file.
    pub fn has_main(&self) -> bool {
        match self.kind {
            Kind::Python => self.words.have("__name__ = ="),
            Kind::JavaScript => self.words.have("require . main"),
            _ => self.words.have("main ("),
        }
    }

    /// True if it has a `main` that no `#if` could switch off.
    pub fn always_has_main(&self) -> bool {
        let mut open_conditions = 0;
        for pair in self.words.list().windows(2) {
            match *pair {
                ["#", "if" | "ifdef" | "ifndef"] => open_conditions += 1,
                ["#", "endif"] => open_conditions -= 1,
                ["main", "("] if open_conditions == 0 => return true,
                _ => {}
            }
        }
        false
    }

    /// True if this Python or JavaScript file loads the other one.
    pub fn imports(&self, other: &Source) -> bool {
        if self.kind != other.kind || self.name == other.name {
            return false;
        }
        match self.kind {
            Kind::Python => self.python_imports().contains(&stem(other.name)),
            Kind::JavaScript => self.javascript_imports().contains(&stem(other.name)),
            _ => false,
        }
    }

    /// The names that are joined by dots and commas after each `import`, or before one after `from`.
    fn python_imports(&self) -> Vec<&str> {
        let words = self.words.list();
        let mut names = Vec::new();
        let mut is_in_import = false;
        for pair in words.windows(2) {
            match *pair {
                ["from" | "import", name] => {
                    is_in_import = true;
                    names.push(name);
                }
                ["." | "," | "(", name] if is_in_import => names.push(name),
                [_, "." | ","] | ["as", _] | [_, "as"] => {}
                _ => is_in_import = false,
            }
        }
        names
    }

    /// The names in `require('./x')`, `from './x.js'` and `import './x.js'`.
    fn javascript_imports(&self) -> Vec<&str> {
        let words = self.words.list();
        let mut names = Vec::new();
        for triple in words.windows(3) {
            if let ["require", "(", path] | [_, "from" | "import", path] = *triple {
                names.push(stem(path.trim_matches(['"', '\''])));
            }
        }
        names
    }
}

/// True for the path of a test, or of something that a tool has made.
pub fn is_set_aside(name: &str) -> bool {
    is_test(name)
        || lies_in(name, BUILD_FOLDERS)
        || is_in_a_tool_s_folder(name)
        || is_listed(TOOLS_SCRIPTS, file_name(name))
}

fn is_test(name: &str) -> bool {
    let says_test = |word: &str| is_listed("test tests", &word.to_lowercase());
    stem(name).split(['_', '-', '.']).any(says_test)
        || stem(name).contains("Test")
        || lies_in(name, TEST_FOLDERS)
}

/// On macOS, `cc -g` leaves a folder such as `game.dSYM` beside the program.
pub fn is_in_a_tool_s_folder(name: &str) -> bool {
    lies_in(name, TOOLS_FOLDERS) || name.contains(".dSYM/")
}

fn lies_in(name: &str, folders: &str) -> bool {
    folder_of(name).to_lowercase().split('/').any(|folder| is_listed(folders, folder))
}

/// `bot.py` for `bot.py.txt`. Windows hides extensions, and so Notepad saves a source like that.
pub fn without_txt(name: &str) -> Option<&str> {
    let (shorter, extension) = name.rsplit_once('.')?;
    let is_txt = extension.eq_ignore_ascii_case("txt") && !shorter.to_lowercase().ends_with(".txt");
    (is_txt && Kind::of(shorter, b"").is_source()).then_some(shorter)
}

/// True for any file in the binary formats of Linux and macOS, whichever processor it is for.
fn is_compiler_output(bytes: &[u8]) -> bool {
    let starts: [&[u8]; 4] =
        [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    starts.iter().any(|start| bytes.starts_with(start))
}

/// True if a file that begins like this is a program for Linux or macOS, and not just a part of one.
pub fn is_executable(name: &str, start: &[u8]) -> bool {
    match start {
        // A shared library has the same header as a program that can be loaded anywhere.
        [0x7f, b'E', b'L', b'F', ..] => {
            matches!(start.get(16), Some(2 | 3)) && !name.split('.').skip(1).any(|it| it == "so")
        }
        [0xcf, 0xfa, 0xed, 0xfe, ..] => start.get(12) == Some(&2),
        _ => false,
    }
}

pub fn has_shebang(bytes: &[u8]) -> bool {
    without_byte_order_mark(bytes).starts_with(b"#!")
}

pub fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// `src/` for `src/bot.c`, and nothing for `bot.c`.
pub fn folder_of(name: &str) -> &str {
    &name[..name.len() - file_name(name).len()]
}

pub fn file_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or_default()
}

pub fn stem(name: &str) -> &str {
    file_name(name).rsplit_once('.').map_or(file_name(name), |(stem, _)| stem)
}

pub fn extension(name: &str) -> String {
    file_name(name).rsplit_once('.').map_or("", |(_, extension)| extension).to_lowercase()
}

fn is_listed(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}
