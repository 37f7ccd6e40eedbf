//! A game as verbs, for a host that keeps only what is saved of it.

use std::marker::PhantomData;

use super::views::{Hinted, Played, Revealed, Way};
use super::{DealSpec, Dealer, Game, brief};
use crate::midend::options::{Description, Options, Settings};
use crate::midend::sets::Puzzle;
use crate::midend::{Context, Error, Family, Spec, Verb};
use crate::{Grade, InputError, options};

const USUAL_WIDTH: usize = 80;

/// A puzzle that takes more looks at the budget to grade is opened without its grade.
const GRADING_CHECKS: u64 = 400;

options! {
    /// A saved game.
    pub struct SavedSpec {
        /// The puzzle's id
        id: Option<String>,
        /// The moves that were made
        moves: Option<Vec<String>>,
    }

    pub struct Look {
        /// Also give the puzzle's grade, if that is quick to find
        graded: bool,
    }

    pub struct Novelty {
        /// The ids of the puzzles that the player has had, the latest last
        seen: Option<Vec<String>>,
    }

    pub struct Hint {}

    pub struct Show {}

    pub struct Reveal {}
}

impl Spec for SavedSpec {
    type Value = Game;

    fn resolve(self, context: &mut Context) -> Result<Game, Error> {
        let (id, moves) = (self.id.unwrap_or_default(), self.moves.unwrap_or_default());
        Game::restore(&id, &moves, context.budget)
    }
}

impl From<&Game> for Played {
    fn from(game: &Game) -> Self {
        Self {
            id: game.id().to_owned(),
            moves: game.moves().to_vec(),
            rules: game.rules(),
            scene: game.scene(),
            verdict: game.verdict().cloned(),
            grade: None,
        }
    }
}

impl Verb for Look {
    type Spec = SavedSpec;
    type Outcome = Played;

    fn run(&self, game: &Game, context: &mut Context) -> Result<Played, Error> {
        let grade = || {
            let budget = brief(context.budget, GRADING_CHECKS);
            Puzzle::from_id(game.id()).ok()?.grade(&budget).ok()?.grade
        };
        Ok(Played { grade: self.graded.then(grade).flatten().map(Grade::name), ..game.into() })
    }
}

impl Verb for Hint {
    type Spec = SavedSpec;
    type Outcome = Hinted;

    fn run(&self, game: &Game, context: &mut Context) -> Result<Hinted, Error> {
        Ok(Hinted { hints: game.hints(context.budget)? })
    }
}

impl Verb for Show {
    type Spec = SavedSpec;
    type Outcome = Way;

    fn run(&self, game: &Game, context: &mut Context) -> Result<Way, Error> {
        game.way(context.budget)
    }
}

impl Verb for Reveal {
    type Spec = SavedSpec;
    type Outcome = Revealed;

    fn run(&self, game: &Game, context: &mut Context) -> Result<Revealed, Error> {
        Ok(Revealed { text: game.solution(USUAL_WIDTH, context.budget)? })
    }
}

/// Starts a game of the puzzle that a family's own options state.
pub struct Open<F>(PhantomData<F>);

impl<F: Family> Options for Open<F> {
    fn describe(_: &mut Description) {}

    fn read(_: &Settings) -> Result<Self, InputError> {
        Ok(Self(PhantomData))
    }
}

impl<F: Family + Into<Puzzle>> Verb for Open<F> {
    type Spec = F::Spec;
    type Outcome = Played;

    fn run(&self, puzzle: &F, context: &mut Context) -> Result<Played, Error> {
        Ok((&Game::new(&puzzle.clone().into(), context.budget)?).into())
    }
}

/// Starts a game of the first puzzle that is dealt and is new to the player. If none is new, it takes
/// the one that they had longest ago.
pub struct Deal {
    settings: Settings,
    seen: Vec<String>,
}

impl Options for Deal {
    fn describe(description: &mut Description) {
        <(DealSpec, Novelty)>::describe(description);
    }

    fn read(settings: &Settings) -> Result<Self, InputError> {
        let seen = Novelty::read(settings)?.seen.unwrap_or_default();
        let mut settings = settings.clone();
        settings.remove("seen");
        Ok(Self { settings, seen })
    }
}

impl Spec for () {
    type Value = ();

    fn resolve(self, _: &mut Context) -> Result<(), Error> {
        Ok(())
    }
}

impl Verb for Deal {
    type Spec = ();
    type Outcome = Played;

    fn run(&self, (): &(), context: &mut Context) -> Result<Played, Error> {
        let (mut dealer, mut repeats) = (Dealer::new(&self.settings, context)?, Vec::new());
        while let Some((game, _)) = dealer.next(context.budget)? {
            match self.seen.iter().rposition(|id| id == game.id()) {
                Some(when) => repeats.push((when, game)),
                None => return Ok((&game).into()),
            }
        }
        let oldest = repeats.into_iter().min_by_key(|(when, _)| *when);
        let warning = "no new puzzle of this grade is left, so this one comes round again";
        context.notes.warnings.push(warning.to_owned());
        Ok((&oldest.expect("a first deal is a game or an error").1).into())
    }
}
