//! A program's memory at one moment, as the probe reported it.

use super::code::Place;
use super::structs::WORD;

/// What is in memory that the program has never set. The sanitizer fills a new block with the first
/// of these, and GCC and Clang fill a local variable with the other two.
const JUNK: [u8; 3] = [0xbe, 0xfe, 0xaa];

#[derive(Default)]
pub struct Heap {
    /// In the order in which they were allocated.
    pub blocks: Vec<Block>,
    /// Each pointer to a block that is not itself in a block.
    pub pointers: Vec<Pointer>,
    /// What the blocks point to outside the heap.
    pub variables: Vec<Variable>,
    /// The most blocks that the probe can follow, if the program has had more and still holds some of them.
    pub too_many: Option<usize>,
}

pub struct Block {
    pub address: usize,
    pub size: usize,
    /// Its place among all the blocks that the program has allocated.
    pub number: u64,
    pub is_freed: bool,
    /// It has none if it is freed, and only its first ones if it is large.
    pub bytes: Vec<u8>,
    /// The student's calls that allocated it, the latest first. A library's own block has none.
    pub allocated_at: Vec<Place>,
}

pub struct Pointer {
    pub value: usize,
    /// The variable that holds it. It is empty if that is not known.
    pub name: String,
}

/// A variable or a string literal, from the address that a block points to.
pub struct Variable {
    pub address: usize,
    pub bytes: Vec<u8>,
    pub name: String,
}

pub fn is_junk(bytes: &[u8]) -> bool {
    !bytes.is_empty() && JUNK.iter().any(|junk| bytes.iter().all(|byte| byte == junk))
}

impl Block {
    /// True if the student's own code allocated it, and has not freed it.
    pub fn is_own_and_live(&self) -> bool {
        !self.is_freed && !self.allocated_at.is_empty()
    }

    pub fn bytes_at(&self, offset: usize, length: usize) -> Option<&[u8]> {
        self.bytes.get(offset..)?.get(..length)
    }

    pub fn word_at(&self, offset: usize) -> Option<usize> {
        Some(usize::from_ne_bytes(self.bytes_at(offset, WORD)?.try_into().ok()?))
    }

    /// Everything in it that could be a pointer, with its offset.
    pub fn words(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..).step_by(WORD).map_while(|offset| Some((offset, self.word_at(offset)?)))
    }
}

impl Heap {
    /// The block that holds an address. A freed block's memory may have been given out again, so we
    /// take the latest.
    pub fn block_holding(&self, address: usize) -> Option<usize> {
        self.blocks.iter().rposition(|block| {
            address.checked_sub(block.address).is_some_and(|offset| offset < block.size)
        })
    }

    pub fn block_starting_at(&self, address: usize) -> Option<usize> {
        self.block_holding(address).filter(|&index| self.blocks[index].address == address)
    }

    pub fn variable_at(&self, address: usize) -> Option<&Variable> {
        self.variables.iter().find(|variable| variable.address == address)
    }

    /// What a pointer leads to, as far as we know it.
    pub fn bytes_from(&self, address: usize) -> Option<&[u8]> {
        match self.block_holding(address).map(|index| &self.blocks[index]) {
            Some(block) => block.bytes.get(address - block.address..),
            None => Some(&self.variable_at(address)?.bytes),
        }
    }

    /// For each block, whether the program could still get to it from its variables.
    pub fn reachable(&self) -> Vec<bool> {
        let mut is_reached = vec![false; self.blocks.len()];
        let mut addresses: Vec<usize> = self.pointers.iter().map(|it| it.value).collect();
        while let Some(address) = addresses.pop() {
            if let Some(index) = self.block_holding(address).filter(|&it| !is_reached[it]) {
                is_reached[index] = true;
                addresses.extend(self.blocks[index].words().map(|(_, word)| word));
            }
        }
        is_reached
    }
}
