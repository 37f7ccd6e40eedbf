//! Whether the rows are points, and in which columns.

use super::{List, PointColumns};
use crate::base::table::Heading;
use crate::base::text::listed;
use crate::network::account::Shape;
use crate::network::points::Metric;
use crate::network::read::profile::{Column, Content};
use crate::network::read::units::unit_in_heading;
use crate::network::read::{ReadError, ReadOptions};

/// A coordinate, and the option that chooses its column.
struct Axis {
    option: &'static str,
    choice: fn(&ReadOptions) -> &Option<String>,
    /// Its own heading, and that of the coordinate which runs the same way on a map.
    headings: [Heading; 2],
}

const PLANE: [Axis; 2] = [
    Axis { option: "x", choice: |options| &options.x, headings: [Heading::X, Heading::Longitude] },
    Axis { option: "y", choice: |options| &options.y, headings: [Heading::Y, Heading::Latitude] },
];

const EARTH: [Axis; 2] = [
    Axis {
        option: "longitude",
        choice: |options| &options.longitude,
        headings: [Heading::Longitude, Heading::X],
    },
    Axis {
        option: "latitude",
        choice: |options| &options.latitude,
        headings: [Heading::Latitude, Heading::Y],
    },
];

impl List<'_, '_> {
    /// The columns of the positions, if the rows are points.
    pub(super) fn points(&self) -> Result<Option<PointColumns>, ReadError> {
        let options = self.reader.options;
        let is_stated = options.states_points();
        let has_ends = !self.ends(Heading::From).is_empty() && !self.ends(Heading::To).is_empty();
        if !is_stated && (options.format.is_some() || options.names_route_columns() || has_ends) {
            return Ok(None);
        }
        let chosen_name = self.chosen("name", &options.name)?;
        let (axes, metric) = if options.states_earth() {
            (self.stated_axes(&EARTH, chosen_name)?, Metric::GreatCircle)
        } else if options.states_plane() {
            (self.stated_axes(&PLANE, chosen_name)?, Metric::Euclidean)
        } else if let Some(headed) = self.headed_axes() {
            headed
        } else if is_stated {
            (self.unheaded_axes(chosen_name)?, Metric::Euclidean)
        } else {
            return Ok(None);
        };
        let others = |indices: Vec<usize>| indices.into_iter().find(|index| !axes.contains(index));
        let is_filled = |column: &Column| column.content != Content::Nothing;
        let name = chosen_name
            .or_else(|| others(self.headed(Heading::Name, is_filled)))
            .or_else(|| others(self.those(|column| column.named == Some(Heading::Id))))
            .or_else(|| others(self.those(|column| column.content == Content::Text)))
            .or_else(|| others(vec![0]).filter(|&first| self.is_label(first)));
        // `x,y,weight` is how some write the two ends of a route.
        let could_be_routes = metric == Metric::Euclidean
            && name.is_none_or(|name| self.columns[name].heading.is_empty())
            && !self.those(|column| column.is_measure() && !column.roles[0].is_axis()).is_empty()
            && !axes.iter().any(|&axis| self.columns[axis].has_decimals());
        if could_be_routes && !is_stated {
            return Err(self.routes_or_points());
        }
        let unit_of = |axis: usize| unit_in_heading(self.columns[axis].heading);
        let unit = unit_of(axes[0]).filter(|unit| unit_of(axes[1]).as_ref() == Some(unit));
        Ok(Some(PointColumns { name, axes, metric, unit, width: self.columns.len() }))
    }

    fn axis(&self, role: Heading) -> Vec<usize> {
        self.headed(role, |column| column.is_numeric())
    }

    fn headed_axes(&self) -> Option<(Vec<usize>, Metric)> {
        let pair = |axes: &[Axis; 2]| {
            let [across, up] = axes.each_ref().map(|axis| self.axis(axis.headings[0]));
            (across.len() == 1 && up.len() == 1 && across != up).then(|| [across, up].concat())
        };
        pair(&EARTH).map(|axes| (axes, Metric::GreatCircle)).or_else(|| {
            let mut axes = pair(&PLANE)?;
            axes.extend(self.axis(Heading::Z).first());
            Some((axes, Metric::Euclidean))
        })
    }

    /// The columns of numbers, without the names.
    fn numbers_beside(&self, name: Option<usize>) -> Vec<usize> {
        let mut numeric = self.those(|column| column.is_numeric());
        numeric.retain(|&index| Some(index) != name);
        if numeric.len() == 3 && numeric[0] == 0 && !self.columns[0].has_decimals() {
            numeric.remove(0);
        }
        numeric
    }

    fn unheaded_axes(&self, name: Option<usize>) -> Result<Vec<usize>, ReadError> {
        let numeric = self.numbers_beside(name);
        if (2..=3).contains(&numeric.len()) { Ok(numeric) } else { Err(self.unclear_axes(&PLANE)) }
    }

    /// The two axes of a plane or of the earth, where the user has said which it is. An axis that is not
    /// chosen is known by its heading, or else by being left over.
    fn stated_axes(&self, axes: &[Axis; 2], name: Option<usize>) -> Result<Vec<usize>, ReadError> {
        let chosen = |axis: &Axis| self.chosen(axis.option, (axis.choice)(self.reader.options));
        let chosen = [chosen(&axes[0])?, chosen(&axes[1])?];
        let headed = |axis: &Axis| {
            axis.headings.into_iter().find_map(|role| match self.axis(role)[..] {
                [only] if !chosen.contains(&Some(only)) => Some(only),
                _ => None,
            })
        };
        let known = [0, 1].map(|index| chosen[index].or_else(|| headed(&axes[index])));
        let mut left = self.numbers_beside(name);
        left.retain(|&index| !known.contains(&Some(index)));
        match (known, &left[..]) {
            ([Some(across), Some(up)], _) if across != up => Ok(vec![across, up]),
            ([Some(across), None], &[up]) | ([None, Some(up)], &[across]) => Ok(vec![across, up]),
            // Only on the earth can neither be chosen, and there the latitude is written first.
            ([None, None], &[up, across]) => Ok(vec![across, up]),
            _ => Err(self.unclear_axes(axes)),
        }
    }

    fn unclear_axes(&self, [across, up]: &[Axis; 2]) -> ReadError {
        let error = self.unclear("the positions are not clear: they need two different columns");
        error.give(across.option).give(up.option).into()
    }

    fn is_label(&self, index: usize) -> bool {
        let column = &self.columns[index];
        column.is_numeric() && !column.is_measure() && !column.has_decimals()
    }

    pub(super) fn told_points(&self, points: &PointColumns) -> Shape {
        let is_headed = points.axes.iter().all(|&axis| self.columns[axis].named.is_some());
        let is_all = points.axes.len() + usize::from(points.name.is_some()) == points.width;
        let names = points.name.map(|name| format!(", named by {}", self.label(name)));
        let is_stated_earth = self.reader.options.states_earth();
        let axes = if is_stated_earth {
            let [east, north] = [0, 1].map(|axis| self.label(points.axes[axis]));
            format!("with the latitude in {north} and the longitude in {east}")
        } else {
            format!("at {}", listed(self.labels(&points.axes)))
        };
        Shape {
            text: format!("points {axes}{}", names.unwrap_or_default()),
            is_plain: is_headed && is_all && !is_stated_earth,
        }
    }
}
