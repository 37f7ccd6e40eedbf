//! A preset's board with a start of a chosen grade.

use super::{GenerateOptions, Preset, Puzzle, generate};
use crate::base::text::quoted;
use crate::{Budget, Grade, InputError, Selection};

/// A start on the board of a preset, with that preset's goal.
#[derive(Clone, Debug)]
pub struct Exercise {
    preset: Preset,
    side: Option<usize>,
    puzzle: Puzzle,
}

impl Exercise {
    /// The presets that are dealt by grade.
    pub const PRESETS: &[Preset] =
        &[Preset::Coins, Preset::Eight, Preset::Triangle, Preset::Guarini];

    /// The size of a preset at a grade, if it has sides, and the length of the shortest solution.
    pub fn measures(preset: Preset, grade: Grade) -> Result<(Option<usize>, usize), InputError> {
        let (sides, moves) = match preset {
            Preset::Coins => (Some([2, 3, 4, 5]), [5, 9, 15, 24]),
            Preset::Eight => (None, [5, 10, 16, 24]),
            Preset::Triangle => (None, [4, 7, 10, 13]),
            Preset::Guarini => (None, [4, 8, 11, 14]),
            _ => {
                return Err(InputError::new(format!(
                    "{preset} is not dealt by grade: choose coins, eight, triangle or guarini"
                )));
            }
        };
        Ok((sides.map(|sides| sides[grade as usize]), moves[grade as usize]))
    }

    /// Deals a start. A board's grade is the length of its shortest solution.
    pub fn deal(preset: Preset, grade: Grade, seed: u64) -> Result<Self, InputError> {
        let (side, moves) = Self::measures(preset, grade)?;
        let selection = Selection { sample: Some(1), seed, ..Selection::default() };
        let options = GenerateOptions { moves, selection, solve: false };
        let mut starts = generate(&preset.puzzle(side.map(|side| (side, side)))?, &options)?;
        // None of these boards has a million positions, so the search needs no limit.
        let dealt = starts.next(&Budget::default()).ok().flatten();
        Ok(Self { preset, side, puzzle: dealt.expect("each board has such starts").puzzle })
    }

    /// The preset whose board it is.
    pub fn preset(&self) -> Preset {
        self.preset
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The goal and the moves in words, for a player.
    pub fn describe(&self) -> &'static str {
        match self.preset {
            Preset::Coins => {
                "Put the coins in the goal's order. A coin slides into the gap beside it, or jumps one coin into the gap."
            }
            Preset::Eight => {
                "Put the tiles in the goal's order. A tile slides into the gap beside it."
            }
            Preset::Triangle => {
                "Leave one peg. A peg jumps its neighbour into an empty hole, and the neighbour is taken off."
            }
            _ => {
                "Put the knights where the goal has them. A knight moves as in chess, to an empty square."
            }
        }
    }

    /// Text that spells out the board and the start, such as `board:coins,2:[1,0,10,1,10]`.
    pub fn id(&self) -> String {
        let side = self.side.map_or(String::new(), |side| format!(",{side}"));
        format!("board:{}{side}:{}", self.preset, self.puzzle.start)
    }

    /// The exercise that an id spells out.
    pub fn from_id(id: &str) -> Result<Self, InputError> {
        let read = || {
            let (board, start) = id.trim().strip_prefix("board:")?.split_once(':')?;
            let (preset, side) = match board.split_once(',') {
                Some((preset, side)) => (preset, Some(side.parse().ok()?)),
                None => (board, None),
            };
            let preset = preset.parse().ok().filter(|preset| Self::PRESETS.contains(preset))?;
            let puzzle = Preset::puzzle(preset, side.map(|side| (side, side))).ok()?;
            Some(Self { preset, side, puzzle: puzzle.starting_at(start).ok()? })
        };
        read().ok_or_else(|| {
            InputError::new(format!("{} is not the id of a board exercise", quoted(id)))
        })
    }
}
