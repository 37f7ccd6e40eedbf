//! Number puzzles on a sheet.

mod key;
mod pieces;
mod question;
mod read;
pub mod table;
mod wording;
mod working;

use riddlekit::midend::scale::placing;
use riddlekit::numbers::{self, Game, GenerateOptions, Puzzle, Rules};
use riddlekit::{Budget, Grade};

use self::key::Key;
use self::question::Question;
pub use self::read::{is_heading, read};
pub use self::working::is_roundabout;
use crate::Error;
use crate::deal::Order;
use crate::entry::{Entry, Working};
use crate::layout::WithPowers;

/// The game that the options differ least from.
pub fn game(options: &GenerateOptions) -> Game {
    let differences = |game: &Game| {
        let usual = GenerateOptions::from(*game);
        let likenesses = [
            options.rules.usage == usual.rules.usage,
            options.rules.steps == usual.rules.steps,
            options.rules.allow == usual.rules.allow,
            options.pool == usual.pool,
            options.sizes == usual.sizes,
            options.targets == usual.targets,
        ];
        likenesses.iter().filter(|is_alike| !**is_alike).count()
    };
    let is_akin = |game: &Game| *game != Game::Digits || !options.rules.allow.is_empty();
    Game::ALL.into_iter().filter(is_akin).min_by_key(differences).unwrap_or_default()
}

/// The game to name in a command: none that the teacher would not know the sheet by.
pub fn named_game(options: &GenerateOptions) -> Game {
    match game(options) {
        Game::Digits if options.rules.allow == Game::Digits.rules().allow => Game::Digits,
        game if game != Game::Digits && options.pool == game.pool() => game,
        _ => Game::default(),
    }
}

pub fn title(options: &GenerateOptions, entries: &[Vec<Entry>]) -> String {
    // A teacher's own puzzles may have other targets than the options.
    let ending = format!("={}", options.targets.start());
    let is_fixed = entries.iter().flatten().all(|entry| entry.id.ends_with(&ending));
    let has_deal = |game: Game| options.pool == game.pool() && options.sizes.contains(&game.size());
    match game(options) {
        _ if options.rules.no_brackets && options.rules.allow.is_empty() && !is_fixed => {
            "Order of operations".to_owned()
        }
        _ if options.rules.are_for_digits() && !is_fixed => "Digit puzzles".to_owned(),
        Game::Countdown if has_deal(Game::Countdown) => "Countdown".to_owned(),
        Game::Krypto if has_deal(Game::Krypto) => "Krypto".to_owned(),
        _ if is_fixed && options.targets.start() == options.targets.end() => {
            format!("Make {}", options.targets.start())
        }
        _ => "Make the target".to_owned(),
    }
}

pub fn deal(options: &GenerateOptions, order: Order, budget: &Budget) -> Result<Vec<Entry>, Error> {
    let mut options = options.clone();
    (options.grade, options.count) = (order.grade, false);
    let selection = &mut options.selection;
    (selection.sample, selection.seed) = (Some(order.count as u64), order.seed);
    selection.unsolvable = 0.0;
    let (mut rows, mut entries) = (numbers::generate(&options)?, Vec::new());
    while let Some(row) = rows.next(budget)? {
        let grading = placing(&row.puzzle, row.grade.zip(row.score), budget)?;
        entries.push(entry(&row.puzzle, grading, &options, budget)?);
        (order.on_found)(entries.len());
    }
    order.require_some(&rows)?;
    Ok(entries)
}

fn entry(
    puzzle: &Puzzle,
    grading: Option<(Grade, f64)>,
    options: &GenerateOptions,
    budget: &Budget,
) -> Result<Entry, Error> {
    let key = Key::new(puzzle, budget)?;
    // Steps with the same numbers may serve for another target.
    let mut hand = puzzle.numbers().to_vec();
    hand.sort();
    let (explained, steps) = (puzzle.clone(), key.steps.clone());
    let question = || Question::new(puzzle, key.steps.len(), game(options), &options.pool);
    Ok(Entry {
        id: puzzle.id(),
        grade: grading.map(|(grade, _)| grade),
        score: grading.map_or(puzzle.numbers().len() as f64, |(_, score)| score),
        rules: wording::wording(puzzle.rules(), &[(puzzle, &key.answer)], budget),
        question: Box::new(question()),
        example: Some(Box::new(question().answered(&key.answer))),
        worked_key: Some(Box::new(WithPowers(Box::new(key.without_steps())))),
        key: Box::new(WithPowers(Box::new(key))),
        working: Working::new(move |budget| working::working(&explained, &steps, budget)),
        reveals: vec![hand.iter().map(printed).collect::<Vec<_>>().join(" ")],
    })
}

/// What "cannot be made" takes for granted under these rules, to follow those words.
fn proviso(rules: Rules) -> String {
    rules.proviso().map(|proviso| format!(" where {proviso}")).unwrap_or_default()
}

/// With a true minus sign.
fn printed(number: &riddlekit::Number) -> String {
    number.to_string().replace('-', "−")
}
