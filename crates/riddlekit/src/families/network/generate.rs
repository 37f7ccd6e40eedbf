//! Making small exercises. No two routes of one cost the same, so each has one cheapest tree.

use rustc_hash::FxHashSet;

use super::Exercise;
use super::exercise::MOST_PLACES;
use super::parts::Parts;
use super::plane::{self, Spot};
use crate::base::budget::Meter;
use crate::base::random::Random;
use crate::base::selection::Fingerprint;
use crate::base::stream::Source;
use crate::{Budget, Grade, InputError, Limit, Selection, Stream};

/// How many draws in a row may repeat an earlier exercise before the rest are taken to be too few.
const MOST_REPEATS: u64 = 1000;

/// Which exercises to make.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// From 3 to 26, named from A. The default is 7.
    pub places: usize,
    /// By default, a little under twice the places.
    pub routes: Option<usize>,
    /// How many to make, and from which split and shard. None can be unsolvable.
    pub selection: Selection,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Grade::Medium.into()
    }
}

impl From<Grade> for GenerateOptions {
    /// A network's grade is its size: 5, 7, 10 or 13 places.
    fn from(grade: Grade) -> Self {
        Self {
            places: [5, 7, 10, 13][grade as usize],
            routes: None,
            selection: Selection::default(),
        }
    }
}

/// Starts a set of different exercises, which lasts for as long as new ones come.
pub fn generate(options: &GenerateOptions) -> Result<Stream<Exercise>, InputError> {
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
    let selection = options.selection;
    Stream::solvable(&selection, |seed| {
        let (random, seen) = (Random::new(seed), FxHashSet::default());
        Box::new(Draws { places, routes, selection, random, seen })
    })
}

type Routes = Vec<(u8, u8, u16)>;

struct Draws {
    places: usize,
    routes: usize,
    selection: Selection,
    random: Random,
    seen: FxHashSet<Fingerprint>,
}

impl Source<Exercise> for Draws {
    fn next(&mut self, _: u64, budget: &Budget) -> Result<Option<Exercise>, Limit> {
        let meter = Meter::new(budget);
        // The table keeps up to half of its room spare.
        meter.claim(2 * size_of::<Fingerprint>() * self.seen.len())?;
        for _ in 0..MOST_REPEATS * self.selection.rarity() {
            meter.check()?;
            let Some((spots, routes)) = draw(self.places, self.routes, &mut self.random) else {
                continue;
            };
            if self.selection.takes(|| by_costs(&routes)) && self.seen.insert(by_routes(&routes)) {
                return Ok(Some(Exercise::new(spots, &routes)));
            }
        }
        if self.seen.is_empty() { Err(Limit::Size) } else { Ok(None) }
    }

    fn is_exhaustive(&self) -> bool {
        false
    }
}

fn by_routes(routes: &Routes) -> Fingerprint {
    Fingerprint::of(
        &routes.iter().map(|(from, to, cost)| format!("{from},{to},{cost};")).collect::<String>(),
    )
}

/// The same however the places are named, so that no renaming crosses a split.
fn by_costs(routes: &Routes) -> Fingerprint {
    let mut costs: Routes = routes.iter().map(|route| (0, 0, route.2)).collect();
    costs.sort_unstable();
    by_routes(&costs)
}

/// An exercise, unless the routes that keep clear of each other leave a place apart.
fn draw(places: usize, routes: usize, random: &mut Random) -> Option<(Vec<Spot>, Routes)> {
    let (spots, mut pairs) = plane::scatter(places, routes, random);
    let mut costs: Vec<u16> = (1..=(2 * routes).max(20) as u16).collect();
    random.shuffle(&mut pairs);
    random.shuffle(&mut costs);
    let mut parts = Parts::new(places);
    let (joining, spare): (Vec<_>, Vec<_>) =
        pairs.into_iter().partition(|&(from, to)| parts.join(from.into(), to.into()));
    let is_connected = joining.len() + 1 == places;
    let chosen = joining.into_iter().chain(spare).take(routes);
    let mut drawn: Vec<_> = chosen.zip(costs).map(|((from, to), cost)| (from, to, cost)).collect();
    drawn.sort();
    is_connected.then_some((spots, drawn))
}
