//! A value as a host received it, before anything is known of its type.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::Value;

use crate::InputError;

/// What a user gave for an option, or a row has in a cell.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Given {
    /// A null, or an empty cell.
    Missing,
    Flag(bool),
    /// It means what its digits mean as text, and spares a reward the writing and reading of them.
    Integer(i64),
    Text(String),
    List(Vec<Given>),
}

impl Given {
    /// One value, as it would be typed.
    pub fn text(&self) -> Result<Cow<'_, str>, InputError> {
        match self {
            Self::Flag(is_on) => Ok(is_on.to_string().into()),
            Self::Integer(integer) => Ok(integer.to_string().into()),
            Self::Text(text) => Ok(text.into()),
            Self::List(items) if items.len() == 1 => items[0].text(),
            Self::List(_) => Err(InputError::new("it takes one value, and not a list")),
            Self::Missing => Err(InputError::new("a value is missing")),
        }
    }

    /// The items of a list, or else the one value.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            single => std::slice::from_ref(single),
        }
    }

    /// The texts of the items, with `separator` between them.
    pub fn joined(&self, separator: &str) -> Result<String, InputError> {
        if let Self::Text(text) = self {
            return Ok(text.clone());
        }
        let texts: Result<Vec<_>, _> = self.items().iter().map(Self::text).collect();
        Ok(texts?.join(separator))
    }

    /// Whether it is a flag that is switched off, which conflicts with nothing.
    pub(super) fn is_off(&self) -> bool {
        matches!(self, Self::Flag(false))
            || matches!(self, Self::Text(text) if text.eq_ignore_ascii_case("false"))
    }
}

impl From<&str> for Given {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Given {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Value> for Given {
    fn from(value: Value) -> Self {
        match value {
            Value::Null => Self::Missing,
            Value::Bool(is_on) => Self::Flag(is_on),
            Value::String(text) => Self::Text(text),
            Value::Array(items) => Self::List(items.into_iter().map(Self::from).collect()),
            other => other.as_i64().map_or_else(|| Self::Text(other.to_string()), Self::Integer),
        }
    }
}
