//! `riddlekit network explain`.

use std::io::{self, Write};

use riddlekit::InputError;
use riddlekit::midend::network::Explain;
use riddlekit::midend::network::views::{Chosen, Edge, Explained, Rejected, Worked};
use riddlekit::network::{Network, Puzzle};

use super::write_summary;
use crate::run::entry::Help;
use crate::run::job::{Job, Picture};
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::output::{STRONG, counted, printable};
use crate::terminal::table;

pub const HELP: Help = Help {
    name: "explain",
    about: "Say why each route is in the tree or out of it, or set out Kruskal's or Prim's algorithm",
    examples: &[
        "network explain routes.csv",
        "network explain routes.csv --route BOS SFO",
        "network explain routes.csv --method kruskal --svg steps.svg",
        "network explain routes.csv --method prim --start BOS --matrix",
    ],
};

pub fn run(mut job: Job<Explain, Picture>) -> Result<Exit, Failure> {
    let is_drawn = job.look.svg.is_some();
    if is_drawn && job.verb.method.apply(&job.subject)?.options().method.is_none() {
        let error = InputError::new("it draws the steps of a method").about("svg");
        return Err(error.give_as("method", "kruskal").give_as("method", "prim").into());
    }
    let explained = job.run_watched()?;
    if let Some(worked) = explained.worked.as_ref().filter(|_| is_drawn) {
        let picture = worked.svg()?;
        job.look.write(|| picture)?;
    }
    let exit = job.print(&explained, |out| match &explained.worked {
        Some(_) if job.look.is_printed() => Ok(()),
        Some(worked) => write_working(out, worked, &explained, job.subject.network()),
        None => write_explained(out, &explained, &job.subject),
    });
    let (unlisted, more) = match &explained.worked {
        Some(worked) => {
            let steps = worked.working.iter();
            let unnamed = steps.filter(|step| !step.accepted && step.cycle.is_none()).count();
            (unnamed, counted(unnamed, "more cycle"))
        }
        None => {
            let unlisted = explained.unlisted.unwrap_or(0);
            (unlisted, format!("{} left out", counted(unlisted, "more route")))
        }
    };
    job.note((unlisted > 0).then(|| format!("--limit would show {more}")));
    exit
}

fn write_working(
    out: &mut dyn Write,
    worked: &Worked,
    explained: &Explained,
    network: &Network,
) -> io::Result<()> {
    let working = &worked.source;
    writeln!(out, "{STRONG}{}.{STRONG:#} {}\n", printable(&working.title()), working.rule())?;
    if let Some(matrix) = worked.matrix.as_ref().and_then(|_| working.matrix().ok()) {
        for (number, sentences) in (1..).zip(matrix.instructions()) {
            writeln!(out, "{number}. {}", printable(&sentences.join(" ")))?;
        }
        writeln!(out, "\n{}\n", printable(&matrix.to_string()))?;
    }
    if let Some(sorted @ [_, ..]) = working.sorted().as_deref() {
        writeln!(out, "Sorted: {}\n", printable(&sorted.join(", ")))?;
    }
    if !worked.working.is_empty() {
        writeln!(out, "{}\n", printable(&worked.text))?;
    }
    let mut has_cycles = false;
    for (step, view) in working.steps().zip(&worked.working) {
        let Some(cycle) = &view.cycle else { continue };
        let reason = format!("{} would close the cycle {}.", step.name(), cycle.join("–"));
        writeln!(out, "{}", printable(&reason))?;
        has_cycles = true;
    }
    if has_cycles {
        writeln!(out)?;
    }
    write_summary(out, &explained.summary, network)?;
    match explained.unique {
        Some(false) => writeln!(out, "Other trees are as good, if ties are broken in another way."),
        _ => Ok(()),
    }
}

fn write_explained(out: &mut dyn Write, explained: &Explained, puzzle: &Puzzle) -> io::Result<()> {
    let (network, is_maximum) = (puzzle.network(), puzzle.options().max);
    let rounded =
        |edge: &Edge| Edge { cost: network.rounded(&edge.cost), ..edge.clone() }.to_string();
    let named =
        |edge: &Option<Edge>, otherwise: &str| edge.as_ref().map_or(otherwise.into(), rounded);
    if let Some(chosen @ [_, ..]) = explained.edges.as_deref() {
        let row = |route: &Chosen| {
            let unbounded = if route.required { "required" } else { "any amount" };
            let slack =
                route.margin.as_ref().map_or(unbounded.into(), |slack| network.rounded(slack));
            [rounded(&route.edge), slack, named(&route.replacement, "none: it is the only link")]
        };
        table::write(out, ["Chosen", ">Slack", "Replacement"], || chosen.iter().map(row))?;
        writeln!(out)?;
    }
    if let Some(rejected @ [_, ..]) = explained.rejected.as_deref() {
        let worst = if is_maximum { "Cheapest on it" } else { "Most costly on it" };
        let row = |route: &Rejected| {
            let path =
                if route.cycle.is_empty() { "none".to_owned() } else { route.cycle.join("–") };
            [rounded(&route.edge), path, named(&route.rival, "all are required")]
        };
        table::write(out, ["Left out", "Path in the tree", worst], || rejected.iter().map(row))?;
        writeln!(out)?;
    }
    write_summary(out, &explained.summary, network)?;
    match explained.unique {
        Some(true) => writeln!(out, "No other tree is as good."),
        Some(false) => writeln!(
            out,
            "Other trees are as good: a route with no slack can be swapped for its replacement."
        ),
        None => Ok(()),
    }
}
