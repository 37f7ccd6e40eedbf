//! The options that state a deal and a set of alphametics.

use std::ops::RangeInclusive;

use super::RuleSpec;
use crate::alphametic::{self, Digits, GenerateOptions, Operation, Puzzle, Rules, Theme, WordList};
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
        /// Use strings of random consonants, of which there are billions of puzzles
        random_letters: bool,
        /// How many different random letters a puzzle has, or a range such as 8..10 [default: any]
        letters: Option<RangeInclusive<usize>>,
        /// How long the random words before the = are, or a range [default: 4..6; in a product, 2..4]
        lengths: Option<RangeInclusive<usize>>,
        /// How many words stand before the =, or a range such as 2..4 [default: 2; doubly true, 2..7]
        #[option(aliases = &["factors"])]
        addends: Option<RangeInclusive<usize>>,
        /// Whether the words are added or multiplied [default: sum]
        operation: Option<Operation>,
        /// Put this word in every puzzle; may be given again
        #[option(value = "WORD")]
        include: Option<Vec<String>>,
        /// The digits that letters may stand for, such as 1..9 or 1,3,5
        #[option(value = "DIGITS")]
        digits: Option<Digits>,
        /// Let a word start with 0
        leading_zeros: bool,
        /// Let letters share a digit
        repeats: bool,
        ..rules: RuleSpec,
        ..decoding: TableDecoding,
    }
    only one of ["words", "theme", "doubly_true", "random_letters"];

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
            rules: Rules {
                digits: self.digits,
                leading_zeros: self.leading_zeros,
                repeats: self.repeats,
                ..self.rules.over(usual.rules)
            },
            random_letters: self.random_letters,
            letters: self.letters,
            lengths: self.lengths,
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
            _ if deal.random_letters => settings.set("random_letters", Given::Flag(true)),
            _ if deal.doubly_true => settings.set("doubly_true", Given::Flag(true)),
            &Words::Theme(theme) => settings.set_changed("theme", theme, Theme::default()),
            Words::File(name, _) => settings.set("words", name.as_str()),
        }
        for (name, range) in [("letters", &deal.letters), ("lengths", &deal.lengths)] {
            range.iter().for_each(|range| settings.set_changed_range(name, range, None));
        }
        settings.set_changed_range("addends", &deal.addends, Some(&usual.addends));
        settings.set_changed("operation", deal.operation, usual.operation);
        settings
            .set("include", Given::List(deal.include.iter().cloned().map(Given::Text).collect()));
        print_rules(&deal.rules, &mut settings);
        settings.set("classic", Given::Flag(deal.rules.classic));
        settings
    }
}

/// Sets the rules that bear on a puzzle's solutions, where they are not the usual ones.
pub(super) fn print_rules(rules: &Rules, settings: &mut Settings) {
    settings.set_changed("base", rules.base, Rules::default().base);
    settings.set_any("digits", rules.digits);
    settings.set("leading_zeros", Given::Flag(rules.leading_zeros));
    settings.set("repeats", Given::Flag(rules.repeats));
    settings.set("code_points", Given::Flag(rules.code_points));
}

impl Spec for SetSpec {
    type Value = Rows<Puzzle>;

    fn resolve(self, context: &mut Context) -> Result<Rows<Puzzle>, Error> {
        let (words, deal) = self.deal.resolve(context)?;
        let (selection, order) = (self.order.selection()?, &self.order.order);
        let (words, deal) =
            (words.list(), GenerateOptions { selection, ungraded: order.as_text, ..deal });
        Rows::new(order, |grade| {
            let options = GenerateOptions { grade, ..deal.clone() };
            Ok(alphametic::generate(&words, &options)?.map(super::row))
        })
    }
}
