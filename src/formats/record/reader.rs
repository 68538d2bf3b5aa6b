//! Reads a record by playing its moves through the live rules, so one that opens is legal.

use std::mem::discriminant;

use clap::ValueEnum;

use super::{
    ASSIST, Played, Record, SIGNATURE, Saved, UNFINISHED, closing_line, end_of_paper, move_lines,
};
use crate::ai::Level;
use crate::formats::protocol::{Message, parse_message, parse_player, parse_ship};
use crate::formats::{Rule, Typed, parse_note};
use crate::game::{
    Board, Error, Game, MAX_PLAYERS, MAX_SHIPS, Mode, Rules, ShipType, State, check_fleet,
    parse_symbol,
};
use crate::paper::PaperGame;
use crate::setup::{Entrant, GameNumber, Role, Setup};
use crate::support::{Seeds, first_word, quoted};

/// What is wrong with one line of a record. Lines count from 1.
#[derive(Debug)]
pub struct Problem {
    pub line: usize,
    pub cause: String,
}

/// What a record holds, or the first line that is wrong.
pub fn read(bytes: &[u8]) -> Result<Saved, Problem> {
    let text = String::from_utf8_lossy(bytes);
    let mut reader = Reader::new(&text);
    reader.saved().map_err(|cause| Problem { line: reader.line.max(1), cause })
}

impl Record {
    /// The games of the match before the last. They are all finished.
    pub fn earlier(&self) -> impl Iterator<Item = Played> {
        let count = self.last.setup.game_number.map_or(0, |game_number| game_number.number - 1);
        let setups = std::iter::successors(Some(self.first.clone()), Setup::next_game);
        let mut reader = Reader::new(&self.games);
        // These lines have been read once without a problem, so none can come up now.
        setups.take(count).map_while(move |setup| {
            let played = reader.game(setup).ok()?;
            reader.after("match").ok().and(Some(played))
        })
    }
}

/// Our place in the text. `line` is the number of the last line taken, which is the one that an
/// error is reported for.
#[derive(Clone, Copy)]
struct Reader<'a> {
    rest: &'a str,
    line: usize,
}

/// Each of these reads one part of a record.
impl Reader<'_> {
    fn saved(&mut self) -> Result<Saved, String> {
        self.signature()?;
        let (rules, seed) = self.rules_and_seed()?;
        let fleet = self.fleet(rules)?;
        let saved = if self.keyword() == ASSIST && !rules.is_melee() {
            Saved::Paper(self.paper(PaperGame::new(rules, fleet, seed))?)
        } else {
            let setup = self.setup(rules, fleet, seed)?;
            Saved::Games(Box::new(self.games(setup)?))
        };
        match self.take() {
            Ok(_) => Err("there is more after the closing line".to_string()),
            Err(_) => Ok(saved),
        }
    }

    fn paper(&mut self, mut paper: PaperGame) -> Result<PaperGame, String> {
        self.expect(ASSIST)?;
        while self.keyword() != "end" {
            match parse_note(self.after("note")?, None, &paper)? {
                Typed::Note(note) => paper.add(note).map_err(|error| error.to_string())?,
                Typed::SomethingSank(_) => return Err("it does not say which ship sank".into()),
            }
        }
        self.expect(&end_of_paper(&paper)).map(|()| paper)
    }

    fn games(&mut self, first: Setup) -> Result<Record, String> {
        let games = self.rest.to_string();
        let mut last = self.game(first.clone())?;
        while let Some(next) = last.setup.next_game()
            && !last.game.history().in_play()
        {
            if self.keyword() == "end" {
                self.expect(UNFINISHED)?;
                break;
            }
            next.game_number.iter().try_for_each(|&game_number| {
                self.expect(&Message::Match(game_number).to_string())
            })?;
            last = self.game(next)?;
        }
        Ok(Record { first, games, last })
    }

    fn game(&mut self, setup: Setup) -> Result<Played, String> {
        let boards = (0..setup.entrants.len())
            .map(|player| self.board(&setup, player))
            .collect::<Result<_, _>>()?;
        let mut game = Game::started(setup.rules, boards);
        while self.keyword() != "end" || game.history().is_mid_salvo() {
            self.play_move(&setup, &mut game)?;
        }
        self.expect(&closing_line(&game))?;
        check_everyone_has_ships(&game)?;
        Ok(Played { setup, game })
    }

    fn signature(&mut self) -> Result<(), String> {
        match self.take().unwrap_or_default().strip_prefix(SIGNATURE).map(str::trim) {
            Some("1" | "2") => Ok(()),
            Some(other) => Err(format!(
                "the record has version {}, and this program reads versions 1 and 2",
                quoted(other)
            )),
            None => Err(format!("this is not a record: it does not begin with \"{SIGNATURE}2\"")),
        }
    }

    fn rules_and_seed(&mut self) -> Result<(Rules, u64), String> {
        let mut rules = Rules::CLASSIC;
        for usual in Rule::list(rules) {
            match self.message()? {
                Message::Rule(rule) if discriminant(&rule) == discriminant(&usual) => {
                    rules = rule.apply(rules)?
                }
                _ => return Err(expected(first_word(&usual.to_string()).0)),
            }
        }
        loop {
            match self.message()? {
                Message::Seed(seed) => return Ok((rules, seed)),
                Message::Rule(rule @ (Rule::Again(_) | Rule::Salvo(_) | Rule::Touching(_))) => {
                    rules = rule.apply(rules)?
                }
                _ => return Err(expected("seed")),
            }
        }
    }

    fn fleet(&mut self, rules: Rules) -> Result<Vec<ShipType>, String> {
        let mut fleet = vec![self.ship()?];
        while self.keyword() == "ship" {
            fleet.push(self.ship()?);
            if fleet.len() > MAX_SHIPS {
                return Err(Error::TooManyShips.to_string());
            }
        }
        check_fleet(&fleet, rules).map(|()| fleet)
    }

    fn setup(
        &mut self,
        mut rules: Rules,
        fleet: Vec<ShipType>,
        seed: u64,
    ) -> Result<Setup, String> {
        let most = if rules.is_melee() { MAX_PLAYERS } else { 2 };
        let mut entrants = Vec::new();
        while entrants.len() < 2 || (entrants.len() < most && self.keyword() == "player") {
            entrants.push(self.entrant(&entrants, rules)?);
        }
        if entrants[1].role == Role::Nobody {
            rules = rules.in_mode(Mode::Solo);
        }
        let game_number = (rules.mode() == Mode::Duel && self.keyword() == "match")
            .then(|| self.first_game())
            .transpose()?;
        Ok(Setup { rules, fleet, seeds: Seeds { seed, game: 0 }, entrants, game_number })
    }

    fn first_game(&mut self) -> Result<GameNumber, String> {
        match self.message()? {
            Message::Match(game_number) if game_number.number == 1 => Ok(game_number),
            _ => Err(expected("match 1")),
        }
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
            "human" => Role::Human,
            "bot" => Role::Bot,
            "nobody" if earlier.len() == 1 && !rules.is_melee() => Role::Nobody,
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
                // A bot that forfeits instead of placing has no ships, and nor has a solo shooter.
                let failed = layout.is_empty()
                    && (setup.role(seat) == Role::Bot || setup.rules.only_fires(seat));
                Ok(Board::with_layout(
                    setup.rules,
                    if failed { &[] } else { &setup.fleet },
                    &layout,
                )?)
            }
            _ => Err(expected(&format!("fleet {}", seat + 1))),
        }
    }

    fn play_move(&mut self, setup: &Setup, game: &mut Game) -> Result<(), String> {
        if game.history().is_mid_salvo() && self.keyword() != "shot" {
            return self
                .take()
                .and(Err("the salvo before this line has too few shots".to_string()));
        }
        if self.keyword() == "forfeit" {
            let player = parse_player(self.after("forfeit")?)?;
            let role = setup.entrants.get(player).map(|entrant| entrant.role);
            let may_resign = role == Some(Role::Human)
                && setup.rules.mode() == Mode::Duel
                && game.state() == State::Turn(player);
            if role != Some(Role::Bot) && !may_resign {
                return Err("only a bot can forfeit, or a person on their turn in a game for two"
                    .to_string());
            }
            return game
                .forfeit(player)
                .map_err(|_| "that player is out, or the game is over".to_string());
        }
        let before = *self;
        let Message::Shot { by, square, .. } = self.message()? else {
            return Err(expected("shot"));
        };
        check_everyone_has_ships(game)?;
        game.land(by, square).map_err(|error| match error {
            Error::WrongPhase => "illegal shot: the game is over".to_string(),
            Error::NoSuchPlayer(_) => format!("illegal shot: there is no player {}", by + 1),
            _ => format!("illegal shot: {error}"),
        })?;
        // Read this line again, along with any that belong to the same move, and compare them with
        // the answers that the rules have just given.
        *self = before;
        let lines = game
            .history()
            .moves
            .last()
            .map(|played| move_lines(played, setup.rules))
            .unwrap_or_default();
        lines.iter().try_for_each(|line| self.expect(line))
    }
}

fn check_everyone_has_ships(game: &Game) -> Result<(), String> {
    match game.history().seats().find(|&seat| {
        game.history().alive[seat]
            && !game.board(seat).has_ships()
            && !game.rules().only_fires(seat)
    }) {
        Some(player) => Err(format!("player {} has no ships, and has not forfeited", player + 1)),
        None => Ok(()),
    }
}

/// These walk the lines.
impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Reader<'a> {
        Reader { rest: text.trim_start_matches('\u{feff}'), line: 0 }
    }

    fn keyword(&self) -> &'a str {
        first_word(self.rest).0
    }

    /// The next line that is not blank.
    fn take(&mut self) -> Result<&'a str, String> {
        let (blank, rest) = self.rest.split_at(self.rest.len() - self.rest.trim_start().len());
        if rest.is_empty() {
            return Err("the record is cut short: it has no closing line".to_string());
        }
        let (line, rest) = rest.split_once('\n').unwrap_or((rest, ""));
        self.rest = rest;
        self.line = self.line + blank.matches('\n').count() + 1;
        Ok(line.trim_end())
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
