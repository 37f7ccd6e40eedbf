//! Rounds, the player's commands, and the score.

use std::fmt::{self, Display};

use riddlekit::Limit;

use super::console::Console;
use super::round::{Reply, Round, Table};
use crate::run::common::Limits;
use crate::terminal::failure::Failure;
use crate::terminal::failure::{self, Exit};
use crate::terminal::output::{self, BAD, FAINT, GOOD, STRONG, counted};
use crate::terminal::progress::Progress;

const COMMANDS: &str = "  hint   a hint, and a stronger one each time
  undo   take back your last step
  show   draw the puzzle again
  skip   go on to the next puzzle
  solve  see a solution, and go on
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

/// A round, and how many hints its present position has had.
struct Turn {
    round: Box<dyn Round>,
    hints: usize,
}

pub struct Session<'a> {
    table: Table,
    console: Console,
    limits: &'a Limits,
    score: Score,
}

impl<'a> Session<'a> {
    pub fn new(table: Table, console: Console, limits: &'a Limits) -> Self {
        Self { table, console, limits, score: Score::default() }
    }

    pub fn play(mut self, rounds: Option<u64>, seed: u64) -> Result<Exit, Failure> {
        let mut exit = Exit::Done;
        for number in 1..=rounds.unwrap_or(u64::MAX) {
            let progress = Progress::new(true);
            let dealt = (self.table.deal)(&progress.watch(self.limits.budget(1)));
            progress.clear();
            match dealt {
                Ok(Some(round)) => {
                    self.introduce(&*round, number, rounds)?;
                    if self.play_round(Turn { round, hints: 0 })? == Next::NewRound {
                        continue;
                    }
                }
                Ok(None) if number == 1 => {
                    return Err(Failure::new("these options allow no puzzle that can be solved"));
                }
                Ok(None) => say("\nNo new puzzle of this kind turned up.")?,
                Err(Limit::Cancelled) => {}
                Err(limit) => {
                    failure::conclude(riddlekit::Status::Incomplete(limit));
                    exit = Exit::Incomplete;
                }
            }
            break;
        }
        show(format_args!("\n{STRONG}Final score: {}.{STRONG:#}", self.score))?;
        show(format_args!("{FAINT}--seed {seed} deals the same puzzles again.{FAINT:#}"))?;
        Ok(exit)
    }

    fn introduce(&self, round: &dyn Round, number: u64, of: Option<u64>) -> Result<(), Failure> {
        if number == 1 {
            say(round.rules())?;
            say(self.table.how_to_answer)?;
            say("You can also type hint, undo, skip, solve, help or quit.")?;
        }
        let of = of.map_or(String::new(), |rounds| format!(" of {rounds}"));
        let grade = round.grade().map_or(String::new(), |grade| format!(" ({grade})"));
        show(format_args!("\n{STRONG}Round {number}{of}{STRONG:#}{FAINT}{grade}{FAINT:#}"))?;
        show(round.picture())
    }

    fn play_round(&mut self, mut turn: Turn) -> Result<Next, Failure> {
        while let Some(line) = self.console.read()? {
            match self.obey(line.trim(), &mut turn)? {
                Next::SameRound => {}
                next => return Ok(next),
            }
        }
        Ok(Next::Quit)
    }

    fn obey(&mut self, line: &str, turn: &mut Turn) -> Result<Next, Failure> {
        match line.to_lowercase().as_str() {
            "" => {}
            "quit" | "exit" | "q" => return Ok(Next::Quit),
            "skip" | "next" | "pass" => return self.finish(false),
            "solve" => return self.solve(turn),
            "hint" => self.hint(turn)?,
            "undo" if turn.round.undo() => turn.redraw()?,
            "undo" => say("There is nothing to take back.")?,
            "show" => show(turn.round.picture())?,
            "score" => say(format_args!("Score: {}.", self.score))?,
            "help" | "?" => {
                say(turn.round.rules())?;
                say(self.table.how_to_answer)?;
                show(COMMANDS)?;
            }
            _ => return self.answer(line, turn),
        }
        Ok(Next::SameRound)
    }

    fn answer(&mut self, line: &str, turn: &mut Turn) -> Result<Next, Failure> {
        match turn.round.answer(line, &self.limits.budget(1)) {
            Ok(Reply::Right(why)) => {
                say(format_args!("{GOOD}Correct:{GOOD:#} {why}."))?;
                return self.finish(true);
            }
            Ok(Reply::Wrong(why)) => say(format_args!("{BAD}Wrong:{BAD:#} {why}."))?,
            Ok(Reply::Moved) => turn.redraw()?,
            Err(limit) => say_stopped(limit)?,
        }
        Ok(Next::SameRound)
    }

    fn hint(&mut self, turn: &mut Turn) -> Result<(), Failure> {
        let hints = match turn.round.hints(&self.limits.budget(1)) {
            Ok(hints) => hints,
            Err(limit) => return say_stopped(limit),
        };
        let Some(hint) = hints.get(turn.hints) else {
            return say("There are no more hints from here. `solve` shows a solution.");
        };
        (turn.hints, self.score.hints) = (turn.hints + 1, self.score.hints + 1);
        say(format_args!("{STRONG}Hint {} of {}:{STRONG:#} {hint}", turn.hints, hints.len()))
    }

    fn solve(&mut self, turn: &Turn) -> Result<Next, Failure> {
        match turn.round.solution(&self.limits.budget(1)) {
            Ok(solution) => show(solution).and_then(|()| self.finish(false)),
            Err(limit) => say_stopped(limit).map(|()| Next::SameRound),
        }
    }

    fn finish(&mut self, is_solved: bool) -> Result<Next, Failure> {
        self.score.rounds += 1;
        self.score.solved += u64::from(is_solved);
        show(format_args!("{FAINT}Score: {}.{FAINT:#}", self.score)).map(|()| Next::NewRound)
    }
}

impl Turn {
    fn redraw(&mut self) -> Result<(), Failure> {
        self.hints = 0;
        show(self.round.picture())
    }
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
