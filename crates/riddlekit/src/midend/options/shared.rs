//! The options that mean the same in every family.

use std::num::NonZeroU64;

use crate::base::answer::AnswerStyle;
use crate::encoding::{Encoding, FileOptions};
use crate::{
    ExplainOptions, GENERATOR, Grades, InputError, Selection, Shard, Split, Want, options,
};

options! {
    /// How many solutions `solve` is to give.
    pub struct Wanted {
        /// List and count every solution
        all: bool,
        /// Give one solution
        first: bool,
        /// Count the solutions, and list none
        count: bool,
        /// List at most this many solutions; an alphametic with more is left uncounted
        limit: Option<NonZeroU64>,
    }
    only one of ["all", "first", "count"];
    only one of ["limit", "first", "count"];

    /// How much `explain` gives away.
    pub struct Hints {
        /// Give only the first N hints
        hint: Option<usize>,
    }

    /// How the bytes of a file become text.
    pub struct Decoding {
        /// The encoding of files, such as windows-1251 [default: known by their content]
        #[option(value = "NAME", place = Place::Command)]
        encoding: Option<Encoding>,
    }

    /// The same for a table, which may be in a workbook.
    pub struct TableDecoding {
        /// The sheet to read, in a workbook that has several
        #[option(value = "NAME", place = Place::Command)]
        sheet: Option<String>,
        ..decoding: Decoding,
    }

    /// Which part of all puzzles to deal from.
    pub struct Part {
        /// Take puzzles from one of two parts that share none, whatever the seeds
        split: Option<Split>,
        /// Take puzzles from one of N shards that share none; K counts from 0
        shard: Option<Shard>,
        /// Refuse to deal unless the generator has this version, so that a seed's puzzles are the same
        #[option(value = "VERSION")]
        generator: Option<u32>,
    }

    /// What `generate` takes in every family.
    pub struct Order {
        /// Make N puzzles [default: all, or one network]
        #[option(short = 'n')]
        n: Option<u64>,
        /// Which puzzles to make [default: 0]
        #[option(value = "S")]
        seed: Option<u64>,
        /// Make only puzzles of a grade (easy, medium, hard or expert), of a range such as easy..hard, or in shares such as easy:3,hard:1
        grade: Option<Grades>,
        /// Whether prompts ask for <answer></answer> tags or for \boxed{} [default: tags]
        #[option(value = "STYLE")]
        answer_style: Option<AnswerStyle>,
        /// Whether the host prints the rows as text, which shows no grade
        #[option(place = Place::Row)]
        as_text: bool,
        ..part: Part,
    }

    /// The same for a family that has puzzles with no solution.
    pub struct MixedOrder {
        /// Mix in this share of puzzles that are proved to have no solution, such as 0.2
        #[option(value = "SHARE")]
        unsolvable: Option<f64>,
        ..order: Order,
    }
}

impl super::Setting for Encoding {
    fn read(given: &super::Given) -> Result<Self, InputError> {
        given.text()?.parse()
    }
}

impl Decoding {
    pub fn options(&self) -> FileOptions {
        FileOptions { encoding: self.encoding, ..FileOptions::default() }
    }
}

impl TableDecoding {
    pub fn options(&self) -> FileOptions {
        FileOptions { sheet: self.sheet.clone(), ..self.decoding.options() }
    }
}

impl Wanted {
    /// What is wanted, unless that is left to the family.
    pub fn want(&self) -> Option<Want> {
        match self {
            Self { count: true, .. } => Some(Want::Count),
            Self { first: true, .. } => Some(Want::First),
            Self { all: true, .. } | Self { limit: Some(_), .. } => Some(Want::All),
            _ => None,
        }
    }

    pub fn limit(&self) -> Option<u64> {
        self.limit.map(u64::from)
    }
}

impl Hints {
    pub fn after(&self, given: Option<impl Into<String>>) -> ExplainOptions {
        ExplainOptions { hints: self.hint, given: given.map(Into::into) }
    }
}

impl Part {
    pub fn selection(&self) -> Result<Selection, InputError> {
        if let Some(other) = self.generator.filter(|&version| version != GENERATOR) {
            let message = format!(
                "this seed is for generator {other}, and generator {GENERATOR} may deal other \
                 puzzles from it: use the release that made it, or leave the generator out"
            );
            return Err(InputError::new(message).about("generator"));
        }
        Ok(Selection { split: self.split, shard: self.shard, ..Selection::default() })
    }
}

impl Order {
    pub fn selection(&self) -> Result<Selection, InputError> {
        Ok(Selection { sample: self.n, seed: self.seed.unwrap_or(0), ..self.part.selection()? })
    }
}

impl MixedOrder {
    pub fn selection(&self) -> Result<Selection, InputError> {
        Ok(Selection { unsolvable: self.unsolvable.unwrap_or(0.0), ..self.order.selection()? })
    }
}
