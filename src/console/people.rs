//! Who shares this keyboard in the present game, which of them is looking, and who has typed `auto`.

use crate::game::History;

#[derive(Default)]
pub struct People {
    seated: Vec<Seated>,
    /// The seat of the person who was last given the keyboard, if we know who has it.
    pub viewer: Option<usize>,
}

struct Seated {
    seat: usize,
    /// How many hits they had when they typed `auto`, which fires for them until the next.
    hits_at_auto: Option<usize>,
    /// True once they have been told that only luck remains.
    knows_of_luck: bool,
}

impl People {
    /// The people in these seats of a new game.
    pub fn new(seats: &[usize], viewer: Option<usize>) -> People {
        let seated = |&seat| Seated { seat, hits_at_auto: None, knows_of_luck: false };
        People { seated: seats.iter().map(seated).collect(), viewer }
    }

    /// The seat of the one person here, unless there are several or none.
    pub fn only_one(&self) -> Option<usize> {
        match &self.seated[..] {
            [only] => Some(only.seat),
            _ => None,
        }
    }

    /// True if people share this keyboard, and someone else has it than the person in `seat`.
    pub fn is_with_another(&self, seat: usize) -> bool {
        self.seated.len() > 1 && self.viewer != Some(seat)
    }

    pub fn start_auto(&mut self, history: &History, seat: usize) {
        for person in self.seated.iter_mut().filter(|person| person.seat == seat) {
            person.hits_at_auto = Some(history.shots_and_hits(seat).1);
        }
    }

    /// True if the person in `seat` has typed `auto`, and has not hit since.
    pub fn is_on_auto(&self, history: &History, seat: usize) -> bool {
        let (_, hits) = history.shots_and_hits(seat);
        self.seated.iter().any(|person| person.seat == seat && person.hits_at_auto == Some(hits))
    }

    /// Notes that the person in `seat` is told that only luck remains. Returns false if they knew.
    pub fn learns_of_luck(&mut self, seat: usize) -> bool {
        let person = self.seated.iter_mut().find(|person| person.seat == seat);
        person.is_some_and(|person| !std::mem::replace(&mut person.knows_of_luck, true))
    }
}
