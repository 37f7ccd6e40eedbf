//! Drawing a sheet's puzzles from the library's generators.

use riddlekit::words::counted;
use riddlekit::{Budget, Grade};

use crate::entry::Entry;
use crate::{Error, Puzzles, Request, versions};

/// For several versions, this many times the puzzles are dealt, to pick close matches from.
const SURPLUS: usize = 3;

/// Which puzzles a family is to deal. It gives fewer only if it has no more.
#[derive(Clone, Copy)]
pub struct Order {
    pub count: usize,
    pub grade: Option<Grade>,
    pub seed: u64,
}

/// For each place on the sheet, from the easiest, a puzzle for each version.
pub fn deal(request: &Request, budget: &Budget) -> Result<Vec<Vec<Entry>>, Error> {
    let mut matches = Vec::new();
    for (grade, places) in shares(request) {
        let needed = places * request.versions;
        let count = if request.versions > 1 { needed * SURPLUS } else { needed };
        let order = Order { count, grade, seed: request.seed };
        let pool = request.puzzles.deal(order, budget)?;
        if pool.len() < needed {
            return Err(shortage(&request.puzzles, grade, needed, pool.len()));
        }
        matches.extend(versions::closest(pool, places, request.versions));
    }
    Ok(matches)
}

/// How many puzzles each grade has. Any that are left over go to the easier grades.
fn shares(request: &Request) -> Vec<(Option<Grade>, usize)> {
    let Some(wanted) = &request.grades else { return vec![(None, request.count)] };
    let all = [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert];
    let grades: Vec<Grade> = all.into_iter().filter(|grade| wanted.contains(grade)).collect();
    let share = |index: usize| request.count.saturating_sub(index).div_ceil(grades.len());
    let shares = grades.iter().enumerate().map(|(index, &grade)| (Some(grade), share(index)));
    shares.filter(|&(_, places)| places > 0).collect()
}

fn shortage(puzzles: &Puzzles, grade: Option<Grade>, needed: usize, found: usize) -> Error {
    let noun = grade.map_or("puzzle".to_owned(), |grade| format!("{grade} puzzle"));
    let supply = match found {
        _ if puzzles.are_sampled() => format!("only {found} turned up"),
        0 => "these options allow none".to_owned(),
        _ => format!("these options allow only {found}"),
    };
    let choice = puzzles.ingredients();
    Error::Invalid(format!(
        "the sheet needs {}, but {supply}: ask for fewer or for another grade, or allow more {choice}",
        counted(needed, &noun)
    ))
}
