//! Well-known puzzles. Each is a puzzle file like a user's own.

use std::sync::OnceLock;

use super::id::spell_rules;
use super::{Position, Puzzle, Rules};
use crate::base::named::named;
use crate::{Grade, InputError};

const MOST_A_SIDE: usize = 1000;

/// The pieces that start on the left and on the right.
const COINS: [&str; 2] = ["1", "10"];
const TOADS: [&str; 2] = ["T", "F"];

/// The presets of one size whose goal is fixed, each with its rules, rows and columns. Those tell
/// which of them a puzzle could be, before any is read.
const FIXED: [(Preset, Option<Rules>, usize, usize); 7] = [
    (Preset::Guarini, Some(Rules::Knights), 3, 3),
    (Preset::Eight, Some(Rules::Tiles), 3, 3),
    (Preset::Fifteen, Some(Rules::Tiles), 4, 4),
    (Preset::Klotski, Some(Rules::Blocks), 5, 4),
    (Preset::Triangle, None, 5, 5),
    (Preset::English, Some(Rules::Pegs), 7, 7),
    (Preset::French, Some(Rules::Pegs), 7, 7),
];

/// How many pieces stand on the left and on the right.
type Size = (usize, usize);

/// A built-in puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preset {
    /// Pennies and dimes change ends of a row. It has a size.
    Coins,
    /// Toads and frogs change ends, and never go back. It has a size, and is also named `frogs`.
    Toads,
    /// Guarini's knights.
    Guarini,
    /// The 8-puzzle.
    Eight,
    /// The 15-puzzle.
    Fifteen,
    /// Klotski, in its classic layout.
    Klotski,
    /// A board of Rush Hour.
    Rush,
    /// Peg solitaire on a triangle.
    Triangle,
    /// Peg solitaire on the English cross.
    English,
    /// Peg solitaire on the French board.
    French,
}

named!(
    Preset,
    "a preset",
    Coins = "coins",
    Toads = "toads" | "frogs",
    Guarini = "guarini",
    Eight = "eight",
    Fifteen = "fifteen",
    Klotski = "klotski",
    Rush = "rush",
    Triangle = "triangle",
    English = "english",
    French = "french"
);

impl Preset {
    /// The presets whose grades each have a length of their own.
    pub const GRADED: &[Self] = &[Self::Coins, Self::Eight, Self::Triangle, Self::Guarini];

    /// The size at which a grade is dealt, if that depends on the grade.
    pub fn size_at(self, grade: Grade) -> Option<(usize, usize)> {
        let side = [2, 3, 4, 5][grade as usize];
        (self == Self::Coins).then_some((side, side))
    }

    /// The length of the starts of a grade, for the presets of [`Preset::GRADED`].
    pub fn moves_at(self, grade: Grade) -> Option<usize> {
        let moves = match self {
            Self::Coins => [5, 9, 15, 24],
            Self::Eight => [5, 10, 16, 24],
            Self::Triangle => [4, 7, 10, 13],
            Self::Guarini => [4, 8, 11, 14],
            _ => return None,
        };
        Some(moves[grade as usize])
    }

    /// What the puzzle is, in a line.
    pub fn about(self) -> String {
        let file = self.toml(None).expect("every preset has a default size");
        file.lines()
            .find_map(|line| line.strip_prefix("about = "))
            .unwrap_or_default()
            .trim_matches('"')
            .to_owned()
    }

    /// The puzzle. `size` is how many pieces stand on the left and on the right, if it has sides.
    pub fn puzzle(self, size: Option<(usize, usize)>) -> Result<Puzzle, InputError> {
        match FIXED.iter().position(|&(preset, ..)| preset == self && size.is_none()) {
            Some(index) => Ok(fixed(index).clone()),
            None => Puzzle::from_toml(&self.toml(size)?),
        }
    }

    /// The same, with no piece going back. Only a row has a way forward.
    pub fn forward_only(self, size: Option<(usize, usize)>) -> Result<Puzzle, InputError> {
        let puzzle = self.puzzle(size)?;
        let (Self::Coins | Self::Toads, Some(goal)) = (self, puzzle.goal()) else {
            return Err(InputError::new(format!("only a row can be forward only, and not {self}")));
        };
        Puzzle::new(Position::parse(&puzzle.start().to_string(), Rules::RowForward)?, &goal)
    }

    /// The puzzle as a file, to start one's own from.
    pub fn toml(self, size: Option<(usize, usize)>) -> Result<String, InputError> {
        let file = match self {
            Self::Coins => {
                return swap(
                    "Gardner's pennies and dimes change ends of a row",
                    COINS,
                    "row",
                    size.unwrap_or((2, 2)),
                );
            }
            Self::Toads => {
                return swap(
                    "Toads and frogs change ends, and never go back",
                    TOADS,
                    "row-forward",
                    size.unwrap_or((3, 3)),
                );
            }
            _ if size.is_some() => {
                return Err(InputError::new(format!("the preset {self} has only one size")));
            }
            Self::Guarini => include_str!("guarini.toml"),
            Self::Eight => include_str!("eight.toml"),
            Self::Fifteen => include_str!("fifteen.toml"),
            Self::Klotski => include_str!("klotski.toml"),
            Self::Rush => include_str!("rush.toml"),
            Self::French => include_str!("french.toml"),
            Self::Triangle => include_str!("triangle.toml"),
            Self::English => include_str!("english.toml"),
        };
        Ok(file.to_owned())
    }
}

/// The puzzle of one of [`FIXED`], which is read when it is first needed.
fn fixed(index: usize) -> &'static Puzzle {
    static PUZZLES: [OnceLock<Puzzle>; FIXED.len()] = [const { OnceLock::new() }; FIXED.len()];
    PUZZLES[index].get_or_init(|| {
        let file = FIXED[index].0.toml(None);
        file.and_then(|file| Puzzle::from_toml(&file)).expect("a preset is sound")
    })
}

impl Puzzle {
    /// The preset whose board, rules and goal it has, however it was stated, with the size if that
    /// preset has sides. Coins that never go back count, and [`Puzzle::rules`] tells them apart.
    pub fn preset(&self) -> Option<(Preset, Option<(usize, usize)>)> {
        let board = &self.start.board;
        let pieces =
            || self.start.cells.iter().filter(|&&symbol| symbol != 0).map(|&kind| board.name(kind));
        if board.grid.rows() == 1 {
            let leader = board.rules.leader.map(|kind| board.name(kind));
            let (preset, names) = match (self.rules()?, leader) {
                (Rules::Row, _) | (Rules::RowForward, Some("1")) => (Preset::Coins, COINS),
                (Rules::RowForward, Some("T")) => (Preset::Toads, TOADS),
                _ => return None,
            };
            let is_plain = !board.rules.is_slanted && pieces().all(|name| names.contains(&name));
            return Some((preset, Some(self.swapped_sides(names).filter(|_| is_plain)?)));
        }
        let outline = (self.rules(), board.grid.rows(), board.grid.columns);
        if outline == (Some(Rules::Rush), 6, 6) && self.has_usual_goal() {
            return Some((Preset::Rush, None));
        }
        let is_same = |other: &Puzzle| {
            // Blocks of another layout have other names.
            let is_known = |name| other.start.board.symbol(name).is_some();
            other.start.board.grid == board.grid
                && other.pieces_left() == self.pieces_left()
                && other.goal() == self.goal()
                && (self.start.metric().is_some()
                    || spell_rules(&other.start) == spell_rules(&self.start)
                        && pieces().all(is_known))
        };
        FIXED.into_iter().enumerate().find_map(|(index, (preset, rules, rows, columns))| {
            ((rules, rows, columns) == outline && is_same(fixed(index))).then_some((preset, None))
        })
    }

    /// The same, if it has the preset's very rules.
    pub(super) fn exact_preset(&self) -> Option<(Preset, Option<Size>)> {
        self.preset()
            .filter(|&(preset, _)| preset != Preset::Coins || self.rules() == Some(Rules::Row))
    }

    /// The size, if the goal is a row in which these two kinds have changed ends around one gap.
    fn swapped_sides(&self, [left, right]: [&str; 2]) -> Option<Size> {
        let goal = self.exact_goal()?;
        let gap = goal.iter().position(|&symbol| symbol == 0)?;
        let is_side = |cells: &[u16], name| {
            (1..=MOST_A_SIDE).contains(&cells.len())
                && cells.iter().all(|&symbol| self.name(symbol) == name)
        };
        let (rights, lefts) = (&goal[..gap], &goal[gap + 1..]);
        let is_whole = goal.len() == self.start.board.grid.places.len();
        (is_whole && is_side(rights, right) && is_side(lefts, left))
            .then_some((lefts.len(), rights.len()))
    }
}

/// The length that a grade has, if the puzzle has a graded preset's board and pieces at that grade.
pub fn moves_at(puzzle: &Puzzle, grade: Grade) -> Option<usize> {
    fn pieces(puzzle: &Puzzle) -> Vec<&str> {
        let mut names: Vec<_> =
            puzzle.start.cells.iter().map(|&symbol| puzzle.name(symbol)).collect();
        names.sort_unstable();
        names
    }
    let (preset, size) =
        puzzle.exact_preset().filter(|&(preset, size)| size == preset.size_at(grade))?;
    let is_full = pieces(puzzle) == pieces(&preset.puzzle(size).ok()?);
    preset.moves_at(grade).filter(|_| is_full)
}

fn swap(
    about: &str,
    [left, right]: [&str; 2],
    rules: &str,
    (lefts, rights): (usize, usize),
) -> Result<String, InputError> {
    if ![lefts, rights].iter().all(|count| (1..=MOST_A_SIDE).contains(count)) {
        return Err(InputError::new(format!("a side has from 1 to {MOST_A_SIDE} pieces")));
    }
    let (left, right) = (vec![left; lefts].join(" "), vec![right; rights].join(" "));
    Ok(format!(
        "version = 1\nabout = \"{about}\"\nstart = \"{left} _ {right}\"\ngoal = \"{right} _ {left}\"\nrules = \"{rules}\"\n"
    ))
}
