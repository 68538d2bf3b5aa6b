//! Places ships for a player who types `same`, `random` or `auto`. The functions that return a
//! `bool` return false, and change nothing, if they find no room. Where they are given a `bow`, they
//! keep to it if they can.

use anyhow::Result;

use super::Placer;
use crate::formats::fleet_file::Entry;
use crate::game::{COMPASS, Coord, Position, ShipType, sizes};
use crate::layout::{Bitboard, covered, keep_out, random_layout};

/// How often we try to give directions to the ships for which a file has only a bow.
const DIRECTION_TRIES: usize = 4;

impl Placer {
    /// `random`: places this ship, if possible so that the later ones still fit.
    pub(super) fn place_randomly(&mut self, kind: &ShipType, bow: Option<Coord>) -> Result<bool> {
        let taken = self.taken()?;
        let layout = self
            .lay_out_from_here(kind, bow, &taken)
            .or_else(|| random_layout(self.rules, &[kind.size], &taken, &mut self.random));
        if let Some(layout) = &layout {
            self.board.add(kind, layout[0])?;
        }
        Ok(layout.is_some())
    }

    /// `auto`: places this ship and every later one that is known. Ships that are still to be
    /// invented will be placed as they come.
    pub(super) fn place_the_rest(&mut self, kind: &ShipType, bow: Option<Coord>) -> Result<bool> {
        let taken = self.taken()?;
        let Some(layout) = self.lay_out_from_here(kind, bow, &taken) else {
            return Ok(false);
        };
        self.add_the_rest(kind, layout)?;
        Ok(true)
    }

    /// `same`: places every ship where it lay in the game before.
    pub(super) fn place_as_before(&mut self, kind: &ShipType) -> Result<()> {
        self.add_the_rest(kind, self.last_layout.clone().unwrap_or_default())
    }

    fn add_the_rest(&mut self, kind: &ShipType, layout: Vec<Position>) -> Result<()> {
        self.auto_from = Some(self.placed());
        let later = self.later();
        for (kind, position) in
            [kind].into_iter().chain(later.iter().map(|entry| &entry.kind)).zip(layout)
        {
            self.board.add(kind, position)?;
        }
        Ok(())
    }

    /// Adds a newly invented ship under `auto`. The ships from `first` on are laid out
    /// afresh with it, as their places were chosen without knowing of it.
    pub(super) fn place_invented(&mut self, kind: &ShipType, first: usize) -> Result<bool> {
        let mut kinds = self.board.fleet().split_off(first);
        kinds.push(kind.clone());
        let by_hand = self.board.ships().take(first).flat_map(|ship| ship.squares());
        let taken = Bitboard::of(by_hand.map(|square| self.rules.index(square)));
        let Some(layout) = random_layout(self.rules, &sizes(&kinds), &taken, &mut self.random)
        else {
            return Ok(false);
        };
        while self.placed() > first {
            self.board.undo();
        }
        for (kind, position) in kinds.iter().zip(layout) {
            self.board.add(kind, position)?;
        }
        Ok(true)
    }

    fn taken(&self) -> Result<Bitboard> {
        Ok(covered(&self.board) | covered(&self.reserved()?))
    }

    /// A position for this ship and each later one, keeping to what the file says of them.
    fn lay_out_from_here(
        &mut self,
        kind: &ShipType,
        bow: Option<Coord>,
        taken: &Bitboard,
    ) -> Option<Vec<Position>> {
        let mut entries = self.later();
        entries.insert(0, Entry { bow, ..Entry::unplaced(kind) });
        let any_bow_only =
            entries.iter().any(|entry| entry.bow.is_some() && entry.position().is_none());
        let tries = if any_bow_only { DIRECTION_TRIES } else { 1 };
        (0..tries).find_map(|_| self.try_to_lay_out(&entries, *taken))
    }

    fn try_to_lay_out(&mut self, entries: &[Entry], mut taken: Bitboard) -> Option<Vec<Position>> {
        // The ships that the file says anything about come first, and the others go round them.
        let mut known = Vec::new();
        let mut other_sizes = Vec::new();
        for entry in entries {
            let position = entry.position().or_else(|| self.point_from_bow(entry, &mut taken));
            if position.is_none() {
                other_sizes.push(entry.kind.size);
            }
            known.push(position);
        }
        let mut drawn =
            random_layout(self.rules, &other_sizes, &taken, &mut self.random)?.into_iter();
        known.into_iter().map(|position| position.or_else(|| drawn.next())).collect()
    }

    /// A random direction for a ship with a bow, if any fits. Its squares are then taken.
    fn point_from_bow(&mut self, entry: &Entry, taken: &mut Bitboard) -> Option<Position> {
        let bow = entry.bow?;
        let size = entry.kind.size;
        let rules = self.rules;
        let squares =
            |position: Position| position.squares(size).map(move |square| rules.index(square));
        let closed = keep_out(rules, taken);
        let mut positions = COMPASS.map(|direction| Position { bow, direction }).to_vec();
        positions.retain(|&position| {
            self.board.check_fit(size, position).is_ok()
                && !squares(position).any(|square| closed.contains(square))
        });
        let position = self.random.pick(&positions)?;
        *taken = taken.with(squares(position));
        Some(position)
    }
}
