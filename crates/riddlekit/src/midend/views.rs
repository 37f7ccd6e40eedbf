//! The parts of results that the families share. Exact values are strings, and counts are integers
//! of any size.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::Outcome;
use crate::{Count, Grading, InputError, Limit, Status};

/// Declares results. A field that is `None` is left out of the JSON.
#[doc(hidden)]
#[macro_export]
macro_rules! views {
    ($($view:item)+) => {$(
        #[serde_with::skip_serializing_none]
        #[derive(Clone, Debug, serde::Serialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
        $view
    )+};
}

/// Makes outcomes of views that have an [`Ending`], or a [`Marking`], in this field.
macro_rules! outcomes {
    ($($view:ty: $field:ident),+) => {$(
        impl $crate::midend::Outcome for $view {
            fn status(&self) -> $crate::Status {
                $crate::midend::Outcome::status(&self.$field)
            }
        }
    )+};
}

pub(super) use outcomes;

crate::views! {
    /// How a search ended.
    pub struct Ending {
        #[serde(skip)]
        ended: Status,
        #[cfg_attr(feature = "typescript", ts(type = r#""solved" | "impossible" | "incomplete""#))]
        status: &'static str,
        /// What stopped an incomplete search.
        limit: Option<&'static str>,
    }

    /// What a checker made of an answer.
    pub struct Marking {
        #[serde(skip)]
        ended: Status,
        #[cfg_attr(feature = "typescript", ts(type = r#""correct" | "wrong" | "incomplete""#))]
        status: &'static str,
        limit: Option<&'static str>,
        correct: Option<bool>,
        pub reason: Option<&'static str>,
        pub message: String,
    }

    /// Bad input.
    pub struct Invalid {
        #[cfg_attr(feature = "typescript", ts(type = r#""invalid""#))]
        status: &'static str,
        pub line: Option<usize>,
        pub column: Option<usize>,
        pub option: Option<&'static str>,
        pub error: String,
    }

    /// The result of `grade`.
    pub struct Graded {
        #[serde(flatten)]
        pub ending: Ending,
        pub grade: Option<&'static str>,
        pub score: Option<f64>,
        /// Each is the rest of a sentence that starts with "It".
        pub reasons: Vec<String>,
    }
}

outcomes!(Graded: ending);

fn limit_name(status: Status) -> Option<&'static str> {
    if let Status::Incomplete(limit) = status { Some(limit.name()) } else { None }
}

impl From<Status> for Ending {
    fn from(status: Status) -> Self {
        Self { ended: status, status: status.name(), limit: limit_name(status) }
    }
}

impl From<Limit> for Ending {
    fn from(limit: Limit) -> Self {
        Status::Incomplete(limit).into()
    }
}

impl Invalid {
    /// `spelled` is the error in the host's own words.
    pub fn new(error: &InputError, spelled: String) -> Self {
        Self {
            status: "invalid",
            line: error.line(),
            column: error.column(),
            option: error.option(),
            error: spelled,
        }
    }
}

impl Outcome for Ending {
    fn status(&self) -> Status {
        self.ended
    }
}

impl Marking {
    pub(super) fn new(ended: Status, reason: Option<&'static str>, message: String) -> Self {
        let (status, correct) = match ended {
            Status::Solved => ("correct", Some(true)),
            Status::Impossible => ("wrong", Some(false)),
            Status::Incomplete(_) => (ended.name(), None),
        };
        let reason = reason.filter(|_| correct.is_some());
        Self { ended, status, limit: limit_name(ended), correct, reason, message }
    }
}

impl Outcome for Marking {
    fn status(&self) -> Status {
        self.ended
    }
}

impl From<Grading> for Graded {
    fn from(Grading { status, grade, score, reasons }: Grading) -> Self {
        Self { ending: status.into(), grade: grade.map(crate::Grade::name), score, reasons }
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_u64() {
            Some(small) => serializer.serialize_u64(small),
            None => RawValue::from_string(self.to_string())
                .expect("digits are JSON")
                .serialize(serializer),
        }
    }
}

/// A list in a result that may be too long to hold in words, so that each item is made as it is
/// written.
pub trait Listing: Sync {
    fn count(&self) -> usize;

    /// The item at an index below the count.
    fn item(&self, index: usize) -> impl Serialize;

    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.count()).map(|index| self.item(index)))
    }
}
