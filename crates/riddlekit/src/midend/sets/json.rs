//! A row in JSON text, read without building the cells that say nothing of its puzzle. A reward reads
//! one for every response.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::Column;

/// The cells of a JSON object, but for its labels.
pub(super) struct Cells<'a>(pub Vec<(Cow<'a, str>, Column, Value)>);

/// A key, which is borrowed unless it has an escape.
#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Deserialize<'a> for Cells<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Cells(Vec::with_capacity(8)))
    }
}

impl<'a> Visitor<'a> for Cells<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut object: M) -> Result<Self, M::Error> {
        while let Some(Key(heading)) = object.next_key()? {
            match Column::of(&heading) {
                Column::Label => _ = object.next_value::<IgnoredAny>()?,
                column => self.0.push((heading, column, object.next_value()?)),
            }
        }
        Ok(self)
    }
}
