//! `trebles relay`: a hub on standard input and output, whose events and orders are lines of JSON.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use super::failure::Failure;
use super::meeting::{Hub, HubEvent};
use crate::text::printable;

/// The relay's first line, which may follow a shell's start-up text, and ends in its version.
pub(super) const MARKER: &str = "trebles-relay\t";
pub(super) const VERSION: &str = "2";
/// The start of the line that says why the folder cannot be used.
pub(super) const FAILED: &str = "failed\t";

/// Today's table is the longest.
const LONGEST_LINE: u64 = 128 << 10;

/// Serves the meeting `folder` on standard input and output, until the input ends.
pub(crate) fn relay(folder: PathBuf) -> Result<(), Failure> {
    let say = |line: &str| drop(writeln!(io::stdout().lock(), "{line}"));
    say(&format!("\n{MARKER}{VERSION}"));
    let deliver = move |event| say(&serde_json::to_string(&event).unwrap_or_default());
    let hub = Hub::open(&folder, RandomState::new().hash_one(0), deliver);
    let hub = hub.inspect_err(|cause| say(&format!("{FAILED}{cause}"))).map_err(Failure::Folder)?;
    while let Some(line) = next_line(&mut io::stdin().lock()) {
        serde_json::from_str(&line).into_iter().for_each(|order| hub.order(order));
    }
    Ok(())
}

/// The next line, or as much of it as is allowed. `None` at the end of the input.
pub(super) fn next_line(input: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    input.take(LONGEST_LINE).read_until(b'\n', &mut line).ok().filter(|&count| count > 0)?;
    Some(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).to_owned())
}

/// The event on a line from a relay. That host is outside too, so names are made printable again.
pub(super) fn read_event(line: &str) -> Option<HubEvent> {
    let mut event = serde_json::from_str(line).ok()?;
    let names: Vec<&mut String> = match &mut event {
        HubEvent::Opened { host, folder, .. } => vec![host, folder],
        HubEvent::Logins(logins) => logins.iter_mut().map(|(_, login)| login).collect(),
        HubEvent::Today(rows) => rows.iter_mut().map(|row| &mut row.name).collect(),
        _ => Vec::new(),
    };
    names.into_iter().for_each(|name| *name = printable(name, 220));
    Some(event)
}
