//! The options that state a number puzzle, a deal and a set.

use std::ops::RangeInclusive;

use crate::base::text::quoted;
use crate::midend::options::{Given, MixedOrder, Setting, Settings, Shape};
use crate::midend::verb::{differs, require_agreement};
use crate::midend::{Context, Error, Family, Rows, Spec};
use crate::numbers::{
    self, Bound, Extras, Game, GenerateOptions, Ops, Pool, Puzzle, Rules, Steps, Usage,
};
use crate::{InputError, Number, choices, options};

options! {
    /// What makes an expression a solution.
    pub struct RuleSpec {
        /// The game whose rules hold, as far as the next options do not change them [default: 24]
        #[option(value = "GAME")]
        rules: Option<Game>,
        /// Whether a solution must use all the numbers
        #[option(value = "WHICH")]
        r#use: Option<Usage>,
        /// What each step must give: any rational, any integer, an integer from 0, or one from 1
        #[option(value = "KIND")]
        steps: Option<Steps>,
        /// The operations allowed, such as '+-*'
        #[option(value = "SIGNS")]
        ops: Option<Ops>,
        /// Allow more operations: any of join, point, power, root, factorial and negate, or all
        #[option(value = "LIST")]
        allow: Option<Extras>,
        /// Keep the numbers in the order given
        in_order: Option<bool>,
        /// Allow only what can be written with no brackets
        no_brackets: Option<bool>,
        /// Allow no step whose numerator or denominator passes this [default: 10^18 in a search with power or factorial]
        bound: Option<Bound>,
    }

    pub struct PuzzleSpec {
        /// Integers, decimals, fractions, or the cards A J Q K; or a puzzle's id
        #[option(place = Place::Positional, aliases = &["puzzle"])]
        numbers: Option<Hand>,
        /// The number to make [default: 24 under the rules 24]
        #[option(short = 't', aliases = &["goal"])]
        target: Option<Number>,
        /// Refuse a dealt number outside this range, such as 1..9
        #[option(place = Place::Command)]
        range: Option<RangeInclusive<i64>>,
        /// It has what the other columns leave out
        #[option(place = Place::Row)]
        id: Option<String>,
        /// A column with a whole number and an unknown heading
        #[option(place = Place::Row)]
        unknown_column: Option<String>,
        /// Whether it is a row of a set, where only a hand of the 24 game may lack a target
        #[option(place = Place::Row)]
        in_set: bool,
        ..rules: RuleSpec,
    }

    /// A hand with no target.
    pub struct HandSpec {
        /// Integers, decimals, fractions, or the cards A J Q K; or a puzzle's id, for its hand and rules
        #[option(place = Place::Positional, aliases = &["puzzle"])]
        numbers: Option<Hand>,
        ..rules: RuleSpec,
    }

    /// A target, to make from copies of one number.
    pub struct CopiesSpec {
        /// The digit to copy; or the id of a puzzle whose numbers are all the same
        #[option(place = Place::Positional, value = "DIGIT", aliases = &["numbers", "puzzle"])]
        digit: Option<Hand>,
        /// The number to make
        #[option(short = 't', aliases = &["goal"])]
        target: Option<Number>,
        ..rules: RuleSpec,
    }

    /// Which puzzles there are to choose from.
    pub struct DealSpec {
        /// Deal from this range with any repeats, or from Countdown's `tiles` [default: the game's]
        pool: Option<Pool>,
        /// Countdown: how many of 25, 50, 75 and 100 a hand has, or a range such as 1..2 [default: any]
        large: Option<RangeInclusive<usize>>,
        /// How many numbers a hand has, or a range such as 4..6 [default: the game's]
        size: Option<RangeInclusive<usize>>,
        /// One target or a range of them [default: the game's]
        #[option(aliases = &["target"])]
        targets: Option<RangeInclusive<i64>>,
        ..rules: RuleSpec,
    }

    pub struct SetSpec {
        /// Count each puzzle's distinct solutions, for the JSON
        count: bool,
        ..deal: DealSpec,
        ..order: MixedOrder,
    }
}

choices!(Game, Usage, Steps);

impl Setting for Ops {
    const SHAPE: Shape = Shape::Signed;

    fn read(given: &Given) -> Result<Self, InputError> {
        given.joined("")?.parse()
    }
}

impl Setting for Extras {
    fn read(given: &Given) -> Result<Self, InputError> {
        match given {
            Given::Text(text) => text.parse(),
            list => list.joined(",")?.parse(),
        }
    }
}

impl Setting for Bound {
    const VALUE_NAME: &str = "N";

    fn read(given: &Given) -> Result<Self, InputError> {
        given.text()?.parse()
    }
}

impl Setting for Pool {
    const SHAPE: Shape = Shape::Range;
    const VALUE_NAME: &str = "A..B";

    fn read(given: &Given) -> Result<Self, InputError> {
        given.joined("..")?.parse()
    }
}

/// The dealt numbers. A list of integers, which nearly every reward has, is never made into text.
#[derive(Clone, Debug)]
pub enum Hand {
    Integers(Vec<Number>),
    Typed(String),
}

impl Setting for Hand {
    const VALUE_NAME: &str = "NUMBER";

    fn read(given: &Given) -> Result<Self, InputError> {
        let mut integers = Vec::with_capacity(given.items().len());
        for item in given.items() {
            match item {
                &Given::Integer(integer) => integers.push(integer.into()),
                _ => return given.joined(" ").map(Self::Typed),
            }
        }
        Ok(Self::Integers(integers))
    }
}

impl Hand {
    fn id(&self) -> Option<&str> {
        match self {
            Self::Typed(text) if Puzzle::is_id(text) => Some(text),
            _ => None,
        }
    }

    /// The numbers, and the target that is given beside them or typed after an `=`.
    fn with_target(
        hand: Option<Self>,
        target: Option<Number>,
    ) -> Result<(Vec<Number>, Option<Number>), InputError> {
        let (numbers, typed_target) = match hand {
            Some(Self::Integers(numbers)) => (numbers, None),
            Some(Self::Typed(text)) => {
                let before_comment = text.split('#').next().unwrap_or_default();
                numbers::parse_puzzle(before_comment).map_err(|error| error.within(&text))?
            }
            None => return Err(InputError::new("there is no puzzle: give its numbers")),
        };
        if typed_target.as_ref().is_some_and(|typed| differs(&target, typed)) {
            return Err(
                InputError::new("the hand has another target after its `=`").about("target")
            );
        }
        Ok((numbers, target.or(typed_target)))
    }
}

impl RuleSpec {
    pub fn game(&self) -> Game {
        self.rules.unwrap_or_default()
    }

    /// The rules, with `usual` for what is not given.
    fn over(&self, usual: Rules) -> Rules {
        // No game says anything of order, brackets or a bound, so naming one keeps those.
        let game = self.rules.map_or(usual, Game::rules);
        Rules {
            usage: self.r#use.unwrap_or(game.usage),
            steps: self.steps.unwrap_or(game.steps),
            ops: self.ops.unwrap_or(game.ops),
            allow: self.allow.unwrap_or(game.allow),
            in_order: self.in_order.unwrap_or(usual.in_order),
            no_brackets: self.no_brackets.unwrap_or(usual.no_brackets),
            bound: self.bound.or(usual.bound),
        }
    }

    fn require_agreement(&self, rules: Rules) -> Result<(), InputError> {
        require_agreement([
            ("use", differs(&self.r#use, &rules.usage)),
            ("steps", differs(&self.steps, &rules.steps)),
            ("ops", differs(&self.ops, &rules.ops)),
            ("allow", differs(&self.allow, &rules.allow)),
            ("in_order", differs(&self.in_order, &rules.in_order)),
            ("no_brackets", differs(&self.no_brackets, &rules.no_brackets)),
            ("bound", self.bound.is_some() && self.bound != rules.bound),
            ("rules", self.over(rules) != rules),
        ])
    }

    /// The puzzle that an id spells out, if the options agree with it.
    fn agreeing(&self, id: &str, target: &Option<Number>) -> Result<Puzzle, InputError> {
        let puzzle = Puzzle::from_id(id)?;
        require_agreement([("target", differs(target, puzzle.target()))])?;
        self.require_agreement(puzzle.rules())?;
        Ok(puzzle)
    }

    /// Sets the options that make these rules of a game's.
    pub(super) fn print(rules: Rules, game: Game, settings: &mut Settings) {
        settings.set_changed("rules", game, Game::default());
        settings.set_changed("use", rules.usage, game.rules().usage);
        settings.set_changed("steps", rules.steps, game.rules().steps);
        settings.set_changed("ops", rules.ops, game.rules().ops);
        settings.set_changed("allow", rules.allow, game.rules().allow);
        for (flag, is_on) in [("in_order", rules.in_order), ("no_brackets", rules.no_brackets)] {
            if is_on {
                settings.set(flag, Given::Flag(true));
            }
        }
        settings.set_any("bound", rules.bound.map(Bound::in_short));
    }
}

impl Spec for PuzzleSpec {
    type Value = Puzzle;

    fn resolve(mut self, context: &mut Context) -> Result<Puzzle, Error> {
        let range = self.range.take();
        let hand = self.numbers.take();
        let puzzle = match hand.as_ref().and_then(Hand::id) {
            Some(id) => self.rules.agreeing(id, &self.target)?,
            None => self.stated(hand)?,
        };
        if puzzle.rules().are_for_digits() {
            warn_of_joined_hand(puzzle.numbers(), context);
        }
        if let Some((&low, &high)) = range.as_ref().map(|range| (range.start(), range.end())) {
            let allowed = Number::from(low)..=Number::from(high);
            if let Some(number) = puzzle.numbers().iter().find(|number| !allowed.contains(number)) {
                let message = format!("`{number}` is outside the range {low}..{high}");
                return Err(InputError::new(message).into());
            }
        }
        Ok(puzzle)
    }
}

/// `2027` is a puzzle of one number, but its digits were far more likely meant.
fn warn_of_joined_hand(hand: &[Number], context: &mut Context) {
    if let [number] = hand
        && number.is_whole()
        && *number > 99.into()
    {
        let digits: Vec<String> = number.to_string().chars().map(String::from).collect();
        let apart = digits.join(" ");
        context
            .notes
            .warnings
            .push(format!("{number} is one number: for its digits, write {apart}"));
    }
}

impl PuzzleSpec {
    fn stated(self, hand: Option<Hand>) -> Result<Puzzle, InputError> {
        let (numbers, target) = Hand::with_target(hand, self.target.clone())?;
        let RuleSpec { r#use, steps, ops, .. } = self.rules;
        // A generated row of a classic game states everything, and a reward need not read its id too.
        let is_whole = target.is_some() && r#use.is_some() && steps.is_some() && ops.is_some();
        let says_more = |id: &&str| !is_whole || Puzzle::may_spell_digit_rules(id);
        let spelled = self.id.as_deref().filter(says_more).map(Puzzle::from_id).transpose()?;
        let rules = self.rules.over(spelled.as_ref().map_or_else(Rules::default, Puzzle::rules));
        let target = match target.or_else(|| spelled.map(|puzzle| puzzle.target().clone())) {
            Some(target) => target,
            None => {
                self.usual_target(numbers.len(), rules).map_err(|error| error.give("target"))?
            }
        };
        Puzzle::new(numbers, target, rules)
    }

    fn usual_target(&self, size: usize, rules: Rules) -> Result<Number, InputError> {
        let game = self.rules.game();
        let is_games_own = size == game.size() && rules.usage == game.rules().usage;
        Err(InputError::new(match (game.target(), &self.unknown_column) {
            (None, _) if game == Game::Digits => "a digit puzzle has no fixed target".to_owned(),
            (None, _) => format!("{game} has no fixed target"),
            (_, Some(column)) => format!("the column {} could be the target", quoted(column)),
            _ if self.in_set && !is_games_own && self.rules.rules.is_none() => {
                "the row has no target".to_owned()
            }
            (Some(target), None) => return Ok(target),
        }))
    }
}

impl Spec for HandSpec {
    type Value = (Vec<Number>, Rules);

    fn resolve(self, context: &mut Context) -> Result<Self::Value, Error> {
        if let Some(id) = self.numbers.as_ref().and_then(Hand::id) {
            let puzzle = self.rules.agreeing(id, &None)?;
            return Ok((puzzle.numbers().to_vec(), puzzle.rules()));
        }
        match Hand::with_target(self.numbers, None)? {
            (numbers, None) => {
                warn_of_joined_hand(&numbers, context);
                Ok((numbers, self.rules.over(Rules::default())))
            }
            _ => Err(InputError::new("a table takes no target after its hand")
                .give("targets")
                .into()),
        }
    }
}

impl Spec for CopiesSpec {
    /// A puzzle of one copy.
    type Value = Puzzle;

    fn resolve(self, _: &mut Context) -> Result<Puzzle, Error> {
        let (mut numbers, target, rules) = match self.digit.as_ref().and_then(Hand::id) {
            Some(id) => {
                let puzzle = self.rules.agreeing(id, &self.target)?;
                (puzzle.numbers().to_vec(), Some(puzzle.target().clone()), puzzle.rules())
            }
            None => {
                let (numbers, target) = Hand::with_target(self.digit, self.target)?;
                (numbers, target, self.rules.over(numbers::Fewest::usual_rules()))
            }
        };
        numbers.dedup();
        if numbers.len() > 1 {
            return Err(InputError::new(
                "it takes copies of one digit, and its target apart from that",
            )
            .give("target")
            .into());
        }
        let target = target.ok_or_else(|| InputError::new("there is no target").give("target"))?;
        Ok(Puzzle::new(numbers, target, rules)?)
    }
}

impl Spec for DealSpec {
    type Value = GenerateOptions;

    fn resolve(mut self, _: &mut Context) -> Result<GenerateOptions, Error> {
        if self.large.is_some() && self.pool.is_none() {
            self.rules.rules.get_or_insert(Game::Countdown);
        }
        let usual = GenerateOptions::from(self.rules.game());
        Ok(GenerateOptions {
            rules: self.rules.over(usual.rules),
            pool: self.pool.unwrap_or(usual.pool),
            large: self.large,
            sizes: self.size.unwrap_or(usual.sizes),
            targets: self.targets.unwrap_or(usual.targets),
            ..usual
        })
    }
}

impl DealSpec {
    /// The settings that make this deal of a game's own.
    pub fn print(deal: &GenerateOptions, game: Game) -> Settings {
        let (usual, mut settings) = (GenerateOptions::from(game), Settings::default());
        RuleSpec::print(deal.rules, game, &mut settings);
        match &deal.pool {
            pool if *pool == usual.pool => {}
            Pool::Range(range) => settings.set_changed_range("pool", range, None),
            Pool::Tiles => settings.set("pool", "tiles"),
        }
        deal.large.iter().for_each(|large| settings.set_changed_range("large", large, None));
        settings.set_changed_range("size", &deal.sizes, Some(&usual.sizes));
        settings.set_changed_range("targets", &deal.targets, Some(&usual.targets));
        settings
    }
}

impl Spec for SetSpec {
    type Value = Rows<Puzzle>;

    fn resolve(self, context: &mut Context) -> Result<Rows<Puzzle>, Error> {
        let (count, selection) = (self.count, self.order.selection()?);
        let deal = GenerateOptions { count, selection, ..self.deal.resolve(context)? };
        Rows::new(&self.order.order, |grade| {
            Ok(numbers::generate(&GenerateOptions { grade, ..deal.clone() })?.map(super::row))
        })
    }
}
