//! Why a bot forfeited, with what its author needs to mend it.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use crate::formats::Rule;
use crate::game::looks_like_square;
use crate::support::{first_word, printable, shorten};

const STDERR_LINES_SHOWN: usize = 8;

/// Every way that a bot can fail.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    TimedOut(Duration),
    /// It timed out on its first answer.
    SlowStart(Duration),
    LongLine,
    /// It does not read its input. `waited` is true if the input filled up and we had to wait, and
    /// false if the bot closed it.
    NotReading {
        waited: bool,
    },
    Exited(ExitStatus),
    ExitedAfterAGame,
    ExitedLeavingAChild(ExitStatus),
    ClosedOutput,
    IllegalLayout(String),
    IllegalShot(String),
    GivenUp,
}

impl Cause {
    /// True if the referee had to wait out a limit.
    pub fn is_slow(&self) -> bool {
        matches!(
            self,
            Cause::TimedOut(_)
                | Cause::SlowStart(_)
                | Cause::ExitedLeavingAChild(_)
                | Cause::NotReading { waited: true }
        )
    }

    /// Adds advice if the answer does not even look like a square, as it is then probably a
    /// debugging message.
    pub fn with_advice(self, answer: &str) -> Cause {
        let advice = "; print your own messages to stderr, as stdout is for answers alone";
        match self {
            _ if looks_like_square(answer) || looks_like_square(first_word(answer).0) => self,
            Cause::IllegalLayout(why) => Cause::IllegalLayout(why + advice),
            Cause::IllegalShot(why) => Cause::IllegalShot(why + advice),
            _ => self,
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Cause::TimedOut(allowed) => {
                let advice = "did it end its answer with a newline and flush its output?";
                write!(f, "timed out after {} s; {advice}", allowed.as_secs_f64())
            }
            Cause::SlowStart(allowed) => {
                let advice = "either it starts too slowly (see --start-time), or it did not flush a whole line";
                write!(
                    f,
                    "timed out after {} s, before its first answer; {advice}",
                    allowed.as_secs_f64()
                )
            }
            Cause::ExitedLeavingAChild(status) => write!(
                f,
                "it exited without answering ({status}), and a child kept its output open"
            ),
            Cause::LongLine => write!(f, "it wrote a line longer than 4 KiB"),
            Cause::NotReading { .. } => write!(f, "it does not read its input"),
            Cause::Exited(status) => write!(f, "it crashed or exited without answering ({status})"),
            Cause::ExitedAfterAGame => {
                write!(f, "it exited after its last game, but one process must play many")
            }
            Cause::ClosedOutput => write!(f, "it closed its output without answering"),
            Cause::IllegalLayout(why) => write!(f, "illegal layout: {why}"),
            Cause::IllegalShot(why) => write!(f, "illegal shot: {why}"),
            Cause::GivenUp => write!(f, "not played: the bot kept failing, and was given up on"),
        }
    }
}

/// A fault's report, with the command that brings it about again.
pub fn with_replay(report: &str, command: &str) -> String {
    format!("{report}\n  Replay: {command}")
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub cause: Cause,
    /// The house rules of the game. The report names them, because a bot that does not know one
    /// ignores its line and plays the wrong game.
    pub house_rules: Vec<Rule>,
    /// True if it failed at the first question of a later game, so that the game before may be to
    /// blame.
    pub after_a_game: bool,
    /// The last lines exchanged: `>` to the bot, `<` from it.
    pub exchange: Vec<String>,
    pub stderr: String,
}

impl Fault {
    pub const GIVEN_UP: Fault = Fault {
        cause: Cause::GivenUp,
        house_rules: Vec::new(),
        after_a_game: false,
        exchange: Vec::new(),
        stderr: String::new(),
    };

    /// The cause, on one line.
    pub fn reason(&self) -> String {
        let lines: Vec<String> =
            self.house_rules.iter().map(|rule| format!("\"{rule}\"")).collect();
        if lines.is_empty() {
            self.cause.to_string()
        } else {
            format!(
                "{} (this game has house rules: does the bot act on {}?)",
                self.cause,
                lines.join(" and ")
            )
        }
    }

    /// The full report, under a headline such as `Ann forfeits game 3`.
    pub fn report(&self, headline: &str) -> String {
        let mut report = format!("{headline}: {}\n", self.reason());
        let exchange: Vec<&str> = self.exchange.iter().map(String::as_str).collect();
        let stderr: Vec<&str> = self.stderr.lines().collect();
        let stderr = &stderr[stderr.len().saturating_sub(STDERR_LINES_SHOWN)..];
        for (heading, lines) in
            [("Last lines (> to the bot, < from it)", &exchange[..]), ("End of its stderr", stderr)]
        {
            if !lines.is_empty() {
                report += &format!("  {heading}:\n");
            }
            for line in lines {
                report += &format!("    {}\n", shorten(&printable(line), 1_000));
            }
        }
        report.trim_end().to_string()
    }
}
