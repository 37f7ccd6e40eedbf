//! Reading a puzzle from a row of a data set, under the column names that are in common use.

use super::{Entry, Puzzle};
use crate::numbers::{Game, Rules, parse_hand, parse_number};
use crate::{InputError, Number, alphametic, numbers};

/// The names of the target's column.
const TARGETS: [&str; 5] = ["target", "targets", "goal", "target_number", "target_value"];

/// What holds for a row that does not say.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RowDefaults {
    /// The rules of a number puzzle.
    pub rules: Rules,
    /// Its target. Without one, only a hand of the 24 game may lack a target.
    pub target: Option<Number>,
}

impl Puzzle {
    /// The columns that may state a puzzle, in the order in which they are looked for.
    pub const COLUMNS: &[&str] =
        &["numbers", "nums", "hand", "puzzle", "puzzles", "equation", "words_letters", "id"];

    /// The columns that may add to those.
    pub const OPTIONS: &[&str] = &[
        "target",
        "targets",
        "goal",
        "target_number",
        "target_value",
        "rules",
        "use",
        "steps",
        "ops",
        "base",
        "result_letters",
    ];

    /// The columns in which reasoning-gym and verl keep a row within the row.
    pub const NESTS: &[&str] = &["metadata", "reward_model", "ground_truth"];

    /// The puzzle of a row. `cell` gives a cell by its column's name in lower case, or `None` if there is no such
    /// column. A list is given as its items, parted by spaces, and a null as empty text.
    pub fn from_row(
        cell: impl Fn(&str) -> Option<String>,
        defaults: &RowDefaults,
    ) -> Result<Self, InputError> {
        let column = |name: &str| cell(name).filter(|text| !text.trim().is_empty());
        let stated = Self::COLUMNS.iter().find_map(|&name| Some((name, column(name)?)));
        let missing = || {
            InputError::new(format!(
                "there is no number puzzle or alphametic in any of the columns {}",
                Self::COLUMNS.join(", ")
            ))
        };
        let (name, mut text) = stated.ok_or_else(missing)?;
        if name == "id" || text.starts_with("numbers:") || text.starts_with("alphametic:") {
            return Self::from_id(&text);
        }
        if name == "words_letters" {
            let words: Vec<_> = text.split_whitespace().collect();
            text = format!("{}={}", words.join("+"), column("result_letters").unwrap_or_default());
        }
        if text.contains('=') {
            let mut rules = alphametic::Rules::default();
            if let Some(base) = column("base") {
                rules.base = base
                    .trim()
                    .parse()
                    .map_err(|_| InputError::new("`base` is not a whole number"))?;
            }
            return alphametic::Puzzle::parse(&text, &rules).map(Self::Alphametic);
        }
        let (target, usage) = (TARGETS.iter().find_map(|name| cell(name)), column("use"));
        // An id beside the numbers has what the other columns leave out.
        let id = (target.is_none() || usage.is_none()).then(|| column("id")).flatten();
        let spelled = id.and_then(|id| numbers::Puzzle::from_id(&id).ok());
        let own = spelled.map(|puzzle| RowDefaults {
            rules: if defaults.rules == Rules::default() { puzzle.rules() } else { defaults.rules },
            target: Some(puzzle.target().clone()),
        });
        let defaults = own.as_ref().unwrap_or(defaults);
        let game: Option<Game> = column("rules").map(|name| name.parse()).transpose()?;
        let mut rules = game.map_or(defaults.rules, Game::rules);
        rules.usage = usage.map_or(Ok(rules.usage), |name| name.parse())?;
        // Some sets keep a worked solution, or its length, under that name.
        let steps = column("steps").filter(|it| it.trim().chars().all(char::is_alphabetic));
        rules.steps = steps.map_or(Ok(rules.steps), |name| name.parse())?;
        rules.ops = column("ops").map_or(Ok(rules.ops), |signs| signs.parse())?;
        // Python writes a hand as a tuple too, and its numbers as strings.
        let is_wrapping = |symbol| matches!(symbol, '(' | ')' | '\'' | '"');
        let hand = parse_hand(&if text.contains(is_wrapping) {
            text.replace(is_wrapping, " ")
        } else {
            text
        })?;
        let target = match target {
            Some(target) if !target.trim().is_empty() => Some(parse_number(&target)?),
            Some(_) => defaults.target.clone(),
            None => defaults.target.clone().or_else(|| {
                let usual = Game::default();
                let is_usual = hand.len() == usual.size() && rules.usage == usual.rules().usage;
                game.or(is_usual.then_some(usual))?.target()
            }),
        };
        let target = target.ok_or_else(|| InputError::new("there is no `target`"))?;
        numbers::Puzzle::new(hand, target, rules).map(Self::Numbers)
    }
}

impl Entry {
    /// Takes the row's `solvable` cell, which may be empty, as its label.
    pub fn labelled(mut self, cell: &str) -> Result<Self, InputError> {
        self.solvable = match cell.trim().to_lowercase().as_str() {
            "" => None,
            "true" | "yes" | "1" | "1.0" => Some(true),
            "false" | "no" | "0" | "0.0" => Some(false),
            _ => return Err(InputError::new("`solvable` is neither true nor false")),
        };
        Ok(self)
    }
}
