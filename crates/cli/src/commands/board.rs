//! `riddlekit board`.

use std::io::{self, Write};

use riddlekit::board::{Preset, Puzzle, Solution};
use riddlekit::midend::Outcome;
use riddlekit::midend::board::views::{self, Explained, Proof, Solved, Surveyed};
use riddlekit::midend::board::{Check, Explain, Notation, Sides, Solve, Survey};
use riddlekit::midend::options::{Options, Settings};
use riddlekit::{InputError, Status, Want, options};
use serde_json::json;

use super::shared::{grade, write_verdict, write_withheld};
use super::{label, trace};
use crate::run::common::Common;
use crate::run::entry::{Entry, Help};
use crate::run::generate::write_line;
use crate::run::job::{Job, Picture};
use crate::run::stream;
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::json;
use crate::terminal::output::{self, BAD, GOOD, STRONG, counted, grouped, page_width};

const HARDEST_SHOWN: usize = 10;
const BAR_WIDTH: u64 = 40;

pub fn entry() -> Entry {
    let verbs = vec![
        Entry::batchable(SOLVE, solve),
        Entry::batchable(CHECK, check),
        Entry::batchable(EXPLAIN, explain),
        label::entry::<Puzzle>(LABEL_EXAMPLES),
        trace::entry::<Puzzle>(TRACE_EXAMPLES),
        Entry::batchable(GRADE, grade::<Puzzle>),
        Entry::generate(GENERATE, write_line::<Puzzle>),
        Entry::batchable(SURVEY, survey),
        Entry::new(PRESETS, Presets::description, |settings, _, common| presets(&settings, common)),
    ];
    let about = "Pieces that slide and jump: coins, tiles, knights, pegs, Klotski, Rush Hour";
    Entry::group(Help { name: "board", about, examples: &[] }, verbs)
}

const SOLVE: Help = Help {
    name: "solve",
    about: "Reach the goal in the fewest moves",
    examples: &[
        "board solve --preset coins",
        "board solve '8 6 7 / 2 5 4 / 3 _ 1' --goal '1 2 3 / 4 5 6 / 7 8 _' --rules tiles",
        "board solve --preset triangle --count",
        "board solve --preset klotski --notation moves",
        "board solve ooBoooooBoooAABooooooooooooooooooooo --rules rush",
        "board solve --preset fifteen --quick --notation moves",
        "board solve --file puzzle.toml --svg solution.svg",
    ],
};

/// Prints each solution as it is found.
fn solve(mut job: Job<Solve, Picture>) -> Result<Exit, Failure> {
    if job.look.is_printed() {
        job.verb.wanted = Default::default();
    }
    let Job { verb, look: picture, subject: puzzle, workspace } = &job;
    let notation = verb.notation.unwrap_or_default();
    // A list or a picture keeps standard output to itself.
    let is_plain = !workspace.common.json
        && !verb.wanted.count
        && (notation != Notation::Diagram || picture.is_printed());
    let mut result = None;
    let exit = stream::run(&workspace.progress, |out| {
        let search =
            |each: &mut dyn FnMut(Solution) -> _| verb.stream(puzzle, &workspace.budget, each);
        let solved = if workspace.common.json && verb.wanted.want() == Some(Want::All) {
            let list = |add: &mut dyn FnMut(_) -> _| {
                let solved =
                    stream::each(|solution| add(views::Solution::from(&solution)), search)?;
                Ok(job.reply(solved))
            };
            json::line_after_solutions(out, list)?.outcome
        } else if workspace.common.json {
            let solved = stream::each(|_| Ok(()), search)?;
            json::line(out, &job.reply(&solved)).map(|()| solved)?
        } else {
            let mut is_first = true;
            let write = |solution| match picture.is_printed() {
                true => Ok(()),
                false => write_solution(out, &solution, notation, std::mem::take(&mut is_first)),
            };
            let solved = stream::each(write, search)?;
            if !is_plain {
                writeln!(out, "{}", summary(&solved))?;
            }
            solved
        };
        Ok(result.insert(solved).status())
    });
    if let Some(solved) = result {
        if is_plain && (solved.status() != Status::Solved || solved.is_shortest == Some(false)) {
            output::tell(summary(&solved));
        }
        solved.first.iter().try_for_each(|solution| picture.write(|| solution.svg()))?;
    }
    exit
}

fn write_solution(
    out: &mut dyn Write,
    solution: &Solution,
    notation: Notation,
    is_first: bool,
) -> io::Result<()> {
    match notation {
        Notation::Diagram => writeln!(out, "{}\n", solution.drawn(page_width())),
        Notation::Moves => writeln!(out, "{solution}"),
        Notation::List => {
            write!(out, "{}", if is_first { "" } else { "\n" })?;
            solution.positions().try_for_each(|position| writeln!(out, "{position}"))
        }
    }
}

fn summary(solved: &Solved) -> String {
    let moves = |count| counted(count, "move");
    impossible(&solved.proof).unwrap_or_else(|| match (solved.length, &solved.count) {
        (Some(length), Some(count)) => {
            format!("{GOOD}{}{GOOD:#}, of {}.", counted(count, "shortest solution"), moves(length))
        }
        (Some(length), None) => {
            let kinds = solved.slides.zip(solved.jumps).map(|(slides, jumps)| {
                format!(": {} and {}", counted(slides, "slide"), counted(jumps, "jump"))
            });
            let claim = if solved.is_shortest == Some(false) {
                "which may not be the fewest"
            } else {
                "the fewest possible"
            };
            format!("{GOOD}{}{GOOD:#}, {claim}{}.", moves(length), kinds.unwrap_or_default())
        }
        _ => format!(
            "No solution has {} or fewer; a longer one may exist.{}",
            moves(solved.depth.unwrap_or(0)),
            if solved.has_quick_solution.is_some() { " --quick gives one at once." } else { "" }
        ),
    })
}

fn impossible(proof: &Proof) -> Option<String> {
    proof.message.as_ref().map(|message| format!("{BAD}Impossible:{BAD:#} {message}."))
}

const CHECK: Help = Help {
    name: "check",
    about: "Mark a list of moves or positions",
    examples: &[
        "board check --preset coins --answer '2-3 4-2 5-4 3-5 1-3 2-1 4-2 3-4'",
        "board check 'a _ b' --goal 'b _ a' --answer '[_ a b] [b a _] [b _ a]'",
    ],
};

fn check(mut job: Job<Check>) -> Result<Exit, Failure> {
    let checked = job.run()?;
    job.print(&checked, |out| write_verdict(out, &checked.marking))
}

const EXPLAIN: Help = Help {
    name: "explain",
    about: "Give the best next move",
    examples: &[
        "board explain --preset toads --given '3-4 5-3'",
        "board explain --preset eight '1 2 3 / 4 _ 6 / 7 5 8'",
    ],
};

fn explain(mut job: Job<Explain>) -> Result<Exit, Failure> {
    let explained = job.run()?;
    job.print(&explained, |out| write_explained(out, &explained))
}

fn write_explained(out: &mut dyn Write, explained: &Explained) -> io::Result<()> {
    if explained.withheld > 0 {
        (1..)
            .zip(&explained.steps)
            .try_for_each(|(number, step)| writeln!(out, "{number}. {}", step.text))?;
        return write_withheld(out, explained.withheld, "more hint");
    }
    let Explained { best: Some(best), way: Some(way), length: Some(length), .. } = explained else {
        let otherwise = match explained.length {
            Some(0) => "This is the goal already.",
            _ => "The best move is not known.",
        };
        writeln!(out, "{}", impossible(&explained.proof).as_deref().unwrap_or(otherwise))?;
        let mut way_back = explained.steps.iter().filter(|_| explained.wrong_turn.is_some());
        return way_back.try_for_each(|step| writeln!(out, "{}", step.text));
    };
    writeln!(out, "{}\n", way.drawn(page_width()))?;
    match &best.text {
        Some(text) => write!(out, "{GOOD}Play {text}.{GOOD:#} "),
        None => write!(
            out,
            "{GOOD}Move {} from cell {} to cell {}.{GOOD:#} ",
            best.piece, best.from, best.to
        ),
    }?;
    writeln!(out, "The goal is {} away, this one included.", counted(length, "move"))?;
    let others = explained
        .choices
        .iter()
        .filter(|choice| (choice.step.from, choice.step.to) != (best.from, best.to));
    for choice in others {
        let outlook = match choice.length {
            Some(other) if other == *length => "is as good".to_owned(),
            Some(other) => format!("takes {} more", counted(other - length, "move")),
            None if choice.ending.status() == Status::Impossible => {
                "can never reach the goal".to_owned()
            }
            None => "was not searched to the end".to_owned(),
        };
        writeln!(out, "{} {outlook}.", choice.step)?;
    }
    Ok(())
}

const TRACE_EXAMPLES: &[&str] = &["board trace --preset frogs"];

const LABEL_EXAMPLES: &[&str] = &["board label --preset coins --given '2-3 4-2 3-4'"];

const GRADE: Help = Help {
    name: "grade",
    about: "Say how hard a puzzle is, and why",
    examples: &["board grade --preset toads", "board grade --preset eight '1 2 3 / 4 _ 6 / 7 5 8'"],
};

const GENERATE: Help = Help {
    name: "generate",
    about: "Deal starts of a grade, or a given number of moves from the goal",
    examples: &[
        "board generate --preset eight --moves 12 -n 5 --seed 7",
        "board generate --preset triangle --grade easy -n 3",
        "board generate --preset rush --moves 25 -n 3",
        "board generate --goal 'a a _ b b' --moves 4",
    ],
};

const SURVEY: Help = Help {
    name: "survey",
    about: "Count the positions at each distance from a start",
    examples: &[
        "board survey '1 2 3 / 4 5 6 / 7 8 _' --rules tiles",
        "board survey --preset guarini",
    ],
};

fn survey(mut job: Job<Survey>) -> Result<Exit, Failure> {
    let surveyed = job.run()?;
    job.print(&surveyed, |out| write_surveyed(out, &surveyed))
}

fn write_surveyed(out: &mut dyn Write, surveyed: &Surveyed) -> io::Result<()> {
    let most = surveyed.layers.iter().copied().max().unwrap_or(1);
    let width = grouped(most).len().max("Positions".len());
    writeln!(out, "{STRONG}Moves  {:>width$}{STRONG:#}", "Positions")?;
    for (moves, &count) in surveyed.layers.iter().enumerate() {
        let bar = "▪".repeat((count * BAR_WIDTH).div_ceil(most) as usize);
        writeln!(out, "{moves:>5}  {:>width$}  {bar}", grouped(count))?;
    }
    let Surveyed { states: Some(states), farthest: Some(farthest), hardest: Some(hardest), .. } =
        surveyed
    else {
        return writeln!(out, "\nThese distances are complete; there may be more.");
    };
    let (positions, moves) = (counted(states, "position"), counted(farthest, "move"));
    writeln!(out, "\n{STRONG}{positions}{STRONG:#} can be reached. The farthest, {moves} away:")?;
    hardest.iter().take(HARDEST_SHOWN).try_for_each(|position| writeln!(out, "{position}"))?;
    match surveyed.layers[*farthest].saturating_sub(HARDEST_SHOWN as u64) {
        0 => Ok(()),
        more => writeln!(out, "and {} more.", grouped(more)),
    }
}

const PRESETS: Help = Help {
    name: "presets",
    about: "List the built-in puzzles, or print one as a puzzle file",
    examples: &["board presets", "board presets triangle > my-puzzle.toml"],
};

options! {
    pub struct Presets {
        /// Print this one as a puzzle file
        #[option(place = Place::Positional)]
        name: Option<Preset>,
        /// For coins and toads, the pieces on each side: N, or LEFT,RIGHT
        size: Option<Sides>,
    }
}

fn presets(settings: &Settings, common: &Common) -> Result<Exit, Failure> {
    let Presets { name, size } = Presets::read(settings)?;
    let all = Preset::NAMES.iter().filter_map(|name| name.parse::<Preset>().ok());
    let chosen = all.filter(|&preset| name.is_none_or(|name| name == preset));
    let with_file = |preset: Preset| Ok((preset, preset.toml(size.map(|Sides(size)| size))?));
    let files: Vec<_> = chosen.map(with_file).collect::<Result<_, InputError>>()?;
    let object = |(preset, file): &(Preset, String)| json!({"name": preset.name(), "about": preset.about(), "file": file});
    output::print(|out| match (common.json, name) {
        (true, _) => {
            json::line(out, &json!({"presets": files.iter().map(object).collect::<Vec<_>>()}))
        }
        (_, Some(_)) => out.write_all(files[0].1.as_bytes()),
        _ => files.iter().try_for_each(|(preset, _)| {
            writeln!(out, "{STRONG}{:10}{STRONG:#}{}", preset.name(), preset.about())
        }),
    })?;
    Ok(Exit::Done)
}
