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
                       set year house teacher teachername school klasse classe clase out totalpoints \
                       totalscore quizfeedback gradepostedtime percent percentage average";

/// What may be said of an answer in a column beside it, as in `Q1 [Score]` and `Points - Q1`.
const REMARKS: &str = "score points mark marks feedback reason message comment comments correct";

const QUESTIONS: &str = "q qn qu question puzzle problem answer ans task exercise ex frage \
                         aufgabe antwort réponse exercice pregunta respuesta domanda vraag вопрос";

/// The numbers from 1, as they are spelled out.
const CARDINALS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen \
                         fourteen fifteen sixteen seventeen eighteen nineteen twenty";

const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh \
                        twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth \
                        nineteenth twentieth";

/// What a row of figures under the pupils is called. `Max` and `Min` are names too.
const STATISTICS: &str = "average avg mean median mode maximum minimum highest lowest count \
                          percent percentage correct durchschnitt mittelwert moyenne promedio";

/// What a pupil, a teacher or a quiz writes in place of an answer.
const NON_ANSWERS: &str = "n/a,n.a,absent,abs,away,blank,skip,skipped,not answered,unanswered,\
                           not attempted,idk,dunno,don't know,dont know,i don't know,i dont know";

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

fn is_question_word(word: &str) -> bool {
    is_among(word, QUESTIONS)
}

/// Whether a word may stand before the number of a question.
fn is_stem_word(word: &str) -> bool {
    is_question_word(word) || matches!(word, "to" | "for" | "no" | "number" | "your" | "the")
}

/// The number that `two`, `second` or `2nd` stands for.
fn spelled_number(word: &str) -> Option<usize> {
    let place = |words: &str| Some(words.split(' ').position(|known| known == word)? + 1);
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending));
    place(CARDINALS).or_else(|| place(ORDINALS)).or_else(|| digits?.parse().ok())
}

/// The number of an item of a list, such as `2. Name`, and the text after it.
pub fn list_item(text: &str) -> Option<(usize, &str)> {
    let (number, rest) = text.split_once(['.', ')', ':'])?;
    let is_item =
        !rest.trim().is_empty() && !rest.starts_with(|symbol: char| symbol.is_ascii_digit());
    Some((number.parse().ok().filter(|_| is_item)?, rest.trim()))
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
        // A form numbers all that it asks, as in `1. Name` and `2. Question 1`.
        let item = list_item(&lower).and_then(|(_, rest)| Self::worded(rest));
        let item = item.filter(|label| !matches!(label, Self::Numbered(_) | Self::Answer));
        item.or_else(|| Self::worded(&lower)).unwrap_or_else(known)
    }

    fn worded(lower: &str) -> Option<Self> {
        Self::named(lower).or_else(|| Self::spelled(lower)).or_else(|| Self::numbered(lower))
    }

    /// `Question two: make 24`, `2nd puzzle` or `Second`.
    fn spelled(lower: &str) -> Option<Self> {
        let stem = lower.split([':', '.', '(', '-', '–']).next()?;
        let (stem, others): (Vec<&str>, Vec<&str>) =
            words_of(stem).partition(|word| is_stem_word(word));
        let [word] = others[..] else { return None };
        let number = spelled_number(word)?;
        match stem.iter().any(|word| is_question_word(word)) {
            true => Some(Self::Question(number)),
            false => (word == lower).then_some(Self::Numbered(number)),
        }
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
        let (mut words, mut later_words) = (words_of(stem), words_of(after));
        if words_of(stem).any(is_question_word) && words.all(is_stem_word) {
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

pub fn with_label(labels: &[Label], test: impl Fn(Label) -> bool) -> Vec<usize> {
    (0..labels.len()).filter(|&column| test(labels[column])).collect()
}

/// Whether a heading is one such as `Response 1`, which a quiz puts beside `Question 1`.
pub fn is_response(heading: &str) -> bool {
    let lower = heading.to_lowercase();
    let mut words =
        lower.split(|symbol: char| !symbol.is_alphabetic()).filter(|word| !word.is_empty());
    words.clone().any(|word| word == "response")
        && words.all(|word| word == "response" || is_stem_word(word))
}

/// Whether the number after this word is a target.
pub fn asks_for_target(word: &str) -> bool {
    ["make", "target"].iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// Whether a text is a label such as `Total`, `Class average` or `% correct`.
pub fn is_statistic(text: &str) -> bool {
    let lower = text.to_lowercase();
    let is_figure = |word: &str| is_total(word) || is_plural_among(word, STATISTICS);
    let is_filler = |word| is_plural_among(word, "class overall question number score mark");
    is_total(text)
        || words_of(&lower).any(is_figure)
            && words_of(&lower).all(|word| is_figure(word) || is_filler(word))
}

/// Whether a cell is blank, or says no more than that: `-`, `?`, `n/a`, `absent`.
pub fn is_unanswered(cell: &str) -> bool {
    let is_filler =
        |symbol: char| symbol.is_whitespace() || "-–—−_?.…()[]\u{200B}\u{FEFF}".contains(symbol);
    let rest = cell.trim_matches(is_filler).replace('’', "'");
    rest.is_empty() || NON_ANSWERS.split(',').any(|known| rest.eq_ignore_ascii_case(known))
}

/// Whether a text is written as a person's name is.
pub fn is_name_like(text: &str) -> bool {
    text.starts_with(char::is_uppercase)
        && has_word(text)
        && !text.contains(|symbol: char| symbol.is_ascii_digit())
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
