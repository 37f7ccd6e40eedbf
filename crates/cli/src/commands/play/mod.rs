//! `riddlekit play`.

mod blocks;
mod console;
mod picture;
mod session;

use riddlekit::midend::options::{Options, Settings};
use riddlekit::midend::play::{Choice, DealSpec, Dealer};
use riddlekit::midend::{Context, NoFiles};

use self::console::Console;
use self::session::Session;
use crate::run::common::{Common, fresh_seed};
use crate::run::entry::{Entry, Help};
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::interrupt;

const PLAY: Help = Help {
    name: "play",
    about: "Play in the terminal, with hints",
    examples: &[
        "play",
        "play --grade easy --ops '+-*' -n 10",
        "play --ops +- --steps whole --pool 1..9 --size 3 --targets 5..20 --grade hard",
        "play countdown --large 2",
        "play digits --allow join,root,factorial",
        "play alphametic --theme animals",
        "play board --preset eight --grade medium",
        "play rush --grade hard",
        "play klotski",
        "play network",
        "play numbers:24:3,3,8,8=24",
    ],
};

pub fn entry() -> Entry {
    Entry::new(PLAY, DealSpec::description, |settings, _, common| play(settings, common))
}

fn play(mut settings: Settings, common: &Common) -> Result<Exit, Failure> {
    if common.json {
        return Err(Failure::new("play is for people, and has no JSON: use generate and check"));
    }
    let spec = DealSpec::read(&settings)?;
    let (rounds, seed) = match spec.choice()? {
        Choice::Id(_) => (Some(1), None),
        _ => (spec.n.map(u64::from), Some(spec.seed.unwrap_or_else(fresh_seed))),
    };
    settings.set_any("seed", seed);
    let dealer = Dealer::new(&settings, &mut Context::new(&NoFiles, &common.limits.budget(1)))?;
    let session = Session::new(Console::open(), &common.limits);
    interrupt::stoppable(|| session.play(dealer, rounds, seed))
}
