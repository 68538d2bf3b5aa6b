//! A game at the console, from set-up or from a record to its last line.

use anyhow::Result;

use super::host::Host;
use super::placing::{Roster, place_fleet};
use super::prompt::Quit;
use super::render::grid::wrapped_list;
use super::render::lines::{UNFINISHED, owner};
use crate::ai::Level;
use crate::bot::Limits;
use crate::console::Console;
use crate::formats::{Entrant, Role, Setup, YOU};
use crate::game::{Board, Game, Rules};
use crate::referee::{Seat, Table};
use crate::storage::Recorder;
use crate::support::Seeds;

/// What a game at the console needs besides its [`Setup`].
pub struct Session {
    /// Show the ships of every player who is not a person.
    pub reveal: bool,
    pub recorders: Vec<Recorder>,
    /// Each bot's name and command.
    pub commands: Vec<(String, String)>,
    pub limits: Limits,
    pub replay_command: String,
}

impl Session {
    /// The main game. The person's fleet, which they may be inventing, sets the computer's.
    pub fn against_computer(
        self,
        console: &mut Console,
        rules: Rules,
        seeds: Seeds,
        level: Level,
        roster: Roster,
    ) -> Result<()> {
        let board = place_fleet(console, "Your ships", rules, roster, seeds.layout(0))?;
        let fleet = board.fleet();
        let players = vec![
            Entrant { name: YOU.to_string(), role: Role::Human },
            Entrant { name: "Computer".to_string(), role: Role::Computer(level) },
        ];
        let setup = Setup { rules, fleet, seeds, players };
        self.run(console, &setup, |table, _| {
            let computer = table.place(1, Some(&board.layout()))?;
            Ok(Game::started(rules, vec![board, computer]))
        })
    }

    /// A duel or a melee: the people place their ships in turn, and then the programs.
    pub fn with_fixed_fleet(self, console: &mut Console, setup: &Setup) -> Result<()> {
        self.run(console, setup, |table, host| {
            let mut boards: Vec<Board> =
                setup.players.iter().map(|_| Board::new(setup.rules)).collect();
            let people = setup.people();
            host.begin_with(people.first().copied());
            for &seat in &people {
                host.hand_over(seat)?;
                host.console.say(format_args!("{}, place your ships.", setup.name(seat)))?;
                let (title, roster) = (owner(setup, seat, "ships"), Roster::unplaced(&setup.fleet));
                boards[seat] = place_fleet(
                    host.console,
                    &title,
                    setup.rules,
                    roster,
                    setup.seeds.layout(seat),
                )?;
            }
            let known = people.first().map(|&seat| boards[seat].layout());
            for seat in (0..boards.len()).filter(|&seat| !setup.is_human(seat)) {
                boards[seat] = table.place(seat, known.as_deref())?;
            }
            Ok(Game::started(setup.rules, boards))
        })
    }

    /// Goes on with a recorded game.
    pub fn resume(self, console: &mut Console, setup: &Setup, game: Game) -> Result<()> {
        self.run(console, setup, |table, _| {
            if game.history().in_play() {
                table.catch_up(&game)?;
            }
            Ok(game)
        })
    }

    fn run(
        self,
        console: &mut Console,
        setup: &Setup,
        begin: impl FnOnce(&mut Table, &mut Host) -> Result<Game>,
    ) -> Result<()> {
        if setup.rules.draws_order() {
            let names: Vec<String> =
                setup.players.iter().map(|player| player.name.clone()).collect();
            console.say_all(&wrapped_list("Order of play:", &names, usize::MAX))?;
            console.say(
                "Every shot lands on every grid, yours too. Lose your 7-ship and you are out.",
            )?;
        }
        let mut seats: Vec<Seat> = setup.players.iter().map(|player| self.seat(player)).collect();
        let mut table = Table::new(setup, seats.iter_mut().collect(), self.limits)?;
        let mut host = Host::new(console, setup, self.reveal, self.recorders, &self.replay_command);
        let mut game = begin(&mut table, &mut host)?;
        host.list_revealed(&game)?;
        table.play(&mut game, Some(&mut host))?;
        host.show_ending(&game)
    }

    fn seat(&self, player: &Entrant) -> Seat {
        match (player.role, self.commands.iter().find(|(name, _)| *name == player.name)) {
            // A recorded bot that is already out need not be named again: it never moves.
            (Role::Bot, None) => Seat::Human,
            (role, found) => Seat::new(role, found.map_or("", |(_, command)| command), self.limits),
        }
    }
}

/// Runs `play`, and turns `quit` or the end of input into a normal ending.
pub fn unless_quit(
    console: &mut Console,
    play: impl FnOnce(&mut Console) -> Result<()>,
) -> Result<()> {
    match play(console) {
        Err(error) if error.is::<Quit>() => console.say(UNFINISHED),
        other => other,
    }
}
