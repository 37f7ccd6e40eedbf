//! Counting spanning forests. Dead ends, chains and parallel links are counted at once, as resistors
//! are put together, and only the core that is left needs a determinant.

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::determinant::{self, Primes};
use super::product;
use crate::Limit;
use crate::base::budget::Meter;

/// A piece of a network that meets the rest only at its two ends.
#[derive(Clone)]
pub struct Piece {
    /// How many ways there are to span it with its ends connected.
    pub joined: UBig,
    /// How many there are with each end in a tree of its own.
    pub apart: UBig,
}

impl Piece {
    const LINK: Self = Self { joined: UBig::ONE, apart: UBig::ONE };

    fn one_of_each(&self, other: &Self) -> UBig {
        &self.joined * &other.apart + &self.apart * &other.joined
    }

    fn in_series(&self, other: &Self) -> Self {
        Self { joined: &self.joined * &other.joined, apart: self.one_of_each(other) }
    }

    fn in_parallel(&self, other: &Self) -> Self {
        Self { joined: self.one_of_each(other), apart: &self.apart * &other.apart }
    }
}

/// Each node's neighbours, with the index of the piece between them.
struct Pieces {
    neighbours: Vec<FxHashMap<u32, usize>>,
    pieces: Vec<Piece>,
}

impl Pieces {
    fn add(&mut self, [from, to]: [u32; 2], piece: Piece) {
        if let Some(&index) = self.neighbours[from as usize].get(&to) {
            self.pieces[index] = self.pieces[index].in_parallel(&piece);
            return;
        }
        self.neighbours[from as usize].insert(to, self.pieces.len());
        self.neighbours[to as usize].insert(from, self.pieces.len());
        self.pieces.push(piece);
    }

    /// Takes a node out, and gives its neighbours with the pieces that led to them.
    fn remove(&mut self, node: u32) -> Vec<(u32, Piece)> {
        let own = std::mem::take(&mut self.neighbours[node as usize]);
        let detach = |(other, index): (u32, usize)| {
            self.neighbours[other as usize].remove(&node);
            (other, std::mem::replace(&mut self.pieces[index], Piece::LINK))
        };
        own.into_iter().map(detach).collect()
    }
}

/// How many ways there are to pick a spanning tree for each connected component.
pub fn spanning_forests(
    nodes: usize,
    links: &[[u32; 2]],
    primes: &mut Primes,
    meter: &Meter,
) -> Result<UBig, Limit> {
    let mut graph = Pieces { neighbours: vec![FxHashMap::default(); nodes], pieces: Vec::new() };
    links.iter().for_each(|&ends| graph.add(ends, Piece::LINK));
    let mut factors = Vec::new();
    let mut pending: Vec<u32> = (0..nodes as u32).collect();
    while let Some(node) = pending.pop() {
        meter.check()?;
        if graph.neighbours[node as usize].len() > 2 {
            continue;
        }
        let detached = graph.remove(node);
        match &detached[..] {
            [(_, dead_end)] => factors.push(dead_end.joined.clone()),
            [(from, one), (to, other)] => graph.add([*from, *to], one.in_series(other)),
            _ => {}
        }
        pending.extend(detached.iter().map(|&(other, _)| other));
    }
    let mut is_seen = vec![false; nodes];
    for first in 0..nodes {
        if !is_seen[first] && !graph.neighbours[first].is_empty() {
            let core = component(&graph, first as u32, &mut is_seen);
            factors.push(determinant::spanning_trees(&core, primes, meter)?);
        }
    }
    Ok(product(&factors))
}

/// The neighbours of each node that is connected with the first, numbered afresh.
fn component<'a>(
    graph: &'a Pieces,
    first: u32,
    is_seen: &mut [bool],
) -> Vec<Vec<(u32, &'a Piece)>> {
    let mut members = vec![first];
    let mut numbers = FxHashMap::from_iter([(first, 0)]);
    let mut core = Vec::new();
    while let Some(&node) = members.get(core.len()) {
        is_seen[node as usize] = true;
        let renumber = |(&other, &index): (&u32, &usize)| {
            let number = *numbers.entry(other).or_insert_with(|| {
                members.push(other);
                members.len() as u32 - 1
            });
            (number, &graph.pieces[index])
        };
        core.push(graph.neighbours[node as usize].iter().map(renumber).collect());
    }
    core
}
