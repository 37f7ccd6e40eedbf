//! Making small exercises. No two routes of one cost the same, so each has one cheapest tree.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::builder::{Amount, Builder};
use super::components::Components;
use super::grade::Work;
use super::plane::{self, MOST_PLACES, Spot};
use super::{Network, Puzzle, SolveOptions, Tree, check, solve};
use crate::base::budget::Meter;
use crate::base::patience::{Patience, blind_advice};
use crate::base::random::Random;
use crate::base::selection::Fingerprint;
use crate::base::stream::Source;
use crate::base::words::counted;
use crate::{Budget, Grade, InputError, Limit, Selection, Status, Stream};

/// How many draws in a row may be repeats or misfits before the rest are taken to be too few.
const MOST_MISSES: u64 = 1000;

/// How many times two routes of a draw may trade costs, in search of the right number of rejections.
const MOST_TRADES: usize = 2000;

/// Which exercises to make.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// Make only exercises that [`grade`](super::grade()) gives this grade.
    pub grade: Option<Grade>,
    /// From 3 to 26, named from A. The default is 7, or by grade 5, 7, 10 or 13.
    pub places: Option<usize>,
    /// By default, a little under twice the places.
    pub routes: Option<usize>,
    /// How many to make, and from which split and shard. None can be unsolvable.
    pub selection: Selection,
}

/// An exercise, and what the solver says of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// A connected network with a drawing, in which no two routes cost the same.
    pub puzzle: Puzzle,
    /// Its one cheapest tree, which the checker has accepted.
    pub tree: Tree,
    /// The grade that [`grade`](super::grade()) gives it.
    pub grade: Grade,
    /// The score behind that grade.
    pub score: f64,
}

/// Starts a set of different exercises, which lasts for as long as new ones come. Each that has a
/// spare route makes Kruskal's method reject one: just 1 if it is easy, 2 or 3 if medium, 4 or 5 if
/// hard, and 6 or more if expert.
pub fn generate(options: &GenerateOptions) -> Result<Stream<Generated>, InputError> {
    let deal = Deal::new(options)?;
    let selection = options.selection;
    Stream::solvable(&selection, |seed| {
        let random = Random::new(seed);
        Box::new(Draws {
            deal: deal.clone(),
            selection,
            random,
            seen: FxHashSet::default(),
            patience: Patience::default(),
            draws: 0,
        })
    })
}

/// The options, with their defaults filled in.
#[derive(Clone)]
struct Deal {
    grade: Option<Grade>,
    places: usize,
    routes: usize,
    rejections: RangeInclusive<usize>,
}

impl Deal {
    fn new(options: &GenerateOptions) -> Result<Self, InputError> {
        let grade = options.grade;
        let places =
            options.places.unwrap_or(grade.map_or(7, |grade| [5, 7, 10, 13][grade as usize]));
        if !(3..=MOST_PLACES).contains(&places) {
            let message = format!("an exercise has from 3 to {MOST_PLACES} places");
            return Err(InputError::new(message).about("places"));
        }
        let (least, most) = match grade {
            None => (1, usize::MAX),
            Some(grade) => [(1, 1), (2, 3), (4, 5), (6, usize::MAX)][grade as usize],
        };
        let chosen = places - 1;
        let all = places * chosen / 2;
        // A route is rejected only while some place is still to be joined.
        let most_rejected = (places - 2) * (places - 3) / 2;
        let usual = match most_rejected {
            0 => chosen,
            _ => (2 * places - 3).max(chosen + least).min(all),
        };
        let routes = options.routes.unwrap_or(usual);
        if !(chosen..=all).contains(&routes) {
            let message = format!("{places} places can have from {chosen} to {all} routes");
            return Err(InputError::new(message).about("routes"));
        }
        let possible = most_rejected.min(routes - chosen);
        let is_tree = routes == chosen && grade.is_none_or(|grade| grade == Grade::Easy);
        let rejections = if is_tree { 0..=0 } else { least..=most.min(possible) };
        let kind = grade
            .map_or("exercise with a spare route".to_owned(), |grade| format!("{grade} exercise"));
        if rejections.is_empty() {
            let (cause, option) = match most_rejected < least {
                true => (format!("{places} places"), "places"),
                false => (format!("{routes} routes between {places} places"), "routes"),
            };
            return Err(InputError::new(format!(
                "every {kind} makes Kruskal's method reject at least {}, and {cause} are too few for that",
                counted(least, "route")
            ))
            .about(option));
        }
        let work = |rejections: usize, near_ties| Work {
            chosen,
            rejections,
            near_ties,
            is_estimate: false,
        };
        let grades = work(*rejections.start(), 0).grade()..=work(*rejections.end(), chosen).grade();
        if grade.is_some_and(|grade| !grades.contains(&grade)) {
            let message = format!("no {kind} has {places} places and {routes} routes");
            return Err(InputError::new(message).about("places"));
        }
        Ok(Self { grade, places, routes, rejections })
    }

    /// A puzzle, unless the routes that keep clear of each other leave a place apart.
    fn draw(&self, random: &mut Random) -> Option<Puzzle> {
        let (spots, mut pairs) = plane::scatter(self.places, self.routes, random);
        let mut costs: Vec<u16> = (1..=(2 * self.routes).max(20) as u16).collect();
        random.shuffle(&mut pairs);
        random.shuffle(&mut costs);
        let mut components = Components::new(self.places);
        let (joining, spare): (Vec<_>, Vec<_>) =
            pairs.into_iter().partition(|&(from, to)| components.join(from.into(), to.into()));
        if components.count > 1 {
            return None;
        }
        let chosen = joining.into_iter().chain(spare).take(self.routes);
        let mut priced: Vec<(u16, (u8, u8))> = costs.into_iter().zip(chosen).collect();
        priced.sort_unstable();
        let (costs, mut pairs): (Vec<_>, Vec<_>) = priced.into_iter().unzip();
        self.trade_costs(&mut pairs, random)
            .then(|| puzzle(spots, pairs.into_iter().zip(costs).collect()))
    }

    /// Reorders routes, the cheapest first, until the right number are rejected. It keeps each trade
    /// that takes it no further from that, and tells whether it got there.
    fn trade_costs(&self, pairs: &mut [(u8, u8)], random: &mut Random) -> bool {
        let shortfall = |pairs: &[(u8, u8)]| {
            let count = rejections(self.places, pairs);
            count.abs_diff(count.clamp(*self.rejections.start(), *self.rejections.end()))
        };
        let mut least = shortfall(pairs);
        for _ in 0..MOST_TRADES {
            if least == 0 {
                break;
            }
            let (a, b) = (random.below(pairs.len()), random.below(pairs.len()));
            pairs.swap(a, b);
            match shortfall(pairs) {
                now if now <= least => least = now,
                _ => pairs.swap(a, b),
            }
        }
        least == 0
    }
}

/// How many of these routes, taken in order, close a cycle before the tree is whole.
fn rejections(places: usize, pairs: &[(u8, u8)]) -> usize {
    let mut components = Components::new(places);
    let closes =
        |&&(from, to): &&(u8, u8)| components.count > 1 && !components.join(from.into(), to.into());
    pairs.iter().filter(closes).count()
}

fn puzzle(spots: Vec<Spot>, mut routes: Vec<((u8, u8), u16)>) -> Puzzle {
    let mut builder = Builder::default();
    ('A'..='Z').take(spots.len()).for_each(|name| _ = builder.index.add(&name.to_string()));
    routes.sort_unstable();
    for ((from, to), cost) in routes {
        builder.listed.push(from.into(), to.into(), Amount::Small(cost.into(), 0));
    }
    let network = Network(Arc::new(builder.routes()));
    Puzzle::drawn(network, SolveOptions::default(), Some(spots)).expect("it has no terms")
}

struct Draws {
    deal: Deal,
    selection: Selection,
    random: Random,
    seen: FxHashSet<Fingerprint>,
    patience: Patience,
    /// The draws since the last exercise.
    draws: u64,
}

impl Source<Generated> for Draws {
    fn next(&mut self, _: u64, budget: &Budget) -> Result<Option<Generated>, Limit> {
        let meter = Meter::new(budget);
        // The table keeps up to half of its room spare.
        meter.claim(2 * size_of::<Fingerprint>() * self.seen.len())?;
        // A draw of another split or shard says nothing of how many are left.
        let mut misses = 0;
        for _ in 0..MOST_MISSES * self.selection.rarity() {
            meter.check()?;
            if misses == MOST_MISSES || self.patience.has_run_out() {
                break;
            }
            self.draws += 1;
            self.patience.spend(1, (self.deal.places * self.deal.routes) as u64);
            let Some(puzzle) = self.deal.draw(&mut self.random) else {
                misses += 1;
                continue;
            };
            let fingerprint = puzzle.fingerprint();
            if !self.selection.takes(|| fingerprint) {
                continue;
            }
            let made = solved(puzzle, budget)?;
            if self.deal.grade.is_none_or(|grade| grade == made.grade)
                && self.seen.insert(fingerprint)
            {
                self.draws = 0;
                self.patience.renew();
                return Ok(Some(made));
            }
            misses += 1;
        }
        Ok(None)
    }

    fn is_exhaustive(&self) -> bool {
        false
    }

    fn vain_tries(&self) -> Option<u64> {
        Some(self.draws)
    }

    fn advice(&self) -> Option<String> {
        let change = "choose other numbers of places and routes";
        Some(blind_advice(self.deal.grade, &self.selection, change))
    }
}

fn solved(puzzle: Puzzle, budget: &Budget) -> Result<Generated, Limit> {
    let finished = |status| match status {
        Status::Incomplete(limit) => Err(limit),
        status => Ok(status),
    };
    let (network, options) = (puzzle.network(), puzzle.options());
    let report = solve(network, options, budget).expect("it has no terms");
    finished(report.status)?;
    let tree = report.tree.expect("a connected network has a tree");
    let verdict = check(network, &tree.to_string(), options, budget).expect("it has no terms");
    assert_eq!(finished(verdict.status)?, Status::Solved, "the checker accepts the solver's tree");
    let work = Work::of(&puzzle, &tree, &Meter::new(budget))?;
    Ok(Generated { puzzle, tree, grade: work.grade(), score: work.score() })
}
