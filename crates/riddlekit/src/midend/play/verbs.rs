//! A game as verbs, for a host that keeps only what is saved of it.

use std::marker::PhantomData;

use super::views::{Hinted, Played, Revealed, Way};
use super::{DealSpec, Dealer, Game};
use crate::midend::options::{Description, Options, Settings};
use crate::midend::sets::Puzzle;
use crate::midend::{Context, Error, Family, Spec, Verb};
use crate::{InputError, options};

const USUAL_WIDTH: usize = 80;

options! {
    /// A saved game.
    pub struct SavedSpec {
        /// The puzzle's id
        id: Option<String>,
        /// The moves that were made
        moves: Option<Vec<String>>,
        /// Take back the last of them
        undo: bool,
    }

    pub struct Look {}

    pub struct Hint {}

    pub struct Show {}

    pub struct Reveal {}
}

impl Spec for SavedSpec {
    type Value = Game;

    fn resolve(self, context: &mut Context) -> Result<Game, Error> {
        let (id, moves) = (self.id.unwrap_or_default(), self.moves.unwrap_or_default());
        let mut game = Game::restore(&id, &moves, context.budget)?;
        if self.undo {
            game.undo();
        }
        Ok(game)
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
        }
    }
}

impl Verb for Look {
    type Spec = SavedSpec;
    type Outcome = Played;

    fn run(&self, game: &Game, _: &mut Context) -> Result<Played, Error> {
        Ok(game.into())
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

/// Starts a game of the first puzzle that is dealt.
pub struct Deal(Settings);

impl Options for Deal {
    fn describe(description: &mut Description) {
        DealSpec::describe(description);
    }

    fn read(settings: &Settings) -> Result<Self, InputError> {
        Ok(Self(settings.clone()))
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
        let first = Dealer::new(&self.0, context)?.next(context.budget)?;
        Ok((&first.expect("a first deal is a game or an error").0).into())
    }
}
