//! Which puzzles a heading speaks of, as `Make 24 from 1, 5, 7 and 9` does.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Paper;
use super::label::asks_for_target;
use crate::base::selection::Fingerprint;
use crate::midend::sets::Puzzle;

/// A longer text is not searched for puzzles.
const MOST_TEXT_BYTES: usize = 1000;

/// A lone number could be anything, such as the number of a question.
const LEAST_TERMS: usize = 2;

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Whole(Fingerprint),
    /// The sorted numbers of a hand or words of an alphametic, perhaps with a target.
    Terms(Vec<String>, Option<String>),
}

/// The questions of a paper, counted from 0, under each way to speak of them.
#[derive(Default)]
pub struct Mentions {
    questions: FxHashMap<Key, BTreeSet<usize>>,
    term_counts: BTreeSet<usize>,
}

impl Mentions {
    pub fn new(paper: &Paper) -> Self {
        let mut mentions = Self::default();
        for puzzles in paper.versions() {
            puzzles.iter().enumerate().for_each(|(index, puzzle)| mentions.add(index, puzzle));
        }
        mentions
    }

    fn add(&mut self, question: usize, puzzle: &Puzzle) {
        let (terms, target) = match puzzle {
            Puzzle::Numbers(puzzle) => {
                let hand = puzzle.numbers().iter().flat_map(|number| terms_of(&number.to_string()));
                (hand.collect(), Some(puzzle.target().to_string()))
            }
            Puzzle::Alphametic(puzzle) => (terms_of(&puzzle.to_string()), None),
            _ => (Vec::new(), None),
        };
        let mut keys =
            vec![Key::Whole(puzzle.fingerprint()), Key::Terms(Vec::new(), target.clone())];
        if terms.len() >= LEAST_TERMS {
            self.term_counts.insert(terms.len());
            keys.extend([key(&terms, None), key(&terms, target)]);
        }
        for key in keys {
            self.questions.entry(key).or_default().insert(question);
        }
    }

    /// The question that a text speaks of, if it can be only one.
    pub fn only(&self, text: &str) -> Option<usize> {
        let mut questions = self.matches(text).into_iter().flatten();
        let first = questions.next()?;
        questions.all(|other| other == first).then_some(*first)
    }

    /// A question that a text speaks of, if it cannot be speaking of this one.
    pub fn other_than(&self, question: usize, text: &str) -> Option<usize> {
        let matches = self.matches(text);
        let fits = matches.iter().any(|questions| questions.contains(&question));
        matches.first()?.first().copied().filter(|_| !fits)
    }

    /// Only the fullest kind of mention counts: a hand with its target says more than either.
    fn matches(&self, text: &str) -> Vec<&BTreeSet<usize>> {
        if text.len() > MOST_TEXT_BYTES {
            return Vec::new();
        }
        let terms = terms_of(text);
        let (mut with_target, mut without_target) = (Vec::new(), Vec::new());
        for &count in self.term_counts.range(..=terms.len()) {
            for (start, run) in terms.windows(count).enumerate() {
                let Some(questions) = self.questions.get(&key(run, None)) else { continue };
                without_target.push(questions);
                let others = terms[..start].iter().chain(&terms[start + count..]);
                let keys = others.map(|target| key(run, Some(target.clone())));
                with_target.extend(keys.filter_map(|key| self.questions.get(&key)));
            }
        }
        let whole = Puzzle::from_row([("puzzle", text)]).ok();
        let whole = whole.and_then(|puzzle| self.questions.get(&Key::Whole(puzzle.fingerprint())));
        let targets = terms.windows(2).filter(|pair| asks_for_target(&pair[0]));
        let targets =
            targets.filter_map(|pair| self.questions.get(&key(&[], Some(pair[1].clone()))));
        [Vec::from_iter(whole), with_target, without_target, targets.collect()]
            .into_iter()
            .find(|matches| !matches.is_empty())
            .unwrap_or_default()
    }
}

fn key(terms: &[String], target: Option<String>) -> Key {
    let mut terms = terms.to_vec();
    terms.sort();
    Key::Terms(terms, target)
}

/// The words and numbers of a text, in lower case. A number keeps its minus sign.
fn terms_of(text: &str) -> Vec<String> {
    let lower = text.to_lowercase().replace('−', "-");
    let mut terms = Vec::new();
    for piece in lower.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '-') {
        match piece.parse::<i64>() {
            Ok(_) => terms.push(piece),
            Err(_) => terms.extend(piece.split('-').filter(|word| !matches!(*word, "" | "and"))),
        }
    }
    terms.into_iter().map(str::to_owned).collect()
}
