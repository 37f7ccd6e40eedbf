//! A teacher's own network, from a file in any of the library's formats.

use riddlekit::midend::network::ReadSpec;
use riddlekit::midend::options::{Options, Settings};
use riddlekit::network::{self, Network, Puzzle, SolveOptions, Tree};
use riddlekit::{Budget, InputError, midend};

use super::map::Map;
use super::{entry, plan, too_crowded};
use crate::entry::Entry;
use crate::{Error, List};

const MOST_PLACES: usize = 16;
const MOST_ROUTES: usize = 40;

pub fn read(
    list: &List,
    reading: &Settings,
    warnings: &mut Vec<InputError>,
    budget: &Budget,
) -> Result<Entry, Error> {
    let network = parse(list, reading, budget)?;
    let remarks =
        network.reading().into_iter().chain(network.warnings().iter().map(String::as_str));
    warnings.extend(remarks.map(|remark| list.fault(None, remark)));
    let mut routes: Vec<_> = network.routes().collect();
    if routes.is_empty() {
        return Err(Error::invalid("it lists no routes, which a sheet needs"));
    }
    if network.places().len() > MOST_PLACES || routes.len() > 2 * MOST_ROUTES {
        let most = format!("{MOST_PLACES} places and {MOST_ROUTES} routes");
        return Err(Error::Invalid(format!("a sheet can draw at most {most}")));
    }
    routes.sort_by_key(|edge| (edge.from, edge.to));
    routes.dedup_by_key(|edge| edge.to_string());
    let ends = |edge: &network::Edge| (edge.from.to_owned(), edge.to.to_owned());
    if let Some(pair) = routes.windows(2).find(|pair| ends(&pair[0]) == ends(&pair[1])) {
        return Err(Error::Invalid(format!("{} and {} join the same places", pair[0], pair[1])));
    }
    if routes.len() > MOST_ROUTES {
        return Err(too_crowded());
    }
    let apart = || Error::invalid("impossible: no routes connect all its places");
    let tree = tree_without(&network, None, budget)?.ok_or_else(apart)?;
    for edge in tree.edges() {
        let Some(other) = tree_without(&network, Some(ends(&edge)), budget)? else { continue };
        let is_new = |edge: &network::Edge| tree.edges().all(|old| ends(&old) != ends(edge));
        let rival = other.edges().find(is_new).expect("another route has taken its place");
        if rival.cost.to_string() == edge.cost.to_string() {
            let message = format!("ambiguous: the cheapest tree may have {edge} or {rival}");
            return Err(Error::Invalid(message));
        }
    }
    let id = Puzzle::new(network.clone(), SolveOptions::default())?.id();
    let mut plans = plan::plans(&network).into_iter();
    let map = plans.find_map(|spots| Map::new(&network, &spots)).ok_or_else(too_crowded)?;
    entry(id, &network, map, &tree, budget)
}

fn parse(list: &List, reading: &Settings, budget: &Budget) -> Result<Network, Error> {
    let options = ReadSpec::read(reading)?.options();
    Network::parse(&list.text, &options, budget).map_err(|error| match error.into() {
        midend::Error::Invalid(error) => error.within(&list.text).into(),
        midend::Error::Stopped(limit) => limit.into(),
    })
}

/// The cheapest tree that connects every place, if there is one.
fn tree_without(
    network: &Network,
    route: Option<(String, String)>,
    budget: &Budget,
) -> Result<Option<Tree>, Error> {
    let mut options = SolveOptions::default();
    (options.connected, options.forbid) = (true, route.into_iter().collect());
    let report = network::solve(network, &options, budget)?;
    report.status.is_solved()?;
    Ok(report.tree)
}
