//! Kruskal's or Prim's algorithm, with all that the page shows at each step.

use riddlekit::midend::network::MethodSpec;
use riddlekit::midend::{Context, Error};
use riddlekit::network::{self, Matrix, Method, Puzzle, Step, Working};
use riddlekit::views;

use super::Picture;

views! {
    pub struct ShownWorking {
        pub title: String,
        pub rule: String,
        /// Where Prim's algorithm starts, and where it could.
        pub start: Option<String>,
        pub starts: Vec<String>,
        pub steps: Vec<ShownStep>,
        /// The routes that are left when Kruskal's algorithm has finished, if there are few in all.
        pub unneeded: Vec<String>,
        /// The start, and then each step.
        pub pictures: Vec<Picture>,
        pub matrix: Option<ShownMatrix>,
    }

    pub struct ShownStep {
        pub route: String,
        pub cost: String,
        pub accepted: bool,
        pub sentence: String,
        /// That of the tree so far.
        pub total: String,
    }

    /// As [`network::Matrix`].
    pub struct ShownMatrix {
        pub places: Vec<String>,
        pub entries: Vec<Vec<String>>,
        pub order: Vec<Joining>,
    }

    /// A place that joins the tree.
    pub struct Joining {
        pub row: usize,
        /// The column of the entry that is ringed.
        pub column: Option<usize>,
        /// The step at which it joins.
        pub step: usize,
    }
}

/// The working that is asked for, if any. One that is too large to draw gives way to the tree.
pub fn shown(
    wanted: &MethodSpec,
    puzzle: &Puzzle,
    room: [f64; 2],
    context: &mut Context,
) -> Result<Option<ShownWorking>, Error> {
    let Some(method) = wanted.method.or(puzzle.options().method) else { return Ok(None) };
    let places = || puzzle.network().places();
    let mut too_large = |why: &str| {
        context.notes.warnings.push(format!("{why}, so only the tree is shown"));
        Ok(None)
    };
    if let Err(error) = Working::check_drawn(places().len(), 0) {
        return too_large(error.message());
    }
    // The form keeps its start while the method or the network changes.
    let start = wanted
        .start
        .clone()
        .filter(|start| method == Method::Prim && places().any(|place| place == start.0));
    let puzzle = MethodSpec { method: Some(method), start }.apply(puzzle)?;
    let working = network::working(&puzzle, context.budget)?;
    working.status.is_solved()?;
    let pictures = match working.drawings(room) {
        Ok(drawings) => drawings.into_iter().map(Picture::from).collect(),
        Err(error) => return too_large(error.message()),
    };
    let step = |(number, step): (usize, Step)| ShownStep {
        route: step.name(),
        cost: step.cost().rounded(),
        accepted: step.is_accepted(),
        sentence: step.sentence(),
        total: working.total_after(number).rounded(),
    };
    let steps: Vec<ShownStep> = (1..).zip(working.steps()).map(step).collect();
    Ok(Some(ShownWorking {
        title: working.title(),
        rule: working.rule(),
        start: working.start().map(str::to_owned),
        starts: places().map(str::to_owned).collect(),
        unneeded: working.sorted().into_iter().flatten().skip(steps.len()).collect(),
        steps,
        pictures,
        matrix: working
            .suits_matrix()
            .then(|| working.matrix())
            .transpose()?
            .map(ShownMatrix::from),
    }))
}

impl From<Matrix<'_>> for ShownMatrix {
    fn from(matrix: Matrix) -> Self {
        let mut step = 0;
        let joining = |&(row, column): &(usize, Option<usize>)| {
            step += usize::from(column.is_some());
            Joining { row, column, step }
        };
        Self {
            places: matrix.places.iter().copied().map(str::to_owned).collect(),
            order: matrix.order.iter().map(joining).collect(),
            entries: matrix.entries,
        }
    }
}
