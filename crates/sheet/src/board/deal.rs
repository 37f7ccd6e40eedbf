//! The starts of a sheet of boards: dealt ones, or the classic ones.

use std::collections::BTreeSet;

use riddlekit::board::{self, GenerateOptions, Generated, Preset, Puzzle, Rules};
use riddlekit::midend::options::Given;
use riddlekit::{Budget, Grade, InputError};

use super::{Boards, Setting, entry, kind, require_printable, solved};
use crate::Error;
use crate::deal::Order;
use crate::entry::Entry;

/// A start that takes fewer moves is hardly a puzzle, and is set only if there are no others.
const LEAST_MOVES: usize = 3;

/// So many times the starts are looked through, for ones that are unlike each other.
const SURPLUS: usize = 3;

/// With no grade and no length, half are easy and half are medium, as far as the board has such.
pub fn deal(boards: &Boards, order: Order, budget: &Budget) -> Result<Vec<Entry>, Error> {
    if boards.is_classic {
        return classics(boards, order, budget);
    }
    if order.grade.is_some() || boards.moves.is_some() {
        return starts(boards, order, budget);
    }
    let of = |grade, count, on_found: &dyn Fn(usize)| {
        starts(boards, Order { grade: Some(grade), count, on_found, ..order }, budget)
    };
    // The harder ones take the places of up to half of these.
    let mut entries = of(Grade::Easy, order.count, &|found| (order.on_found)(found / 2))?;
    let mut harder = Vec::new();
    for grade in [Grade::Medium, Grade::Hard, Grade::Expert] {
        let share = if grade == Grade::Medium { order.count / 2 } else { 0 };
        let wanted = order.count.saturating_sub(entries.len() + harder.len()).max(share);
        if wanted > 0 {
            let before = order.count - wanted;
            harder.extend(of(grade, wanted, &|found| (order.on_found)(before + found))?);
        }
    }
    entries.truncate(order.count - harder.len());
    entries.extend(harder);
    Ok(entries)
}

/// Puzzles that could be the example on a sheet that has this question.
pub fn examples(
    boards: &Boards,
    question: &Entry,
    order: Order,
    budget: &Budget,
) -> Result<Vec<Entry>, Error> {
    let puzzle = Puzzle::from_id(&question.id)?;
    // A row with sides has so few ways to its goal that any start on it gives part of one away.
    if let Some((preset, Some(_))) = puzzle.preset() {
        let mut smallest = Boards::from(preset);
        smallest.stated.set("forward_only", Given::Flag(puzzle.rules() == Some(Rules::RowForward)));
        let small = |size| solved(&smallest.puzzle(Some(size), budget)?, Setting::Plain, budget);
        return [(1, 1), (1, 2)].into_iter().map(small).collect();
    }
    // A dealt start may have lost pieces that the puzzle's own has.
    let own = boards.puzzle(None, budget).ok().filter(|own| own.describe() == puzzle.describe());
    let mut easier = Boards::from(&own.unwrap_or(puzzle));
    easier.selection = boards.selection;
    deal(&easier, order, budget)
}

fn classics(boards: &Boards, order: Order, budget: &Budget) -> Result<Vec<Entry>, Error> {
    let puzzles = if boards.preset_with_sides()?.is_some() {
        let (left, right) = boards.size()?.unwrap_or((1, 1));
        let sized = |more: usize| {
            let (left, right) = (left.saturating_add(more), right.saturating_add(more));
            let puzzle = boards.puzzle(Some((left, right)), budget)?;
            require_printable(&puzzle).map(|()| (puzzle, Setting::Sides(left, right)))
        };
        (0..order.count).map(sized).collect::<Result<_, Error>>()?
    } else if order.count == 1 {
        vec![(boards.puzzle(None, budget)?, Setting::Plain)]
    } else {
        return Err(InputError::new("this puzzle has only one start of its own")
            .about("classic")
            .about("n")
            .into());
    };
    let mut entries = Vec::new();
    for (puzzle, setting) in puzzles {
        entries.push(solved(&puzzle, setting, budget)?);
        (order.on_found)(entries.len());
    }
    Ok(entries)
}

/// Frogs have few hard starts unless there are more of them.
fn size_at(preset: Preset, grade: Grade) -> Option<(usize, usize)> {
    let is_hard = grade >= Grade::Hard;
    preset.size_at(grade).or(Preset::Coins.size_at(grade).filter(|_| is_hard))
}

/// Those that are short, or only mirror another, come last.
fn starts(boards: &Boards, order: Order, budget: &Budget) -> Result<Vec<Entry>, Error> {
    let graded_size = boards
        .preset_with_sides()?
        .zip(order.grade)
        .and_then(|(preset, grade)| size_at(preset, grade));
    let puzzle = boards.puzzle(boards.size()?.or(graded_size), budget)?;
    require_printable(&puzzle)?;
    // Hard boards of blocks are slow to find, and hardly ever alike.
    let is_costly = puzzle.start().metric().is_some() && order.grade != Some(Grade::Easy);
    let mut options = GenerateOptions::default();
    options.moves = boards.moves;
    options.grade = order.grade;
    options.selection = boards.selection;
    options.selection.sample = Some((order.count * if is_costly { 1 } else { SURPLUS }) as u64);
    options.selection.seed = order.seed;

    let mut rows = board::generate(&puzzle, &options)?;
    let (mut kinds, mut varied, mut spare) = (BTreeSet::new(), Vec::new(), Vec::new());
    while varied.len() < order.count
        && let Some(row) = rows.next(budget)?
    {
        if row.length >= boards.moves.unwrap_or(LEAST_MOVES).max(1)
            && kinds.insert(kind(&row.puzzle))
        {
            varied.push(row);
            (order.on_found)(varied.len());
        } else if row.length > 0 {
            spare.push(row);
        }
    }
    if varied.is_empty() && spare.is_empty() && boards.moves.is_some() {
        let why = rows.shortfall().filter(|_| rows.made() == 0);
        let why =
            why.unwrap_or_else(|| "such a start is at its goal: ask for more moves".to_owned());
        return Err(InputError::new(why).about("moves").into());
    }
    let checked = |row: Generated| {
        entry(&row.puzzle, &row.solution, Some((row.grade, row.score)), Setting::Plain, budget)
    };
    varied.into_iter().chain(spare).take(order.count).map(checked).collect()
}
