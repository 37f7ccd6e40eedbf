//! The route to the search of pegs.

use std::ops::ControlFlow;

use super::Solver;
use crate::base::budget::Meter;
use crate::board::pegs::{self, Game, Ordered, Pegs, Plan};
use crate::{Budget, Count, Limit, Want};

/// Tells whether this search suited the puzzle, and has filled in the solver's report.
pub fn settle(solver: &mut Solver, budget: &Budget) -> Result<bool, Limit> {
    let Some(pegs) = Pegs::new(solver.puzzle) else { return Ok(false) };
    let want = solver.options.want();
    let plan = if want == Want::First { Plan::FIRST } else { Plan::ANY };
    for game in pegs.games() {
        solver.depth = game.length - 1;
        let meter = Meter::new(budget);
        meter.check()?;
        let Some(line) = plan.solve(&game, &meter)? else { continue };
        solver.report.length = Some(game.length);
        if want == Want::First {
            let _ = solver.hand_over(pegs.moves(&line));
            return Ok(true);
        }
        let counted = pegs::count(&game, &meter.fresh());
        let counted = counted.map(|count| solver.report.count = Some(Count(count)));
        // Listing needs far less memory than counting.
        if want == Want::All && matches!(counted, Ok(()) | Err(Limit::Memory)) {
            list(solver, &pegs, &game, &meter)?;
        }
        return counted.map(|()| true);
    }
    solver.report.ground = Some(pegs.ground());
    Ok(true)
}

fn list(solver: &mut Solver, pegs: &Pegs, game: &Game, meter: &Meter) -> Result<(), Limit> {
    let mut room = solver.options.limit.unwrap_or(u64::MAX);
    if room == 0 {
        return Ok(());
    }
    Ordered::new(game, meter).list(u64::MAX, &mut |line| {
        room -= 1;
        solver.hand_over(pegs.moves(line))?;
        if room > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })
}
