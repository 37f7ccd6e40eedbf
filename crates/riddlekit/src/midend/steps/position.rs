//! The positions of all four families, behind one trait.

use std::sync::{Arc, Mutex, PoisonError};

use super::Outlook;
use crate::base::answer::Judged;
use crate::midend::sets::Puzzle;
use crate::{Budget, InputError, Limit, alphametic, board, network, numbers};

/// Why a step cannot be made.
pub struct Fault {
    pub reason: &'static str,
    pub message: String,
}

impl Fault {
    pub fn new(reason: &'static str, message: impl Into<String>) -> Self {
        Self { reason, message: message.into() }
    }

    fn of(verdict: &impl Judged, message: &str) -> Self {
        Self::new(verdict.reason_name().expect("a wrong step has a reason"), message)
    }

    /// Whether the line is in the family's notation.
    pub fn was_read(&self) -> bool {
        !matches!(self.reason, "unreadable" | "too_long")
    }
}

/// A puzzle as it stands after some legal moves. What a search finds is shared between all the
/// positions that come from one start.
pub trait Position: Send + Sync {
    fn after(&self, line: &str) -> Result<Arc<dyn Position>, Fault>;

    fn is_goal(&self, budget: &Budget) -> Result<bool, Limit>;

    fn outlook(&self, budget: &Budget) -> Outlook;

    /// Whether the move that led here could have mended a lost position.
    fn may_have_recovered(&self) -> bool {
        false
    }

    /// A line for each single move.
    fn legal_steps(&self) -> Vec<String>;

    /// How many steps a line lists, legal or not, if that can be told.
    fn count_steps(&self, line: &str) -> Option<usize>;

    /// The position on one line.
    fn text(&self) -> String;

    fn key(&self) -> String {
        self.text()
    }

    /// The position for a player.
    fn picture(&self) -> String;
}

pub fn start(puzzle: &Puzzle) -> Result<Arc<dyn Position>, InputError> {
    Ok(match puzzle {
        Puzzle::Numbers(puzzle) => Arc::new(numbers::Position::new(puzzle)),
        Puzzle::Alphametic(puzzle) => Arc::new(Sum {
            blanks: alphametic::Blanks::new(puzzle),
            has_cleared: false,
            solution: Arc::default(),
        }),
        Puzzle::Board(puzzle) => Arc::new(Board {
            now: puzzle.clone(),
            distances: Arc::new(board::Distances::new(puzzle)),
        }),
        Puzzle::Network(puzzle) => Arc::new(network::Position::new(puzzle)?),
    })
}

impl Position for numbers::Position {
    fn after(&self, line: &str) -> Result<Arc<dyn Position>, Fault> {
        Ok(Arc::new(self.after(line).map_err(|verdict| Fault::of(&verdict, verdict.detail()))?))
    }

    fn is_goal(&self, _: &Budget) -> Result<bool, Limit> {
        Ok(self.is_goal())
    }

    fn outlook(&self, budget: &Budget) -> Outlook {
        self.outlook(budget)
    }

    fn may_have_recovered(&self) -> bool {
        self.has_proviso()
    }

    fn legal_steps(&self) -> Vec<String> {
        self.legal_steps()
    }

    fn count_steps(&self, line: &str) -> Option<usize> {
        Some(line.matches(['=', '＝']).count())
    }

    fn text(&self) -> String {
        self.text()
    }

    fn key(&self) -> String {
        self.key()
    }

    fn picture(&self) -> String {
        format!("Numbers at hand: {}", self.text())
    }
}

struct Sum {
    blanks: alphametic::Blanks,
    /// Whether the last move took a digit away.
    has_cleared: bool,
    /// The last solution that was found. Steps that agree with it need no search.
    solution: Arc<Mutex<Option<alphametic::Blanks>>>,
}

impl Sum {
    fn is_reachable(&self, budget: &Budget) -> Result<bool, Limit> {
        let known = || self.solution.lock().unwrap_or_else(PoisonError::into_inner);
        if known().as_ref().is_some_and(|solution| solution.keeps(&self.blanks)) {
            return Ok(true);
        }
        let Some(solution) = self.blanks.completed(budget)? else { return Ok(false) };
        *known() = Some(solution);
        Ok(true)
    }
}

impl Position for Sum {
    fn after(&self, line: &str) -> Result<Arc<dyn Position>, Fault> {
        let blanks =
            self.blanks.after(line).map_err(|verdict| Fault::of(&verdict, &verdict.message))?;
        let has_cleared = !blanks.keeps(&self.blanks);
        Ok(Arc::new(Self { blanks, has_cleared, solution: self.solution.clone() }))
    }

    fn is_goal(&self, budget: &Budget) -> Result<bool, Limit> {
        Ok(self.blanks.open_count() == 0 && self.is_reachable(budget)?)
    }

    fn outlook(&self, budget: &Budget) -> Outlook {
        let open = self.blanks.open_count();
        self.is_reachable(budget).map(|is_reachable| is_reachable.then_some(open)).into()
    }

    fn may_have_recovered(&self) -> bool {
        self.has_cleared
    }

    fn legal_steps(&self) -> Vec<String> {
        self.blanks.legal_steps()
    }

    fn count_steps(&self, line: &str) -> Option<usize> {
        self.blanks.changes(line).map(|changes| changes.len())
    }

    fn text(&self) -> String {
        let filled =
            self.blanks.all().filter_map(|(name, digit)| Some(format!("{name}={}", digit?)));
        filled.collect::<Vec<_>>().join(" ")
    }

    fn picture(&self) -> String {
        let open = self.blanks.all().filter(|(_, digit)| digit.is_none()).map(|(name, _)| name);
        let open = open.collect::<Vec<_>>().join(" ");
        let mut picture = format!("Filled in: {}\nOpen: {}", or_none(self.text()), or_none(open));
        if self.blanks.has_hidden() {
            picture += "\nThe hidden digits have these names:";
            for row in self.blanks.rows() {
                let cells: String = row.iter().map(|mark| format!("{mark:>4}")).collect();
                picture.extend(["\n", cells.trim_end()]);
            }
        }
        picture
    }
}

struct Board {
    now: board::Puzzle,
    distances: Arc<board::Distances>,
}

impl Position for Board {
    fn after(&self, line: &str) -> Result<Arc<dyn Position>, Fault> {
        let (now, _) = board::check::after_line(&self.now, line)
            .map_err(|verdict| Fault::of(&verdict, &verdict.message))?;
        Ok(Arc::new(Self { now, distances: self.distances.clone() }))
    }

    fn is_goal(&self, _: &Budget) -> Result<bool, Limit> {
        Ok(self.now.is_solved())
    }

    fn outlook(&self, budget: &Budget) -> Outlook {
        self.distances.outlook(&self.now, budget)
    }

    fn legal_steps(&self) -> Vec<String> {
        let position = self.now.start();
        position.moves().into_iter().map(|step| position.spell(step)).collect()
    }

    fn count_steps(&self, line: &str) -> Option<usize> {
        board::check::count_moves(self.now.start(), line)
    }

    fn text(&self) -> String {
        self.now.start().to_string()
    }

    fn picture(&self) -> String {
        format!("The board is now:\n{}", self.now.start().picture())
    }
}

impl Position for network::Position {
    fn after(&self, line: &str) -> Result<Arc<dyn Position>, Fault> {
        Ok(Arc::new(
            self.after(line).map_err(|(reason, message)| Fault::new(reason.name(), message))?,
        ))
    }

    fn is_goal(&self, budget: &Budget) -> Result<bool, Limit> {
        Ok(self.distance(budget)? == Some(0))
    }

    fn outlook(&self, budget: &Budget) -> Outlook {
        self.distance(budget).into()
    }

    fn legal_steps(&self) -> Vec<String> {
        self.legal_steps()
    }

    fn count_steps(&self, line: &str) -> Option<usize> {
        network::check::step::count_routes(self.puzzle(), line)
    }

    fn text(&self) -> String {
        self.text()
    }

    fn picture(&self) -> String {
        format!("Routes picked: {}", or_none(self.text()))
    }
}

fn or_none(list: String) -> String {
    if list.is_empty() { "none".to_owned() } else { list }
}
