//! The search for one sum of words.
//!
//! A sum says that Σ weight × digit + constant = 0, where a letter's weight adds up the values of
//! its places. With a weight of 0 for each digit that no letter takes, a solution pairs weights with
//! digits one to one. The total is greatest when both rise together and least when one falls, so
//! those two pairings bound it exactly.
//!
//! Letters are taken heaviest first, so each is at one end of the sorted weights that are left.
//! Moving it from that end's digit to the next swaps it with its neighbour, and narrows a bound by
//! (difference of weights) × (difference of digits). A node therefore keeps only its two slacks,
//! the room between 0 and each bound, and two running sums give the slacks of all its children.
//!
//! Nodes of one depth are expanded in batches, with no branch that depends on the data, and
//! [`tail`] rules out nearly all of the last levels.

use std::ops::Range;

use smallvec::SmallVec;

use super::driver::{Engine, Halt, Pace, Stretch, Visit, deliver};
use super::int::Int;
use super::tail::{self, Tail};
use super::weights::{MOST_DIGITS, Weighted, WeightedSum};
use crate::base::bits::ones;
use crate::base::cpu::vectorised;

/// Large enough to hide the cost of a call, and small enough to reach a first solution soon.
const BATCH: usize = 24;

struct Level<T> {
    unknown: usize,
    allowed: u64,
    /// Whether the letter is the greatest of the weights that are left, or else the least.
    is_top: bool,
    /// Where its differences from the other weights are, from the farthest to the nearest.
    pulls: usize,
    /// What both slacks of a solution's ancestor are multiples of, if that is above 1.
    divisor: Option<T>,
}

#[derive(Clone, Default)]
struct Node<T> {
    /// How far the least total is below 0, and the greatest above it.
    slack: [T; 2],
    free: u64,
    parent: usize,
}

/// Room for the nodes of a walk, which the next walk can use again.
#[derive(Default)]
pub struct Stack<T>(Vec<Node<T>>);

#[derive(Default)]
pub struct Linear<T> {
    levels: Vec<Level<T>>,
    pulls: Vec<T>,
    root: Node<T>,
    tail: Tail,
    /// The depth at which five weights are left, unless all are 0 by then.
    tail_depth: Option<usize>,
}

impl<T: Int> Linear<T> {
    pub fn of(sum: &WeightedSum<T>) -> Self {
        let mut search = Self::default();
        search.reset(sum);
        search
    }

    /// Sets the search up for another sum.
    pub fn reset(&mut self, sum: &WeightedSum<T>) {
        let (mut weights, digits, constant) = (&sum.weights[..], sum.digits, sum.constant.clone());
        self.root = Node { slack: [-constant.clone(), constant], free: digits, parent: 0 };
        for (rank, digit) in ones(digits).enumerate() {
            let digit = T::of(digit as i64);
            self.root.slack[0] -= weights[weights.len() - 1 - rank].weight.clone() * digit.clone();
            self.root.slack[1] += weights[rank].weight.clone() * digit;
        }
        self.levels.clear();
        self.pulls.clear();
        self.tail_depth = None;
        while let [least, .., greatest] | [least @ greatest] = weights {
            if least.weight.is_zero() && greatest.weight.is_zero() {
                break;
            }
            if let Ok(last) = <&[_; tail::SIZE]>::try_from(weights) {
                self.tail.reset(last.each_ref().map(|entry| entry.weight.low_bits()));
                self.tail_depth = Some(self.levels.len());
            }
            let is_top = greatest.weight > -least.weight.clone();
            let (letter, start) = (if is_top { greatest } else { least }, self.pulls.len());
            weights = if is_top { &weights[..weights.len() - 1] } else { &weights[1..] };
            if is_top {
                self.pulls.extend(
                    weights.iter().map(|other| letter.weight.clone() - other.weight.clone()),
                );
            } else {
                self.pulls.extend(
                    weights.iter().rev().map(|other| other.weight.clone() - letter.weight.clone()),
                );
            }
            self.push_level(letter, is_top, start);
        }
        // Letters that cancel out change nothing, and take the digits that are left.
        let start = self.pulls.len();
        self.pulls.resize(start + weights.len(), T::default());
        for letter in weights.iter().filter(|entry| entry.allowed != 0) {
            self.push_level(letter, true, start);
        }
    }

    fn push_level(&mut self, letter: &Weighted<T>, is_top: bool, pulls: usize) {
        let Weighted { allowed, unknown, .. } = *letter;
        self.levels.push(Level { unknown: unknown.into(), allowed, is_top, pulls, divisor: None });
    }

    /// Slacks change only by multiples of the pulls and must end at 0, so they are multiples of
    /// what the pulls have in common. This takes in the units column, parity and casting out nines.
    fn find_divisors(&mut self) {
        let (mut common, mut end) = (T::default(), self.pulls.len());
        for level in self.levels.iter_mut().rev() {
            for pull in &self.pulls[level.pulls..end] {
                let mut other = pull.clone();
                while !other.is_zero() {
                    (common, other) = (other.clone(), common % other);
                }
            }
            if common == T::of(1) {
                return;
            }
            (level.divisor, end) =
                (Some(common.clone()).filter(|divisor| !divisor.is_zero()), level.pulls);
        }
    }

    pub fn walk_on(
        &self,
        stack: &mut Stack<T>,
        stretch: Stretch,
        pace: &mut Pace,
        visit: &mut Visit,
    ) -> Result<(), Halt> {
        if self.root.slack.iter().any(T::is_negative) {
            return Ok(());
        }
        if stack.0.is_empty() {
            stack.0.resize(256, Node::default());
        }
        stack.0[0] = self.root.clone();
        Walk { search: self, nodes: &mut stack.0, stretch, pace, visit }.descend(0, 0..1)
    }
}

impl<T: Int> Engine for Linear<T> {
    const LARGE: u64 = 200_000;

    fn unknowns(&self) -> usize {
        self.levels.len()
    }

    fn walk(&self, stretch: Stretch, pace: &mut Pace, visit: &mut Visit) -> Result<(), Halt> {
        self.walk_on(&mut Stack::default(), stretch, pace, visit)
    }

    fn tune(&mut self, _: &mut Pace) -> Result<(), Halt> {
        self.find_divisors();
        Ok(())
    }
}

struct Walk<'a, 'b, 'c, T> {
    search: &'a Linear<T>,
    /// The present batch of each depth, one after another.
    nodes: &'a mut Vec<Node<T>>,
    stretch: Stretch<'a>,
    pace: &'a mut Pace<'b>,
    visit: &'a mut Visit<'c>,
}

impl<T: Int> Walk<'_, '_, '_, T> {
    fn descend(&mut self, depth: usize, mut nodes: Range<usize>) -> Result<(), Halt> {
        if depth == self.stretch.to {
            return nodes.into_iter().try_for_each(|leaf| self.report(leaf));
        }
        let (search, level) = (self.search, &self.search.levels[depth]);
        if search.tail_depth == Some(depth) {
            self.pace.spend(nodes.len() as u64 * T::COST)?;
            vectorised(
                #[inline(always)]
                || {
                    self.keep(
                        &mut nodes,
                        #[inline(always)]
                        |node| search.tail.may_close(node.slack[1].low_bits(), node.free),
                    )
                },
            );
        } else if let Some(divisor) = &level.divisor {
            self.keep(&mut nodes, |node| (node.slack[0].clone() % divisor.clone()).is_zero());
        }
        let digits = self.search.root.free.count_ones() as usize - depth;
        let pulls = &self.search.pulls[level.pulls..][..digits - 1];
        let allowed = level.allowed & self.stretch.admits(depth, level.unknown);
        for start in nodes.clone().step_by(BATCH) {
            let batch = start..nodes.end.min(start + BATCH);
            self.pace.spend(batch.len() as u64 * T::COST)?;
            let room = nodes.end + batch.len() * digits;
            if self.nodes.len() < room {
                self.nodes.resize(room, Node::default());
            }
            let (parents, children) = self.nodes.split_at_mut(nodes.end);
            let job =
                Expansion { parents: &parents[batch], first: start, allowed, is_top: level.is_top };
            let made = vectorised(
                #[inline(always)]
                || job.run(pulls, children),
            );
            if made > 0 {
                self.descend(depth + 1, nodes.end..nodes.end + made)?;
            }
        }
        Ok(())
    }

    /// Moves the nodes that pass a test to the front of their range, in order.
    #[inline(always)]
    fn keep(&mut self, nodes: &mut Range<usize>, test: impl Fn(&Node<T>) -> bool) {
        let mut kept = nodes.start;
        for index in nodes.clone() {
            if test(&self.nodes[index]) {
                self.nodes.swap(kept, index);
                kept += 1;
            }
        }
        nodes.end = kept;
    }

    fn report(&mut self, leaf: usize) -> Result<(), Halt> {
        let levels = &self.search.levels;
        let (mut digits, mut node) =
            (SmallVec::<[u8; MOST_DIGITS]>::from_elem(0, levels.len()), &self.nodes[leaf]);
        for level in levels[..self.stretch.to].iter().rev() {
            let parent = &self.nodes[node.parent];
            digits[level.unknown] = (parent.free ^ node.free).trailing_zeros() as u8;
            node = parent;
        }
        deliver(&digits, self.visit)
    }
}

struct Expansion<'a, T> {
    parents: &'a [Node<T>],
    /// The index of the first parent.
    first: usize,
    allowed: u64,
    is_top: bool,
}

impl<T: Int> Expansion<'_, T> {
    /// Writes the children that keep both slacks, and counts them.
    #[inline(always)]
    fn run(&self, pulls: &[T], children: &mut [Node<T>]) -> usize {
        // With the count of digits known, the compiler unrolls the loops.
        match pulls.len() {
            5 => self.run_up_to::<5>(&pulls[..5], children),
            6 => self.run_up_to::<6>(&pulls[..6], children),
            7 => self.run_up_to::<7>(&pulls[..7], children),
            8 => self.run_up_to::<8>(&pulls[..8], children),
            9 => self.run_up_to::<9>(&pulls[..9], children),
            _ => self.run_up_to::<MOST_DIGITS>(pulls, children),
        }
    }

    #[inline(always)]
    fn run_up_to<const GAPS: usize>(&self, pulls: &[T], children: &mut [Node<T>]) -> usize {
        let (mut made, mut gaps) = (0, [0i64; GAPS]);
        for (parent, node) in (self.first..).zip(self.parents) {
            // A higher digit for a letter on top regains the upper slack and spends the lower one.
            let [mut gain, mut loss] =
                [self.is_top, !self.is_top].map(|side| node.slack[usize::from(side)].clone());
            let mut rest = node.free;
            for (gap, pull) in gaps.iter_mut().zip(pulls) {
                let digit = rest.trailing_zeros();
                rest &= rest - 1;
                *gap = (rest.trailing_zeros() - digit).into();
                gain -= pull.clone() * T::of(*gap);
            }
            let (mut rest, room, mut kept) = (node.free, &mut children[made..][..=pulls.len()], 0);
            for rank in 0..pulls.len() + 1 {
                let bit = rest & rest.wrapping_neg();
                rest ^= bit;
                // Every child is written, and one that fails is written over by the next.
                room[kept] =
                    Node { slack: [loss.clone(), gain.clone()], free: node.free ^ bit, parent };
                kept += usize::from(
                    !gain.is_negative() & !loss.is_negative() & (bit & self.allowed != 0),
                );
                if rank < pulls.len() {
                    gain += pulls[rank].clone() * T::of(gaps[rank]);
                    loss -= pulls[pulls.len() - 1 - rank].clone() * T::of(gaps[rank]);
                }
            }
            made += kept;
        }
        if !self.is_top {
            children[..made].iter_mut().for_each(|child| child.slack.swap(0, 1));
        }
        made
    }
}
