//! Kruskal's algorithm, as the textbook has it.

use super::Turn;
use crate::Limit;
use crate::base::budget::Meter;
use crate::network::components::Components;
use crate::network::graph::Route;
use crate::network::terms::Terms;

pub fn turns(
    places: usize,
    mut routes: Vec<Route>,
    terms: &Terms,
    meter: &Meter,
) -> Result<Vec<Turn>, Limit> {
    routes.sort_by_key(|route| terms.priority(route));
    let mut components = Components::new(places);
    let mut turns = Vec::new();
    for route in routes {
        meter.check()?;
        if components.count == terms.components {
            break;
        }
        let is_accepted = components.join(route.from, route.to);
        turns.push(Turn { route, from: route.from, is_accepted });
    }
    // A network that is not connected is finished with its last tree.
    while turns.pop_if(|turn| !turn.is_accepted).is_some() {}
    Ok(turns)
}
