//! The options that state a deal and a set of alphametics.

use std::ops::RangeInclusive;

use super::RuleSpec;
use crate::alphametic::{self, GenerateOptions, Operation, Puzzle, Theme, WordList};
use crate::base::budget::Meter;
use crate::base::text::quoted;
use crate::base::words::grouped;
use crate::midend::options::{Given, MixedOrder, Setting, Settings, Shape, TableDecoding};
use crate::midend::{Context, Document, Error, Rows, Spec};
use crate::{InputError, choices, options};

const MOST_LIST_BYTES: usize = 64 << 20;

/// About what each byte of a list takes, once its words are indexed.
const MEMORY_A_BYTE: usize = 32;

options! {
    /// Which puzzles there are to choose from.
    pub struct DealSpec {
        /// A list of words, separated by lines, spaces or commas
        words: Option<WordSource>,
        /// A built-in list [default: everyday]
        theme: Option<Theme>,
        /// Use English numbers that are true as they read too, as in FORTY+TEN+TEN=SIXTY
        doubly_true: bool,
        /// How many words stand before the =, or a range such as 2..4 [default: 2; doubly true, 2..7]
        #[option(aliases = &["factors"])]
        addends: Option<RangeInclusive<usize>>,
        /// Whether the words are added or multiplied [default: sum]
        operation: Option<Operation>,
        /// Put this word in every puzzle; may be given again
        #[option(value = "WORD")]
        include: Option<Vec<String>>,
        ..rules: RuleSpec,
        ..decoding: TableDecoding,
    }
    only one of ["words", "theme", "doubly_true"];

    pub struct SetSpec {
        ..deal: DealSpec,
        ..order: MixedOrder,
    }
}

choices!(Theme, Operation);

/// The name of a file of words or, from a host that has lists, the words themselves.
#[derive(Clone, Debug)]
pub enum WordSource {
    File(String),
    Listed(String),
}

impl Setting for WordSource {
    const SHAPE: Shape = Shape::File;
    const VALUE_NAME: &str = "FILE";

    fn read(given: &Given) -> Result<Self, InputError> {
        match given {
            Given::List(_) => given.joined("\n").map(Self::Listed),
            name => String::read(name).map(Self::File),
        }
    }
}

/// The words that alphametics are made of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Words {
    /// A built-in list.
    Theme(Theme),
    /// The name of a file, and its words.
    File(String, WordList),
}

impl Words {
    pub fn list(&self) -> WordList {
        match self {
            &Self::Theme(theme) => theme.into(),
            Self::File(_, list) => list.clone(),
        }
    }
}

impl Spec for DealSpec {
    type Value = (Words, GenerateOptions);

    fn resolve(self, context: &mut Context) -> Result<Self::Value, Error> {
        let words = match self.words {
            None => Words::Theme(self.theme.unwrap_or_default()),
            Some(WordSource::Listed(text)) => {
                let label = "the list".to_owned();
                Words::File(label.clone(), word_list(&Document { label, text }, context)?)
            }
            Some(WordSource::File(name)) => {
                let file = context.read(&name, &self.decoding.options(), MOST_LIST_BYTES)?;
                Words::File(name, word_list(&file, context)?)
            }
        };
        let usual = usual_deal(self.doubly_true);
        let options = GenerateOptions {
            addends: self.addends.unwrap_or(usual.addends),
            operation: self.operation.unwrap_or(usual.operation),
            rules: self.rules.over(usual.rules),
            include: self.include.unwrap_or(usual.include),
            ..usual
        };
        Ok((words, options))
    }
}

fn usual_deal(is_doubly_true: bool) -> GenerateOptions {
    if is_doubly_true { GenerateOptions::doubly_true() } else { GenerateOptions::default() }
}

fn word_list(file: &Document, context: &mut Context) -> Result<WordList, Error> {
    Meter::new(context.budget).claim(file.text.len() * MEMORY_A_BYTE)?;
    let list = WordList::read(&file.text).map_err(|error| file.locate(error))?;
    context.note_reading(Some(&file.label), list.reading());
    if let [(line, entry), others @ ..] = list.skipped() {
        let more = match others.len() {
            0 => String::new(),
            count => format!(", with {} more", grouped(count)),
        };
        let (label, entry) = (&file.label, quoted(entry));
        let warning =
            format!("{label}, line {line}: {entry} is not all letters, and is left out{more}");
        context.notes.warnings.push(warning);
    }
    if list.words().len() == 0 {
        return Err(InputError::new(format!("{} has no words", file.label)).into());
    }
    Ok(list)
}

impl DealSpec {
    /// The settings that make this deal.
    pub fn print(words: &Words, deal: &GenerateOptions) -> Settings {
        let (usual, mut settings) = (usual_deal(deal.doubly_true), Settings::default());
        match words {
            _ if deal.doubly_true => settings.set("doubly_true", Given::Flag(true)),
            &Words::Theme(theme) => settings.set_changed("theme", theme, Theme::default()),
            Words::File(name, _) => settings.set("words", name.as_str()),
        }
        settings.set_changed_range("addends", &deal.addends, Some(&usual.addends));
        settings.set_changed("operation", deal.operation, usual.operation);
        settings
            .set("include", Given::List(deal.include.iter().cloned().map(Given::Text).collect()));
        settings.set_changed("base", deal.rules.base, usual.rules.base);
        settings.set("classic", Given::Flag(deal.rules.classic));
        settings
    }
}

impl Spec for SetSpec {
    type Value = Rows<Puzzle>;

    fn resolve(self, context: &mut Context) -> Result<Rows<Puzzle>, Error> {
        let (words, deal) = self.deal.resolve(context)?;
        let (grade, selection) = (self.order.order.grade, self.order.selection()?);
        let sums = alphametic::generate(
            &words.list(),
            &GenerateOptions { grade, selection, ungraded: self.order.order.as_text, ..deal },
        )?;
        Ok(Rows::new(sums, &selection, super::row))
    }
}
