//! The engine inside the browser page. A request is a verb's name and its settings, and the reply is
//! that verb's result. No result depends on an earlier request, so the page may end a busy worker at
//! any time.

mod answer;
mod exports;
mod print;
mod tree;
#[cfg(all(test, feature = "typescript"))]
mod typescript;

use std::collections::BTreeMap;

use riddlekit::encoding::{self, Decoded, FileError, FileOptions};
use riddlekit::midend::options::{Description, Options, Settings};
use riddlekit::midend::play::{self, Open};
use riddlekit::midend::{self, Files, Grade, Verb};
use riddlekit::{Budget, InputError, alphametic, board, numbers};
use riddlekit_sheet::{BoardSpec, Deal, SheetOptions};
use serde::Deserialize;

use crate::answer::written;

/// A tablet ends a tab that takes much more.
const MOST_MEMORY: u64 = 400 << 20;
const MOST_FILE_BYTES: usize = 64 << 20;

#[derive(Deserialize)]
struct Request {
    verb: String,
    settings: BTreeMap<String, serde_json::Value>,
    /// The lists of a sheet.
    #[serde(default)]
    typed: Vec<print::Typed>,
}

/// One request, with the bytes of the file that it may name.
struct Call<'a> {
    request: Request,
    file: &'a [u8],
    budget: Budget,
}

fn respond(request: &[u8], file: &[u8]) -> String {
    let request = serde_json::from_slice(request).expect("the page writes its requests as JSON");
    let call = Call { request, file, budget: Budget::default().with_memory(MOST_MEMORY) };
    match call.request.verb.as_str() {
        "numbers solve" => call.verb::<midend::numbers::Solve>(),
        "numbers explain" => call.verb::<midend::numbers::Explain>(),
        "numbers grade" => call.verb::<Grade<numbers::Puzzle>>(),
        "numbers open" => call.verb::<Open<numbers::Puzzle>>(),
        "numbers sheet" => call.sheet::<midend::numbers::DealSpec>(),
        "alphametic solve" => call.verb::<midend::alphametic::Solve>(),
        "alphametic explain" => call.verb::<midend::alphametic::Explain>(),
        "alphametic grade" => call.verb::<Grade<alphametic::Puzzle>>(),
        "alphametic open" => call.verb::<Open<alphametic::Puzzle>>(),
        "alphametic sheet" => call.sheet::<midend::alphametic::DealSpec>(),
        "board solve" => call.verb::<midend::board::Solve>(),
        "board open" => call.verb::<Open<board::Puzzle>>(),
        "board sheet" => call.sheet::<BoardSpec>(),
        "network tree" => call.verb::<tree::Present>(),
        "network sheet" => call.sheet::<midend::network::DealSpec>(),
        "play deal" => call.verb::<play::Deal>(),
        "play look" => call.verb::<play::Look>(),
        "play hint" => call.verb::<play::Hint>(),
        "play show" => call.verb::<play::Show>(),
        "play solution" => call.verb::<play::Reveal>(),
        "file text" => call.verb::<tree::Echo>(),
        other => written::<()>(Err(InputError::new(format!("there is no verb {other}")).into())),
    }
}

impl Call<'_> {
    /// The settings that a verb takes. One form serves several verbs, and a blank field gives nothing.
    fn settings(&self, description: &Description) -> Settings {
        let is_blank =
            |value: &serde_json::Value| value.as_str().is_some_and(|text| text.trim().is_empty());
        let given = self.request.settings.iter().filter(|(_, value)| !is_blank(value));
        given
            .filter_map(|(name, value)| Some((description.find(name)?.name, value.clone())))
            .collect()
    }

    fn verb<V: Verb>(&self) -> String {
        written(midend::call::<V>(&self.settings(&midend::describe::<V>()), self, &self.budget))
    }

    fn sheet<D: Deal>(&self) -> String {
        let settings = self.settings(&SheetOptions::<D>::description());
        let budget = self.budget.clone().with_progress(exports::report);
        written(print::sheet::<D>(&settings, &self.request.typed, &budget))
    }
}

impl Files for Call<'_> {
    fn read(
        &self,
        _: &str,
        options: &FileOptions,
        most_bytes: usize,
    ) -> Result<Decoded, FileError> {
        encoding::read(self.file, options, most_bytes.min(MOST_FILE_BYTES)).map_err(|error| match error {
            FileError::TooLong if most_bytes > MOST_FILE_BYTES => FileError::Invalid(InputError::new(
                "it is longer than 64 MB, and only the riddlekit command reads larger files",
            )),
            other => other,
        })
    }
}
