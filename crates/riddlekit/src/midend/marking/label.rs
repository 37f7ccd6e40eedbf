//! What the headings of a class's table mean.

use crate::base::table::{Heading, is_converted, is_total};

/// Words that add nothing to a heading, as in `What is your full name?`.
const FILLERS: &str = "what which is your my the s of please enter write type did you have do \
                       are in full";

const PUPILS: &str = "pupil student learner child candidate participant player team élève eleve \
                      schüler schülerin alumno alumna estudiante leerling alunno ученик 学生";

const NAMES: &str = "name nom nombre nome naam namn navn имя фио 姓名 名前 氏名 who";

const FIRST_NAMES: &str = "firstname forename givenname vorname prénom prenom voornaam";

const LAST_NAMES: &str = "last lastname surname familyname secondname nachname familienname \
                          nomdefamille apellido apellidos cognome achternaam фамилия";

const VERSIONS: &str = "version sheetversion testversion paperversion versión versione variant";

const IDENTIFIERS: &str = "email emailaddress mail username login id";

/// What a register or a form keeps beside the answers.
const DETAILS: &str = "timestamp starttime completiontime lastmodifiedtime submitted submittedat \
                       date time zeitstempel horodateur marcatemporal class classname form group \
                       set year teacher teachername school klasse classe clase out totalpoints \
                       totalscore quizfeedback gradepostedtime percent percentage average";

/// What may be said of an answer in a column beside it, as in `Q1 [Score]` and `Points - Q1`.
const REMARKS: &str = "score points mark marks feedback reason message comment comments correct";

const QUESTIONS: &str = "q qn qu question puzzle problem answer ans task exercise ex frage \
                         aufgabe antwort réponse exercice pregunta respuesta domanda vraag вопрос";

/// Words by which a row with nothing else in it is known for a title.
const TITLES: &str = "class year form group grade period set room term week lesson quiz test \
                      exam homework worksheet sheet answers results marks puzzles math maths \
                      mathematics klasse classe clase table export exported report";

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Blank,
    Name,
    FirstName,
    LastName,
    /// An address or a number, which stands for the name if there is none.
    Identifier,
    Version,
    /// `Q3`, `Question 3: make 24`.
    Question(usize),
    /// `3`, `3. Make 24`, `A3`. It may also be an answer, or `Year 7`.
    Numbered(usize),
    /// `Answer`, with no number.
    Answer,
    /// Neither a name nor an answer.
    Detail,
    Unknown,
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn is_plural_among(word: &str, words: &str) -> bool {
    is_among(word, words) || word.strip_suffix('s').is_some_and(|word| is_among(word, words))
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty())
}

impl Label {
    pub fn of(heading: &str) -> Self {
        let lower = heading.to_lowercase();
        let is_remark = |word: Option<&str>| word.is_some_and(|word| is_among(word, REMARKS));
        let remarks_on_another = lower.ends_with(']') && is_remark(words_of(&lower).last())
            || lower.contains(" - ") && is_remark(words_of(&lower).next());
        if heading.is_empty() {
            return Self::Blank;
        }
        // `#NAME?` is an answer that went wrong.
        if is_converted(heading) {
            return Self::Unknown;
        }
        if remarks_on_another {
            return Self::Detail;
        }
        let known = || match Heading::of(heading) {
            _ if is_total(heading) => Self::Detail,
            Some(Heading::Answer | Heading::Solution | Heading::Response) => Self::Answer,
            Some(Heading::RowNumber | Heading::Id) => Self::Identifier,
            Some(Heading::Remark | Heading::Question) => Self::Detail,
            _ => Self::Unknown,
        };
        Self::named(&lower).or_else(|| Self::numbered(&lower)).unwrap_or_else(known)
    }

    fn named(lower: &str) -> Option<Self> {
        let unbracketed = lower.split('(').next().unwrap_or(lower);
        let words = words_of(unbracketed).filter(|word| !is_among(word, FILLERS));
        let (pupils, others): (Vec<&str>, Vec<&str>) =
            words.partition(|word| is_plural_among(word, PUPILS));
        let key = others.concat();
        // A form that has a name of its own calls the question for one `Name2`.
        let is_name = is_plural_among(key.strip_suffix(['1', '2']).unwrap_or(&key), NAMES)
            || matches!(&key[..], "firstandlastname" | "nameandsurname" | "nomprénom");
        let lists = [
            (FIRST_NAMES, Self::FirstName),
            (LAST_NAMES, Self::LastName),
            (VERSIONS, Self::Version),
            (IDENTIFIERS, Self::Identifier),
            (DETAILS, Self::Detail),
            (REMARKS, Self::Detail),
        ];
        match (&key[..], pupils.is_empty()) {
            _ if is_name => Some(Self::Name),
            ("", false) => Some(Self::Name),
            ("number" | "no", false) => Some(Self::Identifier),
            ("answer", _) => Some(Self::Answer),
            _ => lists.iter().find(|(words, _)| is_among(&key, words)).map(|&(_, label)| label),
        }
    }

    fn numbered(lower: &str) -> Option<Self> {
        let (stem, rest) = lower.split_at(lower.find(|symbol: char| symbol.is_ascii_digit())?);
        let after = rest.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let number = rest[..rest.len() - after.len()].parse().ok()?;
        let is_question = |word| is_among(word, QUESTIONS);
        let is_link = |word| matches!(word, "to" | "for" | "no" | "number" | "your");
        let (mut words, mut later_words) = (words_of(stem), words_of(after));
        if words_of(stem).any(is_question) && words.all(|word| is_question(word) || is_link(word)) {
            let is_remark = later_words.next().is_some_and(|word| is_among(word, REMARKS))
                && later_words.next().is_none();
            return match is_remark {
                true => Some(Self::Detail),
                false => {
                    (!after.starts_with(char::is_alphanumeric)).then_some(Self::Question(number))
                }
            };
        }
        let is_listed = after.starts_with(['.', ')', ':'])
            && !after[1..].starts_with(|symbol: char| symbol.is_ascii_digit());
        let stem = stem.trim_end_matches([' ', '.', '#', '_', '(']);
        let is_numbered = stem.is_empty() && is_listed
            || after.is_empty() && stem.chars().all(char::is_alphabetic);
        is_numbered.then_some(Self::Numbered(number))
    }

    pub fn is_name(self) -> bool {
        matches!(self, Self::Name | Self::FirstName | Self::LastName)
    }

    pub fn is_question(self) -> bool {
        matches!(self, Self::Question(_))
    }
}

/// Whether a text is a title such as `Class 7b`, `7b` or `Friday quiz`, and so is no one's name.
pub fn is_title(text: &str) -> bool {
    let lower = text.to_lowercase();
    let is_class = |word: &str| {
        let letter = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        letter.len() == 1 && word.len() > 1
    };
    lower.contains(':') || words_of(&lower).any(|word| is_among(word, TITLES) || is_class(word))
}

/// Whether a text has a word such as names and headings have, and answers seldom do.
pub fn has_word(text: &str) -> bool {
    let is_small = |symbol: &char| symbol.is_alphabetic() && !symbol.is_uppercase();
    words_of(text).any(|word| word.chars().filter(is_small).count() > 1)
}
