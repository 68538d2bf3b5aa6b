//! What can be told about one file of a program without building it.

use super::work::hash;

/// The [`Source::code_hash`] of each starter bot that we have ever released. Students may hold any
/// of them, so when a starter changes, add its new hash and keep the old.
const STARTERS: [u64; 4] =
    [0xbb6b_543b_fa43_d84f, 0x1c96_be51_1349_6554, 0x97ff_a62c_45fb_a4e1, 0x7e76_b721_d7f0_9e5f];
/// Folders that hold tests, what a build has made, or other people's packages.
#[rustfmt::skip]
const NOT_THE_BOT: [&str; 10] = [
    "test", "tests", "build", "out", "target", "dist", "cmakefiles",
    "node_modules", "venv", "site-packages",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    /// C and C++, which may be built together.
    C,
    Header,
    Rust,
    Java,
    Python,
    JavaScript,
    /// A shell script, or any other that begins with `#!`.
    Script,
    /// A program that is already built, for Linux or macOS.
    Binary,
}

impl Language {
    pub fn of(name: &str, bytes: &[u8]) -> Option<Language> {
        let start = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        Some(match extension(name).as_str() {
            "c" | "cpp" | "cc" | "cxx" => Language::C,
            "h" | "hpp" | "hh" | "hxx" => Language::Header,
            "rs" => Language::Rust,
            "java" => Language::Java,
            "py" => Language::Python,
            "js" | "mjs" | "cjs" => Language::JavaScript,
            "sh" => Language::Script,
            _ if matches!(start, [0x7f, b'E', b'L', b'F', ..] | [0xcf, 0xfa, 0xed, 0xfe, ..]) => {
                Language::Binary
            }
            _ if name == "run" || start.starts_with(b"#!") => Language::Script,
            _ => return None,
        })
    }

    pub fn is_compiled(self) -> bool {
        matches!(self, Language::C | Language::Header | Language::Rust | Language::Java)
    }
}

/// How likely a file is to be the student's bot, with the likeliest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Own,
    /// Beside real sources, a script usually builds or tests them.
    Script,
    Starter,
    /// A test, or something in a build folder.
    SetAside,
    Binary,
}

pub struct Source {
    pub name: String,
    pub language: Language,
    /// The text as compilers and shells want it: UTF-8, with plain line ends. `None` for a binary.
    pub text: Option<String>,
    pub kind: Kind,
    /// The words and signs of the text, one on each line, without its comments.
    words: String,
}

impl Source {
    pub fn new(name: &str, bytes: &[u8]) -> Option<Source> {
        let language = Language::of(name, bytes)?;
        let text = (!bytes.contains(&0)).then(|| {
            String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n")
        });
        let words = words_of(text.as_deref().unwrap_or_default(), language);
        let mut source = Source { name: name.into(), language, text, kind: Kind::Own, words };
        source.kind = match language {
            Language::Binary => Kind::Binary,
            _ if STARTERS.contains(&source.code_hash()) => Kind::Starter,
            _ if source.is_test() || source.is_in_other_folder() => Kind::SetAside,
            Language::Script => Kind::Script,
            _ => Kind::Own,
        };
        Some(source)
    }

    /// This stays the same when only comments and spacing change.
    pub fn code_hash(&self) -> u64 {
        hash([self.words.as_bytes()])
    }

    pub fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    pub fn stem(&self) -> &str {
        self.file_name().rsplit_once('.').map_or(self.file_name(), |(stem, _)| stem)
    }

    pub fn has_main(&self) -> bool {
        self.find("main (").is_some() || self.words.contains("__main__")
    }

    /// True if it has a `main` that no `#if` could switch off, or is a script that knows the
    /// protocol's `fire`.
    pub fn looks_like_a_bot(&self) -> bool {
        if !self.language.is_compiled() {
            return self.has_main() || self.words.contains("fire");
        }
        let before_main = self.find("main (").map(|at| &self.words[..at]);
        before_main.is_some_and(|it| it.matches("#\nif").count() == it.matches("#\nendif").count())
    }

    /// The names in its `#include`, `import` and `require` lines, but for its own.
    pub fn imports(&self) -> impl Iterator<Item = &str> {
        let signs = ["include", "import ", "require(", "} from "];
        let lines = self.text.iter().flat_map(|text| text.lines());
        let lines = lines.filter(move |line| signs.iter().any(|sign| line.contains(sign)));
        let separators = if self.language.is_compiled() { " \t\"<>/" } else { " \t\"'(),;./" };
        let names = lines.flat_map(move |line| line.split(move |c| separators.contains(c)));
        names.filter(|&name| name != self.import_name())
    }

    /// What another file would call it: `board.c` in C, but `board` in Python.
    pub fn import_name(&self) -> &str {
        if self.language.is_compiled() { self.file_name() } else { self.stem() }
    }

    /// The name that Java wants for this file, and the full name of its class that has `main`.
    pub fn java_names(&self) -> (String, String) {
        let words: Vec<&str> = self.words.lines().collect();
        let (mut depth, mut is_public, mut public, mut current, mut main) =
            (0, false, None, None, None);
        for pair in words.windows(2) {
            match *pair {
                ["{", _] => depth += 1,
                ["}", _] => depth -= 1,
                ["public", _] if depth == 0 => is_public = true,
                ["class" | "interface" | "enum" | "record", name] if depth == 0 => {
                    current = Some(name);
                    public = public.or(current.filter(|_| is_public));
                }
                ["main", "("] => main = main.or(current),
                _ => {}
            }
        }
        let after_package = words.iter().skip_while(|&&word| word != "package").skip(1);
        let package: String = after_package.take_while(|&&word| word != ";").copied().collect();
        let main = main.unwrap_or(self.stem());
        let class = if package.is_empty() { main.to_string() } else { format!("{package}.{main}") };
        (format!("{}.java", public.unwrap_or(main)), class)
    }

    /// Where these words, given with spaces between them, first follow one another.
    fn find(&self, phrase: &str) -> Option<usize> {
        self.words.find(&format!("\n{}\n", phrase.replace(' ', "\n")))
    }

    fn is_test(&self) -> bool {
        let says_test = |word: &str| ["test", "tests"].contains(&word.to_lowercase().as_str());
        self.stem().split(['_', '-', '.']).any(says_test)
            || self.stem().contains("Test")
            || self.find("org . junit").is_some()
    }

    fn is_in_other_folder(&self) -> bool {
        self.name.to_lowercase().rsplit('/').skip(1).any(|folder| NOT_THE_BOT.contains(&folder))
    }
}

pub fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_lowercase()
}

fn words_of(text: &str, language: Language) -> String {
    let comments: &[(&str, &str)] = match language {
        Language::Python | Language::Script => &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''")],
        _ => &[("//", "\n"), ("/*", "*/")],
    };
    let (mut words, mut rest) = ("\n".to_string(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        if let Some((open, close)) = comments.iter().find(|(open, _)| rest.starts_with(open)) {
            rest = rest[open.len()..].split_once(close).map_or("", |(_, after)| after);
        } else {
            let (word, after) = rest.split_at(word_length(first, rest).unwrap_or(rest.len()));
            words.extend([word, "\n"]);
            rest = after;
        }
        rest = rest.trim_start();
    }
    words
}

/// A word is a name or number, a string in quotes, or one sign. `None` if it runs to the end.
fn word_length(first: char, text: &str) -> Option<usize> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    if is_in_name(first) {
        return text.find(|c| !is_in_name(c));
    }
    if first != '"' && first != '\'' {
        return Some(first.len_utf8());
    }
    let mut is_escaped = false;
    let ends_the_string = |c| {
        let ends = c == '\n' || (c == first && !is_escaped);
        is_escaped = c == '\\' && !is_escaped;
        ends
    };
    Some(text[1..].find(ends_the_string)? + 2)
}
