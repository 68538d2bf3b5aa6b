//! `battleship bot`: a built-in level on the bot's end of the protocol.

use std::io::{BufRead, Write};

use anyhow::{Result, anyhow, bail};

use crate::ai::{
    Knowledge, Level, Rival, {self},
};
use crate::formats::protocol::{Message, layout_text, parse_message};
use crate::game::{
    Answer, Board, Coord, Error, MAX_SHIPS, Mode, Rules, ShipType, View, check_fleet, next_type,
    sizes,
};
use crate::layout::NO_LAYOUT;
use crate::support::{Input, read_line};

const IMPOSSIBLE: &str = "no layout could produce these answers";

/// Plays until the input ends.
pub fn serve(level: Level, input: &mut dyn BufRead, output: &mut dyn Write) -> Result<()> {
    let mut player = Player { level, terms: Terms::new(Mode::Duel), grids: None };
    for number in 1u64.. {
        let line = match read_line(input) {
            Input::Line(line) => line,
            Input::TooLong => bail!("line {number}: the line is longer than 4 KiB"),
            Input::End => break,
        };
        let reply = parse_message(&line)
            .and_then(|message| message.map_or(Ok(None), |message| player.hear(message)));
        if let Some(reply) = reply.map_err(|cause| anyhow!("line {number}: {cause}"))? {
            writeln!(output, "{reply}")?;
            output.flush()?;
        }
    }
    Ok(())
}

struct Player {
    level: Level,
    terms: Terms,
    /// `None` while the game is still being described.
    grids: Option<Grids>,
}

/// The lines that describe a game.
struct Terms {
    rules: Rules,
    players: usize,
    seat: usize,
    seed: u64,
    fleet: Vec<ShipType>,
}

struct Grids {
    own: Board,
    /// One for each seat, our own included.
    views: Vec<View>,
    out: Vec<usize>,
    /// Who fired each shot that landed on our grid.
    shooters: Vec<usize>,
}

impl Terms {
    fn new(mode: Mode) -> Terms {
        Terms {
            rules: Rules::CLASSIC.in_mode(mode),
            players: 2,
            seat: 0,
            seed: 0,
            fleet: Vec::new(),
        }
    }

    fn amend(&mut self, message: Message) -> Result<(), String> {
        match message {
            Message::Rule(rule) => self.rules = rule.apply(self.rules),
            Message::Players(players) => self.players = players,
            Message::You(seat) => self.seat = seat,
            Message::Seed(seed) => self.seed = seed,
            Message::Ship { size, name } if self.fleet.len() < MAX_SHIPS => {
                self.fleet.push(next_type(&self.fleet, &name, size));
            }
            _ => return Err(Error::TooManyShips.to_string()),
        }
        Ok(())
    }

    fn empty_grids(&self) -> Result<Grids, String> {
        let rules = self.rules;
        check_fleet(&self.fleet, rules)?;
        self.check_seat(self.seat)?;
        if self.players > rules.most_players() {
            return Err(format!("a duel has 2 players, not {}", self.players));
        }
        let views = vec![View::new(rules, &self.fleet); self.players];
        Ok(Grids { own: Board::new(rules), views, out: Vec::new(), shooters: Vec::new() })
    }

    fn check_seat(&self, seat: usize) -> Result<(), String> {
        if seat >= self.players {
            return Err(format!("there is no player {} among {}", seat + 1, self.players));
        }
        Ok(())
    }
}

impl Player {
    /// Takes in one message, and returns the reply if it asks for one.
    fn hear(&mut self, message: Message) -> Result<Option<String>, String> {
        use Message::*;
        match message {
            Rule(crate::formats::Rule::Game(mode)) => {
                (self.terms, self.grids) = (Terms::new(mode), None)
            }
            Rule(_) | Players(_) | You(_) | Seed(_) | Ship { .. } => match self.grids {
                None => self.terms.amend(message)?,
                Some(_) => {
                    return Err(
                        "the rules cannot change during a game: begin a new one with \"game\""
                            .to_string(),
                    );
                }
            },
            End(_) => {}
            Place | Fire | Shot { .. } | Out(_) | Fleet { .. } => {
                let grids = match &mut self.grids {
                    Some(grids) => grids,
                    None => self.grids.insert(self.terms.empty_grids()?),
                };
                return grids.play(self.level, &self.terms, message);
            }
        }
        Ok(None)
    }
}

impl Grids {
    fn play(
        &mut self,
        level: Level,
        terms: &Terms,
        message: Message,
    ) -> Result<Option<String>, String> {
        let rules = self.own.view().rules();
        match message {
            Message::Place => {
                let layout = ai::choose_layout(
                    level,
                    rules,
                    &sizes(&terms.fleet),
                    terms.players,
                    terms.seed,
                );
                let layout = layout.ok_or(NO_LAYOUT)?;
                self.own = Board::with_layout(rules, &terms.fleet, &layout)?;
                return Ok(Some(layout_text(&layout)));
            }
            Message::Fire => return Ok(Some(self.fire(level, terms)?.to_string())),
            Message::Fleet { player, layout }
                if player == terms.seat && self.shooters.is_empty() =>
            {
                self.own = Board::with_layout(rules, &terms.fleet, &layout)?;
            }
            Message::Shot { by, square, grid, answer } => {
                self.note_shot(terms, by, square, grid, answer)?
            }
            Message::Out(player) if !self.out.contains(&player) => self.out.push(player),
            _ => {}
        }
        Ok(None)
    }

    fn note_shot(
        &mut self,
        terms: &Terms,
        by: usize,
        square: Coord,
        grid: usize,
        answer: Answer,
    ) -> Result<(), String> {
        terms.check_seat(by)?;
        terms.check_seat(grid)?;
        let view = &mut self.views[grid];
        view.check_target(square).map_err(|error| error.to_string())?;
        if let Answer::Sank { name, size } = &answer
            && view.find_afloat(name, *size).is_none()
        {
            return Err(format!("{IMPOSSIBLE}: no {name} of size {size} is afloat"));
        }
        view.record(square, answer);
        if grid == terms.seat {
            self.shooters.push(by);
            self.own.receive(square).map_err(|error| error.to_string())?;
        }
        Ok(())
    }

    fn fire(&self, level: Level, terms: &Terms) -> Result<Coord, String> {
        let mut rivals = Vec::new();
        for (seat, view) in self.views.iter().enumerate() {
            if seat == terms.seat || self.out.contains(&seat) {
                continue;
            }
            if view.afloat().is_empty() {
                return Err(format!(
                    "there is nothing to fire at: player {}'s ships have all sunk",
                    seat + 1
                ));
            }
            if ai::is_impossible(view) {
                return Err(format!("{IMPOSSIBLE} on player {}'s grid", seat + 1));
            }
            rivals.push(Rival { seat, view });
        }
        let knowledge = Knowledge { own: &self.own, rivals, shooters: self.shooters.clone() };
        ai::choose_shot(level, &knowledge, terms.seed)
            .ok_or_else(|| "there is nothing to fire at".to_string())
    }
}
