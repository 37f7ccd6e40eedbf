use std::error::Error;

use riddlekit::network::{self, Puzzle, Reason, SolveOptions};
use serde_json::json;

use super::verdict;
use crate::{Reply, budget};

/// The routes that have been picked, by their places.
pub type State = Vec<(String, String)>;

pub struct Table {
    exercise: Puzzle,
    picked: State,
}

impl super::Table for Table {
    type State = State;

    fn set(id: &str, picked: State) -> Result<Self, Box<dyn Error>> {
        Ok(Self { exercise: Puzzle::from_id(id)?, picked })
    }

    fn view(&self) -> Reply {
        let network = self.exercise.network();
        let answer: Vec<_> = self.picked.iter().map(|(from, to)| format!("{from}-{to}")).collect();
        let marked =
            network::check(network, &answer.join(", "), &SolveOptions::default(), &budget())?;
        let shown = match marked.reason {
            None | Some(Reason::Cycle) => Some(verdict(marked.is_correct(), &marked.message)),
            // The checker's own words would name the swap, which is what the hints are for.
            Some(Reason::NotBest) => {
                Some(verdict(false, "it joins every place, but a cheaper way exists"))
            }
            _ => None,
        };
        let places = network.places().zip(self.exercise.spots().unwrap_or_default());
        let routes = network
            .routes()
            .map(|it| json!({ "from": it.from, "to": it.to, "cost": it.cost.to_string() }));
        Ok(json!({
            "game": "network",
            "rules": "Pick the routes that join every place at the least total cost.",
            "places": places.map(|(name, [x, y])| json!({ "name": name, "x": x, "y": y })).collect::<Vec<_>>(),
            "routes": routes.collect::<Vec<_>>(),
            "total": marked.total.map_or("0".into(), |total| total.to_string()),
            "verdict": shown,
        }))
    }

    fn hints(&self) -> Reply {
        Ok(self.exercise.advice(&self.picked).map(|advice| advice.hints).unwrap_or_default().into())
    }

    fn finish(&self) -> Reply {
        let (mut picked, mut states) = (self.picked.clone(), Vec::new());
        while let Some(advice) = self.exercise.advice(&picked) {
            let (from, to) = &advice.route;
            picked.retain(|(a, b)| (a, b) != (from, to) && (b, a) != (from, to));
            picked.extend(advice.adds.then_some(advice.route));
            states.push(json!(picked));
        }
        Ok(states.into())
    }
}
