//! Dealing the puzzle that `generate -n 1` gives for the same game, grade and seed.

use riddlekit::{Grade, alphametic, board, network, numbers};
use riddlekit::{Selection, Stream};
use serde::Deserialize;

use crate::{Reply, budget, unfinished};

#[derive(Deserialize)]
pub struct Request {
    /// A number game, `alphametic`, a preset board or `network`.
    game: String,
    grade: String,
    /// As text, since a JavaScript number cannot hold every seed.
    seed: String,
}

pub fn parse_seed(text: &str) -> Result<u64, &'static str> {
    text.trim().parse().map_err(|_| "a seed is a whole number from 0, of at most 19 digits")
}

impl Request {
    /// The puzzle's id.
    pub fn reply(self) -> Reply {
        let (grade, seed): (Grade, _) = (self.grade.parse()?, parse_seed(&self.seed)?);
        let mut selection = Selection::default();
        (selection.sample, selection.seed) = (Some(1), seed);
        let id = if let Ok(game) = self.game.parse::<numbers::Game>() {
            let mut options = numbers::GenerateOptions::from(game);
            (options.grade, options.selection) = (Some(grade), selection);
            first(numbers::generate(&options)?)?.puzzle.id()
        } else if self.game == "alphametic" {
            let mut options = alphametic::GenerateOptions::default();
            (options.grade, options.selection) = (Some(grade), selection);
            let words = alphametic::Theme::default().into();
            first(alphametic::generate(&words, &options)?)?.puzzle.id()
        } else if self.game == "network" {
            let mut options = network::GenerateOptions::default();
            options.grade = Some(grade);
            options.selection = selection;
            first(network::generate(&options)?)?.puzzle.id()
        } else {
            let mut presets = board::Preset::GRADED.iter();
            let preset = presets
                .find(|preset| preset.name() == self.game)
                .ok_or("the link names no game of this page")?;
            preset.deal(grade, seed).ok_or("no such puzzle exists")?.id()
        };
        Ok(id.into())
    }
}

fn first<T>(mut puzzles: Stream<T>) -> Result<T, String> {
    puzzles.next(&budget()).map_err(unfinished)?.ok_or_else(|| "no such puzzle exists".into())
}
