//! What goes back to the page: a result, a refusal or a limit.

use std::ops::Range;

use riddlekit::midend::Error;
use riddlekit::midend::views::Ending;
use riddlekit::{InputError, views};
use serde::Serialize;

views! {
    /// Bad input. The page spells its options with the labels of its own fields.
    pub struct Refusal {
        pub message: String,
        pub file: Option<String>,
        pub line: Option<usize>,
        pub column: Option<usize>,
        pub quote: Option<Quote>,
        /// The options whose values are at fault.
        pub options: Vec<&'static str>,
        /// Any one of these would settle the matter.
        pub remedies: Vec<Remedy>,
    }

    /// The line at fault, in three parts. Each is cut short if it is long.
    pub struct Quote {
        pub before: String,
        pub fault: String,
        pub after: String,
    }

    pub struct Remedy {
        pub option: &'static str,
        pub value: Option<String>,
    }
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Answer<T> {
    Value(T),
    Invalid(Refusal),
    Stopped(Ending),
}

pub fn written<T: Serialize>(result: Result<T, Error>) -> String {
    let answer = match result {
        Ok(value) => Answer::Value(value),
        Err(Error::Invalid(error)) => Answer::Invalid(Refusal::from(&error)),
        Err(Error::Stopped(limit)) => Answer::Stopped(limit.into()),
    };
    serde_json::to_string(&answer).expect("every key is text")
}

impl Quote {
    fn new(lines: &str, fault: Range<usize>) -> Self {
        const MOST_CHARACTERS: usize = 80;
        let start_of = |text: &str| match text.char_indices().nth(MOST_CHARACTERS) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text.to_owned(),
        };
        let end_of = |text: &str| match text.char_indices().nth_back(MOST_CHARACTERS) {
            Some((start, _)) => format!("…{}", &text[start..]),
            None => text.to_owned(),
        };
        Self {
            before: end_of(&lines[..fault.start]),
            after: start_of(&lines[fault.end..]),
            fault: start_of(&lines[fault]),
        }
    }
}

impl From<&InputError> for Refusal {
    fn from(error: &InputError) -> Self {
        let remedies = error.remedies().iter();
        Self {
            message: error.message().to_owned(),
            file: error.file().map(str::to_owned),
            line: error.line(),
            column: error.column(),
            quote: error.excerpt().map(|lines| Quote::new(&lines.text, lines.span.clone())),
            options: error.options().iter().map(|mention| mention.option).collect(),
            remedies: remedies
                .map(|give| Remedy { option: give.option, value: give.value.clone() })
                .collect(),
        }
    }
}
