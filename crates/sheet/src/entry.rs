//! A puzzle of any family that is ready for the page.

use std::cell::OnceCell;
use std::cmp::Ordering;

use riddlekit::{Budget, Grade};

use crate::Error;
use crate::layout::{Area, Canvas};

/// The steps of a working, such as a [`Paragraph`](crate::layout::Paragraph) each. A column may end
/// between any two.
pub type Blocks = Vec<Box<dyn Figure>>;

type Work = dyn Fn(&Budget) -> Result<Blocks, Error>;

/// A puzzle's working, which is worked out when it is first printed.
pub struct Working {
    work: Box<Work>,
    blocks: OnceCell<Result<Blocks, Error>>,
}

impl Working {
    pub fn new(work: impl Fn(&Budget) -> Result<Blocks, Error> + 'static) -> Self {
        Self { work: Box::new(work), blocks: OnceCell::new() }
    }

    pub fn blocks(&self, budget: &Budget) -> Result<&Blocks, Error> {
        self.blocks.get_or_init(|| (self.work)(budget)).as_ref().map_err(Error::clone)
    }
}

/// A puzzle, and a key that the checker has accepted.
pub struct Entry {
    /// The same for two puzzles only if they are one.
    pub id: String,
    pub grade: Option<Grade>,
    /// Higher is harder, within a grade.
    pub score: f64,
    pub rules: Wording,
    pub question: Box<dyn Figure>,
    pub key: Box<dyn Figure>,
    /// What takes the key's place above the working, in a worked key and in the example.
    pub worked_key: Option<Box<dyn Figure>>,
    pub example: Option<Box<dyn Figure>>,
    /// What follows the key in a worked key and in an example.
    pub working: Working,
    /// Names for the puzzles that its working gives away, its own first. Two that differ only in
    /// their looks have the same name.
    pub reveals: Vec<String>,
}

impl Entry {
    /// The easier first. What is beyond the grader comes last.
    pub fn by_difficulty(&self, other: &Self) -> Ordering {
        let rank = |entry: &Self| (entry.grade.is_none(), entry.grade);
        rank(self).cmp(&rank(other)).then(self.score.total_cmp(&other.score))
    }
}

/// A puzzle's rules in words.
pub struct Wording {
    /// What every puzzle on its sheet must have in common.
    pub shared: String,
    /// The sentences that a pupil needs for this puzzle. A page has those of all its puzzles.
    pub sentences: Vec<String>,
}

impl Wording {
    /// Each sentence that some of the puzzles need, once.
    pub fn of_all(entries: &[&Entry]) -> String {
        let mut sentences: Vec<&str> = Vec::new();
        for entry in entries {
            // A new sentence goes before the one that follows it here, or else last.
            let mut place = sentences.len();
            for sentence in entry.rules.sentences.iter().rev() {
                match sentences.iter().position(|known| known == sentence) {
                    Some(index) => place = index,
                    None => sentences.insert(place, sentence),
                }
            }
        }
        sentences.join(" ")
    }
}

/// A drawing that adapts to the room it gets. Lengths are in points.
pub trait Figure {
    /// Narrower than this, it cannot be read.
    fn least_width(&self) -> f32;

    /// Narrower than this, it is cramped, and the page is better off with fewer columns.
    fn ample_width(&self) -> f32;

    /// The least height that it needs at this width.
    fn height(&self, width: f32) -> f32;

    /// Whether in a working it takes only its ample width, and stands beside others that do.
    fn shares_line(&self) -> bool {
        false
    }

    fn draw(&self, canvas: &mut Canvas, area: Area);
}
