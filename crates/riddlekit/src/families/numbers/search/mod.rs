//! The solver's machinery. `ARCHITECTURE.md` shows how the parts follow one another.

mod backward;
mod choice;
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
mod listing;
mod nearest;
mod neutral;
mod pairs;
mod residues;
mod shards;
pub(super) mod shrink;
mod sketch;
mod table;
mod tables;
pub(super) mod value;
mod wanted;
mod ways;
