//! The figure on which a working is shown.

use std::f64::consts::TAU;

use super::figure::Figure;
use super::geometry::{Area, Point, Size};
use super::map::Map;
use super::text::text_width;
use super::{inside, tree};
use crate::network::forest::Forest;
use crate::network::graph::{Body, Graph, Route};
use crate::network::{Puzzle, Tree};

/// A network with more routes has no room for all their costs.
const MOST_ROUTES: usize = 100;

/// Pixels to a unit of a puzzle's spots, where each name stands in a disc.
const LETTERED_SCALE: f64 = 0.7;

/// A name that is no wider stands in a disc.
const MOST_LETTERED_WIDTH: f64 = 24.0;

/// The sizes at which a figure is tried. A smaller one leaves more room for the names at its edge.
const GROWTHS: [f64; 7] = [1.0, 0.85, 1.15, 0.7, 1.3, 1.5, 1.8];

/// The length of a ring for each of its places, in units of a puzzle's spots.
const RING_PITCH: f64 = 150.0;

/// The network with all its listed routes, if every name and cost finds room.
pub fn whole_network(puzzle: &Puzzle, room: Size) -> Option<Figure<'_>> {
    let graph = puzzle.graph();
    let is_listed = matches!(graph.body, Body::Routes(_));
    let routes = is_listed.then(|| puzzle.terms().choices(graph))??;
    let spots = (routes.len() <= MOST_ROUTES).then(|| puzzle.spots())??;
    let mut positions: Vec<_> = spots.iter().map(|spot| spot.map(f64::from)).collect();
    let [width, height] = Area::holding(positions.iter().copied().map(Area::at)).size();
    // A wide network is stood upright for a narrow screen.
    let is_too_wide = width > height && width * LETTERED_SCALE > room[0] && room[1] > room[0];
    if is_too_wide && puzzle.drawing().is_none() {
        positions.iter_mut().for_each(|position| position.reverse());
    }
    fully_labelled(graph, positions, &routes, room)
}

/// The tree's own routes. Places with no positions form a ring if they can, since a rejected route
/// between two of them then runs through no third.
pub fn tree_alone(tree: &Tree, room: Size) -> Figure<'_> {
    let is_listed = matches!(tree.graph.body, Body::Routes(_));
    let ring = is_listed.then(|| fully_labelled(&tree.graph, ring(tree), &tree.routes, room));
    let usual = || tree::figures(tree, room, &GROWTHS, Figure::unnamed).pop();
    ring.flatten().or_else(usual).expect("a tree is drawn at its first size")
}

/// In the order of a walk through the tree, so that none of its routes cross.
fn ring(tree: &Tree) -> Vec<Point> {
    let (forest, places) = (Forest::new(tree.nodes(), &tree.routes), tree.nodes());
    let radius = RING_PITCH * places as f64 / TAU;
    let (mut positions, mut angle) = (vec![None; places], 0.0);
    for root in 0..places {
        if positions[root].is_some() {
            continue;
        }
        for visit in forest.walk(root as u32) {
            let position = [radius * libm::sin(angle), -radius * libm::cos(angle)];
            positions[visit.place as usize] = Some(position);
            angle += TAU / places as f64;
        }
    }
    positions.into_iter().flatten().collect()
}

fn fully_labelled<'a>(
    graph: &'a Graph,
    positions: Vec<Point>,
    routes: &[Route],
    room: Size,
) -> Option<Figure<'a>> {
    let is_lettered = graph.names.iter().all(|name| text_width(name) <= MOST_LETTERED_WIDTH);
    let scale = if is_lettered { LETTERED_SCALE } else { 1.0 };
    let map = Map::new(graph, positions, scale, inside(room));
    let lettered =
        GROWTHS.into_iter().filter(|_| is_lettered).map(|growth| map.lettered(routes, growth));
    let dotted = GROWTHS.into_iter().map(|growth| map.dotted(routes, growth));
    lettered.chain(dotted).find(|figure| figure.left_out() == 0)
}
