//! The verb `trace` of the families that take a search.

use riddlekit::midend::Family;
use riddlekit::midend::sets::Puzzle;
use riddlekit::midend::steps::TraceSearch;

use crate::run::entry::{Entry, Help};
use crate::run::job::Job;
use crate::terminal::failure::{Exit, Failure};

pub fn entry<F: Family + Into<Puzzle>>(examples: &'static [&'static str]) -> Entry {
    let about = "Write out a search with wrong turns and backtracking, to train a model on";
    Entry::batchable(Help { name: "trace", about, examples }, trace::<F>)
}

fn trace<F: Family + Into<Puzzle>>(mut job: Job<TraceSearch<F>>) -> Result<Exit, Failure> {
    let traced = job.run()?;
    job.print(&traced, |out| traced.text.lines().try_for_each(|line| writeln!(out, "{line}")))
}
