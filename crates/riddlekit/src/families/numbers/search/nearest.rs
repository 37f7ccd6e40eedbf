//! The value nearest to a target that cannot be made.
//!
//! This is the backward search again, asking for a window of values instead of one. The window
//! holds all that would beat the best value so far. Windows are doubles, always rounded outwards,
//! so they cannot lose a value; each value inside one is then worked out exactly.

use smallvec::SmallVec;

use super::domain::{Role, for_each_role};
use super::hand::Part;
use super::tables::Tables;
use super::value::{Halt, Value};
use crate::numbers::Usage;
use crate::numbers::rules::Op;

/// The nearest value, and the lower of two that are equally near.
pub fn nearest<V: Value>(tables: &Tables<V>, target: &V, usage: Usage) -> Result<Option<V>, Halt> {
    let mut sorted = Vec::new();
    for part in 0..=tables.hand.whole() {
        tables.meter.check()?;
        let values = tables.get(part).into_iter().flat_map(|table| table.iter());
        let mut keys: Keys =
            values.zip(0..).map(|(value, index)| (value.approx(), index)).collect();
        tables.meter.claim(size_of_val(&keys[..]))?;
        keys.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        sorted.push(tables.get(part).map(|_| keys));
    }
    let mut search =
        Nearest { tables, sorted: &sorted, target, best: None, window: Window::ALL, path: vec![] };
    tables.hand.usable(usage).try_for_each(|part| search.visit(part))?;
    Ok(search.best.map(|(_, value)| value))
}

/// A table's values as doubles in rising order, each with its index.
type Keys = SmallVec<[(f64, u32); 6]>;

struct Nearest<'a, V> {
    tables: &'a Tables<'a, V>,
    sorted: &'a [Option<Keys>],
    target: &'a V,
    /// The least distance so far, and the value at it.
    best: Option<(V, V)>,
    window: Window,
    /// The steps from the whole expression down to the operand that is being sought.
    path: Vec<Link<'a, V>>,
}

struct Link<'a, V> {
    role: Role,
    known: &'a V,
    /// A divisor is sought on one side of zero at a time, which keeps its window in one piece.
    negative: bool,
    window: Window,
}

impl<'a, V: Value> Nearest<'a, V> {
    fn window(&self) -> Window {
        self.path.last().map_or(self.window, |link| link.window)
    }

    fn visit(&mut self, part: Part) -> Result<(), Halt> {
        let tables = self.tables;
        if let Some(keys) = &self.sorted[part as usize] {
            let low = self.window().low;
            for &(key, index) in &keys[keys.partition_point(|&(key, _)| key < low)..] {
                if key > self.window().high {
                    break;
                }
                self.consider(&tables.of(part)?[index as usize])?;
            }
            return Ok(());
        }
        for &few in tables.hand.splits(part).iter() {
            for (index, known) in tables.of(few)?.iter().enumerate() {
                if index % 16 == 0 {
                    tables.meter.check()?;
                }
                for_each_role!(role, tables.domain.ops, {
                    self.follow(role, known, false, part - few)?;
                    if role.op == Op::Div && role.known_first {
                        self.follow(role, known, true, part - few)?;
                    }
                });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn follow(&mut self, role: Role, known: &'a V, negative: bool, rest: Part) -> Result<(), Halt> {
        let absorbs = role.op.binds_tightly() && known.sign().is_eq();
        let window =
            if absorbs { Window::ALL } else { self.window().before(role, known, negative) };
        if window.low > window.high {
            return Ok(());
        }
        self.path.push(Link { role, known, negative, window });
        if !absorbs {
            self.visit(rest)?;
        } else if let Some(value) = self.tables.any_value(rest, role.op == Op::Div)? {
            self.consider(&value)?;
        }
        self.path.pop();
        Ok(())
    }

    /// Works out the whole expression with this operand, and narrows the windows if it is nearer.
    fn consider(&mut self, operand: &V) -> Result<(), Halt> {
        let mut value = operand.clone();
        for link in self.path.iter().rev() {
            let (left, right) = link.role.arrange(link.known, &value);
            let Some(result) = self.tables.domain.step(link.role.op, left, right)? else {
                return Ok(());
            };
            value = result;
        }
        let (high, low) =
            if value > *self.target { (&value, self.target) } else { (self.target, &value) };
        let candidate = (V::apply(Op::Sub, high, low)?, value);
        if self.best.as_ref().is_some_and(|best| *best <= candidate) {
            return Ok(());
        }
        let mut window = Window::between_mirrors(candidate.1.approx(), self.target.approx());
        self.best = Some(candidate);
        self.window = window;
        for link in &mut self.path {
            window = window.before(link.role, link.known, link.negative);
            link.window = window;
        }
        Ok(())
    }
}

/// The values from `low` to `high`. It is empty if `low` is the greater.
#[derive(Clone, Copy)]
struct Window {
    low: f64,
    high: f64,
}

/// Far more than the relative error of the few roundings between one widening and the next.
const SLACK: f64 = 1e-14;
/// Doubles outside these sizes have lost too much to be trusted.
const TINY: f64 = 1e-150;
const HUGE: f64 = 1e150;

impl Window {
    const ALL: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };
    const EMPTY: Self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };

    /// From a value to its mirror image beyond the target.
    fn between_mirrors(value: f64, target: f64) -> Self {
        if value.abs() > HUGE || target.abs() > HUGE {
            return Self::ALL;
        }
        let mirror = 2.0 * target - value;
        let (near, far) = (SLACK * value.abs(), SLACK * (value.abs() + target.abs()));
        Self::widened((value - near).min(mirror - far), (value + near).max(mirror + far), 0.0)
    }

    /// Moves both ends out to cover rounding, also in a term of size `cancelled`.
    #[inline(always)]
    fn widened(low: f64, high: f64, cancelled: f64) -> Self {
        let (low, high) = (low.min(HUGE), high.max(-HUGE));
        let margin = |end: f64| SLACK * (end.abs() + cancelled) + TINY;
        Self { low: low - margin(low), high: high + margin(high) }
    }

    /// Where a step's other operand must lie for its result to lie in this window.
    #[inline(always)]
    fn before<V: Value>(self, role: Role, known: &V, negative: bool) -> Self {
        let (Self { low, high }, a) = (self, known.approx());
        let trusted = a.abs() < HUGE && (a.abs() > TINY || !role.op.binds_tightly());
        let in_order = |x: f64, y: f64| Self::widened(x.min(y), x.max(y), 0.0);
        match (role.op, role.known_first) {
            _ if low > high => Self::EMPTY,
            _ if !trusted => Self::ALL,
            (Op::Add, _) => Self::widened(low - a, high - a, a.abs()),
            (Op::Sub, true) => Self::widened(a - high, a - low, a.abs()),
            (Op::Sub, false) => Self::widened(low + a, high + a, a.abs()),
            (Op::Mul, _) => in_order(low / a, high / a),
            (Op::Div, false) => in_order(low * a, high * a),
            (Op::Div, true) => {
                // The sizes that the quotient may have, given that its sign is fixed.
                let (least, most) = if negative == (a < 0.0) { (low, high) } else { (-high, -low) };
                if most < 0.0 {
                    return Self::EMPTY;
                }
                let size = if negative { -a.abs() } else { a.abs() };
                in_order(size / most.abs(), size / if least > 0.0 { least } else { 0.0 })
            }
        }
    }
}
