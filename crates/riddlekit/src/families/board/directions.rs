//! Steps across a grid, and their names.

/// Rows down and columns right.
pub type Direction = (i32, i32);

pub const UP: Direction = (-1, 0);
pub const DOWN: Direction = (1, 0);
pub const LEFT: Direction = (0, -1);
pub const RIGHT: Direction = (0, 1);
pub const ORTHOGONAL: [Direction; 4] = [UP, LEFT, RIGHT, DOWN];
pub const KNIGHT: [Direction; 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

type Named = (&'static str, &'static [Direction]);

const SQUARE: [Named; 11] = [
    ("left", &[LEFT]),
    ("right", &[RIGHT]),
    ("up", &[(-1, 0)]),
    ("down", &[(1, 0)]),
    ("up-left", &[(-1, -1)]),
    ("up-right", &[(-1, 1)]),
    ("down-left", &[(1, -1)]),
    ("down-right", &[(1, 1)]),
    ("orthogonal", &ORTHOGONAL),
    ("diagonal", &[(-1, -1), (-1, 1), (1, -1), (1, 1)]),
    ("knight", &KNIGHT),
];

/// The names follow the drawing, in which the cell straight up a column is up and to the right.
const SLANTED: [Named; 8] = [
    ("left", &[LEFT]),
    ("right", &[RIGHT]),
    ("up-left", &[(-1, -1)]),
    ("up-right", &[(-1, 0)]),
    ("down-left", &[(1, 0)]),
    ("down-right", &[(1, 1)]),
    ("diagonal", &[(-1, -1), (-1, 0), (1, 0), (1, 1)]),
    ("hexagonal", &[(-1, -1), (-1, 0), LEFT, RIGHT, (1, 0), (1, 1)]),
];

/// Every name with its steps: single steps first, and then the groups from the smallest.
pub fn named(is_slanted: bool) -> &'static [Named] {
    if is_slanted { &SLANTED } else { &SQUARE }
}

pub fn by_name(name: &str, is_slanted: bool) -> Option<&'static [Direction]> {
    named(is_slanted).iter().find(|(known, _)| *known == name).map(|(_, steps)| *steps)
}

/// The names that cover the most of some steps, and the steps that have none. `is_used` picks among
/// the names.
pub fn names(
    steps: &[Direction],
    is_slanted: bool,
    is_used: impl Fn(&str) -> bool,
) -> (Vec<&'static str>, Vec<Direction>) {
    let mut rest = steps.to_vec();
    let mut names = Vec::new();
    for (name, group) in named(is_slanted).iter().rev().filter(|(name, _)| is_used(name)) {
        if group.iter().all(|step| rest.contains(step)) {
            rest.retain(|step| !group.contains(step));
            names.push(*name);
        }
    }
    names.reverse();
    (names, rest)
}
