//! What the user sees and presses. Nothing here knows a command.

pub mod failure;
pub mod interrupt;
pub mod json;
pub mod output;
pub mod progress;
pub mod table;
