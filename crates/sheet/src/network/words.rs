//! The title, the rules and the working of a sheet of networks.

use riddlekit::network::{Method, Step, Working};

use crate::Error;
use crate::entry::Wording;

pub fn title(method: Option<Method>) -> &'static str {
    method.map_or("Minimum spanning trees", Method::title)
}

pub fn rules(method: Option<Method>, is_matrix: bool) -> Wording {
    let task = match method {
        None => {
            "Find a minimum spanning tree: edges that connect all the vertices, with the least \
                 total weight."
                .to_owned()
        }
        Some(method) => format!("Use {} to find a minimum spanning tree.", method.title()),
    };
    let reading = match is_matrix {
        true => "Each entry of a matrix is the weight of an edge, and a dash is no edge.",
        false => "The number on an edge is its weight; its length does not matter.",
    };
    let answer = match method {
        Some(Method::Prim) => "List the edges in the order that you add them.",
        Some(_) => {
            "List the edges in the order that you consider them. If one would make a cycle, write \
             “reject” before it, or a cross after it. You may not need every line."
        }
        None => "List the edges that you choose.",
    };
    Wording { shared: task.clone(), sentences: vec![task, reading.to_owned(), answer.to_owned()] }
}

/// What the algorithm does, and then each of its steps.
pub fn steps(working: &Working, is_matrix: bool) -> Result<Vec<String>, Error> {
    let (rule, steps): (_, Vec<String>) = match working.method {
        Method::Prim if is_matrix => (
            "ring the least entry that is left in the numbered columns",
            working.matrix()?.instructions().iter().map(|sentences| sentences.join(" ")).collect(),
        ),
        Method::Prim => (
            "add the edge of least weight from the tree to a new vertex",
            working
                .steps()
                .map(|step| format!("Add {step}, which joins {}.", step.ends()[1]))
                .collect(),
        ),
        _ => (
            "take the edges in order of weight, and reject each that makes a cycle",
            working.steps().map(|step| kruskal_step(&step)).collect(),
        ),
    };
    Ok([format!("{}: {rule}.", working.title())].into_iter().chain(steps).collect())
}

fn kruskal_step(step: &Step) -> String {
    match step.cycle() {
        // The spaces let a long cycle break across lines.
        Some(cycle) => {
            format!("Reject {} ({}): cycle {}.", step.name(), step.cost(), cycle.join(" – "))
        }
        None => format!("Add {step}."),
    }
}
