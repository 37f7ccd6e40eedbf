//! Finding the rows of two sets that give each other's solutions away.

use std::hash::BuildHasher;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::solve::is_solvable;
use super::{CheckOptions, Puzzle, Rules, Steps, Usage, check};
use crate::base::budget::Meter;
use crate::{Budget, Limit, Number};

/// Up to this many rows of one target are simply compared in turn, which takes the least memory.
/// Later ones are filed under each part of their hand.
const MOST_SCANNED: usize = 512;

/// A larger hand has too many parts to file or to look up.
const MOST_FILED_NUMBERS: usize = 10;

/// Numbers as their places in [`LeakIndex::numbers`], in rising order.
type Hand = SmallVec<[u32; 6]>;

/// The rows of one set, kept so that the rows of another can be tested against them.
///
/// Two rows leak if a solution that one states solves the other word for word, or, where neither
/// states one, if the numbers that they share make their target under the rules of both. A stated
/// solution that does not solve its own row counts as none. The order of a hand makes no difference,
/// as it makes none to a split.
///
/// ```
/// use riddlekit::numbers::{LeakIndex, Puzzle};
///
/// let (mut train, budget) = (LeakIndex::default(), Default::default());
/// train.add(7, &Puzzle::from_id("numbers:countdown:2,3,100=103")?, Some("100 + 3"), &budget);
/// let test = Puzzle::from_id("numbers:countdown:3,9,100=103")?;
/// assert_eq!(train.first_leak(&test, None, &budget), Ok(Some(7)));
/// # Ok::<(), riddlekit::InputError>(())
/// ```
#[derive(Debug, Default)]
pub struct LeakIndex {
    numbers: IndexSet<Number, FxBuildHasher>,
    rows: Vec<Row>,
    targets: FxHashMap<Number, Group>,
    /// Rows by a hash of their target and a part of their hand.
    files: FxHashMap<u64, SmallVec<[u32; 2]>>,
    /// What the rows, groups and files hold outside their tables.
    heap_bytes: usize,
}

#[derive(Debug)]
struct Row {
    label: u64,
    rules: Rules,
    hand: Hand,
    /// Its solution, and the numbers that this uses.
    solution: Option<(Box<str>, Hand)>,
}

/// The rows with one target.
#[derive(Debug, Default)]
struct Group {
    scanned: Vec<u32>,
    filed: Vec<u32>,
}

impl LeakIndex {
    /// Adds the next row of the set. `label` is what to call it, such as its line.
    pub fn add(&mut self, label: u64, puzzle: &Puzzle, solution: Option<&str>, budget: &Budget) {
        for number in puzzle.numbers() {
            if self.numbers.insert(number.clone()) {
                self.heap_bytes += number.bits() / 8;
            }
        }
        let solution = solution.and_then(|text| {
            Some((Box::from(text), self.known(&numbers_used(puzzle, text, budget)?)))
        });
        let rules = Rules { in_order: false, ..puzzle.rules() };
        let row = Row { label, rules, hand: self.known(puzzle.numbers()), solution };
        let (index, target) = (self.rows.len() as u32, puzzle.target());
        let spilled = if row.hand.spilled() { 2 * size_of_val(&row.hand[..]) } else { 0 };
        let text = row.solution.as_ref().map_or(0, |(text, _)| text.len() + 16);
        self.heap_bytes += spilled + text + 2 * size_of::<u32>();

        let group = self.targets.entry(target.clone()).or_default();
        let filed_under = match row.rules.usage {
            Usage::All => vec![row.hand.clone()],
            _ if group.scanned.len() < MOST_SCANNED || row.hand.len() > MOST_FILED_NUMBERS => {
                group.scanned.push(index);
                self.rows.push(row);
                return;
            }
            _ => parts(&row.hand),
        };
        group.filed.push(index);
        for part in filed_under {
            // An earlier row that is the same as far as this part goes leaks whenever this one does.
            let kind =
                |row: &Row| (row.rules, row.solution.as_ref().map(|(_, used)| *used == part));
            let is_same = |&earlier: &u32| {
                let earlier = &self.rows[earlier as usize];
                kind(earlier) == kind(&row)
                    && (kind(&row).1 != Some(true) || earlier.solution == row.solution)
                    && holds(&earlier.hand, &part)
            };
            let file = self.files.entry(key(target, &part)).or_default();
            if !file.iter().take(MOST_SCANNED).any(is_same) {
                file.push(index);
                self.heap_bytes += usize::from(file.spilled()) * 4 * size_of::<u32>();
            }
        }
        self.rows.push(row);
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.heap_bytes
            + self.rows.capacity() * size_of::<Row>()
            + self.numbers.capacity() * (size_of::<Number>() + 2 * size_of::<usize>())
            + self.targets.capacity() * size_of::<(Number, Group)>() * 8 / 7
            + self.files.capacity() * (size_of::<(u64, SmallVec<[u32; 2]>)>() + 1) * 8 / 7
    }

    /// The label of the first row that leaks with this one, whichever of the two is for training.
    pub fn first_leak(
        &self,
        puzzle: &Puzzle,
        solution: Option<&str>,
        budget: &Budget,
    ) -> Result<Option<u64>, Limit> {
        Meter::new(budget).check()?;
        let Some(group) = self.targets.get(puzzle.target()) else { return Ok(None) };
        let hand = self.known(puzzle.numbers());
        let stated = solution.and_then(|text| Some((text, numbers_used(puzzle, text, budget)?)));
        let is_stated = stated.is_some();
        // A solution with a number that the other set lacks solves none of its rows.
        let stated = stated.and_then(|(text, used)| {
            Some((text, self.known(&used))).filter(|(_, known)| known.len() == used.len())
        });
        let in_any_order =
            puzzle.varied(puzzle.target().clone(), Rules { in_order: false, ..puzzle.rules() });
        let mut first = None;
        let mut overlaps: FxHashMap<(Hand, Rules), u32> = FxHashMap::default();
        for index in self.candidates(group, puzzle.target(), &hand) {
            let row = &self.rows[index as usize];
            let theirs_solves = |(text, used): &(Box<str>, Hand)| {
                holds(&hand, used) && solves(text, &in_any_order, budget)
            };
            let ours_solves = |(text, used): &(&str, Hand)| {
                holds(&row.hand, used)
                    && solves(text, &self.puzzle(&row.hand, puzzle.target(), row.rules), budget)
            };
            if row.solution.as_ref().is_some_and(theirs_solves)
                || stated.as_ref().is_some_and(ours_solves)
            {
                first = Some(index);
                break;
            }
            if !is_stated
                && row.solution.is_none()
                && let Some(overlap) = overlap(puzzle, &hand, row)
            {
                overlaps.entry(overlap).or_insert(index);
            }
        }
        let first = self.first_solvable(overlaps, puzzle.target(), budget)?.or(first);
        Ok(first.map(|index| self.rows[index as usize].label))
    }

    /// The rows that could leak with a hand, in the order in which they were added.
    fn candidates(&self, group: &Group, target: &Number, hand: &Hand) -> Vec<u32> {
        let mut rows = group.scanned.clone();
        if hand.len() > MOST_FILED_NUMBERS || group.filed.len() <= 1 << hand.len() {
            rows.extend(&group.filed);
        } else {
            let parts = parts(hand);
            rows.extend(
                parts.iter().filter_map(|part| self.files.get(&key(target, part))).flatten(),
            );
        }
        rows.sort();
        rows.dedup();
        rows
    }

    /// The first row whose overlap makes the target. The largest go first, since one that cannot
    /// rules out all its parts.
    fn first_solvable(
        &self,
        overlaps: FxHashMap<(Hand, Rules), u32>,
        target: &Number,
        budget: &Budget,
    ) -> Result<Option<u32>, Limit> {
        let mut overlaps: Vec<_> = overlaps.into_iter().collect();
        overlaps.sort_by_key(|((shared, _), index)| (std::cmp::Reverse(shared.len()), *index));
        let (mut first, mut failed) = (None, Vec::<(Hand, Rules)>::new());
        for ((shared, rules), index) in overlaps {
            let rules_out =
                |(larger, under): &(Hand, Rules)| *under == rules && holds(larger, &shared);
            if first.is_some_and(|first| first < index)
                || failed.iter().take(MOST_SCANNED).any(rules_out)
            {
                continue;
            }
            if is_solvable(&self.puzzle(&shared, target, rules), budget)? {
                first = Some(index);
            } else if rules.usage == Usage::Any {
                failed.push((shared, rules));
            }
        }
        Ok(first)
    }

    /// Those of the numbers that some row has.
    fn known(&self, numbers: &[Number]) -> Hand {
        let places = numbers.iter().filter_map(|number| self.numbers.get_index_of(number));
        let mut hand: Hand = places.map(|place| place as u32).collect();
        hand.sort_unstable();
        hand
    }

    fn puzzle(&self, hand: &Hand, target: &Number, rules: Rules) -> Puzzle {
        let numbers = hand.iter().map(|&place| self.numbers[place as usize].clone()).collect();
        Puzzle::new(numbers, target.clone(), rules).expect("a part of a hand is never empty")
    }
}

/// Whether the text is a solution. A true "no solution" is a right answer, but has no value.
fn solves(text: &str, puzzle: &Puzzle, budget: &Budget) -> bool {
    let verdict = check(puzzle, text, &CheckOptions::default(), budget);
    verdict.is_correct() && verdict.value.is_some()
}

/// The numbers that a solution cannot do without, in whatever notation the checker reads.
fn numbers_used(puzzle: &Puzzle, text: &str, budget: &Budget) -> Option<Vec<Number>> {
    // Usually they are just the integers that are written in it.
    let mut unused = puzzle.numbers().to_vec();
    let integers = text.split(|symbol: char| !symbol.is_ascii_digit());
    let written = integers.filter_map(|digits| {
        let number = Number::from(digits.parse::<i64>().ok()?);
        Some(unused.swap_remove(unused.iter().position(|dealt| *dealt == number)?))
    });
    let using_all = Rules { usage: Usage::All, ..puzzle.rules() };
    if let Ok(part) = Puzzle::new(written.collect(), puzzle.target().clone(), using_all)
        && solves(text, &part, budget)
    {
        return Some(part.numbers().to_vec());
    }
    let mut used = solves(text, puzzle, budget).then(|| puzzle.numbers().to_vec())?;
    if puzzle.rules().usage == Usage::Any {
        for place in (0..used.len()).rev() {
            let fewer = [&used[..place], &used[place + 1..]].concat();
            if !fewer.is_empty() && solves(text, &puzzle.with_numbers(fewer), budget) {
                used.remove(place);
            }
        }
    }
    Some(used)
}

/// The numbers that a puzzle shares with a row, and the rules of a solution of both, if the rules
/// allow one. `hand` has those of the puzzle's numbers that are known.
fn overlap(puzzle: &Puzzle, hand: &Hand, row: &Row) -> Option<(Hand, Rules)> {
    let mut rest = &row.hand[..];
    let mut take = |number: &u32| {
        rest = &rest[rest.iter().take_while(|&other| other < number).count()..];
        let is_shared = rest.first() == Some(number);
        rest = &rest[usize::from(is_shared)..];
        is_shared
    };
    let shared: Hand = hand.iter().copied().filter(|number| take(number)).collect();
    let (ours, theirs) = (puzzle.rules(), row.rules);
    let mut rules = Rules {
        allow: ours.allow.shared_with(theirs.allow),
        in_order: false,
        no_brackets: ours.no_brackets || theirs.no_brackets,
        bound: ours.bound.into_iter().chain(theirs.bound).min(),
        ..ours
    };
    for (usage, size) in [(rules.usage, puzzle.numbers().len()), (row.rules.usage, row.hand.len())]
    {
        if usage == Usage::All {
            rules.usage = (shared.len() == size).then_some(usage)?;
        }
    }
    let strictest_first = [Steps::Positive, Steps::Whole, Steps::Integer, Steps::Rational];
    rules.steps =
        strictest_first.into_iter().find(|steps| [rules.steps, row.rules.steps].contains(steps))?;
    if rules.ops != row.rules.ops {
        let common = rules.ops.iter().filter(|&op| row.rules.ops.has(op));
        rules.ops = common.map(|op| op.symbol()).collect::<String>().parse().ok()?;
    }
    (!shared.is_empty()).then_some((shared, rules))
}

/// Whether a hand has all of a part, with its repeats.
fn holds(hand: &[u32], part: &[u32]) -> bool {
    let mut rest = hand.iter();
    part.iter().all(|number| rest.find(|&other| other >= number) == Some(number))
}

/// Every different part of a hand but the empty one.
fn parts(hand: &[u32]) -> Vec<Hand> {
    let mut parts = vec![Hand::new()];
    for copies in hand.chunk_by(|a, b| a == b) {
        let without = parts.len();
        for index in 0..without * copies.len() {
            let mut part = parts[index].clone();
            part.push(copies[0]);
            parts.push(part);
        }
    }
    parts.swap_remove(0);
    parts
}

fn key(target: &Number, part: &[u32]) -> u64 {
    FxBuildHasher.hash_one((target, part))
}
