//! The options that state a position, a board puzzle and a set.

use super::RuleColumns;
use crate::board::{self, GenerateOptions, Metric, Position, Preset, Puzzle, Rules};
use crate::midend::options::{Decoding, FileName, Given, Json, Order, Setting};
use crate::midend::verb::{differs, require_agreement};
use crate::midend::{Context, Error, Family, Rows, Spec};
use crate::{Grade, InputError, choices, options};

const MOST_FILE_BYTES: usize = 2 << 20;

options! {
    /// A position with its rules.
    pub struct StartSpec {
        /// Cells separated by spaces, with / between rows; 0 _ . are empty and # is no cell. With a
        /// preset or a file, it takes the place of their start. Or a puzzle's id
        #[option(place = Place::Positional, value = "START", aliases = &["puzzle"])]
        start: Option<Json>,
        /// How pieces move [default: row, for a position of one row]
        rules: Option<Rules>,
        /// For blocks and rush, one move takes a piece one cell (step), any distance in a line (slide),
        /// or anywhere that it can reach (move) [default: move, and slide for rush]
        metric: Option<Metric>,
        /// In a row, the leftmost kind moves only right, and the others only left
        forward_only: bool,
        /// A built-in puzzle
        preset: Option<Preset>,
        /// For coins and toads, the pieces on each side: N, or LEFT,RIGHT
        size: Option<Sides>,
        /// A puzzle file
        file: Option<FileName>,
        /// It has what the other columns leave out
        #[option(place = Place::Row)]
        id: Option<String>,
        ..decoding: Decoding,
    }
    only one of ["rules", "preset", "file"];
    only one of ["forward_only", "file"];
    only one of ["size", "rules", "file"];

    pub struct PuzzleSpec {
        /// The position to reach, in which ? is a cell that may hold anything
        #[option(value = "GOAL", aliases = &["target"])]
        goal: Option<Json>,
        /// In place of a goal: leave this many pieces, anywhere
        pieces_left: Option<usize>,
        ..start: StartSpec,
    }
    only one of ["goal", "pieces_left"];

    pub struct SetSpec {
        /// The length of each start's shortest solution
        #[option(value = "D")]
        moves: Option<usize>,
        ..puzzle: PuzzleSpec,
        ..order: Order,
    }
}

choices!(Rules, Metric, Preset);

/// How many pieces stand on the left and on the right.
#[derive(Clone, Copy, Debug)]
pub struct Sides(pub (usize, usize));

impl Setting for Sides {
    const VALUE_NAME: &str = "N";

    fn read(given: &Given) -> Result<Self, InputError> {
        let text = given.joined(",")?;
        let sides = text.trim_matches(['[', ']']);
        let (left, right) = sides.split_once(',').unwrap_or((sides, sides));
        let sides = left.trim().parse().ok().zip(right.trim().parse().ok());
        sides.map(Self).ok_or_else(|| InputError::new("give a number, or two such as 3,4"))
    }
}

/// A position, and where it comes from.
enum Opening {
    /// It was typed, and has no goal yet.
    Bare(Position),
    /// A preset or a file has a goal, which another may replace.
    Borrowed(Puzzle),
    /// An id leaves nothing open.
    Whole(Puzzle),
}

impl StartSpec {
    fn open(&self, context: &mut Context) -> Result<Opening, InputError> {
        match (self.read(context)?, self.metric) {
            (Opening::Bare(start), Some(metric)) => start.with_metric(metric).map(Opening::Bare),
            (Opening::Borrowed(puzzle), Some(metric)) => {
                puzzle.with_metric(metric).map(Opening::Borrowed)
            }
            (opening, _) => Ok(opening),
        }
        .map_err(|error| error.about("metric"))
    }

    /// The position with the metric of its rules, its file or its id.
    fn read(&self, context: &mut Context) -> Result<Opening, InputError> {
        let text = self.start.as_ref().map(|Json(text)| without_comment(text));
        if let Some(id) = text.filter(|text| Puzzle::is_id(text)) {
            return self.agreeing(Puzzle::from_id(id)?).map(Opening::Whole);
        }
        if text.is_some_and(|text| text.ends_with(".toml")) {
            return Err(
                InputError::new("this is no position, but the name of a puzzle file").give("file")
            );
        }
        let located = |error: InputError| error.within(text.unwrap_or_default());
        match (self.borrowed(context)?, text) {
            (Some(puzzle), None) => Ok(Opening::Borrowed(puzzle)),
            (Some(puzzle), Some(text)) => {
                puzzle.starting_at(text).map(Opening::Borrowed).map_err(located)
            }
            (None, Some(text)) => {
                Position::parse(text, self.built_in()?).map(Opening::Bare).map_err(located)
            }
            (None, None) => {
                Err(InputError::new("there is no puzzle, and no start").give("preset").give("file"))
            }
        }
    }

    fn built_in(&self) -> Result<Option<Rules>, InputError> {
        match self.forward_only {
            true => self.rules.unwrap_or_default().forward_only().map(Some),
            false => Ok(self.rules),
        }
    }

    /// The puzzle of the preset, of the row's id, or of the file.
    fn borrowed(&self, context: &mut Context) -> Result<Option<Puzzle>, InputError> {
        let size = self.size.map(|Sides(size)| size);
        match self {
            Self { preset: Some(preset), forward_only: true, .. } => {
                preset.forward_only(size).map(Some)
            }
            Self { preset: Some(preset), .. } => preset.puzzle(size).map(Some),
            Self { size: Some(_), .. } => {
                Err(InputError::new("only the presets coins and toads have one").about("size"))
            }
            Self { id: Some(id), rules: None, .. } => Puzzle::from_id(id).map(Some),
            Self { file: Some(FileName(name)), .. } => {
                let file = context.read(name, &self.decoding.options(), MOST_FILE_BYTES)?;
                Puzzle::from_toml(&file.text).map(Some).map_err(|error| file.locate(error))
            }
            _ => Ok(None),
        }
    }

    fn agreeing(&self, puzzle: Puzzle) -> Result<Puzzle, InputError> {
        let (preset, size) = puzzle.preset().unzip();
        let rules = self.built_in()?;
        require_agreement([
            ("file", self.file.is_some()),
            ("preset", self.preset.is_some() && self.preset != preset),
            ("size", self.size.is_some_and(|Sides(given)| Some(given) != size.flatten())),
            ("forward_only", self.forward_only && puzzle.rules() != Some(Rules::RowForward)),
            ("rules", rules.is_some() && rules != puzzle.rules()),
            ("metric", self.metric.is_some() && self.metric != puzzle.start().metric()),
        ])?;
        Ok(puzzle)
    }
}

/// A line of a set may end in a comment. Only after the brackets, or after the 36 letters of a board
/// of cars, is a `#` no place of the board.
fn without_comment(line: &str) -> &str {
    let end = match line.starts_with('[') {
        true => line.rfind(']').map(|bracket| bracket + 1),
        false => line.find(' ').filter(|&end| end == 36 && !line.contains(['/', ',', ';', '\n'])),
    };
    end.filter(|&end| line[end..].trim_start().starts_with('#')).map_or(line, |end| &line[..end])
}

impl Spec for StartSpec {
    type Value = Position;

    fn resolve(self, context: &mut Context) -> Result<Position, Error> {
        Ok(match self.open(context)? {
            Opening::Bare(position) => position,
            Opening::Borrowed(puzzle) | Opening::Whole(puzzle) => puzzle.start().clone(),
        })
    }
}

impl Spec for PuzzleSpec {
    type Value = Puzzle;

    fn resolve(self, context: &mut Context) -> Result<Puzzle, Error> {
        Ok(match self.start.open(context)? {
            Opening::Bare(start) => match self.aimed(&start)? {
                Some(puzzle) => puzzle,
                None if start.metric().is_some() => {
                    Puzzle::with_usual_goal(start).map_err(|error| error.give("goal"))?
                }
                None => Err(InputError::new("there is no goal").give("goal").give("pieces_left"))?,
            },
            Opening::Borrowed(puzzle) => self.aimed(puzzle.start())?.unwrap_or(puzzle),
            Opening::Whole(puzzle) => {
                let stated = self.aimed(puzzle.start())?.map(|stated| stated.id());
                let option = if self.goal.is_some() { "goal" } else { "pieces_left" };
                require_agreement([(option, differs(&stated, &puzzle.id()))])?;
                puzzle
            }
        })
    }
}

impl PuzzleSpec {
    /// The puzzle from a start to the goal that was given, if one was.
    fn aimed(&self, start: &Position) -> Result<Option<Puzzle>, InputError> {
        match &self.goal {
            Some(Json(goal)) => {
                Puzzle::new(start.clone(), goal).map(Some).map_err(|error| error.within(goal))
            }
            None if self.pieces_left.is_some() && start.metric().is_some() => {
                Err(InputError::new("no block is ever removed").about("pieces_left").give("goal"))
            }
            None => Ok(self.pieces_left.map(|pieces| Puzzle::leaving(start.clone(), pieces))),
        }
    }

    /// Gives a set with no start one to deal from: a goal that names every piece, or the usual board
    /// of Rush Hour.
    pub fn supply_start(&mut self) -> Result<(), InputError> {
        let StartSpec { start: None, preset: None, file: None, rules, .. } = self.start else {
            return Ok(());
        };
        let Some(goal) = &self.goal else {
            if rules == Some(Rules::Rush) {
                self.start.start = Some(Json(Preset::Rush.puzzle(None)?.start().to_string()));
            }
            return Ok(());
        };
        if goal.0.contains(['?', '*'])
            || matches!(self.start.built_in()?, Some(Rules::RowForward | Rules::Pegs))
        {
            let message = "give a start too: this goal does not say which pieces there are, or which way they move";
            return Err(InputError::new(message));
        }
        self.start.start = Some(goal.clone());
        Ok(())
    }
}

impl Spec for SetSpec {
    type Value = Rows<Puzzle>;

    fn resolve(mut self, context: &mut Context) -> Result<Rows<Puzzle>, Error> {
        let selection = self.order.selection()?;
        self.puzzle.supply_start()?;
        let stated = &self.puzzle.start;
        let is_id = stated.start.as_ref().is_some_and(|Json(text)| Puzzle::is_id(text));
        let is_built_in = stated.preset.is_none() && stated.file.is_none() && !is_id;
        let rules = RuleColumns {
            rules: is_built_in.then(|| stated.rules.unwrap_or_default().name()),
            metric: None,
            forward_only: stated.forward_only.then_some(true),
            preset: stated.preset.map(Preset::name),
            size: None,
        };
        let size_at = |grade: Option<Grade>| {
            let preset = stated.preset.filter(|_| stated.start.is_none());
            stated.size.map(|Sides(size)| size).or_else(|| preset?.size_at(grade?))
        };
        // A file may be standard input, so the puzzle is read again only if its size changes.
        let mut last_read = None;
        Rows::new(&self.order, |grade| {
            let size = size_at(grade);
            let puzzle = match last_read.take() {
                Some((last_size, puzzle)) if last_size == size => puzzle,
                _ => {
                    let mut spec = self.puzzle.clone();
                    spec.start.size = size.map(Sides);
                    spec.resolve(context)?
                }
            };
            let options = GenerateOptions { moves: self.moves, grade, selection };
            let starts = board::generate(&puzzle, &options)?;
            last_read = Some((size, puzzle));
            Ok(starts.map(move |start| super::row(start, RuleColumns { size, ..rules })))
        })
    }
}
