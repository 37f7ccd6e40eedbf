//! The options that state a network, what is asked of its tree, a deal and a set.

use crate::encoding::LongText;
use crate::midend::options::{FileName, Lines, Order, Settings, TableDecoding};
use crate::midend::verb::{differs, require_agreement};
use crate::midend::{Context, Error, Rows, Spec};
use crate::network::{
    self, DecimalMark, FirstRow, Format, GenerateOptions, HashLines, LookAlikes, Method, Network,
    Puzzle, ReadError, ReadOptions, SolveOptions,
};
use crate::{InputError, Limit, choices, options};

/// What stands between two exercises of a set that is printed as text.
pub const NEXT_EXERCISE: &str = "\n# next exercise\n";

options! {
    /// What is asked of the tree.
    pub struct TermSpec {
        /// Find the maximum spanning tree
        max: bool,
        /// The tree must have this route; may be given again
        require: Option<Vec<(String, String)>>,
        /// The tree must not have this route; may be given again
        forbid: Option<Vec<(String, String)>>,
        /// Stop at this many connected components
        #[option(value = "K")]
        clusters: Option<usize>,
        /// Count a network that is not connected as impossible
        connected: bool,
    }

    /// The algorithm whose working is wanted.
    pub struct MethodSpec {
        /// The algorithm whose working is wanted
        #[option(place = Place::Command)]
        method: Option<Method>,
        /// The place at which Prim's algorithm starts [default: the first, or in an answer any]
        #[option(value = "PLACE", place = Place::Command)]
        start: Option<Lines>,
    }

    /// How to read a file, where its content leaves a doubt.
    pub struct ReadSpec {
        /// The kind of file [default: known by its content]
        #[option(place = Place::Command)]
        format: Option<Format>,
        /// The column of each route's first place, by its heading or its number
        #[option(value = "COLUMN", place = Place::Command)]
        from: Option<String>,
        /// The column of each route's second place
        #[option(value = "COLUMN", place = Place::Command)]
        to: Option<String>,
        /// The column of each route's cost
        #[option(value = "COLUMN", place = Place::Command)]
        cost: Option<String>,
        /// The column of each point's name
        #[option(value = "COLUMN", place = Place::Command)]
        name: Option<String>,
        /// The column of each point's x, on a plane
        #[option(value = "COLUMN", place = Place::Command)]
        x: Option<String>,
        /// The column of each point's y
        #[option(value = "COLUMN", place = Place::Command)]
        y: Option<String>,
        /// The column of each point's latitude, for distances in km
        #[option(value = "COLUMN", place = Place::Command)]
        latitude: Option<String>,
        /// The column of each point's longitude
        #[option(value = "COLUMN", place = Place::Command)]
        longitude: Option<String>,
        /// The decimal mark, where the numbers do not settle it
        #[option(value = "MARK", place = Place::Command)]
        decimal: Option<DecimalMark>,
        /// Read a 0 in a matrix as no route
        zero_is_none: bool,
        /// Read a 0 in a matrix as a route that costs nothing
        zero_is_free: bool,
        /// Read this number in a matrix as no route, such as -1 or 9999
        #[option(value = "NUMBER")]
        no_route: Option<Lines>,
        /// Whether names that differ only in how they are typed, such as York and york, are one place
        #[option(value = "WHICH")]
        look_alikes: Option<LookAlikes>,
        /// What the rows that start with #, % or // are
        #[option(value = "WHAT", place = Place::Command)]
        hash: Option<HashLines>,
        /// What a first row of numbers is
        #[option(value = "WHAT", place = Place::Command)]
        first_row: Option<FirstRow>,
        ..decoding: TableDecoding,
    }
    only one of ["zero_is_none", "zero_is_free"];

    pub struct PuzzleSpec {
        /// A table of routes, a matrix or points; GraphML, GeoJSON, DIMACS, Matrix Market or TSPLIB;
        /// - is standard input. Or a puzzle's id
        #[option(place = Place::Positional)]
        file: Option<FileName>,
        /// The text of the network, in place of a file
        #[option(aliases = &["puzzle"])]
        routes: Option<Lines>,
        /// It has what the other columns leave out
        #[option(place = Place::Row)]
        id: Option<String>,
        ..terms: TermSpec,
        ..reading: ReadSpec,
    }
    only one of ["file", "routes"];

    /// Which exercises there are to choose from.
    pub struct DealSpec {
        /// How many places, from 3 to 26 [default: 7; by grade, 5, 7, 10 or 13]
        places: Option<usize>,
        /// How many routes [default: a little under twice the places]
        routes: Option<usize>,
    }

    pub struct SetSpec {
        ..deal: DealSpec,
        ..order: Order,
    }
}

choices!(Format, DecimalMark, LookAlikes, HashLines, FirstRow, Method);

impl TermSpec {
    /// The terms, with `usual` for what is not given.
    fn over(&self, usual: &SolveOptions) -> SolveOptions {
        SolveOptions {
            max: self.max || usual.max,
            require: self.require.as_ref().unwrap_or(&usual.require).clone(),
            forbid: self.forbid.as_ref().unwrap_or(&usual.forbid).clone(),
            clusters: self.clusters.or(usual.clusters),
            connected: self.connected || usual.connected,
            ..usual.clone()
        }
    }

    /// An id with no terms is just a network, and takes any.
    fn agreeing(&self, puzzle: Puzzle) -> Result<Puzzle, InputError> {
        let stated = puzzle.with_options(self.over(puzzle.options()))?;
        if *puzzle.without_method().options() == SolveOptions::default() {
            return Ok(stated);
        }
        let (stated, own) = (stated.options(), puzzle.options());
        require_agreement([
            ("max", stated.max != own.max),
            ("require", stated.require != own.require),
            ("forbid", stated.forbid != own.forbid),
            ("clusters", differs(&stated.clusters, &own.clusters.unwrap_or(1))),
            ("connected", stated.connected != own.connected),
        ])?;
        Ok(puzzle)
    }
}

impl MethodSpec {
    /// The puzzle with this method, unless its id has another.
    pub fn apply(&self, puzzle: &Puzzle) -> Result<Puzzle, InputError> {
        let own = puzzle.options();
        let stated = puzzle.with_options(SolveOptions {
            method: self.method.or(own.method),
            start: self.start.clone().map(String::from).or(own.start.clone()),
            ..own.clone()
        })?;
        require_agreement([
            ("method", own.method.is_some() && stated.options().method != own.method),
            ("start", own.start.is_some() && stated.options().start != own.start),
        ])?;
        Ok(stated)
    }
}

impl ReadSpec {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            format: self.format,
            from: self.from.clone(),
            to: self.to.clone(),
            cost: self.cost.clone(),
            name: self.name.clone(),
            x: self.x.clone(),
            y: self.y.clone(),
            latitude: self.latitude.clone(),
            longitude: self.longitude.clone(),
            decimal: self.decimal,
            zero_is_none: self.zero_is_none,
            zero_is_free: self.zero_is_free,
            no_route: self.no_route.clone().map(String::from),
            look_alikes: self.look_alikes,
            hash: self.hash,
            first_row: self.first_row,
        }
    }
}

impl Spec for PuzzleSpec {
    type Value = Puzzle;

    fn resolve(self, context: &mut Context) -> Result<Puzzle, Error> {
        match (&self.routes, &self.file) {
            (Some(Lines(text)), _) => self.written(text, None, context),
            (_, Some(FileName(id))) if Puzzle::is_id(id) => self.written(id, None, context),
            (_, Some(FileName(name))) => {
                if let Some(puzzle) = self.long_list(name, context)? {
                    return Ok(puzzle);
                }
                let file = context.read_within(
                    name,
                    &self.reading.decoding.options(),
                    context.memory(),
                )?;
                let file = file.ok_or(Limit::Memory)?;
                self.written(&file.text, Some(&file.label), context)
            }
            _ => Err(InputError::new("there is no network, and no file").give("routes").into()),
        }
    }
}

impl PuzzleSpec {
    /// The puzzle of a large file, if that can be read without holding its text.
    fn long_list(&self, name: &str, context: &mut Context) -> Result<Option<Puzzle>, Error> {
        let Some((stored, label)) = context.stored(name) else { return Ok(None) };
        let file = LongText::open(&*stored, &self.reading.decoding.options());
        let Some(file) = file.filter(|file| !is_set(file.head())) else { return Ok(None) };
        let network = Network::parse_long(&file, &self.reading.options(), context.budget)?;
        network.map(|network| self.with_network(network, Some(&label), context)).transpose()
    }

    fn written(
        &self,
        text: &str,
        file: Option<&str>,
        context: &mut Context,
    ) -> Result<Puzzle, Error> {
        if Puzzle::is_id(text) {
            return Ok(self.terms.agreeing(Puzzle::from_id(text)?)?);
        }
        let located = |error: InputError| match file {
            Some(file) => error.within(text).in_file(file),
            None => error.within(text),
        };
        if is_set(text) {
            let error = InputError::new("it is a set of exercises, and not one network");
            return Err(located(error.give("batch")).into());
        }
        match Network::parse(text, &self.reading.options(), context.budget) {
            Ok(network) => self.with_network(network, file, context),
            Err(ReadError::Invalid(error)) => Err(located(error).into()),
            Err(stopped) => Err(stopped.into()),
        }
    }

    /// The puzzle of a network that has been read, which a host may have done from values.
    pub fn with_network(
        &self,
        network: Network,
        file: Option<&str>,
        context: &mut Context,
    ) -> Result<Puzzle, Error> {
        let lead = file.map_or(String::new(), |file| format!("{file}: "));
        context.note_reading(file, network.reading());
        context
            .notes
            .warnings
            .extend(network.warnings().iter().map(|warning| format!("{lead}{warning}")));
        let spelled = self.id.as_deref().map(Puzzle::from_id).transpose()?;
        let usual = spelled.map_or_else(SolveOptions::default, |puzzle| puzzle.options().clone());
        Ok(Puzzle::new(network, self.terms.over(&usual))?)
    }
}

/// Whether a text is what `generate` prints of several exercises, which would pass for one network.
fn is_set(text: &str) -> bool {
    let start = &text.as_bytes()[..text.len().min(4096)];
    start.starts_with(b"{\"id\":\"network:")
        || start.starts_with(b"A ")
            && memchr::memmem::find(start, NEXT_EXERCISE.as_bytes()).is_some()
}

impl Spec for DealSpec {
    type Value = GenerateOptions;

    fn resolve(self, _: &mut Context) -> Result<GenerateOptions, Error> {
        Ok(GenerateOptions {
            places: self.places,
            routes: self.routes,
            ..GenerateOptions::default()
        })
    }
}

impl DealSpec {
    /// The settings that make this deal.
    pub fn print(deal: &GenerateOptions) -> Settings {
        let mut settings = Settings::default();
        settings.set_any("places", deal.places);
        settings.set_any("routes", deal.routes);
        settings
    }
}

impl Spec for SetSpec {
    type Value = Rows<Puzzle>;

    fn resolve(mut self, context: &mut Context) -> Result<Rows<Puzzle>, Error> {
        // There is no end to networks, so "all" would never finish.
        self.order.n.get_or_insert(1);
        let deal =
            GenerateOptions { selection: self.order.selection()?, ..self.deal.resolve(context)? };
        Rows::new(&self.order, |grade| {
            Ok(network::generate(&GenerateOptions { grade, ..deal })?.map(super::row))
        })
    }
}
