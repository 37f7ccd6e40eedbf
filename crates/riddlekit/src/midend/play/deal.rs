//! Which puzzles a player gets: those of a family's `generate`, or the one of an id.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use super::Game;
use crate::alphametic::Theme;
use crate::base::text::{either, quoted};
use crate::board::Preset;
use crate::midend::options::{Options, Settings};
use crate::midend::scale::{Difficulty, Scale, placing};
use crate::midend::sets::Puzzle;
use crate::midend::{self, Context, Error, Family, Rows, Spec};
use crate::numbers::{Extras, Ops, Pool, Steps, Usage};
use crate::{Budget, Grade, InputError, alphametic, board, network, numbers, options};

options! {
    pub struct DealSpec {
        /// What to play: 24, countdown, krypto, digits, alphametic, board, network, a board such as
        /// rush, klotski or fifteen, or a puzzle's id [default: 24]
        #[option(value = "GAME", place = Place::Positional)]
        game: Option<String>,
        /// Deal only puzzles of this grade, among those that the options allow [default: any for numbers, and else easy]
        grade: Option<Grade>,
        /// Stop after N rounds [default: at `quit`]
        #[option(short = 'n')]
        n: Option<NonZeroU64>,
        /// Which puzzles to deal [default: new ones each time]
        #[option(value = "S")]
        seed: Option<u64>,
        /// Refuse to deal unless the generator has this version, so that a seed's puzzles are the same
        #[option(value = "VERSION")]
        generator: Option<u32>,
        /// Numbers: deal from this range with any repeats, or from Countdown's `tiles`
        pool: Option<Pool>,
        /// Countdown: how many of 25, 50, 75 and 100 a hand has, or a range such as 1..2
        large: Option<RangeInclusive<usize>>,
        /// Numbers: how many a hand has, or a range such as 4..6
        size: Option<RangeInclusive<usize>>,
        /// Numbers: one target or a range of them
        #[option(aliases = &["target"])]
        targets: Option<RangeInclusive<i64>>,
        /// Numbers: whether a solution must use them all
        #[option(value = "WHICH")]
        r#use: Option<Usage>,
        /// Numbers: the operations allowed, such as '+-*'
        ops: Option<Ops>,
        /// Numbers: what each step must give; `whole` bars fractions and negative numbers
        #[option(value = "KIND")]
        steps: Option<Steps>,
        /// Numbers: allow any of join, point, power, root, factorial and negate, or all
        #[option(value = "LIST")]
        allow: Option<Extras>,
        /// Numbers: keep them in the order dealt
        in_order: Option<bool>,
        /// Numbers: allow only what can be written with no brackets
        no_brackets: Option<bool>,
        /// Alphametics: the list of words [default: everyday]
        theme: Option<Theme>,
        /// Boards: which one [default: coins]
        preset: Option<Preset>,
        /// Networks: how many places, from 3 to 26
        places: Option<usize>,
        /// Networks: how many routes
        routes: Option<usize>,
        /// With an id: go on after this move, as `save` prints them; may be given again
        #[option(value = "MOVE")]
        after: Option<Vec<String>>,
    }
}

/// What to play.
#[derive(Clone, Debug)]
pub enum Choice {
    Numbers(numbers::Game),
    Alphametic,
    Board(Option<Preset>),
    Network,
    Id(String),
}

/// The boards that are known by one start.
const CLASSICS: [Preset; 4] = [Preset::Toads, Preset::Klotski, Preset::English, Preset::French];

impl DealSpec {
    /// What to play. A board that is known by one start is that puzzle, unless a deal is asked for.
    pub fn choice(&self) -> Result<Choice, InputError> {
        let named = match Choice::of(self.game.as_deref())? {
            Choice::Board(named) => named,
            Choice::Numbers(_) if self.game.is_none() && self.large.is_some() => {
                return Ok(Choice::Numbers(numbers::Game::Countdown));
            }
            other => return Ok(other),
        };
        if named.is_some() && self.preset.is_some() && named != self.preset {
            return Err(InputError::new("the game is another board").about("preset"));
        }
        let is_deal = self.grade.is_some() || self.n.is_some() || self.seed.is_some();
        Ok(match named.or(self.preset) {
            Some(preset) if CLASSICS.contains(&preset) && !is_deal => {
                Choice::Id(preset.puzzle(None)?.id())
            }
            preset => Choice::Board(preset),
        })
    }
}

impl Choice {
    /// The game of a name or an id, or else the usual one.
    fn of(game: Option<&str>) -> Result<Self, InputError> {
        Ok(match game.unwrap_or("numbers") {
            id if id.contains(':') => Self::Id(id.to_owned()),
            "numbers" => Self::Numbers(numbers::Game::default()),
            "alphametic" | "alphametics" => Self::Alphametic,
            "board" | "boards" => Self::Board(None),
            "network" | "networks" => Self::Network,
            name => match (name.parse(), name.parse()) {
                (Ok(game), _) => Self::Numbers(game),
                (_, Ok(preset)) => Self::Board(Some(preset)),
                _ => {
                    let others =
                        ["alphametic", "board", "network", "a board's name", "a puzzle's id"];
                    let games = either(numbers::Game::NAMES.iter().chain(&others));
                    return Err(InputError::new(format!("{} is not {games}", quoted(name))));
                }
            },
        })
    }
}

/// It gives a puzzle and its grade, unless there are no more.
type Source = Box<dyn FnMut(&Budget) -> Result<Option<(Puzzle, Option<Grade>)>, Error>>;

/// Deals one game after another, and no puzzle twice.
pub struct Dealer {
    /// The game of an id, until it is taken.
    restored: Option<Game>,
    source: Source,
}

impl Dealer {
    /// The settings are those of a [`DealSpec`].
    pub fn new(settings: &Settings, context: &mut Context) -> Result<Self, Error> {
        let spec = DealSpec::read(settings)?;
        let mut own = settings.clone();
        own.remove("game");
        if matches!(Choice::of(spec.game.as_deref())?, Choice::Board(_)) {
            own.remove("preset");
        }
        let choice = spec.choice()?;
        if !matches!(choice, Choice::Numbers(_) | Choice::Id(_)) {
            own.set("grade", spec.grade.unwrap_or(Grade::Easy).name());
        }
        let source = match choice {
            Choice::Numbers(game) => {
                own.set("rules", game.name());
                let deal = midend::numbers::DealSpec::read(&own)?.resolve(context)?;
                source::<numbers::Puzzle>(own, Some(&deal), context)?
            }
            Choice::Alphametic => source::<alphametic::Puzzle>(own, None, context)?,
            Choice::Board(preset) => {
                own.set("preset", preset.unwrap_or(Preset::Coins).name());
                source::<board::Puzzle>(own, None, context)?
            }
            Choice::Network => source::<network::Puzzle>(own, None, context)?,
            Choice::Id(id) => {
                require_known(&own, |name| name == "after", "the game states the whole puzzle")?;
                let game = Game::restore(&id, &spec.after.unwrap_or_default(), context.budget)?;
                let source = Box::new(|_: &Budget| Ok(None));
                return Ok(Self { restored: Some(game), source });
            }
        };
        Ok(Self { restored: None, source })
    }

    /// The next game and its grade, unless there are no more. To have none at all is an error.
    pub fn next(&mut self, budget: &Budget) -> Result<Option<(Game, Option<Grade>)>, Error> {
        if let Some(game) = self.restored.take() {
            return Ok(Some((game, None)));
        }
        let Some((puzzle, grade)) = (self.source)(budget)? else { return Ok(None) };
        Ok(Some((Game::new(&puzzle, budget)?, grade)))
    }
}

fn source<F: Family + Into<Puzzle>>(
    mut settings: Settings,
    numbers: Option<&numbers::GenerateOptions>,
    context: &mut Context,
) -> Result<Source, Error> {
    let options = F::Set::description();
    require_known(&settings, |name| options.find(name).is_some(), "this game does not take it")?;
    let scale = scale::<F>(&settings, Scale::sample_size(numbers), context)?;
    let wanted: Option<Grade> = settings.read("grade")?;
    if scale.is_some() {
        settings.remove("grade");
    }
    // Only a sample comes in a seeded order, and other grades than the deal's own are passed over.
    if scale.is_some() || !settings.has("n") {
        settings.set("n", u64::MAX.to_string());
    }
    let mut rows = F::Set::read(&settings)?.resolve(context)?;
    let mut has_dealt = false;
    Ok(Box::new(move |budget| {
        while let Some(row) = rows.next(budget)? {
            let mut grade = row.grade;
            if let Some(scale) = &scale {
                grade = difficulty(&row.puzzle, budget)?.map(|puzzle| scale.grade(puzzle));
                if wanted.is_some_and(|wanted| grade != Some(scale.nearest(wanted))) {
                    continue;
                }
            }
            has_dealt = true;
            return Ok(Some((row.puzzle.into(), grade)));
        }
        if has_dealt { Ok(None) } else { Err(nothing_to_deal(&rows)) }
    }))
}

/// The deal's own grades, if its family's do not suit it.
fn scale<F: Family + Into<Puzzle>>(
    settings: &Settings,
    size: usize,
    context: &mut Context,
) -> Result<Option<Scale>, Error> {
    let mut deal = settings.clone();
    deal.retain(|name, _| !matches!(name, "grade" | "n" | "seed" | "generator"));
    if Scale::is_needless(&deal) {
        return Ok(None);
    }
    deal.set("n", size.to_string());
    deal.set("seed", Scale::SEED.to_string());
    let (mut rows, mut sample) = (F::Set::read(&deal)?.resolve(context)?, Vec::new());
    while let Some(row) = rows.next(context.budget)? {
        sample.extend(difficulty(&row.puzzle, context.budget)?);
    }
    if sample.is_empty() && size > 0 {
        return Err(nothing_to_deal(&rows));
    }
    Ok(Scale::of(sample, size))
}

fn difficulty<F: Family + Into<Puzzle>>(
    puzzle: &F,
    budget: &Budget,
) -> Result<Option<Difficulty>, Error> {
    let grading = puzzle.grade(budget)?;
    grading.status.is_solved()?;
    let mut graded = grading.grade.zip(grading.score);
    if let Puzzle::Numbers(hand) = puzzle.clone().into() {
        graded = placing(&hand, graded, budget)?;
    }
    Ok(graded.map(|(grade, score)| Difficulty::new(grade, score, &puzzle.id())))
}

fn nothing_to_deal<F: Family>(rows: &Rows<F>) -> Error {
    InputError::new(rows.shortfall().unwrap_or_else(|| "no such puzzle turned up".to_owned()))
        .into()
}

fn require_known(
    settings: &Settings,
    is_known: impl Fn(&str) -> bool,
    why_not: &str,
) -> Result<(), InputError> {
    let stray = settings.iter().find(|(name, _)| !is_known(name));
    stray.map_or(Ok(()), |(name, _)| Err(InputError::new(why_not).about(name)))
}
