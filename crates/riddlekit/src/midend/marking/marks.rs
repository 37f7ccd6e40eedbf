//! Each pupil's marks, and how the class did on each question.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use serde_with::skip_serializing_none;

use super::Class;
use super::doubts::Doubts;
use super::label::is_unanswered;
use crate::base::budget::Meter;
use crate::base::table::is_converted;
use crate::midend::sets::{Puzzle, Response};
use crate::midend::views::{Ending, Marking};
use crate::midend::{Error, Outcome};
use crate::{Budget, Limit, Status};

/// The marks of a class. As JSON, they are what `riddlekit mark --json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Marks {
    /// Solved once every answer is marked, however many are wrong.
    #[serde(flatten, serialize_with = "as_ending")]
    pub status: Status,
    /// The highest score that a pupil can have.
    pub out_of: usize,
    /// In the order of the table.
    pub pupils: Vec<Pupil>,
    /// Those of version A, then those of version B.
    pub questions: Vec<Question>,
    /// What the teacher should look at in the table.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

fn as_ending<S: Serializer>(status: &Status, serializer: S) -> Result<S::Ok, S::Error> {
    Ending::from(*status).serialize(serializer)
}

/// One pupil's marks.
#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Pupil {
    /// As the table has it. Two pupils may have one name.
    pub name: String,
    /// The line of the table that the pupil's row starts on.
    pub line: usize,
    /// The letter of the pupil's version, if there are several.
    pub version: Option<char>,
    /// How many answers are correct.
    pub score: usize,
    /// One for each question.
    pub marks: Vec<MarkedAnswer>,
}

/// The mark for one answer.
#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MarkedAnswer {
    /// What the pupil wrote.
    pub answer: String,
    /// How it was marked.
    pub status: MarkStatus,
    /// Whether it earns a point. It is `None` where that is not known.
    pub correct: Option<bool>,
    /// The name of the checker's reason, if it is wrong.
    pub reason: Option<&'static str>,
    /// The kind of mistake, where a working goes wrong at a step.
    pub slip: Option<&'static str>,
    /// The same in words.
    pub message: String,
}

/// How an answer was marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MarkStatus {
    /// It is right.
    Correct,
    /// It is wrong, for a reason.
    Wrong,
    /// Its cell is blank, or has only a dash, `absent` or the like.
    NotAnswered,
    /// A spreadsheet has put a date or an error in its place, so it is neither right nor wrong.
    Lost,
    /// Its check stopped at a limit, so it is neither right nor wrong.
    Incomplete,
    /// The pupil's version is not known, so it is neither right nor wrong.
    NoVersion,
}

/// How the class did on one puzzle.
#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Question {
    /// The letter of its version, if there are several.
    pub version: Option<char>,
    /// Counted from 1 in its version. Where the headings number a table of one hand by its
    /// targets, it is the target.
    pub number: usize,
    /// The puzzle's id.
    pub id: String,
    /// How many answers are right.
    pub correct: usize,
    /// How many are wrong.
    pub wrong: usize,
    /// How many are blank.
    pub not_answered: usize,
    /// How many are lost or incomplete.
    pub undecided: usize,
    /// The commonest slip, if any answer is wrong.
    pub slip: Option<Slip>,
}

/// The commonest reason for wrong answers. Of equally common ones, it is the first in the alphabet.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Slip {
    /// The kind of mistake in a working, or else the name of the checker's reason.
    pub reason: &'static str,
    /// How many answers have it.
    pub count: usize,
    /// The commonest of their messages.
    pub example: String,
}

impl Marks {
    /// The number of each of a pupil's marks.
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        self.questions[..self.out_of].iter().map(|question| question.number)
    }
}

impl MarkedAnswer {
    fn new(answer: &str, status: MarkStatus, message: &str) -> Self {
        let correct = match status {
            MarkStatus::Correct => Some(true),
            MarkStatus::Wrong | MarkStatus::NotAnswered => Some(false),
            MarkStatus::Lost | MarkStatus::Incomplete | MarkStatus::NoVersion => None,
        };
        Self {
            answer: answer.into(),
            status,
            correct,
            reason: None,
            slip: None,
            message: message.into(),
        }
    }

    fn checked(answer: &str, (marking, slip): &Checked) -> Self {
        let status = match marking.status() {
            Status::Solved => MarkStatus::Correct,
            Status::Incomplete(_) => MarkStatus::Incomplete,
            Status::Impossible if is_converted(answer) => {
                let message = "a spreadsheet has put this in place of the answer";
                return Self::new(answer, MarkStatus::Lost, message);
            }
            Status::Impossible => MarkStatus::Wrong,
        };
        Self { reason: marking.reason, slip: *slip, ..Self::new(answer, status, &marking.message) }
    }
}

/// Marks each answer as its family's `check` does. Answers that are alike are checked once.
pub fn mark(class: &Class, budget: &Budget) -> Marks {
    let (checked, limit) = check_all(class, budget);
    let paper = class.paper;
    let mut pupils = Vec::new();
    for script in &class.scripts {
        let mark = |(question, answer): (usize, &String)| match &script.version {
            _ if is_unanswered(answer) => {
                MarkedAnswer::new(answer, MarkStatus::NotAnswered, "not answered")
            }
            Ok(version) => {
                MarkedAnswer::checked(answer, &checked[&(*version, question, &answer[..])])
            }
            Err(why) => MarkedAnswer::new(answer, MarkStatus::NoVersion, why),
        };
        let marks: Vec<MarkedAnswer> = script.answers.iter().enumerate().map(mark).collect();
        pupils.push(Pupil {
            name: script.name.clone(),
            line: script.line,
            version: script.version.as_ref().ok().and_then(|&version| paper.letter(version)),
            score: marks.iter().filter(|mark| mark.status == MarkStatus::Correct).count(),
            marks,
        });
    }
    let (mut questions, mut doubts) = (Vec::new(), Doubts::new(class));
    for (version, puzzles) in paper.versions().iter().enumerate() {
        let letter = paper.letter(version);
        let sitters: Vec<&Pupil> = pupils.iter().filter(|pupil| pupil.version == letter).collect();
        for (index, puzzle) in puzzles.iter().enumerate() {
            let question = Question::new(letter, class.numbers[index], index, puzzle, &sitters);
            doubts.look_at(index, &question, puzzle, &sitters, budget);
            questions.push(question);
        }
    }
    Marks {
        status: limit.map_or(Status::Solved, Status::Incomplete),
        out_of: paper.questions(),
        warnings: doubts.warnings(&pupils),
        pupils,
        questions,
    }
}

/// What a checker made of an answer, and the kind of slip in a working.
type Checked = (Marking, Option<&'static str>);

/// A version, a question, and an answer to it.
type Attempt<'a> = (usize, usize, &'a str);

/// What the checker makes of each answer that is not blank, and the first limit that it met.
fn check_all<'a>(
    class: &'a Class,
    budget: &Budget,
) -> (FxHashMap<Attempt<'a>, Checked>, Option<Limit>) {
    let mut attempts: Vec<Attempt> = Vec::new();
    for script in &class.scripts {
        let Ok(version) = script.version else { continue };
        let given = script.answers.iter().enumerate().filter(|(_, answer)| !is_unanswered(answer));
        attempts.extend(given.map(|(index, answer)| (version, index, &answer[..])));
    }
    attempts.sort_unstable();
    attempts.dedup();
    let puzzle_of = |&(version, question, _): &Attempt| &class.paper.versions()[version][question];
    // Searches come last, so that a long one leaves no other answer unmarked.
    attempts.sort_by_cached_key(|attempt| {
        let puzzle = puzzle_of(attempt);
        (puzzle.searches_to_mark(&Response::read(attempt.2)), matches!(puzzle, Puzzle::Board(_)))
    });
    let (meter, mut limit) = (Meter::new(budget), None);
    let mut check = |attempt: Attempt<'a>| {
        let (marking, slip) = match meter.check() {
            Ok(()) => puzzle_of(&attempt).check(attempt.2, budget),
            Err(limit) => (Error::Stopped(limit).into(), None),
        };
        limit = limit.or(marking.status().is_solved().err());
        (attempt, (marking, slip))
    };
    (attempts.into_iter().map(&mut check).collect(), limit)
}

impl Question {
    fn new(
        version: Option<char>,
        number: usize,
        index: usize,
        puzzle: &Puzzle,
        pupils: &[&Pupil],
    ) -> Self {
        let marks = || pupils.iter().map(|pupil| &pupil.marks[index]);
        let count = |status| marks().filter(|mark| mark.status == status).count();
        let kind = |mark: &MarkedAnswer| mark.slip.or(mark.reason);
        let slip = commonest(marks().filter_map(kind)).and_then(|(reason, count)| {
            let alike = marks().filter(|mark| kind(mark) == Some(reason));
            let (example, _) = commonest(alike.map(|mark| mark.message.as_str()))?;
            Some(Slip { reason, count, example: example.into() })
        });
        Self {
            version,
            number,
            id: puzzle.id(),
            correct: count(MarkStatus::Correct),
            wrong: count(MarkStatus::Wrong),
            not_answered: count(MarkStatus::NotAnswered),
            undecided: count(MarkStatus::Lost) + count(MarkStatus::Incomplete),
            slip,
        }
    }

    /// Its number, after its version's letter if it has one: `3` or `B3`.
    pub fn label(&self) -> String {
        self.version.into_iter().collect::<String>() + &self.number.to_string()
    }
}

fn commonest<'a>(texts: impl Iterator<Item = &'a str>) -> Option<(&'a str, usize)> {
    let mut counts = BTreeMap::new();
    texts.for_each(|text| *counts.entry(text).or_insert(0) += 1);
    counts.into_iter().min_by_key(|&(_, count)| Reverse(count))
}
