//! A tree in other programs' formats. In each, a name stays text.
//!
//! A picture is a [`figure`] of places, routes and labels. [`layout`] makes one of a tree whose places
//! have no positions. [`map`] makes one of those that have, and tries the positions of [`labels`] in
//! the [`space`] that is left. `tree` writes a figure as SVG, and `steps` marks a working on its
//! [`backdrop`].

mod backdrop;
mod figure;
mod geometry;
mod labels;
mod layout;
mod map;
mod matrix;
mod panels;
mod space;
mod steps;
mod svg;
mod text;
mod tree;

use self::geometry::Size;
pub use self::matrix::matrix;
pub use self::steps::{frames, steps};
pub use self::svg::Drawing;
use self::text::Text;
pub use self::tree::{drawings, svg};
use super::graph::{Graph, Route};
use super::measure::{to_places, with_unit};
use super::plane::Spot;
use super::points::Points;
use super::{Cost, Tree};
use crate::base::table::guard_formula;

/// The box that a picture is made for, where none is given.
const USUAL_ROOM: Size = [600.0, 780.0];

/// What a box leaves for a figure, within the margins and under the title.
fn inside(room: Size) -> Size {
    let [width, height] = room.map(|length| length.clamp(200.0, 4000.0) - 2.0 * svg::MARGIN);
    [width, height - text::LINE - svg::MARGIN]
}

/// Where points lie on a page that has room for a few dozen.
pub fn spots(points: &Points) -> Vec<Spot> {
    let side = map::SPACING * (points.positions.len() as f64).sqrt();
    let spot = |position: [f64; 2]| position.map(|share| (share * side).round() as i32);
    map::positions(points).into_iter().map(spot).collect()
}

/// A cost beside its route, where three digits of a distance are enough.
fn cost_text(graph: &Graph, route: &Route) -> Text {
    let cost = graph.scale.cost(route.cost);
    Text::cost(&if cost.is_exact() { label(&cost) } else { to_places(cost.to_f64(), 0) })
}

/// A cost in a title or a caption.
fn short(cost: &Cost) -> String {
    if cost.is_exact() { label(cost) } else { cost.rounded() }
}

fn total(tree: &Tree) -> String {
    with_unit(&short(&tree.total()), tree.graph.unit.as_deref())
}

/// A cost that must stay short, which is marked if it is rounded.
pub fn label(cost: &Cost) -> String {
    let (full, size) = (cost.to_string(), cost.to_f64().abs());
    match full.len() > 12 && full.contains('.') {
        true if (0.1..1e9).contains(&size) => format!("≈{:.2}", cost.to_f64()),
        true if size.is_normal() => format!("≈{:.2e}", cost.to_f64()),
        _ => full,
    }
}

pub fn csv(tree: &Tree) -> String {
    let cell = |name: &str| {
        let guarded = guard_formula(name);
        // The reader of networks would take these for other separators, or for a comment.
        let needs_quotes = name.contains([',', ';', '|', '"']) || name.starts_with(['#', '%', '/']);
        if needs_quotes { format!("\"{}\"", guarded.replace('"', "\"\"")) } else { guarded.into() }
    };
    let rows =
        tree.edges().map(|edge| format!("{},{},{}\n", cell(edge.from), cell(edge.to), edge.cost));
    ["from,to,cost\n".to_owned()].into_iter().chain(rows).collect()
}

pub fn dot(tree: &Tree) -> String {
    // Graphviz reads entities in labels, starts an escape at a backslash, and renumbers any node whose
    // name starts with `%`.
    let quoted = |name: &str| {
        let text = name.replace('&', "&amp;").replace('\\', "\\\\").replace('"', "\\\"");
        text.strip_prefix('%').map_or(format!("\"{text}\""), |rest| format!("\"&#37;{rest}\""))
    };
    let places = tree.graph.names.iter().map(|name| format!("  {};\n", quoted(name)));
    let routes = tree.edges().map(|edge| {
        format!(
            "  {} -- {} [label=\"{}\"];\n",
            quoted(edge.from),
            quoted(edge.to),
            label(&edge.cost)
        )
    });
    ["graph tree {\n".to_owned()]
        .into_iter()
        .chain(places)
        .chain(routes)
        .chain(["}\n".to_owned()])
        .collect()
}
