//! Which places are connected so far: a union-find structure.

use super::graph::Route;
use crate::base::cpu::prefetch;

pub struct Components {
    /// A place's parent, or for a root the negative of its component's size.
    parents: Vec<i32>,
    pub count: usize,
}

impl Components {
    pub fn new(places: usize) -> Self {
        Self { parents: vec![-1; places], count: places }
    }

    /// The components that some routes make.
    pub fn of(places: usize, routes: &[Route]) -> Self {
        let mut components = Self::new(places);
        for route in routes {
            components.join(route.from, route.to);
        }
        components
    }

    #[inline]
    pub fn root(&mut self, mut place: u32) -> u32 {
        while let Ok(parent) = u32::try_from(self.parents[place as usize]) {
            if self.parents[parent as usize] >= 0 {
                self.parents[place as usize] = self.parents[parent as usize];
            }
            place = parent;
        }
        place
    }

    /// Joins two places' components, and tells whether they were apart.
    #[inline]
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.root(a) as usize, self.root(b) as usize);
        if a != b {
            let (larger, smaller) =
                if self.parents[a] <= self.parents[b] { (a, b) } else { (b, a) };
            self.parents[larger] += self.parents[smaller];
            self.parents[smaller] = larger as i32;
            self.count -= 1;
        }
        a != b
    }

    pub fn are_all_apart(&self) -> bool {
        self.count == self.parents.len()
    }

    /// The root of the component that has the most places.
    pub fn largest(&self) -> u32 {
        (0..).zip(&self.parents).min_by_key(|&(_, parent)| parent).map_or(0, |(root, _)| root)
    }

    /// Starts to fetch what joining a route's places will look at first.
    #[inline]
    pub fn prefetch(&self, route: &Route) {
        prefetch(&self.parents[route.from as usize]);
        prefetch(&self.parents[route.to as usize]);
    }

    pub fn roots(&mut self) -> Vec<u32> {
        (0..self.parents.len() as u32).map(|place| self.root(place)).collect()
    }
}
