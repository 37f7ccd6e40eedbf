//! Which puzzles a player gets: those of a family's `generate`, or the one of an id.

use std::num::NonZeroU64;

use super::Game;
use crate::alphametic::Theme;
use crate::base::text::{either, quoted};
use crate::board::Preset;
use crate::midend::options::{Options, Settings};
use crate::midend::sets::Puzzle;
use crate::midend::{Context, Error, Family, Spec};
use crate::numbers::{Extras, Ops, Steps};
use crate::{Budget, Grade, InputError, Limit, alphametic, board, network, numbers, options};

options! {
    pub struct DealSpec {
        /// What to play: 24, countdown, krypto, digits, alphametic, board, network, a board such as
        /// rush, klotski or fifteen, or a puzzle's id [default: 24]
        #[option(value = "GAME", place = Place::Positional)]
        game: Option<String>,
        /// Deal only puzzles of this grade [default: any for numbers, and else easy]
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

type Dealt = Option<(Puzzle, Option<Grade>)>;
type Source = Box<dyn FnMut(&Budget) -> Result<Dealt, Limit>>;

/// Deals one game after another, and no puzzle twice.
pub struct Dealer {
    /// The game of an id, until it is taken.
    restored: Option<Game>,
    source: Source,
    has_dealt: bool,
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
                source::<numbers::Puzzle>(own, context)?
            }
            Choice::Alphametic => source::<alphametic::Puzzle>(own, context)?,
            Choice::Board(preset) => {
                own.set("preset", preset.unwrap_or(Preset::Coins).name());
                source::<board::Puzzle>(own, context)?
            }
            Choice::Network => source::<network::Puzzle>(own, context)?,
            Choice::Id(id) => {
                require_known(&own, |name| name == "after", "the game states the whole puzzle")?;
                let game = Game::restore(&id, &spec.after.unwrap_or_default(), context.budget)?;
                let source = Box::new(|_: &Budget| Ok(None));
                return Ok(Self { restored: Some(game), source, has_dealt: true });
            }
        };
        Ok(Self { restored: None, source, has_dealt: false })
    }

    /// The next game and its grade, unless there are no more. To have none at all is an error.
    pub fn next(&mut self, budget: &Budget) -> Result<Option<(Game, Option<Grade>)>, Error> {
        if let Some(game) = self.restored.take() {
            return Ok(Some((game, None)));
        }
        match (self.source)(budget)? {
            Some((puzzle, grade)) => {
                self.has_dealt = true;
                Ok(Some((Game::new(&puzzle, budget)?, grade)))
            }
            None if self.has_dealt => Ok(None),
            None => Err(InputError::new("these options allow no puzzle that can be solved").into()),
        }
    }
}

fn source<F: Family + Into<Puzzle>>(
    mut settings: Settings,
    context: &mut Context,
) -> Result<Source, Error> {
    let options = F::Set::description();
    require_known(&settings, |name| options.find(name).is_some(), "this game does not take it")?;
    // Only a sample comes in a seeded order.
    if !settings.has("n") {
        settings.set("n", u64::MAX.to_string());
    }
    let mut rows = F::Set::read(&settings)?.resolve(context)?;
    Ok(Box::new(move |budget| Ok(rows.next(budget)?.map(|row| (row.puzzle.into(), row.grade)))))
}

fn require_known(
    settings: &Settings,
    is_known: impl Fn(&str) -> bool,
    why_not: &str,
) -> Result<(), InputError> {
    let stray = settings.iter().find(|(name, _)| !is_known(name));
    stray.map_or(Ok(()), |(name, _)| Err(InputError::new(why_not).about(name)))
}
