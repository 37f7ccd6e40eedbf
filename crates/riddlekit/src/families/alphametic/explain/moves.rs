//! The deductions that a person makes, and which one to make next.

use smallvec::{SmallVec, smallvec};

use super::Technique;
use super::board::{Board, Values, Var};
use super::line::{Line, Source, solve_between};

/// The most ways to fill a column that a step may list.
pub const MOST_WAYS: usize = 6;

/// The most digits that a step may name for a column's one letter.
const MOST_NEEDED: usize = 3;

/// A way to reason, which can be tried again on another board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    LastDigit(Var),
    /// A line with at most one unknown is worked out.
    WorkOut(Source),
    Parity(Source),
    AtLeast(Source, Var),
    AtMost(Source, Var),
    Different(Source),
    List(Source),
    /// Every digit is used, and only one letter can have this one.
    OnlyLetter(i64),
    /// Two letters have two digits between them, which no other can have.
    Pair(Var, Var),
}

pub struct Deduction {
    pub technique: Technique,
    /// Only what is new. It is empty at a dead end.
    pub facts: SmallVec<[(Var, Values); 4]>,
}

impl Deduction {
    pub fn is_dead_end(&self) -> bool {
        self.facts.is_empty()
    }

    pub fn apply(&self, board: &mut Board) {
        self.facts.iter().for_each(|&(var, values)| board.apply(var, values));
    }

    /// What a person would rather find first: a dead end, then a letter, then a carry.
    fn rank(&self) -> (u8, Technique) {
        let rank = |&(var, values): &(Var, Values)| match (var, values.count()) {
            (Var::Unknown(_), 1) => 1,
            (Var::Carry(_), 1) => 2,
            _ => 3,
        };
        (self.facts.iter().map(rank).min().unwrap_or(0), self.technique)
    }
}

impl Technique {
    /// Whether a beginner needs to be shown it.
    pub(in crate::families::alphametic) fn is_advanced(self) -> bool {
        self >= Self::Pigeonhole
    }
}

/// The next move. An advanced one is made only when the plain ones run out.
pub fn next(board: &Board) -> Option<(Move, Deduction)> {
    let mut best: Option<(Move, Deduction)> = None;
    let consider = |best: &mut Option<(Move, Deduction)>, it: Move, line: Option<&Line>| {
        if let Some(found) = it
            .deduce_on(board, line)
            .filter(|found| best.as_ref().is_none_or(|(_, old)| found.rank() < old.rank()))
        {
            *best = Some((it, found));
        }
    };
    board.open_unknowns().for_each(|var| consider(&mut best, Move::LastDigit(var), None));
    if best.as_ref().is_some_and(|(_, found)| found.is_dead_end()) {
        return best;
    }
    let places = (0..board.sheet.columns.len()).rev();
    let lines: Vec<_> =
        places.map(|place| (Source { place, link: None }, Line::column(board, place))).collect();
    for (source, line) in &lines {
        plain_moves(*source, line).for_each(|it| consider(&mut best, it, Some(line)));
    }
    if best.is_some() {
        return best;
    }
    for (source, line) in &lines {
        consider(&mut best, Move::List(*source), Some(line));
    }
    for (link, line) in lines.iter().filter(|(_, line)| line.is_link()) {
        let others =
            lines.iter().map(|(other, _)| other.place).filter(|&place| place != link.place);
        for source in others.flat_map(|place| {
            line.unknowns().map(move |letter| Source { place, link: Some((link.place, letter)) })
        }) {
            let Some(joined) = Line::of(board, source) else { continue };
            plain_moves(source, &joined)
                .chain([Move::List(source)])
                .for_each(|it| consider(&mut best, it, Some(&joined)));
        }
    }
    (0..board.sheet.base).for_each(|digit| consider(&mut best, Move::OnlyLetter(digit), None));
    let mut narrow = board
        .open_unknowns()
        .filter(|&var| board.sheet.is_letter(var) && board.values(var).count() == 2);
    while let Some(first) = narrow.next() {
        narrow.clone().for_each(|second| consider(&mut best, Move::Pair(first, second), None));
    }
    best
}

fn plain_moves(source: Source, line: &Line) -> impl Iterator<Item = Move> {
    let bounds = line
        .terms
        .iter()
        .flat_map(move |&(_, var)| [Move::AtMost(source, var), Move::AtLeast(source, var)]);
    [Move::WorkOut(source), Move::Parity(source), Move::Different(source)].into_iter().chain(bounds)
}

impl Move {
    pub fn source(self) -> Option<Source> {
        match self {
            Self::WorkOut(source)
            | Self::Parity(source)
            | Self::Different(source)
            | Self::List(source) => Some(source),
            Self::AtLeast(source, _) | Self::AtMost(source, _) => Some(source),
            _ => None,
        }
    }

    /// What the move shows on a board, if it applies and shows anything new.
    pub fn deduce(self, board: &Board) -> Option<Deduction> {
        // A letter with no digit left is a dead end, which no other move has to reckon with.
        if !matches!(self, Self::LastDigit(_))
            && board.open_unknowns().any(|var| board.values(var).count() == 0)
        {
            return None;
        }
        self.deduce_on(board, self.source().and_then(|source| Line::of(board, source)).as_ref())
    }

    fn deduce_on(self, board: &Board, line: Option<&Line>) -> Option<Deduction> {
        let (technique, mut facts): (_, SmallVec<[(Var, Values); 4]>) = match self {
            Self::LastDigit(var) => {
                let values = Some(board.values(var))
                    .filter(|it| it.count() <= 1 && board.known(var).is_none())?;
                (Technique::Elimination, smallvec![(var, values)])
            }
            Self::WorkOut(source) => {
                let line = line.filter(|line| needed_digits(board, line).is_some())?;
                let technique = match &board.sheet.columns[source.place] {
                    [addends, totals] if addends.is_empty() && totals.len() == 1 => {
                        Technique::Carry
                    }
                    _ if line.cancels => Technique::Cancel,
                    _ => Technique::Column,
                };
                (technique, project(board, line, usize::MAX)?)
            }
            Self::Parity(_) => {
                let (var, is_odd) = odd_one_out(line?)?;
                let facts = match var {
                    Some(var) => smallvec![(
                        var,
                        board.values(var).filter(|value| (value % 2 != 0) == is_odd)
                    )],
                    None => is_odd.then(|| smallvec![NOTHING])?,
                };
                (Technique::Parity, facts)
            }
            Self::AtLeast(_, var) | Self::AtMost(_, var) => {
                let count = Some(line?.count(var)).filter(|&count| count != 0)?;
                let (low, high) =
                    solve_between(count, line?.range_without(board, Some(var))).into_inner();
                let range = if matches!(self, Self::AtLeast(..)) {
                    low..=i64::MAX
                } else {
                    i64::MIN..=high
                };
                let values = Some(board.values(var).within(range))
                    .filter(|it| it.count() < board.values(var).count())?;
                (Technique::Bounds, smallvec![(var, values)])
            }
            Self::Different(source) => {
                let (carry, alike) =
                    (Var::Carry(source.place), carry_that_equates(board, line?, source.place)?);
                (
                    Technique::Different,
                    smallvec![(carry, board.values(carry).filter(|value| !alike(value)))],
                )
            }
            Self::List(_) => (Technique::Listing, project(board, line?, MOST_WAYS)?),
            Self::OnlyLetter(digit) => {
                let mut takers = board.open_unknowns().filter(|&var| board.sheet.is_letter(var));
                let free = board.sheet.base as usize - board.taken.count_ones() as usize;
                (takers.clone().count() == free && board.owner(digit).is_none()).then_some(())?;
                let mut next = || takers.find(|&var| board.values(var).contains(digit));
                let (taker, other) = (next(), next());
                other.is_none().then_some(())?;
                (
                    Technique::Pigeonhole,
                    smallvec![taker.map_or(NOTHING, |var| (var, Values::Digits(1 << digit)))],
                )
            }
            Self::Pair(first, second) => {
                let pair = Some(board.values(first))
                    .filter(|it| it.count() == 2 && *it == board.values(second))?;
                let others = board
                    .open_unknowns()
                    .filter(|&var| board.sheet.is_letter(var) && var != first && var != second);
                let without = |var| (var, board.values(var).filter(|digit| !pair.contains(digit)));
                // Letters that are left with one digit might be left with the same one.
                let narrowed =
                    others.map(without).filter(|&(var, values)| values != board.values(var));
                (
                    Technique::Pigeonhole,
                    narrowed.min_by_key(|(_, values)| values.count()).into_iter().collect(),
                )
            }
        };
        let is_linked = self.source().is_some_and(|source| source.link.is_some());
        let technique = if is_linked { Technique::Substitution } else { technique };
        if facts.iter().any(|(_, values)| values.count() == 0) {
            return Some(Deduction { technique, facts: smallvec![] });
        }
        facts.retain(|&mut (var, values)| {
            values.count() == 1 && board.known(var).is_none()
                || values.count() < board.values(var).count()
        });
        (!facts.is_empty()).then_some(Deduction { technique, facts })
    }
}

/// A fact that cannot hold.
const NOTHING: (Var, Values) = (Var::Carry(0), Values::Range(1, 0));

/// What each variable is in some way to fill the line.
fn project(board: &Board, line: &Line, most: usize) -> Option<SmallVec<[(Var, Values); 4]>> {
    let ways = line.ways(board, most)?;
    if ways.is_empty() {
        return Some(smallvec![NOTHING]);
    }
    let seen = |(index, &(_, var)): (usize, &(i64, Var))| {
        (var, board.values(var).filter(|value| ways.iter().any(|way| way[index] == value)))
    };
    Some(line.terms.iter().enumerate().map(seen).collect())
}

/// For a line with at most one unknown, the few digits that its arithmetic leaves to that.
pub fn needed_digits(board: &Board, line: &Line) -> Option<Values> {
    let mut unknowns = line.unknowns();
    let Some(var) = unknowns.next() else { return Some(Values::Digits(0)) };
    if unknowns.next().is_some() {
        return None;
    }
    let carries: SmallVec<[_; 2]> = line.terms.iter().filter(|(_, other)| *other != var).collect();
    let fits = |digit: i64| {
        let sum = line.constant + line.count(var) * digit;
        let closes = |sum: i64, &(count, carry): &(i64, Var)| {
            sum % count == 0 && board.values(carry).contains(-sum / count)
        };
        match carries[..] {
            [] => sum == 0,
            [carry] => closes(sum, carry),
            [&(count, first), second, ..] => {
                board.values(first).iter().any(|value| closes(sum + count * value, second))
            }
        }
    };
    Some(Values::Digits(board.sheet.problem.rules.digits()).filter(fits))
        .filter(|it| it.count() <= MOST_NEEDED)
}

/// If at most one term can be odd: its variable, and whether the rest of the line is odd.
pub fn odd_one_out(line: &Line) -> Option<(Option<Var>, bool)> {
    let mut odd = line.terms.iter().filter(|(count, _)| count % 2 != 0).map(|&(_, var)| var);
    let var = odd.next();
    let has_doubles =
        line.terms.iter().any(|&(count, var)| count % 2 == 0 && matches!(var, Var::Unknown(_)));
    (odd.next().is_none() && has_doubles).then_some((var, line.constant % 2 != 0))
}

/// For a line with one letter on each side, a test for the carries in that would make them alike.
pub fn carry_that_equates(
    board: &Board,
    line: &Line,
    place: usize,
) -> Option<impl Fn(i64) -> bool + use<>> {
    let mut letters = line.unknowns();
    let (first, second) = (letters.next()?, letters.next()?);
    let applies = letters.next().is_none()
        && line.count(first) * line.count(second) == -1
        && [first, second].iter().all(|&var| board.sheet.is_letter(var))
        && line.count(Var::Carry(place)) == 1;
    let (constant, base) = (line.constant, board.sheet.base);
    applies.then_some(move |carry: i64| (constant + carry) % base == 0)
}
