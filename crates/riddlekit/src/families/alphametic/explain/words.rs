//! The words of a step: what the column says, the reason, and what follows.

use indexmap::IndexMap;

use super::Technique;
use super::board::{Board, Sheet, Values, Var};
use super::line::{Line, Source, Way, solve_between};
use super::moves::{Deduction, MOST_WAYS, Move, carry_that_equates, needed_digits, odd_one_out};
use crate::alphametic::columns::column_name;
use crate::alphametic::equation::{Cell, Token};
use crate::base::text::{either, listed};

/// A side of a column with more cells than this has its like terms gathered.
const MOST_CELLS_SPELLED: usize = 4;

pub fn preface(sheet: &Sheet) -> Vec<String> {
    let (problem, mut lines) = (sheet.problem, Vec::new());
    if problem.headline().contains(&Token::Sign('-')) {
        lines.push(format!(
            "Taking away is adding backwards, so this is the sum {}.",
            sheet.sum.spell(problem, None)
        ));
    }
    if sheet.columns.len() > 1 {
        let first = column_name(0, problem.rules.base);
        let borrow = if sheet.sum.totals.len() > 1 { " A carry below 0 is a borrow." } else { "" };
        lines.push(format!(
            "c1 is the carry out of {first}, c2 out of the next, and so on.{borrow}"
        ));
    }
    if problem.unknowns.iter().any(|unknown| unknown.letter.is_none()) {
        lines.push("?1 is the first hidden digit, ?2 the second, and so on.".to_owned());
    }
    lines
}

pub fn in_digits(sheet: &Sheet, digits: &[u8]) -> String {
    let text = sheet.problem.spell(&sheet.problem.headline(), Some(digits));
    ["+", "-", "="]
        .iter()
        .fold(text, |text, sign| text.replace(sign, &format!(" {sign} ")))
        .trim()
        .to_owned()
}

pub fn failure(depth: usize) -> &'static str {
    if depth == 0 { "so there is no solution" } else { "so this is a dead end" }
}

/// Such as `S = 9`, `S is 8 or 9` or `S is from 2 to 7`.
pub fn fact(board: &Board, (var, values): (Var, Values)) -> String {
    let verb = if values.count() == 1 { "=" } else { "is" };
    format!("{} {verb} {}", board.sheet.subject(var), alternatives(values))
}

fn alternatives(values: Values) -> String {
    let (least, most) = values.extremes();
    if values.count() > 3 && values.count() as i64 == most - least + 1 {
        return format!("from {least} to {most}");
    }
    either(values.iter())
}

fn capitalised(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}

pub fn sentence(it: Move, deduction: &Deduction, board: &Board, depth: usize) -> String {
    let line = it.source().and_then(|source| Line::of(board, source));
    let reason = match (it, &line) {
        (Move::WorkOut(source), _)
            if deduction.technique == Technique::Carry
                && source.place + 1 == board.sheet.columns.len()
                && board.known(Var::Carry(source.place)).is_none() =>
        {
            longer_total(board, source.place)
        }
        (_, Some(line)) => {
            let source = it.source().expect("a line has a source");
            let (opening, reason) = (opening(it, board, source, line), on_line(it, board, line));
            if reason.is_empty() { opening } else { format!("{opening}. {reason}") }
        }
        _ => on_digits(it, deduction, board),
    };
    if deduction.is_dead_end() {
        return format!("{reason}, {}.", failure(depth));
    }
    let facts: Vec<String> = deduction.facts.iter().map(|&found| fact(board, found)).collect();
    // Lists within a list need a stronger mark between them.
    let facts = if facts.len() > 1 && facts.iter().any(|it| it.contains(',')) {
        facts.join("; ")
    } else {
        listed(facts)
    };
    if ["says", "leaves", "that is"].iter().any(|verb| reason.ends_with(&format!("{verb} {facts}")))
    {
        format!("{reason}.")
    } else if reason.contains(" is a carry")
        || reason.ends_with(" even")
        || reason.ends_with(" odd")
    {
        format!("{reason}: {facts}.")
    } else {
        format!("{reason}, so {facts}.")
    }
}

fn longer_total(board: &Board, place: usize) -> String {
    let (problem, sum) = (board.sheet.problem, &board.sheet.sum);
    let total = sum.totals.iter().max_by_key(|word| word.len()).expect("the column has a total");
    let others: indexmap::IndexSet<_> =
        sum.addends.iter().map(|&word| problem.spell_word(word, None)).collect();
    let others = if (1..=3).contains(&others.len()) {
        listed(others)
    } else {
        "the words that are added".to_owned()
    };
    let first = match problem.cells(*total)[0] {
        Cell::Unknown(unknown) if board.known(Var::Unknown(unknown as usize)).is_none() => {
            board.sheet.subject(Var::Unknown(unknown as usize)).to_string()
        }
        _ => "its first digit".to_owned(),
    };
    let most = board.values(Var::Carry(place)).extremes().1;
    let size = if most == 1 { String::new() } else { format!(" of at most {most}") };
    format!(
        "{} is longer than {others}, so {first} is a carry{size}",
        problem.spell_word(*total, None)
    )
}

/// What the column says, and what is left of that after cancelling or substituting.
fn opening(it: Move, board: &Board, source: Source, line: &Line) -> String {
    let name = |place| column_name(place, board.sheet.problem.rules.base);
    let says = format!("{} says {}", name(source.place), spelled_column(board, source.place));
    match source.link {
        Some((place, _)) => {
            let link = equation(board, &Line::column(board, place), None);
            format!(
                "{}. With {link} from {}, that is {}",
                capitalised(&says),
                name(place),
                equation(board, line, None)
            )
        }
        None if line.cancels => {
            let cancelled =
                board.sheet.balances[source.place].0.iter().filter(|(_, count)| *count == 0);
            let cancelled = cancelled
                .map(|&(unknown, _)| Var::Unknown(unknown))
                .filter(|&var| board.known(var).is_none());
            let names: Vec<_> = cancelled.map(|var| board.sheet.subject(var)).collect();
            let verb = if names.len() == 1 { "is" } else { "are" };
            format!(
                "{}. {} {verb} on both sides, which leaves {}",
                capitalised(&says),
                listed(names),
                equation(board, line, None)
            )
        }
        // A reason that quotes the sides needs them with their numbers gathered.
        None if !matches!(it, Move::WorkOut(_) | Move::Different(_))
            && has_numbers_on_both_sides(board, source.place) =>
        {
            format!("{}, that is {}", capitalised(&says), equation(board, line, None))
        }
        None => capitalised(&says),
    }
}

fn has_numbers_on_both_sides(board: &Board, place: usize) -> bool {
    let is_number = |var| board.known(var).is_some_and(|value| value != 0);
    let has_number = |(cells, carry): (&Vec<Cell>, usize)| {
        let counts = |cell: &Cell| {
            cell.unknown().map_or(*cell != Cell::Digit(0), |it| is_number(Var::Unknown(it)))
        };
        is_number(Var::Carry(carry)) || cells.iter().any(counts)
    };
    board.sheet.columns[place].iter().zip(place..).all(has_number)
}

fn multiple(count: i64, name: impl std::fmt::Display) -> String {
    if count == 1 { name.to_string() } else { format!("{count}×{name}") }
}

fn joined(terms: Vec<String>) -> String {
    if terms.is_empty() { "0".to_owned() } else { terms.join(" + ").replace("+ -", "- ") }
}

/// A column as it stands on the page, with its carries.
fn spelled_column(board: &Board, place: usize) -> String {
    let sheet = board.sheet;
    let carries = [(1, Var::Carry(place)), (sheet.base, Var::Carry(place + 1))];
    let side = |cells: &[Cell], (count, carry): (i64, Var)| {
        let value = |cell: &Cell| match cell.unknown().map(Var::Unknown) {
            Some(var) => board.known(var).ok_or_else(|| sheet.subject(var).to_string()),
            None => Ok(cell.digit(&[]).into()),
        };
        let mut terms: Vec<String> = cells
            .iter()
            .map(|cell| value(cell).map_or_else(|name| name, |it| it.to_string()))
            .collect();
        if cells.len() > MOST_CELLS_SPELLED {
            let mut counts = IndexMap::<String, i64>::new();
            cells
                .iter()
                .filter_map(|cell| value(cell).err())
                .for_each(|name| *counts.entry(name).or_default() += 1);
            terms = counts.into_iter().map(|(name, count)| multiple(count, name)).collect();
            terms.extend(
                cells
                    .iter()
                    .filter_map(|cell| value(cell).ok())
                    .reduce(|a, b| a + b)
                    .map(|it| it.to_string()),
            );
        }
        match board.known(carry) {
            Some(0) => {}
            Some(value) => terms.push((count * value).to_string()),
            None => terms.push(multiple(count, sheet.subject(carry))),
        }
        joined(terms)
    };
    format!(
        "{} = {}",
        side(&sheet.columns[place][0], carries[0]),
        side(&sheet.columns[place][1], carries[1])
    )
}

/// The terms of a line that have this sign, in letters or with a way's values.
fn side(board: &Board, line: &Line, sign: i64, way: Option<&Way>) -> Vec<String> {
    let term = |(index, &(count, var)): (usize, &(i64, Var))| match (way, var) {
        (Some(way), Var::Carry(_)) => {
            (way[index] != 0).then(|| (count.abs() * way[index]).to_string())
        }
        (Some(way), _) => Some(multiple(count.abs(), way[index])),
        (None, _) => Some(multiple(count.abs(), board.sheet.subject(var))),
    };
    let terms = line
        .terms
        .iter()
        .enumerate()
        .filter(|(_, (count, _))| count.signum() == sign)
        .filter_map(term);
    terms.chain((line.constant.signum() == sign).then(|| line.constant.abs().to_string())).collect()
}

fn equation(board: &Board, line: &Line, way: Option<&Way>) -> String {
    format!("{} = {}", joined(side(board, line, 1, way)), joined(side(board, line, -1, way)))
}

fn on_line(it: Move, board: &Board, line: &Line) -> String {
    let name = |var| board.sheet.subject(var);
    match it {
        Move::WorkOut(_) => match (line.unknowns().next(), needed_digits(board, line)) {
            (Some(var), Some(needed)) if needed.count() == 0 => {
                format!("No digit for {} makes that true", name(var))
            }
            (Some(var), Some(needed)) => match excuses(board, var, needed) {
                excuses if excuses.is_empty() => excuses,
                excuses => {
                    format!("That needs {} to be {}{excuses}", name(var), alternatives(needed))
                }
            },
            _ if line.terms.is_empty() => "That is false".to_owned(),
            _ if line.ways(board, 0).is_some() => "No carry makes that true".to_owned(),
            _ => String::new(),
        },
        Move::Parity(_) => match odd_one_out(line) {
            Some((Some(var), is_odd)) => {
                let parity = if is_odd { "odd" } else { "even" };
                let but = if it.deduce(board).is_some_and(|it| it.is_dead_end()) {
                    format!(", but {}", fact(board, (var, board.values(var))))
                } else {
                    String::new()
                };
                format!("Doubling gives an even number, which makes {} {parity}{but}", name(var))
            }
            _ => "One side is even and the other is odd".to_owned(),
        },
        Move::AtLeast(_, var) => bound(board, line, var, false),
        Move::AtMost(_, var) => bound(board, line, var, true),
        Move::Different(source) => {
            let (carry, alike) =
                (Var::Carry(source.place), carry_that_equates(board, line, source.place));
            let values = board
                .values(carry)
                .iter()
                .filter(|&value| alike.as_ref().is_some_and(|test| test(value)));
            format!(
                "If {} were {}, {} would be the same digit",
                name(carry),
                either(values),
                listed(line.unknowns().map(name))
            )
        }
        _ => {
            let ways = line.ways(board, MOST_WAYS).unwrap_or_default();
            let open: Vec<_> =
                line.unknowns().map(|var| fact(board, (var, board.values(var)))).collect();
            match ways.len() {
                0 => format!("No different digits fit it ({})", open.join("; ")),
                _ => format!(
                    "With the digits left, it can only be {}",
                    either(ways.iter().map(|way| equation(board, line, Some(way))))
                ),
            }
        }
    }
}

/// Why a variable is within a bound: how much the other side can make, and the rest of its own.
fn bound(board: &Board, line: &Line, var: Var, is_upper: bool) -> String {
    let (count, name) = (line.count(var), board.sheet.subject(var));
    let part = |sign: i64, most: bool| {
        let terms =
            line.terms.iter().filter(|&&(count, other)| count.signum() == sign && other != var);
        let terms = terms.map(|&(count, var)| (count.abs(), var)).collect();
        let part = Line { terms, constant: (sign * line.constant).max(0), cancels: false };
        let (least, greatest) = part.range_without(board, None);
        let limit = if most { format!("at most {greatest}") } else { format!("at least {least}") };
        let says_nothing = part.terms.is_empty() || !most && least == 0;
        (!says_nothing).then(|| format!("{} is {limit}", joined(side(board, &part, 1, None))))
    };
    let parts: Vec<_> = [part(-count.signum(), is_upper), part(count.signum(), !is_upper)]
        .into_iter()
        .flatten()
        .collect();
    let (low, high) = solve_between(count, line.range_without(board, Some(var))).into_inner();
    let (limit, range) = if is_upper {
        (format!("at most {high}"), i64::MIN..=high)
    } else {
        (format!("at least {low}"), low..=i64::MAX)
    };
    let left = board.values(var).within(range.clone());
    let all = Values::Digits(board.sheet.problem.rules.digits()).within(range);
    let but = match var {
        Var::Unknown(_) if all.count() == 0 => {
            format!(", but no digit is that {}", if is_upper { "small" } else { "large" })
        }
        Var::Unknown(_) if all.count() <= 3 => excuses(board, var, all),
        _ if left.count() == 0 => format!(", but {}", fact(board, (var, board.values(var)))),
        _ => String::new(),
    };
    let is_plain = left.count() > 0 && but.is_empty();
    match parts.len() {
        0 => format!("That makes {name} {limit}{but}"),
        _ if is_plain => listed(parts),
        _ => format!("{}, which makes {name} {limit}{but}", listed(parts)),
    }
}

/// Why an unknown cannot be some of these digits.
fn excuses(board: &Board, var: Var, digits: Values) -> String {
    let (sheet, name) = (board.sheet, board.sheet.subject(var));
    let excuse = |digit| match (var, board.owner(digit).filter(|_| sheet.is_letter(var))) {
        (_, Some(owner)) => format!("{} is already {digit}", sheet.subject(owner)),
        (Var::Unknown(it), _)
            if digit == 0
                && sheet.problem.unknowns[it].allowed & 1 == 0
                && sheet.is_letter(var) =>
        {
            "a word cannot start with 0".to_owned()
        }
        _ => format!("{digit} is ruled out for {name}"),
    };
    let excuses: Vec<_> =
        digits.iter().filter(|&digit| !board.values(var).contains(digit)).map(excuse).collect();
    if excuses.is_empty() { String::new() } else { format!(", but {}", listed(excuses)) }
}

fn on_digits(it: Move, deduction: &Deduction, board: &Board) -> String {
    let name = |var| board.sheet.subject(var);
    match it {
        Move::LastDigit(var) if deduction.is_dead_end() => {
            format!("Every digit that {} could be is taken", name(var))
        }
        Move::LastDigit(var) => {
            format!("Every other digit for {} is taken or ruled out", name(var))
        }
        Move::OnlyLetter(digit) => {
            let who = if deduction.is_dead_end() { "no letter" } else { "only one letter" };
            format!("All {} digits are used, and {who} can still be {digit}", board.sheet.base)
        }
        Move::Pair(first, second) => {
            let but =
                if deduction.is_dead_end() { ", and leave none for a third letter" } else { "" };
            format!(
                "{} and {} take {} between them{but}",
                name(first),
                name(second),
                listed(board.values(first).iter())
            )
        }
        _ => unreachable!("every other move is on a line"),
    }
}
