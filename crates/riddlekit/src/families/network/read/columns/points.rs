//! Whether the rows are points, and in which columns.

use super::{List, PointColumns};
use crate::base::table::Heading;
use crate::base::text::listed;
use crate::network::points::Metric;
use crate::network::read::profile::Content;
use crate::network::read::{Format, ReadError};

impl List<'_, '_> {
    /// The columns of the positions, if the rows are points.
    pub(super) fn points(&self) -> Result<Option<PointColumns>, ReadError> {
        let options = self.reader.options;
        let is_stated = options.format == Some(Format::Points);
        let has_ends = !self.ends(Heading::From).is_empty() && !self.ends(Heading::To).is_empty();
        if !is_stated && (options.format.is_some() || options.names_columns() || has_ends) {
            return Ok(None);
        }
        let axis = |role| self.headed(role, |column| column.is_numeric());
        let on_earth = [Heading::Longitude, Heading::Latitude].map(axis);
        let flat = [Heading::X, Heading::Y].map(axis);
        let numeric = self.those(|column| column.is_numeric());
        let (axes, metric) = match (&on_earth[0][..], &on_earth[1][..], &flat[0][..], &flat[1][..])
        {
            (&[east], &[north], ..) if east != north => (vec![east, north], Metric::GreatCircle),
            (.., &[x], &[y]) if x != y => (
                [x, y].into_iter().chain(axis(Heading::Z).first().copied()).collect(),
                Metric::Euclidean,
            ),
            _ if !is_stated => return Ok(None),
            _ => match numeric[..] {
                [x, y] => (vec![x, y], Metric::Euclidean),
                [0, x, y] if !self.columns[0].has_decimals() => (vec![x, y], Metric::Euclidean),
                [x, y, z] => (vec![x, y, z], Metric::Euclidean),
                _ => {
                    let advice = "head their columns x and y, or latitude and longitude";
                    return Err(self
                        .unclear(format!("the positions are not clear: {advice}"))
                        .into());
                }
            },
        };
        let others = |indices: Vec<usize>| indices.into_iter().find(|index| !axes.contains(index));
        let name = others(self.headed(Heading::Name, |column| column.content != Content::Nothing))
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
        Ok(Some(PointColumns { name, axes, metric, width: self.columns.len() }))
    }

    fn is_label(&self, index: usize) -> bool {
        let column = &self.columns[index];
        column.is_numeric() && !column.is_measure() && !column.has_decimals()
    }

    pub(super) fn told_points(&self, points: &PointColumns) -> Option<String> {
        let is_headed = points.axes.iter().all(|&axis| self.columns[axis].named.is_some());
        let is_all = points.axes.len() + usize::from(points.name.is_some()) == points.width;
        let names = points.name.map(|name| format!(", named by {}", self.label(name)));
        (!is_headed || !is_all).then(|| {
            format!("points at {}{}", listed(self.labels(&points.axes)), names.unwrap_or_default())
        })
    }
}
