//! Bad input, where it is, and which options bear on it.

use std::fmt;
use std::ops::Range;

use super::text::{either, line_after, listed};

/// A longer line is not worth showing under a message.
const MOST_EXCERPT_BYTES: usize = 1 << 16;

/// Input that cannot be used.
///
/// Its message names no option and no line. Those are data, which each host spells in its own way
/// with [`InputError::spelled`]. `Display` spells an option as `format=matrix`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    message: String,
    options: Vec<Mention>,
    remedies: Vec<Mention>,
    span: Option<Range<usize>>,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    excerpt: Option<Excerpt>,
}

/// An option that an error speaks of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mention {
    /// The option's name, with `_` between its words.
    pub option: &'static str,
    /// A value for it. A flag's is `true`.
    pub value: Option<String>,
}

/// The lines that an error is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The whole lines.
    pub text: String,
    /// The bytes of them that are at fault.
    pub span: Range<usize>,
}

impl InputError {
    /// An error with no place.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// Names the bytes at fault.
    pub fn at(mut self, span: Range<usize>) -> Self {
        self.0.span = Some(span);
        self
    }

    /// Names an option whose value is at fault.
    pub fn about(mut self, option: &'static str) -> Self {
        self.0.options.push(Mention { option, value: None });
        self
    }

    /// Names an option that would settle the matter. Several are offered as a choice.
    pub fn give(mut self, option: &'static str) -> Self {
        self.0.remedies.push(Mention { option, value: None });
        self
    }

    /// As [`InputError::give`], with the value to give it. A flag's value is `true`.
    pub fn give_as(mut self, option: &'static str, value: impl ToString) -> Self {
        self.0.remedies.push(Mention { option, value: Some(value.to_string()) });
        self
    }

    /// Works out the line, the column and the excerpt, from the text that the span counts in.
    pub fn within(mut self, text: &str) -> Self {
        let Some(span) = self.span().filter(|span| text.get(span.clone()).is_some()) else {
            return self;
        };
        let is_line_end = ['\n', '\r'];
        let start = text[..span.start].rfind(is_line_end).map_or(0, |end| end + 1);
        let end = text[span.end..].find(is_line_end).map_or(text.len(), |rest| span.end + rest);
        self.0.line = Some(line_after(&text[..span.start]));
        self.0.column = Some(text[start..span.start].chars().count() + 1);
        self.0.excerpt = (end - start <= MOST_EXCERPT_BYTES).then(|| Excerpt {
            text: text[start..end].to_owned(),
            span: span.start - start..span.end - start,
        });
        self
    }

    /// Names the line at fault, counted from 1.
    pub fn on_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Names the file at fault.
    pub fn in_file(mut self, name: &str) -> Self {
        self.0.file = Some(super::words::printable(name).replace('\n', "\\n"));
        self
    }

    /// What is wrong, without its place or options.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The options whose values are at fault.
    pub fn options(&self) -> &[Mention] {
        &self.0.options
    }

    /// The options of which any one would settle the matter.
    pub fn remedies(&self) -> &[Mention] {
        &self.0.remedies
    }

    /// The first option that is at fault, or else the first that would settle the matter.
    pub fn option(&self) -> Option<&'static str> {
        self.options().iter().chain(self.remedies()).next().map(|mention| mention.option)
    }

    /// The bytes of the text at fault.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line at fault, counted from 1 with blank lines.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The character of that line at which the fault starts, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }

    /// The text around the fault.
    pub fn excerpt(&self) -> Option<&Excerpt> {
        self.0.excerpt.as_ref()
    }

    /// The whole error in a sentence, with each option as `spell` writes it.
    pub fn spelled(&self, spell: impl Fn(&Mention) -> String) -> String {
        let Details { message, options, remedies, file, line, .. } = &*self.0;
        // Text that was typed on one line needs no line number.
        let mut text = match (file, line) {
            (Some(file), Some(line)) => format!("{file}, line {line}: "),
            (Some(file), None) => format!("{file}: "),
            (None, Some(line @ 2..)) => format!("line {line}: "),
            (None, _) => String::new(),
        };
        if !options.is_empty() {
            text += &format!("{}: ", listed(options.iter().map(&spell)));
        }
        text += message;
        if !remedies.is_empty() {
            text += &format!(": give {}", either(remedies.iter().map(&spell)));
        }
        text
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(|Mention { option, value }| match value {
            Some(value) => format!("{option}={value}"),
            None => format!("`{option}`"),
        }))
    }
}

impl std::error::Error for InputError {}
