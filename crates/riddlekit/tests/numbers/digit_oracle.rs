//! A plain solver of digit puzzles: it writes out every expression of every order of a hand.

use riddlekit::numbers::{Extra, Rules, Steps, Usage};

/// A numerator and a positive denominator, in lowest terms.
pub type Value = (i128, i128);

const SUM: u8 = 0;
const PRODUCT: u8 = 1;
const NEGATION: u8 = 2;
const POWER: u8 = 3;
const ROOT: u8 = 4;
const FACTORIAL: u8 = 5;
const NUMERAL: u8 = 6;

#[derive(Clone)]
pub struct Written {
    pub value: Value,
    /// In infix, with the brackets that give its tree.
    pub text: String,
    level: u8,
}

fn reduced(top: i128, bottom: i128) -> Option<Value> {
    let (mut a, mut b) = (top.abs(), bottom.abs());
    while b != 0 {
        (a, b) = (b, a % b);
    }
    (bottom != 0).then(|| (top / a * bottom.signum(), bottom.abs() / a))
}

fn root(number: i128, degree: i128) -> Option<i128> {
    if degree == 1 || number == 0 || number == 1 {
        return Some(number);
    }
    let guess = (number as f64).powf(1.0 / degree as f64).round() as i128;
    (number > 0 && guess.checked_pow(degree.try_into().ok()?)? == number).then_some(guess)
}

fn power((top, bottom): Value, (times, degree): Value) -> Option<Value> {
    let (top, bottom) = (root(top, degree)?, root(bottom, degree)?);
    let is_unit = top.abs() <= 1 && bottom == 1 && times != 0;
    let count = if is_unit { 2 - times.rem_euclid(2) } else { times.abs() }.try_into().ok()?;
    let (top, bottom) = (top.checked_pow(count)?, bottom.checked_pow(count)?);
    if top == i128::MIN {
        None
    } else if times < 0 {
        reduced(bottom, top)
    } else {
        Some((top, bottom))
    }
}

/// Every expression that the rules allow, some of them twice.
pub fn expressions(hand: &[Value], rules: Rules) -> Vec<Written> {
    let mut orders: Vec<Vec<usize>> = vec![vec![]];
    for next in 0.. {
        let Some(order) = orders.get(next).cloned() else { break };
        let fits = |place: &usize| {
            !order.contains(place)
                && (!rules.in_order || order.last().is_none_or(|last| last < place))
        };
        orders.extend((0..hand.len()).filter(fits).map(|place| [&order[..], &[place]].concat()));
    }
    let least = if rules.usage == Usage::All { hand.len() } else { 1 };
    let mut rows: Vec<Vec<Value>> = orders
        .iter()
        .filter(|order| order.len() >= least)
        .map(|order| order.iter().map(|&place| hand[place]).collect())
        .collect();
    rows.sort();
    rows.dedup();
    rows.iter().flat_map(|row| of_row(row, rules)).collect()
}

fn is_step(&(top, bottom): &Value, rules: Rules) -> bool {
    let is_endless = rules.allow.has(Extra::Power) || rules.allow.has(Extra::Factorial);
    let bound =
        rules.bound.map(|bound| bound.get() as i128).or(is_endless.then_some(10i128.pow(18)));
    bound.is_none_or(|bound| (-bound..=bound).contains(&top) && bottom <= bound)
        && match rules.steps {
            Steps::Rational => true,
            Steps::Integer => bottom == 1,
            Steps::Whole => bottom == 1 && top >= 0,
            _ => bottom == 1 && top > 0,
        }
}

/// An operand, in brackets if it binds too loosely and the rules allow them.
fn operand(written: &Written, least: u8, rules: Rules) -> Option<String> {
    match written.level >= least {
        true => Some(written.text.clone()),
        false => (!rules.no_brackets).then(|| format!("({})", written.text)),
    }
}

fn of_row(row: &[Value], rules: Rules) -> Vec<Written> {
    let mut all = numerals(row, rules);
    for cut in 1..row.len() {
        let rights = of_row(&row[cut..], rules);
        for left in of_row(&row[..cut], rules) {
            for right in &rights {
                all.extend("+-*/^".chars().filter_map(|sign| binary(&left, sign, right, rules)));
            }
        }
    }
    for next in 0.. {
        let Some(inner) = all.get(next).cloned() else { break };
        let extras = [Extra::Root, Extra::Factorial, Extra::Negate].into_iter();
        all.extend(
            extras
                .filter(|&extra| rules.allow.has(extra))
                .filter_map(|extra| unary(extra, &inner, rules)),
        );
    }
    all
}

fn numerals(row: &[Value], rules: Rules) -> Vec<Written> {
    let numeral = |value, text| Written { value, text, level: NUMERAL };
    if row.iter().any(|&(top, bottom)| top < 0 || bottom > 1) {
        return match *row {
            [(top, 1)] => vec![numeral(row[0], format!("({top})"))],
            [(top, bottom)] => vec![numeral(row[0], format!("({top}/{bottom})"))],
            _ => vec![],
        };
    }
    let digits =
        |numbers: &[Value]| numbers.iter().map(|(top, _)| top.to_string()).collect::<String>();
    let first_point = if rules.allow.has(Extra::Point) { 0 } else { row.len() };
    let with_point = |point: usize| {
        let (whole, fraction) = (digits(&row[..point]), digits(&row[point..]));
        let value = reduced(digits(row).parse().unwrap(), 10i128.pow(fraction.len() as u32))?;
        let text = if fraction.is_empty() { whole.clone() } else { format!("{whole}.{fraction}") };
        (whole.len() < 2 || !whole.starts_with('0')).then(|| numeral(value, text))
    };
    let is_allowed = row.len() == 1 || rules.allow.has(Extra::Join);
    (first_point..=row.len()).filter(|_| is_allowed).filter_map(with_point).collect()
}

fn binary(left: &Written, sign: char, right: &Written, rules: Rules) -> Option<Written> {
    let is_allowed = if sign == '^' {
        rules.allow.has(Extra::Power)
    } else {
        rules.ops.to_string().contains(sign)
    };
    let ((p, q), (r, s)) = is_allowed.then_some((left.value, right.value))?;
    let (value, level, least_left, least_right) = match sign {
        '+' => (reduced(p * s + r * q, q * s), SUM, SUM, PRODUCT),
        '-' => (reduced(p * s - r * q, q * s), SUM, SUM, PRODUCT),
        '*' => (reduced(p * r, q * s), PRODUCT, PRODUCT, NEGATION),
        '/' => (reduced(p * s, q * r), PRODUCT, PRODUCT, NEGATION),
        _ => (power(left.value, right.value), POWER, ROOT, NEGATION),
    };
    let value = value.filter(|value| is_step(value, rules))?;
    let sign = if sign == '^' { "^".to_owned() } else { format!(" {sign} ") };
    let text = operand(left, least_left, rules)? + &sign + &operand(right, least_right, rules)?;
    Some(Written { value, text, level })
}

fn unary(extra: Extra, inner: &Written, rules: Rules) -> Option<Written> {
    let (top, bottom) = inner.value;
    let (value, text, level) = match extra {
        Extra::Root => (
            power(inner.value, (1, 2))?,
            operand(inner, ROOT, rules).map(|_| format!("sqrt({})", inner.text))?,
            ROOT,
        ),
        Extra::Factorial if bottom == 1 && (0..30).contains(&top) => {
            let text = operand(inner, NUMERAL, rules)?;
            (
                ((1..=top).product(), 1),
                format!("{}!", if inner.level == ROOT { &inner.text } else { &text }),
                FACTORIAL,
            )
        }
        Extra::Negate if inner.level != NEGATION => {
            ((-top, bottom), format!("-{}", operand(inner, POWER, rules)?), NEGATION)
        }
        _ => return None,
    };
    (value != inner.value && is_step(&value, rules)).then_some(Written { value, text, level })
}
