//! Running a search: under the budget, on all threads if it proves large, and always with its
//! solutions in the same order.

use std::ops::ControlFlow;

use rayon::prelude::*;

use crate::Limit;
use crate::base::budget::Meter;

/// A large search is cut into at least this many parts, if it has them.
const PARTS: usize = 400;

/// How many bytes of solutions a part may hold while it waits for its turn.
const MOST_HELD_BYTES: usize = 1 << 19;

/// The most work that goes into comparing one search with another.
const MOST_SAMPLE_WORK: f64 = 2e7;

/// How much work passes between two looks at the budget.
const STRIDE: u64 = 2048;

/// Receives the digit of each unknown.
pub type Visit<'a> = dyn FnMut(&[u8]) -> ControlFlow<()> + 'a;

/// Why a walk ended early.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    Limit(Limit),
    /// The visitor has had enough.
    Enough,
    /// The walk has done the work that it was allowed.
    Spent,
}

/// One walk's work, counted in nodes.
pub struct Pace<'a> {
    meter: &'a Meter<'a>,
    pub work: u64,
    next_look: u64,
    allowance: u64,
    /// Assignments that brute force has tested.
    pub tried: u64,
    /// Whether an assignment was passed over because its values were too large to compare.
    pub undecided: bool,
    /// Whether the engine may count solutions without visiting them, and how many it has.
    pub counts_only: bool,
    pub counted: u64,
}

impl<'a> Pace<'a> {
    pub fn new(meter: &'a Meter<'a>) -> Self {
        Self {
            meter,
            work: 0,
            next_look: STRIDE,
            allowance: u64::MAX,
            tried: 0,
            undecided: false,
            counts_only: false,
            counted: 0,
        }
    }

    /// A pace that is spent after about this much work.
    pub fn allowing(allowance: u64, meter: &'a Meter<'a>) -> Self {
        Self { allowance, ..Self::new(meter) }
    }

    /// The bytes that a short cut may use: what it wishes, or about a quarter of the budget's room.
    pub fn room(&self, wish: usize) -> usize {
        let halves = std::iter::successors(Some(wish), |bytes| Some(bytes / 2));
        let mut fitting = halves.filter(|bytes| *bytes == 0 || self.meter.claim(4 * bytes).is_ok());
        let bytes = fitting.next().unwrap_or(0);
        self.meter.release(4 * bytes);
        bytes
    }

    /// A new pace with the same budget and allowance.
    pub fn fork(&self) -> Self {
        Self::allowing(self.allowance, self.meter)
    }

    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), Halt> {
        self.work += work;
        if self.work < self.next_look {
            return Ok(());
        }
        self.next_look = self.work + STRIDE;
        self.meter.check().map_err(Halt::Limit)?;
        if self.work > self.allowance { Err(Halt::Spent) } else { Ok(()) }
    }
}

/// A part of a search: the walk from given first digits down to a depth.
#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    /// The digits, by unknown, of the first `from` unknowns in the engine's order.
    pub given: &'a [u8],
    pub from: usize,
    pub to: usize,
}

impl Stretch<'_> {
    pub fn whole(unknowns: usize) -> Self {
        Self { given: &[], from: 0, to: unknowns }
    }

    /// The digits that the stretch lets an unknown take at a depth.
    #[inline]
    pub fn admits(&self, depth: usize, unknown: usize) -> u64 {
        if depth < self.from { 1 << self.given[unknown] } else { u64::MAX }
    }
}

pub trait Engine: Sync {
    /// The work after which a search counts as large.
    const LARGE: u64;

    fn unknowns(&self) -> usize;

    /// The work that a try on one thread is allowed.
    fn allowance(&self) -> u64 {
        Self::LARGE
    }

    /// Whether tuning has made the search look small enough for another such try.
    fn looks_small(&self) -> bool {
        false
    }

    /// Visits, in a fixed order, each start of the stretch's depth that is not ruled out. At the
    /// full depth these are the solutions.
    fn walk(&self, stretch: Stretch, pace: &mut Pace, visit: &mut Visit) -> Result<(), Halt>;

    /// Prepares for a search that has proved large.
    fn tune(&mut self, _: &mut Pace) -> Result<(), Halt> {
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Goal {
    /// Whether the solutions are visited, or only counted.
    pub list: bool,
    /// Stop at this many solutions.
    pub most: u64,
}

/// What came of a search, or of a part of one.
#[derive(Default)]
pub struct Outcome {
    pub found: u64,
    pub tried: u64,
    pub undecided: bool,
    /// `None` if it ran to its end.
    pub halt: Option<Halt>,
}

impl Outcome {
    fn add(&mut self, part: Self) {
        let overflow = self.found.checked_add(part.found).is_none();
        self.found = self.found.saturating_add(part.found);
        self.tried += part.tried;
        self.undecided |= part.undecided;
        self.halt = self.halt.or(part.halt).or(overflow.then_some(Halt::Limit(Limit::Size)));
    }
}

/// A first try at the whole search, which is spent if that is large.
fn pilot(engine: &impl Engine, goal: Goal, meter: &Meter) -> Held {
    let pace = Pace::allowing(engine.allowance(), meter);
    Held::walk(engine, Stretch::whole(engine.unknowns()), goal, pace)
}

/// `None`, with nothing visited, if the search is large.
pub fn run_if_small(
    engine: &impl Engine,
    goal: Goal,
    meter: &Meter,
    visit: &mut Visit,
) -> Option<Outcome> {
    let pilot = pilot(engine, goal, meter);
    (pilot.outcome.halt != Some(Halt::Spent)).then(|| pilot.hand_over(goal, visit))
}

/// Whether a sample of a search's parts puts its work below a figure.
pub fn costs_less_than(engine: &impl Engine, work: f64, pace: &mut Pace) -> Result<bool, Halt> {
    // A prime, so that the sample does not keep to the same last digits.
    const STEP: usize = 37;
    let parts = Parts::of(engine, pace)?;
    let share = parts.starts.len().div_ceil(STEP) as f64 / parts.starts.len().max(1) as f64;
    let mut sample = Pace { allowance: (work * share).min(MOST_SAMPLE_WORK) as u64, ..pace.fork() };
    for given in parts.starts.iter().step_by(STEP) {
        let stretch = Stretch { given, from: parts.depth, to: engine.unknowns() };
        match engine.walk(stretch, &mut sample, &mut |_| ControlFlow::Continue(())) {
            Err(Halt::Spent) => return Ok(false),
            result => result?,
        }
    }
    Ok(sample.work <= sample.allowance)
}

pub fn run(engine: &mut impl Engine, goal: Goal, meter: &Meter, visit: &mut Visit) -> Outcome {
    let whole = Stretch::whole(engine.unknowns());
    let pilot = pilot(engine, goal, meter);
    if pilot.outcome.halt != Some(Halt::Spent) {
        return pilot.hand_over(goal, visit);
    }
    let mut pace = Pace::new(meter);
    let tuned = engine.tune(&mut pace);
    if engine.looks_small()
        && let Some(outcome) = run_if_small(engine, goal, meter, visit)
    {
        return outcome;
    }
    let parts = match tuned.and_then(|()| Parts::of(engine, &mut pace)) {
        Ok(parts) => parts,
        Err(halt) => return Outcome { halt: Some(halt), ..pilot.hand_over(goal, visit) },
    };

    // A search for a few solutions must not wait for parts that it will never need.
    let threads = if goal.most == u64::MAX { rayon::current_num_threads() } else { 1 };
    let wave = if threads == 1 { 1 } else { threads * if goal.list { 16 } else { 128 } };
    let (engine, mut total) = (&*engine, Outcome::default());
    let tally = meter.tally("searching", parts.starts.len());
    let stretch = |given| Stretch { given, from: parts.depth, ..whole };
    for starts in parts.starts.chunks(wave) {
        let ahead = |index: usize| {
            let held = (wave > 1)
                .then(|| Held::walk(engine, stretch(&starts[index]), goal, Pace::new(meter)));
            tally.count(1, held.filter(|held| held.outcome.halt != Some(Halt::Spent)))
        };
        let results: Vec<_> =
            (0..starts.len()).into_par_iter().with_max_len(1).map(ahead).collect();
        for (start, held) in starts.iter().zip(results) {
            let most = if goal.most == u64::MAX { u64::MAX } else { goal.most - total.found };
            let left = Goal { most, ..goal };
            match held {
                Some(held) => total.add(held.hand_over(goal, visit)),
                None => total.add(walk(engine, stretch(start), left, Pace::new(meter), visit)),
            }
            if total.halt == Some(Halt::Enough) {
                return total;
            }
        }
        total.halt = total.halt.or(meter.check().err().map(Halt::Limit));
        if total.halt.is_some() {
            break;
        }
    }
    total
}

fn walk(
    engine: &impl Engine,
    stretch: Stretch,
    goal: Goal,
    mut pace: Pace,
    visit: &mut Visit,
) -> Outcome {
    let mut found = 0;
    let mut count = |digits: &[u8]| {
        found += 1;
        if goal.list {
            visit(digits)?;
        }
        if found < goal.most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    pace.counts_only = !goal.list && goal.most == u64::MAX;
    let halt = engine.walk(stretch, &mut pace, &mut count).err();
    Outcome { found: found + pace.counted, tried: pace.tried, undecided: pace.undecided, halt }
}

/// A walk whose solutions wait to be handed over. One with too many to hold ends as spent.
struct Held {
    outcome: Outcome,
    digits: Vec<u8>,
    width: usize,
}

impl Held {
    fn walk(engine: &impl Engine, stretch: Stretch, goal: Goal, pace: Pace) -> Self {
        let mut digits = Vec::new();
        let mut outcome = walk(engine, stretch, goal, pace, &mut |solution| {
            digits.extend_from_slice(solution);
            if digits.len() > MOST_HELD_BYTES {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        if digits.len() > MOST_HELD_BYTES {
            outcome.halt = Some(Halt::Spent);
        }
        Self { outcome, digits, width: engine.unknowns() }
    }

    fn hand_over(self, goal: Goal, visit: &mut Visit) -> Outcome {
        for index in 0..if goal.list { self.outcome.found as usize } else { 0 } {
            if visit(&self.digits[index * self.width..][..self.width]).is_break() {
                return Outcome {
                    found: index as u64 + 1,
                    halt: Some(Halt::Enough),
                    ..self.outcome
                };
            }
        }
        self.outcome
    }
}

/// The starts of one depth, which between them hold every solution.
struct Parts {
    starts: Vec<Box<[u8]>>,
    depth: usize,
}

impl Parts {
    fn of(engine: &impl Engine, pace: &mut Pace) -> Result<Self, Halt> {
        let mut parts = Self { starts: vec![Box::default()], depth: 0 };
        while (1..PARTS).contains(&parts.starts.len()) && parts.depth + 1 < engine.unknowns() {
            let mut starts = Vec::new();
            engine.walk(Stretch::whole(parts.depth + 1), pace, &mut |start| {
                starts.push(start.into());
                ControlFlow::Continue(())
            })?;
            parts = Self { starts, depth: parts.depth + 1 };
        }
        Ok(parts)
    }
}

/// Passes a solution on, as a walk does at its full depth.
pub fn deliver(digits: &[u8], visit: &mut Visit) -> Result<(), Halt> {
    if visit(digits).is_break() { Err(Halt::Enough) } else { Ok(()) }
}
