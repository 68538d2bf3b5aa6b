//! Finds the drawings of a grid on a screen, by trying every way to lay 10 by 10 cells over it.

use std::ops::Range;

use super::screen::{Look, Screen, joined};
use super::turns::{State, States};
use crate::classroom::checks::trial::GRID;

const WIDEST_CELL: usize = 8;
const TALLEST_CELL: usize = 4;
/// Water may have a few looks, as on a chequerboard or beside a border. Ordinary text has far more.
const MOST_LOOKS_OF_WATER: usize = 8;
/// We try up to some millions of lattices in a game, and none must fit by chance.
const LEAST_ODDS_AGAINST_CHANCE: f64 = 1e13;
/// A screen with more ways to try is more than a person could read, too.
const MOST_LATTICES: usize = 100_000;

/// Two states, in the order in which [`State`] lists them.
pub type Pair = (State, State);

#[derive(Clone, Copy)]
struct Lattice {
    top: usize,
    height: usize,
    left: usize,
    width: usize,
    /// A label of `10` often pushes the last row to the right, once for each grid on the line.
    last_row_shift: usize,
}

pub struct Drawing {
    lattice: Lattice,
    pub is_of_words: bool,
    /// True if each X has a row of the drawing, and each Y a column.
    pub is_turned: bool,
    /// The states that share a look.
    pub look_alike: Vec<Pair>,
}

/// Every lattice on which one of the `telling` states has looks that water never has. `None` if there
/// are too many to try.
pub fn drawings_of(states: &States, telling: &[State], screens: &[Screen]) -> Option<Vec<Drawing>> {
    let mut drawings = Vec::new();
    for screen in screens {
        let lattices = lattices_on(screen)?;
        for is_turned in [false, true] {
            let water = cells_in(State::Water, states, is_turned);
            let others: Vec<_> =
                telling.iter().map(|&it| cells_in(it, states, is_turned)).collect();
            let promising = lattices.iter().filter(|lattice| {
                others.iter().any(|cells| lattice.may_tell_apart(cells, &water, screen))
            });
            for &lattice in promising {
                for last_row_shift in if screen.is_of_words { 0..1 } else { 0..3 } {
                    let lattice = Lattice { last_row_shift, ..lattice };
                    if let Some(look_alike) = lattice.compare(states, is_turned, screen) {
                        let is_of_words = screen.is_of_words;
                        drawings.push(Drawing { lattice, is_of_words, is_turned, look_alike });
                    }
                }
            }
        }
    }
    Some(drawings)
}

/// The row and column of each cell that ought to show a state, apart from those in the last row.
fn cells_in(state: State, states: &States, is_turned: bool) -> Vec<(usize, usize)> {
    let cells = (0..GRID - 1).flat_map(|row| (0..GRID).map(move |column| (row, column)));
    let state_of = |row: usize, column: usize| {
        if is_turned { states[column][row] } else { states[row][column] }
    };
    cells.filter(|&(row, column)| state_of(row, column) == Some(state)).collect()
}

fn lattices_on(screen: &Screen) -> Option<Vec<Lattice>> {
    let mut lattices = Vec::new();
    for height in 1..=TALLEST_CELL {
        for top in 0..screen.rows.len().saturating_sub((GRID - 1) * height) {
            let lengths = (0..GRID).map(|row| screen.rows[top + row * height].len());
            let shortest = lengths.min().unwrap_or(0);
            for width in 1..=WIDEST_CELL {
                for left in 0..shortest.saturating_sub((GRID - 1) * width) {
                    lattices.push(Lattice { top, height, left, width, last_row_shift: 0 });
                }
            }
            if lattices.len() > MOST_LATTICES {
                return None;
            }
        }
    }
    Some(lattices)
}

impl Lattice {
    fn look_at(&self, row: usize, column: usize, screen: &Screen) -> Look {
        let shift = if row == GRID - 1 { self.last_row_shift } else { 0 };
        let line = screen.rows[self.top + row * self.height].iter();
        joined(line.skip(self.left + shift + column * self.width).take(self.width).copied())
    }

    /// A quick test that rules out nearly every lattice, since a few cells usually look like water.
    fn may_tell_apart(
        &self,
        cells: &[(usize, usize)],
        water: &[(usize, usize)],
        screen: &Screen,
    ) -> bool {
        let look = |&(row, column): &(usize, usize)| self.look_at(row, column, screen);
        let [first, .., last] = cells else { return false };
        let looks = [look(first), look(last), look(&cells[cells.len() / 2])];
        water.iter().all(|cell| !looks.contains(&look(cell)))
    }

    /// The states that look alike here, or `None` if this is no drawing of these states at all.
    fn compare(&self, states: &States, is_turned: bool, screen: &Screen) -> Option<Vec<Pair>> {
        // Each look that a state has, and how many squares have it.
        let mut seen: Vec<(State, Look, usize)> = Vec::new();
        for (y, row) in states.iter().enumerate() {
            for (x, state) in row.iter().enumerate() {
                let Some(state) = *state else { continue };
                let look =
                    if is_turned { self.look_at(x, y, screen) } else { self.look_at(y, x, screen) };
                match seen.iter_mut().find(|it| (it.0, it.1) == (state, look)) {
                    Some((.., count)) => *count += 1,
                    None => seen.push((state, look, 1)),
                }
            }
            if seen.iter().filter(|it| it.0 == State::Water).count() > MOST_LOOKS_OF_WATER {
                return None;
            }
        }
        let mut look_alike = Vec::new();
        for &(one, look, _) in &seen {
            look_alike
                .extend(seen.iter().filter(|it| it.1 == look && one < it.0).map(|it| (one, it.0)));
        }
        seen.retain(|it| !look_alike.contains(&(State::Water, it.0)));
        let all: usize = seen.iter().map(|it| it.2).sum();
        let water: usize = seen.iter().filter(|it| it.0 == State::Water).map(|it| it.2).sum();
        (odds_against_chance(all, water, seen.len()) >= LEAST_ODDS_AGAINST_CHANCE)
            .then_some(look_alike)
    }
}

/// Of all the ways to pick the `water` cells from `all`, few keep each of the `looks` on one side. Each
/// look doubles their number at most.
fn odds_against_chance(all: usize, water: usize, looks: usize) -> f64 {
    let ways: f64 =
        (0..water).map(|picked| (all - picked) as f64 / (water - picked) as f64).product();
    ways / 2f64.powi(looks as i32)
}

impl Drawing {
    /// The index of the line that has each row.
    pub fn rows(&self) -> Vec<usize> {
        self.span().step_by(self.lattice.height).collect()
    }

    pub fn span(&self) -> Range<usize> {
        self.lattice.top..self.lattice.top + (GRID - 1) * self.lattice.height + 1
    }

    pub fn width(&self) -> usize {
        GRID * self.lattice.width
    }

    /// False if the lines between its rows could tell something too, as they are not all one rule.
    pub fn has_one_line_a_row(&self, lines: &[String]) -> bool {
        let rows = self.rows();
        let between: Vec<&String> =
            self.span().filter(|it| !rows.contains(it)).map(|it| &lines[it]).collect();
        between.windows(2).all(|pair| pair[0] == pair[1])
    }

    pub fn has_lettered_rows(&self, lines: &[String]) -> bool {
        let has_its_letter =
            |(line, letter): (usize, char)| lines[line].to_uppercase().contains(letter);
        self.rows().into_iter().zip('A'..='J').all(has_its_letter)
    }

    pub fn has_lettered_columns(&self, lines: &[String]) -> bool {
        let span = self.span();
        let around = lines.iter().take(span.end + 2).skip(span.start.saturating_sub(3));
        let mut letters =
            around.map(|line| line.to_uppercase().replace(|c: char| !c.is_alphabetic(), ""));
        letters.any(|line| line.contains("ABCDEFGHIJ"))
    }
}
