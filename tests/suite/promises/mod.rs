//! What users rely on from one release to the next.

mod api_of_a_game;
mod api_of_house_rules;
mod seeded_games;
mod stored_files;
