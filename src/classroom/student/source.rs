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

/// Folders that hold tests, what a build has made, or other people's packages.
const OTHER_FOLDERS: &str =
    "test tests build out target dist obj x64 cmakefiles node_modules venv site-packages";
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
            // Windows hides extensions, and so Notepad saves `bot.py` as `bot.py.txt`.
            (_, "txt") if Kind::of(stem(&name), b"").is_source() => Kind::Foreign,
            _ if name.starts_with('.') => Kind::NotCode,
            _ if is_listed(NOT_CODE, &extension) || is_listed(NOT_CODE_NAMES, &name) => {
                Kind::NotCode
            }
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
    let all = work.files.iter().map(|(name, bytes)| Source::new(name, bytes));
    all.filter(|source| !matches!(source.kind, Kind::NotCode | Kind::Archive)).collect()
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
    let says_test = |word: &str| is_listed("test tests", &word.to_lowercase());
    let is_test = stem(name).split(['_', '-', '.']).any(says_test) || stem(name).contains("Test");
    let is_in_other_folder =
        folder_of(name).to_lowercase().split('/').any(|folder| is_listed(OTHER_FOLDERS, folder));
    is_test || is_in_other_folder || is_listed(TOOLS_SCRIPTS, file_name(name))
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
