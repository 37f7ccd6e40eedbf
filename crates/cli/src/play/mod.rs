//! `riddlekit play`.

mod alphametic;
mod board;
mod console;
mod numbers;
mod picture;
mod round;
mod session;

use clap::{Args, ValueEnum};
use riddlekit::Grade;
use riddlekit::alphametic::Theme;
use riddlekit::board::Preset;
use riddlekit::numbers::{Game, Ops, Steps};

use self::console::Console;
use self::round::Table;
use self::session::Session;
use crate::args::{Common, choice, fresh_seed};
use crate::failure::Failure;
use crate::interrupt;
use crate::job::Exit;

pub const EXAMPLES: &str = "\
Examples:
  riddlekit play
  riddlekit play --grade easy --ops '+-*' -n 10
  riddlekit play countdown
  riddlekit play alphametic --theme animals
  riddlekit play board --preset eight --grade medium";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Choice {
    /// Four cards from a deck of 52
    #[value(name = "24", alias = "numbers")]
    TwentyFour,
    /// Six tiles and a target of three digits
    Countdown,
    /// Five cards and a sixth to make
    Krypto,
    /// Sums in letters
    #[value(alias = "alphametics")]
    Alphametic,
    /// Pieces that slide and jump
    #[value(alias = "boards")]
    Board,
}

#[derive(Args)]
pub struct Play {
    /// What to play
    #[arg(default_value = "24")]
    game: Choice,
    /// Deal only puzzles of this grade [default: any for numbers, and else easy]
    #[arg(long, value_parser = choice::<Grade>(Grade::NAMES))]
    grade: Option<Grade>,
    /// Stop after N rounds [default: at `quit`]
    #[arg(short = 'n', value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// Which puzzles to deal [default: new ones each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Numbers: the game, as the other commands name it
    #[arg(long, hide = true, value_parser = choice::<Game>(Game::NAMES))]
    rules: Option<Game>,
    /// Numbers: the operations allowed, such as '+-*'
    #[arg(long, allow_hyphen_values = true)]
    ops: Option<Ops>,
    /// Numbers: what each step must give; `whole` bars fractions and negative numbers
    #[arg(long, value_name = "KIND", value_parser = choice::<Steps>(Steps::NAMES))]
    steps: Option<Steps>,
    /// Alphametics: the list of words [default: everyday]
    #[arg(long, value_parser = choice::<Theme>(Theme::NAMES))]
    theme: Option<Theme>,
    /// Boards: coins, eight, triangle or guarini [default: coins]
    #[arg(long, value_name = "NAME", value_parser = parse_preset)]
    preset: Option<Preset>,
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
        interrupt::stoppable(|| session.play(self.rounds, seed))
    }

    fn table(&self, seed: u64) -> Result<Table, Failure> {
        self.refuse_stray_options()?;
        let (gentle, theme) = (self.grade.unwrap_or(Grade::Easy), self.theme.unwrap_or_default());
        let game = match self.game {
            Choice::TwentyFour => self.rules.unwrap_or_default(),
            Choice::Countdown => Game::Countdown,
            Choice::Krypto => Game::Krypto,
            Choice::Alphametic => return alphametic::table(theme, gentle, seed),
            Choice::Board => {
                return Ok(board::table(self.preset.unwrap_or(Preset::Coins), gentle, seed));
            }
        };
        let mut rules = game.rules();
        (rules.ops, rules.steps) =
            (self.ops.unwrap_or_default(), self.steps.unwrap_or(rules.steps));
        numbers::table(game, rules, self.grade, seed)
    }

    fn refuse_stray_options(&self) -> Result<(), Failure> {
        let is_numbers = !matches!(self.game, Choice::Alphametic | Choice::Board);
        let options = [
            (self.rules.is_some() && self.game != Choice::TwentyFour, "--rules", "numbers"),
            (self.ops.is_some() && !is_numbers, "--ops", "numbers"),
            (self.steps.is_some() && !is_numbers, "--steps", "numbers"),
            (self.theme.is_some() && self.game != Choice::Alphametic, "--theme", "alphametic"),
            (self.preset.is_some() && self.game != Choice::Board, "--preset", "board"),
        ];
        options.iter().find(|(is_stray, ..)| *is_stray).map_or(Ok(()), |(_, option, game)| {
            Err(Failure::new(format!("{option} belongs to `riddlekit play {game}`")))
        })
    }
}

fn parse_preset(text: &str) -> Result<Preset, String> {
    let preset = text.parse().ok().filter(|preset| Preset::GRADED.contains(preset));
    let names: Vec<_> = Preset::GRADED.iter().map(Preset::to_string).collect();
    preset.ok_or_else(|| format!("choose from {}", names.join(", ")))
}
