//! Places at given positions, with straight routes, and labels wherever there is room for them.

use super::figure::{Figure, Label, Line, MOST_LABELLED, Marker, Place};
use super::geometry::{Area, Point, Size, length};
use super::labels::{beside_dot, cost_at_route, cost_led_from_route, led_from};
use super::space::Space;
use super::text::Text;
use crate::network::graph::{Graph, Route};
use crate::network::points::Points;

/// The room that is kept round a map, across and down, for the names at its edge.
const BORDER: Size = [72.0, 44.0];

/// A square of this side times the root of their number suits places that are spread evenly.
pub const SPACING: f64 = 180.0;

/// The positions of points on a map whose longer side is 1, with north up.
pub fn positions(points: &Points) -> Vec<Point> {
    let mut positions = points.on_map();
    let area = Area::holding(positions.iter().copied().map(Area::at));
    let side = area.size().into_iter().fold(0.0, f64::max);
    let scaled = |length: f64| if side > 0.0 { length / side } else { 0.0 };
    for [x, y] in &mut positions {
        *x = scaled(*x - area.low[0]);
        *y = scaled(area.high[1] - *y);
    }
    positions
}

/// Places that are to be drawn where they are.
pub struct Map<'a> {
    graph: &'a Graph,
    positions: Vec<Point>,
    /// Pixels to a unit of the positions.
    scale: f64,
    room: Size,
}

impl<'a> Map<'a> {
    /// It fills the room, unless that takes more than `most_scale`.
    pub fn new(graph: &'a Graph, positions: Vec<Point>, most_scale: f64, room: Size) -> Self {
        let size = Area::holding(positions.iter().copied().map(Area::at)).size();
        let fitting = [0, 1].map(|axis| (room[axis] - BORDER[axis]) / size[axis]);
        Self { graph, positions, scale: fitting.into_iter().fold(most_scale, f64::min), room }
    }

    pub fn of_points(graph: &'a Graph, points: &Points, room: Size) -> Self {
        Self::new(graph, positions(points), SPACING * (graph.names.len() as f64).sqrt(), room)
    }

    /// The map at `growth` times its size, with dots.
    pub fn dotted(&self, routes: &[Route], growth: f64) -> Figure<'a> {
        let places = self.positions.len();
        let radius = (0.1 * self.room[0] * growth / (places as f64).sqrt()).clamp(0.6, 3.5);
        let mut figure = self.bare(routes, Marker::Dot(radius), growth);
        if places <= MOST_LABELLED {
            let mut space = Space::of(&figure, self.limits(&figure));
            add_names(&mut figure, &mut space, radius);
            // Where many names are missing, numbers would only be in the way.
            if 10 * figure.unnamed() <= places {
                add_costs(&mut figure, &mut space);
            }
        }
        figure
    }

    /// The same with each name in a disc, unless that would cover another or its route.
    pub fn lettered(&self, routes: &[Route], growth: f64) -> Figure<'a> {
        let mut figure = self.bare(routes, Marker::Box, growth);
        let mut space = Space::of(&figure, self.limits(&figure));
        for ((place, name), index) in figure.places.iter_mut().zip(self.graph.names.iter()).zip(0..)
        {
            let label = Label::boxed(place.at, Text::name(name));
            if space.has_room(&label, |route| route.from == index || route.to == index) {
                space.add_label(&label);
                place.name = Some(label.into());
            }
        }
        add_costs(&mut figure, &mut space);
        figure
    }

    fn bare(&self, routes: &[Route], marker: Marker, growth: f64) -> Figure<'a> {
        let place = |position: &Point| Place {
            at: position.map(|length| length * self.scale * growth),
            name: None,
        };
        Figure {
            graph: self.graph,
            marker,
            places: self.positions.iter().map(place).collect(),
            lines: routes.iter().copied().map(Line::straight).collect(),
        }
    }

    /// Labels may use the border, and any width that the map leaves.
    fn limits(&self, figure: &Figure) -> Area {
        let bounds = figure.bounds();
        let [width, height] = bounds.size();
        Area::around(
            bounds.centre(),
            [self.room[0].max(width + BORDER[0]), height + 2.0 * BORDER[1]],
        )
    }
}

fn add_names(figure: &mut Figure, space: &mut Space, radius: f64) {
    let names: Vec<Text> = figure.graph.names.iter().map(Text::name).collect();
    // Those with the least choice go first.
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.sort_by_cached_key(|&index| {
        beside_dot(space, figure.places[index].at, radius, &names[index]).count()
    });
    for index in order {
        let (at, name) = (figure.places[index].at, &names[index]);
        let beside = beside_dot(space, at, radius, name).next();
        let label = beside.or_else(|| led_from(space, figure, at, name));
        figure.places[index].name = label.inspect(|label| space.add_label(label)).map(Box::new);
    }
}

fn add_costs(figure: &mut Figure, space: &mut Space) {
    // The shortest routes have the least choice.
    let mut order: Vec<usize> = (0..figure.lines.len()).collect();
    order.sort_by_key(|&index| length(figure.ends(&figure.lines[index].route)).to_bits());
    for find in [cost_at_route, cost_led_from_route] {
        for &index in &order {
            if figure.lines[index].cost.is_none() {
                let label = find(space, figure, &figure.lines[index].route);
                figure.lines[index].cost =
                    label.inspect(|label| space.add_label(label)).map(Box::new);
            }
        }
    }
}
