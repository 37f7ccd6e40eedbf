//! What the page needs to know of a text before it is read as a network, and even if it cannot be.

use riddlekit::midend::network::ReadSpec;
use riddlekit::midend::options::{FileName, Lines};
use riddlekit::midend::{Context, Error, Outcome, Verb};
use riddlekit::network::{self, Network, Puzzle};
use riddlekit::{Limit, Status, options, views};

/// A file up to this size goes back to the page as text, where a link can hold it.
const MOST_ECHOED_BYTES: usize = 8000;

options! {
    pub struct Echo {
        /// The file
        file: Option<FileName>,
        /// The text, in place of a file
        routes: Option<Lines>,
        ..reading: ReadSpec,
    }
}

views! {
    pub struct Echoed {
        pub text: Option<String>,
        /// What the options for columns could name.
        pub columns: Vec<Column>,
        /// Whether only the cost can be chosen among them.
        pub are_attributes: bool,
    }

    pub struct Column {
        pub key: String,
        pub label: String,
    }
}

impl Outcome for Echoed {
    fn status(&self) -> Status {
        Status::Solved
    }
}

impl Verb for Echo {
    type Spec = ();
    type Outcome = Echoed;

    fn run(&self, (): &(), context: &mut Context) -> Result<Echoed, Error> {
        let text = match &self.file {
            Some(FileName(name)) => {
                let decoding = self.reading.decoding.options();
                context.read_within(name, &decoding, context.memory())?.ok_or(Limit::Memory)?.text
            }
            None => self.routes.clone().map(String::from).unwrap_or_default(),
        };
        let table = if Puzzle::is_id(&text) { "" } else { &text };
        let outline = Network::outline(table, &self.reading.options(), context.budget);
        let column = |network::Column { key, label }| Column { key, label };
        Ok(Echoed {
            columns: outline.columns.into_iter().map(column).collect(),
            are_attributes: outline.are_attributes,
            text: Some(text).filter(|text| text.len() <= MOST_ECHOED_BYTES),
        })
    }
}
