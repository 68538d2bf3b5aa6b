//! Measures every figure in the docs. `make bench` runs all parts, `make bench PARTS=solo` one.

mod admiral;
mod attackers;
mod hunters;
mod melee;
mod placing;
mod processes;
mod reader;
mod sparring;
mod strength;
mod trial;
mod worst;

use std::io::{self, Write};

/// No tuning was done on this seed.
pub const SEED: u64 = 7_391_406;

const PARTS: &[(&str, fn())] = &[
    ("start", processes::start),
    ("junk", processes::junk),
    ("solo", strength::solo),
    ("casual", strength::casual),
    ("cost", strength::cost),
    ("styles", strength::styles),
    ("large", strength::large),
    ("house", strength::house),
    ("jobs", processes::jobs),
    ("first-game", admiral::first_game),
    ("attackers", admiral::attackers),
    ("learning", admiral::learning),
    ("matches", admiral::matches),
    ("exploiters", admiral::exploiters),
    ("other-fleets", admiral::other_fleets),
    ("admiral-cost", admiral::cost),
    ("admiral-memory", processes::admiral_memory),
    ("long-match", processes::long_match),
    ("melee", melee::expert),
    ("melee-admiral", melee::admiral),
    ("melee-others", melee::other_games),
    ("melee-readers", melee::readers),
    ("melee-speed", melee::speed),
    ("grading", processes::grading),
    ("testing", processes::testing),
    ("referee", processes::referee),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this program too, but without --bench.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let wanted: Vec<&String> =
        arguments.iter().filter(|argument| !argument.starts_with('-')).collect();
    if let Some(unknown) = wanted.iter().find(|&&name| !PARTS.iter().any(|(part, _)| part == name))
    {
        let names: Vec<&str> = PARTS.iter().map(|&(name, _)| name).collect();
        eprintln!("there is no part called {unknown}; the parts are {}", names.join(" "));
        std::process::exit(2);
    }
    for &(name, measure) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|&part| part == name) {
            say(format!("\n## {name}"));
            measure();
        }
    }
}

pub fn say(line: String) {
    if writeln!(io::stdout(), "{line}").is_err() {
        std::process::exit(0);
    }
}
