//! Board puzzles on a sheet.

mod deal;
mod key;
mod picture;
mod question;
mod read;
#[allow(missing_docs)]
mod spec;
mod wording;

use riddlekit::board::{self, CheckOptions, Preset, Puzzle, Rules, Solution, SolveOptions};
use riddlekit::midend::Family;
use riddlekit::{Budget, Grade};

pub use self::deal::{deal, examples};
use self::key::Key;
use self::picture::Picture;
use self::question::Question;
pub use self::read::{Listed, read};
pub use self::spec::{BoardSpec, Boards};
use self::wording::Notation;
use crate::Error;
use crate::entry::{Entry, Wording, Working};

/// More columns or rows could not be read on a page. Such a board is refused before any search.
const MOST_ACROSS: usize = 31;

/// So many lines at least are left over where their count would give the answer away.
const SPARE_LINES: usize = 3;

/// How a puzzle stands on its sheet.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    /// Under the rules at the top of the page.
    Plain,
    /// With its rules beside it, since the puzzles of the sheet differ in them.
    OwnRules,
    /// As a classic start with so many pieces on each side, whose moves pupils are to count.
    Sides(usize, usize),
}

/// The name of the game, if all the puzzles are of one.
pub fn title(entries: &[Vec<Entry>]) -> String {
    let game = |entry: &Entry| {
        let puzzle = Puzzle::from_id(&entry.id).ok()?;
        Some(match (puzzle.preset().map(|(preset, _)| preset), puzzle.rules()) {
            (Some(Preset::Toads), _) => "Frogs and toads",
            (Some(Preset::Coins), _) => "Coins",
            (Some(Preset::Klotski), _) => "Klotski",
            (Some(Preset::Triangle), _) | (_, Some(Rules::Pegs)) => "Peg solitaire",
            (_, Some(Rules::Tiles)) => "Sliding tiles",
            (_, Some(Rules::Knights)) => "Knights",
            (_, Some(Rules::Blocks)) => "Sliding blocks",
            (_, Some(Rules::Rush)) => "Rush Hour",
            _ => return None,
        })
    };
    let mut games = entries.iter().flatten().map(game);
    let first = games.next().flatten();
    first.filter(|_| games.all(|game| game == first)).unwrap_or("Board puzzles").to_owned()
}

fn require_printable(puzzle: &Puzzle) -> Result<(), Error> {
    let (rows, columns) = puzzle.start().rows_and_columns();
    if rows.max(columns) > MOST_ACROSS {
        let message = format!("a board on a sheet has at most {MOST_ACROSS} rows and columns");
        return Err(Error::Invalid(message));
    }
    Ok(())
}

/// Solves and grades a puzzle that was not dealt.
fn solved(puzzle: &Puzzle, setting: Setting, budget: &Budget) -> Result<Entry, Error> {
    require_printable(puzzle)?;
    if puzzle.is_solved() {
        return Err(Error::invalid("the start is at the goal already"));
    }
    let report = board::solve(puzzle, &SolveOptions::default(), budget);
    if !report.status.is_solved()? {
        let ground = report.ground.map(|ground| format!(": {ground}"));
        return Err(Error::Invalid(format!("impossible{}", ground.unwrap_or_default())));
    }
    let grading = board::grade(puzzle, budget);
    grading.status.is_solved()?;
    entry(puzzle, &report.solutions[0], grading.grade.zip(grading.score), setting, budget)
}

fn entry(
    puzzle: &Puzzle,
    solution: &Solution,
    grading: Option<(Grade, f64)>,
    setting: Setting,
    budget: &Budget,
) -> Result<Entry, Error> {
    let notation = Notation::of(puzzle, solution);
    let moves = notation.moves(solution);
    let mut options = CheckOptions::default();
    options.compare = false;
    let verdict = board::check(puzzle, &moves.join(", "), &options, budget);
    Error::unless_accepted(verdict.status, &verdict.message)?;

    let mut sentences = wording::rules(puzzle, notation, solution);
    let mut own_rules = None;
    if setting == Setting::OwnRules {
        own_rules = Some(sentences.join(" "));
        sentences = vec!["Each puzzle has its own rules.".to_owned()];
    }
    let (lines, about_lines) = match setting {
        Setting::Sides(..) => (
            moves.len() + SPARE_LINES + moves.len() / 8,
            "Use as few moves as you can, and count them. You will not need every line.",
        ),
        _ if solution.moves().iter().all(|step| step.captured.is_some()) => {
            (moves.len(), "There is a line for each jump.")
        }
        _ => (moves.len(), "The shortest way fills all the lines."),
    };
    sentences.push(about_lines.to_owned());
    let pattern = match setting {
        Setting::Sides(left, right) => wording::pattern(left, right, moves.len()),
        _ => None,
    };
    let mut stages = vec![puzzle.clone()];
    for &step in solution.moves() {
        stages.extend(stages[stages.len() - 1].after(step));
    }
    let picture = |stage: &Puzzle| Picture::of_start(stage, notation);
    let pictures: Vec<Picture> = stages.iter().map(picture).collect();
    let (start, end) = (pictures[0].clone(), pictures[moves.len()].clone());
    let goal = Picture::of_goal(puzzle, notation);
    let (steps, captions) = (solution.moves().to_vec(), moves.clone());
    Ok(Entry {
        id: puzzle.id(),
        grade: grading.map(|(grade, _)| grade),
        score: grading.map_or(moves.len() as f64, |(_, score)| score),
        rules: Wording { shared: String::new(), sentences },
        reveals: stages[..moves.len()].iter().map(|stage| kind(stage).to_string()).collect(),
        example: goal.clone().map(|goal| Box::new(Key::example(start.clone(), goal, &moves)) as _),
        question: Box::new(Question::new(start.clone(), goal, own_rules, &moves, lines)),
        key: Box::new(Key::new(start, end, &moves, pattern)),
        worked_key: None,
        working: Working::new(move |_| Ok(key::working(&pictures[1..], &steps, &captions))),
    })
}

/// The same for puzzles that are only mirrored, turned or renamed.
fn kind(puzzle: &Puzzle) -> u64 {
    Family::fingerprint(puzzle).kind()
}
