//! The results as JSON, and the little that it takes to write JSON.

use super::{Arena, Results};
use crate::bot::with_replay;
use crate::support::is_control;

pub fn render(arena: &Arena, results: &Results) -> String {
    let mut players = Vec::new();
    for (name, standing) in arena.names().iter().zip(&results.standings) {
        let (low, high) = standing.win_interval();
        let percentile = |percent| {
            number(if standing.shot_games() == 0 {
                f64::NAN
            } else {
                standing.percentile(percent) as f64
            })
        };
        let first_forfeit = standing
            .first_forfeit
            .as_ref()
            .map(|(report, command)| string(&with_replay(report, command)));
        players.push(object(&[
            ("name", string(name)),
            ("games", standing.games.to_string()),
            ("wins", number(standing.wins)),
            ("forfeits", standing.forfeits.to_string()),
            ("mean_shots", number(standing.mean_shots())),
            ("ci95", number(standing.ci95())),
            ("ms_per_game", number(standing.ms_per_game())),
            ("worst_move_ms", number(standing.worst_move_ms())),
            ("median_shots", percentile(50)),
            ("p95_shots", percentile(95)),
            ("worst_shots", percentile(100)),
            ("win_share", number(standing.win_share())),
            ("win_share_low", number(low)),
            ("win_share_high", number(high)),
            ("given_up", standing.given_up.to_string()),
            ("first_forfeit", first_forfeit.unwrap_or("null".to_string())),
        ]));
    }
    object(&[
        ("mode", string(arena.rules.mode().name())),
        ("seed", arena.seed.to_string()),
        ("first", arena.first.to_string()),
        ("cut_short", results.cut_short.to_string()),
        ("players", array(&players)),
    ])
}

pub fn object(fields: &[(&str, String)]) -> String {
    let fields: Vec<String> =
        fields.iter().map(|(key, value)| format!("\"{key}\": {value}")).collect();
    enclosed('{', &fields, '}')
}

pub fn array(items: &[String]) -> String {
    enclosed('[', items, ']')
}

fn enclosed(open: char, items: &[String], close: char) -> String {
    format!("{open}\n  {}\n{close}", items.join(",\n").replace('\n', "\n  "))
}

/// Six decimals at most. JSON has no NaN, so a figure without games is `null`.
pub fn number(value: f64) -> String {
    if value.is_finite() { ((value * 1e6).round() / 1e6).to_string() } else { "null".to_string() }
}

pub fn string(text: &str) -> String {
    let mut json = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => json.extend(['\\', c]),
            '\n' => json += "\\n",
            _ if is_control(c) => json += &format!("\\u{:04x}", u32::from(c)),
            _ => json.push(c),
        }
    }
    json + "\""
}
