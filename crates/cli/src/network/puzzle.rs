//! The options that state a network and what is asked of its tree.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use clap::Args;
use riddlekit::network::{
    DecimalMark, Edge, Format, Network, ReadError, ReadOptions, SolveOptions,
};
use riddlekit::{Budget, Limit, Status};

use super::generate;
use crate::args::{Common, choice};
use crate::batch;
use crate::failure::Failure;
use crate::input::Text;
use crate::job::Answer;
use crate::json::Object;

pub const JSON_KEYS: &[&str] = &["require", "forbid", "answer"];

#[derive(Args, Clone)]
pub struct PuzzleArgs {
    /// Routes, a matrix, points, DIMACS, Matrix Market or TSPLIB, perhaps gzipped; - is standard
    /// input. Or the id of a generated exercise
    #[arg(value_name = "FILE", required_unless_present = "batch")]
    file: Option<PathBuf>,
    /// Find the dearest tree
    #[arg(long)]
    max: bool,
    /// The tree must have this route; may be given again
    #[arg(long, num_args = 2, value_names = ["A", "B"])]
    require: Vec<String>,
    /// The tree must not have this route; may be given again
    #[arg(long, num_args = 2, value_names = ["A", "B"])]
    forbid: Vec<String>,
    /// Count a network in several parts as impossible
    #[arg(long)]
    connected: bool,
    /// The kind of file [default: known by its content]
    #[arg(long, value_parser = choice::<Format>(Format::NAMES))]
    format: Option<Format>,
    /// The column of each route's first place, by its heading or its number
    #[arg(long, value_name = "COLUMN")]
    from: Option<String>,
    /// The column of each route's second place
    #[arg(long, value_name = "COLUMN")]
    to: Option<String>,
    /// The column of each route's cost
    #[arg(long, value_name = "COLUMN")]
    cost: Option<String>,
    /// The decimal mark, where the numbers do not settle it
    #[arg(long, value_name = "MARK", value_parser = choice::<DecimalMark>(DecimalMark::NAMES))]
    decimal: Option<DecimalMark>,
    /// Read a 0 in a matrix as no route, and not as a free one
    #[arg(long)]
    zero_is_none: bool,
    /// Read a 0 in a matrix as a route that costs nothing
    #[arg(long)]
    zero_is_free: bool,
    /// Read one puzzle a line, and print one JSON object for each
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
    /// The network as a line of a batch spells it out.
    #[arg(skip)]
    routes: Option<String>,
    /// The file's text, or the limit that it outgrew, until the network is read from it.
    #[arg(skip)]
    loaded: Arc<Mutex<Option<Result<Text, Limit>>>>,
}

impl PuzzleArgs {
    /// Reads the file's text before the work starts, while Ctrl-C can still end a wait for input, and
    /// gives the batch.
    pub fn load(&self, common: &Common) -> Result<Option<&Path>, Failure> {
        if let Some(path) = self.file.as_ref().filter(|_| self.batch.is_none()) {
            let text = read(path, common.limits.max_memory)?;
            *self.loaded.lock().expect("no holder of the lock panics") =
                Some(text.ok_or(Limit::Memory));
        }
        Ok(self.batch.as_deref())
    }

    pub fn options(&self) -> SolveOptions {
        let pairs = |names: &[String]| {
            names.chunks_exact(2).map(|it| (it[0].clone(), it[1].clone())).collect()
        };
        let mut options = SolveOptions::default();
        (options.max, options.connected) = (self.max, self.connected);
        (options.require, options.forbid) = (pairs(&self.require), pairs(&self.forbid));
        options
    }

    /// Reads the network, and does a verb's work on it.
    pub fn with_network<A>(
        &self,
        budget: &Budget,
        work: impl FnOnce(&Network) -> Result<A, Failure>,
    ) -> Result<Read<A>, Failure> {
        let loaded = self.loaded.lock().expect("no holder of the lock panics").take();
        let file = match (loaded, &self.routes, &self.file) {
            (Some(Ok(file)), ..) => file,
            (Some(Err(limit)), ..) => return Ok(Read::stopped(limit)),
            (_, Some(routes), _) => Text { name: "`routes`".into(), text: routes.clone() },
            (.., Some(path)) => match read(path, budget.memory().unwrap_or(u64::MAX))? {
                Some(file) => file,
                None => return Ok(Read::stopped(Limit::Memory)),
            },
            _ => return Err(Failure::new("there is no `file` or `routes`")),
        };
        let mut options = ReadOptions::default();
        (options.format, options.decimal, options.zero_is_none) =
            (self.format, self.decimal, self.zero_is_none);
        (options.from, options.to, options.cost) =
            (self.from.clone(), self.to.clone(), self.cost.clone());
        options.zero_is_free = self.zero_is_free;
        let network = match if riddlekit::network::Puzzle::is_id(&file.text) {
            Ok(riddlekit::network::Puzzle::from_id(&file.text)?.network().clone())
        } else {
            Network::parse(&file.text, &options, budget)
        } {
            Ok(network) => network,
            Err(ReadError::Invalid(error)) => return Err(file.fault(error)),
            Err(ReadError::Stopped(limit)) => return Ok(Read::stopped(limit)),
            Err(other) => return Err(Failure::new(other.to_string())),
        };
        let warnings = network
            .reading()
            .into_iter()
            .chain(network.warnings().iter().map(String::as_str))
            .map(|warning| format!("{}: {warning}", file.name))
            .collect();
        drop(file);
        Ok(Read { answer: Ok(work(&network)?), warnings })
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<bool, Failure> {
        match key {
            "file" if value.is_empty() => {}
            "file" => self.file = Some(value.into()),
            "routes" => self.routes = Some(value.to_owned()),
            "max" => self.max = batch::flag(key, value)?,
            "connected" => self.connected = batch::flag(key, value)?,
            "zero-is-none" => self.zero_is_none = batch::flag(key, value)?,
            "require" => self.require.extend(pairs(key, value)?),
            "forbid" => self.forbid.extend(pairs(key, value)?),
            "format" => self.format = Some(value.parse()?),
            "decimal" => self.decimal = Some(value.parse()?),
            "from" => self.from = Some(value.to_owned()),
            "to" => self.to = Some(value.to_owned()),
            "cost" => self.cost = Some(value.to_owned()),
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// The text of a file, or the id that stands in its place.
fn read(path: &Path, most_bytes: u64) -> Result<Option<Text>, Failure> {
    if let Some(id) = path.to_str().filter(|it| it.starts_with("network:") && !path.exists()) {
        return Ok(Some(Text { name: "the id".into(), text: id.into() }));
    }
    let file = Text::read_within(path, most_bytes)?;
    let several = |file: &&Text| file.text.starts_with("{\"id\"") || generate::is_set(&file.text);
    match file.as_ref().filter(several) {
        Some(Text { name, .. }) => Err(Failure::new(format!(
            "{name} is a set of exercises: make it with --json, and read it with --batch"
        ))),
        None => Ok(file),
    }
}

/// The names in a JSON pair, or in a list of pairs.
pub fn pairs(key: &str, json: &str) -> Result<Vec<String>, Failure> {
    let pairs = serde_json::from_str::<Vec<[String; 2]>>(json)
        .or_else(|_| serde_json::from_str(json).map(|pair| vec![pair]));
    pairs
        .map(|pairs| pairs.concat())
        .map_err(|_| Failure::new(format!("`{key}` takes pairs of names, such as [\"A\", \"B\"]")))
}

/// A verb's answer, or the limit that stopped the reading, with what was odd about the file.
pub struct Read<A> {
    answer: Result<A, Limit>,
    warnings: Vec<String>,
}

impl<A> Read<A> {
    fn stopped(limit: Limit) -> Self {
        Self { answer: Err(limit), warnings: Vec::new() }
    }
}

impl<A: Answer> Answer for Read<A> {
    fn status(&self) -> Status {
        self.answer.as_ref().map_or_else(|&limit| Status::Incomplete(limit), A::status)
    }

    fn write_json(&self, object: &mut Object) -> io::Result<()> {
        match &self.answer {
            Ok(answer) => answer.write_json(object)?,
            Err(_) => object.status(self.status())?,
        }
        Some(self.warnings())
            .filter(|it| !it.is_empty())
            .map_or(Ok(()), |warnings| object.field("warnings", warnings))
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.answer.iter().try_for_each(|answer| answer.write_text(out))
    }

    fn note(&self) -> Option<String> {
        self.answer.as_ref().ok()?.note()
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.iter().cloned().chain(self.answer.iter().flat_map(A::warnings)).collect()
    }
}

pub fn fill_edge(object: &mut Object, edge: &Edge) -> io::Result<()> {
    object.field("from", edge.from)?;
    object.field("to", edge.to)?;
    object.exact("cost", &edge.cost)
}
