//! The results of the verbs of number puzzles.

use serde::{Serialize, Serializer};

use crate::midend::views::{Ending, Listing, Marking, outcomes};
use crate::numbers::{Expression, Notation, Rules};
use crate::{Count, views};

views! {
    pub struct Solved {
        #[serde(flatten)]
        pub ending: Ending,
        #[serde(flatten)]
        pub proviso: Proviso,
        #[cfg_attr(feature = "typescript", ts(as = "Option<u32>"))]
        pub count: Option<Count>,
        /// The value of the solutions.
        pub target: Option<String>,
        #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<Solution>>"))]
        pub solutions: Option<Solutions>,
        pub nearest: Option<Solution>,
        pub with_fractions: Option<Solution>,
    }

    /// What a proof that something cannot be made takes for granted.
    pub struct Proviso {
        pub bound: Option<String>,
        /// The rest of a sentence, after "where".
        pub proviso: Option<String>,
    }

    pub struct Solution {
        /// What it makes, unless that is the target.
        pub value: Option<String>,
        pub expression: String,
        /// Beside another notation. Steps do not tell a made 6 from a dealt one.
        pub infix: Option<String>,
    }

    pub struct Checked {
        #[serde(flatten)]
        pub marking: Marking,
        pub step: Option<usize>,
        pub value: Option<String>,
    }

    pub struct Explained {
        #[serde(flatten)]
        pub ending: Ending,
        #[serde(flatten)]
        pub proviso: Proviso,
        pub left: Vec<String>,
        pub wrong_turn: Option<usize>,
        pub steps: Vec<Step>,
        pub withheld: usize,
    }

    pub struct Step {
        pub stage: &'static str,
        pub text: String,
    }
}

#[serde_with::skip_serializing_none]
#[derive(Debug, Serialize)]
pub struct Tabled {
    #[serde(flatten)]
    pub ending: Ending,
    pub made: Option<u64>,
    #[serde(flatten)]
    pub proviso: Proviso,
    pub gaps: Option<Vec<String>>,
    pub targets: Option<Vec<TableRow>>,
}

#[derive(Debug, Serialize)]
pub struct TableRow {
    pub target: String,
    pub expression: Option<String>,
}

#[serde_with::skip_serializing_none]
#[derive(Debug, Serialize)]
pub struct Copies {
    #[serde(flatten)]
    pub ending: Ending,
    pub copies: Option<usize>,
    pub expression: Option<String>,
    /// Up to this many copies are proved too few.
    pub ruled_out: usize,
    #[serde(flatten)]
    pub proviso: Proviso,
}

/// A stopped survey has its figures under `settled`, where they cannot pass for those of the deal.
#[serde_with::skip_serializing_none]
#[derive(Debug, Serialize)]
pub struct Surveyed {
    #[serde(flatten)]
    pub ending: Ending,
    #[serde(flatten)]
    pub whole: Figures,
    pub settled: Option<Figures>,
}

#[serde_with::skip_serializing_none]
#[derive(Debug, Default, Serialize)]
pub struct Figures {
    pub hands: u64,
    pub games: u64,
    pub solvable: Option<u64>,
    pub by_target: Option<Vec<TargetRow>>,
    pub by_hand: Option<Vec<HandRow>>,
}

#[derive(Debug, Serialize)]
pub struct TargetRow {
    pub target: i64,
    pub solvable: u64,
}

#[derive(Debug, Serialize)]
pub struct HandRow {
    pub numbers: Vec<i64>,
    pub solvable: u64,
}

outcomes!(Solved: ending, Checked: marking, Explained: ending, Surveyed: ending);
outcomes!(Tabled: ending, Copies: ending);

impl Proviso {
    /// It is empty unless the result says that something cannot be made.
    pub(super) fn of(rules: Rules, is_denial: bool) -> Self {
        Self {
            bound: rules.search_bound().filter(|_| is_denial).map(|bound| bound.to_string()),
            proviso: rules.proviso().filter(|_| is_denial),
        }
    }

    /// The end of a sentence that says what cannot be made.
    pub fn clause(&self) -> String {
        self.proviso.as_ref().map(|proviso| format!(", where {proviso}")).unwrap_or_default()
    }
}

impl Solution {
    pub(super) fn new(expression: &Expression, notation: Notation) -> Self {
        let infix = (notation != Notation::Infix).then(|| expression.to_text(Notation::Infix));
        Self { value: None, expression: expression.to_text(notation), infix }
    }
}

#[derive(Clone, Debug)]
pub struct Solutions {
    pub expressions: Vec<Expression>,
    pub notation: Notation,
}

impl Listing for Solutions {
    fn count(&self) -> usize {
        self.expressions.len()
    }

    fn item(&self, index: usize) -> impl Serialize {
        Solution::new(&self.expressions[index], self.notation)
    }
}

impl Serialize for Solutions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.write(serializer)
    }
}
