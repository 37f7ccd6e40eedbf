//! What a column says, with all that is known put in.

use smallvec::SmallVec;

use super::board::{Board, Var};

/// A column, alone or with another one put into it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    pub place: usize,
    /// A column that gives one of its two letters in terms of the other, and that letter.
    pub link: Option<(usize, Var)>,
}

/// Σ count × variable + constant = 0. Terms with a positive count are on the left of the page.
#[derive(Clone)]
pub struct Line {
    pub terms: SmallVec<[(i64, Var); 8]>,
    pub constant: i64,
    /// Whether an unknown has dropped out because it is on both sides.
    pub cancels: bool,
}

impl Line {
    pub fn of(board: &Board, source: Source) -> Option<Self> {
        let mut line = Self::column(board, source.place);
        let Some((place, letter)) = source.link else { return Some(line) };
        let link = Self::column(board, place);
        let times = line.count(letter) * link.count(letter);
        if !link.is_link() || times == 0 {
            return None;
        }
        let before = line.unknowns().count();
        line.constant -= times * link.constant;
        for &(count, var) in &link.terms {
            match line.terms.iter_mut().find(|(_, other)| *other == var) {
                Some((own, _)) => *own -= times * count,
                None => line.terms.insert(0, (-times * count, var)),
            }
        }
        line.terms.retain(|(count, _)| *count != 0);
        (line.unknowns().count() < before).then_some(line)
    }

    pub fn column(board: &Board, place: usize) -> Self {
        let (counts, constant) = &board.sheet.balances[place];
        let mut line = Self { terms: SmallVec::new(), constant: *constant, cancels: false };
        let unknowns = counts.iter().map(|&(unknown, count)| (count, Var::Unknown(unknown)));
        for (count, var) in
            unknowns.chain([(1, Var::Carry(place)), (-board.sheet.base, Var::Carry(place + 1))])
        {
            match board.known(var) {
                Some(value) => line.constant += count * value,
                None if count == 0 => line.cancels = true,
                None => line.terms.push((count, var)),
            }
        }
        line
    }

    pub fn count(&self, var: Var) -> i64 {
        self.terms.iter().find(|(_, other)| *other == var).map_or(0, |(count, _)| *count)
    }

    pub fn unknowns(&self) -> impl Iterator<Item = Var> {
        self.terms.iter().map(|(_, var)| *var).filter(|var| matches!(var, Var::Unknown(_)))
    }

    /// Whether it gives one letter in terms of another, as `E + 1 = N` does.
    pub fn is_link(&self) -> bool {
        matches!(self.terms[..], [(1 | -1, Var::Unknown(_)), (1 | -1, Var::Unknown(_))])
    }

    /// The least and the most that the terms other than `skipped` make, with the constant.
    pub fn range_without(&self, board: &Board, skipped: Option<Var>) -> (i64, i64) {
        let others = self.terms.iter().filter(|(_, var)| Some(*var) != skipped);
        others.fold((self.constant, self.constant), |(least, most), &(count, var)| {
            let (low, high) = board.values(var).extremes();
            (least + (count * low).min(count * high), most + (count * low).max(count * high))
        })
    }

    /// Every way to fill the line in with the values that are left, if there are at most `most`.
    pub fn ways(&self, board: &Board, most: usize) -> Option<Vec<Way>> {
        const MOST_TERMS: usize = 6;
        let mut ways = Vec::new();
        (self.terms.len() <= MOST_TERMS
            && self.extend(board, &mut Way::new(), self.constant, 0, &mut ways, most))
        .then_some(ways)
    }

    fn extend(
        &self,
        board: &Board,
        way: &mut Way,
        sum: i64,
        taken: u64,
        ways: &mut Vec<Way>,
        most: usize,
    ) -> bool {
        let Some(&(count, var)) = self.terms.get(way.len()) else {
            ways.extend((sum == 0).then(|| way.clone()));
            return ways.len() <= most;
        };
        let later =
            Self { terms: self.terms[way.len() + 1..].into(), constant: sum, cancels: false };
        let values =
            board.values(var).within(solve_between(count, later.range_without(board, None)));
        values.iter().all(|value| {
            let bit = if board.sheet.is_letter(var) { 1 << value } else { 0 };
            way.push(value);
            let goes_on = taken & bit != 0
                || self.extend(board, way, sum + count * value, taken | bit, ways, most);
            way.pop();
            goes_on
        })
    }
}

/// A value for each term of a line.
pub type Way = SmallVec<[i64; 8]>;

/// The values of `x` for which `count × x + rest` can be 0, with the rest between two numbers.
pub fn solve_between(count: i64, (least, most): (i64, i64)) -> std::ops::RangeInclusive<i64> {
    let (low, high) = if count > 0 { (-most, -least) } else { (least, most) };
    -(-low).div_euclid(count.abs())..=high.div_euclid(count.abs())
}
