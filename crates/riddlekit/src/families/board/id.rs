//! Ids, which spell a puzzle out on one line.
//!
//! A preset's id is `board:NAME[,SIZE]:[start]`, and any other is `board:RULES:[start]=GOAL`. Every
//! name of a piece stands inside square brackets, which no name has, so nothing needs an escape.
//! Rush Hour's usual goal is left out.

use super::directions;
use super::parse::{self, names};
use super::position::{Position, Start};
use super::puzzle::Goal;
use super::rules::{Kinds, MOST_RULES, MoveRule, RuleSet, Symbol};
use super::{Preset, Puzzle, Rules};
use crate::InputError;
use crate::base::text::quoted;

const PREFIX: &str = "board:";

/// The last part of the rules, where `U D L R` give a piece's way and not the gap's.
pub(crate) const PIECE_DIRECTIONS: &str = "piece-directions";

/// The presets that ids are written with. One more would change the ids that sets already hold.
const NAMED_IN_IDS: [Preset; 6] = [
    Preset::Coins,
    Preset::Toads,
    Preset::Guarini,
    Preset::Eight,
    Preset::Triangle,
    Preset::English,
];

impl Puzzle {
    /// Text with no spaces that spells out the rules, the start and the goal, such as
    /// `board:tiles:[1,2/0,3]=[1,2/3,0]`, or `board:coins,2:[1,0,10,1,10]` for a preset's board.
    pub fn id(&self) -> String {
        let start = &self.start;
        if self.has_usual_goal() {
            let cells = start.in_one_word().map_or(start.to_string(), |word| format!("[{word}]"));
            return format!("{PREFIX}{}:{cells}", spell_rules(start));
        }
        if start.board.rules.directs_pieces {
            let rules = spell_rules(start);
            return format!("{PREFIX}{rules}+{PIECE_DIRECTIONS}:{start}={}", self.spell_goal());
        }
        match self.exact_preset().filter(|(preset, _)| NAMED_IN_IDS.contains(preset)) {
            Some((preset, None)) => format!("{PREFIX}{preset}:{start}"),
            Some((preset, Some((left, right)))) if left == right => {
                format!("{PREFIX}{preset},{left}:{start}")
            }
            Some((preset, Some((left, right)))) => {
                format!("{PREFIX}{preset},{left},{right}:{start}")
            }
            None => format!("{PREFIX}{}:{start}={}", spell_rules(start), self.spell_goal()),
        }
    }

    /// The puzzle that an id spells out.
    pub fn from_id(id: &str) -> Result<Self, InputError> {
        let read = || {
            let parts = id.trim().strip_prefix(PREFIX).map(|rest| split(rest, ':'));
            let Some([rules, cells]) = parts.as_deref() else {
                return Err(InputError::new("it must be `board:RULES:[start]=[goal]`"));
            };
            let (name, rest) = rules.split_once(',').unzip();
            let name = name.unwrap_or(rules);
            match (name.parse(), name.parse()) {
                (Ok(rules @ (Rules::Blocks | Rules::Rush)), _) => read_blocks(rules, rest, cells),
                (_, Ok(preset)) => read_preset(preset, rest, cells),
                _ => read_puzzle(rules, cells),
            }
        };
        read().map_err(|error| {
            InputError::new(format!("{} is not the id of a board: {}", quoted(id), error.message()))
        })
    }

    fn spell_goal(&self) -> String {
        let wanted = match &self.goal {
            Goal::Cells { wanted, .. } => wanted,
            Goal::PiecesLeft(pieces) => return pieces.to_string(),
        };
        // Quotes tell a piece of that name from a cell that may hold anything.
        let name = |symbol| match self.name(symbol) {
            "?" => "'?'",
            name => name,
        };
        self.start.board.list(|cell| wanted[cell].map_or("?", name))
    }
}

/// The rules, as far as they bear on the pieces of a position.
pub(super) fn spell_rules(start: &Position) -> String {
    let rules = &start.board.rules;
    let counts = start.counts();
    let present: Vec<_> = (1..counts.len()).filter(|&kind| counts[kind] > 0).collect();
    let is_present = |kind: &Symbol| counts[usize::from(*kind)] > 0;
    let list = |label: &str, kinds: &[Symbol]| {
        let kinds = kinds.iter().copied().filter(is_present);
        let mut names: Vec<_> = kinds.map(|kind| start.board.name(kind)).collect();
        names.sort_unstable();
        (names.len(), format!("{label}[{}]", names.join(",")))
    };
    let some = |label: &str, kinds: &Kinds| {
        let (count, text) = list(label, kinds.as_ref()?);
        (count < present.len()).then_some(text)
    };

    let mut parts = Vec::from_iter(rules.is_slanted.then(|| "slanted".to_owned()));
    parts.extend(rules.built_in.map(|built_in| match built_in {
        Rules::RowForward if rules.leader.filter(is_present) != start.leftmost() => {
            list(built_in.name(), rules.leader.as_slice()).1
        }
        _ => match rules.metric.filter(|&metric| Some(metric) != built_in.default_metric()) {
            Some(metric) => format!("{built_in},{metric}"),
            None => built_in.to_string(),
        },
    }));
    for rule in &rules.own {
        let verb = match (rule.jumps, rule.captures) {
            (false, _) => "slide",
            (true, false) => "jump",
            (true, true) => "capture",
        };
        let mut items = vec![verb.to_owned()];
        let (names, steps) = directions::names(&rule.directions, rules.is_slanted, |_| true);
        items.extend(names.into_iter().map(str::to_owned));
        items.extend(steps.iter().map(|(down, right)| format!("step[{down},{right}]")));
        items.extend(rule.lines().map(|(cells, is_two_way)| {
            let cells: Vec<_> = cells.iter().map(usize::to_string).collect();
            format!("{}[{}]", if is_two_way { "path" } else { "one-way" }, cells.join(","))
        }));
        items.extend(some("pieces", &rule.pieces));
        items.extend(some("over", &rule.over));
        parts.push(items.join(","));
    }
    parts.join("+")
}

/// Splits a text at each separator outside square brackets.
fn split(text: &str, separator: char) -> Vec<&str> {
    let mut is_inside = false;
    let is_separator = |symbol| {
        is_inside = (is_inside || symbol == '[') && symbol != ']';
        symbol == separator && !is_inside
    };
    text.split(is_separator).collect()
}

/// The two parts of `label[list]`.
fn labelled(item: &str) -> Option<(&str, &str)> {
    item.strip_suffix(']')?.split_once('[')
}

fn numbers<T: std::str::FromStr>(list: &str) -> Result<Vec<T>, InputError> {
    let number = |text: &str| {
        text.parse().map_err(|_| {
            InputError::new(format!("{} is not a whole number that fits", quoted(text)))
        })
    };
    list.split(',').map(number).collect()
}

fn read_preset(preset: Preset, sides: Option<&str>, start: &str) -> Result<Puzzle, InputError> {
    let sides = sides.map(numbers).transpose()?;
    let size = match sides.as_deref() {
        None => None,
        Some(&[side]) => Some((side, side)),
        Some(&[left, right]) => Some((left, right)),
        Some(_) => return Err(InputError::new("a size has one number or two")),
    };
    let puzzle = preset.puzzle(size)?;
    Ok(puzzle.with_start(puzzle.start.rearranged(start)?))
}

fn read_blocks(rules: Rules, metric: Option<&str>, cells: &str) -> Result<Puzzle, InputError> {
    let parts = split(cells, '=');
    let mut start = Position::parse(parts[0], rules)?;
    if let Some(metric) = metric {
        start = start.with_metric(metric.parse()?)?;
    }
    match parts[1..] {
        [] => Puzzle::with_usual_goal(start),
        [goal] => match goal.parse() {
            Ok(pieces) => Ok(Puzzle::leaving(start, pieces)),
            Err(_) => Puzzle::new(start, goal),
        },
        _ => Err(InputError::new("it has more than one goal")),
    }
}

/// An id is taken at its word, with none of the doubts that typed positions meet.
fn read_puzzle(rules: &str, cells: &str) -> Result<Puzzle, InputError> {
    let [start, goal] = split(cells, '=')[..] else {
        return Err(InputError::new("it needs `=` and a goal after its start"));
    };
    let start = Start::new(parse::typed(start, "the start")?);
    let rules = read_rules(rules, &start)?;
    let start = start.under(rules)?;
    if !goal.starts_with('[') {
        let no_goal =
            |_| InputError::new("its goal is a position in brackets, or a number of pieces");
        return goal.parse().map(|pieces| Puzzle::leaving(start, pieces)).map_err(no_goal);
    }
    let typed = parse::typed_on(&start.board.grid, goal, "the goal")?;
    let wanted = typed.cells.iter().map(|(name, span)| {
        Some(*name).filter(|&name| name != "?" || goal[..span.start].ends_with('\''))
    });
    Ok(Puzzle::wanting(start, wanted))
}

fn read_rules(text: &str, start: &Start) -> Result<RuleSet, InputError> {
    let parts = split(text, '+');
    if parts.len() > MOST_RULES + 3 {
        return Err(InputError::new(format!("a puzzle has at most {MOST_RULES} rules")));
    }
    let mut rules = RuleSet::default();
    for (index, part) in parts.into_iter().enumerate() {
        let items = split(part, ',');
        match items[0] {
            "slanted" if index == 0 && items.len() == 1 => rules.is_slanted = true,
            PIECE_DIRECTIONS if items.len() == 1 => rules.directs_pieces = true,
            "slide" | "jump" | "capture" => {
                rules.own.push(read_rule(&items, start, rules.is_slanted)?)
            }
            _ if rules.built_in.is_some() => {
                return Err(InputError::new("it names more than one set of built-in rules"));
            }
            _ => {
                let leader = labelled(part).filter(|(name, _)| *name == Rules::RowForward.name());
                let built_in = leader.map_or(part, |(name, _)| name).parse()?;
                rules.add_built_in(built_in, start)?;
                if let Some((_, list)) = leader {
                    let kinds = read_kinds(list, start)?;
                    if kinds.len() > 1 {
                        return Err(InputError::new("only one kind of piece moves right"));
                    }
                    rules.leader = kinds.first().copied();
                }
            }
        }
    }
    if rules.built_in.is_none() && rules.own.is_empty() {
        return Err(InputError::new("nothing says how its pieces move"));
    }
    Ok(rules)
}

fn read_rule(items: &[&str], start: &Start, is_slanted: bool) -> Result<MoveRule, InputError> {
    let verb = items[0];
    let mut rule =
        MoveRule { jumps: verb != "slide", captures: verb == "capture", ..MoveRule::default() };
    for &item in &items[1..] {
        let stray = || InputError::new(format!("{} is no part of a {verb}", quoted(item)));
        match labelled(item) {
            Some(("pieces", list)) => rule.pieces = Some(read_kinds(list, start)?),
            Some(("over", list)) if rule.jumps => rule.over = Some(read_kinds(list, start)?),
            Some((label @ ("path" | "one-way"), list)) => {
                rule.add_path(&numbers(list)?, label == "path", &start.grid)?
            }
            Some(("step", list)) => match numbers(list)?[..] {
                [down, right] if (down, right) != (0, 0) => rule.directions.push((down, right)),
                _ => return Err(stray()),
            },
            _ => rule.directions.extend(directions::by_name(item, is_slanted).ok_or_else(stray)?),
        }
    }
    if rule.directions.is_empty() && rule.paths.is_empty() {
        return Err(InputError::new(format!("a {verb} needs a direction or a path")));
    }
    Ok(rule)
}

fn read_kinds(list: &str, start: &Start) -> Result<Vec<Symbol>, InputError> {
    // Brackets keep a list that starts with `(` and ends with `)` from being read as a tuple.
    names(&format!("[{list}]")).map(|(name, _)| start.kind(name)).collect()
}
