//! The types that an option's value may have, and how each is read.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use super::Given;
use crate::base::answer::AnswerStyle;
use crate::base::text::quoted;
use crate::{Grade, Grades, InputError, Number, Shard, Split, numbers};

/// What a host must know of a value to offer it well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// It is on or off.
    Flag,
    Value,
    /// Text that may start with a minus sign.
    Signed,
    Range,
    /// Names, a range of them, or names with their shares.
    Mix,
    File,
    Output,
    /// A value that may be given again.
    Values,
    /// One or more names of files.
    Files,
    Pair,
    /// A pair that may be given again.
    Pairs,
}

/// The value of an option.
pub trait Setting: Sized {
    const SHAPE: Shape = Shape::Value;
    const VALUE_NAME: &str = "TEXT";
    const CHOICES: &[&str] = &[];

    fn read(given: &Given) -> Result<Self, InputError>;
}

/// A field of a struct of options, which also has a value when its option is not given.
pub trait Field {
    type Value: Setting;

    fn new(given: Option<Self::Value>) -> Self;
}

impl<T: Setting> Field for Option<T> {
    type Value = T;

    fn new(given: Self) -> Self {
        given
    }
}

impl Field for bool {
    type Value = Self;

    fn new(given: Option<Self>) -> Self {
        given.unwrap_or(false)
    }
}

/// Makes settings of enums whose values are chosen by name.
#[doc(hidden)]
#[macro_export]
macro_rules! choices {
    ($($type:ty),+) => {$(
        impl $crate::midend::options::Setting for $type {
            const VALUE_NAME: &str = "NAME";
            const CHOICES: &[&str] = <$type>::NAMES;

            fn read(given: &$crate::midend::options::Given) -> Result<Self, $crate::InputError> {
                given.text()?.trim().parse()
            }
        }
    )+};
}

choices!(AnswerStyle, Grade, Split);

fn unfit(text: &str, wanted: &str) -> InputError {
    InputError::new(format!("{} is not {wanted}", quoted(text)))
}

impl Setting for bool {
    const SHAPE: Shape = Shape::Flag;

    fn read(given: &Given) -> Result<Self, InputError> {
        if let &Given::Flag(is_on) = given {
            return Ok(is_on);
        }
        let text = given.text()?;
        match text.trim().to_lowercase().as_str() {
            "true" | "yes" | "1" | "1.0" => Ok(true),
            "false" | "no" | "0" | "0.0" => Ok(false),
            _ => Err(unfit(&text, "true or false")),
        }
    }
}

macro_rules! whole_numbers {
    ($($type:ty: $least:literal),+) => {$(
        impl Setting for $type {
            const VALUE_NAME: &str = "N";

            fn read(given: &Given) -> Result<Self, InputError> {
                let text = given.text()?;
                // A column with gaps comes back from pandas as floats.
                let digits = text.trim().strip_suffix(".0").unwrap_or(text.trim());
                let wanted = || format!("a whole number from {} to {}", $least, <$type>::MAX);
                digits.parse().map_err(|_| unfit(&text, &wanted()))
            }
        }
    )+};
}

whole_numbers!(u32: 0, u64: 0, usize: 0, NonZeroU64: 1);

impl Setting for f64 {
    const SHAPE: Shape = Shape::Signed;

    fn read(given: &Given) -> Result<Self, InputError> {
        let text = given.text()?;
        text.trim().parse().map_err(|_| unfit(&text, "a number, such as 0.2"))
    }
}

impl Setting for Number {
    const SHAPE: Shape = Shape::Signed;
    const VALUE_NAME: &str = "NUMBER";

    fn read(given: &Given) -> Result<Self, InputError> {
        match given {
            &Given::Integer(integer) => Ok(integer.into()),
            other => numbers::parse_number(&other.text()?),
        }
    }
}

impl Setting for String {
    fn read(given: &Given) -> Result<Self, InputError> {
        given.text().map(Self::from)
    }
}

impl Setting for Vec<String> {
    const SHAPE: Shape = Shape::Values;

    fn read(given: &Given) -> Result<Self, InputError> {
        given.items().iter().map(String::read).collect()
    }
}

impl Setting for (String, String) {
    const SHAPE: Shape = Shape::Pair;

    fn read(given: &Given) -> Result<Self, InputError> {
        match given.items() {
            [first, second] => Ok((String::read(first)?, String::read(second)?)),
            _ => Err(InputError::new("a route is a pair of places")),
        }
    }
}

impl Setting for Vec<(String, String)> {
    const SHAPE: Shape = Shape::Pairs;

    fn read(given: &Given) -> Result<Self, InputError> {
        match given.items() {
            [] | [Given::List(_), ..] => given.items().iter().map(Setting::read).collect(),
            _ => Ok(vec![Setting::read(given)?]),
        }
    }
}

impl Setting for RangeInclusive<i64> {
    const SHAPE: Shape = Shape::Range;
    const VALUE_NAME: &str = "A..B";

    fn read(given: &Given) -> Result<Self, InputError> {
        numbers::parse_range(&given.joined("..")?)
    }
}

impl Setting for RangeInclusive<usize> {
    const SHAPE: Shape = Shape::Range;
    const VALUE_NAME: &str = "K";

    fn read(given: &Given) -> Result<Self, InputError> {
        let text = given.joined("..")?;
        let (least, most) = text.split_once("..").unwrap_or((&text, &text));
        let ends = least.trim().parse().ok().zip(most.trim().parse().ok());
        let range = ends.map(|(least, most)| least..=most);
        range.ok_or_else(|| unfit(&text, "a count, or a range of counts such as 2..4"))
    }
}

impl Setting for RangeInclusive<Grade> {
    const VALUE_NAME: &str = "GRADE";

    fn read(given: &Given) -> Result<Self, InputError> {
        let text = given.joined("..")?;
        let (easiest, hardest) = text.split_once("..").unwrap_or((&text, &text));
        Ok(easiest.parse()?..=hardest.parse()?)
    }
}

impl Setting for Grades {
    const SHAPE: Shape = Shape::Mix;
    const VALUE_NAME: &str = "GRADE";

    fn read(given: &Given) -> Result<Self, InputError> {
        let parts: Result<Vec<_>, _> = given.items().iter().map(|part| part.joined(":")).collect();
        parts?.join(",").parse()
    }
}

impl Setting for Shard {
    const VALUE_NAME: &str = "K/N";

    fn read(given: &Given) -> Result<Self, InputError> {
        given.joined("/")?.parse()
    }
}

/// The name of a file, which the host opens.
#[derive(Clone, Debug)]
pub struct FileName(pub String);

impl Setting for FileName {
    const SHAPE: Shape = Shape::File;
    const VALUE_NAME: &str = "FILE";

    fn read(given: &Given) -> Result<Self, InputError> {
        String::read(given).map(Self)
    }
}

impl Setting for Vec<FileName> {
    const SHAPE: Shape = Shape::Files;
    const VALUE_NAME: &str = "FILE";

    fn read(given: &Given) -> Result<Self, InputError> {
        given.items().iter().map(FileName::read).collect()
    }
}

/// Text, of which a list gives one line for each item. A list within it is a row of cells.
#[derive(Clone, Debug)]
pub struct Lines(pub String);

impl Setting for Lines {
    const SHAPE: Shape = Shape::Signed;

    fn read(given: &Given) -> Result<Self, InputError> {
        let lines: Result<Vec<_>, _> = given.items().iter().map(|line| line.joined("\t")).collect();
        Ok(Self(lines?.join("\n")))
    }
}

/// Text for a reader that takes a list as JSON.
#[derive(Clone, Debug)]
pub struct Json(pub String);

impl Setting for Json {
    const SHAPE: Shape = Shape::Signed;

    fn read(given: &Given) -> Result<Self, InputError> {
        fn require_all(given: &Given) -> Result<(), InputError> {
            match given {
                Given::List(items) => items.iter().try_for_each(require_all),
                single => single.text().map(drop),
            }
        }
        let Given::List(_) = given else { return String::read(given).map(Self) };
        require_all(given)?;
        Ok(Self(serde_json::to_string(given).expect("a list has no keys")))
    }
}

impl From<Lines> for String {
    fn from(text: Lines) -> Self {
        text.0
    }
}

impl From<Json> for String {
    fn from(text: Json) -> Self {
        text.0
    }
}

/// Text that a shell may have split into words.
#[derive(Clone, Debug)]
pub struct Typed(pub String);

impl Setting for Typed {
    fn read(given: &Given) -> Result<Self, InputError> {
        given.joined(" ").map(Self)
    }
}

/// The name of a file for the host to write, which may be left out for standard output.
#[derive(Clone, Debug)]
pub struct OutputName(pub String);

impl Setting for OutputName {
    const SHAPE: Shape = Shape::Output;
    const VALUE_NAME: &str = "FILE";

    fn read(given: &Given) -> Result<Self, InputError> {
        String::read(given).map(Self)
    }
}
