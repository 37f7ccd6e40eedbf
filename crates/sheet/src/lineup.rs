//! The puzzles of a sheet, and what has been worked out about them for its pages.

use std::collections::BTreeMap;

use riddlekit::{Budget, InputError};

use crate::entry::Entry;
use crate::progress::Stage;
use crate::{Error, List, Request, alphametic, deal, example, list, versions};

pub struct Lineup {
    /// The questions of each version, without starter digits.
    pub versions: Vec<Vec<Entry>>,
    pub warnings: Vec<InputError>,
    /// The seed of the example.
    seed: u64,
    /// It is chosen when it is first wanted.
    example: Option<Result<Entry, Error>>,
    /// Alphametics with starter digits, by the plain one's id and the number of those.
    helped: BTreeMap<(String, usize), Entry>,
}

/// The puzzles as they stand on the pages of one request.
pub struct Printed<'a> {
    pub versions: Vec<Vec<&'a Entry>>,
    pub example: Option<&'a Entry>,
}

impl Lineup {
    pub fn dealt(request: &Request, budget: &Budget) -> Result<Self, Error> {
        let places = deal::deal(request, budget)?;
        if request.takes_fewer && places.len() < request.count {
            // They are dealt again as the key's command will deal them.
            let fewer = Request { count: places.len(), takes_fewer: false, ..request.clone() };
            let warning = InputError::new(format!(
                "too few puzzles turned up to fill a page: {}",
                request.puzzles.way_to_more()
            ));
            return Ok(Self { warnings: vec![warning], ..Self::dealt(&fewer, budget)? });
        }
        Ok(Self::new(versions::share(places, request.versions), Vec::new(), request.seed))
    }

    pub fn listed(request: &Request, lists: &[List], budget: &Budget) -> Result<Self, Error> {
        let (entries, warnings) = list::read(request, lists, budget)?;
        let places = entries.len() / request.versions;
        if places * request.versions != entries.len() {
            return Err(Error::Invalid(format!(
                "{} versions cannot have equal shares of a list of {}",
                request.versions,
                entries.len()
            )));
        }
        request.check(places)?;
        let versions = if request.versions > 1 || request.sorts_list {
            versions::share(versions::closest(entries, places, request.versions), request.versions)
        } else {
            vec![entries]
        };
        // The command for a list has no seed.
        Ok(Self::new(versions, warnings, 0))
    }

    fn new(versions: Vec<Vec<Entry>>, warnings: Vec<InputError>, seed: u64) -> Self {
        Self { versions, warnings, seed, example: None, helped: BTreeMap::new() }
    }

    /// Adds the example and the starter digits that a request asks for.
    pub fn printed(&mut self, request: &Request, budget: &Budget) -> Result<Printed<'_>, Error> {
        let Self { versions, seed, example, helped, .. } = self;
        let example = if request.has_example {
            let choose = || example::choose(request, *seed, versions, budget);
            Some(example.get_or_insert_with(choose).as_ref().map_err(Error::clone)?)
        } else {
            None
        };
        let key = |entry: &Entry| (entry.id.clone(), request.starters);
        let unhelped: Vec<&Entry> = (versions.iter().flatten().chain(example))
            .filter(|entry| request.starters > 0 && !helped.contains_key(&key(entry)))
            .collect();
        if !unhelped.is_empty() {
            let stage = Stage::start("choosing starters", unhelped.len(), budget);
            for entry in unhelped {
                let started = alphametic::give_starters(entry, request.starters, &stage.budget)?;
                helped.insert(key(entry), started);
                stage.advance();
            }
        }
        let helped = &*helped;
        let printed = |entry| helped.get(&key(entry)).unwrap_or(entry);
        let versions = versions.iter().map(|entries| entries.iter().map(printed).collect());
        Ok(Printed { versions: versions.collect(), example: example.map(printed) })
    }
}
