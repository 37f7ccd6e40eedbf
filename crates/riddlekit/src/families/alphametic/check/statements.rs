//! Reading what an answer says of the expression that is asked about: `S+E=14`, `S+E=9+5=14`,
//! `9+5=14`, or a value on a last line of its own.

use super::Verdict;
use super::grid::Grid;
use super::grouping::is_grouped_alike;
use super::tokens::Token;
use crate::Number;
use crate::alphametic::condition::{Asked, Question};
use crate::alphametic::equation::{self, Word};
use crate::alphametic::letters::Spelling;
use crate::alphametic::parse::with_question;
use crate::alphametic::puzzle::Problem;
use crate::alphametic::value::evaluate;

/// An answer with more values and workings than this is not read for them.
const MOST_SIDES: usize = 32;

/// No value is longer.
pub const MOST_BYTES: usize = 20_000;

/// An answer that says something of the expression.
pub struct Stated<'a> {
    /// The digits of the whole answer, those of the expression in digits included.
    pub grid: Grid<'a>,
    /// Each value that the expression is said to have.
    pub values: Vec<Number>,
}

/// What stands between two `=` of a statement.
enum Side {
    /// The expression in its letters.
    Subject,
    /// The expression with a number for each word.
    Working(Vec<(Word, String)>),
    Value(Number),
}

/// `None` if the answer says nothing of the expression.
pub fn read<'a>(problem: &'a Problem, answer: &str) -> Option<Result<Stated<'a>, Verdict>> {
    let reader = Reader::new(problem, problem.question.as_ref()?);
    let tokens = reader.with_signs(Grid::tokens(problem, answer, true).ok()?);
    let (mut rest, mut sides, mut has_puzzle) = (Vec::new(), Vec::new(), false);
    let mut start = 0;
    while start < tokens.len() {
        let end = start + phrase_length(&tokens[start..]);
        let phrase = &tokens[start..end];
        let is_last_line = (start == 0 || tokens[start - 1] == Token::LineEnd)
            && tokens[end..].iter().all(|token| matches!(token, Token::Comma | Token::LineEnd))
            && !tokens.contains(&Token::Rule);
        let statement = reader.statement(phrase).or_else(|| {
            value(phrase).filter(|_| is_last_line).map(|value| vec![Side::Value(value)])
        });
        // Digits that fit the puzzle as well as the expression are the puzzle, the first time.
        let is_puzzle = !has_puzzle
            && matches!(statement.as_deref(), Some([Side::Working(_), ..]))
            && Grid::from_tokens(problem, phrase.to_vec()).is_ok();
        has_puzzle |= is_puzzle;
        match statement.filter(|_| !is_puzzle) {
            Some(statement) => sides.extend(statement),
            None => rest.extend_from_slice(phrase),
        }
        if sides.len() > MOST_SIDES {
            return None;
        }
        start = end;
    }
    (!sides.is_empty()).then(|| stated(problem, rest, sides))
}

fn stated(problem: &Problem, rest: Vec<Token>, sides: Vec<Side>) -> Result<Stated<'_>, Verdict> {
    let mut grid = match rest.iter().any(|token| token.word().is_some()) {
        true => Grid::from_tokens(problem, rest)?,
        false => Grid::blank(problem),
    };
    let mut values = Vec::new();
    for side in sides {
        match side {
            Side::Subject => {}
            Side::Working(words) => words.iter().for_each(|(word, text)| grid.fill(*word, text)),
            Side::Value(value) => values.push(value),
        }
    }
    Ok(Stated { grid: grid.finish()?, values })
}

/// How many tokens belong together: they end at a comma, a line's end, or two operands in a row.
fn phrase_length(tokens: &[Token]) -> usize {
    let joins = |index: usize| match (&tokens[index - 1], &tokens[index]) {
        (Token::Word(_), Token::Comma) => is_thousands(&tokens[index - 1..]),
        (Token::Comma, _) => index > 1,
        (Token::LineEnd | Token::Rule, _) | (_, Token::Comma | Token::LineEnd | Token::Rule) => {
            false
        }
        (Token::Word(_) | Token::Bracket(')'), Token::Word(_) | Token::Bracket('(')) => false,
        _ => true,
    };
    (1..tokens.len()).find(|&index| !joins(index)).unwrap_or(tokens.len())
}

/// Whether the tokens start with a number that ends in a group of thousands, as `22,412` does.
fn is_thousands(tokens: &[Token]) -> bool {
    matches!(tokens, [Token::Word(high), Token::Comma, Token::Word(low), after @ ..]
        if high.len() <= 3 && low.len() == 3 && is_decimal(high) && is_decimal(low)
            && !matches!(after.first(), Some(Token::Sign(_))))
}

fn is_decimal(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The tokens as text, if they have only digits and signs.
fn arithmetic(tokens: &[Token]) -> Option<String> {
    let mut text = String::new();
    for token in tokens {
        match token {
            Token::Word(word) if is_decimal(word) => text += word,
            Token::Sign(sign) | Token::Bracket(sign) => text.push(*sign),
            Token::Comma => {}
            _ => return None,
        }
    }
    (text.len() <= MOST_BYTES).then_some(text)
}

/// A whole number or a fraction, which is in base 10 whatever the puzzle's base.
fn value(tokens: &[Token]) -> Option<Number> {
    let text = arithmetic(tokens)?;
    let size = text.strip_prefix('-').unwrap_or(&text);
    size.splitn(2, '/').all(is_decimal).then(|| text.parse().ok())?
}

struct Reader<'a> {
    problem: &'a Problem,
    subject: Vec<equation::Token>,
}

impl<'a> Reader<'a> {
    fn new(problem: &'a Problem, question: &Question) -> Self {
        Self { problem, subject: question.expr.tokens() }
    }

    /// The tokens with signs for `is` and for an `x` between numbers, unless those are the puzzle's.
    fn with_signs(&self, tokens: Vec<Token>) -> Vec<Token> {
        let problem = self.problem;
        let is_free = |letter| problem.unknown_named(letter).is_none();
        let x_multiplies = is_free("X") && !'X'.is_digit(problem.rules.base);
        let words = self.subject.iter().filter_map(|token| token.word());
        let mut words = words.chain(problem.words.iter().copied());
        let is_links = !'S'.is_digit(problem.rules.base)
            && words.all(|word| problem.spell_word(word, None) != "IS");
        let mut signed = Vec::with_capacity(tokens.len());
        for token in tokens {
            match token.word() {
                Some("IS") if is_links => signed.push(Token::Sign('=')),
                Some(word) if x_multiplies && word.split('X').all(is_decimal) => {
                    for (index, factor) in word.split('X').enumerate() {
                        signed.extend((index > 0).then_some(Token::Sign('*')));
                        signed.extend((!factor.is_empty()).then(|| Token::Word(factor.into())));
                    }
                }
                _ => signed.push(token),
            }
        }
        signed
    }

    /// The sides of a phrase that names the expression, or starts with it in digits.
    fn statement(&self, phrase: &[Token]) -> Option<Vec<Side>> {
        self.chain(phrase).or_else(|| match phrase {
            [Token::Bracket('('), inside @ .., Token::Bracket(')')] => self.chain(inside),
            _ => None,
        })
    }

    fn chain(&self, phrase: &[Token]) -> Option<Vec<Side>> {
        let parts: Vec<_> = phrase.split(|token| matches!(token, Token::Sign('=' | ':'))).collect();
        let is_named = parts.len() > 1 && parts.iter().any(|part| self.is_subject(part));
        if parts.len() > MOST_SIDES || !is_named && self.working(parts[0]).is_none() {
            return None;
        }
        let side = |(index, &part): (usize, &&[Token])| {
            // In `A/B = 1/2`, the fraction may be in lower terms than the digits.
            let is_result = index > 0 && index + 1 == parts.len();
            match (value(part), self.working(part)) {
                _ if self.is_subject(part) => Some(Side::Subject),
                (Some(value), working) if is_result || working.is_none() => {
                    Some(Side::Value(value))
                }
                (_, Some(words)) => Some(Side::Working(words)),
                _ => self.worked_out(part).map(Side::Value),
            }
        };
        parts.iter().enumerate().map(side).collect()
    }

    /// Each word of the expression with what stands for it, if the signs are the expression's.
    fn words<'t>(&self, part: &'t [Token]) -> Option<Vec<(Word, &'t str)>> {
        let mut operands = part.iter().filter(|token| !matches!(token, Token::Bracket(_)));
        let mut words = Vec::new();
        for token in
            self.subject.iter().filter(|token| !matches!(token, equation::Token::Sign('(' | ')')))
        {
            match (token, operands.next()?) {
                (equation::Token::Word(word), Token::Word(text)) => words.push((*word, &**text)),
                (equation::Token::Sign(own), Token::Sign(sign)) if own == sign => {}
                _ => return None,
            }
        }
        (operands.next().is_none() && is_grouped_alike(&self.subject, part)).then_some(words)
    }

    fn is_subject(&self, part: &[Token]) -> bool {
        let is_spelled = |&(word, text): &(Word, &str)| self.problem.spell_word(word, None) == text;
        self.words(part).is_some_and(|words| words.iter().all(is_spelled))
    }

    /// A lone number is a value, and so an expression of one word has no working.
    fn working(&self, part: &[Token]) -> Option<Vec<(Word, String)>> {
        let problem = self.problem;
        let padded = |(word, number): (Word, &str)| {
            let places = Spelling::of(&problem.rules).places(number).count();
            let zeros = word.len().checked_sub(places)?;
            let first = problem.cells(word)[0].unknown();
            let may_be_zero = first.is_some_and(|first| problem.unknowns[first].allowed & 1 == 1);
            let is_number = number.chars().all(|digit| digit.is_digit(problem.rules.base));
            (is_number && (zeros == 0 || may_be_zero)).then(|| (word, "0".repeat(zeros) + number))
        };
        self.words(part).filter(|_| self.subject.len() > 1)?.into_iter().map(padded).collect()
    }

    /// The value of a step on the way, such as the `45+6` of `9*5+6 = 45+6 = 51`.
    fn worked_out(&self, part: &[Token]) -> Option<Number> {
        let asking = with_question(self.problem, Asked::Value, &arithmetic(part)?).ok()?;
        let digits = vec![0; asking.unknowns.len()];
        evaluate(&asking, &asking.question.as_ref()?.expr, &digits).ok().map(Number::exactly)
    }
}
