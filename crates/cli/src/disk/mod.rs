//! Files and standard input. No file that a command writes may be one that it reads.

mod large;
mod lines;
mod names;
mod output;

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use riddlekit::InputError;
use riddlekit::encoding::{self, Decoded, FileError, FileOptions, LongText, Stored, TextStream};
use riddlekit::midend::Files;
use riddlekit::midend::options::Settings;
use same_file::Handle;

use self::large::LargeFile;
pub use self::lines::{Line, Lines};
pub use self::names::as_text;
use self::names::path_of;
pub use self::output::{survive_size_limit, write};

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
            (_, Some(size @ LongText::LEAST_BYTES..)) => {
                encoding::decode(LargeFile::new(name, size).whole()?, options, most_bytes)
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

    fn stored(&self, name: &str) -> Option<Box<dyn Stored>> {
        // Standard input and a named pipe can be opened only once.
        let data = std::fs::metadata(path_of(name)).ok().filter(|_| name != "-")?;
        if !data.is_file() || data.len() < LongText::LEAST_BYTES || self.shared.contains_key(name) {
            return None;
        }
        let (_, size) = self.open(name).ok()?;
        Some(Box::new(LargeFile::new(name, size?)))
    }

    fn label(&self, name: &str) -> String {
        if name == "-" { "standard input" } else { name }.to_owned()
    }
}
