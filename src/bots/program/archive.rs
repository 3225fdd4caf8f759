//! Unpacking a zip file that anybody may have made.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;
use zip::result::ZipError;

use super::work::is_clutter;

/// How much more may be unpacked.
#[derive(Clone, Copy, Debug)]
pub(in crate::bots) struct Room {
    bytes: u64,
    files: usize,
    /// What there was at first, in words.
    limit: &'static str,
}

impl Room {
    /// For the zip file of a class.
    pub(in crate::bots) const CLASS: Self =
        Self { bytes: 1000 << 20, files: 100_000, limit: "1,000 MiB or 100,000 files" };
    /// For all the files of one student.
    pub(super) const STUDENT: Self =
        Self { bytes: 100 << 20, files: 10_000, limit: "100 MiB or 10,000 files" };

    /// Takes the room for so many files, with so many bytes in all.
    pub(super) fn take(&mut self, files: usize, bytes: u64) -> io::Result<()> {
        let left = self.files.checked_sub(files).zip(self.bytes.checked_sub(bytes));
        let too_large = format!("it holds more than {}", self.limit);
        (self.files, self.bytes) =
            left.ok_or(io::Error::new(ErrorKind::FileTooLarge, too_large))?;
        Ok(())
    }
}

/// Whether `file` has the name of a zip file.
pub(in crate::bots) fn is_zip(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

/// Unpacks the zip `file` into `folder`, or nothing if there is no `room` for all of it.
///
/// It makes no links, so nothing can be written elsewhere. Returns the names that were left out
/// because they lead out of the folder, or cannot be names here.
pub(in crate::bots) fn unpack(
    file: &Path,
    folder: &Path,
    room: &mut Room,
) -> io::Result<Vec<String>> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(file)?)).map_err(explained)?;
    let (mut wanted, mut left_out, mut bytes) = (Vec::new(), Vec::new(), 0_u64);
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(explained)?;
        // Many tools write UTF-8 and do not say so.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.to_owned(),
            Err(_) => entry.name().map_err(explained)?.into_owned(),
        };
        match enclosed(&name).filter(|_| !entry.is_symlink()) {
            Some(path) if path.iter().any(|part| is_clutter(part) && part != "node_modules") => {}
            Some(path) => {
                bytes = bytes.saturating_add(entry.size());
                wanted.push((index, name, folder.join(path)));
            }
            None => left_out.push(name),
        }
    }
    room.take(wanted.len(), bytes)?;
    fs::create_dir_all(folder)?;
    for (index, name, path) in wanted {
        let entry = archive.by_index(index).map_err(explained)?;
        let (size, is_executable) = (entry.size(), entry.unix_mode().unwrap_or(0) & 0o100 != 0);
        let made = match name.ends_with(['/', '\\']) {
            true => fs::create_dir_all(&path).map(|()| None),
            false => create(&path, is_executable).map(Some),
        };
        match made {
            // The stated size was what counted. Reading past it also checks the checksum.
            Ok(Some(mut file)) => {
                if io::copy(&mut entry.take(size + 1), &mut file)? > size {
                    return Err(io::Error::other("it holds more than it says"));
                }
            }
            Ok(None) => {}
            Err(error) if error.kind() == ErrorKind::StorageFull => return Err(error),
            Err(_) => left_out.push(name),
        }
    }
    Ok(left_out)
}

/// Makes a file, and the folders above it.
pub(super) fn create(path: &Path, is_executable: bool) -> io::Result<File> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        if is_executable { 0o700 } else { 0o600 },
    );
    #[cfg(not(unix))]
    let _ = is_executable;
    options.write(true).create(true).truncate(true).open(path)
}

/// The path that `name` stands for, unless it could lead out of the folder.
fn enclosed(name: &str) -> Option<PathBuf> {
    let path = PathBuf::from(name.replace('\\', "/"));
    let parts = || path.components().filter(|part| *part != Component::CurDir);
    parts().all(|part| matches!(part, Component::Normal(_))).then(|| parts().collect())
}

fn explained(error: ZipError) -> io::Error {
    match error {
        ZipError::Io(error) => error,
        ZipError::InvalidArchive(_) => io::Error::other("it is damaged, or no zip file"),
        other => io::Error::other(other.to_string()),
    }
}

#[cfg(test)]
pub(in crate::bots) mod tests {
    use std::io::{Cursor, Write};

    use zip::write::{SimpleFileOptions, ZipWriter};

    use super::*;

    /// A zip file that holds these files.
    pub(in crate::bots) fn packed(files: &[(&str, &[u8])]) -> Vec<u8> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, data) in files {
            writer.start_file(*name, SimpleFileOptions::default()).unwrap();
            writer.write_all(data).unwrap();
        }
        writer.finish().unwrap().into_inner()
    }

    #[test]
    fn nothing_is_written_outside_the_folder() {
        let root = tempfile::tempdir().unwrap();
        let at = |path: &str| root.path().join(path);
        let absolute = at("absolute").display().to_string();
        let names = ["../up", r"a\..\..\up", &absolute, "link/through", r"lab\game.py"];
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        writer.add_symlink("link", "..", SimpleFileOptions::default()).unwrap();
        for name in names {
            writer.start_file(name, SimpleFileOptions::default()).unwrap();
        }
        fs::write(at("a.zip"), writer.finish().unwrap().into_inner()).unwrap();

        let left_out = unpack(&at("a.zip"), &at("out"), &mut Room::CLASS.clone()).unwrap();
        assert_eq!(left_out, ["link", names[0], names[1], names[2]]);
        assert!(at("out/link/through").is_file() && at("out/lab/game.py").is_file());
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 2);
    }

    #[test]
    fn one_that_understates_a_size_is_refused() {
        let (root, mut bytes) = (tempfile::tempdir().unwrap(), packed(&[("a", &[0; 600])]));
        let listed = memchr::memmem::rfind(&bytes, b"PK\x01\x02").unwrap();
        bytes[listed + 24..listed + 28].copy_from_slice(&10_u32.to_le_bytes());
        let zip = root.path().join("a.zip");
        fs::write(&zip, bytes).unwrap();
        assert!(unpack(&zip, &root.path().join("out"), &mut Room::CLASS.clone()).is_err());
    }

    #[test]
    fn one_that_is_too_large_is_refused_before_anything_is_written() {
        let root = tempfile::tempdir().unwrap();
        let (zip, out) = (root.path().join("a.zip"), root.path().join("out"));
        fs::write(&zip, packed(&[("a", &[0; 600]), ("b", &[0; 600]), ("venv/c", &[0; 9000])]))
            .unwrap();
        for (bytes, files, fits) in [(1199, 2, false), (1200, 1, false), (1200, 2, true)] {
            let unpacked = unpack(&zip, &out, &mut Room { bytes, files, limit: "" });
            assert_eq!((unpacked.is_ok(), out.exists()), (fits, fits));
        }
    }
}
