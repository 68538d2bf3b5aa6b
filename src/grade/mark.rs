//! What we know about one student's work, and the note in which that is kept between runs.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use super::score::Figures;
use super::work::{entries, name_of_file};

/// Its texts are safe to print, and so each is one line.
#[derive(Default)]
pub struct Mark {
    /// `None` if there is no score yet.
    pub figures: Option<Figures>,
    /// What full marks were when the feedback was written.
    pub max_score: f64,
    /// This is equal for two students' identical work. It is 0 if there is nothing to compare.
    pub code_hash: u64,
    /// The first thing that went wrong.
    pub note: String,
    /// The file that was started.
    pub ran: String,
    /// Why a person should look.
    pub review: String,
}

impl Mark {
    /// The mark on one line, for the instructor to watch.
    pub fn summary(&self) -> String {
        let score = self.figures.iter().map(|figures| figures.score(self.max_score).to_string());
        let texts = [&self.note, &self.review].into_iter().filter(|text| !text.is_empty());
        let held = (self.figures.is_none() && !self.review.is_empty()).then(|| "held".to_string());
        score.chain(held).chain(texts.cloned()).collect::<Vec<_>>().join(", ")
    }

    /// The note to keep, if there is a score.
    pub fn text(&self) -> Option<String> {
        let Mark { figures, max_score, code_hash, note, ran, review } = self;
        let Figures { skill, mean_shots, ci95, games, forfeits } = figures.as_ref()?;
        let numbers = format!("{code_hash} {skill} {mean_shots} {ci95} {games} {forfeits}");
        Some(format!("{numbers} {note}\n{max_score}\n{ran}\n{review}\n"))
    }

    pub fn parse(text: &str) -> Option<Mark> {
        let [first, max_score, ran, review] = text.lines().collect::<Vec<_>>()[..] else {
            return None;
        };
        let (max_score, ran, review) = (max_score.parse().ok()?, ran.into(), review.into());
        Some(Mark { max_score, ran, review, ..Mark::parse_line(first)? })
    }

    /// Reads a note of the older kind, if it is about the work that is now at `path`. It is one
    /// line, with a fingerprint of lengths and dates for the hash, and the score for the skill.
    pub fn parse_older(line: &str, path: &Path, max_score: f64) -> Option<Mark> {
        let mut mark =
            Mark::parse_line(line).filter(|it| it.code_hash == older_fingerprint(path))?;
        let figures = mark.figures.as_mut()?;
        let [legality, skill] = figures.parts(max_score);
        figures.skill = (figures.skill - legality.points) / skill.most.max(f64::MIN_POSITIVE);
        Some(Mark { max_score, code_hash: 0, ..mark })
    }

    fn parse_line(line: &str) -> Option<Mark> {
        let fields: Vec<&str> = line.splitn(7, ' ').collect();
        let [hash, skill, mean_shots, ci95, games, forfeits, note] = fields[..] else {
            return None;
        };
        let figures = Some(Figures {
            skill: skill.parse().ok()?,
            mean_shots: mean_shots.parse().ok()?,
            ci95: ci95.parse().ok()?,
            games: games.parse().ok()?,
            forfeits: forfeits.parse().ok()?,
        });
        Some(Mark { figures, code_hash: hash.parse().ok()?, note: note.into(), ..Mark::default() })
    }
}

/// Stored notes depend on every detail of this function and the next.
fn older_fingerprint(path: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    for file in older_files(path, 6) {
        let details = file.metadata().ok().map(|details| (details.len(), details.modified().ok()));
        (file.file_name(), details).hash(&mut hasher);
    }
    hasher.finish()
}

fn older_files(path: &Path, depth: usize) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.into()];
    }
    let litter = ["__MACOSX", "__pycache__", "node_modules", "target"];
    let is_work = |path: &PathBuf| {
        let name = name_of_file(path);
        depth > 0
            && !path.is_symlink()
            && !name.starts_with('.')
            && !litter.contains(&name.as_str())
    };
    let inside = entries(path).unwrap_or_default().into_iter().filter(is_work);
    inside.flat_map(|path| older_files(&path, depth - 1)).collect()
}
