//! One run of a verb: its puzzle is resolved, it is run under a budget, and its result is printed.

use std::io::{self, Write};

use riddlekit::Budget;
use riddlekit::midend::options::{Decoding, Options, OutputName, Settings};
use riddlekit::midend::{Context, Notes, Outcome, Reply, Spec, Subject, Verb};
use riddlekit::options;

use super::batch;
use super::common::Common;
use super::entry::{Entry, Help};
use super::watchdog::Watchdog;
use crate::disk::{self, Disk};
use crate::terminal::failure::{Exit, Failure, conclude, ignoring_closed_pipe};
use crate::terminal::progress::Progress;
use crate::terminal::{interrupt, json, output};

options! {
    pub struct Batching {
        /// Read one puzzle a line, or from - for standard input, and print one JSON object for each
        batch: Option<riddlekit::midend::options::FileName>,
        ..decoding: Decoding,
    }
    only one of ["batch", "svg"];

    /// The option of `solve` that draws its answer.
    pub struct Picture {
        /// Also draw the solution as a picture in this file; - prints only that
        svg: Option<OutputName>,
    }
    only one of ["svg", "count"];
}

/// What a command has to work with, once its options are resolved.
pub struct Workspace<'a> {
    pub common: &'a Common,
    pub progress: Progress,
    pub budget: Budget,
    pub disk: Disk,
    /// What has not been printed as JSON yet.
    pub notes: Notes,
}

impl<'a> Workspace<'a> {
    /// No file that the settings name as an output can then be read.
    pub fn new(settings: &Settings, common: &'a Common) -> Self {
        let progress = Progress::new(true);
        let budget = progress.watch(common.whole_run_budget());
        let outputs =
            ["output", "svg"].into_iter().filter_map(|name| settings.get(name)?.text().ok());
        Self { common, progress, budget, disk: Disk::writing(outputs), notes: Notes::default() }
    }

    /// Does some work of the library's, and tells the user what it noted.
    pub fn with_context<T>(&mut self, work: impl FnOnce(&mut Context) -> T) -> T {
        let mut context = Context::new(&self.disk, &self.budget);
        let result = work(&mut context);
        let Notes { reading, warnings } = context.notes;
        self.progress.aside(|| {
            reading.iter().for_each(output::note);
            warnings.iter().for_each(output::warn);
        });
        self.notes.reading = self.notes.reading.take().or(reading);
        self.notes.warnings.extend(warnings);
        result
    }

    pub fn resolve<S: Spec>(&mut self, spec: S) -> Result<S::Value, Failure> {
        // A wait for input cannot ask the budget. Before a search, Ctrl-C ends the program unaided.
        let _watchdog = self.common.limits.timeout.map(|_| Watchdog::start(self.common));
        let resolved = self.with_context(|context| spec.resolve(context));
        resolved.inspect_err(|_| self.progress.clear()).map_err(Failure::from)
    }
}

/// A verb with its puzzle. `Look` has the options that only the command has.
pub struct Job<'a, V: Verb, Look = ()> {
    pub verb: V,
    pub look: Look,
    pub subject: Subject<V>,
    pub workspace: Workspace<'a>,
}

impl Entry {
    /// A verb of the library, which `alone` runs and prints.
    pub fn verb<V: Verb, Look: Options>(
        help: Help,
        alone: fn(Job<V, Look>) -> Result<Exit, Failure>,
    ) -> Self {
        Self::new(help, <((V::Spec, V), Look)>::description, move |settings, _, common| {
            alone(Job::new(&settings, common)?)
        })
    }

    /// The same for a verb that also takes a batch.
    pub fn batchable<V: Verb, Look: Options>(
        help: Help,
        alone: fn(Job<V, Look>) -> Result<Exit, Failure>,
    ) -> Self {
        Self::new(
            help,
            <(((V::Spec, V), Look), Batching)>::description,
            move |settings, _, common| match Batching::read(&settings)? {
                Batching { batch: Some(file), decoding } => {
                    batch::run::<V>(&file.0, &decoding, settings, common)
                }
                _ => alone(Job::new(&settings, common)?),
            },
        )
    }
}

impl<'a, V: Verb, Look: Options> Job<'a, V, Look> {
    fn new(settings: &Settings, common: &'a Common) -> Result<Self, Failure> {
        let ((spec, verb), look) = <((V::Spec, V), Look)>::read(settings)?;
        if common.json && Picture::read(settings)?.is_printed() {
            return Err(Failure::new(
                "the picture and the JSON cannot both be printed: give --svg a file",
            ));
        }
        let mut workspace = Workspace::new(settings, common);
        Ok(Self { verb, look, subject: workspace.resolve(spec)?, workspace })
    }

    /// Runs the verb, which Ctrl-C stops.
    pub fn run(&mut self) -> Result<V::Outcome, Failure> {
        let outcome = interrupt::stoppable(|| {
            self.workspace.with_context(|context| self.verb.run(&self.subject, context))
        });
        self.workspace.progress.clear();
        Ok(outcome?)
    }

    /// The same for a verb with steps that cannot ask the budget, such as a long sort.
    pub fn run_watched(&mut self) -> Result<V::Outcome, Failure> {
        let _watchdog = Watchdog::start(self.workspace.common);
        self.run()
    }

    /// Prints the result as JSON, or as `write_text` has it.
    pub fn print(
        &self,
        outcome: &V::Outcome,
        write_text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Exit, Failure> {
        self.print_either(outcome, |out| json::line(out, &self.reply(outcome)), write_text)
    }

    pub fn reply<T>(&self, outcome: T) -> Reply<T> {
        Reply { outcome, notes: self.workspace.notes.clone() }
    }

    pub fn print_either(
        &self,
        outcome: &V::Outcome,
        write_json: impl FnOnce(&mut dyn Write) -> io::Result<()>,
        write_text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Exit, Failure> {
        let printed = if self.workspace.common.json {
            output::print(write_json)
        } else {
            output::print(write_text)
        };
        ignoring_closed_pipe(printed)?;
        Ok(conclude(outcome.status()))
    }

    /// Gives advice after the text.
    pub fn note(&self, advice: Option<impl std::fmt::Display>) {
        advice.filter(|_| !self.workspace.common.json).into_iter().for_each(output::note);
    }
}

impl Picture {
    /// Whether the picture has standard output to itself.
    pub fn is_printed(&self) -> bool {
        self.svg.as_ref().is_some_and(|OutputName(name)| name == "-")
    }

    /// Draws the picture if it is wanted.
    pub fn write(&self, draw: impl FnOnce() -> String) -> Result<(), Failure> {
        let Some(OutputName(name)) = &self.svg else { return Ok(()) };
        let picture = draw();
        disk::write(name, |out| out.write_all(picture.as_bytes()))
    }
}
