//! Symmetries of a puzzle: its board mirrored or turned, and its pieces renamed, with the same moves.

use super::space::bits_for;
use crate::board::Position;
use crate::board::links::Link;
use crate::board::rules::Symbol;

/// A key is mapped in chunks of at most this many bits, so that the tables stay in the nearest cache.
const MOST_CHUNK_BITS: u32 = 8;

/// Where each cell goes, and what each symbol becomes.
struct Mapping {
    cells: Vec<usize>,
    /// `None` for a kind that is not on the board.
    symbols: Vec<Option<Symbol>>,
}

impl Mapping {
    /// The renaming with which `cells` takes the first position of each pair to the second, if there
    /// is one and it takes every move to a move.
    fn new(start: &Position, cells: &[usize], pairs: &[[&[Symbol]; 2]]) -> Option<Self> {
        let mut symbols = vec![None; start.board.kinds.len() + 1];
        symbols[0] = Some(0);
        for [from, to] in pairs {
            for (&symbol, &cell) in from.iter().zip(cells) {
                if *symbols[usize::from(symbol)].get_or_insert(to[cell]) != to[cell] {
                    return None;
                }
            }
        }
        // Both positions of a pair have the same kinds, so no two kinds got the same name.
        let mapping = Self { cells: cells.to_vec(), symbols };
        start.board.links.all.iter().all(|link| mapping.keeps(start, link)).then_some(mapping)
    }

    fn keeps(&self, start: &Position, link: &Link) -> bool {
        let links = &start.board.links;
        let renames = |set: usize, image: usize| {
            self.symbols.iter().zip(&links.sets[set]).all(|(renamed, &is_member)| {
                renamed.is_none_or(|symbol| links.sets[image][usize::from(symbol)] == is_member)
            })
        };
        links.from(self.cells[link.from]).iter().any(|image| {
            image.to == self.cells[link.to]
                && image.over == link.over.map(|cell| self.cells[cell])
                && renames(link.movers, image.movers)
                && renames(link.hurdles, image.hurdles)
        })
    }
}

/// A symmetry, as it acts on keys of one word.
pub struct Symmetry {
    chunk_bits: u32,
    /// For each chunk of a key, the image of each value that it may have.
    images: Vec<[u64; 1 << MOST_CHUNK_BITS]>,
}

impl Symmetry {
    fn new(mapping: &Mapping, bits: u32) -> Self {
        let chunk_cells = MOST_CHUNK_BITS / bits;
        let table = |cells: &[usize]| {
            std::array::from_fn(|value| {
                let image = |(index, &cell): (u32, &usize)| {
                    let symbol = value >> (index * bits) & ((1 << bits) - 1);
                    let renamed = mapping.symbols.get(symbol).copied().flatten().unwrap_or(0);
                    u64::from(renamed) << (cell as u32 * bits)
                };
                (0..).zip(cells).map(image).sum()
            })
        };
        let images = mapping.cells.chunks(chunk_cells as usize).map(table).collect();
        Self { chunk_bits: chunk_cells * bits, images }
    }

    #[inline(always)]
    pub fn image(&self, [mut key]: [u64; 1]) -> [u64; 1] {
        let mask = ((1u32 << self.chunk_bits) - 1) as u8;
        let mut image = 0;
        for table in &self.images {
            image |= table[usize::from(key as u8 & mask)];
            key >>= self.chunk_bits;
        }
        [image]
    }
}

/// The symmetries of a puzzle in which the goal looks like the start, as when two sides swap places.
pub struct Symmetries {
    /// Takes the goal to the start.
    pub reversal: Symmetry,
    /// Keeps both the start and the goal, and is its own inverse.
    pub fold: Option<Symmetry>,
}

impl Symmetries {
    /// The goal must hold the pieces of the start, and a position must fit in one word.
    pub fn find(start: &Position, goal: &[Symbol]) -> Option<Self> {
        let bits = bits_for(start);
        if bits > MOST_CHUNK_BITS {
            return None;
        }
        let readings = start.board.grid.readings(start.board.rules.is_slanted);
        let origin: &[Symbol] = &start.cells;
        let reversal =
            readings.iter().find_map(|cells| Mapping::new(start, cells, &[[goal, origin]]))?;
        // The first reading moves no cell. The cells of the start settle the renaming, so that too
        // is its own inverse if they are.
        let fold = readings[1..]
            .iter()
            .filter(|cells| (0..cells.len()).all(|cell| cells[cells[cell]] == cell))
            .find_map(|cells| Mapping::new(start, cells, &[[origin, origin], [goal, goal]]));
        Some(Self {
            reversal: Symmetry::new(&reversal, bits),
            fold: fold.map(|fold| Symmetry::new(&fold, bits)),
        })
    }
}
