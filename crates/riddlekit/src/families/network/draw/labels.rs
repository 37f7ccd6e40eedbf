//! Where a name or a cost could stand on a map, the best position first.

use super::cost_text;
use super::figure::{Figure, Label};
use super::geometry::{Point, Segment, along, length, moved};
use super::space::Space;
use super::text::Text;
use crate::network::graph::Route;

/// The sides, the corners and the positions between them.
#[rustfmt::skip]
const DIRECTIONS: [Point; 16] = [
    [1.0, 0.0], [-1.0, 0.0], [0.0, -1.0], [0.0, 1.0],
    [1.0, -0.5], [1.0, 0.5], [-1.0, -0.5], [-1.0, 0.5],
    [0.6, -1.0], [-0.6, -1.0], [0.6, 1.0], [-0.6, 1.0],
    [1.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [-1.0, 1.0],
];

/// How far along its route a cost may stand.
const STATIONS: [f64; 13] =
    [0.5, 0.44, 0.56, 0.38, 0.62, 0.32, 0.68, 0.26, 0.74, 0.2, 0.8, 0.15, 0.85];

/// How far from what it labels a label with a leader may stand.
const REACHES: [f64; 3] = [16.0, 27.0, 40.0];

/// Among more places, leaders would be taken for routes.
const MOST_WITH_LEADERS: usize = 150;

/// A route that is not this much longer than its cost would be hidden by it.
const SHOWN_LENGTH: f64 = 22.0;

/// The space between a label and its dot or its route.
const GAP: f64 = 3.0;

fn around(anchor: Point, text: &Text, gap: f64) -> impl Iterator<Item = Label> {
    DIRECTIONS.into_iter().map(move |direction| {
        let offset = [0, 1].map(|axis| direction[axis] * (gap + text.size[axis] / 2.0));
        Label::at(moved(anchor, offset), text.clone())
    })
}

/// The free positions right beside a dot.
pub fn beside_dot(
    space: &Space,
    centre: Point,
    radius: f64,
    name: &Text,
) -> impl Iterator<Item = Label> {
    around(centre, name, radius + GAP).filter(|label| space.has_room(label, |_| false))
}

/// A free position some way off, with a leader.
pub fn led_from(space: &Space, figure: &Figure, anchor: Point, text: &Text) -> Option<Label> {
    let reaches = REACHES.into_iter().filter(|_| figure.places.len() <= MOST_WITH_LEADERS);
    let led = |label: Label| Label { leader: Some([anchor, label.area.nearest(anchor)]), ..label };
    let mut labels = reaches.flat_map(|reach| around(anchor, text, reach)).map(led);
    labels.find(|label| space.has_room(label, |_| false))
}

/// A free position for the cost of a straight route: on it, or else right beside it.
pub fn cost_at_route(space: &Space, figure: &Figure, route: &Route) -> Option<Label> {
    let (ends, text) = (figure.ends(route), cost_text(figure.graph, route));
    let offset = sideways(ends, &text)?;
    let labels = |offset: Point| {
        let text = &text;
        STATIONS
            .into_iter()
            .map(move |share| Label::at(moved(along(ends, share), offset), text.clone()))
    };
    let is_long = length(ends) >= text.size[0] + SHOWN_LENGTH;
    let on_it = labels([0.0; 2]).filter(|_| is_long);
    let beside = labels(offset).zip(labels(offset.map(|length| -length)));
    let beside = beside.take(5).flat_map(<[Label; 2]>::from);
    on_it.chain(beside).find(|label| space.has_room(label, |other| other == route))
}

/// The same some way off, with a leader.
pub fn cost_led_from_route(space: &Space, figure: &Figure, route: &Route) -> Option<Label> {
    led_from(space, figure, along(figure.ends(route), 0.5), &cost_text(figure.graph, route))
}

/// The step at right angles that takes a text just clear of a segment, unless that has no length.
fn sideways(segment @ [from, to]: Segment, text: &Text) -> Option<Point> {
    let span = Some(length(segment)).filter(|&span| span > 0.0)?;
    let normal = [(to[1] - from[1]) / span, (from[0] - to[0]) / span];
    let reach = (normal[0].abs() * text.size[0] + normal[1].abs() * text.size[1]) / 2.0 + GAP;
    Some(normal.map(|share| share * reach))
}
