//! Writing files that appear whole or not at all.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::terminal::failure::Failure;
use crate::terminal::output;

/// Writes to a file, or to standard output for `-`.
pub fn write(
    name: &str,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    if name == "-" {
        return Ok(output::print(fill)?);
    }
    replace(super::path_of(name), fill).map_err(|error| {
        let is_misplaced = error.kind() == io::ErrorKind::NotFound;
        let cause =
            if is_misplaced { "there is no such folder".into() } else { error.kind().to_string() };
        Failure::new(format!("cannot write {name}: {cause}"))
    })
}

/// Makes a write past the system's limit on a file's size an error, where it would end the program
/// and leave the unfinished file behind.
pub fn survive_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // A link is followed, and a device or a pipe cannot be replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&mut std::fs::OpenOptions::new().write(true).open(path)?);
    }
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    let mut out = BufWriter::new(file.as_file());
    fill(&mut out)?;
    out.into_inner()?.sync_all()?;
    old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
    file.persist(path).map(|_| ()).map_err(|error| error.error)
}
