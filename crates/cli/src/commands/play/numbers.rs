//! A round of 24, Countdown or Krypto, answered at once or a step at a time.

use riddlekit::ExplainOptions;
use riddlekit::numbers::{
    self, Card, CheckOptions, Deck, Explanation, Game, GenerateOptions, Puzzle, Rules, Stage, Usage,
};
use riddlekit::{Budget, Grade, InputError, Limit, Number};

use super::picture;
use super::round::{Dealer, Reply, Round, Table, is_solved};
use crate::terminal::failure::Failure;
use crate::terminal::output::STRONG;

pub fn table(game: Game, rules: Rules, grade: Option<Grade>, seed: u64) -> Result<Table, Failure> {
    let deal: Dealer = if game == Game::TwentyFour {
        let mut deck = Deck::new(rules, grade, seed);
        Box::new(move |budget| {
            Ok(deck.deal(budget)?.map(|it| Hand::dealt(it.puzzle, Some(it.grade), Some(it.cards))))
        })
    } else {
        let mut options = GenerateOptions::from(game);
        (options.rules, options.grade, options.selection.seed) = (rules, grade, seed);
        let mut rows = numbers::generate(&options)?;
        Box::new(move |budget| {
            Ok(rows.next(budget)?.map(|row| Hand::dealt(row.puzzle, row.grade, None)))
        })
    };
    let how_to_answer = "Type an expression such as (7-1)*(9-5), or one step such as 7-1=6.";
    Ok(Table { how_to_answer, deal })
}

struct Hand {
    puzzle: Puzzle,
    grade: Option<Grade>,
    cards: Option<[Card; 4]>,
    /// Each line of steps that the player has typed, with the numbers that it left.
    steps: Vec<(String, Vec<Number>)>,
}

impl Hand {
    fn dealt(puzzle: Puzzle, grade: Option<Grade>, cards: Option<[Card; 4]>) -> Box<dyn Round> {
        Box::new(Self { puzzle, grade, cards, steps: Vec::new() })
    }

    fn left(&self) -> &[Number] {
        self.steps.last().map_or(self.puzzle.numbers(), |(_, left)| left)
    }

    fn working(&self, next: Option<&str>) -> String {
        self.steps.iter().map(|(step, _)| step.as_str()).chain(next).collect::<Vec<_>>().join("\n")
    }

    fn explain(&self, working: String, budget: &Budget) -> Result<Explanation, InputError> {
        let mut options = ExplainOptions::default();
        options.given = Some(working);
        numbers::explain(&self.puzzle, &options, budget)
    }

    fn finished(&self, working: String, budget: &Budget) -> Result<Explanation, Limit> {
        let explanation = self.explain(working, budget).expect("only steps that hold are kept");
        is_solved(explanation.status).map(|_| explanation)
    }
}

impl Round for Hand {
    fn rules(&self) -> String {
        self.puzzle.rules().describe()
    }

    fn grade(&self) -> Option<Grade> {
        self.grade
    }

    fn picture(&self) -> String {
        let pieces: Vec<String> = match self.cards.filter(|_| self.steps.is_empty()) {
            Some(cards) => cards.map(picture::card).into(),
            None => self.left().iter().map(picture::tile).collect(),
        };
        let numbers: Vec<_> = self.left().iter().map(Number::to_string).collect();
        let (target, numbers) = (self.puzzle.target(), numbers.join(", "));
        let has_target = self.puzzle.rules().usage == Usage::All
            && !self.steps.is_empty()
            && self.left().contains(target);
        let reminder = if has_target { " Every number must be used." } else { "" };
        let pieces = picture::side_by_side(&pieces, 1);
        format!("{pieces}\nMake {STRONG}{target}{STRONG:#} from {numbers}.{reminder}")
    }

    fn answer(&mut self, text: &str, budget: &Budget) -> Result<Reply, Limit> {
        let check = |text| numbers::check(&self.puzzle, text, &CheckOptions::default(), budget);
        let working = self.working(Some(text));
        // A player who has made steps may still start again with a whole answer.
        let (afresh, continued) = (check(text), check(&working));
        let verdict = if afresh.is_correct() || afresh.value.is_some() && continued.value.is_none()
        {
            afresh
        } else {
            continued
        };
        if verdict.is_correct() || !text.contains('=') {
            return Reply::of(verdict.status, verdict.message);
        }
        match self.explain(working.clone(), budget) {
            Ok(after) if (2..self.left().len()).contains(&after.left.len()) => {
                self.steps.push((text.to_owned(), after.left));
                Ok(Reply::Moved)
            }
            // The checker would only say that a first step leaves numbers unused.
            Err(error) if verdict.value.is_none() => {
                let error = error.to_string();
                Ok(Reply::Wrong(error.split_once(": ").map_or(&*error, |(_, why)| why).to_owned()))
            }
            _ => Reply::of(verdict.status, verdict.message),
        }
    }

    fn undo(&mut self) -> bool {
        self.steps.pop().is_some()
    }

    fn hints(&self, budget: &Budget) -> Result<Vec<String>, Limit> {
        let steps = self.finished(self.working(None), budget)?.steps.into_iter();
        Ok(steps.filter(|step| step.stage != Stage::Solution).map(|step| step.text).collect())
    }

    fn solution(&self, budget: &Budget) -> Result<String, Limit> {
        let last = self.finished(String::new(), budget)?.steps.pop();
        Ok(last.expect("a finished explanation has a step").text)
    }
}
