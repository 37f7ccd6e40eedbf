//! The command lines that name no command.

use riddlekit::alphametic::has_condition;
use riddlekit::numbers::parse_puzzle;
use riddlekit::sets::Puzzle;

/// Puts `numbers solve` before `3 3 8 8`, `alphametic solve` before `SEND+MORE=MONEY`, and its own
/// family's `solve` before an id.
pub fn expanded(mut words: Vec<String>, is_command: impl Fn(&str) -> bool) -> Vec<String> {
    let texts = words.get(1..).unwrap_or_default();
    let is_word =
        |word: &&String| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_option = |word: &str| word.starts_with("--") || matches!(word, "-h" | "-V");
    let is_equation = |word: &String| {
        let is_sum =
            word.contains('+') && word.chars().filter(|symbol| symbol.is_alphabetic()).count() > 1;
        !is_option(word) && (is_sum || word.contains(['=', '＝']) || has_condition(word))
    };
    let before_options: Vec<&str> = texts
        .iter()
        .map(String::as_str)
        .take_while(|word| !is_option(word) && *word != "-t")
        .collect();
    let is_hand = parse_puzzle(&before_options.join(" ")).is_ok_and(|(hand, _)| hand.len() > 1);
    let has_equation = !is_hand && texts.iter().any(is_equation);
    // A leading word is a command, or a slip for one that clap can put right.
    let is_spelled_out = texts.iter().take_while(is_word).count() > usize::from(has_equation)
        || texts.iter().any(|word| word == "help" || is_command(word))
        || texts.iter().all(|word| is_option(word) && !word.starts_with("--batch="));
    if !is_spelled_out {
        let usual = if has_equation { "alphametic" } else { "numbers" };
        let family = texts.iter().find_map(|word| Puzzle::family_of(word)).unwrap_or(usual);
        words.splice(1..1, [family.into(), "solve".into()]);
    }
    words
}
