//! Ruling out a sum of two words by its carries, before any search.
//!
//! A column that reads X + Y = X makes Y either 0 or the highest digit. Either choice fixes carries
//! in every column that has Y, and in most sums of unrelated words they contradict each other. All
//! columns are looked at together, as the bytes of one number.

/// A byte for each column from the units up, and one for the carry out of the last.
const BYTES: usize = 16;

/// What stands in a column that a word does not reach.
const BLANK: u8 = 0x7F;

/// A set of columns, as the top bits of their bytes.
type Columns = u128;

const fn in_every_byte(byte: u8) -> u128 {
    u128::from_le_bytes([byte; BYTES])
}

/// A word, with the number of a letter in each byte.
#[derive(Clone, Copy)]
pub struct Row {
    letters: u128,
    /// The letter that may not be 0, or [`BLANK`] in a word of one letter.
    leading: u8,
}

impl Row {
    /// `None` if the word is too long, or has a letter whose number is too high.
    pub fn new(letters: &[usize]) -> Option<Self> {
        if letters.len() >= BYTES || letters.iter().any(|&letter| letter >= BLANK.into()) {
            return None;
        }
        let push = |row: u128, &letter: &usize| row << 8 | letter as u128;
        let leading = if letters.len() > 1 { letters[0] as u8 } else { BLANK };
        Some(Self { letters: letters.iter().fold(in_every_byte(BLANK), push), leading })
    }

    fn matching(self, letters: u128) -> Columns {
        // No byte has its top bit set, so adding to one never carries into the next.
        !((self.letters ^ letters) + in_every_byte(0x7F)) & in_every_byte(0x80)
    }

    fn holding(self, letter: u8) -> Columns {
        self.matching(in_every_byte(letter))
    }

    fn letter_in_first_of(self, columns: Columns) -> u8 {
        self.letters.to_le_bytes()[columns.trailing_zeros() as usize / 8]
    }
}

/// The columns that are known to receive a carry of 0, and those that receive 1.
#[derive(Clone, Copy)]
struct Carries([Columns; 2]);

impl Carries {
    fn receive(&mut self, carry: usize, columns: Columns) {
        self.0[carry] |= columns;
    }

    fn give(&mut self, carry: usize, columns: Columns) {
        self.0[carry] |= columns << 8;
    }

    fn pass_on(&mut self, carry: usize, columns: Columns) {
        self.receive(carry, columns);
        self.give(carry, columns);
    }

    fn agree(self) -> bool {
        self.0[0] & self.0[1] == 0
    }
}

struct Sum {
    addends: [Row; 2],
    total: Row,
    /// The columns that both addends reach, and those that just one does.
    full: Columns,
    half: Columns,
    /// For each addend, the full columns in which the other addend has the total's letter. Its own
    /// letter and the carry add up to 0 or to the base there.
    neutral: [Columns; 2],
}

/// `false` only if the sum has no solution, in any base, with letters that differ and no leading
/// zero. The total is at least as long as each addend.
pub fn may_add_up(addends: [Row; 2], total: Row) -> bool {
    let [first, second] = addends;
    let (reached, blanks) = (!total.holding(BLANK), [first.holding(BLANK), second.holding(BLANK)]);
    let full = !(blanks[0] | blanks[1]) & in_every_byte(0x80);
    let repeats = [second.matching(total.letters), first.matching(total.letters)];
    let neutral = [repeats[0] & full, repeats[1] & full];
    let sum = Sum { addends, total, full, half: blanks[0] ^ blanks[1], neutral };

    // Nothing is carried into the units, or past the total. A letter with nothing added to it
    // changes just if it receives a carry, and so does a blank.
    let mut carries = Carries([0x80 | !reached, 0]);
    let unchanged = sum.half & (repeats[0] | repeats[1]);
    carries.pass_on(0, unchanged);
    carries.receive(1, reached & in_every_byte(0x80) & !full & !unchanged);

    let Some(letter) = sum.neutral_letter_beside(BLANK) else { return carries.agree() };
    let other = sum.neutral_letter_beside(letter);
    let leads = |letter| [first, second, total].iter().any(|row| row.leading == letter);
    let agree_with = |zero: Option<u8>, highest: Option<u8>| {
        let mut carries = carries;
        zero.into_iter().for_each(|letter| sum.suppose(letter, 0, &mut carries));
        highest.into_iter().for_each(|letter| sum.suppose(letter, 1, &mut carries));
        carries.agree() && !zero.is_some_and(leads)
    };
    agree_with(Some(letter), other) || agree_with(other, Some(letter))
}

impl Sum {
    /// A letter of a neutral column, other than this one.
    fn neutral_letter_beside(&self, known: u8) -> Option<u8> {
        self.addends.iter().zip(self.neutral).find_map(|(addend, neutral)| {
            let columns = neutral & !addend.holding(known);
            (columns != 0).then(|| addend.letter_in_first_of(columns))
        })
    }

    /// Adds what follows if a letter is 0, for a `carry` of 0, or the highest digit, for one of 1.
    /// Taking each digit from the highest swaps the two cases, and turns each carry round.
    #[inline(always)]
    fn suppose(&self, letter: u8, carry: usize, carries: &mut Carries) {
        let opposite = 1 - carry;
        let (in_first, in_second) =
            (self.addends[0].holding(letter), self.addends[1].holding(letter));
        let (in_addend, in_total) = (in_first | in_second, self.total.holding(letter));

        // With just this carry, it leaves the other addend's digit as it is.
        let own = self.neutral[0] & in_first | self.neutral[1] & in_second;
        carries.pass_on(carry, own);
        carries.receive(opposite, in_addend & self.full & !own);
        carries.give(carry, in_addend & self.full & !in_total);
        // A neutral letter that is another one has the digit at the other end.
        carries.pass_on(opposite, (self.neutral[0] | self.neutral[1]) & !own);
        // Two other digits make 0 only by carrying, and the highest digit only by not carrying.
        carries.give(opposite, in_total & self.full & !in_addend);
        // A lone digit gives a carry only if it is the highest, and then leaves 0.
        carries.give(0, self.half & !if carry == 0 { in_total } else { in_addend });
    }
}
