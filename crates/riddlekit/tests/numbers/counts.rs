//! Counts for hands that have too many trees for the oracle.

use std::collections::HashMap;

use dashu_ratio::RBig;
use riddlekit::numbers::Distinct;

use crate::{count, on_threads, puzzle, rules};

/// How many trees make each value from all of some different numbers.
fn plain_counts(hand: &[RBig], allows: impl Fn(&RBig) -> bool) -> HashMap<RBig, u64> {
    let mut tables = vec![HashMap::<RBig, u64>::new(); 1 << hand.len()];
    hand.iter()
        .enumerate()
        .for_each(|(place, number)| _ = tables[1 << place].insert(number.clone(), 1));
    for part in 1..tables.len() {
        let mut table = std::mem::take(&mut tables[part]);
        for left in (1..part).filter(|left| left & part == *left) {
            for (a, ways) in &tables[left] {
                for (b, others) in &tables[part - left] {
                    let results =
                        [Some(a + b), Some(a - b), Some(a * b), (!b.is_zero()).then(|| a / b)];
                    for result in results.into_iter().flatten().filter(&allows) {
                        *table.entry(result).or_default() += ways * others;
                    }
                }
            }
        }
        tables[part] = table;
    }
    tables.pop().unwrap()
}

#[test]
fn no_solution_is_lost() {
    for (hand, steps) in [
        ("0 -3 1/2 7 2 1", "rational"),
        ("3 17 41 58 96 100", "positive"),
        ("2 -5 9 70000000 4 6", "integer"),
        ("1 2 3 4 5 6 9", "positive"),
    ] {
        let numbers: Vec<RBig> = hand.split(' ').map(|it| it.parse().unwrap()).collect();
        let allows = |it: &RBig| {
            steps == "rational" || (it.is_int() && (steps == "integer" || *it > RBig::ZERO))
        };
        let mut counts: Vec<_> = plain_counts(&numbers, allows).into_iter().collect();
        counts.sort();
        for (target, trees) in
            counts.iter().step_by(counts.len() / if numbers.len() > 6 { 8 } else { 60 })
        {
            let puzzle = puzzle(hand, &target.to_string(), rules("all", steps, "+-*/"));
            assert_eq!(count(&puzzle, Distinct::Tree), *trees, "{puzzle:?}");
        }
    }
}

/// With + and − alone, a formula is a sign for each number.
#[test]
fn long_sums_have_a_formula_for_each_choice_of_signs() {
    // Eleven numbers are the most whose forms are packed.
    for size in [11, 12] {
        let numbers: Vec<i64> = (1..=size).map(|place| place * place).collect();
        let total = |signs: u32| -> i64 {
            let signed =
                |(place, number): (usize, &i64)| number * [1, -1][signs as usize >> place & 1];
            numbers.iter().enumerate().map(signed).sum()
        };
        let formulas = (0..1 << size).filter(|&signs| total(signs) == 48).count() as u64;
        let hand = numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
        let puzzle = puzzle(&hand, "48", rules("all", "integer", "+-"));
        assert!(formulas > 0);
        assert_eq!(on_threads(3, || count(&puzzle, Distinct::Formula)), formulas);
    }
}
