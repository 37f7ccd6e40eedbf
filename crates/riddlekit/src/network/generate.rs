//! Making small exercises. No two routes of one cost the same, so each has one cheapest tree.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Network;
use super::builder::{Amount, Builder};
use super::parts::Parts;
use crate::InputError;
use crate::random::Random;

const MOST_PLACES: usize = 26;

/// How many draws in a row may repeat an earlier exercise before the rest are taken to be too few.
const MOST_REPEATS: usize = 1000;

/// Which exercises to make.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// From 3 to 26, named from A. The default is 7.
    pub places: usize,
    /// By default, a little under twice the places.
    pub routes: Option<usize>,
    /// The same seed gives the same exercises, on any platform.
    pub seed: u64,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Self { places: 7, routes: None, seed: 0 }
    }
}

/// Different connected networks, for as long as new ones come.
pub fn generate(
    options: &GenerateOptions,
) -> Result<impl Iterator<Item = Network> + use<>, InputError> {
    let places = options.places;
    if !(3..=MOST_PLACES).contains(&places) {
        return Err(InputError::new(format!("an exercise has from 3 to {MOST_PLACES} places")));
    }
    let (routes, most) = (options.routes.unwrap_or(2 * places - 3), places * (places - 1) / 2);
    if !(places - 1..=most).contains(&routes) {
        return Err(InputError::new(format!(
            "{places} places can have from {} to {most} routes",
            places - 1
        )));
    }
    let (mut random, mut seen) = (Random::new(options.seed), FxHashSet::default());
    Ok(std::iter::from_fn(move || {
        let drawn = (0..MOST_REPEATS)
            .map(|_| draw(places, routes, &mut random))
            .find(|it| seen.insert(it.clone()))?;
        let mut builder = Builder::default();
        ('A'..='Z').take(places).for_each(|name| _ = builder.index.add(&name.to_string()));
        drawn.into_iter().for_each(|(from, to, cost)| {
            builder.listed.push(from.into(), to.into(), Amount::Small(cost.into(), 0))
        });
        Some(Network(Arc::new(builder.routes())))
    }))
}

fn draw(places: usize, routes: usize, random: &mut Random) -> Vec<(u8, u8, u16)> {
    let mut pairs: Vec<(u8, u8)> =
        (0..places as u8).flat_map(|to| (0..to).map(move |from| (from, to))).collect();
    let mut costs: Vec<u16> = (1..=(3 * routes).max(20) as u16).collect();
    random.shuffle(&mut pairs);
    random.shuffle(&mut costs);
    let mut parts = Parts::new(places);
    let (joining, spare): (Vec<_>, Vec<_>) =
        pairs.into_iter().partition(|&(from, to)| parts.join(from.into(), to.into()));
    let mut drawn: Vec<_> = joining
        .into_iter()
        .chain(spare)
        .take(routes)
        .zip(costs)
        .map(|((from, to), cost)| (from, to, cost))
        .collect();
    drawn.sort();
    drawn
}
