//! Which boards a sheet may have.

use riddlekit::board::{Preset, Puzzle};
use riddlekit::midend::board::{PuzzleSpec, Sides};
use riddlekit::midend::options::{Given, Options, Settings};
use riddlekit::midend::{self, Context, NoFiles, Spec};
use riddlekit::{Budget, InputError, Selection, options};

use crate::Error;

/// The options that name a puzzle. With none of them, a sheet has Frogs.
const NAMING: [&str; 6] = ["start", "preset", "file", "rules", "goal", "pieces_left"];

/// The options that choose among dealt starts.
const CHOOSING: [&str; 5] = ["grade", "moves", "versions", "split", "shard"];

options! {
    pub struct BoardSpec {
        /// Deal starts whose shortest solution has this length
        #[option(value = "D")]
        moves: Option<usize>,
        /// Set the puzzle's own start; for frogs and coins, 1, 2, 3… a side [default: for frogs, a start or a file]
        classic: bool,
        ..puzzle: PuzzleSpec,
    }
}

/// The board puzzles to choose from: starts for the board, the rules and the goal of one puzzle.
/// The default names no puzzle, and is for a list of ids.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Boards {
    /// The length of each start's shortest solution, in place of a grade.
    pub moves: Option<usize>,
    /// Whether to set the puzzle's own start and deal none. A preset with sides is then set with
    /// one piece a side, then two, and so on.
    pub is_classic: bool,
    /// The split and the shard to deal from.
    pub selection: Selection,
    /// The options that state the puzzle, or that hold for each line of a list.
    pub(crate) stated: Settings,
    /// The puzzle of the file that those name, which cannot be opened again.
    from_file: Option<Puzzle>,
}

impl From<Preset> for Boards {
    fn from(preset: Preset) -> Self {
        Self::new(Settings::from_iter([("preset", preset.name())]))
    }
}

impl From<&Puzzle> for Boards {
    fn from(puzzle: &Puzzle) -> Self {
        Self::new(Settings::from_iter([("start", puzzle.id())]))
    }
}

impl Boards {
    fn new(stated: Settings) -> Self {
        Self { stated, ..Self::default() }
    }

    pub(crate) fn read(
        spec: BoardSpec,
        settings: &Settings,
        context: &mut Context,
    ) -> Result<Self, midend::Error> {
        let has = |name: &str| settings.get(name).is_some_and(|given| *given != Given::Flag(false));
        let mut boards = Self::new(settings.only::<PuzzleSpec>());
        if has("file") {
            boards.from_file = Some(spec.puzzle.resolve(context)?);
        } else if !has("list") && !NAMING.into_iter().any(has) {
            boards.stated.set("preset", "frogs");
        }
        for option in CHOOSING {
            settings.require_one_at_most(&["classic", option])?;
        }
        let is_own = has("start") || has("file");
        let is_frogs = boards.preset_with_sides()? == Some(Preset::Toads);
        let is_open = !has("list") && !CHOOSING.into_iter().any(has);
        let wants_one = is_own && !["n", "rising", "seed"].into_iter().any(has);
        boards.is_classic = spec.classic || is_open && (is_frogs || wants_one);
        boards.moves = spec.moves;
        Ok(boards)
    }

    /// The preset, if it comes in sizes and nothing changes its start or its goal.
    pub(super) fn preset_with_sides(&self) -> Result<Option<Preset>, InputError> {
        let is_changed = ["start", "goal", "pieces_left"].iter().any(|name| self.stated.has(name));
        let preset = self.stated.read::<Preset>("preset")?;
        Ok(preset.filter(|preset| matches!(preset, Preset::Coins | Preset::Toads) && !is_changed))
    }

    pub(super) fn size(&self) -> Result<Option<(usize, usize)>, InputError> {
        Ok(self.stated.read::<Sides>("size")?.map(|Sides(size)| size))
    }

    /// Leaves one piece a side to the example.
    pub(crate) fn make_way_for_example(&mut self) {
        if self.is_classic && self.rises() {
            self.stated.set("size", "2");
        }
    }

    /// Whether its number of pieces can be chosen.
    pub(crate) fn has_sides(&self) -> bool {
        matches!(self.preset_with_sides(), Ok(Some(_)))
    }

    fn rises(&self) -> bool {
        self.has_sides() && matches!(self.size(), Ok(None))
    }

    /// How many fill a page, alone and under an example.
    pub(crate) fn page_counts(&self) -> [usize; 2] {
        if self.is_classic {
            return if self.rises() { [4, 3] } else { [1, 1] };
        }
        let puzzle = self.puzzle(None, &Budget::default()).ok();
        match puzzle.map(|puzzle| puzzle.start().rows_and_columns()) {
            Some((1, ..=9)) => [6, 4],
            Some((..=4, ..=4)) => [4, 4],
            Some((..=6, ..=6)) => [4, 2],
            _ => [2, 2],
        }
    }

    /// The puzzle, with another size if one is given.
    pub(super) fn puzzle(
        &self,
        size: Option<(usize, usize)>,
        budget: &Budget,
    ) -> Result<Puzzle, Error> {
        if let Some(puzzle) = &self.from_file {
            return Ok(puzzle.clone());
        }
        let mut settings = self.stated.clone();
        settings.set_any("size", size.map(|(left, right)| format!("{left},{right}")));
        let mut spec = PuzzleSpec::read(&settings)?;
        spec.supply_start()?;
        resolve(spec, budget)
    }

    /// The puzzle of a line of a list, which is an id or a start.
    pub(super) fn starting_at(&self, line: &str, budget: &Budget) -> Result<Puzzle, Error> {
        let mut settings = self.stated.clone();
        settings.remove("file");
        settings.set_any("id", self.from_file.as_ref().map(Puzzle::id));
        settings.set("start", line);
        resolve(PuzzleSpec::read(&settings)?, budget)
    }
}

fn resolve(spec: PuzzleSpec, budget: &Budget) -> Result<Puzzle, Error> {
    spec.resolve(&mut Context::new(&NoFiles, budget)).map_err(|error| match error {
        midend::Error::Invalid(error) => error.into(),
        midend::Error::Stopped(limit) => limit.into(),
    })
}
