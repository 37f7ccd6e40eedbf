//! Networks: the cheapest set of routes that connects every place, which is a minimum spanning tree.
//!
//! ```
//! use riddlekit::Budget;
//! use riddlekit::network::{self, Network, SolveOptions};
//!
//! let network: Network = "from,to,cost\nA,B,0.1\nB,C,0.2\nA,C,5".parse()?;
//! let report = network::solve(&network, &SolveOptions::default(), &Budget::default())?;
//! assert_eq!(report.tree.unwrap().total().to_string(), "0.3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod account;
mod advice;
mod best;
mod builder;
pub(crate) mod check;
mod components;
mod cost;
mod draw;
mod explain;
mod fingerprint;
mod forest;
mod generate;
mod grade;
mod graph;
mod id;
mod index;
mod measure;
mod names;
mod plane;
mod points;
mod position;
mod prompt;
mod proposal;
mod puzzle;
mod read;
mod search;
mod short;
mod solve;
mod sort;
mod terms;
mod tree;
mod working;

pub use advice::Advice;
pub use best::{BestTrees, best_trees};
pub use check::{Reason, Verdict, check};
pub use cost::Cost;
#[doc(hidden)]
pub use draw::Drawing;
pub use explain::{Chosen, Explanation, Rejected, explain};
pub use generate::{GenerateOptions, Generated, generate};
pub use grade::grade;
pub use graph::{Edge, Network};
pub(crate) use position::Position;
pub use puzzle::Puzzle;
#[doc(hidden)]
pub use read::{Column, Outline};
pub use read::{
    DecimalMark, FirstRow, Format, GivenCost, HashLines, LookAlikes, ReadError, ReadOptions,
};
pub use solve::{Report, SolveOptions, solve};
pub use tree::Tree;
pub use working::{Matrix, Method, Step, Working, working};
