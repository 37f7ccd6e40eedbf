//! Walking along chosen routes, and finding what could take the place of each.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::components::Components;
use super::graph::Route;
use super::terms::Terms;
use crate::Limit;
use crate::base::budget::Meter;

pub const NONE: u32 = u32::MAX;

/// Routes with no cycle, as each place's neighbours and the index of the route to each.
pub struct Forest {
    starts: Vec<usize>,
    links: Vec<(u32, u32)>,
}

/// A place as a walk from a root meets it.
#[derive(Clone, Copy)]
pub struct Visit {
    pub place: u32,
    pub parent: u32,
    /// The index of the route to its parent.
    pub route: u32,
    pub depth: u32,
}

impl Forest {
    pub fn new(places: usize, routes: &[Route]) -> Self {
        let both_ways = routes.iter().zip(0..).flat_map(|(route, index)| {
            [(route.from, index, route.to), (route.to, index, route.from)]
        });
        let mut links: Vec<(u32, u32, u32)> = both_ways.collect();
        links.sort_unstable();
        let starts =
            (0..=places as u32).map(|place| links.partition_point(|link| link.0 < place)).collect();
        Self { starts, links: links.into_iter().map(|(_, index, other)| (other, index)).collect() }
    }

    pub fn neighbours(&self, place: u32) -> &[(u32, u32)] {
        &self.links[self.starts[place as usize]..self.starts[place as usize + 1]]
    }

    /// The places of a root's tree, each before all that hang from it.
    pub fn walk(&self, root: u32) -> Vec<Visit> {
        let (mut order, mut pending) =
            (Vec::new(), vec![Visit { place: root, parent: NONE, route: NONE, depth: 0 }]);
        while let Some(visit) = pending.pop() {
            let children = self
                .neighbours(visit.place)
                .iter()
                .rev()
                .filter(|(other, _)| *other != visit.parent);
            pending.extend(children.map(|&(place, route)| Visit {
                place,
                parent: visit.place,
                route,
                depth: visit.depth + 1,
            }));
            order.push(visit);
        }
        order
    }

    /// Each place as it hangs from the first place of its tree.
    pub fn rooted(&self) -> Rooted {
        let mut visits = vec![None; self.starts.len() - 1];
        for root in 0..visits.len() {
            if visits[root].is_none() {
                self.walk(root as u32)
                    .into_iter()
                    .for_each(|visit| visits[visit.place as usize] = Some(visit));
            }
        }
        Rooted(visits.into_iter().flatten().collect())
    }
}

pub struct Rooted(Vec<Visit>);

impl Rooted {
    /// Whether a route is one of the forest's own.
    pub fn has(&self, route: &Route) -> bool {
        self.0[route.from as usize].parent == route.to
            || self.0[route.to as usize].parent == route.from
    }

    /// The places from one to another, and the indices of the routes between them, if they are joined.
    pub fn path(&self, from: u32, to: u32) -> Option<(Vec<u32>, Vec<usize>)> {
        let (mut sides, mut routes) = ([vec![from], vec![to]], Vec::new());
        loop {
            let [a, b] = sides.each_ref().map(|side| self.0[side[side.len() - 1] as usize]);
            if a.place == b.place {
                let [up, down] = sides;
                return Some((
                    up.into_iter().chain(down.into_iter().rev().skip(1)).collect(),
                    routes,
                ));
            }
            let (side, deeper) = if a.depth >= b.depth { (0, a) } else { (1, b) };
            sides[side].push(Some(deeper.parent).filter(|&parent| parent != NONE)?);
            routes.push(deeper.route as usize);
        }
    }

    /// The cycle that a route would close, from one of its ends round to the same, if they are joined.
    pub fn cycle(&self, route: &Route) -> Option<Vec<u32>> {
        let (mut places, _) = self.path(route.from, route.to)?;
        places.push(route.from);
        Some(places)
    }

    /// For each of `count` chosen routes, the first of the others whose cycle passes through it. Those
    /// must each have both ends in one tree.
    pub fn replacements(
        &self,
        count: usize,
        others: &[Route],
        meter: &Meter,
    ) -> Result<Vec<Option<Route>>, Limit> {
        // Each place points up past the routes that already have theirs, so none is visited twice.
        let (mut best, mut above): (_, Vec<u32>) =
            (vec![None; count], (0..self.0.len() as u32).collect());
        let top = |above: &mut [u32], mut place: u32| {
            while above[place as usize] != place {
                above[place as usize] = above[above[place as usize] as usize];
                place = above[place as usize];
            }
            self.0[place as usize]
        };
        for batch in others.chunks(1 << 14) {
            meter.check()?;
            for route in batch {
                let (mut a, mut b) = (top(&mut above, route.from), top(&mut above, route.to));
                while a.place != b.place {
                    if a.depth < b.depth {
                        std::mem::swap(&mut a, &mut b);
                    }
                    best[a.route as usize] = Some(*route);
                    above[a.place as usize] = a.parent;
                    a = top(&mut above, a.parent);
                }
            }
        }
        Ok(best)
    }
}

/// The best allowed route between each pair of places that the chosen ones do not join directly,
/// from the best on.
pub fn others(
    routes: &[Route],
    chosen: &[Route],
    terms: &Terms,
    meter: &Meter,
) -> Result<Vec<Route>, Limit> {
    meter.claim(size_of_val(routes))?;
    let taken: FxHashSet<_> = chosen.iter().map(Route::ends).collect();
    let mut others: Vec<Route> = routes
        .iter()
        .filter(|route| terms.allows(route) && !taken.contains(&route.ends()))
        .copied()
        .collect();
    others.par_sort_unstable_by_key(|route| (route.ends(), terms.ranked(route).cost));
    others.dedup_by_key(|route| route.ends());
    meter.check()?;
    others.par_sort_unstable_by_key(|route| terms.ranked(route));
    Ok(others)
}

/// Those of the other routes that would join two components, and those that would close a cycle.
/// Among clusters, one that joins two can take the place of any chosen route.
pub fn joining_and_cycling(
    others: Vec<Route>,
    components: &mut Components,
) -> (Vec<Route>, Vec<Route>) {
    let mut cycling = others;
    let joining =
        cycling.extract_if(.., |route| components.root(route.from) != components.root(route.to));
    (joining.collect(), cycling)
}
