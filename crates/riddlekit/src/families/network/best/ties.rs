//! The choices that routes of equal cost leave.

use rustc_hash::FxHashMap;

use crate::Limit;
use crate::base::budget::Meter;
use crate::network::components::Components;
use crate::network::graph::{Body, Route};
use crate::network::{Puzzle, Tree};

/// Every pair of points is looked at, so there may be no more than this.
const MOST_POINTS: usize = 20_000;

/// What a route takes in a tie, and while that is counted.
const BYTES_A_ROUTE: usize = 200;

/// Routes of one cost, between the components that the better routes leave. A best tree has `wanted`
/// of them, with no cycle.
pub struct Tie {
    pub routes: Vec<Route>,
    /// How many components they touch.
    pub nodes: usize,
    /// The two components that each route joins.
    pub links: Vec<[u32; 2]>,
    pub wanted: usize,
    /// The most of them that have no cycle. Only clusters want fewer.
    pub most: usize,
}

/// The routes that every best tree has, and the choices among the others.
pub fn find(puzzle: &Puzzle, tree: &Tree, meter: &Meter) -> Result<(Vec<Route>, Vec<Tie>), Limit> {
    let (graph, terms) = (puzzle.graph(), puzzle.terms());
    let free: Vec<Route> =
        tree.routes.iter().filter(|route| !terms.requires(route)).copied().collect();
    let levels: Vec<&[Route]> = free.chunk_by(|one, other| graph.are_tied(one, other)).collect();
    let mut common = terms.required.clone();
    let mut components = Components::of(tree.nodes(), &common);
    let mut ties = Vec::new();
    for (level, mut routes) in levels.iter().zip(rivals(puzzle, &levels, meter)?) {
        meter.check()?;
        routes.retain(|route| components.root(route.from) != components.root(route.to));
        routes.sort_unstable_by_key(|route| terms.ranked(route));
        routes.dedup();
        if routes.len() == level.len() {
            common.extend(routes);
        } else {
            ties.push(Tie::new(routes, level.len(), &mut components));
        }
        for route in *level {
            components.join(route.from, route.to);
        }
    }
    Ok((common, ties))
}

/// For each level of a tree's costs, all the routes that tie with it.
fn rivals(puzzle: &Puzzle, levels: &[&[Route]], meter: &Meter) -> Result<Vec<Vec<Route>>, Limit> {
    let (graph, terms) = (puzzle.graph(), puzzle.terms());
    let key = |route: &Route| terms.ranked(route).cost;
    let firsts: Vec<i64> = levels.iter().map(|level| key(&level[0])).collect();
    let mut rivals = vec![Vec::new(); levels.len()];
    let mut sort_in = |route: Route| {
        let above = firsts.partition_point(|&first| first <= key(&route));
        // A distance that is rounded differently may fall just outside its level, on either side.
        let is_in_lower = |&index: &usize| {
            let last = &levels[index][levels[index].len() - 1];
            key(&route) <= key(last) || graph.are_tied(last, &route)
        };
        let is_in_upper =
            || levels.get(above).is_some_and(|level| graph.are_tied(&level[0], &route));
        let level =
            above.checked_sub(1).filter(is_in_lower).or_else(|| is_in_upper().then_some(above));
        if let Some(level) = level.filter(|_| terms.allows(&route)) {
            meter.claim(BYTES_A_ROUTE)?;
            rivals[level].push(route);
        }
        Ok(())
    };
    match &graph.body {
        Body::Routes(routes) => {
            for batch in routes.chunks(1 << 14) {
                meter.check()?;
                batch.iter().copied().try_for_each(&mut sort_in)?;
            }
        }
        Body::Points(points) if points.positions.len() > MOST_POINTS => return Err(Limit::Size),
        Body::Points(points) => {
            for to in 0..points.positions.len() as u32 {
                meter.check()?;
                (0..to)
                    .try_for_each(|from| sort_in(Route::new(from, to, points.cost(from, to))))?;
            }
        }
    }
    Ok(rivals)
}

impl Tie {
    fn new(routes: Vec<Route>, wanted: usize, components: &mut Components) -> Self {
        let mut numbers = FxHashMap::default();
        let mut number = |place: u32| {
            let next = numbers.len() as u32;
            *numbers.entry(components.root(place)).or_insert(next)
        };
        let links: Vec<_> =
            routes.iter().map(|route| [route.from, route.to].map(&mut number)).collect();
        let nodes = numbers.len();
        let mut joined = Components::new(nodes);
        let most = links.iter().filter(|&&[from, to]| joined.join(from, to)).count();
        Self { routes, nodes, links, wanted, most }
    }
}
