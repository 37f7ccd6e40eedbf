//! Puzzle files, which are TOML.

use serde::Deserialize;
use toml::Spanned;

use super::directions::{self, Direction};
use super::position::{Position, Start};
use super::puzzle::Puzzle;
use super::rules::{Kinds, MOST_RULES, MoveRule, RuleSet, Rules};
use crate::InputError;

const VERSION: i64 = 1;
const MOST_BYTES: usize = 1_000_000;

#[derive(Deserialize)]
struct Header {
    version: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: i64,
    #[serde(rename = "about")]
    _about: Option<String>,
    start: Spanned<String>,
    goal: Option<Spanned<String>>,
    pieces_left: Option<Spanned<usize>>,
    rules: Option<Spanned<String>>,
    metric: Option<Spanned<String>>,
    #[serde(default)]
    slanted: bool,
    #[serde(default)]
    slide: Vec<Spanned<Entry>>,
    #[serde(default)]
    jump: Vec<Spanned<Entry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    pieces: Option<Vec<Spanned<String>>>,
    #[serde(default)]
    directions: Vec<Spanned<toml::Value>>,
    #[serde(default)]
    paths: Vec<Spanned<Vec<usize>>>,
    #[serde(default)]
    one_way: bool,
    over: Option<Vec<Spanned<String>>>,
    #[serde(default)]
    capture: bool,
}

fn fault<T, U>(message: impl Into<String>, place: &Spanned<U>) -> Result<T, InputError> {
    Err(InputError::new(message).at(place.span()))
}

fn deserialize<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, InputError> {
    toml::from_str(text)
        .map_err(|error| InputError::new(error.message().trim()).at(error.span().unwrap_or(0..0)))
}

/// Reads a string of the file, and moves the place of any error from the string into the file.
fn within<T>(
    text: &str,
    value: &Spanned<String>,
    read: impl FnOnce(&str) -> Result<T, InputError>,
) -> Result<T, InputError> {
    read(value.get_ref()).map_err(|error| {
        let start =
            text[value.span()].find(value.get_ref().as_str()).map(|at| value.span().start + at);
        let moved =
            error.span().zip(start).map(|(span, start)| start + span.start..start + span.end);
        error.at(moved.unwrap_or(value.span()))
    })
}

pub fn read(text: &str) -> Result<Puzzle, InputError> {
    if text.len() > MOST_BYTES {
        return Err(InputError::new(format!("a puzzle file has at most {MOST_BYTES} bytes")));
    }
    // The version is read alone first, since a later one may have keys that this one lacks.
    match deserialize::<Header>(text)?.version {
        None => {
            return Err(
                InputError::new(format!("the file must say `version = {VERSION}`")).at(0..0)
            );
        }
        Some(version) if *version.get_ref() != VERSION => {
            return fault(
                format!(
                    "this riddlekit reads version {VERSION} of puzzle files, not {}",
                    version.get_ref()
                ),
                &version,
            );
        }
        Some(_) => {}
    }
    let file: File = deserialize(text)?;
    let mut start = read_start(text, &file)?;
    if let Some(metric) = &file.metric {
        start = within(text, metric, |name| start.with_metric(name.parse()?))?;
    }
    match (&file.goal, &file.pieces_left) {
        (_, Some(pieces)) if start.metric().is_some() => {
            fault("no block is ever removed, so blocks take no `pieces_left`", pieces)
        }
        (Some(goal), None) => within(text, goal, |goal| Puzzle::new(start, goal)),
        (None, Some(pieces)) => Ok(Puzzle::leaving(start, *pieces.get_ref())),
        (Some(_), Some(pieces)) => fault("give `goal` or `pieces_left`, not both", pieces),
        (None, None) if start.slides_lengthwise() => {
            within(text, &file.start, |_| Puzzle::with_usual_goal(start))
        }
        (None, None) if start.metric().is_some() => fault("this start has no `goal`", &file.start),
        (None, None) => fault("this start has no `goal` or `pieces_left`", &file.start),
    }
}

/// The file's start, under its rules.
fn read_start(text: &str, file: &File) -> Result<Position, InputError> {
    let named = |name| within(text, name, str::parse::<Rules>);
    let built_in = file.rules.as_ref().map(named).transpose()?;
    let alone = built_in.filter(|_| file.slide.is_empty() && file.jump.is_empty() && !file.slanted);
    if let Some((rules @ (Rules::Blocks | Rules::Rush), name)) = built_in.zip(file.rules.as_ref()) {
        if alone.is_none() {
            return Err(rules.stand_alone().at(name.span()));
        }
        return within(text, &file.start, |start| Position::parse(start, rules));
    }
    let start = within(text, &file.start, |start| Start::parse(start, alone))?;
    let mut rules = RuleSet { is_slanted: file.slanted, ..RuleSet::default() };
    if let Some((built_in, name)) = built_in.zip(file.rules.as_ref()) {
        rules.add_built_in(built_in, &start).map_err(|error| error.at(name.span()))?;
    }
    let entries = file
        .slide
        .iter()
        .map(|entry| (entry, false))
        .chain(file.jump.iter().map(|entry| (entry, true)));
    for (entry, jumps) in entries {
        if rules.own.len() == MOST_RULES {
            return fault(format!("a puzzle has at most {MOST_RULES} rules"), entry);
        }
        rules.own.push(rule(entry, jumps, &start, file.slanted)?);
    }
    if built_in.is_none() && rules.own.is_empty() {
        return fault(
            "nothing says how these pieces move: give `rules`, a `[[slide]]` or a `[[jump]]`",
            &file.start,
        );
    }
    let last_rule = file.jump.last().or(file.slide.last()).map_or(file.start.span(), Spanned::span);
    start.under(rules).map_err(|error| error.at(last_rule))
}

fn rule(
    spanned: &Spanned<Entry>,
    jumps: bool,
    start: &Start,
    is_slanted: bool,
) -> Result<MoveRule, InputError> {
    let entry = spanned.get_ref();
    if !jumps && (entry.capture || entry.over.is_some()) {
        return fault("only a `[[jump]]` has `over` or `capture`", spanned);
    }
    if entry.directions.is_empty() && entry.paths.is_empty() {
        return fault("this rule needs `directions` or `paths`", spanned);
    }
    let mut rule = MoveRule {
        pieces: kinds(entry.pieces.as_deref(), start)?,
        over: kinds(entry.over.as_deref(), start)?,
        jumps,
        captures: entry.capture,
        ..MoveRule::default()
    };
    for direction in &entry.directions {
        rule.directions.extend(steps(direction, is_slanted)?);
    }
    for path in &entry.paths {
        let added = rule.add_path(path.get_ref(), !entry.one_way, &start.grid);
        added.map_err(|error| error.at(path.span()))?;
    }
    Ok(rule)
}

fn kinds(names: Option<&[Spanned<String>]>, start: &Start) -> Result<Kinds, InputError> {
    let symbol =
        |name: &Spanned<String>| start.kind(name.get_ref()).map_err(|error| error.at(name.span()));
    names.map(|names| names.iter().map(symbol).collect()).transpose()
}

fn steps(value: &Spanned<toml::Value>, is_slanted: bool) -> Result<Vec<Direction>, InputError> {
    let name = value.get_ref().as_str();
    let named = name.and_then(|name| directions::by_name(name, is_slanted)).map(<[_]>::to_vec);
    let step =
        || value.get_ref().clone().try_into::<[i32; 2]>().ok().filter(|step| *step != [0, 0]);
    let is_pair = value.get_ref().as_array().is_some_and(|items| items.len() == 2);
    match named.or_else(|| step().filter(|_| is_pair).map(|[down, right]| vec![(down, right)])) {
        Some(directions) => Ok(directions),
        None => {
            let names = directions::named(is_slanted)
                .iter()
                .map(|(name, _)| *name)
                .collect::<Vec<_>>()
                .join(", ");
            let message = match value.get_ref().as_str() {
                Some("hexagonal") => "`hexagonal` needs `slanted = true` at the top".to_owned(),
                _ => format!("a direction is [rows down, columns right], or one of {names}"),
            };
            fault(message, value)
        }
    }
}
