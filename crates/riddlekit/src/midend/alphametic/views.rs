//! The results of the verbs of alphametics.

use indexmap::IndexMap;
use unicode_width::UnicodeWidthStr;

use crate::midend::views::{Ending, Marking, outcomes};
use crate::{Count, alphametic, views};

views! {
    pub struct Solved {
        pub solutions: Option<Vec<Solution>>,
        #[serde(flatten)]
        pub ending: Ending,
        #[cfg_attr(feature = "typescript", ts(as = "Option<u32>"))]
        pub count: Option<Count>,
        pub unique: Option<bool>,
        pub tried: Option<u64>,
        /// The different values that are asked for, in rising order and in base 10.
        pub values: Option<Vec<String>>,
        pub best: Option<String>,
        /// The best value that a stopped search had met.
        pub best_so_far: Option<String>,
        /// How many solutions there are at least.
        #[serde(skip)]
        pub found: u64,
    }

    pub struct Solution {
        #[cfg_attr(feature = "typescript", ts(type = "Record<string, number>"))]
        pub letters: IndexMap<String, u8>,
        /// The digit under each `?`, if there is any.
        pub hidden: Option<Vec<u8>>,
        pub text: String,
    }

    pub struct Checked {
        #[serde(flatten)]
        pub marking: Marking,
        pub column: Option<usize>,
    }

    pub struct Explained {
        #[serde(flatten)]
        pub ending: Ending,
        pub preface: Vec<String>,
        pub steps: Vec<Step>,
        pub withheld: usize,
    }

    pub struct Step {
        pub technique: &'static str,
        pub depth: usize,
        pub supposes: bool,
        pub dead_end: bool,
        /// The values that are left to each letter or carry.
        #[cfg_attr(feature = "typescript", ts(type = "Record<string, number[]>"))]
        pub facts: IndexMap<String, Vec<i64>>,
        pub text: String,
        pub table: Option<CaseTable>,
        /// The sum as it stands after the step, in lines for a font of fixed width.
        pub picture: Option<String>,
    }

    pub struct CaseTable {
        pub headings: Vec<String>,
        pub rows: Vec<Vec<String>>,
    }
}

outcomes!(Solved: ending, Checked: marking, Explained: ending);

impl From<&alphametic::Solution> for Solution {
    fn from(solution: &alphametic::Solution) -> Self {
        let hidden: Vec<u8> = solution.hidden_digits().collect();
        Self {
            letters: solution.letters().map(|(letter, digit)| (letter.to_owned(), digit)).collect(),
            hidden: (!hidden.is_empty()).then_some(hidden),
            text: solution.to_string(),
        }
    }
}

impl From<alphametic::Step> for Step {
    fn from(step: alphametic::Step) -> Self {
        let facts = step.facts.into_iter().map(|fact| (fact.subject.to_string(), fact.values));
        Self {
            technique: step.technique.name(),
            depth: step.depth,
            supposes: step.supposes,
            dead_end: step.is_dead_end,
            facts: facts.collect(),
            text: step.text,
            table: step.table.map(|table| CaseTable { headings: table.headings, rows: table.rows }),
            picture: step.picture,
        }
    }
}

impl CaseTable {
    /// The headings and then each row, in columns for a font of fixed width.
    pub fn lines(&self) -> Vec<String> {
        let rows = || [&self.headings].into_iter().chain(&self.rows);
        let widest = |column: usize| rows().map(|row| row[column].width()).max().unwrap_or(0);
        let line = |row: &Vec<String>| {
            let padded = |(column, cell): (usize, &String)| {
                cell.clone() + &" ".repeat(widest(column) + 2 - cell.width())
            };
            row.iter().enumerate().map(padded).collect::<String>().trim_end().to_owned()
        };
        rows().map(line).collect()
    }
}
