//! Drawing a sheet's puzzles from the library's generators.

use riddlekit::midend::scale::{Difficulty, Scale};
use riddlekit::midend::{alphametic, network, numbers};
use riddlekit::words::counted;
use riddlekit::{Budget, Grade, Stream};

use crate::entry::Entry;
use crate::progress::Stage;
use crate::{Boards, Error, Puzzles, Request, versions};

/// For several versions, this many times the puzzles are dealt, to pick close matches from.
const SURPLUS: usize = 3;

/// Past this many puzzles, no more are dealt in search of a grade that is scarce.
const MOST_SIFTED: usize = 20_000;

/// Which puzzles a family is to deal. It gives fewer only if it has no more.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub count: usize,
    pub grade: Option<Grade>,
    pub seed: u64,
    /// Is told how many have been found so far.
    pub on_found: &'a dyn Fn(usize),
}

impl Order<'_> {
    /// Refuses a deal that has no puzzle of any grade, with the generator's advice.
    pub fn require_some<T>(self, rows: &Stream<T>) -> Result<(), Error> {
        let shortfall = rows.shortfall().filter(|_| self.grade.is_none() && rows.made() == 0);
        shortfall.map_or(Ok(()), |why| Err(Error::Invalid(why)))
    }
}

/// For each place on the sheet, from the easiest, a puzzle for each version.
pub fn deal(request: &Request, budget: &Budget) -> Result<Vec<Vec<Entry>>, Error> {
    if let Puzzles::Board(boards) = &request.puzzles {
        return deal_boards(request, boards, budget);
    }
    match scale(request, budget)? {
        Some(scale) if request.grades.is_some() => deal_by_scale(request, &scale, budget),
        scale => deal_by_family(request, scale.as_ref(), budget),
    }
}

/// Deals by the family's grades. The dots follow `scale`, if there is one.
fn deal_by_family(
    request: &Request,
    scale: Option<&Scale>,
    budget: &Budget,
) -> Result<Vec<Vec<Entry>>, Error> {
    let stage = Stage::start("dealing", request.count * request.versions, budget);
    let mut matches = Vec::new();
    for (grade, places) in shares(request) {
        let (count, before) = (ample(request, places), matches.len() * request.versions);
        // Only a share of those that are dealt will be printed.
        let on_found = &|found| stage.reach(before + found * places * request.versions / count);
        let order = Order { count, grade, seed: request.seed, on_found };
        let mut pool = request.deal(order, &stage.budget)?;
        let places = places_filled(request, grade, places, pool.len())?;
        scale.iter().for_each(|scale| regrade(&mut pool, scale));
        matches.extend(versions::closest(pool, places, request.versions));
        stage.reach(matches.len() * request.versions);
    }
    Ok(matches)
}

/// Hard boards are slow to find, so a sample is taken only once the family's grades have failed.
fn deal_boards(
    request: &Request,
    boards: &Boards,
    budget: &Budget,
) -> Result<Vec<Vec<Entry>>, Error> {
    if request.grades.is_none() {
        return deal_by_family(request, None, budget);
    }
    let scale = match boards.moves {
        Some(_) => Scale::dividing(sample(request, Scale::LEAST_SAMPLE, budget)?),
        None => match deal_by_family(request, None, budget) {
            Err(Error::Invalid(why)) => {
                let size = Scale::sample_size(None);
                Scale::of(sample(request, size, budget)?, size).ok_or(Error::Invalid(why))?
            }
            dealt => return dealt,
        },
    };
    deal_by_scale(request, &scale, budget)
}

/// The deal's own grades, if its family's do not suit it.
fn scale(request: &Request, budget: &Budget) -> Result<Option<Scale>, Error> {
    let (deal, numbers) = match &request.puzzles {
        Puzzles::Numbers(deal) => {
            (numbers::DealSpec::print(deal, crate::numbers::game(deal)), Some(deal))
        }
        Puzzles::Alphametic(words, deal) => (alphametic::DealSpec::print(words, deal), None),
        Puzzles::Network(deal) => (network::DealSpec::print(deal), None),
        Puzzles::Board(_) => return Ok(None),
    };
    if Scale::is_needless(&deal) {
        return Ok(None);
    }
    let size = Scale::sample_size(numbers);
    Ok(Scale::of(sample(request, size, budget)?, size))
}

fn sample(request: &Request, size: usize, budget: &Budget) -> Result<Vec<Difficulty>, Error> {
    let sample = of_every_grade(request, "setting the grades", size, Scale::SEED, budget)?;
    Ok(sample.iter().filter_map(difficulty).collect())
}

/// At least so many puzzles, unless there are no more. Boards are dealt by a length or a grade.
fn of_every_grade(
    request: &Request,
    stage: &'static str,
    count: usize,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<Entry>, Error> {
    let grades = match &request.puzzles {
        Puzzles::Board(boards) if boards.moves.is_none() => Grade::ALL.map(Some).to_vec(),
        _ => vec![None],
    };
    let stage = Stage::start(stage, count * grades.len(), budget);
    let mut entries = Vec::new();
    for (index, grade) in grades.into_iter().enumerate() {
        let on_found = &|found| stage.reach(index * count + found);
        entries.extend(request.deal(Order { count, grade, seed, on_found }, &stage.budget)?);
    }
    Ok(entries)
}

fn difficulty(entry: &Entry) -> Option<Difficulty> {
    entry.grade.map(|grade| Difficulty::new(grade, entry.score, &entry.id))
}

fn regrade(entries: &mut [Entry], scale: &Scale) {
    for entry in entries {
        entry.grade = difficulty(entry).map(|puzzle| scale.grade(puzzle));
    }
}

/// Deals puzzles of every grade, until those that are wanted have their shares.
fn deal_by_scale(
    request: &Request,
    scale: &Scale,
    budget: &Budget,
) -> Result<Vec<Vec<Entry>>, Error> {
    let shares = shares(request);
    let held = |pool: &[Entry], grade| pool.iter().filter(|entry| entry.grade == grade).count();
    let mut count = 4 * ample(request, shares[0].1);
    let mut pool = loop {
        let mut pool = of_every_grade(request, "sifting by grade", count, request.seed, budget)?;
        regrade(&mut pool, scale);
        let is_ample =
            shares.iter().all(|&(grade, places)| held(&pool, grade) >= ample(request, places));
        if is_ample || pool.len() < count || count > MOST_SIFTED {
            break pool;
        }
        count *= 2;
    };
    if shares.iter().any(|&(grade, places)| held(&pool, grade) < places * request.versions) {
        let places = places_filled(request, None, request.count, pool.len())?;
        return Ok(versions::closest(band(pool, places, request), places, request.versions));
    }
    let matches = shares.into_iter().flat_map(|(grade, places)| {
        let of_grade = pool.extract_if(.., |entry| entry.grade == grade);
        versions::closest(of_grade.take(ample(request, places)).collect(), places, request.versions)
    });
    Ok(matches.collect())
}

/// Of a deal that is too small for equal shares, the puzzles of the grades that are wanted, and as
/// many of those next to them as the sheet needs.
fn band(mut pool: Vec<Entry>, places: usize, request: &Request) -> Vec<Entry> {
    let wanted = request.grades.clone().unwrap_or(Grade::Easy..=Grade::Expert);
    pool.sort_by(Entry::by_difficulty);
    let start = pool.partition_point(|entry| entry.grade < Some(*wanted.start()));
    let own = pool.partition_point(|entry| entry.grade <= Some(*wanted.end())) - start;
    let length = own.max(places * request.versions);
    let start = start.saturating_sub((length - own) / 2).min(pool.len() - length);
    pool.drain(start..start + length).collect()
}

/// How many puzzles to pick from, for so many places.
fn ample(request: &Request, places: usize) -> usize {
    places * request.versions * if request.versions > 1 { SURPLUS } else { 1 }
}

/// How many puzzles each grade has. Any that are left over go to the easier grades.
fn shares(request: &Request) -> Vec<(Option<Grade>, usize)> {
    let Some(wanted) = &request.grades else { return vec![(None, request.count)] };
    let grades: Vec<Grade> =
        Grade::ALL.into_iter().filter(|grade| wanted.contains(grade)).collect();
    let share = |index: usize| request.count.saturating_sub(index).div_ceil(grades.len());
    let shares = grades.iter().enumerate().map(|(index, &grade)| (Some(grade), share(index)));
    shares.filter(|&(_, places)| places > 0).collect()
}

/// How many of the places the puzzles that were found can fill, if that will do.
fn places_filled(
    request: &Request,
    grade: Option<Grade>,
    places: usize,
    found: usize,
) -> Result<usize, Error> {
    let (needed, filled) = (places * request.versions, places.min(found / request.versions));
    if filled == places || filled > 0 && request.takes_fewer && grade.is_none() {
        return Ok(filled);
    }
    let noun = grade.map_or("puzzle".to_owned(), |grade| format!("{grade} puzzle"));
    Err(Error::Invalid(format!(
        "the sheet needs {}, but only {found} turned up: ask for fewer{}, or {}",
        counted(needed, &noun),
        grade.map_or("", |_| " or for another grade"),
        request.puzzles.way_to_more()
    )))
}
