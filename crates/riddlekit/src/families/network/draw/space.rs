//! What a picture holds so far, in a grid, so that the room for a label is found in constant time.

use rustc_hash::FxHashMap;

use super::figure::{Figure, Label};
use super::geometry::{Area, Segment, along, length};
use crate::network::graph::Route;

const CELL: f64 = 16.0;

/// A cell with this many things counts as full, and takes no more.
const MOST_IN_CELL: usize = 32;

/// The least gap between a label and anything else.
const CLEARANCE: f64 = 2.0;

#[derive(Clone, Copy)]
enum Obstacle {
    Place(Area),
    Label(Area),
    Route(Segment, Route),
    Leader(Segment),
}

pub struct Space {
    /// No label may reach outside it.
    limits: Area,
    cells: FxHashMap<[i32; 2], Vec<Obstacle>>,
}

fn cells_of(area: &Area) -> impl Iterator<Item = [i32; 2]> + use<> {
    let [[left, top], [right, bottom]] =
        [area.low, area.high].map(|corner| corner.map(|length| (length / CELL).floor() as i32));
    (top..=bottom).flat_map(move |row| (left..=right).map(move |column| [column, row]))
}

fn cells_along(segment: Segment) -> Vec<[i32; 2]> {
    let pieces = (length(segment) / CELL).ceil().max(1.0) as usize;
    let point = |index: usize| Area::at(along(segment, index as f64 / pieces as f64));
    let piece = |index: usize| cells_of(&Area::holding([point(index), point(index + 1)]));
    let mut cells: Vec<_> = (0..pieces).flat_map(piece).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

impl Space {
    pub fn of(figure: &Figure, limits: Area) -> Self {
        let mut space = Self { limits, cells: FxHashMap::default() };
        let mut spots: Vec<Area> = figure.places.iter().map(|place| figure.spot(place)).collect();
        // A box with no name yet covers nothing, and dots at one position count once.
        spots.retain(|spot| spot.low != spot.high);
        spots.sort_by_key(|spot| spot.low.map(f64::to_bits));
        spots.dedup_by_key(|spot| [spot.low, spot.high]);
        spots.into_iter().for_each(|spot| space.add(cells_of(&spot), Obstacle::Place(spot)));
        for line in &figure.lines {
            for corners in figure.course(line).windows(2).filter(|pair| pair[0] != pair[1]) {
                let segment = [corners[0], corners[1]];
                space.add(cells_along(segment), Obstacle::Route(segment, line.route));
            }
        }
        figure.labels().for_each(|label| space.add_label(label));
        space
    }

    fn add(&mut self, cells: impl IntoIterator<Item = [i32; 2]>, obstacle: Obstacle) {
        for cell in cells {
            let held = self.cells.entry(cell).or_default();
            if held.len() < MOST_IN_CELL {
                held.push(obstacle);
            }
        }
    }

    pub fn add_label(&mut self, label: &Label) {
        self.add(cells_of(&label.area), Obstacle::Label(label.area));
        if let Some(leader) = label.leader {
            self.add(cells_along(leader), Obstacle::Leader(leader));
        }
    }

    fn is_clear(&self, area: &Area, is_in_the_way: impl Fn(&Obstacle) -> bool) -> bool {
        let mut held = cells_of(area).filter_map(|cell| self.cells.get(&cell));
        held.all(|held| held.len() < MOST_IN_CELL && !held.iter().any(&is_in_the_way))
    }

    /// Whether a label may stand there. It may cover only the routes that `is_own` picks.
    pub fn has_room(&self, label: &Label, is_own: impl Fn(&Route) -> bool) -> bool {
        let area = label.area.grown(CLEARANCE);
        let is_in_the_way = |obstacle: &Obstacle| match obstacle {
            Obstacle::Place(other) | Obstacle::Label(other) => area.overlaps(other),
            Obstacle::Route(segment, route) => !is_own(route) && area.is_crossed_by(*segment),
            Obstacle::Leader(segment) => area.is_crossed_by(*segment),
        };
        self.limits.contains(label.area.low)
            && self.limits.contains(label.area.high)
            && self.is_clear(&area, is_in_the_way)
            && label.leader.is_none_or(|leader| self.lets_through(leader))
    }

    /// Whether a leader passes through no label, and no place but the one that it starts at.
    fn lets_through(&self, leader: Segment) -> bool {
        self.is_clear(&Area::holding(leader.map(Area::at)), |obstacle| match obstacle {
            Obstacle::Place(area) if area.contains(leader[0]) => false,
            Obstacle::Place(area) | Obstacle::Label(area) => area.grown(1.0).is_crossed_by(leader),
            Obstacle::Route(..) | Obstacle::Leader(_) => false,
        })
    }
}
