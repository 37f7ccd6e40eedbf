//! The ways to settle a tie, one after another in dictionary order.

use super::ties::Tie;
use crate::Limit;
use crate::base::budget::Meter;
use crate::network::components::Components;
use crate::network::graph::Route;

/// No formula counts forests that stop short of spanning, so they are gone through until this many
/// links have been looked at.
const MOST_WORK: usize = 200_000_000;

pub struct Forests<'a> {
    tie: &'a Tie,
    /// The indices of the present forest's links, rising.
    chosen: Vec<usize>,
    /// About how many links have been looked at.
    work: usize,
}

impl<'a> Forests<'a> {
    pub fn new(tie: &'a Tie) -> Self {
        let mut forests = Self { tie, chosen: Vec::new(), work: 0 };
        forests.complete(0);
        forests
    }

    pub fn routes(&self) -> impl Iterator<Item = Route> {
        self.chosen.iter().map(|&index| self.tie.routes[index])
    }

    /// Goes on to the next forest. After the last it goes back to the first, and gives `false`.
    pub fn advance(&mut self) -> bool {
        while let Some(last) = self.chosen.pop() {
            if self.complete(last + 1) {
                return true;
            }
        }
        self.complete(0);
        false
    }

    /// Fills the forest up from the links from `first` on, if that can be done. Taking each link that
    /// closes no cycle fails only if every other way does.
    fn complete(&mut self, first: usize) -> bool {
        let Tie { links, nodes, wanted, .. } = self.tie;
        let kept = self.chosen.len();
        if kept + links.len() - first < *wanted {
            return false;
        }
        let mut components = Components::new(*nodes);
        let mut joins = |&index: &usize| {
            self.work += 1;
            components.join(links[index][0], links[index][1])
        };
        self.chosen.retain(&mut joins);
        self.chosen.extend((first..links.len()).filter(joins).take(wanted - kept));
        self.work += nodes;
        let is_full = self.chosen.len() == *wanted;
        if !is_full {
            self.chosen.truncate(kept);
        }
        is_full
    }

    pub fn count(mut self, meter: &Meter) -> Result<u64, Limit> {
        let mut count = 1;
        while self.advance() {
            meter.check()?;
            if self.work > MOST_WORK {
                return Err(Limit::Size);
            }
            count += 1;
        }
        Ok(count)
    }
}
