//! Confinement by the kernel: Landlock for files, seccomp for what Landlock leaves out, and limits.

use std::collections::BTreeMap;
use std::error::Error;
use std::ffi::OsString;
use std::io;
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetStatus, Scope, path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule, TargetArch,
};

use super::MOST_MEMORY;

/// The newest Landlock that is asked for. An older kernel does what it can of it.
const LANDLOCK: ABI = ABI::V6;
const LARGEST_FILE: u64 = 64 << 20;
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

/// System calls that are refused, since they reach past Landlock.
const REFUSED: &[i64] = &[
    // The network, and the services of this machine.
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    // The length, mode, owner and attributes of a file, by its name.
    libc::SYS_truncate,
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
    ruleset.map(drop).map_err(|_| "the kernel has no Landlock, which Linux 5.13 brought")
}

/// Confines the calling thread and whatever it starts. The limits hold for the whole process.
pub(in crate::bots) fn confine_thread(readable: &[OsString], scratch: &Path) -> io::Result<()> {
    // A limit on address space would stop a JVM from starting, so the limit is on data.
    for (resource, most) in
        [(Resource::Data, MOST_MEMORY), (Resource::Fsize, LARGEST_FILE), (Resource::Core, 0)]
    {
        let most = Some(getrlimit(resource).maximum.map_or(most, |hard| hard.min(most)));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    // Root keeps only its way past the permissions of files, which Landlock has the last word on.
    let kept = capabilities(None)?.effective & CapabilitySet::DAC_OVERRIDE;
    let inheritable = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable })?;
    let confined = restrict_files(readable, scratch).and_then(|()| restrict_calls());
    confined.map_err(|error| io::Error::other(format!("a program could not be confined: {error}")))
}

fn restrict_files(readable: &[OsString], scratch: &Path) -> Result<(), Box<dyn Error>> {
    let everything = AccessFs::from_all(LANDLOCK);
    let devices = AccessFs::MakeChar | AccessFs::MakeBlock;
    let status = Ruleset::default()
        .handle_access(everything)?
        .handle_access(AccessNet::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(LANDLOCK)))?
        .add_rules(path_beneath_rules(DEVICES, everything))?
        .add_rules(path_beneath_rules([scratch], everything & !devices))?
        .restrict_self()?;
    match status.ruleset {
        RulesetStatus::NotEnforced => Err("Landlock is not enforced".into()),
        _ => Ok(()),
    }
}

fn restrict_calls() -> Result<(), Box<dyn Error>> {
    let when = |argument, width, test, value| {
        SeccompRule::new(vec![SeccompCondition::new(argument, width, test, value)?])
            .map(|rule| vec![rule])
    };
    let mut refused: BTreeMap<_, _> =
        REFUSED.iter().chain(REFUSED_OLD).map(|&call| (call, Vec::new())).collect();
    refused.extend([
        // The times of a file, by its name.
        (libc::SYS_utimensat, when(1, Qword, Ne, 0)?),
        // A datagram socket could send to any named socket.
        (libc::SYS_socketpair, when(1, Dword, MaskedEq(0xf), libc::SOCK_DGRAM as u64)?),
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
    for (calls, error) in [(refused, libc::EPERM as u32), (ignored, 0)] {
        let filter =
            SeccompFilter::new(calls, SeccompAction::Allow, SeccompAction::Errno(error), processor);
        seccompiler::apply_filter(&BpfProgram::try_from(filter?)?)?;
    }
    Ok(())
}
