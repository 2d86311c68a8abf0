//! Writes an output. A file is replaced only once all has gone well.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use super::streams::is_standard;
use crate::Error;

pub struct Destination {
    name: PathBuf,
    sink: Sink,
    /// Why the file's contents must not change. Writing the same ones again loses nothing.
    refusal: Option<String>,
}

pub enum Sink {
    /// An ordinary file, at this real path.
    File(PathBuf),
    /// Opening these again would write over what they hold.
    Stdout,
    Stderr,
    /// A device, a pipe or another open descriptor.
    Stream,
}

/// New contents for a file. On Linux they have no name until they are committed, so that a run
/// which is killed leaves nothing behind.
pub struct Staged<'a> {
    name: &'a Path,
    /// `None` if there is nothing left to do, as for a stream.
    replacement: Option<AtomicWriteFile>,
}

/// `None` unless it is an ordinary file, since opening a pipe would wait for its other end.
pub fn identify(path: &Path) -> Option<Handle> {
    (!is_standard(path) && path.is_file()).then(|| Handle::from_path(path).ok()).flatten()
}

impl Destination {
    pub fn new(name: &Path, sink: Sink, refusal: Option<String>) -> Self {
        Self { name: name.into(), sink, refusal }
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Whether a second write takes the place of the first, and does not follow it.
    pub fn is_replaceable(&self) -> bool {
        matches!(self.sink, Sink::File(_))
    }

    pub fn write(&self, contents: &[u8]) -> Result<(), Error> {
        self.stage(|out| out.write_all(contents))?.commit()
    }

    pub fn stage(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Staged<'_>, Error> {
        if let Some(refusal) = &self.refusal {
            let mut contents = Vec::new();
            let held = write(&mut contents).and_then(|()| fs::read(&self.name));
            return match held.map_err(Error::file(self.name.display()))? == contents {
                true => Ok(Staged { name: &self.name, replacement: None }),
                false => Err(Error::Usage(refusal.clone())),
            };
        }
        let send = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(1 << 16, out);
            match write(&mut out).and_then(|()| out.flush()) {
                // A reader that has seen enough, as `head` has, is no error.
                Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
                other => other,
            }
        };
        let staged = match &self.sink {
            Sink::File(path) => AtomicWriteFile::open(path)
                .and_then(|mut file| send(&mut file).map(|()| Some(file))),
            Sink::Stdout => send(&mut io::stdout()).map(|()| None),
            Sink::Stderr => send(&mut io::stderr()).map(|()| None),
            Sink::Stream => File::options()
                .append(true)
                .open(&self.name)
                .and_then(|mut file| send(&mut file).map(|()| None)),
        };
        Ok(Staged {
            name: &self.name,
            replacement: staged.map_err(Error::file(self.name.display()))?,
        })
    }
}

impl Sink {
    /// What `name` stands for, if it can be written.
    pub fn of(name: &Path) -> io::Result<Self> {
        let existing = identify(name);
        let is = |stream: io::Result<Handle>| existing.is_some() && existing == stream.ok();
        if is_standard(name) || is(Handle::stdout()) {
            return Ok(Self::Stdout);
        } else if is(Handle::stderr()) {
            return Ok(Self::Stderr);
        }
        let folder = std::path::absolute(name)?.parent().map(Path::canonicalize).transpose()?;
        let is_descriptor = folder.is_some() && folder == Path::new("/dev/fd").canonicalize().ok();
        let path = match fs::metadata(name) {
            Ok(existing) if existing.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(existing) if is_descriptor || !existing.is_file() => return Ok(Self::Stream),
            Ok(existing) => {
                ensure_writable(name, &existing)?;
                // Through a link, it is the file that is replaced and not the link.
                name.canonicalize()?
            }
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cause),
            Err(cause) if name.to_string_lossy().ends_with(std::path::is_separator) => {
                return Err(cause);
            }
            Err(cause) => {
                folder.zip(name.file_name()).map(|(at, own)| at.join(own)).ok_or(cause)?
            }
        };
        AtomicWriteFile::open(&path)?.discard()?;
        Ok(Self::File(path))
    }
}

/// Replacing a file needs only the right to write its folder, so the file's own is asked for here.
fn ensure_writable(name: &Path, metadata: &fs::Metadata) -> io::Result<()> {
    if metadata.permissions().readonly() {
        let cause = "the file is read-only; make it writable, or give the output another name";
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
    }
    File::options().write(true).open(name).map(drop)
}

impl Staged<'_> {
    pub fn commit(self) -> Result<(), Error> {
        self.replacement
            .map_or(Ok(()), AtomicWriteFile::commit)
            .map_err(Error::file(self.name.display()))
    }
}
