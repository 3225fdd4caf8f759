//! Confinement by the kernel: Landlock for files, seccomp for what Landlock leaves out, and limits.

use std::collections::BTreeMap;
use std::error::Error;
use std::ffi::OsString;
use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, PathBeneath, Ruleset,
    RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError, RulesetStatus, Scope,
};
use rustix::fs::{FileType, Mode, OFlags};
use rustix::io::Errno;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule, TargetArch,
    sock_filter,
};

use super::{MOST_MEMORY, MOST_WRITTEN};

/// The newest Landlock that is asked for. An older kernel does what it can of it.
const LANDLOCK: ABI = ABI::V6;
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];
/// A program's own terminal, by both its names.
const TERMINAL: [&str; 2] = ["/dev/tty", "/proc/self/fd/0"];
/// The numbers of the x32 calls, which are the same calls again, begin here.
const FIRST_X32_CALL: u32 = 0x4000_0000;

/// System calls that are refused, since they reach past Landlock.
const REFUSED: &[i64] = &[
    // The network, and the services of this machine.
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    // The length, mode, owner and attributes of a file, by its name.
    libc::SYS_truncate,
    libc::SYS_openat2, // Its flags cannot be seen by the filter.
    libc::SYS_fchmodat,
    452, // fchmodat2
    libc::SYS_fchownat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    463, // setxattrat
    466, // removexattrat
    // Other processes, their shared memory and the user's keys.
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
];

/// Older forms of those, which later processors never had.
#[cfg(target_arch = "x86_64")]
const REFUSED_OLD: &[i64] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const REFUSED_OLD: &[i64] = &[];

/// Says why programs cannot be confined here, if they cannot.
pub(super) fn check_kernel() -> Result<(), &'static str> {
    TargetArch::try_from(std::env::consts::ARCH).map_err(|_| "this processor is not supported")?;
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let ruleset = required.handle_access(AccessFs::from_all(ABI::V1)).and_then(Ruleset::create);
    ruleset.map_err(|_| "the kernel has no Landlock, which Linux 5.13 brought")?;
    widest(ruleset_with).map(drop).map_err(|_| "the kernel refuses Landlock's rules")
}

/// Confines the calling thread and whatever it starts. The limits hold for the whole process.
///
/// Returns the paths of the rules, opened. On some file systems, such as WSL2's `/mnt/c`, a rule
/// holds only while its path is open. `limits_data` is for where memory cannot be watched: it also
/// counts what is mapped and never used, which is terabytes with AddressSanitizer.
pub(in crate::bots) fn confine_thread(
    readable: &[OsString],
    scratch: &Path,
    has_terminal: bool,
    limits_data: bool,
) -> io::Result<Vec<OwnedFd>> {
    let data = limits_data.then_some((Resource::Data, MOST_MEMORY));
    for (resource, most) in
        [(Resource::Fsize, MOST_WRITTEN), (Resource::Core, 0)].into_iter().chain(data)
    {
        let most = Some(getrlimit(resource).maximum.map_or(most, |hard| hard.min(most)));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    // Root keeps only its way past the permissions of files, which Landlock has the last word on.
    let kept = capabilities(None)?.effective & CapabilitySet::DAC_OVERRIDE;
    let inheritable = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable })?;
    let confined = restrict_files(readable, scratch, has_terminal)
        .and_then(|opened| restrict_calls().map(|()| opened));
    confined.map_err(|error| io::Error::other(format!("a program could not be confined: {error}")))
}

fn ruleset_with(scopes: BitFlags<Scope>) -> Result<RulesetCreated, RulesetError> {
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .handle_access(AccessNet::from_all(LANDLOCK))?;
    if scopes.is_empty() { ruleset } else { ruleset.scope(scopes)? }.create()
}

/// What `create` makes with the most scopes that it accepts. RHEL 9 claims the one for signals,
/// and refuses it.
fn widest<T, E>(create: impl Fn(BitFlags<Scope>) -> Result<T, E>) -> Result<T, E> {
    let all = Scope::from_all(LANDLOCK);
    create(all).or_else(|_| create(all & !Scope::Signal)).or_else(|_| create(BitFlags::EMPTY))
}

fn restrict_files(
    readable: &[OsString],
    scratch: &Path,
    has_terminal: bool,
) -> Result<Vec<OwnedFd>, Box<dyn Error>> {
    let everything = AccessFs::from_all(LANDLOCK);
    let devices = DEVICES.iter().chain(TERMINAL.iter().filter(|_| has_terminal));
    let rules = (readable.iter().map(|path| (Path::new(path), AccessFs::from_read(LANDLOCK))))
        .chain(devices.map(|path| (Path::new(path), everything)))
        .chain([(scratch, everything & !(AccessFs::MakeChar | AccessFs::MakeBlock))]);
    let (mut ruleset, mut opened) = (widest(ruleset_with)?, Vec::new());
    for (path, mut access) in rules {
        let Ok(file) = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) else {
            continue;
        };
        if FileType::from_raw_mode(rustix::fs::fstat(&file)?.st_mode) != FileType::Directory {
            access &= AccessFs::from_file(LANDLOCK);
        }
        ruleset = ruleset.add_rule(PathBeneath::new(&file, access))?;
        opened.push(file);
    }
    let is_denied = |path: &Path| {
        let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
        rustix::fs::open(path, flags, Mode::empty()).err() == Some(Errno::ACCESS)
    };
    let own: Vec<_> = readable.iter().map(Path::new).filter(|path| !is_denied(path)).collect();
    if ruleset.restrict_self()?.ruleset == RulesetStatus::NotEnforced {
        return Err("Landlock is not enforced".into());
    }
    // The program would fail for want of its own files, and that must not look like its fault.
    match own.into_iter().chain([scratch]).find(|path| is_denied(path)) {
        Some(path) => Err(format!("Landlock does not let it read {}", path.display()).into()),
        None => Ok(opened),
    }
}

fn restrict_calls() -> Result<(), Box<dyn Error>> {
    let when = |argument, width, test, value| {
        SeccompRule::new(vec![SeccompCondition::new(argument, width, test, value)?])
            .map(|rule| vec![rule])
    };
    // Any other kind of socket could send to a named one.
    let is_stream = |kind: &i32| [libc::SOCK_STREAM, libc::SOCK_SEQPACKET].contains(kind);
    let other_kinds = (0..16).filter(|kind| !is_stream(kind));
    let other_kinds = other_kinds.map(|kind| when(1, Dword, MaskedEq(0xf), kind as u64));
    // Before Linux 6.2, Landlock lets a file be emptied by opening it without asking to write.
    let empties = |flags| {
        let mask = MaskedEq((libc::O_TRUNC | libc::O_ACCMODE) as u64);
        let rule = |mode| when(flags, Dword, mask.clone(), (libc::O_TRUNC | mode) as u64);
        Ok::<_, Box<dyn Error>>([rule(libc::O_RDONLY)?, rule(libc::O_ACCMODE)?].concat())
    };
    let mut refused: BTreeMap<_, _> =
        REFUSED.iter().chain(REFUSED_OLD).map(|&call| (call, Vec::new())).collect();
    #[cfg(target_arch = "x86_64")]
    refused.insert(libc::SYS_open, empties(1)?);
    refused.extend([
        (libc::SYS_openat, empties(2)?),
        // The times of a file, by its name.
        (libc::SYS_utimensat, when(1, Qword, Ne, 0)?),
        (libc::SYS_socketpair, other_kinds.collect::<Result<Vec<_>, _>>()?.concat()),
        // A signal to every process, for kernels whose Landlock has no say in signals.
        (libc::SYS_kill, when(0, Dword, Eq, u32::MAX.into())?),
        // The limits of another process.
        (libc::SYS_prlimit64, when(0, Dword, Ne, 0)?),
    ]);
    // These would work on any file that is open for reading. `touch` and `cp` make them in good
    // faith, so they seem to succeed and do nothing.
    let ignored = BTreeMap::from([
        (libc::SYS_fchmod, Vec::new()),
        (libc::SYS_fchown, Vec::new()),
        (libc::SYS_utimensat, when(1, Qword, Eq, 0)?),
    ]);
    let processor = std::env::consts::ARCH.try_into()?;
    for (first, calls, error) in
        [(refused_by_number(), refused, libc::EPERM as u32), (Vec::new(), ignored, 0)]
    {
        let filter =
            SeccompFilter::new(calls, SeccompAction::Allow, SeccompAction::Errno(error), processor);
        seccompiler::apply_filter(&[first, BpfProgram::try_from(filter?)?].concat())?;
    }
    Ok(())
}

/// The start of a filter, for what `seccompiler` cannot say: a range of calls, and another error.
fn refused_by_number() -> BpfProgram {
    let step = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    let refuse = |test, number, error: i32| {
        [
            step(libc::BPF_JMP | test | libc::BPF_K, number, 1),
            step(libc::BPF_RET | libc::BPF_K, libc::SECCOMP_RET_ERRNO | error as u32, 0),
        ]
    };
    let mut program = vec![step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0)];
    program.extend(refuse(libc::BPF_JGE, FIRST_X32_CALL, libc::EPERM));
    // It would fill a disk between two looks at the scratch folder. Callers then write zeros.
    program.extend(refuse(libc::BPF_JEQ, libc::SYS_fallocate as u32, libc::EOPNOTSUPP));
    program
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_confined_reader_cannot_empty_a_file_even_without_landlock() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "marks").unwrap();
        // The filter holds for one thread.
        let open = || {
            restrict_calls().unwrap();
            rustix::fs::open(file.path(), OFlags::RDONLY | OFlags::TRUNC, Mode::empty()).err()
        };
        assert_eq!(std::thread::scope(|it| it.spawn(open).join().unwrap()), Some(Errno::PERM));
        assert_eq!(std::fs::read(&file).unwrap(), b"marks");
    }

    #[test]
    fn a_kernel_that_refuses_a_scope_keeps_the_others() {
        let without = |refused: BitFlags<Scope>| {
            widest(|scopes| if scopes.intersects(refused) { Err(()) } else { Ok(scopes) })
        };
        assert_eq!(without(BitFlags::EMPTY), Ok(Scope::Signal | Scope::AbstractUnixSocket));
        assert_eq!(without(Scope::Signal.into()), Ok(Scope::AbstractUnixSocket.into()));
        assert_eq!(without(Scope::from_all(LANDLOCK)), Ok(BitFlags::EMPTY));
    }
}
