//! What queries read: the points, and the components that they are in so far.

use super::block::LANES;
use super::kd_tree::KdTree;
use super::radii::Radii;
use super::space::{CHEBYSHEV_AXES, Order, Ranking};
use crate::network::forest::NONE;

pub struct Scene<'a, const D: usize> {
    pub tree: &'a KdTree<D>,
    pub ranking: &'a Ranking<'a>,
    /// The component of each point, filled out to whole blocks.
    pub components: Vec<u32>,
    /// How many points each component has.
    pub sizes: Vec<u32>,
    /// The component of each node whose points are all in one, and otherwise `NONE`.
    pub node_components: Vec<u32>,
    /// Whether a node's places all coincide. Their one rank then rules out ties, where a bound that
    /// allows for rounding could not.
    pub is_one_position: Vec<bool>,
    /// Only for a search of the farthest points by straight distance.
    pub radii: Option<Radii<D>>,
}

impl<'a, const D: usize> Scene<'a, D> {
    /// Points with equal `roots` start in one component.
    pub fn new(tree: &'a KdTree<D>, ranking: &'a Ranking<'a>, roots: &[u32]) -> Self {
        let is_one_position = |node: usize| {
            let (bounds, least) = (&tree.nodes[node].bounds, tree.nodes[node].least);
            ranking.order == Order::Cost
                && bounds.low == bounds.high
                && tree.places[tree.points(node)]
                    .iter()
                    .all(|&place| ranking.points.coincide(place, least))
        };
        let is_one_position = (0..tree.nodes.len()).map(is_one_position).collect();
        let radii = (ranking.wants_farthest() && D != CHEBYSHEV_AXES).then(|| {
            let is_on_earth = ranking.points.metric.is_on_earth();
            Radii::new(tree, if is_on_earth { [0.0; D] } else { tree.nodes[1].bounds.centre() })
        });
        let mut components = Vec::from_iter(0..roots.len() as u32);
        components.resize(LANES * tree.blocks.len(), 0);
        let mut scene = Self {
            tree,
            ranking,
            components,
            sizes: vec![1; roots.len()],
            node_components: vec![NONE; tree.nodes.len()],
            is_one_position,
            radii,
        };
        scene.merge(roots);
        scene
    }

    pub fn component_count(&self) -> usize {
        self.sizes.len()
    }

    /// Merges the components that have equal roots. They are numbered as they come, which keeps
    /// neighbours together in memory.
    pub fn merge(&mut self, roots: &[u32]) {
        let (mut numbers, mut count) = (vec![NONE; roots.len()], 0);
        let mut sizes = vec![0; roots.len()];
        let number = |(&root, size): (&u32, &u32)| {
            let number = &mut numbers[root as usize];
            *number = (*number).min(count);
            count += u32::from(*number == count);
            sizes[*number as usize] += size;
            *number
        };
        let merged: Vec<u32> = roots.iter().zip(&self.sizes).map(number).collect();
        sizes.truncate(count as usize);
        self.sizes = sizes;
        for component in &mut self.components[..self.tree.places.len()] {
            *component = merged[*component as usize];
        }
        self.label_nodes();
    }

    fn label_nodes(&mut self) {
        for node in (1..self.tree.nodes.len()).rev() {
            let members = match node < self.tree.leaves {
                true => &self.node_components[2 * node..2 * node + 2],
                false => &self.components[self.tree.points(node)],
            };
            let differences = members.iter().fold(0, |bits, member| bits | (member ^ members[0]));
            self.node_components[node] = if differences == 0 { members[0] } else { NONE };
        }
    }
}
