//! The labels of steps against plain solvers, and the episodes that pay by them.

mod alphametic;
mod board;
mod episode;
mod network;
mod numbers;
mod reading;
mod traces;

use riddlekit::Budget;
use riddlekit::sets::Puzzle;
use riddlekit::steps::{self, Labeller, Labels};

/// A seeded source of small numbers.
struct Dice(u64);

impl Dice {
    fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % end
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

fn puzzle(id: &str) -> Puzzle {
    Puzzle::from_id(id).unwrap_or_else(|error| panic!("{id}: {error}"))
}

fn labeller(id: &str) -> Labeller {
    Labeller::new(&puzzle(id)).unwrap()
}

fn labels(id: &str, text: &str) -> Labels {
    steps::label_text(&puzzle(id), text, &Budget::default()).unwrap()
}

/// For each step its reason, or else its distance, or else `lost`.
fn summary(id: &str, text: &str) -> String {
    let words = labels(id, text).steps.into_iter().map(|step| match step.reason {
        Some(reason) => reason.to_owned(),
        None => step.outlook.distance.map_or("lost".to_owned(), |distance| distance.to_string()),
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Holds the distance to those of the successors, which must all be legal. It gives their keys.
fn assert_distance_fits_successors(labeller: &mut Labeller, context: &str) -> Vec<String> {
    let budget = Budget::default();
    let (outlook, successors) = (labeller.outlook(&budget), labeller.successors(&budget));
    let context = format!("{context} after {:?}", Vec::from_iter(labeller.standing()));
    assert_eq!(successors.len(), labeller.legal_steps().len(), "{context}");
    assert_eq!(outlook.limit, None, "{context}");
    if outlook.distance != Some(0) {
        let nearest = successors.iter().filter_map(|next| next.outlook.distance).min();
        assert_eq!(outlook.distance, nearest.map(|distance| distance + 1), "{context}");
    }
    successors.into_iter().map(|next| next.key).collect()
}
