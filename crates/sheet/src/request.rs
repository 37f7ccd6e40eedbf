//! What a sheet is to hold.

use std::ops::RangeInclusive;

use riddlekit::midend::options::Settings;
use riddlekit::{Budget, Grade, alphametic, named, network, numbers};

use crate::deal::Order;
use crate::entry::Entry;
use crate::{Boards, Error, NetworkForm, Words};

pub(crate) const MOST_PUZZLES: usize = 1000;

/// Longer instructions would crowd out the puzzles.
const MOST_INSTRUCTION_CHARACTERS: usize = 800;
const MOST_INSTRUCTION_LINES: usize = 8;

/// Versions are named by the letters.
const MOST_VERSIONS: usize = 26;

/// The family, and which of its puzzles there are to choose from. The [`Request`] has the count,
/// the grades and the seed, so those of the options are not read; a split and a shard are.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Puzzles {
    /// The 24 game, Countdown, Krypto, digit puzzles and their like.
    Numbers(numbers::GenerateOptions),
    /// Alphametics in these words.
    Alphametic(Words, alphametic::GenerateOptions),
    /// Frogs, coins, tiles, pegs, blocks and other boards.
    Board(Boards),
    /// Networks. Their grade sets their number of places, unless the options do.
    Network(network::GenerateOptions),
}

impl Puzzles {
    /// Whether they are the puzzle's own starts, which have one version and no choice of grade.
    pub(crate) fn are_classic(&self) -> bool {
        matches!(self, Self::Board(boards) if boards.is_classic)
    }

    /// How many fill a page, which may have an example too.
    pub(crate) fn page_count(&self, has_example: bool) -> usize {
        let [alone, under_example] = match self {
            // Roots and factorials take lines of their own.
            Self::Numbers(options)
                if *options.sizes.end() <= 4 && options.rules.allow.is_empty() =>
            {
                [12, 8]
            }
            Self::Numbers(_) => [8, 6],
            Self::Alphametic(..) => [6, 4],
            Self::Board(boards) => boards.page_counts(),
            Self::Network(_) => [4, 2],
        };
        if has_example { under_example } else { alone }
    }

    /// What a teacher can change, to have more puzzles.
    pub(crate) fn way_to_more(&self) -> &'static str {
        match self {
            Self::Numbers(_) => "allow more numbers or operations",
            Self::Alphametic(..) => "allow more words",
            Self::Board(boards) if boards.has_sides() => "allow more pieces",
            Self::Board(_) => "choose another board",
            Self::Network(_) => "allow more places",
        }
    }
}

/// The size of the pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    /// The width and the height, in points.
    pub(crate) fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

named!(Paper, "a size of paper", A4 = "a4", Letter = "letter");

/// What a sheet is to hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The puzzles to choose from, or the rules that those of a list are under.
    pub puzzles: Puzzles,
    /// How many puzzles each version has.
    pub count: usize,
    /// One grade, or several in equal shares. `None` takes the puzzles as they come. Either way
    /// they run from the easiest.
    pub grades: Option<RangeInclusive<Grade>>,
    /// Which puzzles to deal.
    pub seed: u64,
    /// Whether the puzzles of a list run from the easiest, and not in the list's order.
    pub sorts_list: bool,
    /// How many sheets to make, from 1 to 26. They share no puzzle, and are equally hard.
    pub versions: usize,
    /// The size of the pages.
    pub paper: Paper,
    /// The title, in place of the game's name.
    pub title: Option<String>,
    /// The rules in the teacher's words, in place of the sheet's own. It may have several lines.
    pub instructions: Option<String>,
    /// Whether the key explains each solution.
    pub is_worked: bool,
    /// Whether the pupils' page opens with one more easy puzzle, solved with its working.
    pub has_example: bool,
    /// How many letters of each alphametic have their digits filled in. Two are always left.
    pub starters: usize,
    /// The algorithm that pupils are to use on a network, and whose working the key has.
    pub method: Option<network::Method>,
    /// The place at which Prim's algorithm starts, in place of each network's first.
    pub start: Option<String>,
    /// How networks are set. By default a file that is a matrix stays one, and the rest are drawn.
    pub network_form: Option<NetworkForm>,
    /// The most puzzles over all versions, for a host that can take fewer than others.
    #[doc(hidden)]
    pub most_puzzles: usize,
    /// The options that its files are read with.
    pub(crate) reading: Settings,
    /// Whether nobody asked for the count, so that a small deal may give fewer.
    pub(crate) takes_fewer: bool,
}

impl Request {
    /// One A4 page of these puzzles, of any grade.
    pub fn new(puzzles: Puzzles) -> Self {
        let count = puzzles.page_count(false);
        let paper = Paper::default();
        Self {
            puzzles,
            count,
            grades: None,
            seed: 0,
            sorts_list: false,
            versions: 1,
            paper,
            title: None,
            instructions: None,
            is_worked: false,
            has_example: false,
            starters: 0,
            method: None,
            start: None,
            network_form: None,
            most_puzzles: MOST_PUZZLES,
            reading: Settings::default(),
            takes_fewer: false,
        }
    }

    pub(crate) fn deal(&self, order: Order, budget: &Budget) -> Result<Vec<Entry>, Error> {
        match &self.puzzles {
            Puzzles::Numbers(options) => crate::numbers::deal(options, order, budget),
            Puzzles::Alphametic(words, options) => {
                crate::alphametic::deal(words, options, order, budget)
            }
            Puzzles::Board(boards) => crate::board::deal(boards, order, budget),
            Puzzles::Network(options) => crate::network::deal(options, self, order, budget),
        }
    }

    /// Puzzles that could be the example on a sheet that has this question.
    pub(crate) fn examples(
        &self,
        question: &Entry,
        order: Order,
        budget: &Budget,
    ) -> Result<Vec<Entry>, Error> {
        match &self.puzzles {
            Puzzles::Board(boards) => crate::board::examples(boards, question, order, budget),
            // A short list of words may have no easy sum to spare.
            Puzzles::Alphametic(Words::File(..), options) => {
                let mut pool = self.deal(order, budget)?;
                if pool.len() < order.count {
                    let everyday = Words::Theme(alphametic::Theme::Everyday);
                    pool.extend(crate::alphametic::deal(&everyday, options, order, budget)?);
                }
                Ok(pool)
            }
            // Most easy hands have spare numbers, and an example is better without.
            Puzzles::Numbers(_) => self.deal(Order { count: 5 * order.count, ..order }, budget),
            // An example's places have other names than a teacher's own.
            _ => Self { start: None, ..self.clone() }.deal(order, budget),
        }
    }

    /// Refuses what no sheet of `count` puzzles a version can have.
    pub(crate) fn check(&self, count: usize) -> Result<(), Error> {
        let is_plain = |title: &str| !title.trim().is_empty() && !title.contains(char::is_control);
        let is_brief = |text: &str| {
            text.chars().count() <= MOST_INSTRUCTION_CHARACTERS
                && text.lines().count() <= MOST_INSTRUCTION_LINES
                && is_plain(&text.lines().collect::<String>())
        };
        Err(Error::Invalid(if !(1..=MOST_VERSIONS).contains(&self.versions) {
            format!("a sheet has from 1 to {MOST_VERSIONS} versions")
        } else if !(1..=self.most_puzzles).contains(&count.saturating_mul(self.versions)) {
            format!("a sheet has from 1 to {} puzzles, over all its versions", self.most_puzzles)
        } else if self.grades.as_ref().is_some_and(RangeInclusive::is_empty) {
            "put the easier grade first".to_owned()
        } else if !self.title.as_deref().is_none_or(is_plain) {
            "the title must be one line of text".to_owned()
        } else if !self.instructions.as_deref().is_none_or(is_brief) {
            format!(
                "the instructions must be plain text, of 1 to {MOST_INSTRUCTION_CHARACTERS} characters on at most {MOST_INSTRUCTION_LINES} lines"
            )
        } else if self.puzzles.are_classic() && (self.versions > 1 || self.grades.is_some()) {
            "classic starts have one version, and no choice of grade".to_owned()
        } else if self.starters > 0 && !matches!(self.puzzles, Puzzles::Alphametic(..)) {
            "only alphametics have starter digits".to_owned()
        } else {
            return Ok(());
        }))
    }

    pub(crate) fn title(&self, entries: &[Vec<Entry>]) -> String {
        self.title.clone().unwrap_or_else(|| match &self.puzzles {
            Puzzles::Numbers(options) => crate::numbers::title(options, entries),
            Puzzles::Alphametic(..) => "Alphametics".to_owned(),
            Puzzles::Board(_) => crate::board::title(entries),
            Puzzles::Network(_) => crate::network::title(self.method).to_owned(),
        })
    }
}
