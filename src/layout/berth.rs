//! A run of squares where a ship could lie, in the compact form that searches use.

use super::{Bitboard, bits};
use crate::game::{Board, COMPASS, Coord, MAX_SIZE, Position, Rules, Ship};

/// A straight run of squares on the grid. Unlike a [`Position`], it has no bow or stern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Berth {
    first: u16,
    /// The difference between the numbers of one square and the next.
    step: u8,
    size: u8,
    /// Which of `Rules::axes` it lies along.
    axis: u8,
}

impl Berth {
    /// The run that starts at (`x`, `y`), if it stays on the grid.
    fn new(rules: Rules, x: isize, y: isize, axis: usize, size: usize) -> Option<Berth> {
        let (dx, dy) = rules.axes()[axis].step();
        let width = rules.size() as isize;
        let reach = size as isize - 1;
        let on_grid =
            [x, y, x + dx * reach, y + dy * reach].iter().all(|value| (0..width).contains(value));
        on_grid.then(|| Berth {
            first: (y * width + x) as u16,
            step: (dy * width + dx) as u8,
            size: size as u8,
            axis: axis as u8,
        })
    }

    /// The berth that a ship lies on.
    pub fn of(rules: Rules, ship: &Ship) -> Option<Berth> {
        Berth::on(rules, ship.squares())
    }

    /// The berth with exactly these squares.
    pub fn on(rules: Rules, squares: impl Iterator<Item = Coord>) -> Option<Berth> {
        let squares = Bitboard::of(squares.map(|square| rules.index(square)));
        berths_through(rules, squares.count(), squares.iter().next()?)
            .find(|berth| berth.within(&squares))
    }

    pub fn size(self) -> usize {
        self.size.into()
    }

    pub fn axis(self) -> usize {
        self.axis.into()
    }

    pub fn first(self) -> usize {
        self.first.into()
    }

    /// The numbers of its squares, lowest first.
    pub fn squares(self) -> impl Iterator<Item = usize> + Clone {
        (0..self.size()).map(move |steps| self.first() + steps * usize::from(self.step))
    }

    /// Its squares after the first.
    pub fn later_squares(self) -> impl Iterator<Item = usize> {
        (1..self.size()).map(move |steps| self.first() + steps * usize::from(self.step))
    }

    /// True if it has a square in `set`.
    pub fn meets(self, set: &Bitboard) -> bool {
        self.squares().any(|square| set.contains(square))
    }

    /// True if all its squares are in `set`.
    pub fn within(self, set: &Bitboard) -> bool {
        self.squares().all(|square| set.contains(square))
    }

    /// Its squares and those that touch them, even at a corner.
    pub fn surroundings(self, rules: Rules) -> Bitboard {
        let mut found = Bitboard::default();
        let last = rules.size() - 1;
        for Coord { x, y } in self.squares().map(|square| rules.coord(square)) {
            for y in y.saturating_sub(1)..=last.min(y + 1) {
                let row = y * rules.size();
                (x.saturating_sub(1)..=last.min(x + 1)).for_each(|x| found.insert(row + x));
            }
        }
        found
    }

    /// The squares that a ship here forbids to every other.
    pub fn keep_out(self, rules: Rules) -> Bitboard {
        if rules.touching() { Bitboard::of(self.squares()) } else { self.surroundings(rules) }
    }

    /// Where it lies after one of the eight rotations and reflections of the grid, numbered from 0.
    pub fn turned(self, rules: Rules, symmetry: usize) -> Berth {
        let last = rules.size() - 1;
        let turn = |Coord { x, y }: Coord| {
            let x = if symmetry & 1 == 0 { x } else { last - x };
            let y = if symmetry & 2 == 0 { y } else { last - y };
            if symmetry & 4 == 0 { Coord::new(x, y) } else { Coord::new(y, x) }
        };
        // A turned berth is always a berth, as the grid is square.
        Berth::on(rules, self.squares().map(|square| turn(rules.coord(square)))).unwrap_or(self)
    }

    /// A ship lying here, with its bow at the first square or, `reversed`, at the last.
    pub fn position(self, rules: Rules, reversed: bool) -> Position {
        let direction = rules.axes()[self.axis()];
        match self.squares().last() {
            Some(last) if reversed => {
                Position { bow: rules.coord(last), direction: direction.opposite() }
            }
            _ => Position { bow: rules.coord(self.first()), direction },
        }
    }
}

/// How many axes to try for a ship of `size`. A ship of one square lies along every axis at once,
/// and must be counted only once.
fn axis_count(rules: Rules, size: usize) -> usize {
    if size == 1 { 1 } else { rules.axes().len() }
}

/// Every berth for a ship of `size` that has no square in `blocked`.
pub fn berths(rules: Rules, size: usize, blocked: &Bitboard) -> Vec<Berth> {
    let width = rules.size();
    // One small bitboard for each row, with a bit for each free square.
    let mut free = [0u64; MAX_SIZE];
    free[..width].fill((1 << width) - 1);
    for square in blocked.iter().map(|index| rules.coord(index)) {
        free[square.y] &= !(1 << square.x);
    }
    let mut found = Vec::with_capacity(axis_count(rules, size) * rules.area());
    for axis in 0..axis_count(rules, size) {
        let (dx, dy) = rules.axes()[axis].step();
        let step = (dy * width as isize + dx) as u8;
        for y in 0..width.saturating_sub(dy as usize * (size - 1)) {
            // Shift the row of each later square so that it lines up with the first square. The
            // bits that survive are the first squares of berths that are free all the way.
            let mut firsts = free[y];
            for steps in 1..size {
                let row = free[y + dy as usize * steps];
                firsts &= if dx < 0 { row << steps } else { row >> (dx as usize * steps) };
            }
            found.extend(bits(firsts).map(|x| Berth {
                first: (y * width + x) as u16,
                step,
                size: size as u8,
                axis: axis as u8,
            }));
        }
    }
    found
}

/// Every berth for a ship of `size` that covers `square`.
pub fn berths_through(rules: Rules, size: usize, square: usize) -> impl Iterator<Item = Berth> {
    let square = rules.coord(square);
    (0..axis_count(rules, size)).flat_map(move |axis| {
        let (dx, dy) = rules.axes()[axis].step();
        (0..size as isize).filter_map(move |back| {
            let x = square.x as isize - dx * back;
            let y = square.y as isize - dy * back;
            Berth::new(rules, x, y, axis, size)
        })
    })
}

/// The outermost ring of squares.
pub fn border(rules: Rules) -> Bitboard {
    let ends = [0, rules.size() - 1];
    let ring =
        rules.squares().filter(|square| ends.contains(&square.x) || ends.contains(&square.y));
    Bitboard::of(ring.map(|square| rules.index(square)))
}

/// The squares beside these, and if `corners`, those that touch them at a corner.
pub fn neighbours(rules: Rules, squares: impl Iterator<Item = usize>, corners: bool) -> Bitboard {
    let mut found = Bitboard::default();
    for square in squares {
        let ways = COMPASS.into_iter().filter(|way| corners || !way.is_diagonal());
        let beside = ways.filter_map(|way| rules.walk(rules.coord(square), way, 1));
        found = found.with(beside.map(|next| rules.index(next)));
    }
    found
}

/// The squares that ships on `covered` forbid to every other.
pub fn keep_out(rules: Rules, covered: &Bitboard) -> Bitboard {
    if rules.touching() { *covered } else { *covered | neighbours(rules, covered.iter(), true) }
}

/// The squares that a board's ships cover.
pub fn covered(board: &Board) -> Bitboard {
    let rules = board.rules();
    Bitboard::of(board.ships().flat_map(Ship::squares).map(|square| rules.index(square)))
}
