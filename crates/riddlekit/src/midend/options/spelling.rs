//! Settings as they are typed on a command line, for a sheet's footer and the lines of a set.

use std::fmt;

use super::{Given, Settings};

/// An option's name on a command line: `--max-memory`, or `-n`.
pub fn flag(name: &str) -> String {
    let dashes = if name.len() == 1 { "-" } else { "--" };
    format!("{dashes}{}", name.replace('_', "-"))
}

/// A word as a POSIX shell reads it. Double quotes are used where they do as well, since Windows
/// reads those too.
pub fn shell_quoted(word: &str) -> String {
    let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || "+-./_".contains(symbol);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else if word.contains(['"', '$', '`', '\\', '!']) {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else {
        format!("\"{word}\"")
    }
}

/// An option with its value, which stay together on a line.
#[derive(Clone, Debug)]
pub struct Phrase {
    /// What stands before the value, such as `--seed `.
    pub lead: String,
    /// Without quotes.
    pub value: String,
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.lead, shell_quoted(&self.value))
    }
}

impl Settings {
    /// A phrase for each value, and for each flag that is on.
    pub fn phrases(&self) -> Vec<Phrase> {
        let mut phrases = Vec::new();
        for (name, given) in self.iter() {
            if let &Given::Flag(is_on) = given {
                phrases.extend(is_on.then(|| Phrase { lead: String::new(), value: flag(name) }));
                continue;
            }
            for value in given.items().iter().flat_map(Given::text) {
                let joint = if value.starts_with('-') && value != "-" { '=' } else { ' ' };
                phrases
                    .push(Phrase { lead: format!("{}{joint}", flag(name)), value: value.into() });
            }
        }
        phrases
    }
}
