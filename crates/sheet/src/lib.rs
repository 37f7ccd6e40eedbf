//! Printable sheets of puzzles, each with its key.
//!
//! A [`Request`] says what is wanted, and a [`Sheet`] is that laid out on pages, which it writes as
//! SVG or, with the feature `pdf`, as PDF. Like the library, the crate opens no files and reads no
//! clock, and one request always gives the same bytes.
//!
//! ```
//! use riddlekit::numbers::Game;
//! use riddlekit::{Budget, Grade};
//! use riddlekit_sheet::{Puzzles, Request, Sheet};
//!
//! let mut request = Request::new(Puzzles::Numbers(Game::TwentyFour.into()));
//! (request.grades, request.seed) = (Some(Grade::Easy..=Grade::Hard), 7);
//! let sheet = Sheet::generate(&request, &Budget::default())?;
//! assert_eq!(sheet.svg_pages().len(), 2);
//! assert_eq!(
//!     sheet.command(),
//!     "riddlekit sheet numbers -n 12 --grade easy..hard --seed 7 -o sheet.pdf"
//! );
//! # Ok::<(), riddlekit_sheet::Error>(())
//! ```

mod alphametic;
mod command;
mod deal;
mod entry;
mod error;
mod layout;
mod list;
mod network;
mod numbers;
mod render;
mod request;
mod sheet;
mod versions;

pub use error::Error;
pub use list::List;
pub use request::{Paper, Puzzles, Request, Words};
pub use sheet::Sheet;
