//! `riddlekit network explain`.

use std::io::{self, Write};

use clap::Args;
use riddlekit::network::{self, Chosen, Explanation, Rejected};
use riddlekit::{Budget, Status};

use super::puzzle::{self, JSON_KEYS, PuzzleArgs, Read, fill_edge};
use super::{solve, table};
use crate::batch::{self, Batchable};
use crate::failure::Failure;
use crate::job::{Answer, Job};
use crate::json::Object;
use crate::output::counted;

pub const EXAMPLES: &str = "\
Examples:
  riddlekit network explain routes.csv
  riddlekit network explain routes.csv --route BOS SFO";

#[derive(Args, Clone)]
pub struct Explain {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    /// Explain only this route
    #[arg(long, num_args = 2, value_names = ["A", "B"], action = clap::ArgAction::Set)]
    route: Vec<String>,
    /// Explain at most this many of the routes that are left out, the best first
    #[arg(long, value_name = "N", default_value = "100")]
    limit: usize,
}

pub struct Explained {
    explanation: Explanation,
    request: Explain,
    wants_dearest: bool,
}

impl Job for Explain {
    type Answer = Read<Explained>;

    fn run(&self, budget: &Budget) -> Result<Self::Answer, Failure> {
        let options = self.puzzle.options();
        self.puzzle.with_network(budget, |network| {
            let explanation = network::explain(network, &options, budget)?;
            if let [from, to] = &self.route[..] {
                explanation.route(from, to)?;
            }
            Ok(Explained { explanation, request: self.clone(), wants_dearest: options.max })
        })
    }
}

impl Batchable for Explain {
    const PUZZLE_KEY: &str = "file";
    const JSON_KEYS: &[&str] = &[JSON_KEYS[0], JSON_KEYS[1], "route"];

    fn set(&mut self, key: &str, value: &str) -> Result<bool, Failure> {
        match key {
            "route" => self.route = puzzle::pairs(key, value)?.into_iter().take(2).collect(),
            "limit" => self.limit = batch::number(key, value)?,
            _ => return self.puzzle.set(key, value),
        }
        Ok(true)
    }
}

impl Explained {
    fn routes(&self) -> (Vec<Chosen<'_>>, Vec<Rejected<'_>>) {
        match &self.request.route[..] {
            [from, to] => {
                let (chosen, rejected) = self.explanation.route(from, to).unwrap_or_default();
                (chosen.into_iter().collect(), rejected.into_iter().collect())
            }
            _ => (
                self.explanation.chosen().collect(),
                self.explanation.rejected().take(self.request.limit).collect(),
            ),
        }
    }

    fn unlisted(&self) -> usize {
        if self.request.route.is_empty() {
            self.explanation.rejected().len().saturating_sub(self.request.limit)
        } else {
            0
        }
    }
}

impl Answer for Explained {
    fn status(&self) -> Status {
        self.explanation.report.status
    }

    fn write_json(&self, object: &mut Object) -> io::Result<()> {
        solve::fill_report(object, &self.explanation.report)?;
        let (Some(unique), (chosen, rejected)) = (self.explanation.is_unique(), self.routes())
        else {
            return Ok(());
        };
        object.field("unique", unique)?;
        object.objects("edges", chosen, |object, route| {
            fill_edge(object, &route.edge)?;
            object.field("required", route.is_required)?;
            object.field("bridge", route.replacement.is_none())?;
            route
                .replacement
                .iter()
                .try_for_each(|edge| object.object("replacement", |it| fill_edge(it, edge)))?;
            route.margin.iter().try_for_each(|margin| object.exact("margin", margin))
        })?;
        object.objects("rejected", rejected, |object, route| {
            fill_edge(object, &route.edge)?;
            object.field("cycle", &route.cycle)?;
            route.rival.iter().try_for_each(|edge| object.object("rival", |it| fill_edge(it, edge)))
        })?;
        object.field("unlisted", self.unlisted())
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (chosen, rejected) = self.routes();
        let (margin, worst) = if self.wants_dearest {
            (">May fall by", "Cheapest on it")
        } else {
            (">May rise by", "Dearest on it")
        };
        if !chosen.is_empty() {
            let row = |route: &Chosen| {
                let free = if route.is_required { "required" } else { "any amount" };
                let replacement = route
                    .replacement
                    .as_ref()
                    .map_or("none: it is the only link".into(), ToString::to_string);
                [
                    route.edge.to_string(),
                    route.margin.as_ref().map_or(free.into(), ToString::to_string),
                    replacement,
                ]
            };
            table::write(out, ["Chosen", margin, "Replacement"], || chosen.iter().map(row))
                .and_then(|()| writeln!(out))?;
        }
        if !rejected.is_empty() {
            let row = |route: &Rejected| {
                [
                    route.edge.to_string(),
                    route.cycle.join("–"),
                    route.rival.as_ref().map_or("all are required".into(), ToString::to_string),
                ]
            };
            table::write(out, ["Left out", "The tree's own way", worst], || {
                rejected.iter().map(row)
            })
            .and_then(|()| writeln!(out))?;
        }
        solve::write_summary(out, &self.explanation.report)?;
        match self.explanation.is_unique() {
            Some(true) => writeln!(out, "No other tree is as good."),
            Some(false) => writeln!(
                out,
                "Other trees are as good: a route with a margin of 0 can be swapped for its replacement."
            ),
            None => Ok(()),
        }
    }

    fn note(&self) -> Option<String> {
        (self.unlisted() > 0).then(|| {
            format!("--limit would show {} left out", counted(self.unlisted(), "more route"))
        })
    }

    fn warnings(&self) -> Vec<String> {
        solve::warnings(&self.explanation.report)
    }
}
