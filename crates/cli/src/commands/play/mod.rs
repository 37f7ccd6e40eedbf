//! `riddlekit play`.

mod alphametic;
mod board;
mod console;
mod numbers;
mod picture;
mod round;
mod session;

use std::num::NonZeroU64;

use riddlekit::alphametic::Theme;
use riddlekit::board::Preset;
use riddlekit::midend::options::{Given, Options, Setting};
use riddlekit::numbers::{Game, Ops, Steps};
use riddlekit::{Grade, InputError, options};

use self::console::Console;
use self::round::Table;
use self::session::Session;
use crate::run::common::{Common, fresh_seed};
use crate::run::entry::{Entry, Help};
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::interrupt;

const PLAY: Help = Help {
    name: "play",
    about: "Play in the terminal, with hints and a score",
    examples: &[
        "play",
        "play --grade easy --ops '+-*' -n 10",
        "play countdown",
        "play alphametic --theme animals",
        "play board --preset eight --grade medium",
    ],
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Numbers(Game),
    Alphametic,
    Board,
}

impl Setting for Choice {
    const CHOICES: &[&str] = &["24", "countdown", "krypto", "alphametic", "board"];

    fn read(given: &Given) -> Result<Self, InputError> {
        Ok(match &*given.text()? {
            "numbers" => Self::Numbers(Game::default()),
            "alphametic" | "alphametics" => Self::Alphametic,
            "board" | "boards" => Self::Board,
            game => Self::Numbers(game.parse()?),
        })
    }
}

options! {
    pub struct Play {
        /// What to play [default: 24]
        #[option(value = "GAME", place = Place::Positional)]
        game: Option<Choice>,
        /// Deal only puzzles of this grade [default: any for numbers, and else easy]
        grade: Option<Grade>,
        /// Stop after N rounds [default: at `quit`]
        #[option(short = 'n')]
        n: Option<NonZeroU64>,
        /// Which puzzles to deal [default: new ones each time]
        #[option(value = "S")]
        seed: Option<u64>,
        /// Numbers: the operations allowed, such as '+-*'
        ops: Option<Ops>,
        /// Numbers: what each step must give; `whole` bars fractions and negative numbers
        #[option(value = "KIND")]
        steps: Option<Steps>,
        /// Alphametics: the list of words [default: everyday]
        theme: Option<Theme>,
        /// Boards: coins, eight, triangle or guarini [default: coins]
        preset: Option<Preset>,
    }
}

pub fn entry() -> Entry {
    Entry::new(PLAY, Play::description, |settings, _, common| Play::read(&settings)?.run(common))
}

impl Play {
    pub fn run(&self, common: &Common) -> Result<Exit, Failure> {
        if common.json {
            return Err(Failure::new(
                "play is for people, and has no JSON: use generate and check",
            ));
        }
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let session = Session::new(self.table(seed)?, Console::open(), &common.limits);
        interrupt::stoppable(|| session.play(self.n.map(u64::from), seed))
    }

    fn table(&self, seed: u64) -> Result<Table, Failure> {
        self.refuse_stray_options()?;
        let (gentle, theme) = (self.grade.unwrap_or(Grade::Easy), self.theme.unwrap_or_default());
        let game = match self.game.unwrap_or(Choice::Numbers(Game::default())) {
            Choice::Numbers(game) => game,
            Choice::Alphametic => return alphametic::table(theme, gentle, seed),
            Choice::Board => {
                let preset = self.preset.unwrap_or(Preset::Coins);
                if !Preset::GRADED.contains(&preset) {
                    let error = InputError::new("choose from coins, eight, triangle and guarini");
                    return Err(error.about("preset").into());
                }
                return Ok(board::table(preset, gentle, seed));
            }
        };
        let mut rules = game.rules();
        (rules.ops, rules.steps) =
            (self.ops.unwrap_or_default(), self.steps.unwrap_or(rules.steps));
        numbers::table(game, rules, self.grade, seed)
    }

    fn refuse_stray_options(&self) -> Result<(), Failure> {
        let is_numbers = !matches!(self.game, Some(Choice::Alphametic | Choice::Board));
        let options = [
            (self.ops.is_some() && !is_numbers, "--ops", "numbers"),
            (self.steps.is_some() && !is_numbers, "--steps", "numbers"),
            (
                self.theme.is_some() && self.game != Some(Choice::Alphametic),
                "--theme",
                "alphametic",
            ),
            (self.preset.is_some() && self.game != Some(Choice::Board), "--preset", "board"),
        ];
        options.iter().find(|(is_stray, ..)| *is_stray).map_or(Ok(()), |(_, option, game)| {
            Err(Failure::new(format!("{option} belongs to `riddlekit play {game}`")))
        })
    }
}
