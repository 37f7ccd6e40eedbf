//! What a user may state about a file, where its content does not settle it.

use super::DecimalMark;
use crate::base::named::named;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Two places and a cost, as triples or as columns of a table.
    Routes,
    /// A full or half matrix of costs.
    Matrix,
    /// Places with x and y, or latitude and longitude.
    Points,
    /// A DIMACS graph.
    Dimacs,
    /// A Matrix Market matrix.
    Mtx,
    /// A TSPLIB instance.
    Tsplib,
}

named!(
    Format,
    "a format",
    Routes = "routes",
    Matrix = "matrix",
    Points = "points",
    Dimacs = "dimacs",
    Mtx = "mtx",
    Tsplib = "tsplib"
);

/// What names such as `York` and `york` stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LookAlikes {
    /// One place.
    Same,
    /// A place each.
    Different,
}

named!(LookAlikes, "a way to read names", Same = "same", Different = "different");

/// What lines such as `#A,B,5` are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HashLines {
    /// Rows whose first name starts with that sign.
    Names,
    /// Comments.
    Comments,
}

named!(HashLines, "a way to read `#`", Names = "names", Comments = "comments");

/// What a first row such as `0,1,2` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstRow {
    /// The headings of the columns.
    Headings,
    /// A route or a point.
    Data,
}

named!(FirstRow, "a kind of row", Headings = "headings", Data = "data");

/// What to take as given. The default works it all out from the text.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The kind of file.
    pub format: Option<Format>,
    /// The column of each route's first place, by its heading or its number from 1.
    pub from: Option<String>,
    /// The column of each route's second place.
    pub to: Option<String>,
    /// The column or the attribute of each route's cost.
    pub cost: Option<String>,
    /// The decimal mark.
    pub decimal: Option<DecimalMark>,
    /// Read a 0 in a matrix as no route.
    pub zero_is_none: bool,
    /// Read a 0 in a matrix as a route that costs nothing.
    pub zero_is_free: bool,
    /// What stands for no route in a matrix, such as `-1` or `9999`.
    pub no_route: Option<String>,
    /// Whether names that differ only in how they are typed are one place.
    pub look_alikes: Option<LookAlikes>,
    /// Whether a row that starts with `#`, `%` or `//` is data.
    pub hash: Option<HashLines>,
    /// Whether a first row of numbers is data.
    pub first_row: Option<FirstRow>,
}

impl ReadOptions {
    pub(super) fn names_columns(&self) -> bool {
        self.from.is_some() || self.to.is_some() || self.cost.is_some()
    }
}
