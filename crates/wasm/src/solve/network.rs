use riddlekit::network::{self, Chosen, Network, ReadError, ReadOptions, SolveOptions};
use riddlekit::{InputError, Status, encoding};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Reply, budget, unfinished};

const MOST_FILE_BYTES: usize = 64 << 20;

/// A larger tree is neither explained nor listed whole.
const MOST_LISTED: usize = 200;

/// A larger tree is not drawn.
const MOST_DRAWN: usize = 1500;

/// A file up to this size goes back to the page as text, where a link can hold it.
const MOST_ECHOED_BYTES: usize = 8000;

/// How to read the file. An empty field leaves that to the reader.
#[derive(Deserialize)]
pub struct Request {
    format: String,
    from: String,
    to: String,
    cost: String,
    decimal: String,
    zero: String,
}

impl Request {
    fn options(self) -> Result<ReadOptions, InputError> {
        let given = |field: String| Some(field).filter(|it| !it.trim().is_empty());
        let mut options = ReadOptions::default();
        options.format = given(self.format).map(|name| name.parse()).transpose()?;
        options.decimal = given(self.decimal).map(|name| name.parse()).transpose()?;
        (options.from, options.to, options.cost) =
            (given(self.from), given(self.to), given(self.cost));
        options.zero_is_none = self.zero == "none";
        Ok(options)
    }
}

pub fn reply(request: Request, file: &[u8]) -> Reply {
    let too_long = "the file is longer than 64 MB: the riddlekit command reads larger ones";
    let text = match encoding::read(file, &Default::default(), MOST_FILE_BYTES) {
        Err(encoding::FileError::TooLong) => return Err(too_long.into()),
        file => file?.text,
    };
    if text.trim().is_empty() {
        return Err("type some routes, or drop a file".into());
    }
    let (options, budget) = (SolveOptions::default(), budget());
    let network =
        Network::parse(&text, &request.options()?, &budget).map_err(|error| match &error {
            ReadError::Stopped(limit) => unfinished(*limit),
            ReadError::Invalid(fault) => match fault.clone().within(&text).line() {
                Some(line) => format!("line {line}: {fault}"),
                None => fault.to_string(),
            },
            _ => error.to_string(),
        })?;
    let report = network::solve(&network, &options, &budget)?;
    let tree = match (report.tree, report.status) {
        (Some(tree), _) => tree,
        (_, Status::Incomplete(limit)) => return Err(unfinished(limit).into()),
        _ => return Err(report.message.unwrap_or_default().into()),
    };
    let row = |edge: &network::Edge, chosen: Option<&Chosen>| {
        let replacement = chosen.and_then(|it| it.replacement.as_ref()).map(ToString::to_string);
        json!({ "from": edge.from, "to": edge.to, "cost": edge.cost.to_string(), "replacement": replacement })
    };
    let explain = || network::explain(&network, &options, &budget);
    let explanation = (tree.nodes() <= MOST_LISTED).then(explain).transpose()?;
    let unique = explanation.as_ref().and_then(network::Explanation::is_unique);
    let routes: Value = match explanation.filter(|_| unique.is_some()) {
        Some(explanation) => explanation.chosen().map(|it| row(&it.edge, Some(&it))).collect(),
        None => tree.edges().take(MOST_LISTED).map(|edge| row(&edge, None)).collect(),
    };
    Ok(json!({
        "total": tree.total().to_string(),
        "places": tree.nodes(),
        "parts": tree.components(),
        "unique": unique,
        "routes": routes,
        "picture": (tree.nodes() <= MOST_DRAWN).then(|| tree.svg()),
        "text": (text.len() <= MOST_ECHOED_BYTES).then_some(&text),
        "warnings": network.warnings(),
    }))
}
