//! The verb `label` of every family.

use riddlekit::midend::Family;
use riddlekit::midend::sets::Puzzle;
use riddlekit::midend::steps::LabelSteps;
use riddlekit::midend::steps::views::{Distance, Step};

use super::shared::write_verdict;
use crate::run::entry::{Entry, Help};
use crate::run::job::Job;
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::table;

pub fn entry<F: Family + Into<Puzzle>>(examples: &'static [&'static str]) -> Entry {
    let about = "Label each step: whether it is legal, and how far the goal then is";
    Entry::batchable(Help { name: "label", about, examples }, label::<F>)
}

fn label<F: Family + Into<Puzzle>>(mut job: Job<LabelSteps<F>>) -> Result<Exit, Failure> {
    let labelled = job.run()?;
    job.print(&labelled, |out| {
        let start = [String::new(), "(start)".to_owned(), to_go(&labelled.start), String::new()];
        let row = |(number, step): (usize, &Step)| {
            let text = step.text.split_whitespace().collect::<Vec<_>>().join(" ");
            [number.to_string(), text, to_go(&step.outlook), remark(step)]
        };
        let rows = || [start.clone()].into_iter().chain((1..).zip(&labelled.steps).map(row));
        table::write(out, [">#", "Step", ">To go", "Label"], rows)?;
        write_verdict(out, &labelled.marking)
    })
}

fn to_go(outlook: &Distance) -> String {
    match (outlook.distance, outlook.reachable) {
        (Some(distance), _) => distance.to_string(),
        (_, Some(true)) => "some".to_owned(),
        (_, Some(false)) => "lost".to_owned(),
        (_, None) => "unknown".to_owned(),
    }
}

fn remark(step: &Step) -> String {
    let message = step.message.as_deref().unwrap_or_default();
    match (step.legal, step.reason) {
        (None, _) => format!("undecided: {message}"),
        (_, Some(reason)) => format!("illegal: {message} [{reason}]"),
        _ if step.losing == Some(true) => "legal, and losing".to_owned(),
        _ => "legal".to_owned(),
    }
}
