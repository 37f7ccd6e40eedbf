//! Networks from values that a program holds: routes, a matrix or points.

use std::fmt::{Display, Write};
use std::sync::Arc;

use rayon::prelude::*;

use super::amount::LARGEST_COORDINATE;
use super::name;
use super::zeros::Cells;
use super::{ReadError, ReadOptions, Reader};
use crate::base::text::quoted;
use crate::base::words::counted;
use crate::network::Network;
use crate::network::cost::{Scale, shortest_decimal};
use crate::network::graph::{Body, Route};
use crate::network::names::{Names, is_blank};
use crate::network::points::{Metric, Points};
use crate::{Budget, InputError, Number};

/// Whole numbers up to this size are doubles too.
const LARGEST_WHOLE_DOUBLE: u64 = 1 << 53;

/// A cost as a program holds it. All kinds compare and add exactly, and may be mixed.
#[derive(Clone, Debug)]
pub struct GivenCost(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Whole(i64),
    Double(f64),
    Rational(Box<Number>),
}

impl From<i64> for GivenCost {
    fn from(whole: i64) -> Self {
        Self(Kind::Whole(whole))
    }
}

/// A double stands for the decimal that it prints as, so 0.1 and 0.2 make 0.3.
impl From<f64> for GivenCost {
    fn from(double: f64) -> Self {
        Self(Kind::Double(double))
    }
}

impl From<Number> for GivenCost {
    fn from(number: Number) -> Self {
        Self(number.to_i64().map_or_else(|| Kind::Rational(number.into()), Kind::Whole))
    }
}

impl Kind {
    fn whole(&self) -> Option<i64> {
        if let Self::Whole(whole) = *self { Some(whole) } else { None }
    }

    fn double(&self) -> Option<f64> {
        match *self {
            Self::Whole(whole) if whole.unsigned_abs() <= LARGEST_WHOLE_DOUBLE => {
                Some(whole as f64)
            }
            Self::Double(double) => Some(double),
            _ => None,
        }
    }

    fn is_zero(&self) -> bool {
        self.double() == Some(0.0)
    }

    /// Whether it marks a missing route, in a matrix.
    fn is_no_route(&self) -> bool {
        self.double().is_some_and(|double| double.is_nan() || double == f64::INFINITY)
    }

    fn number(&self) -> Number {
        match self {
            Self::Whole(whole) => (*whole).into(),
            Self::Double(double) => shortest_decimal(*double),
            Self::Rational(number) => Number::clone(number),
        }
    }
}

impl Network {
    /// A network of `(from, to, cost)` routes. A place is named by the way it prints.
    ///
    /// ```
    /// use riddlekit::Budget;
    /// use riddlekit::network::Network;
    ///
    /// let network = Network::from_routes([("A", "B", 0.1), ("B", "C", 0.2)], &Budget::default())?;
    /// assert_eq!(network.places().len(), 3);
    /// # Ok::<(), riddlekit::network::ReadError>(())
    /// ```
    pub fn from_routes<Name: Display>(
        routes: impl IntoIterator<Item = (Name, Name, impl Into<GivenCost>)>,
        budget: &Budget,
    ) -> Result<Self, ReadError> {
        Self::from_routes_with(routes, &ReadOptions::default(), budget)
    }

    /// As [`Network::from_routes`], where [`ReadOptions::look_alikes`] settles doubtful names.
    pub fn from_routes_with<Name: Display>(
        routes: impl IntoIterator<Item = (Name, Name, impl Into<GivenCost>)>,
        options: &ReadOptions,
        budget: &Budget,
    ) -> Result<Self, ReadError> {
        let mut given = Given::new(options, budget);
        given.named_routes(routes)?;
        given.reader.settle_look_alikes()?;
        given.routes()
    }

    /// A network of a graph's places, which may have no route, and its routes. Places are different
    /// however alike their names look, and no two may print the same.
    pub fn from_graph<Name: Display>(
        places: impl IntoIterator<Item = Name>,
        routes: impl IntoIterator<Item = (Name, Name, impl Into<GivenCost>)>,
        budget: &Budget,
    ) -> Result<Self, ReadError> {
        let options = ReadOptions::default();
        let mut given = Given::new(&options, budget);
        given.name_places(places, "place")?;
        given.named_routes(routes)?;
        given.routes()
    }

    /// A network of the `(row, column, cost)` entries that a sparse matrix stores, with a name for
    /// each row. A stored 0 is a free route, unless [`ReadOptions::zero_is_none`].
    pub fn from_sparse(
        entries: impl IntoIterator<Item = (usize, usize, impl Into<GivenCost>)>,
        names: impl IntoIterator<Item = impl Display>,
        options: &ReadOptions,
        budget: &Budget,
    ) -> Result<Self, ReadError> {
        options.check()?;
        let mut given = Given::new(options, budget);
        given.name_places(names, "row")?;
        let size = given.reader.builder.index.names.len();
        for (row, column, cost) in entries {
            if row.max(column) >= size {
                return invalid(format!("the matrix has no entry ({row}, {column})"));
            }
            let cost: GivenCost = cost.into();
            let is_none = cost.0.is_no_route() || options.zero_is_none && cost.0.is_zero();
            if row != column && !is_none {
                given.route(row as u32, column as u32, cost)?;
            }
        }
        given.routes()
    }

    /// The same as [`Network::from_routes`] for places that are named by integers, and far quicker
    /// if those count up from about 0.
    pub fn from_numbered(
        routes: impl ExactSizeIterator<Item = (i64, i64, impl Into<GivenCost>)> + Clone,
        budget: &Budget,
    ) -> Result<Self, ReadError> {
        let options = ReadOptions::default();
        let Some((names, places)) = numbered_places(routes.clone().map(|route| [route.0, route.1]))
        else {
            return Self::from_routes(routes, budget);
        };
        let mut given = Given::new(&options, budget);
        given.reader.builder.index.names = names;
        for (from, to, cost) in routes {
            given.route(places[from as usize], places[to as usize], cost.into())?;
        }
        given.routes_in_order()
    }

    /// A network of a square matrix, with a name for each row. `None`, NaN and infinity are no route,
    /// and the diagonal is ignored. A 0 is no route too, unless some are marked in one of those ways;
    /// [`ReadOptions::zero_is_none`] and [`ReadOptions::zero_is_free`] settle it.
    pub fn from_matrix(
        rows: &[impl AsRef<[Option<GivenCost>]>],
        names: impl IntoIterator<Item = impl Display>,
        options: &ReadOptions,
        budget: &Budget,
    ) -> Result<Self, ReadError> {
        options.check()?;
        let (mut given, mut cells) = (Given::new(options, budget), Cells::default());
        given.name_each(names, rows.len(), "row")?;
        given.reader.builder.is_matrix = true;
        let no_route = options.no_route.as_ref().and_then(|mark| mark.parse::<f64>().ok());
        for (from, row) in (0..).zip(rows.iter().map(AsRef::as_ref)) {
            if row.len() != rows.len() {
                let (rows, cells) = (counted(rows.len(), "row"), counted(row.len(), "cell"));
                return invalid(format!(
                    "the matrix is not square: it has {rows}, and one has {cells}"
                ));
            }
            for (to, cell) in (0..).zip(row).filter(|&(to, _)| to != from) {
                let Some(cost) = cell else { continue };
                let size = cost.0.double().unwrap_or_else(|| cost.0.number().to_f64());
                if cost.0.is_no_route() || Some(size) == no_route {
                    cells.mark(from, to);
                } else if cost.0.is_zero() {
                    cells.zero(from, to);
                } else {
                    cells.cost(from, to, size.to_bits());
                    given.route(from, to, cost.clone())?;
                }
            }
        }
        for (from, to) in
            cells.free_routes(rows.len(), options, &mut given.reader.builder.account.notes)?
        {
            given.route(from, to, 0.into())?;
        }
        given.routes()
    }

    /// A network of points in a plane or in space, with a name for each. Distances are doubles.
    pub fn from_points(
        points: &[impl AsRef<[f64]>],
        names: impl IntoIterator<Item = impl Display>,
        budget: &Budget,
    ) -> Result<Self, ReadError> {
        let options = ReadOptions::default();
        let mut given = Given::new(&options, budget);
        given.name_each(names, points.len(), "point")?;
        let mut positions = vec![[0.0; 3]; points.len()];
        for (position, point) in positions.iter_mut().zip(points.iter().map(AsRef::as_ref)) {
            if !matches!(point.len(), 2 | 3) || point.len() != points[0].as_ref().len() {
                return invalid("the points must all have 2 coordinates, or all have 3");
            }
            if let Some(value) =
                point.iter().find(|value| value.is_nan() || value.abs() > LARGEST_COORDINATE)
            {
                return invalid(format!("{value:?} cannot be a coordinate"));
            }
            position[..point.len()].copy_from_slice(point);
        }
        given.finish()?;
        let points = Points { positions, metric: Metric::Euclidean };
        Ok(Self(Arc::new(given.reader.builder.points(points))))
    }
}

/// The numbers that routes have as names, which rise and so are in order, and a table of each
/// number's place. There is none if a number is negative, or the table would outgrow the routes.
fn numbered_places(routes: impl Iterator<Item = [i64; 2]> + Clone) -> Option<(Names, Vec<u32>)> {
    let widen =
        |(count, most): (u64, u64), [a, b]: [i64; 2]| (count + 1, most.max(a as u64).max(b as u64));
    let (count, most) = routes.clone().fold((0, 0), widen);
    let mut places = (most < 4 * count).then(|| vec![0; most as usize + 1])?;
    routes.flatten().for_each(|number| places[number as usize] = 1);
    let (mut names, mut digits) = (Names::default(), itoa::Buffer::new());
    for (number, place) in places.iter_mut().enumerate().filter(|(_, used)| **used == 1) {
        *place = names.len() as u32;
        names.push(digits.format(number));
    }
    Some((names, places))
}

fn invalid<T>(message: impl Into<String>) -> Result<T, ReadError> {
    Err(InputError::new(message).into())
}

/// A reading with no text.
struct Given<'a> {
    reader: Reader<'a>,
    /// One for each of the reader's routes.
    costs: Vec<Kind>,
    /// Kept so that printing a name allocates nothing.
    printed: String,
}

impl<'a> Given<'a> {
    fn new(options: &'a ReadOptions, budget: &'a Budget) -> Self {
        Self { reader: Reader::new("", options, budget), costs: Vec::new(), printed: String::new() }
    }

    fn place(&mut self, label: impl Display) -> Result<u32, ReadError> {
        self.printed.clear();
        write!(self.printed, "{label}").expect("a string takes any text");
        match self.printed.trim_matches(is_blank) {
            "" => invalid("a place has no name"),
            label => Ok(self.reader.builder.index.add(&name(label))),
        }
    }

    /// Adds a place of its own for each name.
    fn name_places(
        &mut self,
        names: impl IntoIterator<Item = impl Display>,
        what: &str,
    ) -> Result<(), ReadError> {
        for (index, label) in names.into_iter().enumerate() {
            if self.place(label)? as usize != index {
                return invalid(format!("{} names more than one {what}", quoted(&self.printed)));
            }
            self.reader.pace(index)?;
        }
        Ok(())
    }

    fn named_routes<Name: Display>(
        &mut self,
        routes: impl IntoIterator<Item = (Name, Name, impl Into<GivenCost>)>,
    ) -> Result<(), ReadError> {
        for (from, to, cost) in routes {
            let (from, to) = (self.place(from)?, self.place(to)?);
            self.route(from, to, cost.into())?;
        }
        Ok(())
    }

    /// As [`Self::name_places`], for `count` rows or points.
    fn name_each(
        &mut self,
        names: impl IntoIterator<Item = impl Display>,
        count: usize,
        what: &str,
    ) -> Result<(), ReadError> {
        self.name_places(names, what)?;
        match self.reader.builder.index.names.len() {
            named if named == count => Ok(()),
            named => {
                invalid(format!("{} cannot take {}", counted(count, what), counted(named, "name")))
            }
        }
    }

    fn route(&mut self, from: u32, to: u32, cost: GivenCost) -> Result<(), ReadError> {
        if let Kind::Double(double) = cost.0
            && !double.is_finite()
        {
            let [from, to] = [from, to].map(|end| quoted(self.reader.builder.index.names.get(end)));
            return invalid(format!("the route from {from} to {to} cannot cost {double}"));
        }
        self.reader.builder.listed.routes.push(Route::new(from, to, 0));
        self.costs.push(cost.0);
        Ok(self.reader.pace(self.costs.len())?)
    }

    fn finish(&mut self) -> Result<(), ReadError> {
        if self.reader.builder.index.names.len() == 0 {
            return invalid("the network has no places");
        }
        Ok(self.reader.spend()?)
    }

    fn scaled_routes(&mut self) -> Result<(Vec<Route>, Scale), ReadError> {
        self.finish()?;
        let (keys, scale) = scaled(&self.costs);
        let mut routes = std::mem::take(&mut self.reader.builder.listed.routes);
        routes.iter_mut().zip(keys).for_each(|(route, key)| route.cost = key);
        Ok((routes, scale))
    }

    /// For names that were added in their final order.
    fn routes_in_order(mut self) -> Result<Network, ReadError> {
        let (routes, scale) = self.scaled_routes()?;
        let names = std::mem::take(&mut self.reader.builder.index.names);
        Ok(Network(Arc::new(self.reader.builder.graph(names, Body::Routes(routes), scale))))
    }

    fn routes(mut self) -> Result<Network, ReadError> {
        let (routes, scale) = self.scaled_routes()?;
        Ok(Network(Arc::new(self.reader.builder.scaled_routes(routes, scale))))
    }
}

/// The key of each cost, on the plainest scale that holds them all.
fn scaled(costs: &[Kind]) -> (Vec<i64>, Scale) {
    if let Some(keys) = costs.iter().map(Kind::whole).collect() {
        return (keys, Scale::Places(0));
    }
    if let Some(keys) = costs.iter().map(|cost| cost.double().map(Scale::printed_key)).collect() {
        return (keys, Scale::Printed);
    }
    let mut values: Vec<_> = costs.par_iter().map(Kind::number).enumerate().collect();
    values.par_sort_unstable_by(|a, b| a.1.cmp(&b.1));
    let (mut keys, mut ranked) = (vec![0; costs.len()], Vec::new());
    for (index, value) in values {
        if ranked.last() != Some(&value) {
            ranked.push(value);
        }
        keys[index] = ranked.len() as i64 - 1;
    }
    (keys, Scale::Rationals(ranked))
}
