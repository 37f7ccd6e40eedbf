//! The options that state a puzzle.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::Args;
use riddlekit::board::{Position, Preset, Puzzle, Rules};
use riddlekit::words::ID_IS_WHOLE;
use serde_json::{Map, Value, json};

use crate::args::choice;
use crate::batch;
use crate::failure::Failure;
use crate::input::Text;

const MOST_FILE_BYTES: usize = 2 << 20;

/// The keys of a batch that may hold a position as a JSON list.
pub const JSON_KEYS: &[&str] = &["start", "goal", "answer", "given"];

#[derive(Args, Clone)]
pub struct PuzzleArgs {
    /// Cells parted by spaces, with / between rows; 0 _ . are empty and # is no cell. With --preset
    /// or --file, it takes the place of their start. Or the id of a board that the page dealt
    #[arg(value_name = "START")]
    start: Vec<String>,
    /// The position to reach, in which ? is a cell that may hold anything
    #[arg(long, allow_hyphen_values = true)]
    goal: Option<String>,
    /// In place of a goal: leave this many pieces, anywhere
    #[arg(long, value_name = "N", conflicts_with = "goal")]
    pieces_left: Option<usize>,
    /// How pieces move [default: row]
    #[arg(long, value_parser = choice::<Rules>(Rules::NAMES), conflicts_with_all = ["preset", "file"])]
    rules: Option<Rules>,
    /// In a row, the leftmost kind moves only right, and the others only left
    #[arg(long, conflicts_with = "file")]
    forward_only: bool,
    /// A built-in puzzle
    #[arg(long, value_name = "NAME", value_parser = choice::<Preset>(Preset::NAMES))]
    pub preset: Option<Preset>,
    /// For coins and toads, the pieces on each side: N, or LEFT,RIGHT
    #[arg(long, value_name = "N", value_parser = parse_size)]
    pub size: Option<(usize, usize)>,
    /// A puzzle file
    #[arg(long, value_name = "FILE", conflicts_with = "preset")]
    file: Option<PathBuf>,
    #[arg(skip)]
    from_file: OnceLock<Puzzle>,
}

/// A puzzle, or a file of them.
#[derive(Args, Clone)]
pub struct Puzzles {
    #[command(flatten)]
    pub args: PuzzleArgs,
    /// Read one puzzle a line, and print one JSON object for each
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
}

impl Puzzles {
    /// Reads the puzzle's file, and gives the batch.
    pub fn load(&self) -> Result<Option<&Path>, Failure> {
        self.args.load().map(|()| self.batch.as_deref())
    }
}

/// A line of `generate` may end in a comment. Only after the brackets is a `#` no place of the board.
fn without_comment(line: &str) -> &str {
    let end = line.rfind(']').filter(|_| line.starts_with('[')).map(|at| at + 1);
    end.filter(|&end| line[end..].trim_start().starts_with('#')).map_or(line, |end| &line[..end])
}

pub fn parse_size(text: &str) -> Result<(usize, usize), String> {
    let (left, right) = text.split_once([',', '\n']).unwrap_or((text, text));
    left.trim()
        .parse()
        .ok()
        .zip(right.trim().parse().ok())
        .ok_or_else(|| "give a number, or two such as 3,4".into())
}

impl PuzzleArgs {
    /// Reads the puzzle's file, once and before any search starts.
    pub fn load(&self) -> Result<(), Failure> {
        let Some(path) = &self.file else { return Ok(()) };
        let file = Text::read(path, MOST_FILE_BYTES)?;
        let puzzle = Puzzle::from_toml(&file.text).map_err(|error| file.fault(error))?;
        self.from_file.get_or_init(|| puzzle);
        Ok(())
    }

    fn rules(&self) -> Result<Rules, Failure> {
        let rules = self.rules.unwrap_or_default();
        Ok(if self.forward_only { rules.forward_only()? } else { rules })
    }

    /// The preset or the file.
    fn given(&self) -> Result<Option<Puzzle>, Failure> {
        let Some(preset) = self.preset else {
            let stray = self.size.map(|_| Failure::new("--size is for --preset coins or toads"));
            return stray.map_or_else(|| Ok(self.from_file.get().cloned()), Err);
        };
        let make = if self.forward_only { Preset::forward_only } else { Preset::puzzle };
        Ok(Some(make(preset, self.size)?))
    }

    /// The start, and the preset or file from there if there is one.
    fn opening(&self) -> Result<(Position, Option<Puzzle>), Failure> {
        let text = self.start.join(" ");
        let located = |error| Failure::within(&text, error);
        let puzzle = match self.given()? {
            None if text.starts_with("board:") && self.rules.is_none() && !self.forward_only => {
                Puzzle::from_id(&text)?
            }
            _ if text.starts_with("board:") => return Err(Failure::new(ID_IS_WHOLE)),
            _ if text.ends_with(".toml") => {
                return Err(Failure::new(format!(
                    "a puzzle file goes after --file: --file {text}"
                )));
            }
            Some(puzzle) if self.start.is_empty() => puzzle,
            Some(puzzle) => puzzle.starting_at(&text).map_err(located)?,
            None if self.start.is_empty() => {
                return Err(Failure::new("there is no puzzle: give a START, --preset or --file"));
            }
            None => {
                let rules = if self.forward_only { Some(self.rules()?) } else { self.rules };
                return Ok((Position::parse(&text, rules).map_err(located)?, None));
            }
        };
        Ok((puzzle.start().clone(), Some(puzzle)))
    }

    pub fn has_goal(&self) -> bool {
        self.goal.is_some() || self.pieces_left.is_some()
    }

    pub fn start(&self) -> Result<Position, Failure> {
        self.opening().map(|(start, _)| start)
    }

    pub fn puzzle(&self) -> Result<Puzzle, Failure> {
        let (start, given) = self.opening()?;
        match (&self.goal, self.pieces_left) {
            (Some(goal), _) => {
                Puzzle::new(start, goal).map_err(|error| Failure::within(goal, error))
            }
            (_, Some(pieces)) => Ok(Puzzle::leaving(start, pieces)),
            _ => {
                given.ok_or_else(|| Failure::new("there is no goal: give --goal or --pieces-left"))
            }
        }
    }

    /// The puzzle, where a goal that names every piece can stand for the start too.
    pub fn puzzle_from_goal(&self) -> Result<Puzzle, Failure> {
        let has_start = !self.start.is_empty() || self.preset.is_some() || self.file.is_some();
        match self.goal.as_ref().filter(|_| !has_start) {
            Some(goal)
                if goal.contains(['?', '*'])
                    || matches!(self.rules()?, Rules::RowForward | Rules::Pegs) =>
            {
                Err(Failure::new(
                    "give a START too: this goal does not say which pieces there are, or which way they move",
                ))
            }
            Some(goal) => Self { start: vec![goal.clone()], ..self.clone() }.puzzle(),
            None => self.puzzle(),
        }
    }

    /// The keys that give a line of a batch these rules.
    pub fn rule_keys(&self) -> Map<String, Value> {
        let is_built_in = self.preset.is_none() && self.file.is_none();
        let keys = [
            self.preset.map(|preset| ("preset", json!(preset.name()))),
            is_built_in.then(|| ("rules", json!(self.rules.unwrap_or_default().name()))),
            self.file.as_ref().map(|path| ("file", json!(path.display().to_string()))),
            self.size.map(|size| ("size", json!(size))),
            self.forward_only.then(|| ("forward_only", json!(true))),
        ];
        keys.into_iter().flatten().map(|(key, value)| (key.to_owned(), value)).collect()
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<bool, Failure> {
        match key {
            "start" if value.is_empty() => {}
            "start" => self.start = vec![without_comment(value).to_owned()],
            "goal" => (self.goal, self.pieces_left) = (Some(value.to_owned()), None),
            "pieces-left" => {
                (self.goal, self.pieces_left) = (None, Some(batch::number(key, value)?))
            }
            "rules" => {
                (self.rules, self.preset, self.from_file) =
                    (Some(value.parse()?), None, OnceLock::new())
            }
            // A file on the command line has been read, and stands in for the one that a row names.
            "file" if self.from_file.get().is_some() => {}
            "file" if value == "-" => {
                return Err(Failure::new("give this row's puzzle with --file"));
            }
            "file" => {
                (self.file, self.preset) = (Some(value.into()), None);
                self.load()?;
            }
            "forward-only" => self.forward_only = batch::flag(key, value)?,
            "preset" => self.preset = Some(value.parse()?),
            "size" => self.size = Some(parse_size(value).map_err(Failure::new)?),
            _ => return Ok(false),
        }
        Ok(true)
    }
}
