//! A file that is large enough for all threads to read.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;

use rayon::prelude::*;
use riddlekit::encoding::Stored;

use super::names::path_of;

pub struct LargeFile {
    path: PathBuf,
    size: u64,
}

impl LargeFile {
    pub fn new(name: &str, size: u64) -> Self {
        Self { path: path_of(name).to_owned(), size }
    }

    /// Most of the time of this goes on fresh memory, which threads can share.
    pub fn whole(&self) -> io::Result<Vec<u8>> {
        const PIECE: usize = 4 << 20;
        let mut bytes = vec![0; self.size as usize];
        let pieces = bytes.par_chunks_mut(PIECE).enumerate();
        pieces.try_for_each(|(index, piece)| self.read_at((index * PIECE) as u64, piece))?;
        Ok(bytes)
    }
}

impl Stored for LargeFile {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        // Each read has a handle of its own, since threads would share the position of one.
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(buffer)
    }
}
