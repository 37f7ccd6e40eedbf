//! Working out one side of an equation, and holding each of its operations to the rules.

use super::findings::Findings;
use super::lex::{Kind, Token, advice_on};
use super::value::{Calculator, Value};
use super::{Fault, Reason, shown};
use crate::Number;
use crate::base::text::quoted;
use crate::numbers::operation::{Binary, Binding, Unary, Undefined};
use crate::numbers::rules::Op;
use crate::numbers::{Extra, Puzzle, Rules, Steps};

/// How many bits a value may have beyond what the dealt numbers could make with + − × ÷. Bounding the
/// values keeps each operation's cost, and so the whole time, in proportion to the answer's length.
const SPARE_BITS: usize = 4096;

/// How a value was made.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Form {
    pub binding: Binding,
    /// The terms of a sum or the factors of a product, each with the sign before it. They are kept
    /// only where the rules could forbid working them out from the left.
    terms: Vec<(Op, Number)>,
}

impl From<Binding> for Form {
    fn from(binding: Binding) -> Self {
        Self { binding, terms: Vec::new() }
    }
}

pub struct Operand {
    pub value: Value,
    pub form: Form,
}

impl Operand {
    fn unknown() -> Self {
        Self { value: Value::Unknown, form: Binding::Dealt.into() }
    }

    /// Its terms in a longer sum or product, where `sign` comes before it.
    fn terms_after(self, sign: Op) -> Vec<(Op, Number)> {
        let Self { value, form: Form { binding, mut terms } } = self;
        match terms.first_mut() {
            Some(first) if binding == Binary::Arithmetic(sign).binding() => first.0 = sign,
            _ => terms = value.exact().map(|number| (sign, number.clone())).into_iter().collect(),
        }
        terms
    }
}

/// An operation that waits for its right operand.
#[derive(Clone, Copy)]
enum Pending {
    Open,
    Sign(Unary),
    Call(Unary),
    Step(Binary),
    Raised,
}

impl Pending {
    /// Whether it is worked out before an operation that follows its operand.
    fn comes_before(self, next: Binding) -> bool {
        match self {
            Self::Open => false,
            Self::Call(_) | Self::Raised => true,
            Self::Step(Binary::Power) => next < Binding::Power,
            Self::Step(op) => next <= op.binding(),
            Self::Sign(op) => next <= op.binding(),
        }
    }
}

pub struct Evaluator<'a> {
    text: &'a str,
    rules: Rules,
    most_bits: usize,
    calculator: Calculator,
    /// Whether the side does the work of its step. One that only states a result need only be
    /// arithmetic.
    is_working: bool,
    pub findings: Findings,
}

impl<'a> Evaluator<'a> {
    pub fn new(puzzle: &Puzzle, text: &'a str) -> Self {
        let dealt_bits: usize = puzzle.numbers().iter().map(|number| number.bits() + 2).sum();
        Self {
            text,
            rules: puzzle.rules(),
            most_bits: 2 * dealt_bits + SPARE_BITS,
            calculator: Calculator::default(),
            is_working: false,
            findings: Findings::default(),
        }
    }

    pub fn effort(&self) -> usize {
        self.calculator.effort()
    }

    /// The value of a side that only states a result, if it has one.
    pub fn stated(&mut self, side: &[Token]) -> Result<Option<Number>, Fault> {
        self.is_working = false;
        Ok(self.work_out(side, Vec::new())?.0)
    }

    /// The value of the side that does the work, and how it is made. `forms` tells how each of its
    /// numbers was, unless all were dealt.
    pub fn working(
        &mut self,
        side: &[Token],
        forms: Vec<Form>,
    ) -> Result<(Option<Number>, Form), Fault> {
        self.is_working = true;
        self.work_out(side, forms)
    }

    fn work_out(
        &mut self,
        side: &[Token],
        forms: Vec<Form>,
    ) -> Result<(Option<Number>, Form), Fault> {
        if let Some(token) = side.iter().find(|token| matches!(token.kind, Kind::Forbidden(_))) {
            let typed = &self.text[token.span.clone()];
            let advice = advice_on(typed).filter(|_| self.rules.are_for_digits());
            self.findings.note(Reason::ForbiddenOperation, || match advice {
                Some(advice) => advice.to_owned(),
                None => format!("{} is not an operation of the game", quoted(typed)),
            });
            return Ok((None, Binding::Dealt.into()));
        }
        let mut forms = forms.into_iter();
        let (mut operands, mut pending) = (Vec::new(), Vec::<Pending>::new());
        let mut after_operand = false;
        for Token { kind, .. } in side.iter().chain([&Token { kind: Kind::Break, span: 0..0 }]) {
            let step = match kind {
                Kind::Op(op) if after_operand => Some(Binary::Arithmetic(*op)),
                Kind::Power | Kind::Raised => Some(Binary::Power),
                _ if after_operand && kind.starts_operand() => Some(Binary::Arithmetic(Op::Mul)),
                _ => None,
            };
            let next = match kind {
                Kind::Close(_) | Kind::Break => Some(Binding::Sum),
                Kind::Factorial => Some(Binding::Factorial),
                _ => step.map(Binary::binding),
            };
            while let Some(waiting) =
                pending.pop_if(|waiting| next.is_some_and(|next| waiting.comes_before(next)))
            {
                self.apply(waiting, &mut operands)?;
            }
            pending.extend(match kind {
                Kind::Raised => Some(Pending::Raised),
                _ => step.map(Pending::Step),
            });
            match kind {
                Kind::Number(number) => operands.push(Operand {
                    value: Value::Exact(number.clone()),
                    form: forms.next().unwrap_or(Binding::Dealt.into()),
                }),
                Kind::Open(_) => pending.push(Pending::Open),
                Kind::Close(_) => _ = pending.pop(),
                Kind::Root => pending.push(Pending::Sign(Unary::Root)),
                Kind::Call(op) => pending.push(Pending::Call(*op)),
                Kind::Factorial => self.apply(Pending::Sign(Unary::Factorial), &mut operands)?,
                Kind::Op(sign) if !after_operand => {
                    let negates = *sign == Op::Sub;
                    if !(negates && self.rules.allow.has(Extra::Negate)) {
                        self.forbid(|| format!("`{}` needs a number on each side", sign.symbol()));
                    }
                    pending.extend(negates.then_some(Pending::Sign(Unary::Negate)));
                }
                _ => {}
            }
            after_operand = kind.ends_operand();
        }
        let Operand { value, form } = operands.pop().unwrap_or_else(Operand::unknown);
        let Value::Exact(number) = value else {
            self.findings.is_too_large = true;
            return Ok((None, form));
        };
        Ok((Some(number), form))
    }

    fn apply(&mut self, waiting: Pending, operands: &mut Vec<Operand>) -> Result<(), Fault> {
        let mut operand = || operands.pop().unwrap_or_else(Operand::unknown);
        let right = operand();
        let result = match waiting {
            Pending::Open => right,
            Pending::Sign(op) | Pending::Call(op) => self.unary(op, right),
            Pending::Step(op) => self.binary(operand(), op, right)?,
            Pending::Raised => self.binary(operand(), Binary::Power, right)?,
        };
        operands.push(result);
        Ok(())
    }

    fn forbid(&mut self, message: impl FnOnce() -> String) {
        if self.is_working {
            self.findings.note(Reason::ForbiddenOperation, message);
        }
    }

    fn require(&mut self, extra: Extra) {
        if !self.rules.allow.has(extra) {
            self.forbid(|| format!("{} is not allowed here", extra.in_words()));
        }
    }

    fn forbid_brackets(&mut self, around: &Value) {
        self.forbid(|| match around.exact() {
            Some(number) => format!(
                "it needs brackets around what makes {}, but none are allowed",
                shown(number)
            ),
            None => "it needs brackets, but none are allowed".to_owned(),
        });
    }

    fn unary(&mut self, op: Unary, operand: Operand) -> Operand {
        self.require(op.extra());
        if self.rules.no_brackets && operand.form.binding < op.bare_operand() {
            self.forbid_brackets(&operand.value);
        }
        let value = self.calculator.unary(op, &operand.value).unwrap_or_else(|undefined| {
            self.findings.note(Reason::ForbiddenStep, || {
                let number = operand.value.exact().map(shown).unwrap_or_default();
                match undefined {
                    Undefined::NotWhole => format!("{number} has no factorial, since it is not a whole number of 0 or more"),
                    _ => format!("the square root of {number} is not rational, but every step must be rational"),
                }
            });
            Value::Unknown
        });
        Operand { value: self.held_to_rules(value), form: op.binding().into() }
    }

    fn binary(&mut self, left: Operand, op: Binary, right: Operand) -> Result<Operand, Fault> {
        let rules = self.rules;
        match op {
            Binary::Arithmetic(sign) if !op.is_allowed(rules) => self.forbid(|| {
                format!("`{}` is not allowed here, only `{}`", sign.symbol(), rules.ops)
            }),
            Binary::Arithmetic(_) => {}
            Binary::Power => self.require(Extra::Power),
        }
        let result = match (left.value.exact(), right.value.exact()) {
            (Some(left), Some(right)) if !rules.are_for_digits() => {
                let result = op.apply(left, right, self.most_bits);
                if result.as_ref().is_ok_and(|result| result.bits() > self.most_bits) {
                    return Err(Reason::TooLong.because("its values are far too large"));
                }
                result.map(Value::Exact)
            }
            _ => self.calculator.binary(&left.value, op, &right.value),
        };
        let value = result.unwrap_or_else(|undefined| {
            self.note_undefined(undefined, &left.value, op, &right.value);
            Value::Unknown
        });
        let value = self.held_to_rules(value);
        let terms = match rules.no_brackets && self.is_working {
            true => self.without_brackets(left, op, right),
            false => Vec::new(),
        };
        Ok(Operand { value, form: Form { binding: op.binding(), terms } })
    }

    fn note_undefined(&mut self, undefined: Undefined, left: &Value, op: Binary, right: &Value) {
        let named = |value: &Value| value.exact().map_or_else(|| "a huge number".to_owned(), shown);
        let power = || format!("{} to the power {}", named(left), named(right));
        match (undefined, op) {
            (Undefined::DivisionByZero, Binary::Power) => {
                self.findings.note(Reason::DivisionByZero, || power() + " divides by zero");
            }
            (Undefined::DivisionByZero, _) => self
                .findings
                .note(Reason::DivisionByZero, || format!("it divides {} by zero", named(left))),
            _ if left.exact().is_some_and(|base| base.sign().is_lt()) => {
                self.findings.note(Reason::ForbiddenStep, || {
                    power() + " is not allowed: a negative base needs an integer exponent"
                });
            }
            _ => self.findings.note(Reason::ForbiddenStep, || {
                power() + " is not rational, but every step must be rational"
            }),
        }
    }

    /// Notes a step that cannot be written without brackets, and gives the terms of its result.
    fn without_brackets(&mut self, left: Operand, op: Binary, right: Operand) -> Vec<(Op, Number)> {
        let (loosest_left, loosest_right) = op.bare_operands();
        // `a + (b - c)` is `a + b - c`, if that keeps the rules as it is worked out from the left.
        let carries_on = op.commutes() && right.form.binding == op.binding();
        if left.form.binding < loosest_left {
            self.forbid_brackets(&left.value);
        }
        if right.form.binding < loosest_right && !carries_on {
            self.forbid_brackets(&right.value);
        }
        let is_limited = self.rules.steps != Steps::Rational || self.rules.bound.is_some();
        let Binary::Arithmetic(sign) = op else { return Vec::new() };
        if !is_limited || self.findings.reason().is_some() {
            return Vec::new();
        }
        let (start, bracketed) = (left.value.clone(), right.value.clone());
        let (mut terms, later) = (left.terms_after(sign), right.terms_after(sign));
        // The last step gives the same result either way, and is held to the rules as it is written.
        if carries_on && !self.keeps_rules_from(start, &later[..later.len().saturating_sub(1)]) {
            self.forbid_brackets(&bracketed);
        }
        terms.extend(later);
        terms
    }

    fn keeps_rules_from(&mut self, mut total: Value, terms: &[(Op, Number)]) -> bool {
        terms.iter().all(|(sign, term)| {
            let (op, term) = (Binary::Arithmetic(*sign), Value::Exact(term.clone()));
            total = self.calculator.binary(&total, op, &term).unwrap_or(Value::Unknown);
            self.findings.is_too_large |= total.exact().is_none();
            total.exact().is_none_or(|total| {
                self.rules.steps.allows(total)
                    && self.rules.bound.is_none_or(|bound| bound.admits(total))
            })
        })
    }

    /// Notes a result that the rules forbid. One that they might forbid is as good as unknown.
    fn held_to_rules(&mut self, result: Value) -> Value {
        let Rules { steps, bound, .. } = self.rules;
        if !self.is_working || result == Value::Unknown {
            return result;
        }
        if let Some(number) = result.exact().filter(|number| !steps.allows(number)) {
            self.findings.note(Reason::ForbiddenStep, || steps.refusal(number));
        }
        if let Some(bound) = bound
            && !result.exact().is_some_and(|number| bound.admits(number))
        {
            self.findings.note(Reason::ForbiddenStep, || {
                let result = result.exact().map_or_else(|| "a huge number".to_owned(), shown);
                let bound = bound.in_short();
                format!("a step gives {result}, but no numerator or denominator may pass {bound}")
            });
        }
        if result == Value::Large && steps != Steps::Rational { Value::Unknown } else { result }
    }
}
