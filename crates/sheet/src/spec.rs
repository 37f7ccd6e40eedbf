//! The options of a sheet, which every host fills.

use std::ops::RangeInclusive;

use riddlekit::midend::options::{FileName, Options, Part, Settings, TableDecoding};
use riddlekit::midend::{self, Context, Spec, alphametic, network, numbers};
use riddlekit::network::Method;
use riddlekit::numbers::parse_hand;
use riddlekit::{Grade, InputError, Number, Selection, choices, options};

use crate::{BoardSpec, Boards, List, NetworkForm, Paper, Puzzles, Request};

const MOST_LIST_BYTES: usize = 1 << 20;

/// The options that choose among puzzles, in every family. A teacher's list leaves no choice.
const DEALING: [&str; 6] = ["n", "grade", "seed", "split", "shard", "generator"];

/// A table has one hand and every target, in one version.
const NOT_FOR_TABLES: [&str; 7] =
    ["list", "rising", "versions", "pool", "size", "worked", "example"];

/// The targets of a table in a game that always has the same one.
const TABLE_TARGETS: RangeInclusive<i64> = 1..=100;

options! {
    /// What sheets of every family take.
    pub struct SheetSpec {
        /// How many puzzles [default: a page of them]
        #[option(short = 'n')]
        n: Option<usize>,
        /// One of easy, medium, hard and expert, or a range such as easy..hard in equal shares
        grade: Option<RangeInclusive<Grade>>,
        /// Rise from easy to expert down the page; of a list, put the easiest first
        rising: bool,
        /// Which puzzles to deal [default: new ones each time]
        #[option(value = "S")]
        seed: Option<u64>,
        /// Take your own puzzles, one a line; or networks, one a file
        list: Option<Vec<FileName>>,
        /// Make this many sheets that are equally hard and share no puzzle [default: 1]
        versions: Option<usize>,
        /// The size of the pages [default: a4]
        paper: Option<Paper>,
        /// The title [default: the game's name]
        title: Option<String>,
        /// Your own wording of the rules, for the top of the page
        instructions: Option<String>,
        /// Explain each solution in the key
        worked: bool,
        /// Open the pupils' page with one more easy puzzle, solved step by step
        example: bool,
        ..part: Part,
        ..decoding: TableDecoding,
    }

    pub struct StarterSpec {
        /// Fill in the digits of this many letters, those that help most; two letters are always left
        starters: Option<usize>,
    }

    pub struct NetworkSpec {
        /// Ask for this algorithm, and put its working in the key
        method: Option<Method>,
        /// The place at which Prim's algorithm starts [default: each network's first]
        #[option(value = "PLACE")]
        start: Option<String>,
        /// How to set each network [default: as a drawing, unless its file is a matrix]
        form: Option<NetworkForm>,
    }

    pub struct TableSpec {
        /// Print one hand with a line for each target [default targets: the game's range, or 1..100]
        table: bool,
        /// The hand of a table
        #[option(value = "NUMBER", place = Place::Positional)]
        numbers: Option<String>,
    }
}

choices!(Paper);

impl TableSpec {
    /// The hand, if a table is asked for.
    fn hand(settings: &Settings) -> Result<Option<Vec<Number>>, InputError> {
        for other in DEALING.iter().chain(&NOT_FOR_TABLES) {
            settings.require_one_at_most(&["table", other])?;
        }
        match Self::read(settings)? {
            Self { table: false, numbers: None } => Ok(None),
            Self { table: false, .. } => {
                Err(InputError::new("only a table has one hand").give_as("table", true))
            }
            Self { numbers: None, .. } => {
                Err(InputError::new("it needs a hand, such as 4 4 4 4").about("table"))
            }
            Self { numbers: Some(hand), .. } => parse_hand(&hand).map(Some),
        }
    }
}

/// Where a sheet's puzzles come from.
pub enum Source {
    Deal,
    Lists(Vec<List>),
    Table(Vec<Number>),
}

impl Source {
    pub(crate) fn lists(&self) -> &[List] {
        match self {
            Self::Lists(lists) => lists,
            Self::Deal | Self::Table(_) => &[],
        }
    }
}

/// All the options of a sheet of one family.
pub type SheetOptions<D> = (SheetSpec, (D, (<D as Deal>::Reading, <D as Deal>::Page)));

/// The options that say which puzzles of a family a sheet may have.
pub trait Deal: Options {
    /// The options that say how to read a list, beyond its encoding.
    type Reading: Options;

    /// The options for the page that only this family has.
    type Page: Options;

    /// Those of its own options that mean nothing beside a list.
    const DEALING: &[&str];

    /// The puzzles to choose from, in this part of all puzzles.
    fn puzzles(
        self,
        settings: &Settings,
        selection: Selection,
        context: &mut Context,
    ) -> Result<Puzzles, midend::Error>;
}

impl Deal for numbers::DealSpec {
    type Reading = ();
    type Page = TableSpec;
    const DEALING: &[&str] = &[];

    fn puzzles(
        self,
        _: &Settings,
        selection: Selection,
        context: &mut Context,
    ) -> Result<Puzzles, midend::Error> {
        let mut deal = self.resolve(context)?;
        deal.selection = selection;
        Ok(Puzzles::Numbers(deal))
    }
}

impl Deal for alphametic::DealSpec {
    type Reading = ();
    type Page = StarterSpec;
    const DEALING: &[&str] = &[
        "words",
        "theme",
        "doubly_true",
        "random_letters",
        "letters",
        "lengths",
        "addends",
        "operation",
        "include",
    ];

    fn puzzles(
        self,
        _: &Settings,
        selection: Selection,
        context: &mut Context,
    ) -> Result<Puzzles, midend::Error> {
        let (words, mut deal) = self.resolve(context)?;
        deal.selection = selection;
        Ok(Puzzles::Alphametic(words, deal))
    }
}

impl Deal for BoardSpec {
    type Reading = ();
    type Page = ();
    const DEALING: &[&str] = &["start", "moves", "classic"];

    fn puzzles(
        self,
        settings: &Settings,
        selection: Selection,
        context: &mut Context,
    ) -> Result<Puzzles, midend::Error> {
        let mut boards = Boards::read(self, settings, context)?;
        boards.selection = selection;
        Ok(Puzzles::Board(boards))
    }
}

impl Deal for network::DealSpec {
    type Reading = network::ReadSpec;
    type Page = NetworkSpec;
    const DEALING: &[&str] = &["places", "routes"];

    fn puzzles(
        self,
        _: &Settings,
        selection: Selection,
        context: &mut Context,
    ) -> Result<Puzzles, midend::Error> {
        let mut deal = self.resolve(context)?;
        deal.selection = selection;
        Ok(Puzzles::Network(deal))
    }
}

impl Request {
    /// The request that a user's settings make, and where its puzzles come from. `seed` stands in
    /// for one that is not given.
    #[doc(hidden)]
    pub fn read<D: Deal>(
        settings: &Settings,
        seed: u64,
        context: &mut Context,
    ) -> Result<(Self, Source), midend::Error> {
        for dealing in DEALING.iter().chain(D::DEALING) {
            settings.require_one_at_most(&["list", dealing])?;
        }
        let (sheet, (deal, _)) = <(SheetSpec, (D, D::Reading))>::read(settings)?;
        let hand = TableSpec::hand(settings)?;
        let mut usual = Self::new(deal.puzzles(settings, sheet.part.selection()?, context)?);
        if let Puzzles::Numbers(deal) = &mut usual.puzzles
            && hand.is_some()
            && !settings.has("targets")
            && deal.targets.start() == deal.targets.end()
        {
            deal.targets = TABLE_TARGETS;
        }
        let page_count = usual.puzzles.page_count(sheet.example);
        if let Puzzles::Board(boards) = &mut usual.puzzles
            && sheet.example
        {
            boards.make_way_for_example();
        }
        // Classic starts rise of themselves.
        let takes_all_grades = sheet.rising && !usual.puzzles.are_classic();
        let grades = sheet.grade.or(takes_all_grades.then_some(Grade::Easy..=Grade::Expert));
        // Each grade has a puzzle, even if that takes a second page.
        let is_wanted = |grade: &&Grade| grades.as_ref().is_some_and(|range| range.contains(grade));
        let count = sheet.n.unwrap_or(page_count.max(Grade::ALL.iter().filter(is_wanted).count()));
        let reading = settings.only::<(TableDecoding, D::Reading)>();

        let mut lists = Vec::new();
        for FileName(name) in sheet.list.iter().flatten() {
            let file = context.read(name, &sheet.decoding.options(), MOST_LIST_BYTES)?;
            lists.push(List { label: file.label, ..List::new(name, &file.text) });
        }
        // A board has a start too.
        let is_network = matches!(usual.puzzles, Puzzles::Network(_));
        let task = if is_network { NetworkSpec::read(settings)? } else { NetworkSpec::default() };
        let request = Self {
            count,
            takes_fewer: sheet.n.is_none(),
            grades,
            seed: sheet.seed.unwrap_or(seed),
            sorts_list: sheet.rising,
            versions: sheet.versions.unwrap_or(usual.versions),
            paper: sheet.paper.unwrap_or(usual.paper),
            title: sheet.title,
            instructions: sheet.instructions,
            is_worked: sheet.worked,
            has_example: sheet.example,
            starters: StarterSpec::read(settings)?.starters.unwrap_or(0),
            method: task.method,
            start: task.start,
            network_form: task.form,
            reading,
            ..usual
        };
        let source = match hand {
            Some(hand) => Source::Table(hand),
            None if lists.is_empty() => Source::Deal,
            None => Source::Lists(lists),
        };
        Ok((request, source))
    }
}
