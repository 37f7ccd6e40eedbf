//! Seeded random puzzles, and a plain breadth-first search that shares nothing with the engine.

use std::collections::{BTreeMap, HashMap, HashSet};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// One character a place: `#`, `0`, a piece, or in a goal `?`.
pub type Cells = Vec<u8>;

pub struct Rule {
    pieces: Vec<u8>,
    steps: Vec<(i32, i32)>,
    /// For a jump, what it may pass over and whether it captures that.
    jump: Option<(Vec<u8>, bool)>,
}

pub struct Plain {
    columns: usize,
    pub start: Cells,
    goal: Result<Cells, usize>,
    rules: Vec<Rule>,
}

impl Plain {
    pub fn random(seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut below = move |bound: usize| random.next_u32() as usize % bound;
        // The wide boards need two words and more, and have few pieces.
        let (rows, columns) =
            [(1, 6), (1, 8), (2, 3), (2, 4), (3, 3), (3, 3), (1, 11), (5, 8), (3, 45)][below(9)];
        let (size, kinds) = (rows * columns, 1 + below(3));
        let mut start = vec![b'0'; size];
        (0..below(3)).for_each(|_| start[below(size)] = b'#');
        let is_tiles = size <= 8 && below(4) == 0;
        for index in 0..if size > 20 {
            2
        } else if is_tiles {
            size - 1
        } else {
            2 + below(size)
        } {
            start[if is_tiles { index } else { below(size) }] =
                b'a' + if is_tiles { index } else { below(kinds) } as u8;
        }
        let mut present: Vec<u8> = start.iter().copied().filter(u8::is_ascii_lowercase).collect();
        present.sort();
        present.dedup();
        let is_reversible = below(2) == 0;
        let rule = |_| {
            let mut some =
                || -> Vec<u8> { present.iter().copied().filter(|_| below(5) > 0).collect() };
            let (pieces, over) = (some(), some());
            let mut steps: Vec<_> = (0..2)
                .map(|_| [(0, 1), (0, -1), (0, 1), (1, 0), (-1, 0), (1, 1), (1, -2)][below(7)])
                .collect();
            if is_reversible || below(2) == 0 {
                steps.extend(steps.clone().iter().map(|(down, right)| (-down, -right)));
            }
            Rule {
                pieces,
                steps,
                jump: (below(2) == 0).then(|| (over, !is_reversible && below(2) == 0)),
            }
        };
        let rules = (0..1 + seed % 3).map(rule).collect();
        let mut plain = Self { columns, goal: Ok(start.clone()), start, rules };
        let mut goal = plain.start.clone();
        for _ in 0..below(40) {
            let next: Vec<Cells> = plain.moves(&goal).into_values().collect();
            goal = next.get(below(next.len().max(1))).cloned().unwrap_or(goal);
        }
        let cells: Vec<usize> = (0..size).filter(|&place| goal[place] != b'#').collect();
        match below(8) {
            0 | 1 => goal.swap(cells[below(cells.len())], cells[below(cells.len())]),
            2 => (0..3).for_each(|_| goal[cells[below(cells.len())]] = b'?'),
            _ => {}
        }
        plain.goal =
            if below(8) == 0 { Err(pieces(&goal).saturating_sub(below(2))) } else { Ok(goal) };
        plain
    }

    /// A puzzle with reversible moves, whose goal is its start turned round, with or without `a`
    /// and `b` swapped. Its rules may or may not treat those two alike.
    pub fn symmetric(seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut below = move |bound: usize| random.next_u32() as usize % bound;
        let (rows, columns) = [(1, 7), (1, 8), (1, 11), (2, 4), (3, 3), (2, 5)][below(6)];
        let swapped = |piece: u8| match piece {
            b'a' => b'b',
            b'b' => b'a',
            other => other,
        };
        let (size, is_folded) = (rows * columns, below(2) == 0);
        let mut start = vec![b'0'; size];
        for place in 0..size / 2 {
            start[place] = b"aaabb0#"[below(if rows == 1 { 6 } else { 7 })];
            start[size - 1 - place] = match start[place] {
                piece if is_folded || piece == b'#' => swapped(piece),
                _ => b"abc0"[below(if size < 10 { 4 } else { 2 })],
            };
        }
        let goal = start.iter().rev().copied();
        let goal = if below(5) == 0 { goal.map(swapped).collect() } else { goal.collect() };
        let present: Vec<u8> = (b'a'..=b'c').filter(|piece| start.contains(piece)).collect();
        let rule = |index: usize| {
            let mut some = || present.iter().copied().filter(|_| below(8) > 0).collect::<Vec<_>>();
            let (pieces, over) = (some(), some());
            let (down, right) = if rows == 1 { (0, 1) } else { [(1, 0), (1, 1), (1, 2)][below(3)] };
            let steps = vec![(0, 1), (0, -1), (down, right), (-down, -right)];
            Rule { pieces, steps, jump: (index == 1).then_some((over, false)) }
        };
        let rules = (0..1 + usize::from(!seed.is_multiple_of(4))).map(rule).collect();
        Self { columns, start, goal: Ok(goal), rules }
    }

    pub fn list(&self, cells: &[u8]) -> String {
        let row = |row: &[u8]| {
            row.iter().map(|&it| char::from(it).to_string()).collect::<Vec<_>>().join(",")
        };
        format!("[{}]", cells.chunks(self.columns).map(row).collect::<Vec<_>>().join("/"))
    }

    pub fn toml(&self) -> String {
        let names = |kinds: &[u8]| {
            format!("{:?}", kinds.iter().map(|&it| char::from(it).to_string()).collect::<Vec<_>>())
        };
        let mut text = format!("version = 1\nstart = '{}'\n", self.list(&self.start));
        text += &self.goal.as_ref().map_or_else(
            |left| format!("pieces_left = {left}\n"),
            |goal| format!("goal = '{}'\n", self.list(goal)),
        );
        for Rule { pieces, steps, jump } in &self.rules {
            text += &jump.as_ref().map_or("[[slide]]\n".into(), |(over, captures)| {
                format!("[[jump]]\nover = {}\ncapture = {captures}\n", names(over))
            });
            let steps: Vec<_> = steps.iter().map(|&(down, right)| [down, right]).collect();
            text += &format!("pieces = {}\ndirections = {steps:?}\n", names(pieces));
        }
        text
    }

    pub fn is_goal(&self, cells: &[u8]) -> bool {
        match &self.goal {
            Ok(goal) => {
                goal.iter().zip(cells).all(|(wanted, held)| *wanted == b'?' || wanted == held)
            }
            Err(left) => pieces(cells) == *left,
        }
    }

    /// The results of the legal moves, by their cells' numbers.
    pub fn moves(&self, cells: &[u8]) -> BTreeMap<(usize, usize), Cells> {
        let (columns, mut moves) = (self.columns as i32, BTreeMap::new());
        let number = |place: usize| cells[..=place].iter().filter(|&&it| it != b'#').count();
        for (from, rule) in
            (0..cells.len()).flat_map(|from| self.rules.iter().map(move |rule| (from, rule)))
        {
            for (down, right) in rule.steps.iter().filter(|_| rule.pieces.contains(&cells[from])) {
                let place = |times: i32| {
                    let (row, column) = (
                        from as i32 / columns + times * down,
                        from as i32 % columns + times * right,
                    );
                    usize::try_from(row * columns + column)
                        .ok()
                        .filter(|&it| (0..columns).contains(&column) && it < cells.len())
                };
                let Some(to) =
                    place(1 + i32::from(rule.jump.is_some())).filter(|&to| cells[to] == b'0')
                else {
                    continue;
                };
                let (mut next, over) = (cells.to_vec(), place(1).unwrap());
                next.swap(from, to);
                match &rule.jump {
                    Some((hurdles, _)) if !hurdles.contains(&cells[over]) => continue,
                    Some((_, true)) => next[over] = b'0',
                    _ => {}
                }
                moves.insert((number(from), number(to)), next);
            }
        }
        moves
    }

    /// The positions at each distance, with the number of shortest ways to each.
    pub fn layers(&self, start: &Cells) -> Vec<HashMap<Cells, u128>> {
        let (mut layers, mut seen) =
            (vec![HashMap::from([(start.clone(), 1)])], HashSet::from([start.clone()]));
        loop {
            let mut next = HashMap::<Cells, u128>::new();
            for (cells, ways) in layers.last().unwrap() {
                for after in self.moves(cells).into_values().filter(|it| !seen.contains(it)) {
                    let count = next.entry(after).or_default();
                    *count = count.saturating_add(*ways);
                }
            }
            if next.is_empty() {
                return layers;
            }
            seen.extend(next.keys().cloned());
            layers.push(next);
        }
    }

    /// The first few ways through the layers to the goal in the last, in order.
    pub fn solutions(
        &self,
        layers: &[HashMap<Cells, u128>],
        most: usize,
    ) -> Vec<Vec<(usize, usize)>> {
        let mut tails: HashMap<&Cells, Vec<Vec<(usize, usize)>>> = layers
            .last()
            .unwrap()
            .keys()
            .filter(|cells| self.is_goal(cells))
            .map(|cells| (cells, vec![vec![]]))
            .collect();
        for layer in layers.iter().rev().skip(1) {
            let onward = |cells: &Cells| -> Vec<_> {
                let join = |(step, next)| {
                    tails
                        .get(&next)
                        .into_iter()
                        .flatten()
                        .map(move |tail| [&[step], &tail[..]].concat())
                };
                self.moves(cells).into_iter().flat_map(join).take(most).collect()
            };
            tails = layer.keys().map(|cells| (cells, onward(cells))).collect();
        }
        tails.into_values().next().unwrap()
    }
}

fn pieces(cells: &[u8]) -> usize {
    cells.iter().filter(|it| it.is_ascii_lowercase()).count()
}
