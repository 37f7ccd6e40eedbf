//! `riddlekit alphametic`.

use std::io::{self, IsTerminal, Write};

use riddlekit::alphametic::{Asked, Draft, Puzzle, Solution};
use riddlekit::midend::alphametic::views::{self, Solved, Step};
use riddlekit::midend::alphametic::{Check, Explain, RuleSpec, Solve};
use riddlekit::midend::options::{Options, Settings};
use riddlekit::midend::{Family, Outcome, Soundness};
use riddlekit::{InputError, Status, options};

use super::shared::{grade, write_verdict, write_withheld};
use super::{label, trace};
use crate::run::common::Common;
use crate::run::entry::{Entry, Help};
use crate::run::generate::write_line;
use crate::run::job::{Job, Workspace};
use crate::run::stream;
use crate::terminal::failure::{Exit, Failure, spelled};
use crate::terminal::json;
use crate::terminal::output::{self, BAD, FAINT, GOOD, STRONG, counted, grouped, page_width};

pub fn entry() -> Entry {
    let verbs = vec![
        Entry::batchable(SOLVE, solve),
        Entry::batchable(CHECK, check),
        Entry::batchable(EXPLAIN, explain),
        label::entry::<Puzzle>(LABEL_EXAMPLES),
        trace::entry::<Puzzle>(TRACE_EXAMPLES),
        Entry::batchable(GRADE, grade::<Puzzle>),
        Entry::generate(GENERATE, write_line::<Puzzle>),
        Entry::new(CREATE, Create::description, |settings, _, common| create(&settings, common)),
    ];
    let about = "Arithmetic in letters, such as SEND+MORE=MONEY";
    Entry::group(Help { name: "alphametic", about, examples: &[] }, verbs)
}

const SOLVE: Help = Help {
    name: "solve",
    about: "Find every solution",
    examples: &[
        "SEND+MORE=MONEY",
        "alphametic solve 'TWO*TWO=SQUARE' --count",
        "alphametic solve TWO+TWO=FOUR --base 8 --limit 2",
        "alphametic solve 'TWO+TWO=FOUR; prime(WO); T>F' --value FOUR",
        "alphametic solve 'ABC>DE' --digits 1..5 --maximize 'ABC*DE'",
        "alphametic solve TWO+TWO=FOUR --clue T=9",
        "alphametic solve --file long-division.txt",
    ],
};

/// Prints each solution as it is found.
fn solve(job: Job<Solve>) -> Result<Exit, Failure> {
    let Job { verb, subject: puzzle, workspace, .. } = &job;
    let search = |each: &mut dyn FnMut(Solution) -> _| verb.stream(puzzle, &workspace.budget, each);
    stream::run(&workspace.progress, |out| {
        if workspace.common.json && !verb.wanted.count {
            let reply = json::line_after_solutions(out, |add| {
                let solved =
                    stream::each(|solution| add(views::Solution::from(&solution)), search)?;
                Ok(job.reply(solved))
            })?;
            return Ok(reply.outcome.status());
        }
        let solved = stream::each(|solution| write_solution(out, &solution), search)?;
        match workspace.common.json {
            true => json::line(out, &job.reply(&solved)),
            false => write_summary(out, puzzle, &solved, verb.wanted.limit()),
        }?;
        Ok(solved.status())
    })
}

fn write_solution(out: &mut dyn Write, solution: &Solution) -> io::Result<()> {
    writeln!(out, "{}", solution.beside_letters())?;
    let pairs = solution.pairs();
    if !pairs.is_empty() {
        writeln!(out, "{FAINT}{pairs}{FAINT:#}")?;
    }
    writeln!(out)
}

fn write_summary(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    solved: &Solved,
    limit: Option<u64>,
) -> io::Result<()> {
    let solutions = |count| counted(count, "solution");
    write_answer(out, puzzle, solved)?;
    match (solved.status(), &solved.count) {
        (Status::Impossible, _) => {
            let working = if puzzle.has_working() { " with these rows of working" } else { "" };
            writeln!(out, "{BAD}No solution{BAD:#} to {puzzle}{working}.")
        }
        (_, Some(_)) if solved.found == 1 => {
            writeln!(out, "{GOOD}1 solution: it is unique.{GOOD:#}")
        }
        (_, Some(_)) => writeln!(out, "{STRONG}{}: not unique.{STRONG:#}", solutions(solved.found)),
        (Status::Solved, None) => {
            writeln!(
                out,
                "{STRONG}More than {}: not unique.{STRONG:#}",
                solutions(limit.unwrap_or(1))
            )
        }
        _ if solved.best_so_far.is_some() => writeln!(out, "There may be a better value."),
        _ => writeln!(out, "{} so far; there may be more.", solutions(solved.found)),
    }?;
    solved.tried.map_or(Ok(()), |tried| writeln!(out, "Assignments tried: {}.", grouped(tried)))
}

/// What was found of the expression that the puzzle asks about.
fn write_answer(out: &mut dyn Write, puzzle: &Puzzle, solved: &Solved) -> io::Result<()> {
    let Some((asked, subject)) = puzzle.question() else { return Ok(()) };
    let base = if puzzle.rules().base == 10 { "" } else { " in base 10" };
    let extreme = if asked == Asked::Maximize { "greatest" } else { "least" };
    let text = match (solved.values.as_deref(), &solved.best, &solved.best_so_far) {
        (Some([only]), ..) => format!("{subject} is {only}{base}."),
        (Some(values @ [_, _, ..]), ..) => {
            format!(
                "{subject} has {}{base}: {}.",
                counted(values.len(), "value"),
                values.join(", ")
            )
        }
        (_, Some(best), _) => format!("The {extreme} value of {subject} is {best}{base}."),
        (.., Some(best)) => format!("So far, the {extreme} value of {subject} is {best}{base}."),
        _ => return Ok(()),
    };
    let page = textwrap::Options::new(page_width()).break_words(false);
    writeln!(out, "{STRONG}{}{STRONG:#}", textwrap::fill(&text, page))
}

const CHECK: Help = Help {
    name: "check",
    about: "Mark an answer",
    examples: &[
        "alphametic check TO+GO=OUT --answer 21+81=102",
        "alphametic check TO+GO=OUT --answer 'T=2, O=1, G=8, U=0'",
        "alphametic check --batch answers.jsonl",
    ],
};

fn check(mut job: Job<Check>) -> Result<Exit, Failure> {
    let checked = job.run()?;
    job.print(&checked, |out| write_verdict(out, &checked.marking))
}

const EXPLAIN: Help = Help {
    name: "explain",
    about: "Solve a sum step by step, or give hints",
    examples: &[
        "alphametic explain SEND+MORE=MONEY",
        "alphametic explain SEND+MORE=MONEY --hint 1",
        "alphametic explain SEND+MORE=MONEY --given 'M=1, O=0, S=9' --hint 2",
    ],
};

fn explain(mut job: Job<Explain>) -> Result<Exit, Failure> {
    let explained = job.run()?;
    job.print(&explained, |out| {
        writeln!(out, "{}\n", job.subject.stacked())?;
        explained.preface.iter().try_for_each(|line| writeln!(out, "{FAINT}{line}{FAINT:#}"))?;
        if explained.status() == Status::Impossible && job.verb.given.is_some() {
            writeln!(out, "No solution has the given digits.")?;
        }
        writeln!(out)?;
        write_steps(out, &explained.steps)?;
        write_withheld(out, explained.withheld, "more step")
    })
}

fn write_steps(out: &mut dyn Write, steps: &[Step]) -> io::Result<()> {
    let width = steps.len().to_string().len();
    for (number, step) in (1..).zip(steps) {
        // A supposition hangs out from the steps that rest on it.
        let indent = "| ".repeat(step.depth - usize::from(step.supposes));
        let first = format!("{number:>width$}. {indent}");
        let later = format!("{:width$}  {indent}", "");
        let page = textwrap::Options::new(page_width().max(first.len() + 50));
        // An equation is not broken across lines.
        let glued = ["+", "-", "×", "="].iter().fold(step.text.clone(), |text, sign| {
            text.replace(&format!(" {sign} "), &format!("\u{A0}{sign}\u{A0}"))
        });
        let lines = textwrap::fill(&glued, page.initial_indent(&first).subsequent_indent(&later));
        writeln!(out, "{}", lines.replace('\u{A0}', " "))?;
        let margin = format!("{:width$}  {}", "", "| ".repeat(step.depth));
        for line in step.table.iter().flat_map(views::CaseTable::lines) {
            writeln!(out, "{margin}  {line}")?;
        }
        for line in step.picture.iter().flat_map(|picture| picture.lines()) {
            writeln!(out, "{margin}    {FAINT}{line}{FAINT:#}")?;
        }
    }
    Ok(())
}

const TRACE_EXAMPLES: &[&str] = &["alphametic trace SEND+MORE=MONEY --wrong-turns 1"];

const LABEL_EXAMPLES: &[&str] = &["alphametic label SEND+MORE=MONEY --given 'M=1, O=1, E=4'"];

const GRADE: Help = Help {
    name: "grade",
    about: "Say how hard a puzzle is, and why",
    examples: &["alphametic grade SEND+MORE=MONEY", "alphametic grade --batch sums.txt"],
};

const GENERATE: Help = Help {
    name: "generate",
    about: "Make puzzles with one solution from a list of words, or from random letters",
    examples: &[
        "alphametic generate -n 5 --grade easy --seed 7",
        "alphametic generate --words words.txt --addends 3",
        "alphametic generate --theme animals --include otter --solutions",
        "alphametic generate --doubly-true",
        "alphametic generate --random-letters --letters 8..10 -n 20",
    ],
};

const CREATE: Help = Help {
    name: "create",
    about: "Type a sum one word at a time, and solve it",
    examples: &["alphametic create --classic", "alphametic create < words.txt"],
};

options! {
    pub struct Create {
        /// How many words to add [default: all but the last]
        #[option(value = "K")]
        addends: Option<u32>,
        ..rules: RuleSpec,
        ..solve: Solve,
    }
}

fn create(settings: &Settings, common: &Common) -> Result<Exit, Failure> {
    let Create { addends, rules, solve: verb } = Create::read(settings)?;
    if addends.is_some_and(|addends| addends < 2) {
        return Err(InputError::new("a sum has two or more").about("addends").into());
    }
    let workspace = Workspace::new(settings, common);
    let mut draft = Draft::new(&rules.over(Default::default()))?;
    let mut lines = workspace.disk.lines("-", &Default::default())?;
    let (is_typed, wanted) =
        (io::stdin().is_terminal(), addends.map(|addends| addends as usize + 1));
    if is_typed && wanted.is_none() {
        output::tell(
            "Type the words to add and then the total, one a line. An empty line ends the sum.",
        );
    }
    let mut left_out = None;
    while Some(draft.words().len()) != wanted {
        let number = draft.words().len() + 1;
        if is_typed {
            let label =
                if Some(number) == wanted { "Total".to_owned() } else { format!("Word {number}") };
            let _ = write!(io::stderr(), "{label}: ");
        }
        let Some(line) = lines.read()? else { break };
        let added = match line.text().map(str::trim) {
            Ok("") if is_typed && wanted.is_none() && number > 3 => break,
            Ok("") => continue,
            word => word.and_then(|word| draft.add(word)),
        };
        match added.map_err(|error| spelled(&error)) {
            Err(fault) if is_typed => output::tell(format_args!("{fault}. Try another word.")),
            Err(fault) => {
                left_out.get_or_insert(line.number);
                output::warn(format_args!("line {}: {fault}; the word is left out", line.number))
            }
            Ok(()) => {}
        }
    }
    if let Some(wanted) = wanted.filter(|&wanted| draft.words().len() < wanted) {
        return Err(Failure::new(format!(
            "the input ended after {} of {wanted} words",
            draft.words().len()
        )));
    }
    let puzzle = draft.puzzle()?;
    // The sum that was meant may have had that word, and is not to be called impossible.
    if let Some(line) = left_out
        && puzzle.soundness(&workspace.budget) == Ok(Soundness::Unsolvable)
    {
        return Err(Failure::new(format!(
            "line {line} is no word, and the others make no true sum: correct it"
        )));
    }
    solve(Job { verb, look: (), subject: puzzle, workspace })
}
