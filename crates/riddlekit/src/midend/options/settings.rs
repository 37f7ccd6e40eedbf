//! The options that a user has given, by name.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Description, Given, Options, Setting};
use crate::InputError;

/// Each option that was given, with its value, in the order given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings(Vec<(&'static str, Given)>);

impl Settings {
    /// Gives an option a value, in place of any that it had.
    pub fn set(&mut self, name: &'static str, value: impl Into<Given>) {
        self.remove(name);
        self.0.push((name, value.into()));
    }

    pub fn get(&self, name: &str) -> Option<&Given> {
        self.0.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn remove(&mut self, name: &str) -> Option<Given> {
        let index = self.0.iter().position(|(known, _)| *known == name)?;
        Some(self.0.remove(index).1)
    }

    pub fn retain(&mut self, mut keeps: impl FnMut(&str, &Given) -> bool) {
        self.0.retain(|(name, value)| keeps(name, value));
    }

    /// Those that are options of `O`.
    pub fn only<O: Options>(&self) -> Self {
        let description = O::description();
        let mut own = self.clone();
        own.retain(|name, _| description.find(name).is_some());
        own
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &Given)> {
        self.0.iter().map(|(name, value)| (*name, value))
    }

    /// Fills in the defaults, except those that are given here or conflict with what is.
    pub fn over(mut self, defaults: &Self, description: &Description) -> Self {
        let own = self.0.len();
        for (name, value) in defaults.iter() {
            let displaces = |(given, value): &(&str, Given)| {
                *given == name || !value.is_off() && description.are_in_conflict(given, name)
            };
            if !self.0[..own].iter().any(displaces) {
                self.0.push((name, value.clone()));
            }
        }
        self
    }

    /// An option's value, if it was given.
    pub fn read<T: Setting>(&self, name: &'static str) -> Result<Option<T>, InputError> {
        self.get(name).map(T::read).transpose().map_err(|error| error.about(name))
    }

    pub fn require_one_at_most(&self, group: &[&'static str]) -> Result<(), InputError> {
        let is_on = |(name, value): &(&str, &Given)| group.contains(name) && !value.is_off();
        let mut given = self.iter().filter(is_on).map(|(name, _)| name);
        match (given.next(), given.next()) {
            (Some(first), Some(second)) => {
                Err(InputError::new("give only one of these").about(first).about(second))
            }
            _ => Ok(()),
        }
    }

    /// Sets an option unless it has its usual value, for a command that is printed.
    pub fn set_changed<T: Display + PartialEq>(&mut self, name: &'static str, value: T, usual: T) {
        self.set_any(name, (value != usual).then_some(value));
    }

    /// The same for a range, which is written as one value if both its ends are that.
    pub fn set_changed_range<T: Display + PartialEq>(
        &mut self,
        name: &'static str,
        range: &RangeInclusive<T>,
        usual: Option<&RangeInclusive<T>>,
    ) {
        let (start, end) = (range.start(), range.end());
        let text = if start == end { start.to_string() } else { format!("{start}..{end}") };
        self.set_any(name, (Some(range) != usual).then_some(text));
    }

    pub fn set_any(&mut self, name: &'static str, value: Option<impl Display>) {
        if let Some(value) = value {
            self.set(name, value.to_string());
        }
    }
}

impl IntoIterator for Settings {
    type Item = (&'static str, Given);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<Value: Into<Given>> FromIterator<(&'static str, Value)> for Settings {
    fn from_iter<Pairs: IntoIterator<Item = (&'static str, Value)>>(pairs: Pairs) -> Self {
        let mut settings = Self::default();
        pairs.into_iter().for_each(|(name, value)| settings.set(name, value));
        settings
    }
}
