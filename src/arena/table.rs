//! The results for people: a ranking, and a histogram for each player.

use super::{Arena, Results, Standing};
use crate::formats::Rule;
use crate::game::Mode;
use crate::support::{name_of, pad, plural, width};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const MOST_BINS: usize = 30;

/// What was played. It leaves out the seed, as students may see it.
pub fn heading(arena: &Arena, results: &Results) -> String {
    let size = arena.rules.size();
    let layouts = arena.layout.map_or("own".to_string(), name_of);
    let matches = arena.match_length.map(|of| format!("in matches of {of} ")).unwrap_or_default();
    let house: String = Rule::house(arena.rules)
        .into_iter()
        .map(|rule| format!(", {}", &rule.option()[2..]))
        .collect();
    let mut heading = format!(
        "{}: {} {}{matches}on {size}x{size}, {}, {layouts} layouts{house}",
        arena.rules.mode().name(),
        plural(arena.games as usize, "game"),
        if arena.rules.mode() == Mode::Duel { "a pair " } else { "" },
        plural(arena.fleet.len(), "ship"),
    );
    if results.cut_short {
        heading += "\nThe total time ran out. These are the results so far.";
    }
    heading
}

pub fn render(arena: &Arena, results: &Results) -> String {
    let badness = |standing: &Standing| match (standing.games, arena.rules.mode()) {
        (0, _) => f64::INFINITY,
        (_, Mode::Solo) => standing.mean_shots(),
        _ => -standing.win_share(),
    };
    let names = arena.shown_names();
    let standings = &results.standings;
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.sort_by(|&a, &b| badness(&standings[a]).total_cmp(&badness(&standings[b])));
    let ranked: Vec<(String, &Standing)> =
        order.iter().map(|&player| (names[player].clone(), &standings[player])).collect();

    let mut sections = vec![format!("{}\nSeed: {}", heading(arena, results), arena.seed)];
    if arena.rules.mode() != Mode::Solo {
        sections.push(columns(&ranked, &["Win share", "95% interval", "Wins"], win_cells));
    }
    if arena.rules.mode() == Mode::Duel && order.len() > 2 {
        sections.push(head_to_head(&order, &names, results));
    }
    let titles = ["Mean shots (95%)", "Median", "95th", "Worst", "Games", "Forfeits"];
    sections.push(columns(&ranked, &titles, shot_cells));
    sections.push(histograms(&ranked));
    sections.join("\n\n")
}

/// The percentage that each row won against each column. Columns go by rank, to stay narrow.
fn head_to_head(order: &[usize], names: &[String], results: &Results) -> String {
    let mut rows = vec![(
        "Wins against, %".to_string(),
        (1..=order.len()).map(|rank| rank.to_string()).collect(),
    )];
    for (rank, &player) in (1..).zip(order) {
        let cell = |&rival: &usize| match &results.head_to_head[player][rival] {
            standing if standing.games == 0 => "-".to_string(),
            standing => format!("{:.0}", 100.0 * standing.win_share()),
        };
        rows.push((format!("{rank} {}", names[player]), order.iter().map(cell).collect()));
    }
    aligned(&rows)
}

fn win_cells(standing: &Standing) -> Vec<String> {
    let (low, high) = standing.win_interval();
    let [share, low, high] = [standing.win_share(), low, high].map(|share| 100.0 * share);
    vec![format!("{share:.1}%"), format!("{low:.1} to {high:.1}"), format!("{:.1}", standing.wins)]
}

fn shot_cells(standing: &Standing) -> Vec<String> {
    let mut cells = vec![format!("{:.2} ± {:.2}", standing.mean_shots(), standing.ci95())];
    cells.extend([50, 95, 100].map(|percent| standing.percentile(percent).to_string()));
    if standing.shot_games() == 0 {
        cells.fill("-".to_string());
    }
    cells.extend([standing.games, standing.forfeits].map(|count| count.to_string()));
    cells
}

/// Times, and how the games spread over one scale of shots that all players share.
fn histograms(ranked: &[(String, &Standing)]) -> String {
    let fewest = ranked
        .iter()
        .filter_map(|(_, standing)| standing.histogram.iter().position(|&games| games > 0))
        .min();
    let most = ranked.iter().map(|(_, standing)| standing.percentile(100)).max();
    let fewest = fewest.unwrap_or(0);
    let most = most.unwrap_or(0);
    let bin = (most - fewest + 1).div_ceil(MOST_BINS);
    let scale = format!("Shots, {fewest} to {most}");
    let columns_wide = (most - fewest + 1).div_ceil(bin).max(scale.len());
    columns(ranked, &["ms a game", "Worst move ms", &pad(&scale, columns_wide)], |standing| {
        let bins: Vec<u64> = standing
            .histogram
            .get(fewest..)
            .unwrap_or_default()
            .chunks(bin)
            .map(|games| games.iter().sum())
            .collect();
        let tallest = bins.iter().copied().max().unwrap_or(1);
        let bar =
            |&games: &u64| if games == 0 { ' ' } else { BARS[(games * 7 / tallest) as usize] };
        let bars = pad(&bins.iter().map(bar).collect::<String>(), columns_wide);
        let game = standing.ms_per_game();
        let worst = standing.worst_move_ms();
        vec![format!("{game:.2}"), format!("{worst:.2}"), bars]
    })
}

fn columns(
    ranked: &[(String, &Standing)],
    titles: &[&str],
    cells: impl Fn(&Standing) -> Vec<String>,
) -> String {
    let mut rows = vec![(
        "Player".to_string(),
        titles.iter().map(|title| title.to_string()).collect::<Vec<_>>(),
    )];
    for (name, standing) in ranked {
        rows.push((
            name.clone(),
            if standing.games == 0 { vec!["-".to_string(); titles.len()] } else { cells(standing) },
        ));
    }
    aligned(&rows)
}

/// Names on the left, and each column of figures aligned on the right.
fn aligned(rows: &[(String, Vec<String>)]) -> String {
    let name_width = rows.iter().map(|(name, _)| width(name)).max().unwrap_or(0);
    let mut lines: Vec<String> = rows.iter().map(|(name, _)| pad(name, name_width)).collect();
    for column in 0..rows[0].1.len() {
        let column_width = rows.iter().map(|(_, cells)| width(&cells[column])).max().unwrap_or(0);
        for (line, (_, cells)) in lines.iter_mut().zip(rows) {
            *line += &format!("  {:>column_width$}", cells[column]);
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}
