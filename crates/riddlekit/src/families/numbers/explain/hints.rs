//! The words of the hints that lead to one solution.

use super::spare::{Parted, Spare, Term, chain};
use super::{Stage, Step};
use crate::base::text::listed;
use crate::numbers::expression::{Root, leaves, root};
use crate::numbers::operation::{Binary, Unary};
use crate::numbers::rules::Op;
use crate::numbers::{
    CheckOptions, Expression, Extra, Extras, Notation, Puzzle, Steps, Usage, check,
};
use crate::{Budget, Number};

pub fn hints(puzzle: &Puzzle, solution: &Expression, has_begun: bool) -> Vec<Step> {
    let (target, step) = (puzzle.target(), |stage, text| Step { stage, text });
    let written = solution.to_text(Notation::Print);
    match root(&solution.tree) {
        Root::Leaf(_) => return vec![step(Stage::Solution, format!("You have {target} already."))],
        Root::Numeral => {
            return vec![step(Stage::Solution, format!("Write the digits as {written}."))];
        }
        _ => {}
    }
    let (wording, parted) = (Wording { puzzle }, Parted::of(solution));
    let mut steps = vec![step(Stage::Outlook, wording.outlook(solution, has_begun))];
    steps.extend(wording.idea(&parted).into_iter().map(|text| step(Stage::Idea, text)));
    // With two numbers and the target named, the operation is all but given.
    if parted.spares.is_empty() || parted.core.len() > 2 {
        steps.extend(wording.plan(&parted.core, !parted.spares.is_empty()));
    }
    let rules = puzzle.rules();
    if rules.allow.is_empty() && rules.ops.iter().count() == 1 {
        steps.retain(|step| step.stage != Stage::Operation);
    }
    let way = in_order_of_thought(puzzle, solution, &parted);
    let mut working = working(&way);
    // The solution tells the last step, unless it takes the spare numbers at another point.
    working.pop_if(|_| way == *solution);
    for (index, (worked, result)) in working.into_iter().enumerate() {
        let opening = if index == 0 { "Start with" } else { "Then" };
        steps.push(step(Stage::Working, format!("{opening} {worked} = {result}.")));
    }
    steps.push(step(Stage::Solution, format!("{written} = {target}")));
    steps
}

/// The solution with its spare numbers last, if that is allowed and no harder.
fn in_order_of_thought(puzzle: &Puzzle, solution: &Expression, parted: &Parted) -> Expression {
    let reordered = parted.core_first();
    let is_negative = |way: &Expression| way.has_step(|result| result.sign().is_lt());
    let is_better = !parted.spares.is_empty()
        && check(puzzle, &reordered.to_string(), &CheckOptions::default(), &Budget::default())
            .is_correct()
        && reordered.has_fraction() <= solution.has_fraction()
        && is_negative(&reordered) <= is_negative(solution);
    if is_better { reordered } else { solution.clone() }
}

/// Each step in print, and its result.
fn working(solution: &Expression) -> Vec<(String, Number)> {
    let mut steps = Vec::new();
    solution.walk(&mut |worked| {
        steps.push((worked.in_print(&solution.numbers), worked.result.clone()))
    });
    steps
}

/// A small count in words, so that it is not taken for one of the numbers.
fn in_words(count: usize) -> String {
    let words = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    words.get(count - 1).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

struct Wording<'a> {
    puzzle: &'a Puzzle,
}

impl Wording<'_> {
    fn outlook(&self, solution: &Expression, has_begun: bool) -> String {
        let (rules, still) = (self.puzzle.rules(), if has_begun { "still " } else { "" });
        let mut outlook = format!("{} can {still}be made", self.puzzle.target());
        if rules.usage == Usage::Any {
            outlook += &match solution.len() {
                used if used < self.puzzle.numbers().len() => {
                    format!(" with {} of the numbers", in_words(used))
                }
                2 => " with both numbers".to_owned(),
                _ => " with all the numbers".to_owned(),
            };
        }
        let extras = Extras::ALL.iter().filter(|&extra| solution.uses(extra) > 0);
        let extras: Vec<_> = extras.map(Extra::in_words).collect();
        if !extras.is_empty() {
            format!("{outlook}, using {}.", listed(extras))
        } else if solution.has_fraction() {
            format!("{outlook}, by way of a fraction.")
        } else if rules.steps == Steps::Rational && rules.ops.has(Op::Div) {
            format!("{outlook}, with no fractions.")
        } else {
            format!("{outlook}.")
        }
    }

    /// That some numbers are spare; and then which, and how to be rid of them.
    fn idea(&self, Parted { core, spares }: &Parted) -> Vec<String> {
        if spares.is_empty() {
            return Vec::new();
        }
        let target = self.puzzle.target();
        let others = match self.puzzle.numbers().len() - core.len() {
            1 => "the other number".to_owned(),
            count => format!("the other {}", in_words(count)),
        };
        let uses: Vec<_> = spares.iter().map(|spare| self.use_of(spare)).collect();
        let told = |index: usize| match index > 0 && uses[index - 1] == uses[index] {
            true => "do that again",
            false => &uses[index],
        };
        let uses = (0..uses.len()).map(told).collect::<Vec<_>>().join(". Then ");
        if core.is_dealt() {
            let aim = format!("You have {target} already. Use up {others} without changing it.");
            return vec![aim, format!("Keep the {target}, and {uses}.")];
        }
        let enough = in_words(core.len());
        vec![
            format!(
                "Make {target} from just {enough} of the numbers, then use up {others} without changing it."
            ),
            format!("Make {target} from {}. Then {uses}.", self.numbers(core)),
        ]
    }

    /// What to do with spare numbers, as a command.
    fn use_of(&self, spare: &Spare) -> String {
        let terms = match spare {
            Spare::Exponent(one) => return self.using(one, "raise to the power of"),
            Spare::Absorbed(terms) => return self.absorbing(terms),
            Spare::Neutral(terms) => terms,
        };
        match &terms[..] {
            [Term { op, part }] => {
                self.using(part, ["add", "take away", "multiply by", "divide by"][*op as usize])
            }
            [first, second] if first.part.is_dealt() && first.part == second.part => {
                let how = match first.op.binds_tightly() {
                    true => "multiply by one, and divide by the other",
                    false => "add one, and take the other away",
                };
                format!("cancel the two {}s: {how}", first.part.value())
            }
            _ => match self.sides(terms) {
                [rising, falling] if rising.is_empty() || falling.is_empty() => {
                    format!("let {rising}{falling} cancel each other")
                }
                [rising, falling] => format!("let {rising} cancel against {falling}"),
            },
        }
    }

    /// How to make a 0 or a 1, and what to do with it.
    fn using(&self, neutral: &Expression, action: &str) -> String {
        let (value, Parted { core, spares }) = (neutral.value(), Parted::of(neutral));
        match &spares[..] {
            _ if neutral.is_dealt() => format!("{action} the {value}"),
            [Spare::Absorbed(terms), ..] if value == 0.into() => {
                let zero = match core.is_dealt() {
                    true => "take the 0".to_owned(),
                    false => format!("make 0 from {}", self.numbers(&core)),
                };
                format!("{zero}, {}, and {action} that 0", self.absorbing(terms))
            }
            _ => format!("make {value} from {}, and {action} that", self.numbers(neutral)),
        }
    }

    fn absorbing(&self, terms: &[Term]) -> String {
        let verb = if terms.iter().all(|term| term.op == Op::Div) { "divide" } else { "multiply" };
        format!("{verb} it by {}", self.numbers_of(terms.iter().map(|term| &term.part)))
    }

    /// The last operation, the values that it takes, and the numbers that make those.
    fn plan(&self, core: &Expression, has_spares: bool) -> Vec<Step> {
        let step = |stage, text| Step { stage, text };
        let (operation, operands) = match root(&core.tree) {
            Root::Leaf(_) | Root::Numeral => return Vec::new(),
            Root::Unary(Unary::Negate, operand) => ("a change of sign", vec![operand]),
            Root::Unary(op, operand) => (op.extra().in_words(), vec![operand]),
            Root::Binary(left, Binary::Power, right) => {
                (Extra::Power.in_words(), vec![left, right])
            }
            Root::Binary(left, Binary::Arithmetic(op), right) => {
                let names = ["an addition", "a subtraction", "a multiplication", "a division"];
                (names[op as usize], vec![left, right])
            }
        };
        let terms = chain(core);
        if terms.len() > 2 && terms.iter().all(|term| term.part.is_dealt()) {
            return self.plain_chain(core, &terms, has_spares);
        }
        let mut working = working(core);
        let (last, _) = working.pop().expect("it has a last step");
        if working.is_empty() {
            let mut steps =
                vec![step(Stage::Operation, format!("It takes one step: {operation}."))];
            if core.len() < self.puzzle.numbers().len() && !has_spares {
                steps.push(step(Stage::Grouping, format!("Use {}.", self.numbers(core))));
            }
            return steps;
        }
        let opening = match has_spares {
            true => format!("Reach {} by", core.value()),
            false => "Let the last step be".to_owned(),
        };
        let mut steps = vec![
            step(Stage::Operation, format!("{opening} {operation}.")),
            step(Stage::Finish, format!("Aim for {last}.")),
        ];
        // Of three numbers that are known, the finish has named one, and so the other two.
        let is_known = has_spares || core.len() == self.puzzle.numbers().len();
        let parts = operands.iter().map(|operand| core.part(operand)).filter(|part| part.len() > 1);
        let recipes: Vec<_> =
            parts.map(|part| format!("{} from {}", part.value(), self.numbers(&part))).collect();
        if (core.len() > 3 || !is_known) && operands.len() > 1 && !recipes.is_empty() {
            steps.push(step(Stage::Grouping, format!("Make {}.", recipes.join(", and "))));
        }
        steps
    }

    /// A sum or a product of dealt numbers can be worked in any order, so it has no last step to aim for.
    fn plain_chain(&self, core: &Expression, terms: &[Term], has_spares: bool) -> Vec<Step> {
        let [rising, falling] = self.sides(terms);
        let (kinds, how) = match (terms[0].op.binds_tightly(), falling.is_empty()) {
            (false, true) => ("adding", format!("Add {rising}.")),
            (true, true) => ("multiplying", format!("Multiply {rising}.")),
            (is_product, false) => {
                let is_alone = terms.iter().filter(|term| term.op.commutes()).count() == 1;
                let (kinds, verb, inverse) = match is_product {
                    true => ("multiplying and dividing", "Multiply", "divide by"),
                    false => ("adding and subtracting", "Add", "take away"),
                };
                let verb = if is_alone { "Begin with" } else { verb };
                (kinds, format!("{verb} {rising}, and {inverse} {falling}."))
            }
        };
        let is_known = has_spares || core.len() == self.puzzle.numbers().len();
        let rules = self.puzzle.rules();
        let is_used = |op: Op| terms.iter().any(|term| term.op == op);
        let mut steps = Vec::new();
        // It is no hint to repeat the rules.
        if !(rules.allow.is_empty() && rules.ops.iter().all(is_used)) {
            let subject = if has_spares { "That first part" } else { "It" };
            let text = format!("{subject} takes only {kinds}.");
            steps.push(Step { stage: Stage::Operation, text });
        }
        if !(falling.is_empty() && is_known) {
            steps.push(Step { stage: Stage::Grouping, text: how });
        }
        steps
    }

    /// The numbers that are added or multiplied, and those that are taken away or divided by.
    fn sides(&self, terms: &[Term]) -> [String; 2] {
        [true, false].map(|is_rising| {
            let side = terms.iter().filter(|term| term.op.commutes() == is_rising);
            self.numbers_of(side.map(|term| &term.part))
        })
    }

    fn numbers(&self, part: &Expression) -> String {
        self.numbers_of(std::iter::once(part))
    }

    /// The dealt numbers in some parts of a solution, as a list.
    fn numbers_of<'a>(&self, parts: impl Iterator<Item = &'a Expression>) -> String {
        let dealt = |part: &'a Expression| leaves(&part.tree).map(|index| &part.numbers[index]);
        let mut numbers: Vec<_> = parts.flat_map(dealt).collect();
        if !self.puzzle.rules().in_order {
            numbers.sort();
        }
        listed(numbers)
    }
}
