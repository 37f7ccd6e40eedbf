//! A puzzle in words, for a player and for a language model.

use super::Puzzle;
use super::components::Components;
use super::graph::Body;
use super::points::Metric;
use crate::base::answer::{ASK_FOR_TAGS, OFFER_NO_SOLUTION};
use crate::base::text::listed;
use crate::base::words::counted;

impl Puzzle {
    /// What is asked in a sentence or two, for a player who sees the network.
    pub fn describe(&self) -> String {
        self.task(str::to_owned)
    }

    /// The task in words for a language model, with the rules that the checker applies.
    pub fn prompt(&self, may_be_unsolvable: bool) -> String {
        let graph = self.graph();
        let are_plain = graph.has_plain_names();
        let spell = |name: &str| {
            if are_plain { name.to_owned() } else { serde_json::Value::from(name).to_string() }
        };
        let name = |place| spell(graph.names.get(place));
        let places = counted(graph.names.len(), "place");
        let (opening, lines): (String, Vec<String>) = match &graph.body {
            Body::Routes(_) => {
                let routes = self.routes().unwrap_or_default();
                let list = match routes.is_empty() {
                    true => "It has no routes.",
                    false => {
                        "These are its routes, each of which runs both ways, with their costs:"
                    }
                };
                let names = listed(graph.names.iter().map(spell));
                let lines = routes.iter().map(|route| {
                    format!(
                        "{}-{}: {}",
                        name(route.from),
                        name(route.to),
                        graph.scale.cost(route.cost)
                    )
                });
                (format!("A network has {places}: {names}. {list}"), lines.collect())
            }
            Body::Points(points) => {
                let axes =
                    if points.positions.iter().all(|position| position[2] == 0.0) { 2 } else { 3 };
                let lines = points.positions.iter().zip(0..).map(|(position, place)| {
                    let coordinates: Vec<_> = position[..axes].iter().map(f64::to_string).collect();
                    format!("{}: ({})", name(place), coordinates.join(", "))
                });
                let opening = format!(
                    "A network has {places}, and a route between any two that costs {}. These are their coordinates:",
                    distance(points.metric)
                );
                (opening, lines.collect())
            }
        };
        let form = match are_plain {
            true => "each in the form place-place and separated by commas,",
            false => "as a JSON list that has a list of two names for each,",
        };
        let offer = if may_be_unsolvable { OFFER_NO_SOLUTION } else { "" };
        let lines: String = lines.iter().map(|line| format!("{line}\n")).collect();
        format!(
            "{opening}\n{lines}{}{offer} Give the routes that you pick, {form} {ASK_FOR_TAGS}",
            self.task(spell)
        )
    }

    fn task(&self, spell: impl Fn(&str) -> String) -> String {
        let options = self.options();
        let clusters = options.clusters.unwrap_or(1);
        let components = self.components();
        let whom = match clusters {
            _ if components > clusters && !options.connected => {
                "join every two places that can be joined".to_owned()
            }
            1 => "join every place".to_owned(),
            _ => format!(
                "join the places into exactly {clusters} groups, of which some may be single places,"
            ),
        };
        let most = if options.max { "greatest" } else { "least" };
        let mut text =
            format!("Pick the routes that {whom} at the {most} total cost, with no loop.");
        for (verb, pairs) in [("must", &options.require), ("may not", &options.forbid)] {
            if !pairs.is_empty() {
                let routes =
                    listed(pairs.iter().map(|(from, to)| format!("{}-{}", spell(from), spell(to))));
                text += &format!(" You {verb} use {routes}.");
            }
        }
        if let Some(method) = options.method {
            let start = options.start.as_deref().map(|place| format!(" from {}", spell(place)));
            text += &format!(
                " Use {}{}, and list the routes in the order that it takes them.",
                method.title(),
                start.unwrap_or_default()
            );
        }
        text
    }

    /// How many connected components the allowed routes make.
    fn components(&self) -> usize {
        let mut parts = Components::new(self.graph().names.len());
        let Some(routes) = self.routes() else { return 1 };
        for route in routes.iter().filter(|route| self.terms().allows(route)) {
            parts.join(route.from, route.to);
        }
        parts.count
    }
}

fn distance(metric: Metric) -> &'static str {
    match metric {
        Metric::Euclidean => "the straight distance between them",
        Metric::GreatCircle => {
            "the great-circle distance between them, where coordinates are longitude and latitude in degrees"
        }
        Metric::Rounded => {
            "the straight distance between them, rounded to the nearest whole number"
        }
        Metric::Ceiling => "the straight distance between them, rounded up",
        Metric::Att => "the straight distance between them over the square root of 10, rounded up",
        Metric::Geo => {
            "the great-circle distance between them on a sphere of radius 6378.388, rounded down, plus 1, where coordinates are latitude and longitude as degrees.minutes"
        }
        Metric::Manhattan => {
            "the sum of the differences of their coordinates, rounded to the nearest whole number"
        }
        Metric::Maximum => {
            "the largest difference of their coordinates, rounded to the nearest whole number"
        }
    }
}
