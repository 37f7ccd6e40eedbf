//! The command's own readers, without the searches behind them.

use std::io::Cursor;
use std::ops::ControlFlow;

use riddlekit::Budget;
use riddlekit::encoding::TextStream;
use riddlekit::midend::options::{Options, Settings};
use riddlekit::midend::sets::{FullReward, Record, ResultColumns};
use riddlekit::midend::{self, Context, NoFiles, Spec, Verb, alphametic, board, network, numbers};

use crate::commands::audit::rows;
use crate::disk::{Line, Lines};
use crate::run::line::LineReader;

fn lines(file: &[u8]) -> Option<Lines> {
    let text = TextStream::new(Cursor::new(file.to_vec()), &Default::default()).ok()?;
    Some(Lines::new("the input".into(), None, text))
}

fn budget() -> Budget {
    Budget::default().with_memory(64 << 20)
}

/// What a verb has against a line.
fn fault<V: Verb>(line: &Line) -> Option<String> {
    let read = || {
        let (description, defaults) = (midend::describe::<V>(), Settings::default());
        let settings =
            LineReader::new(&description, &defaults).read(line.text()?, &mut Default::default())?;
        let (spec, _) = <(V::Spec, V)>::read(&settings)?;
        spec.resolve(&mut Context::new(&NoFiles, &budget()))
    };
    read().err().map(|error| error.to_string())
}

/// The number of each line of a batch, with what a verb of each family has against it.
pub fn batch(file: &[u8]) -> Vec<(u64, Vec<String>)> {
    let Some(mut lines) = lines(file) else { return Vec::new() };
    let verbs = [
        fault::<numbers::Check>,
        fault::<alphametic::Solve>,
        fault::<board::Check>,
        fault::<network::Solve>,
    ];
    let faults = |line: Line| (line.number, verbs.iter().filter_map(|verb| verb(&line)).collect());
    std::iter::from_fn(|| lines.read_filled().ok()?).map(faults).collect()
}

/// The number of each row of a set, with its puzzle's id or its fault.
pub fn audit(file: &[u8]) -> Vec<(u64, Result<String, String>)> {
    let (mut found, budget) = (Vec::new(), budget());
    let Some(mut lines) = lines(file) else { return found };
    let results = ResultColumns { answers: Some("answer"), rewards: Some("reward") };
    let _ = rows::read(&mut lines, results, &mut |number, mut record| {
        if let Some(cell) = record.as_mut().ok().and_then(Record::take_reward) {
            assert!(FullReward::default().read(&cell).ok().flatten().is_none_or(f64::is_finite));
        }
        let mut context = Context::new(&NoFiles, &budget);
        let entry = record
            .map_err(midend::Error::from)
            .and_then(|row| row.entry(number, &Settings::default(), &mut context));
        found.push((
            number,
            entry.map(|entry| entry.puzzle.id()).map_err(|error| error.to_string()),
        ));
        ControlFlow::Continue(())
    });
    found
}
