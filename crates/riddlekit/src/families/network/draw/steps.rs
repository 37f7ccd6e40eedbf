//! A working as a picture: the network after each step. The styles of line differ, so that it can be
//! printed without colour.

use super::label;
use super::panels::{Panel, picture};
use super::svg::text_width;
use crate::InputError;
use crate::base::text::escaped_xml;
use crate::network::graph::{Body, Route};
use crate::network::plane::MOST_PLACES;
use crate::network::{Step, Working};

const MOST_ROUTES: usize = 100;

/// Pixels to a unit of a puzzle's spots.
const SCALE: f64 = 0.7;
const RADIUS: f64 = 13.0;

/// How far along its route a cost may stand, the best first.
const STATIONS: [f64; 9] = [0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8];

/// A cost needs no more room around it than this.
const CLEARANCE: f64 = 14.0;

const STYLE: &str = "line{stroke:#b5b5b5;stroke-width:1.2;stroke-linecap:round}\
    .taken{stroke:#2f6690;stroke-width:4}.new{stroke:#1b7f3b;stroke-width:7}\
    .cycle{stroke:#f6c9a0;stroke-width:13}.rejected{stroke:#b3261e;stroke-width:1.2;stroke-dasharray:2 5}\
    .refused{stroke:#b3261e;stroke-width:3;stroke-dasharray:7 6}\
    .price{font-size:12px;text-anchor:middle}.tag{fill:#fff}.place{text-anchor:middle;font-weight:600}";

type Point = [f64; 2];

pub fn steps(working: &Working) -> Result<String, InputError> {
    let (puzzle, graph) = (&working.puzzle, working.puzzle.graph());
    // Points have a route between any two, of which only those in the working are drawn.
    let routes: Vec<Route> = match graph.body {
        Body::Routes(_) => puzzle.terms().choices(graph).unwrap_or_default(),
        Body::Points(_) => working.steps().map(|step| step.turn.route).collect(),
    };
    let Some(spots) = (routes.len() <= MOST_ROUTES).then(|| puzzle.spots()).flatten() else {
        let most = format!("{MOST_PLACES} places and {MOST_ROUTES} routes");
        return Err(InputError::new(format!("a working is drawn for at most {most}")).about("svg"));
    };
    let widths: Vec<f64> =
        graph.names.iter().map(|name| (text_width(name) + 12.0).max(2.0 * RADIUS)).collect();
    let costs: Vec<String> =
        routes.iter().map(|route| label(&graph.scale.cost(route.cost))).collect();
    let widest_name = widths.iter().copied().fold(0.0, f64::max);
    let widest_cost = costs.iter().map(|cost| text_width(cost)).fold(0.0, f64::max);
    // Long names and costs, and many routes, need the places further apart.
    let crowding = (routes.len() as f64 / (2.5 * spots.len() as f64)).clamp(1.0, 2.0);
    let across = SCALE.max((widest_name + widest_cost + 24.0) / 130.0) * crowding;
    let corner = [0, 1].map(|axis| spots.iter().map(|spot| spot[axis]).min().unwrap_or(0));
    let point = |&[x, y]: &[i32; 2]| {
        let [x, y] = [x - corner[0], y - corner[1]].map(f64::from);
        [x * across + widest_name / 2.0, y * SCALE * crowding + RADIUS]
    };
    let points: Vec<Point> = spots.iter().map(point).collect();
    let reach = |axis: usize| points.iter().map(|point| point[axis]).fold(0.0, f64::max);
    let size = [reach(0) + widest_name / 2.0, reach(1) + RADIUS];

    let line = |class: &str, ends: [u32; 2]| {
        let [[x1, y1], [x2, y2]] = ends.map(|end| points[end as usize]);
        format!(
            "<line class=\"{class}\" x1=\"{x1:.0}\" y1=\"{y1:.0}\" x2=\"{x2:.0}\" y2=\"{y2:.0}\"/>"
        )
    };
    let mut labels = String::new();
    for (cost, at) in costs.iter().zip(cost_spots(&points, &routes)) {
        labels += &boxed("tag", "price", cost, at, [0.85 * text_width(cost) + 4.0, 15.0]);
    }
    for ((name, &at), &width) in graph.names.iter().zip(&points).zip(&widths) {
        labels += &boxed("box", "place", name, at, [width, 2.0 * RADIUS]);
    }

    let steps: Vec<Step> = working.steps().collect();
    let panel = |(index, step): (usize, &Step)| {
        let cycle = step.cycle_places().unwrap_or_default();
        let mut drawing: String =
            cycle.windows(2).map(|pair| line("cycle", [pair[0], pair[1]])).collect();
        for route in &routes {
            let done = steps[..=index].iter().position(|step| step.turn.route == *route);
            let class = match done.map(|at| (steps[at].is_accepted(), at == index)) {
                None => "open",
                Some((true, false)) => "taken",
                Some((true, true)) => "new",
                Some((false, false)) => "rejected",
                Some((false, true)) => "refused",
            };
            drawing += &line(class, [route.from, route.to]);
        }
        Panel { caption: caption(index + 1, step), drawing: drawing + "<use href=\"#labels\"/>" }
    };
    let panels: Vec<Panel> = steps.iter().enumerate().map(panel).collect();
    let title = format!("{}: total {}", working.title(), label(&working.tree().total()));
    Ok(picture(&title, STYLE, &format!("<g id=\"labels\">{labels}</g>"), size, &panels))
}

fn caption(number: usize, step: &Step) -> Vec<String> {
    let route = format!("{} ({})", step.name(), label(&step.cost()));
    match step.cycle() {
        Some(cycle) => {
            vec![format!("{number}. Reject {route}"), format!("Cycle {}", cycle.join("–"))]
        }
        None => vec![format!("{number}. Take {route}")],
    }
}

fn boxed(box_class: &str, text_class: &str, text: &str, [x, y]: Point, size: [f64; 2]) -> String {
    let [width, height] = size;
    format!(
        "<rect class=\"{box_class}\" x=\"{:.1}\" y=\"{:.1}\" width=\"{width:.1}\" height=\"{height}\" rx=\"{}\"/>\
         <text class=\"{text_class}\" x=\"{x:.1}\" y=\"{:.1}\">{}</text>\n",
        x - width / 2.0,
        y - height / 2.0,
        height / 2.0,
        y + 4.5,
        escaped_xml(text)
    )
}

/// Where each cost stands on its route: as clear as it can be of the places, the other routes and the
/// costs before it.
fn cost_spots(points: &[Point], routes: &[Route]) -> Vec<Point> {
    let line = |route: &Route| [route.from, route.to].map(|end| points[end as usize]);
    let mut spots: Vec<Point> = Vec::new();
    for route in routes {
        let room = |&at: &Point| {
            let others = routes.iter().filter(|other| *other != route);
            let from_routes = others.map(|other| distance(at, line(other)));
            let from_labels =
                points.iter().chain(&spots).map(|&spot| distance(at, [spot; 2]) - RADIUS);
            from_routes.chain(from_labels).fold(CLEARANCE, f64::min)
        };
        let stations = STATIONS.map(|share| along(line(route), share));
        // Of equals, the last is the greatest.
        spots.extend(
            stations.into_iter().rev().max_by(|one, other| room(one).total_cmp(&room(other))),
        );
    }
    spots
}

fn along([from, to]: [Point; 2], share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

/// How far a point is from the nearest point of a line.
fn distance(point: Point, line @ [from, to]: [Point; 2]) -> f64 {
    let dot = |one: Point, other: Point| {
        (one[0] - from[0]) * (other[0] - from[0]) + (one[1] - from[1]) * (other[1] - from[1])
    };
    let share = if from == to { 0.0 } else { dot(point, to) / dot(to, to) };
    let nearest = along(line, share.clamp(0.0, 1.0));
    libm::hypot(point[0] - nearest[0], point[1] - nearest[1])
}
