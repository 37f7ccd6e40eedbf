//! `riddlekit network`.

use std::io::{self, IsTerminal, Write};

use riddlekit::midend::Row;
use riddlekit::midend::network::views::{Chosen, Edge, Edges, Explained, Rejected, Summary};
use riddlekit::midend::network::{Check, Explain, NEXT_EXERCISE, Notation, Solve};
use riddlekit::network::{Puzzle, Tree};

use super::shared::{grade, write_verdict};
use crate::run::entry::{Entry, Help};
use crate::run::job::{Job, Picture};
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::output::{BAD, FAINT, GOOD, counted, printable};
use crate::terminal::{json, table};

pub fn entry() -> Entry {
    let verbs = vec![
        Entry::batchable(SOLVE, solve),
        Entry::batchable(CHECK, check),
        Entry::batchable(EXPLAIN, explain),
        Entry::batchable(GRADE, grade::<Puzzle>),
        Entry::generate(GENERATE, write_exercise),
    ];
    let about = "The cheapest way to connect every place: minimum spanning trees";
    Entry::group(Help { name: "network", about, examples: &[] }, verbs)
}

const SOLVE: Help = Help {
    name: "solve",
    about: "Find the cheapest routes that connect every place",
    examples: &[
        "network solve routes.csv",
        "network solve routes.csv --cost miles --require BOS SFO --notation neighbours",
        "network solve cities.csv --clusters 3 --svg map.svg",
    ],
};

fn solve(mut job: Job<Solve, Picture>) -> Result<Exit, Failure> {
    let mut solved = job.run_watched()?;
    let edges = solved.edges.take();
    let tree = edges.as_ref().map(|Edges(tree)| tree);
    tree.iter().try_for_each(|tree| job.look.write(|| tree.svg()))?;
    job.print_either(
        &solved,
        |out| json::line_with_list(out, &job.reply(&solved), "edges", edges.as_ref()),
        |out| match tree {
            Some(_) if job.look.is_printed() => Ok(()),
            Some(tree) => {
                write_tree(out, tree, job.verb.notation.unwrap_or_default(), &solved.summary)
            }
            None => write_summary(out, &solved.summary),
        },
    )
}

fn write_tree(
    out: &mut dyn Write,
    tree: &Tree,
    notation: Notation,
    summary: &Summary,
) -> io::Result<()> {
    // A file keeps every name as it is.
    let mut write_file = |text: String| match io::stdout().is_terminal() {
        true => out.write_all(printable(&text).as_bytes()),
        false => out.write_all(text.as_bytes()),
    };
    match notation {
        Notation::Csv => return write_file(tree.csv()),
        Notation::Dot => return write_file(tree.dot()),
        Notation::Table => table::write(out, ["From", "To", ">Cost"], || {
            tree.edges().map(|edge| [edge.from.into(), edge.to.into(), edge.cost.to_string()])
        }),
        Notation::Neighbours => tree.neighbours().try_for_each(|(place, others)| {
            let separator = if others.iter().any(|name| name.contains(' ')) { ", " } else { " " };
            writeln!(
                out,
                "{}",
                printable(format!("{place} : {}", others.join(separator)).trim_end())
            )
        }),
    }?;
    writeln!(out)?;
    write_summary(out, summary)
}

fn write_summary(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let Summary { total: Some(total), nodes: Some(nodes), components: Some(components), .. } =
        summary
    else {
        let impossible =
            |message: &String| writeln!(out, "{BAD}Impossible:{BAD:#} {}.", printable(message));
        return summary.message.iter().try_for_each(impossible);
    };
    let (routes, places) = (counted(nodes - components, "route"), counted(nodes, "place"));
    write!(out, "{GOOD}Total {total}{GOOD:#}, for {routes} between {places}")?;
    if *components > 1 {
        write!(out, " in {}", counted(components, "connected component"))?;
    }
    writeln!(out, ".")
}

const CHECK: Help = Help {
    name: "check",
    about: "Mark a proposed tree",
    examples: &[
        "network check routes.csv --answer 'A-B, B-C, C-D'",
        "network check routes.csv --tree mine.csv",
    ],
};

fn check(mut job: Job<Check>) -> Result<Exit, Failure> {
    let checked = job.run_watched()?;
    job.print(&checked, |out| write_verdict(out, &checked.marking))
}

const EXPLAIN: Help = Help {
    name: "explain",
    about: "Say why each route is in the tree or out of it",
    examples: &["network explain routes.csv", "network explain routes.csv --route BOS SFO"],
};

fn explain(mut job: Job<Explain>) -> Result<Exit, Failure> {
    let explained = job.run_watched()?;
    let exit =
        job.print(&explained, |out| write_explained(out, &explained, job.subject.options().max));
    let unlisted = explained.unlisted.filter(|&routes| routes > 0);
    job.note(
        unlisted
            .map(|routes| format!("--limit would show {} left out", counted(routes, "more route"))),
    );
    exit
}

fn write_explained(out: &mut dyn Write, explained: &Explained, is_maximum: bool) -> io::Result<()> {
    let named = |edge: &Option<Edge>, otherwise: &str| {
        edge.as_ref().map_or(otherwise.into(), Edge::to_string)
    };
    if let Some(chosen @ [_, ..]) = explained.edges.as_deref() {
        let row = |route: &Chosen| {
            let unbounded = if route.required { "required" } else { "any amount" };
            let slack = route.margin.as_deref().unwrap_or(unbounded).to_owned();
            [route.edge.to_string(), slack, named(&route.replacement, "none: it is the only link")]
        };
        table::write(out, ["Chosen", ">Slack", "Replacement"], || chosen.iter().map(row))?;
        writeln!(out)?;
    }
    if let Some(rejected @ [_, ..]) = explained.rejected.as_deref() {
        let worst = if is_maximum { "Cheapest on it" } else { "Most costly on it" };
        let row = |route: &Rejected| {
            let path =
                if route.cycle.is_empty() { "none".to_owned() } else { route.cycle.join("–") };
            [route.edge.to_string(), path, named(&route.rival, "all are required")]
        };
        table::write(out, ["Left out", "Path in the tree", worst], || rejected.iter().map(row))?;
        writeln!(out)?;
    }
    write_summary(out, &explained.summary)?;
    match explained.unique {
        Some(true) => writeln!(out, "No other tree is as good."),
        Some(false) => writeln!(
            out,
            "Other trees are as good: a route with no slack can be swapped for its replacement."
        ),
        None => Ok(()),
    }
}

const GRADE: Help = Help {
    name: "grade",
    about: "Say how hard a network is to do by hand, and why",
    examples: &["network grade routes.csv"],
};

const GENERATE: Help = Help {
    name: "generate",
    about: "Make small exercises with one cheapest tree",
    examples: &[
        "network generate --seed 7 > exercise.txt",
        "network generate -n 12 --places 6 --routes 10 --solutions",
    ],
};

fn write_exercise(
    out: &mut dyn Write,
    row: &Row<Puzzle>,
    is_first: bool,
    with_solution: bool,
) -> io::Result<()> {
    write!(out, "{}{}", if is_first { "" } else { NEXT_EXERCISE }, row.puzzle)?;
    match row.solution.as_ref().filter(|_| with_solution) {
        Some(tree) => writeln!(out, "{FAINT}# {tree}\n# total {}{FAINT:#}", row.columns.total),
        None => Ok(()),
    }
}
