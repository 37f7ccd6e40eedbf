//! A round on a board, played a move or several at a time.

use std::collections::HashSet;

use riddlekit::board::{self, CheckOptions, Position, Preset, Puzzle, SolveOptions};
use riddlekit::{Budget, Grade, Limit};

use super::picture;
use super::round::{Dealer, Reply, Round, Table, is_solved};
use crate::terminal::output::{self, FAINT, STRONG, counted};

/// After this many deals in a row that were all played before, the game ends.
const MOST_REPEATS: usize = 50;

pub fn table(preset: Preset, grade: Grade, mut seed: u64) -> Table {
    let mut seen = HashSet::new();
    let deal: Dealer = Box::new(move |_| {
        let mut deals = (0..MOST_REPEATS).map(|_| {
            let exercise = preset.deal(grade, seed);
            seed = seed.wrapping_add(1);
            exercise.expect("the preset is one that is dealt")
        });
        let exercise = deals.find(|exercise| seen.insert(exercise.id()));
        Ok(exercise.map(|exercise| Box::new(Game { exercise, grade, history: Vec::new() }) as _))
    });
    Table {
        how_to_answer: "Type a move by its cells, such as 2-3, or by its piece. A line may hold several.",
        deal,
    }
}

struct Game {
    exercise: Puzzle,
    grade: Grade,
    /// The puzzle after each line of moves, and how many moves have then been made.
    history: Vec<(Puzzle, usize)>,
}

impl Game {
    fn now(&self) -> (&Puzzle, usize) {
        self.history.last().map_or((&self.exercise, 0), |(puzzle, moves)| (puzzle, *moves))
    }

    fn shortest(&self, budget: &Budget) -> Result<board::Solution, Limit> {
        let mut report = board::solve(&self.exercise, &SolveOptions::default(), budget);
        is_solved(report.status)?;
        Ok(report.solutions.pop().expect("an exercise can be solved"))
    }
}

fn pieces(position: &Position) -> String {
    picture::board(position, |cell| match position.piece(cell) {
        Some(piece) => format!("{STRONG}{piece}{STRONG:#}"),
        None => format!("{FAINT}.{FAINT:#}"),
    })
}

impl Round for Game {
    fn rules(&self) -> String {
        self.exercise.describe()
    }

    fn grade(&self) -> Option<Grade> {
        Some(self.grade)
    }

    fn picture(&self) -> String {
        let (puzzle, moves) = self.now();
        let (now, mut panels) = (puzzle.start(), Vec::new());
        let caption = if moves == 0 { "Start".to_owned() } else { format!("Move {moves}") };
        let goal = puzzle.goal().and_then(|goal| now.rearranged(&goal).ok());
        panels.push(("Cells", picture::board(now, |cell| format!("{FAINT}{cell}{FAINT:#}"))));
        panels.push((&caption, pieces(now)));
        panels.extend(goal.map(|goal| ("Goal", pieces(&goal))));
        if now.layout().iter().all(|&[_, row]| row == 0) {
            let lines: Vec<_> = panels.iter().map(|(name, row)| format!("{name:9}{row}")).collect();
            return lines.join("\n");
        }
        let panels: Vec<_> = panels.iter().map(|(name, rows)| format!(" {name}\n{rows}")).collect();
        picture::side_by_side(&panels, 6)
    }

    fn answer(&mut self, text: &str, budget: &Budget) -> Result<Reply, Limit> {
        let (puzzle, before) = self.now();
        let verdict = board::check(puzzle, text, &CheckOptions::default(), budget);
        let (Some(length), Ok(after)) = (verdict.length, board::replay(puzzle, text)) else {
            let why = verdict.message.strip_prefix("in move 1, ").unwrap_or(&verdict.message);
            return Ok(Reply::Wrong(why.to_owned()));
        };
        let made = before + length;
        if !after.is_solved() {
            self.history.extend((length > 0).then_some((after, made)));
            return Ok(Reply::Moved);
        }
        // The goal is reached, whether or not there is time to learn how quickly it can be.
        let comparison = match self.shortest(budget).map(|best| best.moves().len()) {
            Ok(fewest) if fewest == made => ", the fewest possible".to_owned(),
            Ok(fewest) => format!("; it can be done in {fewest}"),
            Err(_) => String::new(),
        };
        Ok(Reply::Right(format!("you reached the goal in {}{comparison}", counted(made, "move"))))
    }

    fn undo(&mut self) -> bool {
        self.history.pop().is_some()
    }

    fn hints(&self, budget: &Budget) -> Result<Vec<String>, Limit> {
        let explanation =
            board::explain(self.now().0, &Default::default(), budget).expect("no moves are given");
        is_solved(explanation.status)
            .map(|_| explanation.steps.into_iter().map(|step| step.text).collect())
    }

    fn solution(&self, budget: &Budget) -> Result<String, Limit> {
        Ok(self.shortest(budget)?.drawn(output::page_width()))
    }
}
