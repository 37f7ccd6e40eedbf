//! One hand with a line for each target, and the key to that.

use std::ops::RangeInclusive;

use riddlekit::numbers::{self, GenerateOptions, Notation, Puzzle, Rules, TableOptions};
use riddlekit::{Budget, InputError, Number};

use super::key::require_accepted;
use super::pieces::Piece;
use super::wording::wording;
use super::{printed, proviso};
use crate::Error;
use crate::entry::Figure;
use crate::layout::{Area, Canvas, Line, Lines};
use crate::request::MOST_PUZZLES;

/// Beyond so many runs of gaps, the key's own lines are the easier list to read.
const MOST_NAMED_RUNS: usize = 40;

const GAP: f32 = 4.0;
const LEAST_SCALE: f32 = 0.5;

/// A table whose every answer the checker has accepted.
pub struct Table {
    /// Those of the targets that can be made.
    pub ids: Vec<String>,
    pub title: String,
    /// In words.
    pub rules: String,
    pub lines: Lines,
}

impl Table {
    pub fn new(hand: &[Number], options: &GenerateOptions, budget: &Budget) -> Result<Self, Error> {
        let (rules, targets) = (options.rules, &options.targets);
        if targets.is_empty() || targets.end().abs_diff(*targets.start()) >= MOST_PUZZLES as u64 {
            let message = format!("a table has from 1 to {MOST_PUZZLES} targets");
            return Err(InputError::new(message).about("targets").into());
        }
        let mut wanted = TableOptions::default();
        wanted.targets = Some(targets.clone());
        let table = numbers::table(hand, rules, &wanted, budget)?;
        table.status.is_solved()?;

        let (mut keys, mut lines, mut gaps) = (Vec::new(), Vec::new(), Vec::new());
        for row in table.rows {
            let answer = row.expression.map(|solution| solution.to_text(Notation::Print));
            match &answer {
                Some(answer) => {
                    let puzzle = Puzzle::new(hand.to_vec(), row.target.clone(), rules)?;
                    require_accepted(&puzzle, answer, budget)?;
                    keys.push((puzzle, answer.clone()));
                }
                None => gaps.extend(row.target.to_i64()),
            }
            lines.push(Line { label: printed(&row.target), answer });
        }
        if keys.is_empty() {
            let advice =
                if hand.len() == 1 { "; put spaces between the digits of a hand" } else { "" };
            let message = format!("none of them can be made{}{advice}", proviso(rules));
            return Err(InputError::new(message).about("targets").into());
        }
        let keys: Vec<_> = keys.iter().map(|(puzzle, answer)| (puzzle, answer.as_str())).collect();
        let mut rules_in_words = wording(rules, &keys, budget).sentences.join(" ");
        if !gaps.is_empty() {
            rules_in_words += " Leave out the shaded lines.";
        }
        let lines = Lines {
            banner: Box::new(Tiles(hand.iter().map(printed).map(Piece::Tile).collect())),
            remark: remark(&gaps, lines.len(), rules),
            lines,
        };
        Ok(Self {
            ids: keys.iter().map(|(puzzle, _)| puzzle.id()).collect(),
            title: format!("Make {}", in_words(targets)),
            rules: rules_in_words,
            lines,
        })
    }
}

fn in_words(run: &RangeInclusive<i64>) -> String {
    let [first, last] = [run.start(), run.end()].map(|&end| printed(&end.into()));
    if first == last { first } else { format!("{first} to {last}") }
}

/// What the key says of the targets that cannot be made.
fn remark(gaps: &[i64], targets: usize, rules: Rules) -> String {
    if gaps.is_empty() {
        return "Every target can be made. Other answers may be right too.".to_owned();
    }
    let runs: Vec<String> = gaps
        .chunk_by(|&gap, &next| gap + 1 == next)
        .flat_map(|run| run.chunks(if run.len() > 2 { run.len() } else { 1 }))
        .map(|run| in_words(&(run[0]..=run[run.len() - 1])))
        .collect();
    let named = match runs.len() {
        ..=MOST_NAMED_RUNS => runs.join(", "),
        _ => "those that are shaded".to_owned(),
    };
    let proof = rules.proviso().map(|proviso| format!(" That is proved where {proviso}."));
    format!(
        "Other answers may be right too. Of the {targets} targets, {} cannot be made: {named}.{}",
        gaps.len(),
        proof.unwrap_or_default()
    )
}

/// The hand, in the order given.
struct Tiles(Vec<Piece>);

impl Tiles {
    fn scale(&self, width: f32) -> f32 {
        (width / self.ample_width()).min(1.0)
    }
}

impl Figure for Tiles {
    fn least_width(&self) -> f32 {
        LEAST_SCALE * self.ample_width()
    }

    fn ample_width(&self) -> f32 {
        self.0.iter().map(|tile| tile.size()[0] + GAP).sum()
    }

    fn height(&self, width: f32) -> f32 {
        self.0[0].size()[1] * self.scale(width)
    }

    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let scale = self.scale(area.width);
        let mut x = area.centre()[0] - scale * (self.ample_width() - GAP) / 2.0;
        for tile in &self.0 {
            let [width, height] = tile.size().map(|length| length * scale);
            tile.draw(canvas, Area::new(x, area.y, width, height));
            x += width + GAP * scale;
        }
    }
}
