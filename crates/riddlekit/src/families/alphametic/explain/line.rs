//! What a column says, or two columns together, with all that is known put in.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::board::{Board, Var};
use super::values::Values;
use super::ways::{MOST_VARS, Way, Ways};
use crate::base::bits::ones;

/// Where a line comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Column(usize),
    /// The second column is added to the first, or taken from it if the sign is negative.
    Pair {
        first: usize,
        second: usize,
        sign: i32,
    },
}

/// Σ weight × variable + constant, and what that comes to.
#[derive(Clone)]
pub struct Line {
    /// The open letters, and last any open carry in. Those with a positive weight are on the left.
    pub terms: SmallVec<[(i32, Var); 6]>,
    pub constant: i32,
    pub total: Total,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Total {
    Zero,
    /// The base times this open carry.
    Carried(Var),
    /// Any multiple of the base: the two sides end in the same digit.
    Round,
}

impl Line {
    /// `None` while the multiplier is open, and for a pair in which nothing cancels.
    pub fn of(board: &Board, source: Source) -> Option<Self> {
        match source {
            Source::Column(place) => Self::column(board, place),
            Source::Pair { first, second, sign } => {
                Self::column(board, first)?.joined(&Self::column(board, second)?, sign)
            }
        }
    }

    pub fn column(board: &Board, place: usize) -> Option<Self> {
        let (column, multiplier) = (&board.sheet.columns[place], board.multiplier()?);
        let constant = column.digits.balance(multiplier);
        let mut line = Self { terms: SmallVec::new(), constant, total: Total::Zero };
        let mut add = |weight: i32, var: Var| match board.known(var) {
            Some(value) => line.constant += weight * value,
            None if weight == 0 => {}
            None => line.terms.push((weight, var)),
        };
        for &(unknown, sides) in &column.unknowns {
            add(sides.balance(multiplier), Var::Unknown(unknown));
        }
        add(1, Var::Carry(place));
        match board.known(Var::Carry(place + 1)) {
            Some(carry) => line.constant -= board.sheet.base * carry,
            None => line.total = Total::Carried(Var::Carry(place + 1)),
        }
        Some(line)
    }

    /// The two lines as one, if that is simpler than one of them and has at most one open carry.
    pub fn joined(&self, other: &Self, sign: i32) -> Option<Self> {
        let cancels = |&(weight, var): &(i32, Var)| weight + sign * other.weight(var) == 0;
        if self.carry_in().is_some() && other.carry_in().is_some()
            || !self.terms.iter().any(cancels)
        {
            return None;
        }
        let is_exact = self.total == Total::Zero && other.total == Total::Zero;
        let mut line = Self {
            terms: self.terms.clone(),
            constant: self.constant + sign * other.constant,
            total: if is_exact { Total::Zero } else { Total::Round },
        };
        for &(weight, var) in &other.terms {
            match line.terms.iter_mut().find(|(_, own)| *own == var) {
                Some((own, _)) => *own += sign * weight,
                None => line.terms.push((sign * weight, var)),
            }
        }
        line.terms.retain(|(weight, _)| *weight != 0);
        line.terms.sort_by_key(|(_, var)| var.is_carry());
        (line.unknowns().count() < self.unknowns().count().max(other.unknowns().count()))
            .then_some(line)
    }

    pub fn weight(&self, var: Var) -> i32 {
        self.terms.iter().find(|(_, other)| *other == var).map_or(0, |(weight, _)| *weight)
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> + Clone {
        self.terms.iter().map(|(_, var)| *var)
    }

    pub fn unknowns(&self) -> impl Iterator<Item = Var> + Clone {
        self.vars().filter(|var| !var.is_carry())
    }

    pub fn carry_in(&self) -> Option<Var> {
        self.terms.last().map(|(_, var)| *var).filter(|var| var.is_carry())
    }

    /// If the terms and the constant may come to this sum, the carry out that goes with it.
    fn carry_for(&self, board: &Board, sum: i32) -> Option<i32> {
        let (carry, rest) = (sum / board.sheet.base, sum % board.sheet.base);
        let fits = match self.total {
            Total::Zero => sum == 0,
            Total::Carried(var) => rest == 0 && board.values(var).contains(carry),
            Total::Round => rest == 0,
        };
        fits.then_some(carry)
    }

    /// The least or the most that one side's terms add up to, without one of them.
    pub fn reach(&self, board: &Board, sign: i32, without: Option<Var>, is_most: bool) -> Reach {
        let mut reach = Reach { alone: 0, together: 0 };
        let mut weights = SmallVec::<[i32; 6]>::new();
        let mut shared = 0;
        for &(weight, var) in
            self.terms.iter().filter(|term| term.0.signum() == sign && Some(term.1) != without)
        {
            let (least, most) = board.values(var).extremes();
            let part = weight.abs() * if is_most { most } else { least };
            reach.alone += part;
            match board.values(var) {
                Values::Digits(digits) if board.sheet.is_exclusive(var) => {
                    weights.push(weight.abs());
                    shared |= digits;
                }
                _ => reach.together += part,
            }
        }
        if weights.len() < 2 || weights.len() > shared.count_ones() as usize {
            return Reach { together: reach.alone, ..reach };
        }
        // The heaviest letter gets the most extreme digit, the next one the next, and so on.
        weights.sort_unstable_by_key(|&weight| Reverse(weight));
        let digits = ones(if is_most { shared.reverse_bits() } else { shared });
        let digits = digits.map(|bit| if is_most { 63 - bit as i32 } else { bit as i32 });
        reach.together +=
            weights.iter().zip(digits).map(|(weight, digit)| weight * digit).sum::<i32>();
        let together =
            if is_most { reach.together.min(reach.alone) } else { reach.together.max(reach.alone) };
        Reach { together, ..reach }
    }

    /// The values that the sizes of the other terms allow to a variable, from one end only. It is
    /// a term if the line comes to 0, and else the carry out.
    pub fn bound(&self, board: &Board, var: Var, is_upper: bool) -> RangeInclusive<i32> {
        let weight = if self.total == Total::Zero { self.weight(var) } else { -board.sheet.base };
        let own = weight.signum();
        let room = self.reach(board, -own, Some(var), is_upper).together
            - self.reach(board, own, Some(var), !is_upper).together
            - own * self.constant;
        match is_upper {
            true => i32::MIN..=room.div_euclid(weight.abs()),
            false => -(-room).div_euclid(weight.abs())..=i32::MAX,
        }
    }

    /// For a line with one letter, the digits that its arithmetic allows, whether taken or not.
    pub fn needed(&self, board: &Board) -> Option<(Var, Values)> {
        let (weight, var, carry) = match self.terms[..] {
            [(weight, var @ Var::Unknown(_))] => (weight, var, None),
            [(weight, var), (sign, carry @ Var::Carry(_))] => (weight, var, Some((sign, carry))),
            _ => return None,
        };
        let (sign, carries) =
            carry.map_or((0, Values::Range(0, 0)), |(sign, carry)| (sign, board.values(carry)));
        let mut needed = 0;
        for carry in carries.iter() {
            self.each_last(board, weight, self.constant + sign * carry, |digit, _| {
                needed |= if (0..board.sheet.base).contains(&digit) { 1 << digit } else { 0 };
            });
        }
        Some((var, Values::Digits(needed)))
    }

    /// Hands over the values of a last letter that could complete a sum, each with its carry out.
    fn each_last(&self, board: &Board, weight: i32, sum: i32, mut each: impl FnMut(i32, i32)) {
        let base = board.sheet.base;
        let (least, most) = match self.total {
            Total::Zero => (0, 0),
            Total::Carried(carry) => board.values(carry).extremes(),
            Total::Round => {
                let far = sum + weight * (base - 1);
                (sum.min(far).div_euclid(base), sum.max(far).div_euclid(base))
            }
        };
        for carry in least..=most {
            let owed = base * carry - sum;
            match weight {
                1 | -1 => each(owed * weight, carry),
                _ if owed % weight == 0 => each(owed / weight, carry),
                _ => {}
            }
        }
    }

    /// How many choices a person tries to find the ways: the widest letter is worked out.
    pub fn tries(&self, board: &Board) -> usize {
        let counts = self.vars().map(|var| board.values(var).count().max(1));
        counts.clone().fold(1, usize::saturating_mul) / counts.max().unwrap_or(1)
    }

    /// Every way to fill the line in with the values that are left, if there are at most `most`.
    pub fn ways(&self, board: &Board, most: usize) -> Option<Ways> {
        if self.terms.len() >= MOST_VARS {
            return None;
        }
        let mut ways = Ways::new(self.vars());
        if let Total::Carried(carry) = self.total {
            ways.vars.push(carry);
        }
        let mut walk = Walk { line: self, board, way: Way::default(), ways: &mut ways, most };
        let letters = self.unknowns().count();
        let ended = match self.carry_in() {
            Some(carry) => board.values(carry).iter().all(|value| {
                walk.way[letters] = value;
                walk.fill(0, letters, self.constant + self.terms[letters].0 * value, 0)
            }),
            None => walk.fill(0, letters, self.constant, 0),
        };
        ended.then_some(ways)
    }
}

/// How far some terms can go: each on its own, and as letters that must differ.
pub struct Reach {
    pub alone: i32,
    pub together: i32,
}

struct Walk<'a> {
    line: &'a Line,
    board: &'a Board<'a>,
    way: Way,
    ways: &'a mut Ways,
    most: usize,
}

impl Walk<'_> {
    /// Fills in the letters from `index` on, and tells whether the ways are still few enough.
    fn fill(&mut self, index: usize, letters: usize, sum: i32, taken: u64) -> bool {
        let (line, board) = (self.line, self.board);
        let Some(&(weight, Var::Unknown(unknown))) = line.terms.get(index) else {
            if let Some(carry) = line.carry_for(board, sum) {
                self.keep(carry);
            }
            return self.ways.list.len() <= self.most;
        };
        let exclusive = board.sheet.exclusive[unknown];
        let digits = board.digits_of(unknown) & !(taken & exclusive);
        if index + 1 == letters {
            line.each_last(board, weight, sum, |digit, carry| {
                if Values::Digits(digits).contains(digit) {
                    self.way[index] = digit;
                    self.keep(carry);
                }
            });
            return self.ways.list.len() <= self.most;
        }
        ones(digits).all(|digit| {
            self.way[index] = digit as i32;
            self.fill(
                index + 1,
                letters,
                sum + weight * digit as i32,
                taken | 1 << digit & exclusive,
            )
        })
    }

    fn keep(&mut self, carry_out: i32) {
        self.way[self.line.terms.len()] = carry_out;
        self.ways.list.push(self.way);
    }
}
