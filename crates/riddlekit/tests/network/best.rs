//! Counting and listing the best trees, against every set of routes and against published counts.

use std::collections::BTreeSet;

use riddlekit::network::{self, BestTrees, Puzzle, SolveOptions};
use riddlekit::{Budget, Limit, Status};

use crate::{Link, component_count, dice, letter, read, tied};

fn best(text: &str) -> BestTrees {
    let puzzle = Puzzle::new(read(text), SolveOptions::default()).unwrap();
    network::best_trees(&puzzle, &Budget::default())
}

/// The count for routes that all cost the same.
fn count(pairs: impl Iterator<Item = (usize, usize)>) -> String {
    let text: String = pairs.map(|(from, to)| format!("p{from} p{to} 1\n")).collect();
    best(&text).count.unwrap().to_string()
}

fn complete(places: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..places).flat_map(|to| (0..to).map(move |from| (from, to)))
}

fn grid(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
    let cells = 0..rows * columns;
    let across = cells.clone().filter(move |cell| cell % columns > 0).map(|cell| (cell - 1, cell));
    across.chain(cells.skip(columns).map(move |cell| (cell - columns, cell)))
}

#[test]
fn the_list_is_every_best_set_of_routes() {
    for seed in 0..400 {
        let (puzzle, places, links) = tied(seed, 7, 12);
        let left = component_count(places, &links).max(puzzle.options().clusters.unwrap_or(1));
        let subset = |bits: u32| -> Vec<Link> {
            (0..links.len()).filter(|at| bits >> at & 1 == 1).map(|at| links[at]).collect()
        };
        let forests: Vec<Vec<Link>> = (0..1u32 << links.len())
            .filter(|bits| bits.count_ones() as usize == places - left)
            .map(subset)
            .filter(|forest| component_count(places, forest) == left)
            .collect();
        let total = |forest: &Vec<Link>| forest.iter().map(|link| link.2).sum::<i64>();
        let least = forests.iter().map(total).min();
        let name = |&(from, to, _): &Link| format!("{}{}", letter(from), letter(to));
        let expected: BTreeSet<BTreeSet<String>> = forests
            .iter()
            .filter(|forest| Some(total(forest)) == least)
            .map(|forest| forest.iter().map(name).collect())
            .collect();

        let best = network::best_trees(&puzzle, &Budget::default());
        let listed: Vec<BTreeSet<String>> = best
            .iter()
            .map(|tree| tree.edges().map(|edge| format!("{}{}", edge.from, edge.to)).collect())
            .collect();
        assert_eq!(best.count, Some((expected.len() as u64).into()), "{}", puzzle.id());
        assert_eq!(listed.len(), expected.len(), "{}", puzzle.id());
        assert_eq!(BTreeSet::from_iter(listed), expected, "{}", puzzle.id());
    }
}

#[test]
fn cores_with_chains_in_them_count_as_many_as_they_list() {
    for seed in 0..40 {
        let mut below = dice(seed);
        let (mut text, mut next) = (String::new(), 4);
        for (from, to) in complete(4).chain([(0, 1), (2, 3)]) {
            let mut last = from;
            for _ in 0..below(3) {
                text += &format!("p{last} p{next} 1\n");
                last = next;
                next += 1;
            }
            text += &format!("p{last} p{to} 1\n");
        }
        let best = best(&text);
        assert_eq!(best.count, Some((best.iter().count() as u64).into()), "{text}");
    }
}

#[test]
fn counts_are_the_published_ones() {
    // Cayley's formula, and OEIS A007341 and A001353.
    assert_eq!(count(complete(20)), "262144000000000000000000");
    assert_eq!(count(complete(100)), format!("1{}", "0".repeat(196)));
    assert_eq!(count(grid(4, 4)), "100352");
    assert_eq!(count(grid(8, 8)), "126231322912498539682594816");
    assert_eq!(count(grid(2, 10)), "151316");
    let petersen =
        (0..5).flat_map(|at| [(at, (at + 1) % 5), (at, at + 5), (at + 5, (at + 2) % 5 + 5)]);
    assert_eq!(count(petersen), "2000");
    assert_eq!(count((0..20_000).map(|at| (at, (at + 1) % 20_000))), "20000");
}

#[test]
fn distances_that_differ_only_by_rounding_tie() {
    let points = (0..9).map(|at| format!("0.{},0.{}\n", 1 + at / 3, 7 + at % 3));
    let best = best(&format!("x,y\n{}", points.collect::<String>()));
    assert_eq!(best.count, Some(192.into()));
    assert_eq!(best.iter().count(), 192);
}

#[test]
fn a_count_that_is_too_large_is_not_claimed() {
    let same_point = best(&format!("x,y\n{}", "1,1\n".repeat(20_001)));
    assert_eq!(same_point.report.status, Status::Incomplete(Limit::Size));
    assert_eq!((same_point.iter().count(), same_point.count), (0, None));
}

#[test]
fn no_tree_counts_as_none() {
    let puzzle = Puzzle::from_id("network:AB1,C@:connected").unwrap();
    let best = network::best_trees(&puzzle, &Budget::default());
    assert_eq!((best.report.status, best.count), (Status::Impossible, Some(0.into())));
}
