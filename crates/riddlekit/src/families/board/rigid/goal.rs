//! The goals of blocks.

use super::{Block, read};
use crate::InputError;
use crate::base::text::quoted;
use crate::board::directions::RIGHT;
use crate::board::puzzle::Goal;
use crate::board::rules::Symbol;
use crate::board::{Position, Puzzle};

impl Puzzle {
    /// Rush Hour's puzzle, which is to bring the car `A` to the right edge. No other rules have a goal
    /// of their own.
    pub fn with_usual_goal(start: Position) -> Result<Self, InputError> {
        let goal = usual_goal(&start)?;
        Ok(Self::aiming_at(start, goal))
    }

    /// Whether the goal is that of [`Puzzle::with_usual_goal`].
    pub fn has_usual_goal(&self) -> bool {
        self.start.slides_lengthwise()
            && usual_goal(&self.start).is_ok_and(|goal| goal == self.goal)
    }

    /// Whether a wall stands where the car `A` would have to end. The goal then wants a stranger.
    pub(in crate::families::board) fn is_exit_walled(&self) -> bool {
        self.start.slides_lengthwise()
            && matches!(&self.goal, Goal::Cells { strangers, .. } if !strangers.is_empty())
    }

    /// Reads a goal that has each piece that it names whole, and in its own shape.
    pub(in crate::families::board) fn of_blocks(
        start: Position,
        goal: &str,
    ) -> Result<Self, InputError> {
        let is_free = |name: &str| matches!(name, "?" | "*");
        let typed = read::typed_on(&start.board, goal, "the goal")?;
        let cells = read::whole_pieces(&start.board, &typed, "the goal", is_free)?;
        let names = typed.cells.iter().map(|(name, _)| *name);
        let wanted = names.zip(cells).map(|(name, symbol)| (!is_free(name)).then_some(symbol));
        let goal = Goal::Cells { wanted: wanted.collect(), strangers: Vec::new() };
        Ok(Self::aiming_at(start, goal))
    }

    /// The same goal and rules for another start, which may have other pieces.
    pub(in crate::families::board) fn with_other_blocks(
        &self,
        text: &str,
    ) -> Result<Self, InputError> {
        let (Some(rules), Some(metric)) = (self.rules(), self.start.metric()) else {
            unreachable!("blocks have built-in rules and a metric");
        };
        let start = match read::typed_on(&self.start.board, text, "the start") {
            // The board's rows are known, so the start may be on one line.
            Ok(typed) => read::start_of(typed, text, rules)?,
            Err(_) if self.has_usual_goal() => read::parse_start(text, rules)?,
            Err(error) => return Err(error),
        };
        let start = start.with_metric(metric)?;
        match self.goal() {
            _ if self.has_usual_goal() => Self::with_usual_goal(start),
            Some(goal) => Self::of_blocks(start, &goal)
                .map_err(|error| InputError::new(error.message()).at(0..text.len())),
            None => Ok(self.with_start(start)),
        }
    }
}

impl Position {
    /// The row at whose right end the way out of a board of cars is drawn.
    pub fn exit_row(&self) -> Option<usize> {
        let car = self.red_car().filter(|car| self.slides_lengthwise() && car.may_go(RIGHT))?;
        Some(self.board.grid.cells[car.first].0)
    }

    /// The car that must get out, which is `A`, or `a` on a board in lower case.
    pub(in crate::families::board) fn red_car(&self) -> Option<Block<'_>> {
        Block::of(self, self.board.symbol("A").or_else(|| self.board.symbol("a"))?)
    }
}

/// The game's cards call the red car X, and have an ordinary car A. In small letters it reads as two walls.
fn has_another_red_car(start: &Position, car: &Block) -> bool {
    let grid = &start.board.grid;
    let exit_row = (grid.rows() - 1) / 2;
    let is_in_exit_row =
        |block: &Block| block.may_go(RIGHT) && grid.cells[block.first].0 == exit_row;
    let named_x = start.board.symbol("X").and_then(|symbol| Block::of(start, symbol));
    let places = &grid.places[exit_row * grid.columns..][..grid.columns];
    let has_small_x = car.name() == "a" && places.windows(2).any(|pair| pair == [None, None]);
    !is_in_exit_row(car) && (has_small_x || named_x.as_ref().is_some_and(is_in_exit_row))
}

fn usual_goal(start: &Position) -> Result<Goal, InputError> {
    let refuse = |message: String| Err(InputError::new(message));
    if !start.slides_lengthwise() {
        return refuse("there is no goal".to_owned());
    }
    let Some(car) = start.red_car() else {
        return refuse(
            "the start has no car `A`, which is the one that must reach the right edge".to_owned(),
        );
    };
    if has_another_red_car(start, &car) {
        let message = "the car to bring out could be `A`, or the `X` in the middle row, as on the game's cards: name the red car `A`, or state where it must go";
        return Err(InputError::new(message).give("goal"));
    }
    if !car.may_go(RIGHT) {
        let name = quoted(car.name());
        return refuse(format!("{name} stands upright, so it cannot drive to the right edge"));
    }
    let grid = &start.board.grid;
    let row_end = (grid.cells[car.first].0 + 1) * grid.columns;
    let places = &grid.places[row_end - car.shape().len()..row_end];
    let mut wanted = vec![None; start.cells.len()];
    if places.contains(&None) {
        // No position has a car on a wall, and none has a stranger.
        let last = grid.places[..row_end].iter().flatten().last().unwrap_or(&car.first);
        wanted[*last] = Some(start.board.kinds.len() as Symbol + 1);
        return Ok(Goal::Cells { wanted, strangers: vec!["x".to_owned()] });
    }
    places.iter().flatten().for_each(|&cell| wanted[cell] = Some(car.symbol));
    Ok(Goal::Cells { wanted, strangers: Vec::new() })
}
