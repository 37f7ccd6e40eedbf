//! What is wrong with a set of routes. A spanning tree is the best exactly when no one swap improves it.

use rustc_hash::FxHashSet;

use super::{Reason, Verdict};
use crate::Limit;
use crate::base::budget::Meter;
use crate::base::words::counted;
use crate::network::components::Components;
use crate::network::forest::{self, Forest};
use crate::network::graph::{Body, Graph, Route};
use crate::network::search;
use crate::network::terms::Terms;

/// The verdict on routes that are not a best tree. They come with the required first, then the best.
pub fn flaw(
    graph: &Graph,
    terms: &Terms,
    routes: &[Route],
    connected: bool,
    meter: &Meter,
) -> Result<Option<Verdict>, Limit> {
    let edge = |route: &Route| graph.edge(route);
    let ends = |route: &Route| (edge(route).from.to_owned(), edge(route).to.to_owned());
    let given: FxHashSet<_> =
        routes.iter().filter(|route| terms.requires(route)).map(Route::ends).collect();
    if let Some(route) = terms.required.iter().find(|route| !given.contains(&route.ends())) {
        let verdict =
            Reason::MissingRoute.because(format!("it lacks the required {}", edge(route)));
        return Ok(Some(Verdict { add: Some(ends(route)), ..verdict }));
    }
    let mut components = Components::new(graph.names.len());
    if let Some(index) = routes.iter().position(|route| !components.join(route.from, route.to)) {
        let route = &routes[index];
        let fault = if routes[index - 1] == *route { "is there twice" } else { "closes a cycle" };
        let verdict = Reason::Cycle.because(format!("{} {fault}", edge(route)));
        return Ok(Some(Verdict { remove: Some(ends(route)), ..verdict }));
    }
    // If any swap improves a tree of points, then one with a route of a best tree does.
    let others = match &graph.body {
        Body::Routes(all) => forest::others(all, routes, terms, meter)?,
        Body::Points(points) => {
            forest::others(&search::candidates(points, terms, meter)?, routes, terms, meter)?
        }
    };
    let (joining, cycling) = forest::joining_and_cycling(others, &mut components);
    let leaves = format!("it leaves {}", counted(components.count, "connected component"));
    if components.count < terms.components {
        return Ok(Some(
            Reason::NotSpanning.because(format!("{leaves}, and not {}", terms.components)),
        ));
    }
    if components.count > terms.components && (connected || !joining.is_empty()) {
        let advice =
            joining.first().map(|route| format!(", two of which {} would join", edge(route)));
        let verdict = Reason::NotSpanning.because(leaves + &advice.unwrap_or_default());
        return Ok(Some(Verdict { add: joining.first().map(ends), ..verdict }));
    }
    let forest = Forest::new(graph.names.len(), routes);
    let replacements = forest.rooted().replacements(routes.len(), &cycling, meter)?;
    let swaps = routes.iter().zip(replacements).filter_map(|(route, other)| {
        Some([*route, terms.better(other, joining.first().copied())?])
    });
    let gain = |[out, back]: &[Route; 2]| edge(out).cost.gap(&edge(back).cost);
    let better = swaps.filter(|[out, back]| {
        terms.ranked(back).cost < terms.ranked(out).cost
            && !terms.requires(out)
            && !graph.are_tied(out, back)
    });
    let best = better.max_by(|one, other| gain(one).to_f64().total_cmp(&gain(other).to_f64()));
    Ok(best.map(|swap @ [out, back]| {
        let verb = if terms.wants_maximum() { "adds" } else { "saves" };
        let gain = gain(&swap).rounded();
        let message = format!("swapping {} for {} {verb} {gain}", edge(&out), edge(&back));
        Verdict {
            remove: Some(ends(&out)),
            add: Some(ends(&back)),
            ..Reason::NotBest.because(message)
        }
    }))
}
