//! The lines that a referee and a bot exchange. See `docs/protocol.md`.

use std::fmt;

use super::Rule;
use crate::game::{
    Answer, Board, Coord, Game, MAX_PLAYERS, MAX_SHIPS, MAX_SIZE, Move, Position, Rules, State,
    check_name, parse_direction, parse_square,
};
use crate::setup::{GameNumber, LONGEST_MATCH, Setup};
use crate::support::{first_word, number_within, quoted, whole_number};

/// One line to a bot. Players count from 0 here, and from 1 in the text.
/// `End` has the winner, or `None` for a draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Rule(Rule),
    Match(GameNumber),
    Players(usize),
    You(usize),
    Seed(u64),
    Ship { size: usize, name: String },
    Place,
    Fire,
    FireSalvo(usize),
    Shot { by: usize, square: Coord, grid: usize, answer: Answer },
    Out(usize),
    Fleet { player: usize, layout: Vec<Position> },
    End(Option<usize>),
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Message::Rule(rule) => rule.fmt(f),
            Message::Match(GameNumber { number, of }) => write!(f, "match {number} {of}"),
            Message::Players(count) => write!(f, "players {count}"),
            Message::You(seat) => write!(f, "you {}", seat + 1),
            Message::Seed(seed) => write!(f, "seed {seed}"),
            Message::Ship { size, name } => write!(f, "ship {size} {name}"),
            Message::Place => write!(f, "place"),
            Message::Fire => write!(f, "fire"),
            Message::FireSalvo(shots) => write!(f, "fire {shots}"),
            Message::Shot { by, square, grid, answer } => {
                write!(f, "shot {} {square} {} ", by + 1, grid + 1)?;
                match answer {
                    Answer::Miss => write!(f, "miss"),
                    Answer::Hit => write!(f, "hit"),
                    Answer::Sank { name, size } => write!(f, "sank {size} {name}"),
                }
            }
            Message::Out(player) => write!(f, "out {}", player + 1),
            Message::Fleet { player, layout } => {
                f.write_str(format!("fleet {} {}", player + 1, layout_text(layout)).trim_end())
            }
            Message::End(Some(winner)) => write!(f, "end {}", winner + 1),
            Message::End(None) => write!(f, "end draw"),
        }
    }
}

/// Reads one line. `Ok(None)` is a line of a kind that we do not know.
pub fn parse_message(line: &str) -> Result<Option<Message>, String> {
    let (keyword, rest) = first_word(line);
    Ok(Some(match keyword {
        "match" => {
            let (number, of) = first_word(rest);
            let of = number_within(of, "a match's length", 1, LONGEST_MATCH)?;
            Message::Match(GameNumber {
                number: number_within(number, "the game's number", 1, of)?,
                of,
            })
        }
        "players" => {
            Message::Players(number_within(rest, "the number of players", 2, MAX_PLAYERS)?)
        }
        "you" => Message::You(parse_player(rest)?),
        "seed" => {
            Message::Seed(rest.parse().map_err(|_| format!("{} is not a seed", quoted(rest)))?)
        }
        "ship" => {
            let (size, name) = parse_ship(rest)?;
            Message::Ship { size, name }
        }
        "place" if rest.is_empty() => Message::Place,
        "fire" if rest.is_empty() => Message::Fire,
        "fire" if whole_number(rest).is_some() => {
            Message::FireSalvo(number_within(rest, "a salvo's shots", 1, MAX_SHIPS)?)
        }
        "shot" => parse_shot(rest)?,
        "out" => Message::Out(parse_player(rest)?),
        "fleet" => {
            let (player, layout) = first_word(rest);
            let player = parse_player(player)?;
            let layout = parse_layout(layout, MAX_SIZE)?;
            Message::Fleet { player, layout }
        }
        "end" if rest == "draw" => Message::End(None),
        "end" => Message::End(Some(parse_player(rest)?)),
        _ => return Ok(Rule::parse(keyword, rest)?.map(Message::Rule)),
    }))
}

pub fn parse_player(text: &str) -> Result<usize, String> {
    Ok(number_within(text, "a player's number", 1, MAX_PLAYERS)? - 1)
}

/// Reads `SIZE NAME`.
pub fn parse_ship(text: &str) -> Result<(usize, String), String> {
    let (size, name) = first_word(text);
    let size = number_within(size, "a ship's size", 1, MAX_SIZE)?;
    check_name(name).map_err(|error| error.to_string())?;
    Ok((size, name.to_string()))
}

fn parse_shot(text: &str) -> Result<Message, String> {
    let (by, rest) = first_word(text);
    let (square, rest) = first_word(rest);
    let (grid, rest) = first_word(rest);
    let by = parse_player(by)?;
    let square = parse_square(square, MAX_SIZE)?;
    let grid = parse_player(grid)?;
    let answer = match first_word(rest) {
        ("miss", "") => Answer::Miss,
        ("hit", "") => Answer::Hit,
        ("sank", ship) => {
            let (size, name) = parse_ship(ship)?;
            Answer::Sank { name, size }
        }
        _ => return Err(format!("{} is not miss, hit or sank SIZE NAME", quoted(rest))),
    };
    Ok(Message::Shot { by, square, grid, answer })
}

/// Reads `A1 E B2 S`, for a grid of `size`.
pub fn parse_layout(text: &str, size: usize) -> Result<Vec<Position>, String> {
    let mut layout = Vec::new();
    let mut words = text.split_whitespace();
    while let Some(word) = words.next() {
        let bow = parse_square(word, size)?;
        let direction =
            words.next().ok_or_else(|| format!("the ship at {bow} has no direction"))?;
        layout.push(Position { bow, direction: parse_direction(direction)? });
    }
    Ok(layout)
}

/// Reads the answer to `place`, which must be a legal position for every ship of the fleet.
pub fn parse_board(text: &str, setup: &Setup) -> Result<Board, String> {
    Ok(Board::with_layout(setup.rules, &setup.fleet, &parse_layout(text, setup.rules.size())?)?)
}

pub fn layout_text(layout: &[Position]) -> String {
    let ships: Vec<String> =
        layout.iter().map(|ship| format!("{} {}", ship.bow, ship.direction)).collect();
    ships.join(" ")
}

/// The lines that begin a game for the bot in `seat`.
pub fn opening(setup: &Setup, seat: usize) -> Vec<Message> {
    let mut messages: Vec<Message> =
        Rule::list(setup.rules).into_iter().map(Message::Rule).collect();
    messages.extend(setup.game_number.map(Message::Match));
    messages.push(Message::Players(setup.entrants.len()));
    messages.extend([Message::You(seat), Message::Seed(setup.seeds.player(seat))]);
    messages.extend(
        setup.fleet.iter().map(|ship| Message::Ship { size: ship.size, name: ship.name.clone() }),
    );
    messages
}

/// The line that asks for a turn of so many shots.
pub fn fire(rules: Rules, shots: usize) -> Message {
    if rules.salvo() { Message::FireSalvo(shots) } else { Message::Fire }
}

/// The lines that tell everyone of a move.
pub fn report(played: &Move, rules: Rules) -> Vec<Message> {
    let mut messages = Vec::new();
    let out = match played {
        Move::Forfeit { by } => std::slice::from_ref(by),
        Move::Shot { by, square, answers, out } => {
            for (grid, answer) in answers.iter().cloned() {
                messages.push(Message::Shot { by: *by, square: *square, grid, answer });
            }
            out
        }
    };
    // With two players there is no `out` line, as the `end` line follows at once.
    if rules.is_melee() {
        messages.extend(out.iter().map(|&player| Message::Out(player)));
    }
    messages
}

/// The lines that tell everyone of several moves.
pub fn reports(moves: &[Move], rules: Rules) -> impl Iterator<Item = Message> {
    moves.iter().flat_map(move |played| report(played, rules))
}

/// The line that shows where a player's ships are.
pub fn fleet(game: &Game, player: usize) -> Message {
    Message::Fleet { player, layout: game.board(player).layout() }
}

/// The line that names the winner, once the game is over.
pub fn ending(game: &Game) -> Option<Message> {
    match game.state() {
        State::Won(winner) => Some(Message::End(Some(winner))),
        State::Draw => Some(Message::End(None)),
        State::SetUp | State::Turn(_) => None,
    }
}
