//! A tree in other programs' formats. In each, a name stays text.

mod layout;
mod matrix;
mod panels;
mod steps;
mod svg;

pub use self::matrix::matrix;
pub use self::steps::steps;
pub use self::svg::svg;
use super::plane::Spot;
use super::points::Points;
use super::{Cost, Tree};
use crate::base::table::guard_formula;

/// Where points lie on a page that has room for a few dozen.
pub fn spots(points: &Points) -> Vec<Spot> {
    let side = 180.0 * (points.positions.len() as f64).sqrt();
    let map = layout::map(&points.on_map(), side);
    map.into_iter().map(|spot| spot.map(|length| length.round() as i32)).collect()
}

/// A cost as a picture shows it, which is marked if it is rounded.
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
