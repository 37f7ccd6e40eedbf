//! The solver's machinery. `ARCHITECTURE.md` shows how the parts follow one another.

mod backward;
mod classes;
mod cost;
mod count;
mod domain;
mod ease;
pub(super) mod exhaustive;
pub(super) mod few;
pub(super) mod form;
pub(super) mod four_cards;
mod graph;
mod hand;
pub(super) mod ideas;
mod nearest;
mod shards;
pub(super) mod shrink;
mod sketch;
mod table;
mod tables;
pub(super) mod value;
