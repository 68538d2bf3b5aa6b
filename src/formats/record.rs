//! A game as text: the set-up and the moves. See `docs/records.md`.
//!
//! Reading plays the moves through the live rules, so a record that opens is a legal game.

use std::mem::discriminant;

use clap::ValueEnum;

use super::fleet_file::Problem;
use super::protocol::{self, Message, parse_message, parse_player, parse_ship};
use super::{Entrant, Role, Rule, Setup};
use crate::ai::Level;
use crate::game::{Board, Error, Game, Move, Rules, ShipType, check_fleet, parse_symbol};
use crate::support::{Seeds, first_word, quoted};

/// How every record begins. The version follows.
const SIGNATURE: &str = "battleship record ";
const VERSION: &str = "1";
/// The closing line of a game that can go on.
pub const UNFINISHED: &str = "end unfinished";

pub fn write(setup: &Setup, game: &Game) -> String {
    let mut lines = vec![format!("{SIGNATURE}{VERSION}")];
    lines.extend(Rule::list(setup.rules).iter().map(Rule::to_string));
    lines.push(Message::Seed(setup.seeds.seed).to_string());
    lines.extend(
        setup.fleet.iter().map(|ship| format!("ship {} {} {}", ship.symbol, ship.size, ship.name)),
    );
    lines.extend(
        game.history()
            .seats()
            .map(|seat| format!("player {} {}", setup.role(seat), setup.name(seat))),
    );
    lines.extend((0..setup.entrants.len()).map(|player| protocol::fleet(game, player).to_string()));
    lines.extend(game.history().moves.iter().flat_map(|played| move_lines(played, setup.rules)));
    lines.push(closing_line(game));
    lines.join("\n") + "\n"
}

fn move_lines(played: &Move, rules: Rules) -> Vec<String> {
    match played {
        Move::Forfeit { by } => vec![format!("forfeit {}", by + 1)],
        Move::Shot { .. } => {
            protocol::report(played, rules).iter().map(Message::to_string).collect()
        }
    }
}

fn closing_line(game: &Game) -> String {
    protocol::ending(game).map_or(UNFINISHED.to_string(), |end| end.to_string())
}

/// The game in a record, played up to its last move; or the first line that is wrong.
pub fn read(bytes: &[u8]) -> Result<(Setup, Game), Problem> {
    let text = String::from_utf8_lossy(bytes);
    let numbered = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
    let mut reader =
        Reader { lines: numbered.filter(|(_, line)| !line.is_empty()).collect(), next: 0 };
    reader.record().map_err(|cause| {
        let line = reader.lines[..reader.next].last().map_or(1, |&(number, _)| number);
        Problem { line, cause }
    })
}

/// Walks the lines. An error belongs to the last line taken.
struct Reader<'a> {
    lines: Vec<(usize, &'a str)>,
    next: usize,
}

impl<'a> Reader<'a> {
    fn record(&mut self) -> Result<(Setup, Game), String> {
        self.signature()?;
        let setup = self.setup()?;
        let boards = (0..setup.entrants.len())
            .map(|player| self.board(&setup, player))
            .collect::<Result<_, _>>()?;
        let mut game = Game::started(setup.rules, boards);
        while self.keyword() != "end" {
            self.play_move(&setup, &mut game)?;
        }
        self.expect(&closing_line(&game))?;
        check_everyone_has_ships(&game)?;
        match self.take() {
            Ok(_) => Err("there is more after the closing line".to_string()),
            Err(_) => Ok((setup, game)),
        }
    }

    fn signature(&mut self) -> Result<(), String> {
        match self.take().unwrap_or_default().strip_prefix(SIGNATURE).map(str::trim) {
            Some(VERSION) => Ok(()),
            Some(other) => Err(format!(
                "the record has version {}, and this program reads version {VERSION}",
                quoted(other)
            )),
            None => Err(format!("this is not a record: it does not begin with \"{SIGNATURE}1\"")),
        }
    }

    fn setup(&mut self) -> Result<Setup, String> {
        let mut rules = Rules::CLASSIC;
        for usual in Rule::list(rules) {
            match self.message()? {
                Message::Rule(rule) if discriminant(&rule) == discriminant(&usual) => {
                    rules = rule.apply(rules)
                }
                _ => return Err(expected(first_word(&usual.to_string()).0)),
            }
        }
        let Message::Seed(seed) = self.message()? else { return Err(expected("seed")) };
        let mut fleet = vec![self.ship()?];
        while self.keyword() == "ship" {
            fleet.push(self.ship()?);
        }
        check_fleet(&fleet, rules)?;
        let most = rules.most_players();
        let mut entrants = Vec::new();
        while entrants.len() < 2 || (entrants.len() < most && self.keyword() == "player") {
            entrants.push(self.entrant(&entrants, rules)?);
        }
        Ok(Setup { rules, fleet, seeds: Seeds { seed, game: 0 }, entrants })
    }

    fn ship(&mut self) -> Result<ShipType, String> {
        let (symbol, rest) = first_word(self.after("ship")?);
        let symbol = parse_symbol(symbol)
            .ok_or_else(|| format!("{} is not a ship's symbol", quoted(symbol)))?;
        let (size, name) = parse_ship(rest)?;
        Ok(ShipType { name, size, symbol })
    }

    fn entrant(&mut self, earlier: &[Entrant], rules: Rules) -> Result<Entrant, String> {
        let (role, name) = first_word(self.after("player")?);
        let role = match role {
            // This name is the format's only sign of the main game.
            "human" if name == "You" && rules.most_players() == 2 => Role::You,
            "human" => Role::Human,
            "bot" => Role::Bot,
            _ => Level::from_str(role, false)
                .map(Role::Computer)
                .map_err(|_| format!("{} is not human, bot or a level", quoted(role)))?,
        };
        if earlier.iter().any(|other| other.name.as_deref() == Some(name)) {
            return Err(format!("two players are called {name}"));
        }
        Entrant::named(name, role)
    }

    fn board(&mut self, setup: &Setup, seat: usize) -> Result<Board, String> {
        match self.message()? {
            Message::Fleet { player, layout } if player == seat => {
                // A bot that forfeits instead of placing has no ships.
                let failed = layout.is_empty() && setup.role(seat) == Role::Bot;
                Board::with_layout(setup.rules, if failed { &[] } else { &setup.fleet }, &layout)
            }
            _ => Err(expected(&format!("fleet {}", seat + 1))),
        }
    }

    fn play_move(&mut self, setup: &Setup, game: &mut Game) -> Result<(), String> {
        if self.keyword() == "forfeit" {
            let player = parse_player(self.after("forfeit")?)?;
            if setup.entrants.get(player).is_none_or(|player| player.role != Role::Bot) {
                return Err("only a bot can forfeit".to_string());
            }
            return game
                .forfeit(player)
                .map_err(|_| "that player is out, or the game is over".to_string());
        }
        let Message::Shot { by, square, .. } = self.message()? else {
            return Err(expected("shot"));
        };
        check_everyone_has_ships(game)?;
        game.shoot(by, square).map_err(|error| match error {
            Error::WrongPhase => "illegal shot: the game is over".to_string(),
            Error::NoSuchPlayer(_) => format!("illegal shot: there is no player {}", by + 1),
            _ => format!("illegal shot: {error}"),
        })?;
        // Go back, to compare this line too with what the rules answer.
        self.next -= 1;
        let lines = game
            .history()
            .moves
            .last()
            .map(|played| move_lines(played, setup.rules))
            .unwrap_or_default();
        lines.iter().try_for_each(|line| self.expect(line))
    }

    fn keyword(&self) -> &'a str {
        self.lines.get(self.next).map_or("", |(_, line)| first_word(line).0)
    }

    fn take(&mut self) -> Result<&'a str, String> {
        let (_, line) =
            self.lines.get(self.next).ok_or("the record is cut short: it has no closing line")?;
        self.next += 1;
        Ok(line)
    }

    /// What follows `keyword` on the next line.
    fn after(&mut self, keyword: &str) -> Result<&'a str, String> {
        match first_word(self.take()?) {
            (word, rest) if word == keyword => Ok(rest),
            _ => Err(expected(keyword)),
        }
    }

    fn message(&mut self) -> Result<Message, String> {
        let line = self.take()?;
        parse_message(line)?.ok_or_else(|| format!("{} does not belong here", quoted(line)))
    }

    fn expect(&mut self, wanted: &str) -> Result<(), String> {
        match self.take()? {
            line if line == wanted => Ok(()),
            line => {
                Err(format!("the record says {}, but the rules give \"{wanted}\"", quoted(line)))
            }
        }
    }
}

fn expected(keyword: &str) -> String {
    format!("a \"{keyword}\" line belongs here")
}

fn check_everyone_has_ships(game: &Game) -> Result<(), String> {
    match game
        .history()
        .seats()
        .find(|&seat| game.history().alive[seat] && !game.board(seat).has_ships())
    {
        Some(player) => Err(format!("player {} has no ships, and has not forfeited", player + 1)),
        None => Ok(()),
    }
}
