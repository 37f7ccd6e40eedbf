//! The pages of the sheet that `riddlekit sheet` makes.

use std::cell::RefCell;

use riddlekit::encoding::{self, Decoded, FileError, FileOptions};
use riddlekit::midend::options::Settings;
use riddlekit::midend::{Context, Error, Files, Reply};
use riddlekit::{Budget, InputError, views};
use riddlekit_sheet::{Deal, Press, Request, is_in_font};
use serde::Deserialize;

use crate::answer::Refusal;

/// More would keep the browser busy for seconds while it draws them.
const MOST_PUZZLES: usize = 120;

thread_local! {
    /// It keeps the last deal, so that a new title needs only new pages.
    static PRESS: RefCell<Press> = RefCell::default();
}

views! {
    pub struct Pages {
        /// As SVG. The keys come last.
        pub pages: Vec<String>,
        pub key_pages: usize,
        /// Each line of a list that is unfit for a sheet. With any, there are no pages.
        pub unfit: Vec<Refusal>,
    }
}

/// What was typed into a field, which stands in for a file that an option names.
#[derive(Deserialize)]
pub struct Typed {
    name: String,
    /// That of the field, for messages.
    label: String,
    text: String,
}

struct TypedFiles<'a>(&'a [Typed]);

impl TypedFiles<'_> {
    fn find(&self, name: &str) -> Option<&Typed> {
        self.0.iter().find(|typed| typed.name == name)
    }

    /// The error with the whole line that it is about, since a text box does not number its lines.
    fn quoting(&self, error: InputError) -> InputError {
        let typed = self.0.iter().find(|typed| error.file() == Some(&typed.label));
        let Some((Typed { text, .. }, line)) = typed.zip(error.line()) else { return error };
        let mut lines = text.split('\n');
        let start: usize = lines.by_ref().take(line - 1).map(|above| above.len() + 1).sum();
        error.at(start..start + lines.next().map_or(0, str::len)).within(text)
    }
}

impl Files for TypedFiles<'_> {
    fn read(
        &self,
        name: &str,
        options: &FileOptions,
        most_bytes: usize,
    ) -> Result<Decoded, FileError> {
        let text = self.find(name).map_or("", |typed| &typed.text);
        encoding::read(text.as_bytes(), options, most_bytes)
    }

    fn label(&self, name: &str) -> String {
        self.find(name).map_or(name, |typed| &typed.label).to_owned()
    }
}

pub fn sheet<D: Deal>(
    settings: &Settings,
    typed: &[Typed],
    budget: &Budget,
) -> Result<Reply<Pages>, Error> {
    let files = TypedFiles(typed);
    let mut context = Context::new(&files, budget);
    let (mut request, source) =
        Request::read::<D>(settings, 0, &mut context).map_err(|error| match error {
            Error::Invalid(error) => files.quoting(error).into(),
            stopped => stopped,
        })?;
    request.most_puzzles = MOST_PUZZLES;
    require_font(&request)?;
    let mut notes = context.notes;
    let outcome = match PRESS.with_borrow_mut(|press| press.sheet(&request, &source, budget)) {
        Ok(sheet) => {
            notes.warnings.extend(sheet.warnings().iter().map(InputError::to_string));
            Pages { pages: sheet.svg_pages(), key_pages: sheet.key_pages(), unfit: Vec::new() }
        }
        Err(riddlekit_sheet::Error::Refused(faults)) => {
            let unfit = faults.into_iter().map(|fault| Refusal::from(&files.quoting(fault)));
            Pages { pages: Vec::new(), key_pages: 0, unfit: unfit.collect() }
        }
        Err(riddlekit_sheet::Error::Stopped(limit)) => return Err(limit.into()),
        Err(riddlekit_sheet::Error::Input(error)) => return Err(error.into()),
        Err(other) => return Err(InputError::new(other.to_string()).into()),
    };
    Ok(Reply { outcome, notes })
}

/// The layout knows the widths of no other characters, and the key's command would refuse them.
fn require_font(request: &Request) -> Result<(), InputError> {
    for (option, text) in [("title", &request.title), ("instructions", &request.instructions)] {
        let mut symbols = text.iter().flat_map(|text| text.lines()).flat_map(str::chars);
        if let Some(odd) = symbols.find(|&symbol| !is_in_font(symbol)) {
            let odd = if odd == '\t' { "the tab".to_owned() } else { format!("`{odd}`") };
            let message =
                format!("a sheet has only Latin, Greek and Cyrillic letters: take out {odd}");
            return Err(InputError::new(message).about(option));
        }
    }
    Ok(())
}
