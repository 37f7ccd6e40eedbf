//! A tree whose places have no positions. It is set out in several ways, each of which has room for
//! every label, and the one that fits best is taken.

mod outline;
mod tidy;

use super::cost_text;
use super::figure::{Figure, Label, Line, Marker, Place};
use super::geometry::{Area, Point, Size, moved};
use super::text::Text;
use crate::network::Tree;
use crate::network::forest::{Forest, NONE, Visit};

/// The space between two connected components.
const GAP: f64 = 24.0;

/// A picture that is shrunk no further than this reads as well as one that fits.
const LEGIBLE: f64 = 0.92;

/// A place in a walk from the root, which meets it before all that hang from it.
struct Node {
    /// Its index in the walk. The root has none.
    parent: Option<usize>,
    depth: usize,
    name: Size,
    /// That of the route from its parent.
    cost: Size,
}

/// Where a node goes, with the route from its parent.
#[derive(Clone, Copy, Default)]
struct Seat {
    centre: Point,
    bends: [Point; 2],
    cost: Point,
}

/// One connected component, set out.
struct Plan {
    visits: Vec<Visit>,
    seats: Vec<Seat>,
    bounds: Area,
}

type Way = fn(&[Node]) -> Vec<Seat>;

struct Planner {
    forest: Forest,
    names: Vec<Label>,
    costs: Vec<Text>,
    room: Size,
}

pub fn branching(tree: &Tree, room: Size) -> Figure<'_> {
    let graph = &*tree.graph;
    let planner = Planner {
        forest: Forest::new(tree.nodes(), &tree.routes),
        names: graph.names.iter().map(|name| Label::boxed([0.0; 2], Text::name(name))).collect(),
        costs: tree.routes.iter().map(|route| cost_text(graph, route)).collect(),
        room,
    };
    let plans = planner.plans();
    let mut centres = vec![[0.0; 2]; tree.nodes()];
    let mut lines: Vec<Line> = tree.routes.iter().copied().map(Line::straight).collect();
    for (plan, shift) in plans.iter().zip(shelved(&plans, room)) {
        for (visit, seat) in plan.visits.iter().zip(&plan.seats) {
            centres[visit.place as usize] = moved(seat.centre, shift);
            let Some(line) = lines.get_mut(visit.route as usize) else { continue };
            line.bends = seat.bends.map(|bend| moved(bend, shift)).into();
            if line.route.from == visit.place {
                line.bends.reverse();
            }
            let cost = planner.costs[visit.route as usize].clone();
            line.cost = Some(Label::at(moved(seat.cost, shift), cost).into());
        }
    }
    let place =
        |(at, name): (Point, Label)| Place { at, name: Some(Label::boxed(at, name.text).into()) };
    let places = centres.into_iter().zip(planner.names).map(place).collect();
    Figure { graph, marker: Marker::Box, places, lines }
}

impl Planner {
    /// The tallest first.
    fn plans(&self) -> Vec<Plan> {
        let (mut plans, mut is_planned) = (Vec::new(), vec![false; self.names.len()]);
        for place in 0..self.names.len() {
            if !is_planned[place] {
                let plan = self.best_plan(place as u32);
                plan.visits.iter().for_each(|visit| is_planned[visit.place as usize] = true);
                plans.push(plan);
            }
        }
        plans.sort_by(|one, other| other.bounds.size()[1].total_cmp(&one.bounds.size()[1]));
        plans
    }

    /// The first way that is legible in the room, or else the one that is shrunk least.
    fn best_plan(&self, place: u32) -> Plan {
        let [end, middle] = self.longest_path(place);
        let fit = |plan: &Plan| {
            let [width, height] = plan.bounds.size();
            (self.room[0] / width).min(self.room[1] / height)
        };
        let others: [(u32, Way); 3] =
            [(end, tidy::downwards), (middle, tidy::rightwards), (end, outline::seats)];
        others.into_iter().fold(self.plan(middle, tidy::downwards), |best, (root, way)| {
            let other = (fit(&best) < LEGIBLE).then(|| self.plan(root, way));
            other.filter(|other| fit(other) > fit(&best)).unwrap_or(best)
        })
    }

    fn plan(&self, root: u32, way: Way) -> Plan {
        let visits = self.forest.walk(root);
        let mut ancestors = Vec::new();
        let node = |(index, visit): (usize, &Visit)| {
            let depth = visit.depth as usize;
            ancestors.truncate(depth);
            let parent = ancestors.last().copied();
            ancestors.push(index);
            let cost =
                if visit.route == NONE { [0.0; 2] } else { self.costs[visit.route as usize].size };
            Node { parent, depth, name: self.names[visit.place as usize].area.size(), cost }
        };
        let nodes: Vec<Node> = visits.iter().enumerate().map(node).collect();
        let seats = way(&nodes);
        let names =
            nodes.iter().zip(&seats).map(|(node, seat)| Area::around(seat.centre, node.name));
        let costs = nodes.iter().zip(&seats).map(|(node, seat)| Area::around(seat.cost, node.cost));
        Plan { bounds: Area::holding(names.chain(costs.skip(1))), visits, seats }
    }

    /// An end and the middle of the longest path in a place's tree.
    fn longest_path(&self, place: u32) -> [u32; 2] {
        let deepest =
            |walk: &[Visit]| (0..walk.len()).max_by_key(|&index| walk[index].depth).unwrap_or(0);
        let walk = self.forest.walk(place);
        let walk = self.forest.walk(walk[deepest(&walk)].place);
        let end = deepest(&walk);
        let middle = walk[..=end].iter().rfind(|visit| visit.depth == walk[end].depth / 2);
        [walk[0].place, middle.map_or(place, |visit| visit.place)]
    }
}

/// How far each plan is moved, so that they stand in rows and together have about the room's shape.
fn shelved(plans: &[Plan], room: Size) -> Vec<Point> {
    let sizes = || plans.iter().map(|plan| plan.bounds.size());
    let covered: f64 = sizes().map(|[width, height]| (width + GAP) * (height + GAP)).sum();
    let least_width = room[0].max((covered * room[0] / room[1]).sqrt());
    let width = sizes().map(|[width, _]| width).fold(least_width, f64::max);
    let (mut left, mut top, mut bottom) = (0.0, 0.0, 0.0f64);
    let shift = |plan: &Plan| {
        let size = plan.bounds.size();
        if left + size[0] > width {
            left = 0.0;
            top = bottom + GAP;
        }
        let shift = [left - plan.bounds.low[0], top - plan.bounds.low[1]];
        left += size[0] + GAP;
        bottom = bottom.max(top + size[1]);
        shift
    };
    plans.iter().map(shift).collect()
}
