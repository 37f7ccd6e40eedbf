//! A teacher's own network, from a file in any of the library's formats.

use std::collections::BTreeMap;

use riddlekit::midend::network::ReadSpec;
use riddlekit::midend::options::{Options, Settings};
use riddlekit::network::{self, Edge, Network, Puzzle, SolveOptions};
use riddlekit::{Budget, InputError, midend};

use super::map::Map;
use super::matrix::Table;
use super::{entry, plan, too_crowded};
use crate::entry::{Entry, Figure};
use crate::{Error, List, NetworkForm, Request};

const MOST_PLACES: usize = 16;
const MOST_ROUTES: usize = 40;

/// A matrix that needs more than a page's width is drawn, unless it is asked for.
const MOST_MATRIX_WIDTH: f32 = 460.0;

pub fn read(
    list: &List,
    request: &Request,
    warnings: &mut Vec<InputError>,
    budget: &Budget,
) -> Result<Entry, Error> {
    let network = parse(list, &request.reading, budget)?;
    let remarks =
        network.reading().into_iter().chain(network.warnings().iter().map(String::as_str));
    warnings.extend(remarks.map(|remark| list.fault(None, remark)));
    if network.places().len() > MOST_PLACES {
        return Err(Error::Invalid(format!(
            "a network on a sheet has at most {MOST_PLACES} places"
        )));
    }
    let routes = count_routes(&network)?;
    let report = network::solve(&network, &SolveOptions::default(), budget)?;
    report.status.is_solved()?;
    if report.tree.is_none_or(|tree| tree.components() > 1) {
        return Err(Error::invalid("impossible: no routes connect all its places"));
    }
    let puzzle = Puzzle::new(network.clone(), SolveOptions::default())?;
    let is_matrix = match request.network_form {
        Some(form) => form == NetworkForm::Matrix,
        None => network.is_matrix() && Table::blank(&puzzle)?.least_width() <= MOST_MATRIX_WIDTH,
    };
    let draw = || {
        let plans = if routes <= MOST_ROUTES { plan::plans(&network) } else { Vec::new() };
        plans.iter().find_map(|spots| Map::new(&network, spots)).ok_or_else(too_crowded)
    };
    entry(&puzzle, (!is_matrix).then(draw).transpose()?, request, budget)
}

/// How many different routes there are. A page cannot show two between the same places.
fn count_routes(network: &Network) -> Result<usize, Error> {
    let mut routes = BTreeMap::<_, Edge>::new();
    for edge in network.routes() {
        let first = routes.entry((edge.from, edge.to)).or_insert_with(|| edge.clone());
        if first.to_string() != edge.to_string() {
            return Err(Error::Invalid(format!("{first} and {edge} join the same places")));
        }
    }
    if routes.is_empty() {
        return Err(Error::invalid("it lists no routes, which a sheet needs"));
    }
    Ok(routes.len())
}

fn parse(list: &List, reading: &Settings, budget: &Budget) -> Result<Network, Error> {
    let options = ReadSpec::read(reading)?.options();
    Network::parse(&list.text, &options, budget).map_err(|error| match error.into() {
        midend::Error::Invalid(error) => error.within(&list.text).into(),
        midend::Error::Stopped(limit) => limit.into(),
    })
}
