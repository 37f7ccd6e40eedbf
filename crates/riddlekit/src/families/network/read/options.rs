//! What a user may state about a file, where its content does not settle it.

use super::DecimalMark;
use crate::InputError;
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
    /// Places on the earth, whatever their columns are headed.
    LatLon,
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
    LatLon = "lat-lon",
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
    /// The column of each point's name.
    pub name: Option<String>,
    /// The column of each point's x, on a plane.
    pub x: Option<String>,
    /// The column of each point's y.
    pub y: Option<String>,
    /// The column of each point's latitude, in degrees.
    pub latitude: Option<String>,
    /// The column of each point's longitude.
    pub longitude: Option<String>,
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
        self.names_route_columns() || self.names_point_columns()
    }

    pub(super) fn names_route_columns(&self) -> bool {
        self.from.is_some() || self.to.is_some() || self.cost.is_some()
    }

    fn names_point_columns(&self) -> bool {
        self.name.is_some() || self.states_plane() || self.states_earth()
    }

    pub(super) fn states_plane(&self) -> bool {
        self.x.is_some() || self.y.is_some()
    }

    pub(super) fn states_earth(&self) -> bool {
        self.format == Some(Format::LatLon) || self.latitude.is_some() || self.longitude.is_some()
    }

    pub(super) fn states_points(&self) -> bool {
        self.format == Some(Format::Points) || self.names_point_columns()
    }

    /// Refuses options that contradict each other.
    pub(super) fn check(&self) -> Result<(), InputError> {
        if self.zero_is_none && self.zero_is_free {
            let error = InputError::new("a 0 cannot be both no route and a free one");
            return Err(error.about("zero_is_none").about("zero_is_free"));
        }
        if self.states_plane() && self.states_earth() {
            let error = InputError::new("a point has x and y, or else latitude and longitude");
            return Err(error.about(if self.x.is_some() { "x" } else { "y" }));
        }
        let is_other = !matches!(self.format, None | Some(Format::Points | Format::LatLon));
        if self.names_point_columns() && (is_other || self.names_route_columns()) {
            return Err(InputError::new("the rows cannot be both routes and points"));
        }
        Ok(())
    }
}
