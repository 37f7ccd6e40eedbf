//! `riddlekit network`.

mod explain;

use std::io::{self, IsTerminal, Write};

use riddlekit::midend::Row;
use riddlekit::midend::network::views::{Edges, Solved, Summary};
use riddlekit::midend::network::{Check, NEXT_EXERCISE, Notation, Solve};
use riddlekit::network::{Network, Puzzle, Tree};

use super::label;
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
        Entry::batchable(explain::HELP, explain::run),
        label::entry::<Puzzle>(LABEL_EXAMPLES),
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
        "network solve routes.csv --count",
    ],
};

fn solve(mut job: Job<Solve, Picture>) -> Result<Exit, Failure> {
    let mut solved = job.run_watched()?;
    let edges = solved.edges.take();
    let tree = edges.as_ref().map(|Edges(tree)| tree);
    tree.iter().try_for_each(|tree| job.look.write(|| tree.svg()))?;
    let network = job.subject.network();
    job.print_either(
        &solved,
        |out| json::line_with_list(out, &job.reply(&solved), "edges", edges.as_ref()),
        |out| match tree {
            Some(_) if job.look.is_printed() => Ok(()),
            _ if solved.count.is_some() => write_ties(out, &solved, network),
            Some(tree) => {
                let notation = job.verb.notation.unwrap_or_default();
                write_tree(out, tree, notation, &solved.summary, network)
            }
            None => write_summary(out, &solved.summary, network),
        },
    )
}

fn write_ties(out: &mut dyn Write, solved: &Solved, network: &Network) -> io::Result<()> {
    let trees = solved.solutions.as_deref().unwrap_or_default();
    for tree in trees {
        writeln!(out, "{}", printable(&tree.edges.0.to_string()))?;
    }
    if !trees.is_empty() {
        writeln!(out)?;
    }
    write_summary(out, &solved.summary, network)?;
    match solved.count.as_ref().map(|count| (count, count.to_u64())) {
        None | Some((_, Some(0))) => Ok(()),
        Some((_, Some(1))) => writeln!(out, "No other tree is as good."),
        Some((count, _)) => writeln!(out, "{} have this total.", counted(count, "tree")),
    }
}

fn write_tree(
    out: &mut dyn Write,
    tree: &Tree,
    notation: Notation,
    summary: &Summary,
    network: &Network,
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
            tree.edges().map(|edge| [edge.from.into(), edge.to.into(), edge.cost.rounded()])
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
    write_summary(out, summary, network)
}

fn write_summary(out: &mut dyn Write, summary: &Summary, network: &Network) -> io::Result<()> {
    let Summary { total: Some(total), nodes: Some(nodes), components: Some(components), .. } =
        summary
    else {
        let impossible =
            |message: &String| writeln!(out, "{BAD}Impossible:{BAD:#} {}.", printable(message));
        return summary.message.iter().try_for_each(impossible);
    };
    let (routes, places) = (counted(nodes - components, "route"), counted(nodes, "place"));
    // A list's own costs need no unit, but a reader cannot know that of distances.
    let unit = network.unit().filter(|_| network.routes().len() == 0);
    let unit = unit.map(|unit| format!(" {}", printable(unit))).unwrap_or_default();
    let total = network.rounded(total);
    write!(out, "{GOOD}Total {total}{unit}{GOOD:#}, for {routes} between {places}")?;
    if *components > 1 {
        write!(out, " in {}", counted(components, "connected component"))?;
    }
    writeln!(out, ".")
}

const CHECK: Help = Help {
    name: "check",
    about: "Mark a proposed tree, or the working of Kruskal's or Prim's algorithm",
    examples: &[
        "network check routes.csv --answer 'A-B, B-C, C-D'",
        "network check routes.csv --tree mine.csv",
        "network check routes.csv --method kruskal --answer 'AB, BC, reject AC, CD'",
    ],
};

fn check(mut job: Job<Check>) -> Result<Exit, Failure> {
    let checked = job.run_watched()?;
    job.print(&checked, |out| write_verdict(out, &checked.marking))
}

const LABEL_EXAMPLES: &[&str] = &["network label routes.csv --given 'A-B, B-C'"];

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
