//! A puzzle's equations and conditions as they are written out.

use std::collections::BTreeSet;

use super::condition::Condition;
use super::equation::{Cell, Equation, Relation, Token, Word};
use super::puzzle::Problem;

/// What stands between two semicolons.
pub(super) struct Clause {
    pub tokens: Vec<Token>,
    pub is_condition: bool,
}

impl Clause {
    pub fn is_one_equation(&self) -> bool {
        !self.is_condition && self.tokens.iter().filter(|token| token.is_relation()).count() == 1
    }
}

impl Problem {
    /// The stated equations without `%`. One that has it is printed and read as a condition.
    pub fn main_equations(&self) -> impl Iterator<Item = &Equation> {
        self.stated().iter().filter(|equation| !equation.has_remainder())
    }

    /// All that is written with `=`: the stated equations, and the conditions that have it.
    pub fn equalities(&self) -> impl Iterator<Item = &Equation> {
        let conditions = self.conditions.iter().filter_map(|condition| match condition {
            Condition::Compare(equation) if equation.relation == Relation::Equal => Some(equation),
            _ => None,
        });
        self.stated().iter().chain(conditions)
    }

    /// The letter and the digit of a clause that is a clue past 9, which is written as a sum.
    pub fn high_clue(&self, clause: &Clause) -> Option<(usize, u8)> {
        let mut clues = self.equalities().filter_map(|equation| {
            self.clue(equation)
                .filter(|&(_, digit)| digit > 9 && equation.tokens() == clause.tokens)
        });
        clues.next()
    }

    pub fn stray_letters(&self) -> Vec<usize> {
        let names_a_letter = |equation: &&Equation| {
            let sides = [&equation.left, &equation.right];
            self.clue(equation).is_some()
                || sides.iter().all(|side| self.lone_letter(side).is_some())
        };
        if !self.equalities().any(|equation| names_a_letter(&equation)) {
            return Vec::new();
        }
        let equations = self.equations.iter().filter(|equation| !names_a_letter(equation));
        let conditions = self.conditions.iter().filter(|condition| {
            !matches!(condition, Condition::Compare(equation)
                if equation.relation == Relation::Equal && names_a_letter(&equation))
        });
        let mut tokens: Vec<Token> = equations
            .flat_map(Equation::tokens)
            .chain(conditions.flat_map(Condition::tokens))
            .collect();
        if tokens.is_empty() {
            return Vec::new();
        }
        tokens.extend(self.question.iter().flat_map(|question| question.expr.tokens()));
        let cells = tokens.into_iter().filter_map(Token::word).flat_map(|word| self.cells(word));
        let used: BTreeSet<usize> = cells.filter_map(|cell| cell.unknown()).collect();
        let unknowns = 0..self.unknowns.len();
        unknowns.filter(|&unknown| self.is_letter(unknown) && !used.contains(&unknown)).collect()
    }

    /// The printed words, without those that only conditions have.
    pub fn words_of_equations(&self) -> Vec<Word> {
        let conditions = self.clauses().into_iter().filter(|clause| clause.is_condition);
        let mut others: BTreeSet<Word> =
            conditions.flat_map(|clause| clause.tokens).filter_map(Token::word).collect();
        let shared = self.main_equations().flat_map(Equation::tokens).filter_map(Token::word);
        shared.for_each(|word| _ = others.remove(&word));
        self.words.iter().copied().filter(|word| !others.contains(word)).collect()
    }

    /// The stated equations and the conditions, in the order in which they were written.
    pub fn clauses(&self) -> Vec<Clause> {
        let equations =
            self.stated().iter().map(|equation| (equation.tokens(), equation.has_remainder()));
        let conditions = self.conditions.iter().map(|condition| (condition.tokens(), true));
        let mut parts: Vec<_> = equations.chain(conditions).collect();
        parts.sort_by_key(|(tokens, _)| tokens.iter().find_map(|token| token.word()));
        let mut clauses: Vec<Clause> = Vec::with_capacity(parts.len());
        for (tokens, is_condition) in parts {
            let (left, rest) =
                tokens.split_at(tokens.iter().position(|token| token.is_relation()).unwrap_or(0));
            let is_hidden =
                |cell: &Cell| cell.unknown().is_some_and(|unknown| !self.is_letter(unknown));
            let hides = || {
                left.iter()
                    .filter_map(|token| token.word())
                    .flat_map(|word| self.cells(word))
                    .any(is_hidden)
            };
            // A chain of equations is written out, unless its middle has a `?`, which would become two.
            let continues = |last: &&mut Clause| {
                !left.is_empty()
                    && last.tokens.ends_with(left)
                    && (last.is_condition && is_condition || hides())
            };
            match clauses.last_mut().filter(continues) {
                Some(last) => {
                    last.tokens.extend_from_slice(rest);
                    last.is_condition &= is_condition;
                }
                None => clauses.push(Clause { tokens, is_condition }),
            }
        }
        clauses
    }

    /// The puzzle on one line.
    pub fn headline(&self) -> Vec<Token> {
        if let ([only], []) = (self.stated(), &self.conditions[..]) {
            return only.tokens();
        }
        let clauses = self.clauses().into_iter().map(|clause| clause.tokens);
        clauses.collect::<Vec<_>>().join(&Token::Sign(';'))
    }
}
