//! Rounds, the player's commands, and the score.

use std::fmt::{self, Display};

use riddlekit::midend::Error;
use riddlekit::midend::options::{Given, Settings, shell_quoted};
use riddlekit::midend::play::{Dealer, Game};
use riddlekit::{Grade, Limit, Status};

use super::console::Console;
use super::picture;
use crate::run::common::Limits;
use crate::terminal::failure::{self, Exit, Failure};
use crate::terminal::output::{self, BAD, FAINT, GOOD, STRONG, counted, printable};
use crate::terminal::progress::Progress;

const COMMANDS: &str = "  hint   a hint, and a stronger one each time
  undo   take back your last step
  show   draw the puzzle again
  skip   go on to the next puzzle
  solve  see a solution, and go on
  save   see the command that goes on from here
  score  see the score
  quit   end the game";

#[derive(Default)]
struct Score {
    rounds: u64,
    solved: u64,
    hints: u64,
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} solved", self.solved, self.rounds)?;
        if self.hints > 0 { write!(f, ", with {}", counted(self.hints, "hint")) } else { Ok(()) }
    }
}

/// What follows a line.
#[derive(PartialEq)]
enum Next {
    SameRound,
    NewRound,
    Quit,
}

pub struct Session<'a> {
    console: Console,
    limits: &'a Limits,
    score: Score,
    /// How many hints the player has had since the last move.
    hints_given: usize,
}

impl<'a> Session<'a> {
    pub fn new(console: Console, limits: &'a Limits) -> Self {
        Self { console, limits, score: Score::default(), hints_given: 0 }
    }

    pub fn play(
        mut self,
        mut dealer: Dealer,
        rounds: Option<u64>,
        seed: Option<u64>,
    ) -> Result<Exit, Failure> {
        let mut exit = Exit::Done;
        for number in 1..=rounds.unwrap_or(u64::MAX) {
            let progress = Progress::new(true);
            let dealt = dealer.next(&progress.watch(self.limits.budget(1)));
            progress.clear();
            match dealt {
                Ok(Some((game, grade))) => {
                    introduce(&game, grade, number, rounds)?;
                    if self.play_round(game)? == Next::NewRound {
                        continue;
                    }
                }
                Ok(None) => say("\nNo new puzzle of this kind turned up.")?,
                Err(Error::Stopped(Limit::Cancelled)) => {}
                Err(Error::Stopped(limit)) => exit = failure::conclude(Status::Incomplete(limit)),
                Err(error) => return Err(error.into()),
            }
            break;
        }
        show(format_args!("\n{STRONG}Final score: {}.{STRONG:#}", self.score))?;
        if let Some(seed) = seed {
            show(format_args!("{FAINT}--seed {seed} deals the same puzzles again.{FAINT:#}"))?;
        }
        Ok(exit)
    }

    fn play_round(&mut self, mut game: Game) -> Result<Next, Failure> {
        let mut next = self.report(&game)?;
        while next == Next::SameRound {
            let Some(line) = self.console.read()? else { return Ok(Next::Quit) };
            next = self.obey(line.trim(), &mut game)?;
        }
        Ok(next)
    }

    fn obey(&mut self, line: &str, game: &mut Game) -> Result<Next, Failure> {
        let budget = self.limits.budget(1);
        match line.to_lowercase().as_str() {
            "" => {}
            "quit" | "exit" | "q" => return Ok(Next::Quit),
            "skip" | "next" | "pass" => return self.finish(false),
            "solve" => match game.solution(output::page_width(), &budget) {
                Ok(solution) => {
                    show(printable(solution.as_deref().unwrap_or("There is no solution.")))?;
                    return self.finish(false);
                }
                Err(limit) => say_stopped(limit)?,
            },
            "hint" => game.hints(&budget).map_or_else(say_stopped, |hints| self.hint(&hints))?,
            "undo" if game.undo() => return self.report(game),
            "undo" => say("There is nothing to take back.")?,
            "show" => show(picture::draw(&game.scene()))?,
            "save" => show(printable(&resuming_command(game)))?,
            "score" => say(format_args!("Score: {}.", self.score))?,
            "help" | "?" => explain(game).and_then(|()| show(COMMANDS))?,
            _ => match game.play(line, &budget) {
                Ok(()) => return self.report(game),
                Err(Error::Stopped(limit)) => say_stopped(limit)?,
                Err(Error::Invalid(why)) => {
                    say(format_args!("{BAD}Wrong:{BAD:#} {}.", printable(why.message())))?;
                }
            },
        }
        Ok(Next::SameRound)
    }

    /// Shows where a game stands, and ends its round if it is won.
    fn report(&mut self, game: &Game) -> Result<Next, Failure> {
        self.hints_given = 0;
        let message = game.verdict().map(|verdict| printable(&verdict.message));
        if let Some(why) = message.as_ref().filter(|_| game.is_won()) {
            say(format_args!("{GOOD}Correct:{GOOD:#} {why}."))?;
            return self.finish(true);
        }
        show(picture::draw(&game.scene()))?;
        if let Some(why) = message {
            say(format_args!("{BAD}Not yet:{BAD:#} {why}."))?;
        }
        Ok(Next::SameRound)
    }

    fn hint(&mut self, hints: &[String]) -> Result<(), Failure> {
        let Some(hint) = hints.get(self.hints_given) else {
            return say("There are no more hints from here. `solve` shows a solution.");
        };
        self.hints_given += 1;
        self.score.hints += 1;
        let label = format!("Hint {} of {}:", self.hints_given, hints.len());
        say(format_args!("{STRONG}{label}{STRONG:#} {}", printable(hint)))
    }

    fn finish(&mut self, is_solved: bool) -> Result<Next, Failure> {
        self.score.rounds += 1;
        self.score.solved += u64::from(is_solved);
        show(format_args!("{FAINT}Score: {}.{FAINT:#}", self.score)).map(|()| Next::NewRound)
    }
}

fn introduce(
    game: &Game,
    grade: Option<Grade>,
    number: u64,
    of: Option<u64>,
) -> Result<(), Failure> {
    if number == 1 {
        explain(game)?;
        say("You can also type hint, undo, skip, solve, help or quit.")?;
    }
    let of = of.map_or(String::new(), |rounds| format!(" of {rounds}"));
    let grade = grade.map_or(String::new(), |grade| format!(" ({grade})"));
    show(format_args!("\n{STRONG}Round {number}{of}{STRONG:#}{FAINT}{grade}{FAINT:#}"))
}

fn explain(game: &Game) -> Result<(), Failure> {
    say(printable(&game.rules()))?;
    say(picture::how_to_move(&game.scene()))
}

fn resuming_command(game: &Game) -> String {
    let moves = Given::List(game.moves().iter().cloned().map(Given::Text).collect());
    let phrases = Settings::from_iter([("after", moves)]).phrases();
    let options: String = phrases.iter().map(|phrase| format!(" {phrase}")).collect();
    format!("riddlekit play {}{options}", shell_quoted(game.id()))
}

/// Writes lines as they are.
fn show(text: impl Display) -> Result<(), Failure> {
    Ok(output::print(|out| writeln!(out, "{text}"))?)
}

/// Writes sentences, wrapped to the screen.
fn say(text: impl Display) -> Result<(), Failure> {
    let options = textwrap::Options::new(output::page_width());
    show(textwrap::fill(
        &text.to_string(),
        options.word_splitter(textwrap::WordSplitter::NoHyphenation),
    ))
}

fn say_stopped(limit: Limit) -> Result<(), Failure> {
    say(format_args!("Undecided: {}.", failure::describe(limit)))
}
