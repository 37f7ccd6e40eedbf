//! Puzzle files, which are TOML.

use serde::Deserialize;
use toml::Spanned;

use super::position::Start;
use super::puzzle::Puzzle;
use super::rules::{Direction, KNIGHT, Kinds, LEFT, MoveRule, ORTHOGONAL, RIGHT, Rules, Symbol};
use crate::InputError;
use crate::base::text::quoted;

const VERSION: i64 = 1;
const MOST_BYTES: usize = 1_000_000;
const MOST_RULES: usize = 1000;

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
    let start = within(text, &file.start, Start::parse)?;
    let mut rules = match &file.rules {
        Some(name) => match within(text, name, str::parse::<Rules>)? {
            Rules::Tiles | Rules::Knights | Rules::Pegs if file.slanted => {
                let message = "these rules are for square cells: a slanted board takes a \
                               `[[slide]]` or `[[jump]]` with `directions = [\"hexagonal\"]`";
                return fault(message, name);
            }
            rules => start.built_in(rules),
        },
        None => Vec::new(),
    };
    let entries =
        file.slide.iter().map(|it| (it, false)).chain(file.jump.iter().map(|it| (it, true)));
    for (entry, jumps) in entries {
        if rules.len() == MOST_RULES {
            return fault(format!("a puzzle has at most {MOST_RULES} rules"), entry);
        }
        rules.push(rule(entry, jumps, &start, file.slanted)?);
    }
    if rules.is_empty() {
        return fault(
            "nothing says how these pieces move: give `rules`, a `[[slide]]` or a `[[jump]]`",
            &file.start,
        );
    }
    let last_rule = file.jump.last().or(file.slide.last()).map_or(file.start.span(), Spanned::span);
    let start = start.under(&rules, file.slanted).map_err(|error| error.at(last_rule))?;
    match (&file.goal, &file.pieces_left) {
        (Some(goal), None) => within(text, goal, |goal| Puzzle::new(start, goal)),
        (None, Some(pieces)) => Ok(Puzzle::leaving(start, *pieces.get_ref())),
        (Some(_), Some(pieces)) => fault("give `goal` or `pieces_left`, not both", pieces),
        (None, None) => fault("this start has no `goal` or `pieces_left`", &file.start),
    }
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
        rule.directions.extend(directions(direction, is_slanted)?);
    }
    for path in &entry.paths {
        let cells = path.get_ref();
        if let Some(cell) = cells.iter().find(|cell| !(1..=start.grid.cells.len()).contains(cell)) {
            return fault(
                format!("there is no cell {cell}: they run from 1 to {}", start.grid.cells.len()),
                path,
            );
        }
        let length = 2 + usize::from(jumps);
        if cells.len() < length
            || cells.windows(length).any(|it| (1..length).any(|at| it[..at].contains(&it[at])))
        {
            return fault(
                format!("a path here needs {length} or more cells, each unlike its neighbours"),
                path,
            );
        }
        for window in cells.windows(length) {
            let (from, over, to) =
                (window[0] - 1, jumps.then(|| window[1] - 1), window[length - 1] - 1);
            rule.paths.push((from, over, to));
            rule.paths.extend((!entry.one_way).then_some((to, over, from)));
        }
    }
    Ok(rule)
}

fn kinds(names: Option<&[Spanned<String>]>, start: &Start) -> Result<Kinds, InputError> {
    let symbol = |name: &Spanned<String>| match start.kinds.get_index_of(name.get_ref()) {
        Some(kind) => Ok(kind as Symbol + 1),
        None => fault(format!("the start has no piece {}", quoted(name.get_ref())), name),
    };
    names.map(|names| names.iter().map(symbol).collect()).transpose()
}

fn directions(
    value: &Spanned<toml::Value>,
    is_slanted: bool,
) -> Result<Vec<Direction>, InputError> {
    const SQUARE: [(&str, &[Direction]); 11] = [
        ("left", &[LEFT]),
        ("right", &[RIGHT]),
        ("up", &[(-1, 0)]),
        ("down", &[(1, 0)]),
        ("up-left", &[(-1, -1)]),
        ("up-right", &[(-1, 1)]),
        ("down-left", &[(1, -1)]),
        ("down-right", &[(1, 1)]),
        ("orthogonal", &ORTHOGONAL),
        ("diagonal", &[(-1, -1), (-1, 1), (1, -1), (1, 1)]),
        ("knight", &KNIGHT),
    ];
    // The names follow the drawing, in which the cell straight up a column is up and to the right.
    const SLANTED: [(&str, &[Direction]); 8] = [
        ("left", &[LEFT]),
        ("right", &[RIGHT]),
        ("up-left", &[(-1, -1)]),
        ("up-right", &[(-1, 0)]),
        ("down-left", &[(1, 0)]),
        ("down-right", &[(1, 1)]),
        ("diagonal", &[(-1, -1), (-1, 0), (1, 0), (1, 1)]),
        ("hexagonal", &[(-1, -1), (-1, 0), LEFT, RIGHT, (1, 0), (1, 1)]),
    ];
    let known = if is_slanted { &SLANTED[..] } else { &SQUARE };
    let named = known
        .iter()
        .find(|(name, _)| value.get_ref().as_str() == Some(name))
        .map(|(_, steps)| steps.to_vec());
    let step =
        || value.get_ref().clone().try_into::<[i32; 2]>().ok().filter(|step| *step != [0, 0]);
    let is_pair = value.get_ref().as_array().is_some_and(|items| items.len() == 2);
    match named.or_else(|| step().filter(|_| is_pair).map(|[down, right]| vec![(down, right)])) {
        Some(directions) => Ok(directions),
        None => {
            let names = known.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
            let message = match value.get_ref().as_str() {
                Some("hexagonal") => "`hexagonal` needs `slanted = true` at the top".to_owned(),
                _ => format!("a direction is [rows down, columns right], or one of {names}"),
            };
            fault(message, value)
        }
    }
}
