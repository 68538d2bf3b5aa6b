//! Every test, in one program so that it links once.

mod sides;
mod student_games;
mod support;

mod admiral;
mod api;
mod arena;
mod assist;
mod belief;
mod bot_command;
mod commands;
mod design_document;
mod fleet_files;
mod fleet_forms;
mod fleet_notices;
mod house_games;
mod house_rules;
mod layouts;
mod levels;
mod linked_list;
mod main_game;
mod matches;
mod melee;
mod network;
mod network_callers;
mod properties;
mod record_files;
mod records;
mod released_api;
mod released_api_2;
mod released_files;
mod released_games;
mod rematch;
mod screens;
mod set_up;
mod squares;
mod structure;
mod whole_game;

#[cfg(unix)]
mod classes;
#[cfg(unix)]
mod fairness;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod grade_again;
#[cfg(unix)]
mod grade_archives;
#[cfg(unix)]
mod grade_builds;
#[cfg(unix)]
mod grade_decisions;
#[cfg(unix)]
mod grade_games;
#[cfg(unix)]
mod grade_old_folders;
#[cfg(unix)]
mod grade_projects;
#[cfg(unix)]
mod grade_sandbox;
#[cfg(unix)]
mod grade_sheets;
#[cfg(unix)]
mod grade_sites;
#[cfg(unix)]
mod last_game;
#[cfg(unix)]
mod outside_bots;
#[cfg(unix)]
mod planted_faults;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod terminals;
#[cfg(unix)]
mod test_command;
#[cfg(unix)]
mod tiny_bots;
#[cfg(unix)]
mod tutorial;
