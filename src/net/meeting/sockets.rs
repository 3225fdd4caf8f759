//! The sockets in the meeting folder, where anyone can name a file anything.

use std::os::fd::OwnedFd;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;
use std::{fs, io};

use rustix::fs::Mode;
use rustix::io::{Errno, FdFlags};
use rustix::net::{self, AddressFamily, SocketAddrUnix, SocketType};
use rustix::process::{geteuid, umask};

/// The longest name of a socket, so that every login can meet in a folder or none can.
const LONGEST_NAME: &str = "trebles-4294967295-0123456789abcdef";

/// Connections wait here while we are suspended.
const BACKLOG: i32 = 4096;

/// A younger socket may belong to a player who is just starting.
const STALE_AFTER: Duration = Duration::from_secs(60);

/// The sockets that this process has made and not yet removed.
static OURS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Someone's socket.
pub(super) struct PeerSocket {
    path: PathBuf,
    pub(super) owner: u32,
    pub(super) id: u64,
}

/// The uid that the others see as ours.
pub(super) fn own_uid() -> u32 {
    geteuid().as_raw()
}

/// Makes our socket, which anyone may connect to.
pub(super) fn listen(folder: &Path, id: u64) -> io::Result<(UnixListener, PathBuf)> {
    static UMASK: Mutex<()> = Mutex::new(());
    if SocketAddrUnix::new(folder.join(LONGEST_NAME)).is_err() {
        return Err(io::Error::other("its path is too long for a socket"));
    }
    let path = path_of(folder, own_uid(), id);
    let (socket, address) = (socket()?, SocketAddrUnix::new(&path)?);
    // The mode is set as the file is made: a later chmod could be led astray by a symbolic link.
    let _ = rustix::fs::fchmod(&socket, Mode::from_raw_mode(0o666));
    let alone = UMASK.lock();
    let mask = umask(Mode::empty());
    let bound = net::bind(&socket, &address);
    umask(mask);
    drop(alone);
    bound?;
    static CLEAN_UP: Once = Once::new();
    CLEAN_UP.call_once(|| crate::os::on_fatal_signal(remove_sockets));
    ours().push(path.clone());
    net::listen(&socket, BACKLOG).inspect_err(|_| remove(&path))?;
    Ok((socket.into(), path))
}

/// Removes a socket that [`listen`] made.
pub(super) fn remove(path: &Path) {
    let _ = fs::remove_file(path);
    ours().retain(|own| own != path);
}

/// Removes all of them, for a process that is about to die of a signal.
fn remove_sockets() {
    ours().drain(..).for_each(|path| drop(fs::remove_file(path)));
}

fn ours() -> MutexGuard<'static, Vec<PathBuf>> {
    OURS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The sockets in `folder`.
pub(super) fn all(folder: &Path) -> impl Iterator<Item = PeerSocket> {
    fs::read_dir(folder).into_iter().flatten().map_while(Result::ok).filter_map(|entry| {
        let name = entry.file_name();
        let (owner, id) = name.to_str()?.strip_prefix("trebles-")?.split_once('-')?;
        PeerSocket::find(folder, owner.parse().ok()?, u64::from_str_radix(id, 16).ok()?)
    })
}

/// `folder` as it may be shown.
pub(super) fn shown(folder: &Path) -> String {
    crate::text::printable(&folder.to_string_lossy(), 200)
}

/// Says why `folder` cannot be used.
pub(super) fn unusable(folder: &Path, error: &io::Error) -> String {
    let cause = error.to_string();
    let cause = cause.split(" (os error").next().unwrap_or_default().to_lowercase();
    format!("cannot meet in {}: {cause}; TREBLES_MEET names the folder", shown(folder))
}

fn path_of(folder: &Path, owner: u32, id: u64) -> PathBuf {
    folder.join(format!("trebles-{owner}-{id:016x}"))
}

impl PeerSocket {
    /// The one with this name, if it is a true socket and no link, and is named after its owner.
    pub(super) fn find(folder: &Path, owner: u32, id: u64) -> Option<Self> {
        let path = path_of(folder, owner, id);
        let facts = fs::symlink_metadata(&path).ok()?;
        (facts.file_type().is_socket() && facts.uid() == owner).then_some(Self { path, owner, id })
    }

    /// Connects without blocking, if the owner is who listens. Removes a stale socket of ours.
    pub(super) fn connect(&self) -> Option<UnixStream> {
        let socket = socket().ok()?;
        let connected = net::connect(&socket, &SocketAddrUnix::new(&self.path).ok()?);
        if connected == Err(Errno::CONNREFUSED) && self.owner == own_uid() {
            let age = fs::symlink_metadata(&self.path).ok()?.modified().ok()?.elapsed().ok()?;
            if age > STALE_AFTER {
                let _ = fs::remove_file(&self.path);
            }
        }
        connected.ok()?;
        Some(socket.into()).filter(|stream| peer_uid(stream) == Some(self.owner))
    }
}

fn socket() -> io::Result<OwnedFd> {
    let socket = net::socket(AddressFamily::UNIX, SocketType::STREAM, None)?;
    rustix::io::fcntl_setfd(&socket, FdFlags::CLOEXEC)?;
    rustix::io::ioctl_fionbio(&socket, true)?;
    Ok(socket)
}

/// Who is at the other end, on the word of the kernel.
#[cfg(any(target_os = "linux", target_os = "android"))]
pub(super) fn peer_uid(stream: &UnixStream) -> Option<u32> {
    use nix::sys::socket::{getsockopt, sockopt::PeerCredentials};
    getsockopt(stream, PeerCredentials).ok().map(|peer| peer.uid())
}

/// Who is at the other end, on the word of the kernel.
#[cfg(not(any(target_os = "linux", target_os = "android")))]
pub(super) fn peer_uid(stream: &UnixStream) -> Option<u32> {
    nix::unistd::getpeereid(stream).ok().map(|(uid, _)| uid.as_raw())
}
