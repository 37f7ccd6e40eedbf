//! Filter-Kruskal. Each round sorts only the best of the routes that still join two components, and by
//! the next round most of the others no longer do.

use std::borrow::Cow;

use rayon::prelude::*;

use crate::Limit;
use crate::base::budget::Meter;
use crate::base::cpu::prefetch;
use crate::network::components::Components;
use crate::network::graph::Route;
use crate::network::sort::sort_by_key;
use crate::network::terms::Terms;

const SAMPLE: usize = 8192;
const PIECE: usize = 1 << 16;

/// How many routes ahead the components of their places are fetched.
const AHEAD: usize = 16;

/// Once no more than one route in this many is live, those are copied, and the others not seen again.
const SPARSE: usize = 6;

/// The bar that every route passes.
const WORST: Route = Route { cost: i64::MAX, from: u32::MAX, to: u32::MAX };

/// Tells the live routes: those that the terms allow, and that join two of the components as they stand
/// at the start of a round.
struct Sieve<'a> {
    terms: &'a Terms,
    /// Empty while no places are joined.
    roots: Vec<u32>,
    /// The places of the largest component, as bits. These fit a cache that the roots do not, and
    /// soon settle most routes.
    largest: Vec<u64>,
}

impl<'a> Sieve<'a> {
    fn new(terms: &'a Terms, components: &mut Components) -> Self {
        if components.are_all_apart() {
            return Self { terms, roots: Vec::new(), largest: Vec::new() };
        }
        let (roots, root) = (components.roots(), components.largest());
        let word =
            |roots: &[u32]| roots.iter().rfold(0, |word, &own| word << 1 | u64::from(own == root));
        Self { terms, largest: roots.chunks(64).map(word).collect(), roots }
    }

    #[inline(always)]
    fn is_within_largest(&self, route: &Route) -> bool {
        let bit = |place: u32| self.largest.get(place as usize / 64).unwrap_or(&0) >> (place % 64);
        bit(route.from) & bit(route.to) & 1 == 1
    }

    #[inline(always)]
    fn is_live(&self, route: &Route) -> bool {
        (self.roots.is_empty() || self.roots[route.from as usize] != self.roots[route.to as usize])
            && self.terms.allows(route)
    }

    /// The live routes that are no worse than a ranked bar, in pieces.
    fn sift(&self, routes: &[Route], bar: Route, meter: &Meter) -> Result<Vec<Vec<Route>>, Limit> {
        let sift = |piece| meter.check().map(|()| self.sift_piece(piece, bar.key()));
        routes.par_chunks(PIECE).map(sift).collect()
    }

    fn sift_piece(&self, routes: &[Route], bar: i128) -> Vec<Route> {
        const BATCH: usize = 256;
        let (mut kept, mut passed) = (Vec::new(), [0; BATCH]);
        for (index, batch) in routes.chunks(BATCH).enumerate() {
            // A branch would often be mispredicted, so each route is noted and only some are counted.
            let mut count = 0;
            for (at, route) in batch.iter().enumerate() {
                routes.get((index + 1) * BATCH + at).into_iter().for_each(prefetch);
                let is_good = self.terms.ranked(route).key() <= bar;
                passed[count % BATCH] = at as u8;
                count += usize::from(is_good & !self.is_within_largest(route));
            }
            let passed = passed[..count].iter().map(|&at| batch[usize::from(at)]);
            kept.extend(passed.filter(|route| self.is_live(route)));
        }
        kept
    }
}

/// The best routes that bring the components down to `least`, from the best on.
pub fn choose(
    routes: &[Route],
    terms: &Terms,
    components: &mut Components,
    least: usize,
    meter: &Meter,
) -> Result<Vec<Route>, Limit> {
    let (mut routes, mut chosen, mut growth) = (Cow::Borrowed(routes), Vec::new(), 1usize);
    while components.count > least {
        let sieve = Sieve::new(terms, components);
        let wanted = (3 * components.count / 2 + SAMPLE).saturating_mul(growth);
        let stride = routes.len().div_ceil(SAMPLE).max(1);
        let live = routes.iter().step_by(stride).filter(|route| sieve.is_live(route));
        let mut sample: Vec<Route> = live.map(|route| terms.ranked(route)).collect();
        sample.sort_unstable();
        // About as many live routes as are wanted come before the bar.
        let bar = sample.get(wanted.div_ceil(stride)).copied();
        if bar.is_some() && sample.len() * stride <= routes.len() / SPARSE {
            routes = joined(sieve.sift(&routes, WORST, meter)?, meter)?.into();
        }
        let mut best = joined(sieve.sift(&routes, bar.unwrap_or(WORST), meter)?, meter)?;
        sort_by_key(&mut best, |route| terms.ranked(route).key());
        for batch in best.chunks(PIECE) {
            meter.check()?;
            for (index, route) in batch.iter().enumerate() {
                batch.get(index + AHEAD).into_iter().for_each(|later| components.prefetch(later));
                if components.count > least && components.join(route.from, route.to) {
                    chosen.push(*route);
                }
            }
        }
        meter.release(size_of_val(&best[..]));
        if bar.is_none() {
            break;
        }
        growth = growth.saturating_mul(3);
    }
    Ok(chosen)
}

/// Pieces end to end, whose memory stays claimed.
fn joined(pieces: Vec<Vec<Route>>, meter: &Meter) -> Result<Vec<Route>, Limit> {
    let bytes = pieces.iter().map(|piece| size_of_val(&piece[..])).sum();
    meter.claim(2 * bytes)?;
    let routes = { pieces }.concat();
    meter.release(bytes);
    Ok(routes)
}
