//! A working as pictures: the network after each step. The styles of line differ, so that they can be
//! printed without colour.

use rustc_hash::FxHashMap;

use super::backdrop::{tree_alone, whole_network};
use super::figure::{Figure, Line, rectangle};
use super::geometry::{Area, Size};
use super::labels::{cost_at_route, cost_led_from_route};
use super::panels::{Panel, picture};
use super::space::Space;
use super::svg::{Drawing, document};
use super::{USUAL_ROOM, short, total};
use crate::InputError;
use crate::network::graph::Route;
use crate::network::{Method, Step, Working};

/// The room round a figure for the marks of its steps.
const BORDER: f64 = 6.0;

const STYLE: &str = "path{stroke-linecap:round}.open{stroke:#b5b5b5;stroke-width:1.2}\
    .taken{stroke:#2f6690;stroke-width:4}.new{stroke:#1b7f3b;stroke-width:7}\
    .cycle{stroke:#f6c9a0;stroke-width:13}.rejected{stroke:#b3261e;stroke-width:1.2;stroke-dasharray:2 5}\
    .refused{stroke:#b3261e;stroke-width:3;stroke-dasharray:7 6}.reached{fill:#a9d9b7}";

pub fn steps(working: &Working) -> Result<String, InputError> {
    let stage = Stage::new(working, USUAL_ROOM)?;
    let [left, top] = stage.bounds.low.map(|length| -length);
    let panel = |(number, step): (usize, &Step)| Panel {
        caption: caption(number, step),
        drawing: format!(
            "<g transform=\"translate({left:.1} {top:.1})\">{}</g>",
            stage.after(number)
        ),
    };
    let panels: Vec<Panel> = (1..).zip(&stage.steps).map(panel).collect();
    let title = format!("{}: total {}", working.title(), total(working.tree()));
    Ok(picture(&title, STYLE, "", stage.bounds.size(), &panels))
}

pub fn frames(working: &Working, room: Size) -> Result<Vec<Drawing>, InputError> {
    let stage = Stage::new(working, room)?;
    let frame = |count: usize| Drawing {
        left_out: stage.figure.left_out(),
        ..document(&working.title(), STYLE, &stage.after(count), &stage.bounds)
    };
    Ok((0..=stage.steps.len()).map(frame).collect())
}

fn caption(number: usize, step: &Step) -> Vec<String> {
    let route = format!("{} ({})", step.name(), short(&step.cost()));
    match step.cycle() {
        Some(cycle) => {
            vec![format!("{number}. Reject {route}"), format!("Cycle {}", cycle.join("–"))]
        }
        None => vec![format!("{number}. Take {route}")],
    }
}

/// The figure on which the steps are shown, where nothing moves from one to the next.
struct Stage<'a> {
    working: &'a Working,
    steps: Vec<Step<'a>>,
    figure: Figure<'a>,
    /// Whether the figure has every route from the start. Otherwise it has those of the tree, and any
    /// route shows only once it is dealt with.
    is_whole: bool,
    bounds: Area,
    space: Space,
    /// The index of each of the figure's lines, by its ends.
    lines: FxHashMap<(u32, u32), usize>,
    places_svg: String,
}

impl<'a> Stage<'a> {
    fn new(working: &'a Working, room: Size) -> Result<Self, InputError> {
        Working::check_drawn(working.tree().nodes(), working.steps().len())?;
        let whole = whole_network(&working.puzzle, room);
        let is_whole = whole.is_some();
        let figure = whole.unwrap_or_else(|| tree_alone(working.tree(), room));
        let bounds = figure.bounds().grown(BORDER);
        Ok(Self {
            working,
            steps: working.steps().collect(),
            is_whole,
            bounds,
            space: Space::of(&figure, bounds),
            lines: figure.lines.iter().map(|line| line.route.ends()).zip(0..).collect(),
            places_svg: figure.places_svg(),
            figure,
        })
    }

    fn line(&self, route: &Route) -> Option<&Line> {
        Some(&self.figure.lines[*self.lines.get(&route.ends())?])
    }

    fn line_svg(&self, route: Route, class: &str) -> String {
        self.figure.line_svg(self.line(&route).unwrap_or(&Line::straight(route)), class)
    }

    /// The picture after some number of steps.
    fn after(&self, count: usize) -> String {
        let done = &self.steps[..count];
        let is_done = |line: &&Line| done.iter().any(|step| step.turn.route == line.route);
        let mut svg = self.reached(done);
        let cycle = done.last().and_then(Step::cycle_places).unwrap_or_default();
        for line in cycle.windows(2).filter_map(|pair| self.line(&Route::new(pair[0], pair[1], 0)))
        {
            svg += &self.figure.line_svg(line, "cycle");
        }
        let lines = || self.figure.lines.iter().filter(|line| self.is_whole || is_done(line));
        svg.extend(
            lines().filter(|line| !is_done(line)).map(|line| self.figure.line_svg(line, "open")),
        );
        for (number, step) in (1..).zip(done) {
            let class = match (step.is_accepted(), number == count) {
                (true, false) => "taken",
                (true, true) => "new",
                (false, false) => "rejected",
                (false, true) => "refused",
            };
            svg += &self.line_svg(step.turn.route, class);
        }
        svg.extend(lines().filter_map(|line| Some(line.cost.as_ref()?.cost_svg())));
        if let Some(route) =
            done.last().map(|step| &step.turn.route).filter(|route| self.line(route).is_none())
        {
            let finders = [cost_at_route, cost_led_from_route];
            let cost = finders.into_iter().find_map(|find| find(&self.space, &self.figure, route));
            svg.extend(cost.map(|cost| cost.cost_svg()));
        }
        svg + &self.places_svg
    }

    /// For Prim's algorithm, a ring round each place that is in the tree.
    fn reached(&self, done: &[Step]) -> String {
        if self.working.method != Method::Prim {
            return String::new();
        }
        let mut places = vec![self.working.start];
        places.extend(done.iter().flat_map(|step| [step.turn.from, step.turn.to()]));
        places.sort_unstable();
        places.dedup();
        let ring = |place: u32| {
            rectangle("reached", &self.figure.spot(&self.figure.places[place as usize]).grown(4.0))
        };
        places.into_iter().map(ring).collect()
    }
}
