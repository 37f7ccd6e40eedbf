//! Reading one line of a batch: a JSON object, or words as on the command line.

use clap::Command;
use riddlekit::InputError;
use riddlekit::midend::options::{Description, Settings};

use super::flags;
use crate::terminal::failure::without_usage;

pub struct LineReader<'a> {
    description: &'a Description,
    defaults: &'a Settings,
    /// Most batches have no line with options, and never need it.
    parser: Option<Command>,
}

impl<'a> LineReader<'a> {
    pub fn new(description: &'a Description, defaults: &'a Settings) -> Self {
        Self { description, defaults, parser: None }
    }

    /// What a line asks for. Data sets have columns of their own, so JSON keys that are not
    /// options are only noted in `ignored`.
    pub fn read(&mut self, line: &str, ignored: &mut Vec<String>) -> Result<Settings, InputError> {
        let line = line.trim();
        let own = if line.starts_with('{') {
            self.read_json(line, ignored)?
        } else if self.has_options(line) || line.contains(['\'', '"']) {
            self.read_words(line)?
        } else {
            self.description.positional().map(|option| (option.name, line)).into_iter().collect()
        };
        Ok(own.over(self.defaults, self.description))
    }

    fn read_json(&self, line: &str, ignored: &mut Vec<String>) -> Result<Settings, InputError> {
        let object: serde_json::Map<_, _> = serde_json::from_str(line).map_err(bad_json)?;
        let is_generated = object.contains_key("generator");
        let (mut settings, unknown) = self.description.read_json(object)?;
        ignored.extend(unknown);
        // The file that a board's row was made from may have moved since, or been standard input.
        if is_generated && self.defaults.has("file") {
            settings.remove("file");
        }
        Ok(settings)
    }

    fn has_options(&self, line: &str) -> bool {
        let shorts = || self.description.options.iter().filter_map(|option| option.short);
        let is_short = |word: &str| shorts().any(|short| word.chars().eq(['-', short]));
        line.contains('-') && (line.contains("--") || line.split(' ').any(is_short))
    }

    fn read_words(&mut self, line: &str) -> Result<Settings, InputError> {
        let words =
            shlex::split(line).ok_or_else(|| InputError::new("a quotation mark has no partner"))?;
        let parser = self.parser.get_or_insert_with(|| {
            let arguments = flags::arguments(self.description);
            Command::new("batch").no_binary_name(true).disable_help_flag(true).args(arguments)
        });
        let matches =
            parser.try_get_matches_from_mut(words).map_err(|error| without_usage(&error))?;
        Ok(flags::settings(self.description, &matches))
    }
}

pub fn bad_json(error: serde_json::Error) -> InputError {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    InputError::new(format!("bad JSON at column {}: {cause}", error.column()))
}
