//! The logins that belong to uids.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use crate::text::printable;

/// The printable login of each of `uids`, or else its number. This may take a while.
///
/// A process asks about each uid once, many at a time, and one question after another.
pub(super) fn look_up(uids: &[u32]) -> Vec<(u32, String)> {
    static KNOWN: Mutex<BTreeMap<u32, String>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let unknown: Vec<u32> = uids.iter().copied().filter(|uid| !known.contains_key(uid)).collect();
    let found = if unknown.is_empty() { Vec::new() } else { ask_system(&unknown) };
    let login = |&uid: &u32| {
        let name = found.iter().find(|(owner, name)| *owner == uid && !name.is_empty());
        let name = name.map_or_else(|| format!("uid {uid}"), |(_, name)| printable(name, 64));
        (uid, known.entry(uid).or_insert(name).clone())
    };
    uids.iter().map(login).collect()
}

/// By `getent`, since a static binary cannot see the users of LDAP.
#[cfg(not(target_vendor = "apple"))]
fn ask_system(uids: &[u32]) -> Vec<(u32, String)> {
    use std::io::Read;
    use std::process::{Command, Stdio};
    use std::time::Duration;

    // A directory that is down must not keep a player out of the lobby.
    let timeout = Duration::from_secs(2) + Duration::from_millis(100) * uids.len() as u32;
    let run = || {
        let mut command = Command::new("getent");
        command.arg("passwd").args(uids.iter().map(u32::to_string));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().ok()?;
        let (mut output, (sender, table)) = (child.stdout.take()?, std::sync::mpsc::channel());
        let _ = std::thread::Builder::new().spawn(move || {
            let mut bytes = Vec::new();
            output.read_to_end(&mut bytes).is_ok_and(|_| sender.send(bytes).is_ok())
        });
        let table = table.recv_timeout(timeout);
        let _ = child.kill().and_then(|()| child.wait());
        table.ok()
    };
    let entry = |line: &str| {
        let mut fields = line.split(':');
        let name = fields.next()?.to_owned();
        Some((fields.nth(1)?.parse().ok()?, name))
    };
    String::from_utf8_lossy(&run().unwrap_or_default()).lines().filter_map(entry).collect()
}

/// By the C library, since macOS has no `getent` and no static binaries.
#[cfg(target_vendor = "apple")]
fn ask_system(uids: &[u32]) -> Vec<(u32, String)> {
    let entry = |&uid: &u32| Some((uid, nix::unistd::User::from_uid(uid.into()).ok()??.name));
    uids.iter().filter_map(entry).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_uid_with_no_login_is_shown_as_its_number() {
        let found = super::look_up(&[3_999_999_999, 0]);
        assert_eq!(found, [(3_999_999_999, "uid 3999999999".into()), (0, "root".into())]);
    }
}
