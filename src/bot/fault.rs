//! Why a bot forfeited, with what its author needs to mend it.

use crate::support::{printable, shorten};

const STDERR_LINES_SHOWN: usize = 8;

#[derive(Clone, Debug)]
pub struct Fault {
    pub reason: String,
    /// True if the referee had to wait out a limit.
    pub slow: bool,
    /// The last lines exchanged: `>` to the bot, `<` from it.
    pub exchange: Vec<String>,
    pub stderr: String,
}

impl Fault {
    /// A fault of which there is no more to tell than the reason.
    pub fn plain(reason: &str) -> Fault {
        Fault {
            reason: reason.to_string(),
            slow: false,
            exchange: Vec::new(),
            stderr: String::new(),
        }
    }

    /// The whole story, under a headline such as `Ann forfeits game 3`.
    pub fn report(&self, headline: &str, replay_command: &str) -> String {
        let mut report = format!("{headline}: {}\n", self.reason);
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
        report + "  Replay: " + replay_command
    }
}
