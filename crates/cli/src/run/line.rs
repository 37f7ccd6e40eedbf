//! Reading one line of a batch: a JSON object, or words as on the command line.

use clap::Command;
use riddlekit::InputError;
use riddlekit::midend::options::{Description, Settings, Shape};
use serde_json::{Map, Value};

use super::flags;
use crate::terminal::failure::without_usage;

/// The keys by which a user knows a line. Its result repeats them.
const CARRIED: [&str; 2] = ["name", "id"];

/// What a line has beside its options.
#[derive(Default)]
pub struct Extras {
    /// Its name and its id, as they were given.
    pub carried: Map<String, Value>,
    /// Data sets have columns of their own, so JSON keys that are not options are only noted.
    pub ignored: Vec<String>,
}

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

    /// What a line asks for. Its extras are found even if its options are at fault.
    pub fn read(&mut self, line: &str, extras: &mut Extras) -> Result<Settings, InputError> {
        let line = line.trim();
        let own = if line.starts_with('{') {
            self.read_json(line, extras)?
        } else if self.has_options(line) || line.contains(['\'', '"']) {
            self.read_words(line, extras)?
        } else {
            self.description.positional().map(|option| (option.name, line)).into_iter().collect()
        };
        Ok(own.over(self.defaults, self.description))
    }

    fn read_json(&self, line: &str, extras: &mut Extras) -> Result<Settings, InputError> {
        let mut object: Map<_, _> = serde_json::from_str(line).map_err(bad_json)?;
        object.retain(|key, value| {
            let carried = CARRIED.into_iter().find(|name| key.trim().eq_ignore_ascii_case(name));
            extras.carried.extend(carried.map(|name| (name.to_owned(), value.clone())));
            carried != Some("name")
        });
        let is_generated = object.contains_key("generator");
        let (mut settings, unknown) = self.description.read_json(object)?;
        extras.ignored.extend(unknown);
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

    fn read_words(&mut self, line: &str, extras: &mut Extras) -> Result<Settings, InputError> {
        let words =
            shlex::split(line).ok_or_else(|| InputError::new("a quotation mark has no partner"))?;
        let words = self.without_carried(words, &mut extras.carried)?;
        let parser = self.parser.get_or_insert_with(|| {
            let arguments = flags::arguments(self.description);
            Command::new("batch").no_binary_name(true).disable_help_flag(true).args(arguments)
        });
        let matches =
            parser.try_get_matches_from_mut(words).map_err(|error| without_usage(&error))?;
        let mut settings = flags::settings(self.description, &matches);
        if let Some(id) = extras.carried.get("id") {
            self.description.take_id(id.clone().into(), &mut settings);
        }
        Ok(settings)
    }

    /// Takes `--name` and `--id` out of the words, before any other word can be refused.
    fn without_carried(
        &self,
        words: Vec<String>,
        carried: &mut Map<String, Value>,
    ) -> Result<Vec<String>, InputError> {
        let (mut words, mut rest) = (words.into_iter(), Vec::new());
        while let Some(word) = words.next() {
            let option = word.strip_prefix("--").unwrap_or_default();
            let (name, value) =
                option.split_once('=').map_or((option, None), |(name, value)| (name, Some(value)));
            if let Some(name) = CARRIED.into_iter().find(|known| *known == name) {
                let value = value.map(str::to_owned).or_else(|| words.next());
                let value =
                    value.ok_or_else(|| InputError::new("a value is missing").about(name))?;
                carried.insert(name.to_owned(), value.into());
                continue;
            }
            // The value of such an option may start with dashes.
            let is_signed =
                self.description.find(option).is_some_and(|option| option.shape == Shape::Signed);
            let literal_words = if word == "--" { usize::MAX } else { usize::from(is_signed) };
            rest.push(word);
            rest.extend(words.by_ref().take(literal_words));
        }
        Ok(rest)
    }
}

pub fn bad_json(error: serde_json::Error) -> InputError {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    InputError::new(format!("bad JSON at column {}: {cause}", error.column()))
}
