//! What starts a line and is no part of its arithmetic.

use crate::base::answer::is_bulleted;

const SPACES: [char; 2] = [' ', '\t'];

/// How the lines of one answer may be labelled.
pub struct Labels {
    /// `(1) 7` could be a product and `1: 7` a quotient, so they label only lines that count up.
    counted: bool,
    /// Whether a dash that starts a line is a bullet, and not a minus.
    bulleted: bool,
    /// Whether the first step has a label, so that one may also follow a comma.
    pub is_list: bool,
}

impl Labels {
    pub fn of(text: &str) -> Self {
        let counts =
            |(first, second)| text.trim_start().starts_with(first) && text.contains(second);
        let is_list = ["1. ", "1) ", "Step 1", "step 1"]
            .iter()
            .any(|label| text.trim_start().starts_with(label));
        Self {
            counted: [("(1) ", "\n(2) "), ("1: ", "\n2: ")].into_iter().any(counts),
            bulleted: is_bulleted(text),
            is_list,
        }
    }

    /// The line after its bullet or quote mark, and after a label such as `2.` or `Step 2:`.
    pub fn skip<'a>(&self, line: &'a str) -> &'a str {
        let line = line.trim_start_matches([' ', '\t', '>', '#']);
        let line = line
            .strip_prefix(|symbol| matches!(symbol, '*' | '•') || symbol == '-' && self.bulleted)
            .filter(|rest| rest.starts_with(SPACES))
            .unwrap_or(line);
        let label = line.trim_start_matches([' ', '\t', '*']);
        let named = label.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("step"));
        let digits = match named {
            true => label[4..].trim_start_matches(SPACES),
            false => label.strip_prefix('(').filter(|_| self.counted).unwrap_or(label),
        };
        let after_digits = digits.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let ends_label =
            |symbol| matches!(symbol, '.' | ')') || symbol == ':' && (named || self.counted);
        let goes_on = |rest: &&str| {
            let next = rest.trim_start_matches(SPACES).chars().next();
            rest.starts_with(SPACES) && !matches!(next, None | Some('\r' | '\n'))
        };
        let after_label = match named {
            true => after_digits.trim_start_matches('*').strip_prefix(ends_label),
            false => after_digits.strip_prefix(ends_label).filter(goes_on),
        };
        after_label.filter(|_| after_digits.len() < digits.len()).unwrap_or(line)
    }
}

/// Whether a word only leads from one step to the next.
pub fn is_lead_in(word: &str) -> bool {
    const WORDS: &str = "then so and therefore thus hence first second third next finally now we i get got have which solution expression";
    WORDS.split(' ').any(|known| known == word)
}
