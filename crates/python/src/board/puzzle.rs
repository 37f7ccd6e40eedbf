//! The arguments that state a board puzzle.

use pyo3::prelude::*;
use riddlekit::board::{Position, Preset, Puzzle, Rules};
use riddlekit::words::ID_IS_WHOLE;

use crate::arguments::{Value, exactly, integer, named, optional, text, whole};
use crate::error::{OrInvalid, invalid, located};

/// A start, with its goal if it has one.
pub struct Stated {
    pub start: Position,
    puzzle: Option<Puzzle>,
}

/// Each value is `None` if it was not given.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Arguments<'py> {
    pub start: Value<'py>,
    pub goal: Value<'py>,
    pub pieces_left: Value<'py>,
    pub rules: Value<'py>,
    pub forward_only: bool,
    pub preset: Value<'py>,
    pub size: Value<'py>,
    pub toml: Value<'py>,
}

impl Stated {
    pub fn puzzle(&self) -> PyResult<Puzzle> {
        self.puzzle.clone().ok_or_else(|| invalid("there is no goal: give goal or pieces_left"))
    }
}

impl Arguments<'_> {
    pub fn read(&self) -> PyResult<Stated> {
        let opening = self.opening()?;
        let start = opening.start;
        let goal = optional(&self.goal, "goal", text)?;
        let puzzle = match (goal, optional(&self.pieces_left, "pieces_left", whole)?) {
            (Some(_), Some(_)) => return Err(invalid("give only one of goal and pieces_left")),
            (Some(goal), None) => Some(Puzzle::new(start.clone(), goal).or_invalid()?),
            (None, Some(pieces)) => Some(Puzzle::leaving(start.clone(), pieces)),
            (None, None) => opening.puzzle,
        };
        Ok(Stated { start, puzzle })
    }

    /// The start, and the preset or file from there if there is one.
    fn opening(&self) -> PyResult<Stated> {
        let puzzle = match (self.given()?, optional(&self.start, "start", text)?) {
            (given, Some(id)) if id.starts_with("board:") => {
                if given.is_some() || !self.rules.is_none() || self.forward_only {
                    return Err(invalid(ID_IS_WHOLE));
                }
                Puzzle::from_id(id).or_invalid()?
            }
            (Some(puzzle), None) => puzzle,
            (Some(puzzle), Some(start)) => puzzle.starting_at(start).or_invalid()?,
            (None, Some(start)) => {
                let rules: Rules = optional(&self.rules, "rules", named)?.unwrap_or_default();
                let rules =
                    if self.forward_only { rules.forward_only().or_invalid()? } else { rules };
                return Ok(Stated {
                    start: Position::parse(start, rules).or_invalid()?,
                    puzzle: None,
                });
            }
            (None, None) => return Err(invalid("there is no puzzle: give start, preset or file")),
        };
        Ok(Stated { start: puzzle.start().clone(), puzzle: Some(puzzle) })
    }

    /// The preset or the file.
    fn given(&self) -> PyResult<Option<Puzzle>> {
        if [&self.rules, &self.preset, &self.toml].iter().filter(|it| !it.is_none()).count() > 1 {
            return Err(invalid("give only one of rules, preset and file"));
        }
        if self.forward_only && !self.toml.is_none() {
            return Err(invalid("give only one of forward_only and file"));
        }
        let size = optional(&self.size, "size", sides)?;
        match (optional(&self.preset, "preset", named::<Preset>)?, size) {
            (Some(preset), _) if self.forward_only => {
                preset.forward_only(size).map(Some).or_invalid()
            }
            (Some(preset), _) => preset.puzzle(size).map(Some).or_invalid(),
            (None, Some(_)) => Err(invalid("size is for the presets coins and toads")),
            (None, None) => optional(&self.toml, "file", |toml, what| {
                let toml = text(toml, what)?;
                Puzzle::from_toml(toml).map_err(|error| located(toml, error))
            }),
        }
    }
}

fn sides(size: &Value, what: &str) -> PyResult<(usize, usize)> {
    let [left, right] = match integer(size) {
        Some(_) => [size.clone(), size.clone()],
        None => exactly(size, what, "a number, or two such as (3, 4)")?,
    };
    Ok((whole(&left, what)?, whole(&right, what)?))
}
