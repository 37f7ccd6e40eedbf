//! The routes that were chosen.

use std::fmt;
use std::sync::Arc;

use super::cost::Cost;
use super::draw::Drawing;
use super::forest::Forest;
use super::graph::{Edge, Graph, Route};

/// A tree, or one for each connected component of a network. `Display` gives its routes, such as `A-C, B-C`.
#[derive(Clone, Debug)]
pub struct Tree {
    pub(super) graph: Arc<Graph>,
    /// The best first.
    pub(super) routes: Vec<Route>,
}

impl Tree {
    /// The sum of the costs.
    pub fn total(&self) -> Cost {
        self.graph.scale.total(self.routes.iter().map(|route| route.cost))
    }

    /// How many places there are.
    pub fn nodes(&self) -> usize {
        self.graph.names.len()
    }

    /// How many connected components the routes leave.
    pub fn components(&self) -> usize {
        self.nodes() - self.routes.len()
    }

    /// The routes, the best first.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = Edge<'_>> {
        (0..self.routes.len()).map(|index| self.edge(index).expect("the index is below the count"))
    }

    /// One of [`Tree::edges`].
    pub fn edge(&self, index: usize) -> Option<Edge<'_>> {
        // The names lie scattered in memory, and edges are mostly read in order.
        let names = &self.graph.names;
        let ends = |ahead| {
            self.routes
                .get(index.saturating_add(ahead))
                .into_iter()
                .flat_map(|route| [route.from, route.to])
        };
        ends(16).for_each(|place| names.prefetch_span(place));
        ends(8).for_each(|place| names.prefetch_text(place));
        self.routes.get(index).map(|route| self.graph.edge(route))
    }

    /// Each place with its neighbours in the tree, the best route first.
    pub fn neighbours(&self) -> impl Iterator<Item = (&str, Vec<&str>)> {
        let (forest, names) = (Forest::new(self.nodes(), &self.routes), &self.graph.names);
        names.iter().zip(0..).map(move |(name, place)| {
            (name, forest.neighbours(place).iter().map(|&(other, _)| names.get(other)).collect())
        })
    }

    /// The tree in Graphviz's DOT language.
    pub fn dot(&self) -> String {
        super::draw::dot(self)
    }

    /// The routes as CSV. A name that a spreadsheet would take for a formula gets a `'` in front.
    pub fn csv(&self) -> String {
        super::draw::csv(self)
    }

    /// The tree as an SVG picture: points where they are, and other places laid out as a tree. No two
    /// labels overlap: one that finds no room is left out, and shows under the pointer.
    pub fn svg(&self) -> String {
        super::draw::svg(self)
    }

    /// A picture that suits a box of this width and height, and then larger ones while they find room
    /// for more labels.
    #[doc(hidden)]
    pub fn drawings(&self, room: [f64; 2]) -> Vec<Drawing> {
        super::draw::drawings(self, room)
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let routes: Vec<_> =
            self.edges().map(|edge| format!("{}-{}", edge.from, edge.to)).collect();
        f.write_str(&routes.join(", "))
    }
}
