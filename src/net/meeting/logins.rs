//! The login that belongs to a uid.

use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use crate::text::printable;

/// A directory service that is down must not keep a player out of the lobby.
const WAIT_TIMEOUT: Duration = Duration::from_secs(2);

/// The printable login of `uid`, or its number. This may take a while.
pub(super) fn login(uid: u32) -> String {
    let local = fs::read("/etc/passwd").ok().and_then(|table| find(&table, uid));
    let name = local.or_else(|| {
        let (sender, answer) = mpsc::channel();
        thread::Builder::new().spawn(move || sender.send(ask_directory(uid))).ok()?;
        answer.recv_timeout(WAIT_TIMEOUT).ok()?
    });
    name.filter(|name| !name.is_empty()).map_or_else(|| unknown(uid), |name| printable(&name, 64))
}

/// What stands for a login that cannot be found.
pub(super) fn unknown(uid: u32) -> String {
    format!("uid {uid}")
}

/// A static binary cannot see LDAP users by itself, and macOS has no `getent`.
fn ask_directory(uid: u32) -> Option<String> {
    let run = |program: &str, option: &str| {
        let mut command = Command::new(program);
        let output = command.args([option, &uid.to_string()]).stdin(Stdio::null()).output().ok()?;
        output.status.success().then_some(output.stdout)
    };
    let from_id = || Some(String::from_utf8_lossy(&run("id", "-un")?).trim().to_owned());
    run("getent", "passwd").and_then(|table| find(&table, uid)).or_else(from_id)
}

fn find(table: &[u8], uid: u32) -> Option<String> {
    String::from_utf8_lossy(table).lines().find_map(|line| {
        let mut fields = line.split(':');
        let name = fields.next()?;
        (fields.nth(1)?.parse() == Ok(uid)).then(|| name.to_owned())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_login_is_found_by_its_uid_alone() {
        let table = b"# note\nada:x:1000:7::/:\n\xff\ngrace:x:7:1000::/:\n";
        assert_eq!(
            [7, 1000, 70].map(|uid| find(table, uid)),
            [Some("grace".into()), Some("ada".into()), None]
        );
        assert_eq!(login(3_999_999_999), "uid 3999999999");
    }
}
