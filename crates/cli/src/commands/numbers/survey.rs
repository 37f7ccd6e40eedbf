//! `riddlekit numbers survey`.

use std::io::{self, Write};

use riddlekit::midend::numbers::views::Figures;
use riddlekit::midend::numbers::{By, Survey};
use riddlekit::options;

use super::require_one_format;
use crate::run::entry::Help;
use crate::run::job::Job;
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::output::{STRONG, counted, grouped, share};

pub const SURVEY: Help = Help {
    name: "survey",
    about: "Count the solvable games among all that can be dealt",
    examples: &[
        "numbers survey",
        "numbers survey --rules countdown --by target",
        "numbers survey --pool 1..10 --by hand --csv",
    ],
};

options! {
    pub struct SurveyLook {
        /// Print only the table, as CSV [default table: by hand for one target, else by target]
        csv: bool,
    }
}

pub fn survey(mut job: Job<Survey, SurveyLook>) -> Result<Exit, Failure> {
    let (targets, is_csv) = (&job.subject.targets, job.look.csv);
    require_one_format(is_csv, job.workspace.common.json)?;
    let usual_table = if targets.start() == targets.end() { By::Hand } else { By::Target };
    job.verb.by = job.verb.by.or(is_csv.then_some(usual_table));
    let surveyed = job.run()?;
    let (whole, targets) = (&surveyed.whole, surveyed.whole.games / surveyed.whole.hands);
    let settled = surveyed.settled.as_ref().unwrap_or(whole);
    let exit = job.print(&surveyed, |out| {
        write_table(out, settled, targets, is_csv)?;
        let (hands, solvable) = (counted(settled.hands, "hand"), settled.solvable.unwrap_or(0));
        let all = match targets {
            _ if is_csv => return Ok(()),
            1 => hands,
            _ => format!(
                "{} ({hands} × {})",
                counted(settled.games, "game"),
                counted(targets, "target")
            ),
        };
        let share = share(solvable, settled.games);
        writeln!(out, "{STRONG}{}{STRONG:#} of {all} can be solved: {share}", grouped(solvable))
    });
    job.note((settled.hands < whole.hands).then(|| {
        format!(
            "this covers only the first {} of {}",
            grouped(settled.hands),
            counted(whole.hands, "hand")
        )
    }));
    exit
}

fn write_table(
    out: &mut dyn Write,
    figures: &Figures,
    targets: u64,
    is_csv: bool,
) -> io::Result<()> {
    let (title, games) = match figures {
        Figures { by_target: Some(_), .. } => ("target", figures.hands),
        Figures { by_hand: Some(_), .. } => ("hand", targets),
        _ => return Ok(()),
    };
    let rows = || {
        let spaced = |hand: &[i64]| hand.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
        let targets =
            figures.by_target.iter().flatten().map(|row| (row.target.to_string(), row.solvable));
        targets.chain(
            figures.by_hand.iter().flatten().map(move |row| (spaced(&row.numbers), row.solvable)),
        )
    };
    if is_csv {
        writeln!(out, "{title},solvable,games")?;
        return rows()
            .try_for_each(|(label, solvable)| writeln!(out, "{label},{solvable},{games}"));
    }
    let width = rows().map(|(label, _)| label.len()).fold(title.len(), usize::max);
    writeln!(out, "{STRONG}{title:>width$}  {:>11}  {:>7}{STRONG:#}", "solvable", "share")?;
    for (label, solvable) in rows() {
        writeln!(out, "{label:>width$}  {:>11}  {:>7}", grouped(solvable), share(solvable, games))?;
    }
    writeln!(out)
}
