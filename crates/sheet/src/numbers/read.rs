//! A hand and its target, from a row of a teacher's list.

use riddlekit::midend::Family;
use riddlekit::numbers::{
    self, GenerateOptions, Notation, Puzzle, Rules, SolveOptions, parse_hand, parse_number,
};
use riddlekit::words::counted;
use riddlekit::{Budget, InputError, Number, Want};

use crate::Error;
use crate::entry::Entry;
use crate::list::Row;

/// What may stand between a hand and its target. The first is what `generate` writes.
const JOINTS: &[&str] = &["--target=", "--target", "=>", "->", "→", "="];

/// The most numbers that the grader weighs in good time. It grades a digit puzzle by one solution.
const MOST_GRADED: usize = 8;

/// Whether a row is mostly words. A hand with a slip in it is still mostly numbers.
pub fn is_heading(cells: &[String]) -> bool {
    let is_numeric = |word: &str| {
        word.contains(char::is_numeric) && !word.starts_with(char::is_alphabetic)
            || parse_number(word).is_ok()
    };
    let words = || cells.iter().flat_map(|cell| cell.split_whitespace());
    let opens_with_word = words().next().is_some_and(|word| !is_numeric(word));
    let numbers = words().filter(|word| is_numeric(word)).count();
    // Under headings such as `Card 1`, each cell counts as one word.
    let is_wordy =
        |cell: &&String| cell.chars().take_while(|symbol| symbol.is_alphabetic()).count() > 1;
    let is_tabled = !cells.iter().any(|cell| cell.starts_with(char::is_numeric))
        && cells.len() > 1
        && 2 * cells.iter().filter(is_wordy).count() > cells.len();
    !cells.iter().any(|cell| cell.starts_with("numbers:"))
        && (is_tabled || 2 * numbers < words().count() + usize::from(opens_with_word))
}

pub fn read(row: &Row, options: &GenerateOptions, budget: &Budget) -> Result<Entry, Error> {
    let (puzzle, mut first) = (puzzle(row, options)?, SolveOptions::default());
    first.want = Some(Want::First);
    let report = numbers::solve(&puzzle, &first, budget);
    if !report.status.is_solved()? {
        let hand: Vec<_> = puzzle.numbers().iter().map(Number::to_string).collect();
        let remark = match (report.with_fractions, report.nearest) {
            (Some(way), _) => {
                format!(" without a fraction, as in {}", way.to_text(Notation::Print))
            }
            (_, Some(nearest)) => format!("; the nearest is {}", nearest.value()),
            _ => String::new(),
        };
        let (hand, target) = (hand.join(" "), puzzle.target());
        let proviso = super::proviso(puzzle.rules());
        return Err(Error::Invalid(format!(
            "impossible: {hand} cannot make {target}{proviso}{remark}"
        )));
    }
    let mut grading = None;
    if puzzle.numbers().len() <= MOST_GRADED || puzzle.rules().are_for_digits() {
        let graded = numbers::grade(&puzzle, budget);
        graded.status.is_solved()?;
        grading = graded.grade.zip(graded.score);
    }
    super::entry(&puzzle, grading, options, budget)
}

fn puzzle(row: &Row, options: &GenerateOptions) -> Result<Puzzle, Error> {
    // Commas stay, so that the library can refuse `1,000`.
    let text = row.cells.join(",");
    if text.starts_with("numbers:") {
        let puzzle = Puzzle::from_id(&text)?;
        let mismatch = || Error::invalid("the id has other rules than the sheet");
        let is_alike = with_and_without_bound(options.rules).contains(&puzzle.rules());
        return is_alike.then_some(puzzle).ok_or_else(mismatch);
    }
    let text = without_rules(&text, options.rules)?;
    let split = JOINTS.iter().find_map(|joint| text.split_once(joint));
    let (hand, target) = split.map_or((text, row.target.as_deref()), |(a, b)| (a, Some(b)));
    let mut hand = parse_hand(hand)?;
    let missing = || Error::invalid("it has no target: write one after =, or in its column");
    let mut target = match target.map(|text| text.trim_matches([',', ' '])) {
        Some("") => return Err(missing()),
        target => target.map(parse_number).transpose()?,
    };
    let (sizes, targets) = (&options.sizes, &options.targets);
    let could_be_target = |last: &Number| last.to_i64().is_some_and(|last| targets.contains(&last));
    if target.is_none() && hand.len() - 1 == *sizes.end() {
        target = hand.pop_if(|last| could_be_target(last));
    }
    // Digit puzzles have no usual size, so only a missing target casts doubt on a hand.
    let has_any_size = options.rules.are_for_digits() && target.is_some();
    if !sizes.contains(&hand.len()) && !has_any_size {
        let usual = if hand.len() < *sizes.start() { sizes.start() } else { sizes.end() };
        let found = counted(hand.len(), "number");
        let message = format!(
            "it has {found}, not {usual} (a target goes after =), unless hands are of another size"
        );
        return Err(InputError::new(message).give("size").into());
    }
    let fixed = (targets.start() == targets.end()).then(|| (*targets.start()).into());
    if let Some((heading, cell)) = row.rival_target.as_ref().filter(|_| target.is_none())
        && parse_number(cell).ok() != fixed
    {
        let advice = "head it `target`, or `notes` to leave it out";
        return Err(Error::Invalid(format!(
            "the column {heading:?} could be the target: {advice}"
        )));
    }
    Ok(Puzzle::new(hand, target.or(fixed).ok_or_else(missing)?, options.rules)?)
}

/// The rules as they are given, and as `generate` states them.
fn with_and_without_bound(rules: Rules) -> [Rules; 2] {
    let mut bounded = rules;
    bounded.bound = rules.search_bound();
    [rules, bounded]
}

/// A line without the rules that `generate` writes at its end, which must be the sheet's.
fn without_rules(text: &str, rules: Rules) -> Result<&str, Error> {
    let mut starts = text.match_indices(" --").map(|(start, _)| start);
    let Some(start) = starts.find(|&start| !text[start..].starts_with(" --target")) else {
        return Ok(text);
    };
    // Quotes and commas may have been taken for those of cells.
    let bare = |options: &str| options.replace([' ', ',', '"', '\''], "");
    let stated = bare(&text[start..]);
    for rules in with_and_without_bound(rules) {
        let (_, mut settings) = Puzzle::new(vec![1.into()], 1.into(), rules)?.typed();
        settings.remove("target");
        let options: String = settings.phrases().iter().map(ToString::to_string).collect();
        let game = rules.game().map(|game| format!("--rules{game}"));
        if bare(&options) == stated || game.as_ref() == Some(&stated) {
            return Ok(&text[..start]);
        }
    }
    Err(Error::invalid("it states other rules than the sheet"))
}
