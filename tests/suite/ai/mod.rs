//! The computer's choices.

mod admiral;
mod belief;
mod design_document;
mod levels;
mod melee_admiral;
