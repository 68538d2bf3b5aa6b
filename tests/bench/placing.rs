//! The ways in which sparring partners place their ships. Several try to exploit a learner.

use std::collections::BTreeMap;

use battleship::internal::{
    BATTLESHIP_SIZE, Berth, Bitboard, Knowledge, Position, Random, Style, berths, name_of,
    neighbours, random_berths, styled_layout, with_random_bows,
};
use battleship::{Answer, Rules};

use crate::attackers::Spy;

#[derive(Clone, Copy, Debug)]
pub enum Placing {
    Dealt(Style),
    /// This layout in every game.
    Fixed(&'static [Position]),
    /// The layout of its first game, again and again.
    Repeater,
    /// Three layouts in turn.
    Rotator,
    /// Each ship on the least hunted of 40 random berths.
    Hider,
    /// A new habit every five games: one layout, then the edges, then hiding.
    Turncoat,
    /// Repeats a layout once, to be expected there, and then hides.
    Baiter,
    /// One of these layouts, turned or mirrored at random.
    Memoriser(&'static [&'static [Position]]),
    /// The larger ships as another placing has them, and the smallest where a copy of the admiral
    /// then looks last.
    Misleader(&'static Placing),
    /// The ships of one or two squares in the corners.
    Corners,
    /// For melee: the battleship along the border.
    Border,
    /// For melee: the battleship on this berth, turned or mirrored at random. Of so many layouts of the
    /// decoys, it takes the one that has most squares against the battleship.
    BattleshipOn(Berth, usize),
}

/// What a partner has seen in the match so far.
#[derive(Default)]
pub struct Memory {
    own: Vec<Vec<Position>>,
    pub spy: Spy,
    /// How often the opponent has had a ship on each berth.
    pub seen: BTreeMap<Berth, f64>,
    /// How often the opponent has fired at each square with no wounded ship to chase.
    hunted: BTreeMap<usize, usize>,
}

impl Memory {
    pub fn note(&mut self, knowledge: &Knowledge) {
        let (seat, rules) = (knowledge.seat.unwrap(), knowledge.history.rules);
        self.own.push(knowledge.own().unwrap().layout());
        for ship in knowledge.boards[1 - seat].unwrap().ships() {
            *self.seen.entry(Berth::of(rules, ship).unwrap()).or_default() += 1.0;
        }
        let mut open_hits = 0;
        for shot in knowledge.history.views[seat].shots() {
            let square = shot.square.y * rules.size() + shot.square.x;
            *self.hunted.entry(square).or_default() += usize::from(open_hits == 0);
            open_hits += usize::from(shot.answer.is_hit());
            if let Answer::Sank { size, .. } = shot.answer {
                open_hits -= size;
            }
        }
    }
}

impl Placing {
    pub fn name(self) -> String {
        match self {
            Placing::Dealt(style) => name_of(style),
            Placing::Fixed(_) => "one layout".to_string(),
            Placing::Memoriser(layouts) => format!("{} layouts", layouts.len()),
            Placing::Misleader(decoy) => format!("{}, smallest moved", decoy.name()),
            Placing::BattleshipOn(_, 1) => "best berth".to_string(),
            Placing::BattleshipOn(..) => "best berth, decoys against it".to_string(),
            other => format!("{other:?}").to_lowercase(),
        }
    }

    pub fn choose(
        self,
        rules: Rules,
        sizes: &[usize],
        memory: &mut Memory,
        random: &mut Random,
    ) -> Vec<Position> {
        let games = memory.own.len();
        let as_before = |games_ago: usize| memory.own[games - games_ago].clone();
        let other = match self {
            Placing::Dealt(style) => return styled_layout(rules, sizes, style, random).unwrap(),
            Placing::Fixed(layout) => return layout.to_vec(),
            Placing::Border => loop {
                let layout = styled_layout(rules, sizes, Style::Uniform, random).unwrap();
                let battleship =
                    layout[sizes.iter().position(|&size| size == BATTLESHIP_SIZE).unwrap()];
                let on_border = |line: usize| line == 0 || line + 1 == rules.size();
                if battleship.squares(BATTLESHIP_SIZE).all(|at| on_border(at.x) || on_border(at.y))
                {
                    return layout;
                }
            },
            Placing::BattleshipOn(berth, tries) => {
                let berth = berth.turned(rules, random.below(8));
                let index = sizes.iter().position(|&size| size == BATTLESHIP_SIZE).unwrap();
                let decoys = [&sizes[..index], &sizes[index + 1..]].concat();
                let blocked = Bitboard::of(berth.squares());
                let beside = neighbours(rules, berth.squares(), false);
                let touching = |layout: &Vec<Berth>| {
                    layout
                        .iter()
                        .flat_map(|it| it.squares())
                        .filter(|&it| beside.contains(it))
                        .count()
                };
                let layouts =
                    (0..tries).flat_map(|_| random_berths(rules, &decoys, &blocked, random));
                let mut layout = layouts.max_by_key(touching).unwrap();
                layout.insert(index, berth);
                return with_random_bows(rules, &layout, random);
            }
            Placing::Memoriser(layouts) => {
                let layout = berths_of(rules, sizes, random.pick(layouts).unwrap());
                let symmetry = random.below(8);
                let layout: Vec<Berth> =
                    layout.iter().map(|at| at.turned(rules, symmetry)).collect();
                return with_random_bows(rules, &layout, random);
            }
            Placing::Misleader(decoy) => loop {
                let decoy = berths_of(rules, sizes, &decoy.choose(rules, sizes, memory, random));
                if let Some(layout) = memory.spy.move_smallest(rules, &decoy, random) {
                    return with_random_bows(rules, &layout, random);
                }
            },
            Placing::Corners => return small_ships_in_corners(rules, sizes, random),
            Placing::Hider => return least_hunted(rules, sizes, memory, random),
            Placing::Repeater if games >= 1 => return as_before(1),
            Placing::Rotator if games >= 3 => return as_before(3),
            Placing::Baiter if games % 2 == 1 => return as_before(1),
            Placing::Turncoat if (1..5).contains(&(games % 15)) => return as_before(1),
            Placing::Turncoat if (5..10).contains(&(games % 15)) => Placing::Dealt(Style::Edge),
            Placing::Turncoat | Placing::Baiter => Placing::Hider,
            Placing::Repeater | Placing::Rotator => Placing::Dealt(Style::Uniform),
        };
        other.choose(rules, sizes, memory, random)
    }
}

pub fn berths_of(rules: Rules, sizes: &[usize], layout: &[Position]) -> Vec<Berth> {
    let berth = |(at, &size): (&Position, &usize)| Berth::on(rules, at.squares(size)).unwrap();
    layout.iter().zip(sizes).map(berth).collect()
}

fn small_ships_in_corners(rules: Rules, sizes: &[usize], random: &mut Random) -> Vec<Position> {
    let side = rules.size();
    let corners = Bitboard::of([0, side - 1, side * (side - 1), side * side - 1]);
    loop {
        let mut layout = Vec::new();
        for &size in sizes {
            let mut choices = berths(rules, size, &Bitboard::default());
            choices.retain(|berth| size > 2 || berth.meets(&corners));
            layout.push(random.pick(&choices).unwrap());
        }
        let covered = Bitboard::of(layout.iter().flat_map(|berth| berth.squares()));
        if covered.count() == sizes.iter().sum::<usize>() {
            return with_random_bows(rules, &layout, random);
        }
    }
}

fn least_hunted(
    rules: Rules,
    sizes: &[usize],
    memory: &Memory,
    random: &mut Random,
) -> Vec<Position> {
    let (mut layout, mut taken) = (Vec::new(), Bitboard::default());
    let heat = |berth: &Berth| {
        berth.squares().filter_map(|square| memory.hunted.get(&square)).sum::<usize>()
    };
    for &size in sizes {
        let free = berths(rules, size, &taken);
        let berth = (0..40).filter_map(|_| random.pick(&free)).min_by_key(heat).unwrap();
        taken = taken.with(berth.squares());
        layout.push(berth);
    }
    with_random_bows(rules, &layout, random)
}
