//! Seeded puzzles of every kind. Most are true equations in disguise, so that they have solutions.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use riddlekit::alphametic::{Asked, Puzzle, Rules};

const TESTS: [&str; 6] = ["prime", "square", "cube", "triangular", "even", "odd"];

pub struct Maker {
    random: ChaCha8Rng,
    base: u64,
    /// How many more unknowns keep brute force quick.
    room: u32,
    letters: Vec<u64>,
}

impl Maker {
    pub fn new(seed: u64) -> Self {
        let mut maker =
            Self { random: ChaCha8Rng::seed_from_u64(seed), base: 0, room: 0, letters: vec![] };
        (maker.base, maker.room) =
            [(2, 9), (3, 7), (4, 6), (5, 6), (6, 5), (8, 5), (10, 4), (10, 4)]
                [maker.below(8) as usize];
        maker
    }

    /// For sums that are never searched by brute force.
    pub fn decimal(seed: u64) -> Self {
        Self { base: 10, room: 10, ..Self::new(seed) }
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        self.random.next_u64() % bound
    }

    fn number(&mut self, most_places: u64) -> u64 {
        let places = 1 + self.below(most_places) as u32;
        self.below(self.base.pow(places))
    }

    fn digits(&self, mut value: u64) -> Vec<u64> {
        let mut digits = vec![value % self.base];
        while value >= self.base {
            value /= self.base;
            digits.insert(0, value % self.base);
        }
        digits
    }

    /// Hides some digits behind letters and question marks, and now and then gets one wrong.
    fn word(&mut self, value: u64, hides: bool) -> String {
        let digits = self.digits(value);
        let place = |digit: u64| {
            let digit = if self.below(40) == 0 { 1 + self.below(self.base - 1) } else { digit };
            let is_known = self.letters.contains(&digit);
            let choice = self.below(10);
            if hides && choice < 3 && self.room > 0 {
                self.room -= 1;
                return '?';
            }
            if choice == 9 && digit < 10 || !is_known && self.room == 0 {
                return char::from(b'0' + digit.min(9) as u8);
            }
            if !is_known {
                self.room -= 1;
                self.letters.push(digit);
            }
            char::from(b'A' + digit as u8)
        };
        digits.into_iter().map(place).collect()
    }

    fn fill(&mut self, shape: &str, values: &[u64]) -> String {
        let hides = self.below(3) == 0;
        values
            .iter()
            .fold(shape.to_owned(), |text, &value| text.replacen('#', &self.word(value, hides), 1))
    }

    pub fn sum(&mut self) -> String {
        let [a, b, c] = [(); 3].map(|()| self.number(5));
        match self.below(6) {
            0 => self.fill("#+#+#=#", &[a, b, c, a + b + c]),
            1 => self.fill("#-#=#", &[a + b, b, a]),
            2 => self.fill("#+#=#+#", &[a + c, b, a, b + c]),
            3 => {
                let (word, times) = (self.word(a, false), 2 + self.below(14));
                vec![word; times as usize].join("+") + &self.fill("+#=#", &[b, a * times + b])
            }
            _ => self.fill("#+#=#", &[a, b, a + b]),
        }
    }

    pub fn formula(&mut self) -> String {
        let ([a, b], c, power) = ([(); 2].map(|()| self.number(3)), self.number(2), self.below(4));
        match self.below(14) {
            0 => self.fill("#*#=#", &[a, b, a * b]),
            1 => self.fill("#=#*#+#", &[a * c + b, a, c, b]),
            2 => self.fill("#/#=#", &[a * c, c, a]),
            3 => self.fill("#/#=#/#", &[a * c, b * c, a, b]),
            4 => self.fill("#^#=#", &[c, power, c.pow(power as u32)]),
            5 => self.fill("(#-#)*(#+#)=#-#", &[a, c, a, c, a * a, c * c]),
            6 => self.fill("#^(#/#)=#", &[c * c, power, 2, c.pow(power as u32)]),
            7 => self.fill("#*#^-#=#", &[a * c, c, 1, a]),
            8 => self.fill("(#-#)^#=#^#", &[a, a + c, 2 * power, c * c, power]),
            9 => self.fill("#/(#/#-#)=#", &[a * c, (b + a) * c, c, b, c]),
            10 => self.fill(
                "#*#+#*#=#",
                &[self.base, a, self.base * self.base, c, self.base * (a + self.base * c)],
            ),
            11 => self.fill("#^#*#=#+#", &[c, 2, b, c * c * b / 2, (c * c * b).div_ceil(2)]),
            12 => {
                let word = self.word(a, false);
                format!("{word}*{word}*{word}") + &self.fill("=#", &[a * a * a])
            }
            _ => self.fill("#*#*#=#", &[a << 9, b << 9, c << 9, (a * b * c) << 27]),
        }
    }

    pub fn system(&mut self) -> String {
        let [a, b, c] = [(); 3].map(|()| self.number(2));
        match self.below(3) {
            0 => self.fill("#*#=#; #+#=#", &[a, b, a * b, b, c, b + c]),
            1 => self.fill("#+#=#; #-#=#; #+#=#", &[a, b, a + b, a + c, c, a, b, c, b + c]),
            _ => self.formula() + ";" + &self.sum(),
        }
    }

    /// Sums and products past 64 and 128 bits, made by repeating one word.
    pub fn long(&mut self) -> String {
        let times = 8 + self.below(60) as usize;
        let (a, b) = (1 + self.below(self.base - 1), self.below(self.base));
        let [a, b, c] = [a, b, (a + b) % self.base].map(|digit| {
            let place = self.word(digit, false);
            if place == "0" { "1".repeat(times) } else { place.repeat(times) }
        });
        [format!("{a}+{b}={c}"), format!("{a}*Z={c}"), format!("{a}+?={c}")][self.below(3) as usize]
            .clone()
    }

    fn row(&mut self, value: u64, shift: usize) -> String {
        format!("{:>1$}\n", self.word(value, true), 30 - shift)
    }

    pub fn long_multiplication(&mut self) -> String {
        let (a, b) = (1 + self.number(3), self.base + self.number(3));
        let mut text = self.row(a, 0) + "x" + &self.row(b, 0)[1..];
        for (shift, digit) in
            self.digits(b).into_iter().rev().enumerate().filter(|&(_, digit)| digit > 0)
        {
            text += &self.row(a * digit, shift);
        }
        text + "---\n" + &self.row(a * b, 0)
    }

    pub fn long_division(&mut self) -> String {
        let divisor = 1 + self.number(2);
        let dividend = divisor * (1 + self.number(3)) + self.below(2) * self.below(divisor);
        let (quotient, head) = (self.row(dividend / divisor, 0), self.word(divisor, true) + ")");
        let mut text = quotient + &head + &self.row(dividend, 0)[head.len()..];
        let (digits, mut in_hand, mut is_first) = (self.digits(dividend), 0, true);
        for (index, digit) in digits.iter().enumerate() {
            in_hand = in_hand * self.base + digit;
            if in_hand >= divisor {
                let shift = digits.len() - 1 - index;
                if !std::mem::take(&mut is_first) {
                    text += &self.row(in_hand, shift);
                }
                text += &self.row(in_hand - in_hand % divisor, shift);
                in_hand %= divisor;
            }
        }
        text + &self.row(in_hand, 0)
    }

    /// A number of up to four places that passes a test.
    fn passing(&mut self, test: &str) -> u64 {
        let (number, side) = (self.number(4), self.number(2));
        match test {
            "prime" => (number.max(2)..).find(|&n| (2..=n.isqrt()).all(|d| n % d != 0)).unwrap(),
            "square" => side * side,
            "cube" => (side % 12).pow(3),
            "triangular" => side * (side + 1) / 2,
            "even" => number & !1,
            _ => number | 1,
        }
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len() as u64) as usize]
    }

    fn test(&mut self) -> String {
        let test = self.pick(&TESTS);
        let (value, a, b) = (self.passing(test), self.number(2), 1 + self.number(1));
        let argument = match self.below(10) {
            0 => self.fill("#-#", &[value + a, a]),
            1 => self.fill("#-#", &[a, value + a]),
            2 => self.fill("#*#+#", &[value / b, b, value % b]),
            3 => self.fill("#/#", &[value * b, b]),
            4 => self.fill("#%#", &[value + (value + b) * a, value + b]),
            _ => self.fill("#", &[value]),
        };
        format!("{test}({argument})")
    }

    fn comparison(&mut self) -> String {
        let ([a, b], c) = ([(); 2].map(|()| self.number(3)), 1 + self.number(1));
        let (low, high) = (a.min(b), a.max(b));
        let text = match self.below(9) {
            0 => self.fill("#*#<#*#", &[low, c, c, high]),
            1 => self.fill("#/#<#", &[low * c, c, high]),
            2 => self.fill("#<#/(#-#)", &[low, high * c, a + c, a]),
            3 => self.fill("#-#<#", &[high, c, high]),
            4 => self.fill("#%#<#", &[a, c, c]),
            5 => self.fill("#<#^#", &[c, c + 1, 2]),
            6 => self.fill("#<#<#", &[low, high, high + c]),
            _ => self.fill("#<#", &[low, high]),
        };
        match self.pick(&["<", "<=", "!=", ">", ">="]) {
            sign if sign.starts_with('>') => text.rsplit('<').collect::<Vec<_>>().join(sign),
            sign => text.replacen('<', sign, 1),
        }
    }

    fn remainder(&mut self) -> String {
        let (a, b, divisor) = (self.number(4), self.number(2), 1 + self.number(2));
        let given: String =
            self.digits(divisor).iter().map(|digit| digit.min(&9).to_string()).collect();
        match self.below(7) {
            0 => self.fill("#%#=#", &[a, divisor, a % divisor]),
            1 => self.fill("#%#=0", &[b * divisor, divisor]),
            2 => self.fill("#=(#-#)%#", &[(a * divisor + b - a) % divisor, b, a, divisor]),
            3 => self.fill(&format!("#*#%{given}=#"), &[a, b, a * b % divisor]),
            4 => self.fill("#%(#+#)=#", &[a, divisor, b, a % (divisor + b)]),
            _ => self.fill(&format!("#%{given}=#"), &[a, a % divisor]),
        }
    }

    fn condition(&mut self) -> String {
        match self.below(4) {
            0 => self.comparison(),
            1 => self.remainder(),
            _ => self.test(),
        }
    }

    /// Some conditions, with or without an equation and a clue.
    pub fn teaser(&mut self) -> String {
        let mut clauses = match self.below(5) {
            0 | 1 => vec![self.sum()],
            2 => vec![self.formula()],
            _ => vec![self.condition()],
        };
        for _ in 0..self.below(3) {
            clauses.push(self.condition());
        }
        if let Some(&digit) = self.letters.last().filter(|&&digit| digit < 10)
            && self.below(5) == 0
        {
            clauses.push(format!("{}={digit}", char::from(b'A' + digit as u8)));
        }
        clauses.join("; ")
    }

    /// A condition on values past 64 and 128 bits.
    pub fn long_teaser(&mut self) -> String {
        let (times, test) = (5 + self.below(25) as usize, self.pick(&TESTS));
        let [a, b] = [(); 2].map(|()| {
            let value = 1 + self.number(2);
            self.word(value, false)
        });
        let long = a.repeat(times);
        match self.below(7) {
            0 => format!("{test}({long}{b})"),
            1 => format!("square({long}*{long}+{b}-{a})"),
            2 => format!("cube(({b}-{long})^3*{a})"),
            3 => format!("{long}{b}%{b}={a}"),
            4 => format!("{b}{long}%{long}>{b}"),
            5 => format!("{long}{b}%11=0"),
            _ => format!("{long}*{b}<{}", b.repeat(times)),
        }
    }

    /// The same in a base of up to 26, where brute force has room for only a few unknowns.
    pub fn in_a_high_base(mut self) -> Self {
        (self.base, self.room) = [(12, 4), (16, 3), (17, 3), (26, 3)][self.below(4) as usize];
        self
    }

    /// As [`Self::make`], under any rules for the letters, and perhaps with a question.
    pub fn make_freely(mut self, kind: fn(&mut Self) -> String, asks: bool) -> Option<Puzzle> {
        let text = kind(&mut self);
        let mut rules: Rules = crate::base(self.base as u32);
        rules.repeats = self.below(4) == 0;
        rules.leading_zeros = self.below(4) == 0;
        if self.below(4) == 0 {
            let spare = (0..self.base).filter(|digit| digit % 3 == 1);
            let digits = self.letters.iter().copied().chain(spare);
            let symbols: String =
                digits.filter_map(|digit| char::from_digit(digit as u32, 36)).collect();
            rules.digits = symbols.parse().ok();
        }
        let puzzle = Puzzle::parse(&text, &rules).ok()?;
        if !asks {
            return Some(puzzle);
        }
        let letters: Vec<_> = puzzle.letters().collect();
        let shapes = [
            "#", "#", "#*#", "#+#-#", "#/#", "#-#*#", "#/#+#/#", "#/(#-#)", "#%#", "#^9*#^9",
            "#/(#/#)",
        ];
        let mut question = self.pick(&shapes).to_owned();
        while question.contains('#') && !letters.is_empty() {
            let word: String = (0..=self.below(3)).map(|_| self.pick(&letters)).collect();
            question = question.replacen('#', &word, 1);
        }
        let asked = [Asked::Value, Asked::Maximize, Asked::Minimize][self.below(3) as usize];
        puzzle.asking(asked, &question).ok()
    }

    /// `None` if a wrong digit has made the text no puzzle.
    pub fn make(mut self, kind: fn(&mut Self) -> String) -> Option<Puzzle> {
        let mut rules: Rules = crate::base(self.base as u32);
        if self.below(10) == 0 {
            rules.hidden_digits =
                Some(["1", "0123", "01"][self.below(3) as usize].parse().unwrap());
        }
        Puzzle::parse(&kind(&mut self), &rules).ok()
    }
}
