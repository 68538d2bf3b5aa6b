//! How each language is built and run.

/// In a script, `$out` is a folder for what is built, `$main` the file to start from, `$class`
/// its Java class, and `$@` every source file.
pub struct Language {
    pub suffixes: &'static [&'static str],
    /// What the instructor must have installed.
    pub tool: &'static str,
    pub build: &'static str,
    pub run: &'static str,
}

const BUILT: &str = r#"exec "$out/bot""#;

#[rustfmt::skip]
pub const LANGUAGES: [Language; 7] = [
    Language { suffixes: &["cpp", "cc", "cxx"], tool: "c++", build: r#"c++ -O2 -o "$out/bot" "$@""#, run: BUILT },
    Language { suffixes: &["c"], tool: "cc", build: r#"cc -O2 -o "$out/bot" -x c "$@" -lm"#, run: BUILT },
    Language { suffixes: &["rs"], tool: "rustc", build: r#"rustc -O --edition 2021 --crate-name bot -o "$out/bot" "$main""#, run: BUILT },
    Language { suffixes: &["java"], tool: "javac", build: r#"javac -encoding UTF-8 -d "$out" "$@""#, run: r#"exec java -cp "$out" "$class""# },
    Language { suffixes: &["py"], tool: "python3", build: "", run: r#"exec python3 -B "$main""# },
    Language { suffixes: &["js", "mjs"], tool: "node", build: "", run: r#"exec node "$main""# },
    Language { suffixes: &["sh"], tool: "sh", build: "", run: EXECUTABLE.run },
];

/// A program or a script. Course sites drop the permission to run it, so then a copy is run.
pub const EXECUTABLE: Language = Language {
    suffixes: &[],
    tool: "sh",
    build: "",
    run: r#"[ -x "$main" ] && exec "$main"; cp "$main" "$out/bot" && chmod u+x "$out/bot" && exec "$out/bot""#,
};

/// The class that a Java file is named for, with its package.
pub fn java_class(source: &str) -> Option<String> {
    // Nested classes are indented, so a line that is not says which one counts.
    let declared = |start: &str| {
        let line =
            source.lines().find(|line| line.starts_with(start) && line.contains("class "))?;
        let mut words =
            line.split_once("class ")?.1.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.find(|word| !word.is_empty())
    };
    let class = ["public ", "class ", "final "].into_iter().find_map(declared)?;
    let package =
        source.lines().find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
    Some(package.map_or(class.to_string(), |package| format!("{}.{class}", package.trim())))
}
