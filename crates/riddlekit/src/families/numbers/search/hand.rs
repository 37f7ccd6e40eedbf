//! A hand as a multiset: its parts, and the ways to split each part in two.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use crate::numbers::Usage;
use crate::{Limit, Number};

/// A sub-multiset, as a mixed-radix number whose digits count the copies of each distinct number.
/// Taking one part out of another is therefore plain subtraction.
pub type Part = u32;

/// The most parts that an exhaustive search will index: those of 16 different numbers.
const MOST_PARTS: usize = 1 << 16;

/// Hands up to this size keep their splits, and share them with every hand of the same shape.
const MOST_SHARED: usize = 8;

pub struct Hand {
    /// The distinct numbers, in rising order.
    pub numbers: Arc<[Number]>,
    shape: Cow<'static, Shape>,
}

/// All that depends only on how often each number occurs.
#[derive(Clone)]
struct Shape {
    /// For each distinct number, the part that is one copy of it, and how many copies there are.
    places: Vec<(Part, Part)>,
    sizes: Vec<u16>,
    by_size: Vec<Vec<Part>>,
    splits: Vec<Vec<Part>>,
}

impl Hand {
    pub fn new(dealt: &[Number]) -> Result<Self, Limit> {
        let mut sorted: SmallVec<[&Number; 8]> = dealt.iter().collect();
        sorted.sort();
        let runs = || sorted.chunk_by(|a, b| a == b);
        let copies: SmallVec<[usize; 8]> = runs().map(<[_]>::len).collect();
        let shape = if dealt.len() <= MOST_SHARED {
            static SHAPES: [OnceLock<Shape>; 1 << MOST_SHARED] = [const { OnceLock::new() }; _];
            let key = copies.iter().fold(0, |key, copies| (key << 1 | 1) << (copies - 1));
            Cow::Borrowed(SHAPES[key].get_or_init(|| Shape::new(&copies).with_splits()))
        } else {
            let parts = copies.iter().try_fold(1usize, |parts, n| parts.checked_mul(n + 1));
            parts.filter(|&parts| parts <= MOST_PARTS).ok_or(Limit::Size)?;
            Cow::Owned(Shape::new(&copies))
        };
        Ok(Self { numbers: runs().map(|run| run[0].clone()).collect(), shape })
    }

    /// How many parts there are, with the empty one and the whole.
    pub fn part_count(&self) -> usize {
        self.shape.sizes.len()
    }

    pub fn whole(&self) -> Part {
        self.part_count() as Part - 1
    }

    pub fn len(&self) -> usize {
        self.size(self.whole())
    }

    /// Whether a search of it is worth spreading over threads.
    pub fn is_heavy(&self) -> bool {
        self.len() > 6
    }

    #[inline]
    pub fn size(&self, part: Part) -> usize {
        self.shape.sizes[part as usize].into()
    }

    pub fn parts_of_size(&self, size: usize) -> &[Part] {
        &self.shape.by_size[size]
    }

    /// The parts that a solution may use, smallest first.
    pub fn usable(&self, usage: Usage) -> impl Iterator<Item = Part> {
        let least = if usage == Usage::All { self.len() } else { 1 };
        self.shape.by_size[least..].iter().flatten().copied()
    }

    /// The index in `numbers` of each member of a part.
    pub fn members(&self, part: Part) -> impl Iterator<Item = usize> {
        self.shape.places.iter().enumerate().flat_map(move |(index, &(one, copies))| {
            std::iter::repeat_n(index, (part / one % (copies + 1)) as usize)
        })
    }

    /// The index in `numbers` of a part's only member.
    pub fn leaf(&self, part: Part) -> usize {
        self.shape.places.partition_point(|&(one, _)| one < part)
    }

    /// The smaller side of each way to split a part in two, the most even splits first.
    pub fn splits(&self, part: Part) -> Cow<'_, [Part]> {
        match self.shape.splits.get(part as usize) {
            Some(splits) => Cow::Borrowed(splits),
            None => Cow::Owned(self.shape.split(part)),
        }
    }

    /// The parts of a part, with itself but not the empty one.
    pub fn parts_within(&self, part: Part) -> impl Iterator<Item = Part> {
        let splits = self.splits(part);
        let sides = (0..splits.len()).flat_map(move |index| {
            let (few, many) = (splits[index], part - splits[index]);
            std::iter::once(few).chain((many != few).then_some(many))
        });
        sides.chain((part != 0).then_some(part))
    }
}

impl Shape {
    fn new(copies: &[usize]) -> Self {
        let (mut places, mut sizes) = (Vec::new(), vec![0u16]);
        for &copies in copies {
            let one = sizes.len();
            places.push((one as Part, copies as Part));
            for fewer in 0..one * copies {
                sizes.push(sizes[fewer] + 1);
            }
        }
        let mut by_size = vec![Vec::new(); copies.iter().sum::<usize>() + 1];
        for (part, &size) in sizes.iter().enumerate() {
            by_size[usize::from(size)].push(part as Part);
        }
        Self { places, sizes, by_size, splits: Vec::new() }
    }

    fn with_splits(mut self) -> Self {
        self.splits = (0..self.sizes.len() as Part).map(|part| self.split(part)).collect();
        self
    }

    fn split(&self, part: Part) -> Vec<Part> {
        let mut sides = vec![0];
        for &(one, copies) in &self.places {
            for fewer in 0..sides.len() * (part / one % (copies + 1)) as usize {
                sides.push(sides[fewer] + one);
            }
        }
        let rank = |side: Part| (self.sizes[side as usize], side);
        sides.retain(|&side| side != 0 && rank(side) <= rank(part - side));
        sides.sort_by_key(|&side| Reverse(rank(side)));
        sides
    }
}
