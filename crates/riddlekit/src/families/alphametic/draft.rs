//! A sum that is put together one word at a time.

use super::letters::{Spelling, drawn};
use super::parse::classic_length;
use super::scripts::look_alike;
use super::{Puzzle, Rules};
use crate::InputError;
use crate::base::text::{listed, quoted};

/// The words of a sum so far. The last one is the total.
///
/// ```
/// use riddlekit::alphametic::{Draft, Rules};
///
/// let mut draft = Draft::new(&Rules::default())?;
/// draft.add("base")?;
/// assert!(draft.add("quizzically").is_err());
/// draft.add("ball")?;
/// draft.add("games")?;
/// assert_eq!(draft.puzzle()?.to_string(), "BASE+BALL=GAMES");
/// # Ok::<(), riddlekit::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Draft {
    rules: Rules,
    /// The words as they were typed. A later one may show that they are Turkish.
    typed: Vec<String>,
    words: Vec<String>,
    letters: Vec<String>,
}

impl Draft {
    /// A draft with no words.
    pub fn new(rules: &Rules) -> Result<Self, InputError> {
        rules.validate().map(|()| Self {
            rules: *rules,
            typed: Vec::new(),
            words: Vec::new(),
            letters: Vec::new(),
        })
    }

    /// The words so far, in upper case.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// Adds a word, or says which rule it breaks and leaves the draft as it was.
    pub fn add(&mut self, word: &str) -> Result<(), InputError> {
        let mut draft = Self::new(&self.rules)?;
        draft.typed = [&self.typed[..], &[word.trim().to_owned()]].concat();
        let spelling = Spelling::of(&self.rules).for_text(&draft.typed.concat());
        let words: Vec<String> = draft.typed.iter().map(|word| spelling.normalised(word)).collect();
        if let Some((_, message)) = look_alike(&words) {
            return Err(InputError::new(message));
        }
        words.into_iter().try_for_each(|word| draft.push(word))?;
        *self = draft;
        Ok(())
    }

    fn push(&mut self, word: String) -> Result<(), InputError> {
        let (name, most) = (quoted(&word), self.rules.most_letters());
        let spelling = Spelling::of(&self.rules);
        let fault = match spelling.places(&word).find(|place| !spelling.is_lettered(place)) {
            _ if word.is_empty() => Some("the word is empty".to_owned()),
            Some(" ") => Some(format!("{name} is more than one word")),
            Some(stray) => Some(format!("{name} has {}, which is not a letter", quoted(stray))),
            None if self.rules.classic => {
                classic_length(&name, spelling.places(&word).count()).err()
            }
            None => None,
        };
        fault.map_or(Ok(()), |message| Err(InputError::new(message)))?;
        let new: indexmap::IndexSet<&str> = spelling
            .places(&word)
            .filter(|place| !self.letters.iter().any(|known| known == place))
            .collect();
        let count = self.letters.len() + new.len();
        if count > most {
            let so_far = match self.letters.len() {
                0 => String::new(),
                _ => format!(
                    "; so far there are {}",
                    listed(self.letters.iter().map(|letter| drawn(letter)))
                ),
            };
            let limit = self.rules.letter_limit();
            return Err(InputError::new(format!(
                "{name} would make {count} different letters, and {limit}{so_far}"
            )));
        }
        self.letters.extend(new.into_iter().map(str::to_owned));
        self.words.push(word);
        Ok(())
    }

    /// The sum of all the words but the last, which equals the last.
    pub fn puzzle(&self) -> Result<Puzzle, InputError> {
        match &self.words[..] {
            [addends @ .., total] if addends.len() >= 2 => {
                Puzzle::literal(&format!("{}={total}", addends.join("+")), &self.rules)
            }
            _ => Err(InputError::new("a sum needs at least two words to add, and then a total")),
        }
    }
}
