//! Every expression that the rules allow, as a grammar.
//!
//! A phrase stands for the expressions of one part of the hand. Order, brackets and the choice of
//! operations are all settled here, so the searches only follow a phrase to its sources. With no
//! brackets a part has a phrase for each level: its sums, its products, its powers and so on.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::hand::{Hand, Part};
use crate::Limit;
use crate::base::budget::Meter;
use crate::numbers::Usage;
use crate::numbers::operation::{Binary, Binding, Unary};
use crate::numbers::rules::Op;

/// A little over the splits of twelve different numbers in any order.
const MOST_SPLITS: f64 = 600_000.0;

const LEVELS: [Binding; 7] = [
    Binding::Sum,
    Binding::Product,
    Binding::Negation,
    Binding::Power,
    Binding::Root,
    Binding::Factorial,
    Binding::Numeral,
];

pub type PhraseId = usize;

pub struct Phrase {
    pub part: Part,
    pub sources: Vec<Source>,
    /// The operations that lead from a value of this phrase to another, any number of times.
    pub loops: SmallVec<[Unary; 3]>,
    /// Roughly how many expressions it has.
    breadth: f64,
}

pub enum Source {
    /// The part written with no step.
    Numerals,
    /// A value of another phrase, perhaps after one operation.
    Single(Option<Unary>, PhraseId),
    Pair(Pair),
}

/// Two operands. A search runs through the values of the `small` one, and looks up the `large` one.
pub struct Pair {
    pub small: PhraseId,
    pub large: PhraseId,
    pub moves: SmallVec<[Move; 10]>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Move {
    pub op: Binary,
    pub is_small_first: bool,
}

impl Move {
    /// The left operand and the right one.
    #[inline(always)]
    pub fn in_order<T>(self, small: T, large: T) -> (T, T) {
        if self.is_small_first { (small, large) } else { (large, small) }
    }
}

impl Source {
    pub fn operands(&self) -> impl Iterator<Item = PhraseId> {
        let operands = match *self {
            Self::Numerals => [None, None],
            Self::Single(_, operand) => [Some(operand), None],
            Self::Pair(Pair { small, large, .. }) => [Some(small), Some(large)],
        };
        operands.into_iter().flatten()
    }
}

pub struct Grammar {
    /// Each comes after its operands.
    pub phrases: Vec<Phrase>,
    /// The phrases of whole solutions, those with the fewest numbers first.
    pub starts: Vec<PhraseId>,
}

impl Grammar {
    /// Without `tells_sides_apart`, only one of `a + b` and `b + a` is kept.
    pub fn new(hand: &Hand, tells_sides_apart: bool, meter: &Meter) -> Result<Self, Limit> {
        if hand.split_count() > MOST_SPLITS {
            return Err(Limit::Size);
        }
        let arithmetic = Op::ALL.map(Binary::Arithmetic);
        let binaries =
            arithmetic.into_iter().chain([Binary::Power]).filter(|op| op.is_allowed(hand.rules));
        let mut builder = Builder {
            hand,
            binaries: binaries.collect(),
            tells_sides_apart,
            meter,
            phrases: Vec::new(),
            known: FxHashMap::default(),
        };
        let parts = match hand.rules.usage {
            Usage::All => vec![hand.whole.clone()],
            Usage::Any => hand.parts(),
        };
        let starts = parts.iter().filter_map(|part| builder.phrase(part, Binding::Sum).transpose());
        let starts = starts.collect::<Result<_, _>>()?;
        Ok(Self { phrases: builder.phrases, starts })
    }
}

struct Builder<'a> {
    hand: &'a Hand,
    binaries: Vec<Binary>,
    tells_sides_apart: bool,
    meter: &'a Meter<'a>,
    phrases: Vec<Phrase>,
    known: FxHashMap<(Part, Binding), Option<PhraseId>>,
}

impl Builder<'_> {
    /// With brackets, every operation stands at the loosest level.
    fn level(&self, binding: Binding) -> Binding {
        let is_step = binding < Binding::Numeral;
        if is_step && !self.hand.rules.no_brackets {
            Binding::Sum
        } else {
            binding.min(Binding::Numeral)
        }
    }

    /// The phrase for the expressions of a part that bind at least so tightly, if there are any.
    fn phrase(&mut self, part: &Part, level: Binding) -> Result<Option<PhraseId>, Limit> {
        let key = (part.clone(), level);
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        self.meter.check()?;
        let (mut sources, mut loops) = (Vec::new(), SmallVec::new());
        let written_level = match part[..] {
            [index] => self.level(self.hand.bindings[usize::from(index)]),
            _ => Binding::Numeral,
        };
        if level == written_level && self.hand.numeral_count(part) > 0.0 {
            sources.push(Source::Numerals);
        }
        if let Some(tighter) = LEVELS.into_iter().find(|&next| self.level(next) > level) {
            sources
                .extend(self.phrase(part, tighter)?.map(|operand| Source::Single(None, operand)));
        }
        for op in Unary::ALL {
            if !self.hand.rules.allow.has(op.extra()) || self.level(op.binding()) != level {
                continue;
            }
            match self.operand_level(op.bare_operand()) {
                same if same == level => loops.push(op),
                tighter => sources.extend(
                    self.phrase(part, tighter)?.map(|operand| Source::Single(Some(op), operand)),
                ),
            }
        }
        sources.extend(self.pairs(part, level)?.into_iter().map(Source::Pair));
        let id = match sources[..] {
            [] => None,
            [Source::Single(None, same)] if loops.is_empty() => Some(same),
            _ => Some(self.add(part, sources, loops)?),
        };
        self.known.insert(key, id);
        Ok(id)
    }

    fn operand_level(&self, bare: Binding) -> Binding {
        if self.hand.rules.no_brackets { bare } else { Binding::Sum }
    }

    /// The most lopsided come first, as they need the smallest tables.
    fn pairs(&mut self, part: &Part, level: Binding) -> Result<Vec<Pair>, Limit> {
        let ops: Vec<Binary> =
            self.binaries.iter().copied().filter(|op| self.level(op.binding()) == level).collect();
        let splits = if ops.is_empty() { Vec::new() } else { self.hand.splits(part) };
        let mut moves = IndexMap::<_, SmallVec<_>, FxBuildHasher>::default();
        for (left, right) in &splits {
            for &op in &ops {
                let (bare_left, bare_right) = op.bare_operands();
                // A sum that a player has made may still be added, as `a + (b + c)` needs no brackets.
                let bare_right =
                    if op.commutes() && right.len() == 1 { bare_left } else { bare_right };
                let Some(left) = self.phrase(left, self.operand_level(bare_left))? else {
                    continue;
                };
                let Some(right) = self.phrase(right, self.operand_level(bare_right))? else {
                    continue;
                };
                let rank = |id: PhraseId| (self.phrases[id].breadth, id);
                let next = Move { op, is_small_first: rank(left) < rank(right) };
                let known = moves.entry(next.in_order(left, right)).or_default();
                let is_symmetric = op.commutes() && !self.tells_sides_apart;
                if !known
                    .iter()
                    .any(|&other: &Move| other == next || is_symmetric && other.op == op)
                {
                    known.push(next);
                }
            }
        }
        let mut pairs: Vec<Pair> =
            moves.into_iter().map(|((small, large), moves)| Pair { small, large, moves }).collect();
        pairs.sort_by(|a, b| {
            self.phrases[a.small].breadth.total_cmp(&self.phrases[b.small].breadth)
        });
        Ok(pairs)
    }

    fn add(
        &mut self,
        part: &Part,
        sources: Vec<Source>,
        loops: SmallVec<[Unary; 3]>,
    ) -> Result<PhraseId, Limit> {
        self.meter.claim(4 * size_of::<Phrase>() + size_of_val(&sources[..]))?;
        let breadth_of = |source: &Source| match source {
            Source::Numerals => self.hand.numeral_count(part),
            Source::Single(_, operand) => self.phrases[*operand].breadth,
            Source::Pair(pair) => {
                self.phrases[pair.small].breadth
                    * self.phrases[pair.large].breadth
                    * pair.moves.len() as f64
            }
        };
        let breadth = sources.iter().map(breadth_of).sum::<f64>() * (1 + loops.len()) as f64;
        self.phrases.push(Phrase { part: part.clone(), sources, loops, breadth });
        Ok(self.phrases.len() - 1)
    }
}
