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
//! request.grades = Some(Grade::Easy..=Grade::Hard);
//! request.seed = 7;
//! let sheet = Sheet::generate(&request, &Budget::default())?;
//! assert_eq!(sheet.svg_pages().len(), 2);
//! assert_eq!(
//!     sheet.command(),
//!     "riddlekit sheet numbers -n 12 --grade easy..hard --seed 7 --generator 2 -o sheet.pdf"
//! );
//! # Ok::<(), riddlekit_sheet::Error>(())
//! ```

mod alphametic;
mod board;
mod command;
mod deal;
mod entry;
mod error;
mod example;
mod layout;
mod lineup;
mod list;
mod network;
mod numbers;
mod press;
mod progress;
mod render;
mod request;
mod sheet;
#[allow(missing_docs)]
mod spec;
mod versions;

pub use board::Boards;
pub use error::Error;
pub use list::List;
pub use network::NetworkForm;
pub use request::{Paper, Puzzles, Request};
pub use riddlekit::midend::alphametic::Words;
pub use sheet::Sheet;
// The hosts in this repository share these. They are no part of the API.
#[doc(hidden)]
pub use board::BoardSpec;
#[doc(hidden)]
pub use layout::is_in_font;
#[doc(hidden)]
pub use press::Press;
#[doc(hidden)]
pub use spec::{Deal, SheetOptions, SheetSpec, Source};
