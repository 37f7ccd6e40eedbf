//! Reading the moves of blocks: a piece and the way that it goes, as in `B+3`, `G:D2L` or
//! `move G down 2`.

use super::read::{Entry, without_label};
use crate::base::text::{plain, quoted};
use crate::board::Position;
use crate::board::directions::{DOWN, Direction, LEFT, RIGHT, UP};
use crate::board::parse::MOST_NAME_BYTES;
use crate::board::rigid::Leg;
use crate::board::rules::Symbol;

/// Words that say nothing about a move. Each may end in `s`.
const FILLERS: &str = "move slide shift push drive go goes then and next first finally the to by \
    car truck vehicle block piece cell space square step unit position spot place";

const NUMBERS: [&str; 9] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// Marks that may stand anywhere between the parts of moves.
const MARKS: &str = "-*>→⇒=,;:./|()[]{}\"'`$!\n";

/// A run of letters and digits, or one other character.
#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    /// Whether no space comes before it.
    is_tight: bool,
}

/// A leg whose length may be yet to come.
type Stated = (Direction, Option<usize>);

/// The moves in a text. A direction with no number is one cell.
pub fn entries<'a>(start: &Position, text: &str) -> Result<Vec<Entry<'a>>, String> {
    let mut reader = Reader { start, ways: Vec::new(), waiting: None, total: None };
    for line in text.split(['\n', '\r']).filter(|line| !line.trim().starts_with("```")) {
        let rest = without_label(line);
        let label = line[..line.len() - rest.len()].trim_matches(|mark: char| !mark.is_numeric());
        reader.read_line(&tokens(rest), label.parse().ok())?;
    }
    reader.finish()
}

fn tokens(line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = line;
    let mut is_tight = false;
    while let Some(first) = rest.chars().next() {
        let length = match first.is_alphanumeric() {
            true => rest.len() - rest.trim_start_matches(char::is_alphanumeric).len(),
            false => first.len_utf8(),
        };
        let (text, after) = rest.split_at(length);
        let is_space = plain(first) == ' ';
        tokens.extend((!is_space).then_some(Token { text, is_tight }));
        is_tight = !is_space;
        rest = after;
    }
    tokens
}

impl Token<'_> {
    fn is_one_of(self, marks: &str) -> bool {
        self.text.parse().is_ok_and(|mark| marks.contains(plain(mark)))
    }

    fn is_filler(self) -> bool {
        let singular = self.text.strip_suffix(['s', 'S']).unwrap_or(self.text);
        let is_word =
            |word: &str| [self.text, singular].iter().any(|own| own.eq_ignore_ascii_case(word));
        FILLERS.split_whitespace().any(is_word)
    }

    fn number(self) -> Option<usize> {
        let in_words = NUMBERS.iter().position(|word| word.eq_ignore_ascii_case(self.text));
        self.text.parse().ok().or(in_words.map(|index| index + 1))
    }
}

/// The legs of a word such as `down`, `down2`, `DL` or `D2L`, or of an arrow.
fn path(mut word: &str) -> Option<Vec<Stated>> {
    const WAYS: [(Direction, [&str; 3]); 4] = [
        (UP, ["up", "u", "↑"]),
        (DOWN, ["down", "d", "↓"]),
        (LEFT, ["left", "l", "←"]),
        (RIGHT, ["right", "r", "→"]),
    ];
    word = word.strip_suffix("wards").or(word.strip_suffix("ward")).unwrap_or(word);
    let mut legs = Vec::new();
    while !word.is_empty() {
        let (direction, rest) = WAYS.iter().find_map(|(direction, names)| {
            let opens = |name: &&&str| {
                word.get(..name.len()).is_some_and(|head| head.eq_ignore_ascii_case(name))
            };
            names.iter().find(opens).map(|name| (*direction, &word[name.len()..]))
        })?;
        word = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let digits = &rest[..rest.len() - word.len()];
        legs.push((direction, if digits.is_empty() { None } else { Some(digits.parse().ok()?) }));
    }
    (!legs.is_empty()).then_some(legs)
}

struct Reader<'a> {
    start: &'a Position,
    ways: Vec<(Symbol, Vec<Stated>)>,
    /// A number that comes before its direction, as in `B 3 down`.
    waiting: Option<usize>,
    /// The number of moves that the answer says it has.
    total: Option<usize>,
}

impl Reader<'_> {
    /// `label` is the number that the line opened with. More moves on the line may carry on from it.
    fn read_line(&mut self, tokens: &[Token], mut label: Option<usize>) -> Result<(), String> {
        let mut at = 0;
        while let Some(&token) = tokens.get(at) {
            let (before, after) = (&tokens[..at], &tokens[at + 1..]);
            at += 1;
            let lacks_way = self.ways.last().is_some_and(|(_, legs)| legs.is_empty());
            let legs = self.path_of(token, before);
            // Pieces may be named `D` or `2`, and are then told by the way that follows them.
            let could_be_other = legs.is_some() || token.number().is_some();
            let is_piece = !could_be_other
                || self.ways.is_empty()
                || !(lacks_way && legs.is_some()) && (lacks_way || self.opens_way(after));
            if let Some(symbol) = self.named(token.text).filter(|_| is_piece) {
                self.open(symbol)?;
            } else if let Some((symbol, legs)) = self.joined(token.text).filter(|_| !lacks_way) {
                self.open(symbol)?;
                self.extend(legs, token)?;
            } else if let Some(legs) = legs {
                self.extend(legs, token)?;
            } else if token.is_one_of("+-")
                && let Some(cells) = after.first().and_then(|next| next.text.parse().ok())
            {
                self.drive(token, cells)?;
                at += 1;
            } else if let Some(number) = token.number() {
                let is_stopped = after.len() > 1 && after[0].is_tight && after[0].is_one_of(".:)");
                let is_next = label.map(|label| label.saturating_add(1)) == Some(number);
                if is_stopped && (is_next || !self.takes_number()) {
                    label = Some(number);
                } else {
                    self.count(number, before, after)?;
                }
            } else if !token.is_filler() && !token.is_one_of(MARKS) {
                return Err(self.stray(token.text));
            }
        }
        Ok(())
    }

    fn stray(&self, text: &str) -> String {
        let example =
            if self.start.slides_lengthwise() { "B+3 or B down 3" } else { "G:D2 or G down 2" };
        format!("{} is not a move such as {example}, a piece or a position", quoted(text))
    }

    /// The piece of a name, which may be in the other case.
    fn named(&self, name: &str) -> Option<Symbol> {
        let symbol = |name: &str| self.start.board.symbol(name).filter(|&symbol| symbol != 0);
        symbol(name)
            .or_else(|| symbol(&name.to_uppercase()))
            .or_else(|| symbol(&name.to_lowercase()))
    }

    /// A piece and its way in one word, such as `BD3`.
    fn joined(&self, word: &str) -> Option<(Symbol, Vec<Stated>)> {
        let mut cuts = (1..word.len().min(MOST_NAME_BYTES + 1)).rev();
        cuts.find_map(|cut| {
            let (name, way) = word.split_at_checked(cut)?;
            Some((self.named(name)?, path(way)?))
        })
    }

    /// The legs that a token gives. An arrow to the right may only separate two moves.
    fn path_of(&self, token: Token, before: &[Token]) -> Option<Vec<Stated>> {
        let lacks_way = self.ways.last().is_some_and(|(_, legs)| legs.is_empty());
        let is_arrow = |token: &Token| token.is_one_of("↑↓←→");
        let follows_arrow = token.is_tight
            && before.iter().rfind(|token| token.number().is_none()).is_some_and(is_arrow);
        path(token.text).filter(|_| token.text != "→" || lacks_way || follows_arrow)
    }

    /// Whether some tokens start with a way to go.
    fn opens_way(&self, tokens: &[Token]) -> bool {
        match tokens {
            [first, ..] if first.is_one_of(":+") || path(first.text).is_some() => true,
            [first, second, ..] => {
                first.is_one_of("-") && first.is_tight
                    || first.number().is_some()
                        && self.named(first.text).is_none()
                        && path(second.text).is_some()
            }
            _ => false,
        }
    }

    fn open(&mut self, symbol: Symbol) -> Result<(), String> {
        self.require_no_number()?;
        self.ways.push((symbol, Vec::new()));
        Ok(())
    }

    fn require_no_number(&self) -> Result<(), String> {
        self.waiting.map_or(Ok(()), |number| Err(format!("the distance {number} has no direction")))
    }

    fn extend(&mut self, mut legs: Vec<Stated>, token: Token) -> Result<(), String> {
        if let [(_, cells @ None)] = &mut legs[..] {
            *cells = self.waiting.take();
        }
        self.require_no_number()?;
        let no_piece = || format!("{} follows no piece", quoted(token.text));
        self.ways.last_mut().ok_or_else(no_piece)?.1.extend(legs);
        Ok(())
    }

    /// Takes a car's move, in which plus is right or down.
    fn drive(&mut self, sign: Token, cells: usize) -> Result<(), String> {
        let board = &self.start.board;
        let car = self.ways.last().map(|(symbol, _)| *symbol).filter(|&symbol| {
            self.start.slides_lengthwise() && board.name(symbol).starts_with(char::is_alphabetic)
        });
        let Some((down, right)) = car.and_then(|car| board.shapes.axis(car)) else {
            return Err(self.stray(&format!("{}{cells}", sign.text)));
        };
        let direction = if sign.is_one_of("+") { (down, right) } else { (-down, -right) };
        self.extend(vec![(direction, Some(cells))], sign)
    }

    /// Whether the last leg has no length yet.
    fn takes_number(&self) -> bool {
        self.ways.last().and_then(|(_, legs)| legs.last()).is_some_and(|(_, cells)| cells.is_none())
    }

    /// Takes a number as the length of the leg before it or after it, or as the count of all moves.
    fn count(&mut self, number: usize, before: &[Token], after: &[Token]) -> Result<(), String> {
        self.require_no_number()?;
        let is_apart = before
            .last()
            .is_none_or(|token| token.is_one_of(",;") || ["and", "then"].contains(&token.text));
        let next = after.iter().find(|token| !token.is_filler());
        let leads_way = is_apart && next.is_some_and(|token| path(token.text).is_some());
        if after.first().is_some_and(|token| token.text == "moves") {
            self.total = Some(number);
        } else if let Some((_, legs)) = self.ways.last_mut()
            && let Some((_, cells @ None)) = legs.last_mut().filter(|_| !leads_way)
        {
            *cells = Some(number);
        } else {
            self.waiting = Some(number);
        }
        Ok(())
    }

    fn finish<'a>(self) -> Result<Vec<Entry<'a>>, String> {
        self.require_no_number()?;
        if let Some((symbol, _)) = self.ways.iter().find(|(_, legs)| legs.is_empty()) {
            return Err(format!(
                "it does not say where {} goes",
                quoted(self.start.board.name(*symbol))
            ));
        }
        let legs = || self.ways.iter().flat_map(|(_, legs)| legs);
        let steps = legs().map(|(_, cells)| cells.unwrap_or(1)).fold(0, usize::saturating_add);
        if self
            .total
            .is_some_and(|total| ![self.ways.len(), legs().count(), steps].contains(&total))
        {
            return Err("it does not have the count of moves that it states".to_owned());
        }
        let leg = |(direction, cells): Stated| Leg { direction, cells: cells.unwrap_or(1) };
        let entry =
            |(symbol, legs): (_, Vec<_>)| Entry::Way(symbol, legs.into_iter().map(leg).collect());
        Ok(self.ways.into_iter().map(entry).collect())
    }
}
