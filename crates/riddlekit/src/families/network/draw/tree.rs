//! A tree as a picture: points on a map, and other places set out by their routes.

use super::figure::{Figure, MOST_LABELLED};
use super::geometry::Size;
use super::layout::branching;
use super::map::Map;
use super::svg::{Drawing, headed_document};
use super::{USUAL_ROOM, inside};
use crate::base::words::counted;
use crate::network::Tree;
use crate::network::graph::Body;

/// The sizes at which a map is drawn for a viewer that zooms.
const ZOOMS: [f64; 5] = [1.0, 2.0, 4.0, 8.0, 16.0];

/// The sizes at which a single picture is tried, until every place has its name.
const GROWTHS: [f64; 5] = [1.0, 1.4, 2.0, 2.8, 4.0];

pub fn svg(tree: &Tree) -> String {
    let figures = figures(tree, USUAL_ROOM, &GROWTHS, Figure::unnamed);
    figures.last().map(|figure| drawing(tree, figure).svg).unwrap_or_default()
}

pub fn drawings(tree: &Tree, room: Size) -> Vec<Drawing> {
    let figures = figures(tree, room, &ZOOMS, Figure::left_out);
    figures.iter().map(|figure| drawing(tree, figure)).collect()
}

/// The tree at its first size, and at each later one at which fewer labels are `missing`.
pub fn figures<'a>(
    tree: &'a Tree,
    room: Size,
    growths: &[f64],
    missing: fn(&Figure<'a>) -> usize,
) -> Vec<Figure<'a>> {
    let Body::Points(points) = &tree.graph.body else { return vec![branching(tree, inside(room))] };
    let map = Map::of_points(&tree.graph, points, inside(room));
    let (mut figures, mut least) = (Vec::new(), usize::MAX);
    for &growth in growths {
        let figure = map.dotted(&tree.routes, growth);
        if missing(&figure) < least {
            least = missing(&figure);
            figures.push(figure);
        }
        if least == 0 || tree.nodes() > MOST_LABELLED {
            break;
        }
    }
    figures
}

fn drawing(tree: &Tree, figure: &Figure) -> Drawing {
    let mut body: String = figure.lines.iter().map(|line| figure.line_svg(line, "route")).collect();
    body.extend(figure.lines.iter().filter_map(|line| Some(line.cost.as_ref()?.cost_svg())));
    body += &figure.places_svg();
    let title = format!(
        "{}, {}, total {}",
        counted(tree.nodes(), "place"),
        counted(tree.routes.len(), "route"),
        super::total(tree)
    );
    Drawing { left_out: figure.left_out(), ..headed_document(&title, "", &body, &figure.bounds()) }
}
