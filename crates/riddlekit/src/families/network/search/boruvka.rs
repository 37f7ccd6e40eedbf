//! Borůvka's method on a k-d tree. In each round every component takes its best route to another.
//!
//! Routes order by rank and then by their places, so the tree is unique, and the bounds that threads
//! share change only how much is searched.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use rayon::prelude::*;

use super::kd_tree::KdTree;
use super::query::{Query, Scratch, TooLong};
use super::scene::Scene;
use super::space::Ranking;
use super::window::{Gathered, Window};
use crate::Limit;
use crate::base::bits::ones;
use crate::base::budget::Meter;
use crate::base::cpu::vectorised;
use crate::network::components::Components;
use crate::network::forest::NONE;
use crate::network::graph::Route;

/// How many leaves one thread takes at a time.
const BATCH: usize = 32;

const SEARCHES_A_CHECK: usize = 16;

/// A component whose search from one point takes more steps sits the round out, as its route is often
/// far easier to find from the other end: think of the centre of a circle. The limit grows while
/// rounds join few components. Unit tests meet it with few points.
const FIRST_MOST_STEPS: u64 = if cfg!(test) { 4 } else { 512 };

/// The bound of a component that sits a round out. It is below every rank.
const SITS_OUT: i64 = i64::MIN;

/// What is known of a point's best route to another component. As components only grow, the rank
/// stays a lower bound, and the route stays the best for as long as it leads to another component.
#[derive(Clone, Copy)]
struct Best {
    rank: i64,
    /// The point that it leads to, or `NONE` if only the bound is known.
    other: u32,
}

/// The best routes that join the places. Places with equal `roots` are joined already.
pub fn forest<const D: usize>(
    positions: Vec<[f64; D]>,
    places: &[u32],
    roots: &[u32],
    ranking: &Ranking,
    meter: &Meter,
) -> Result<Vec<Route>, Limit> {
    let (tree, given) = KdTree::new(positions, places);
    let windows = windows(&tree, ranking, meter)?;
    let roots: Vec<u32> = given.into_iter().map(|index| roots[index as usize]).collect();
    let mut scene = Scene::new(&tree, ranking, &roots);

    let rank = if ranking.wants_farthest() { SITS_OUT + 1 } else { ranking.least_rank(0.0) };
    let mut best = vec![Best { rank, other: NONE }; places.len()];
    let (mut chosen, mut most_steps) = (Vec::with_capacity(places.len()), FIRST_MOST_STEPS);
    let mut is_stalled = false;
    while scene.component_count() > 1 {
        let count = scene.component_count();
        let round = Round::new(&scene, &mut best);
        if !is_stalled {
            round.leave_out_largest();
        }
        round.search(&windows, most_steps, &mut best, meter)?;
        let mut joined = round.join(&best, &mut chosen);
        let joins = count - joined.count;
        if joins == 0 && round.bounds.iter().all(|bound| bound.load(Relaxed) != SITS_OUT) {
            break;
        }
        let has_joined_few = 4 * joins < count;
        if is_stalled && has_joined_few {
            most_steps = most_steps.saturating_mul(8);
        }
        is_stalled = has_joined_few;
        scene.merge(&joined.roots());
    }
    Ok(chosen)
}

/// Each leaf's window, if it has one. The farthest points are in none.
fn windows<const D: usize>(
    tree: &KdTree<D>,
    ranking: &Ranking,
    meter: &Meter,
) -> Result<Vec<Option<Window<D>>>, Limit> {
    if ranking.wants_farthest() {
        return Ok(Vec::new());
    }
    let leaves = (tree.leaves..2 * tree.leaves).into_par_iter().with_min_len(BATCH);
    let window = |leaf| {
        if leaf % BATCH == 0 {
            meter.check()?;
        }
        Ok(Window::around(tree, leaf))
    };
    leaves.map(window).collect()
}

/// Some leaves, which one thread searches from.
struct Batch<'a> {
    leaves: Range<usize>,
    first_point: usize,
    /// For each of their points.
    best: &'a mut [Best],
    /// The points that their windows have left open.
    open: Vec<u32>,
}

fn batches<'a, const D: usize>(tree: &KdTree<D>, mut best: &'a mut [Best]) -> Vec<Batch<'a>> {
    let size = BATCH.min(tree.leaves);
    let batch = |first_leaf: usize| {
        let points = tree.points(first_leaf / size);
        Batch {
            leaves: first_leaf..first_leaf + size,
            first_point: points.start,
            best: best.split_off_mut(..points.len()).unwrap_or_default(),
            open: Vec::new(),
        }
    };
    (tree.leaves..2 * tree.leaves).step_by(size).map(batch).collect()
}

struct Round<'a, const D: usize> {
    scene: &'a Scene<'a, D>,
    /// For each component, the least rank that is known to lead out of it.
    bounds: Vec<AtomicI64>,
}

impl<'a, const D: usize> Round<'a, D> {
    /// Forgets the routes that lead out of no component, and takes the first bounds from the others.
    fn new(scene: &'a Scene<'a, D>, best: &mut [Best]) -> Self {
        let mut bounds = vec![i64::MAX; scene.component_count()];
        for (best, &component) in best.iter_mut().zip(&scene.components) {
            // A point with no route is compared with any other, as a branch here is hard to predict.
            let other = (best.other as usize).min(scene.components.len() - 1);
            let leads_out = (best.other != NONE) & (scene.components[other] != component);
            let bound = &mut bounds[component as usize];
            *bound = (*bound).min(select_unpredictable(leads_out, best.rank, i64::MAX));
            best.other = select_unpredictable(leads_out, best.other, NONE);
        }
        Self { scene, bounds: bounds.into_iter().map(AtomicI64::new).collect() }
    }

    /// The largest component has the most points to search from, and the others will reach it.
    fn leave_out_largest(&self) {
        let largest = self.bounds.iter().zip(&self.scene.sizes).max_by_key(|&(_, size)| size);
        if let Some((bound, _)) = largest {
            bound.store(SITS_OUT, Relaxed);
        }
    }

    #[inline(always)]
    fn bound(&self, point: usize) -> &AtomicI64 {
        &self.bounds[self.scene.components[point] as usize]
    }

    /// Whether a point's route is unknown, and could be the best of its component.
    #[inline(always)]
    fn is_open(&self, point: usize, best: &Best) -> bool {
        (best.other == NONE) & (best.rank <= self.bound(point).load(Relaxed))
    }

    /// A bit for each point of a leaf that is open.
    #[inline(always)]
    fn open_points(&self, first: usize, best: &[Best]) -> u64 {
        let points = best.iter().enumerate();
        points.fold(0, |open, (index, best)| {
            open | u64::from(self.is_open(first + index, best)) << index
        })
    }

    /// What a finished query has shown of a point.
    #[inline(always)]
    fn outcome(&self, point: usize, query: &Query<D>) -> Best {
        let rank = query.best.cost;
        if query.other == NONE {
            return Best { rank: rank.saturating_add(1), other: NONE };
        }
        if rank < self.bound(point).load(Relaxed) {
            self.bound(point).fetch_min(rank, Relaxed);
        }
        Best { rank, other: query.other }
    }

    /// Finds each component's best route. All windows come first, as their bounds close most points.
    fn search(
        &self,
        windows: &[Option<Window<D>>],
        most_steps: u64,
        best: &mut [Best],
        meter: &Meter,
    ) -> Result<(), Limit> {
        let mut batches = batches(self.scene.tree, best);
        batches.par_iter_mut().try_for_each(|batch| {
            vectorised(
                #[inline(always)]
                || self.search_windows(batch, windows),
            );
            meter.check()
        })?;
        batches.par_iter_mut().try_for_each(|batch| {
            vectorised(
                #[inline(always)]
                || self.search_tree(batch, most_steps, meter),
            )
        })
    }

    /// Finds the routes that are better than any which leaves a window.
    #[inline(always)]
    fn search_windows(&self, batch: &mut Batch, windows: &[Option<Window<D>>]) {
        let Scene { tree, ranking, components, .. } = self.scene;
        let (mut gathered, mut scratch) = (Gathered::new(), Scratch::new());
        for leaf in batch.leaves.clone() {
            let points = tree.points(leaf);
            let best = &mut batch.best[points.start - batch.first_point..][..points.len()];
            let open = ones(self.open_points(points.start, best)).map(|bit| bit as usize);
            let Some(Some(window)) = windows.get(leaf - tree.leaves) else {
                batch.open.extend(open.map(|index| (points.start + index) as u32));
                continue;
            };
            let mut is_gathered = false;
            for index in open {
                let (point, best) = (points.start + index, &mut best[index]);
                let outside = ranking.least_rank(window.clearance(&tree.position(point)));
                if best.rank < outside && self.is_open(point, best) {
                    if !is_gathered {
                        gathered.fill(window, tree, components);
                        is_gathered = true;
                    }
                    let mut query = Query::new(self.scene, point, outside - 1);
                    let point_at = |index: usize| window.points[index] as usize;
                    query.scan(&gathered.blocks, &gathered.components, point_at, &mut scratch);
                    *best = self.outcome(point, &query);
                }
                if self.is_open(point, best) {
                    batch.open.push(point as u32);
                }
            }
        }
    }

    /// Finds the routes of the points that are still open.
    #[inline(always)]
    fn search_tree(&self, batch: &mut Batch, most_steps: u64, meter: &Meter) -> Result<(), Limit> {
        let mut scratch = Scratch::new();
        let mut previous: Option<(Query<D>, Result<(), TooLong>)> = None;
        for (index, point) in batch.open.iter().map(|&point| point as usize).enumerate() {
            if index % SEARCHES_A_CHECK == 0 {
                meter.check()?;
            }
            let best = &mut batch.best[point - batch.first_point];
            let bound = self.bound(point).load(Relaxed);
            if best.rank > bound {
                continue;
            }
            let mut query = Query::new(self.scene, point, bound);
            let result = match previous.filter(|(previous, _)| query.duplicates(previous)) {
                Some((_, Err(TooLong))) => Err(TooLong),
                Some((duplicate, Ok(()))) if query.follow(&duplicate) => Ok(()),
                _ => query.search(most_steps, &mut scratch),
            };
            match result {
                Ok(()) => *best = self.outcome(point, &query),
                Err(TooLong) => self.bound(point).store(SITS_OUT, Relaxed),
            }
            previous = Some((query, result));
        }
        Ok(())
    }

    /// Adds each component's best route to the chosen ones, and gives the components that they join.
    fn join(&self, best: &[Best], chosen: &mut Vec<Route>) -> Components {
        let Scene { tree, ranking, components, .. } = self.scene;
        // For each component, the ends of its route and the component that it leads to.
        let mut exits = vec![((NONE, NONE), NONE); self.bounds.len()];
        for (point, best) in best.iter().enumerate() {
            if (best.other != NONE) & (best.rank == self.bound(point).load(Relaxed)) {
                let other = best.other as usize;
                let ends = Route::new(tree.places[point], tree.places[other], 0).ends();
                let exit = &mut exits[components[point] as usize];
                *exit = (*exit).min((ends, components[other]));
            }
        }
        let mut joined = Components::new(exits.len());
        for (((from, to), other), component) in exits.into_iter().zip(0..) {
            if other != NONE && joined.join(component, other) {
                let rank = self.bounds[component as usize].load(Relaxed);
                chosen.push(ranking.route(Route { cost: rank, from, to }));
            }
        }
        joined
    }
}
