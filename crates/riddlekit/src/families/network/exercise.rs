//! A small network with a drawing and one cheapest tree, and hints towards that tree.

use std::fmt;
use std::sync::Arc;

use super::builder::{Amount, Builder};
use super::plane::Spot;
use super::{Edge, Network, SolveOptions, Tree, explain, solve};
use crate::base::text::quoted;
use crate::base::words::counted;
use crate::{Budget, GENERATOR, InputError};

pub(super) const MOST_PLACES: usize = 26;

/// A connected network whose places are named from A, and in which no two routes cost the same.
/// `Display` gives its routes, one a line.
#[derive(Clone, Debug)]
pub struct Exercise {
    network: Network,
    spots: Vec<Spot>,
}

/// Hints about one route, each of which tells more than the last.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advice {
    /// The route, by its places.
    pub route: (String, String),
    /// Whether it is to be added, and not taken out.
    pub adds: bool,
    /// The hints.
    pub hints: Vec<String>,
}

impl Exercise {
    pub(super) fn new(spots: Vec<Spot>, routes: &[(u8, u8, u16)]) -> Self {
        let mut builder = Builder::default();
        ('A'..='Z').take(spots.len()).for_each(|name| _ = builder.index.add(&name.to_string()));
        for &(from, to, cost) in routes {
            builder.listed.push(from.into(), to.into(), Amount::Small(cost.into(), 0));
        }
        Self { network: Network(Arc::new(builder.routes())), spots }
    }

    /// The places and routes.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Where to draw each of [`Network::places`], across and down. There is room for a disc of
    /// radius 20 at each, and for each route's cost at its middle. Lengths say nothing of costs.
    pub fn spots(&self) -> &[[i32; 2]] {
        &self.spots
    }

    /// The cheapest tree.
    pub fn tree(&self) -> Tree {
        let report = solve(&self.network, &SolveOptions::default(), &Budget::default());
        report.ok().and_then(|report| report.tree).expect("no option or limit is in the way")
    }

    /// Text that spells out the spots and the routes, such as `network:0.0,90.0,0.90:AB3,AC1,BC7`.
    pub fn id(&self) -> String {
        let spots: Vec<_> = self.spots.iter().map(|[x, y]| format!("{x}.{y}")).collect();
        let routes: Vec<_> =
            self.network.routes().map(|it| format!("{}{}{}", it.from, it.to, it.cost)).collect();
        format!("network:{}:{}", spots.join(","), routes.join(","))
    }

    /// The row of a data set, as a JSON object on one line.
    pub fn to_json(&self) -> String {
        let tree = self.tree();
        let row = Row {
            id: self.id(),
            routes: self.to_string(),
            total: tree.total().to_string(),
            solution: tree.to_string(),
            generator: GENERATOR,
        };
        serde_json::to_string(&row).expect("a row has only strings for keys")
    }

    /// The exercise that an id spells out.
    pub fn from_id(id: &str) -> Result<Self, InputError> {
        let read = || {
            let (spots, routes) = id.trim().strip_prefix("network:")?.split_once(':')?;
            let spot = |text: &str| {
                let (x, y) = text.split_once('.')?;
                Some([x.parse::<u16>().ok()?.into(), y.parse::<u16>().ok()?.into()])
            };
            let spots: Vec<Spot> = spots.split(',').map(spot).collect::<Option<_>>()?;
            let route = |text: &str| {
                let place = |at: usize| text.as_bytes().get(at)?.checked_sub(b'A');
                let (from, to) = (place(0)?, place(1)?);
                (from < to && usize::from(to) < spots.len()).then_some((
                    from,
                    to,
                    text.get(2..)?.parse().ok()?,
                ))
            };
            let routes: Vec<(u8, u8, u16)> = routes.split(',').map(route).collect::<Option<_>>()?;
            let differs = |(index, a): (usize, &(u8, u8, u16))| {
                routes[..index].iter().all(|b| a.2 != b.2 && (a.0, a.1) != (b.0, b.1))
            };
            let is_sound = spots.len() <= MOST_PLACES && routes.iter().enumerate().all(differs);
            is_sound.then(|| Self::new(spots, &routes)).filter(|it| it.tree().components() == 1)
        };
        read().ok_or_else(|| {
            InputError::new(format!("{} is not the id of a network exercise", quoted(id)))
        })
    }

    /// What to do next after choosing some routes, by their places; `None` if they are the tree.
    pub fn advice(&self, chosen: &[(String, String)]) -> Option<Advice> {
        let is_chosen = |edge: &Edge| {
            chosen.iter().any(|(a, b)| {
                [(a, b), (b, a)]
                    .iter()
                    .any(|(a, b)| (a.as_str(), b.as_str()) == (edge.from, edge.to))
            })
        };
        let advice = |edge: &Edge, adds, hints: [String; 3]| Advice {
            route: (edge.from.into(), edge.to.into()),
            adds,
            hints: hints.into(),
        };
        let explanation =
            explain(&self.network, &SolveOptions::default(), &Budget::default()).ok()?;
        if let Some(needless) = explanation.rejected().filter(|it| is_chosen(&it.edge)).last() {
            let hints = [
                "At least one of your routes is not in the cheapest tree.".to_owned(),
                format!(
                    "Look at the loop through {}: its dearest route is never needed.",
                    needless.cycle.join(", ")
                ),
                format!("Take out {}.", needless.edge),
            ];
            return Some(advice(&needless.edge, false, hints));
        }
        let missing: Vec<Edge> =
            explanation.chosen().map(|it| it.edge).filter(|edge| !is_chosen(edge)).collect();
        let next = missing.first()?;
        let hints = [
            format!(
                "You need {}. The cheapest one that closes no loop is always safe.",
                counted(missing.len(), "more route")
            ),
            format!("That route touches {}.", next.from),
            format!("Add {next}."),
        ];
        Some(advice(next, true, hints))
    }
}

impl fmt::Display for Exercise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.network.routes().try_for_each(|it| writeln!(f, "{} {} {}", it.from, it.to, it.cost))
    }
}

#[derive(serde::Serialize)]
struct Row {
    id: String,
    routes: String,
    total: String,
    solution: String,
    generator: u32,
}
