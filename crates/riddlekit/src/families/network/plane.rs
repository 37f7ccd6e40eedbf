//! Putting an exercise's places on a page, so that its routes can be told apart. All is in integers,
//! and so the same on any platform.

use crate::base::random::Random;

/// Across and down from the top left corner.
pub type Spot = [i32; 2];

pub const MOST_PLACES: usize = 26;

/// No route is shorter, which leaves room for its cost between two places.
const LEAST_LENGTH: i64 = 90;

/// No route comes nearer to a place that it does not touch.
const CLEARANCE: i64 = 55;

/// Each place is the one of this many random spots that is farthest from the others.
const CANDIDATES: usize = 12;

const MOST_TRIES: usize = 100;

/// How far apart the columns and the rows of the lattice are, on which a network is arranged.
const PITCH: Spot = [140, 120];

/// What a crossing and a route through a place cost, in squared length.
const CROSSING: i64 = 300_000;
const GRAZE: i64 = 4_000_000;

/// An arrangement is the best of this many, from different beginnings.
const BEGINNINGS: usize = 8;

/// Spots from left to right, and at least `routes` pairs of them to choose from. Those do not
/// cross, unless there are too many for that.
pub fn scatter(places: usize, routes: usize, random: &mut Random) -> (Vec<Spot>, Vec<(u8, u8)>) {
    let tries = if routes <= 3 * places { MOST_TRIES } else { 0 };
    let mut plans = (0..tries).map(|_| {
        let spots = spread(places, random);
        let pairs = uncrossed(&spots);
        (spots, pairs)
    });
    plans.find(|(_, pairs)| pairs.len() >= routes).unwrap_or_else(|| (ring(places), pairs(places)))
}

/// Spots for a network that has none. Places trade spots on a lattice of triangles for as long as that
/// makes the routes shorter and clearer. If some route still runs through a place, they form a ring.
pub fn arrange(places: usize, routes: &[(u32, u32)]) -> Vec<Spot> {
    if routes.len() > 3 * places {
        return ring(places);
    }
    let side = places.isqrt() as i32 + 2;
    let spot =
        |cell: i32| [(2 * (cell % side) + cell / side % 2) * PITCH[0] / 2, cell / side * PITCH[1]];
    let mut random = Random::new(0);
    let attempt = |_| {
        let mut spots: Vec<Spot> = (0..side * side).map(spot).collect();
        random.shuffle(&mut spots);
        let mut least = clutter(&spots[..places], routes, i64::MAX);
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) {
            for place in 0..places {
                for other in place + 1..spots.len() {
                    spots.swap(place, other);
                    let now = clutter(&spots[..places], routes, least);
                    if now < least {
                        least = now;
                        has_improved = true;
                    } else {
                        spots.swap(place, other);
                    }
                }
            }
        }
        spots.truncate(places);
        (least, spots)
    };
    let (_, spots) = (0..BEGINNINGS).map(attempt).min().unwrap_or_default();
    let is_grazed = |&(from, to): &(u32, u32)| {
        spots.iter().any(|&spot| grazes([spots[from as usize], spots[to as usize]], spot))
    };
    if routes.iter().any(is_grazed) {
        return ring(places);
    }
    let corner = [0, 1].map(|axis| spots.iter().map(|spot| spot[axis]).min().unwrap_or(0));
    spots.iter().map(|[x, y]| [x - corner[0], y - corner[1]]).collect()
}

/// How hard a drawing is to read. It stops counting at `enough`.
fn clutter(spots: &[Spot], routes: &[(u32, u32)], enough: i64) -> i64 {
    let lines = routes.iter().map(|&(from, to)| [spots[from as usize], spots[to as usize]]);
    let mut sum: i64 = lines.clone().map(|[a, b]| squared_length(a, b)).sum();
    for (index, line) in lines.clone().enumerate() {
        if sum >= enough {
            break;
        }
        sum += GRAZE * spots.iter().filter(|&&spot| grazes(line, spot)).count() as i64;
        sum +=
            CROSSING * lines.clone().take(index).filter(|&other| cross(line, other)).count() as i64;
    }
    sum
}

fn pairs(places: usize) -> Vec<(u8, u8)> {
    (0..places as u8).flat_map(|to| (0..to).map(move |from| (from, to))).collect()
}

fn spread(places: usize, random: &mut Random) -> Vec<Spot> {
    let (side, mut spots) = ((17_000 * places).isqrt(), Vec::<Spot>::new());
    for _ in 0..places {
        let candidates =
            (0..CANDIDATES).map(|_| [side, side * 5 / 6].map(|length| random.below(length) as i32));
        let room = |&spot: &Spot| spots.iter().map(|&other| squared_length(spot, other)).min();
        spots.extend(candidates.max_by_key(room));
    }
    spots.sort_unstable();
    spots
}

fn ring(places: usize) -> Vec<Spot> {
    let radius = 25.0 * places.max(6) as f64;
    let spot = |place| {
        let angle = std::f64::consts::TAU * place as f64 / places as f64;
        [libm::sin(angle), -libm::cos(angle)].map(|share| (radius * (1.0 + share)).round() as i32)
    };
    (0..places).map(spot).collect()
}

/// The shortest routes that keep clear of each other and of the places, or none if two places crowd.
fn uncrossed(spots: &[Spot]) -> Vec<(u8, u8)> {
    let ends = |(from, to): (u8, u8)| (spots[usize::from(from)], spots[usize::from(to)]);
    let (mut pairs, mut kept) = (pairs(spots.len()), Vec::new());
    pairs.sort_by_key(|&pair| squared_length(ends(pair).0, ends(pair).1));
    for pair in pairs {
        let (a, b) = ends(pair);
        if squared_length(a, b) < LEAST_LENGTH.pow(2) {
            return Vec::new();
        }
        let crosses = |&other: &(u8, u8)| cross([a, b], ends(other).into());
        if !kept.iter().any(crosses) && !spots.iter().any(|&spot| grazes([a, b], spot)) {
            kept.push(pair);
        }
    }
    kept
}

fn cross([a, b]: [Spot; 2], [c, d]: [Spot; 2]) -> bool {
    turn(a, b, c).signum() * turn(a, b, d).signum() < 0
        && turn(c, d, a).signum() * turn(c, d, b).signum() < 0
}

/// Whether a route comes too near to a place that is not one of its ends.
fn grazes([a, b]: [Spot; 2], spot: Spot) -> bool {
    let length = squared_length(a, b);
    let is_beside = squared_length(a, spot).max(squared_length(b, spot)) < length;
    is_beside && turn(a, b, spot).pow(2) < CLEARANCE.pow(2) * length
}

fn squared_length(a: Spot, b: Spot) -> i64 {
    i64::from(a[0] - b[0]).pow(2) + i64::from(a[1] - b[1]).pow(2)
}

/// Twice the area of a triangle, with a sign for the way round.
fn turn(a: Spot, b: Spot, c: Spot) -> i64 {
    i64::from(b[0] - a[0]) * i64::from(c[1] - a[1])
        - i64::from(b[1] - a[1]) * i64::from(c[0] - a[0])
}
