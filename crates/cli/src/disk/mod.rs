//! Files and standard input. No file that a command writes may be one that it reads.

mod lines;
mod names;
mod output;

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;
use riddlekit::InputError;
use riddlekit::encoding::{self, Decoded, FileError, FileOptions, TextStream};
use riddlekit::midend::Files;
use riddlekit::midend::options::Settings;
use same_file::Handle;

pub use self::lines::{Line, Lines};
pub use self::names::as_text;
use self::names::path_of;
pub use self::output::{survive_size_limit, write};

/// A smaller file is read on one thread.
const LEAST_SHARED_BYTES: u64 = 16 << 20;

pub struct Disk {
    outputs: Vec<Handle>,
    has_opened_stdin: AtomicBool,
    /// The files that every line of a batch may need, once they have been read.
    shared: HashMap<String, OnceLock<Decoded>>,
}

impl Disk {
    /// For a command that writes these files, and standard output.
    pub fn writing(outputs: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        // Opening a named pipe would wait for its other end.
        let is_file =
            |name: &str| std::fs::metadata(path_of(name)).is_ok_and(|data| data.is_file());
        let files = outputs.into_iter().filter(|name| is_file(name.as_ref()));
        let outputs =
            files.map(|name| Handle::from_path(path_of(name.as_ref()))).chain([Handle::stdout()]);
        Self {
            outputs: outputs.flatten().collect(),
            has_opened_stdin: false.into(),
            shared: HashMap::new(),
        }
    }

    /// For a batch, which reads the files of its defaults only once.
    pub fn sharing(defaults: &Settings) -> Self {
        let names =
            ["file", "tree"].into_iter().filter_map(|option| defaults.get(option)?.text().ok());
        let shared = names.map(|name| (name.into_owned(), OnceLock::new())).collect();
        Self { shared, ..Self::writing(None::<&str>) }
    }

    /// The bytes of a file, and its size if that is the size of its text.
    fn open(&self, name: &str) -> Result<(Box<dyn Read>, Option<u64>), FileError> {
        let refusal = |message| FileError::Invalid(InputError::new(message));
        let is_output = |handle: Handle| {
            handle.as_file().metadata().is_ok_and(|data| data.is_file())
                && self.outputs.contains(&handle)
        };
        let overwritten =
            || refusal("it is also the output, and would be lost: write to another file");
        if name == "-" {
            return match self.has_opened_stdin.swap(true, Relaxed) {
                true => Err(refusal("it can be read only once: give a file")),
                false if Handle::stdin().is_ok_and(is_output) => Err(overwritten()),
                false => Ok((Box::new(io::stdin()), None)),
            };
        }
        let file = File::open(path_of(name))?;
        if file.try_clone().and_then(Handle::from_file).is_ok_and(is_output) {
            return Err(overwritten());
        }
        let size = file.metadata().ok().filter(|data| data.is_file()).map(|data| data.len());
        let mut file = BufReader::new(file);
        let is_packed = encoding::is_packed(file.fill_buf()?);
        Ok((Box::new(file), size.filter(|_| !is_packed)))
    }

    /// A file that is read as it comes.
    pub fn lines(&self, name: &str, options: &FileOptions) -> Result<Lines, InputError> {
        let label = self.label(name);
        let opened = self
            .open(name)
            .and_then(|(source, size)| Ok((TextStream::new(source, options)?, size)));
        let (text, size) = opened.map_err(|error| error.in_file(&label))?;
        Ok(Lines::new(label, size, text))
    }

    fn read_whole(
        &self,
        name: &str,
        options: &FileOptions,
        most_bytes: usize,
    ) -> Result<Decoded, FileError> {
        match self.open(name)? {
            (_, Some(size)) if size > most_bytes as u64 => Err(FileError::TooLong),
            (_, Some(size @ LEAST_SHARED_BYTES..)) => {
                encoding::decode(read_on_all_threads(name, size as usize)?, options, most_bytes)
            }
            (source, _) => encoding::read(source, options, most_bytes),
        }
    }
}

impl Files for Disk {
    fn read(
        &self,
        name: &str,
        options: &FileOptions,
        most_bytes: usize,
    ) -> Result<Decoded, FileError> {
        if let Some(file) = self.shared.get(name).and_then(OnceLock::get) {
            return Ok(file.clone());
        }
        let file = self.read_whole(name, options, most_bytes)?;
        Ok(match self.shared.get(name) {
            Some(kept) => kept.get_or_init(|| file).clone(),
            None => file,
        })
    }

    fn label(&self, name: &str) -> String {
        if name == "-" { "standard input" } else { name }.to_owned()
    }
}

/// Most of the time of reading a large file goes on fresh memory, which threads can share.
fn read_on_all_threads(name: &str, size: usize) -> io::Result<Vec<u8>> {
    const PIECE: usize = 4 << 20;
    let mut bytes = vec![0; size];
    bytes.par_chunks_mut(PIECE).enumerate().try_for_each(|(index, piece)| {
        let mut file = File::open(path_of(name))?;
        file.seek(SeekFrom::Start((index * PIECE) as u64))?;
        file.read_exact(piece)
    })?;
    Ok(bytes)
}
