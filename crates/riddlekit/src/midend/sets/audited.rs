//! An audit's result, as every host gives it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Finding, Findings, FullReward, WrongReward};
use crate::midend::Outcome;
use crate::{Limit, Status};

/// A row that states no puzzle.
#[derive(Debug, Serialize)]
pub struct BadRow {
    pub file: String,
    pub row: u64,
    pub error: String,
}

/// The count of each finding.
#[serde_with::skip_serializing_none]
#[derive(Debug, Serialize)]
pub struct Audited {
    #[serde(skip)]
    ended: Status,
    status: &'static str,
    limit: Option<&'static str>,
    pub rows: u64,
    pub invalid: usize,
    unsolvable: usize,
    ambiguous: usize,
    needs_fractions: usize,
    mislabelled: usize,
    undecided: usize,
    repeated: usize,
    overlap: Option<usize>,
    leaked: Option<usize>,
    pub correct: Option<u64>,
    /// With answers but no rows, it is null.
    accuracy: Option<Option<f64>>,
    reasons: Option<BTreeMap<&'static str, usize>>,
    full_reward: Option<f64>,
    pub compared: Option<u64>,
    overpaid: Option<usize>,
    underpaid: Option<usize>,
    unscored: Option<usize>,
    #[serde(rename = "where")]
    pub places: Places,
}

/// The rows of each finding.
#[serde_with::skip_serializing_none]
#[derive(Debug, Serialize)]
pub struct Places {
    invalid: Vec<BadRow>,
    pub unsolvable: Vec<u64>,
    pub ambiguous: Vec<u64>,
    pub needs_fractions: Vec<u64>,
    pub mislabelled: Vec<u64>,
    pub undecided: Vec<u64>,
    pub repeated: Vec<Finding>,
    pub overlap: Option<Vec<Finding>>,
    pub leaked: Option<Vec<Finding>>,
    pub overpaid: Option<Vec<WrongReward>>,
    pub underpaid: Option<Vec<WrongReward>>,
    pub unscored: Option<Vec<u64>>,
    /// The wrong answers, under `answer_` and their reason.
    #[serde(flatten)]
    pub answers: BTreeMap<String, Vec<u64>>,
}

impl Audited {
    /// `limit` is what stopped the audit, if anything did. `full_reward` is given if another scorer
    /// was audited.
    pub fn new(
        found: Findings,
        limit: Option<Limit>,
        bad: Vec<BadRow>,
        has_other_set: bool,
        has_answers: bool,
        full_reward: Option<FullReward>,
    ) -> Self {
        let has_rewards = full_reward.is_some();
        let limit = limit.or((!found.undecided.is_empty()).then_some(Limit::Size));
        let ended = limit.map_or(Status::Solved, Status::Incomplete);
        let reasons = found.wrong.iter().map(|(&reason, rows)| (reason, rows.len()));
        Self {
            ended,
            status: if bad.is_empty() { ended.name() } else { "invalid" },
            limit: limit.map(Limit::name),
            rows: found.rows,
            invalid: bad.len(),
            unsolvable: found.unsolvable.len(),
            ambiguous: found.ambiguous.len(),
            needs_fractions: found.needs_fractions.len(),
            mislabelled: found.mislabelled.len(),
            undecided: found.undecided.len(),
            repeated: found.repeated.len(),
            overlap: has_other_set.then_some(found.overlap.len()),
            leaked: has_other_set.then_some(found.leaked.len()),
            correct: has_answers.then_some(found.correct),
            accuracy: has_answers.then(|| {
                (found.answered > 0).then(|| found.correct as f64 / found.answered as f64)
            }),
            reasons: has_answers.then(|| reasons.collect()),
            full_reward: full_reward.map(FullReward::amount),
            compared: has_rewards.then_some(found.compared),
            overpaid: has_rewards.then_some(found.overpaid.len()),
            underpaid: has_rewards.then_some(found.underpaid.len()),
            unscored: has_rewards.then_some(found.unscored.len()),
            places: Places {
                invalid: bad,
                unsolvable: found.unsolvable,
                ambiguous: found.ambiguous,
                needs_fractions: found.needs_fractions,
                mislabelled: found.mislabelled,
                undecided: found.undecided,
                repeated: found.repeated,
                overlap: has_other_set.then_some(found.overlap),
                leaked: has_other_set.then_some(found.leaked),
                overpaid: has_rewards.then_some(found.overpaid),
                underpaid: has_rewards.then_some(found.underpaid),
                unscored: has_rewards.then_some(found.unscored),
                answers: found
                    .wrong
                    .into_iter()
                    .map(|(reason, rows)| (format!("answer_{reason}"), rows))
                    .collect(),
            },
        }
    }
}

impl Outcome for Audited {
    fn status(&self) -> Status {
        self.ended
    }
}
