//! `trebles relay`: a hub whose events and orders are lines of tab-separated fields.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use super::Failure;
use crate::net::meeting::{Hub, HubEvent, HubOrder};
use crate::text::printable;

/// The relay's first line, which may follow a shell's start-up text, and ends in its version.
pub(super) const MARKER: &str = "trebles-relay\t";
pub(super) const VERSION: &str = "1";
/// The start of the line that says why the folder cannot be used.
pub(super) const FAILED: &str = "failed\t";

const LONGEST_LINE: u64 = 4096;

/// Serves the meeting `folder` on standard input and output, until the input ends.
pub(crate) fn relay(folder: PathBuf) -> Result<(), Failure> {
    serve(folder, io::stdin().lock(), |line| drop(writeln!(io::stdout().lock(), "{line}")))
}

pub(super) fn serve(
    folder: PathBuf,
    mut input: impl BufRead,
    say: impl Fn(&str) + Clone + Send + 'static,
) -> Result<(), Failure> {
    say(&format!("\n{MARKER}{VERSION}"));
    let (door, deliver) = (RandomState::new().hash_one(0), say.clone());
    let hub = Hub::open(&folder, door, move |event| deliver(&write_event(&event)));
    let hub = hub.inspect_err(|cause| say(&format!("{FAILED}{cause}"))).map_err(Failure::Folder)?;
    while let Some(line) = next_line(&mut input) {
        read_order(&line).into_iter().for_each(|order| hub.order(order));
    }
    Ok(())
}

/// The next line, or as much of it as is allowed. `None` at the end of the input.
pub(super) fn next_line(input: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    let count = input.take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
    // A line that was cut short by a drop could mean something else.
    let whole = line.ends_with(b"\n") || count as u64 == LONGEST_LINE;
    whole.then(|| String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).to_owned())
}

fn write_event(event: &HubEvent) -> String {
    match event {
        HubEvent::Open { door, login, host, folder } => {
            format!("open\t{door}\t{login}\t{host}\t{folder}")
        }
        HubEvent::Up { link, uid, login } => format!("up\t{link}\t{uid}\t{login}"),
        HubEvent::Line(link, line) => format!("line\t{link}\t{line}"),
        HubEvent::Junk(link) => format!("junk\t{link}"),
        HubEvent::Down(link) => format!("down\t{link}"),
    }
}

/// The other host is outside too, so names are made printable again.
pub(super) fn read_event(line: &str) -> Option<HubEvent> {
    let fields: Vec<&str> = line.split('\t').collect();
    let number = fields.get(1)?.parse().ok()?;
    let login = |text: &str| (!text.is_empty()).then(|| printable(text, 67));
    Some(match fields[..] {
        ["open", _, name, host, folder, ..] => {
            let (host, folder) = (printable(host, 220), printable(folder, 220));
            HubEvent::Open { door: number, login: login(name)?, host, folder }
        }
        ["up", _, uid, name, ..] => {
            HubEvent::Up { link: number, uid: uid.parse().ok()?, login: login(name)? }
        }
        ["line", _, line, ..] => HubEvent::Line(number, line.to_owned()),
        ["junk", ..] => HubEvent::Junk(number),
        ["down", ..] => HubEvent::Down(number),
        _ => return None,
    })
}

pub(super) fn write_order(order: &HubOrder) -> String {
    match order {
        HubOrder::Send(link, line) => format!("send\t{link}\t{line}\n"),
        HubOrder::Close(link) => format!("close\t{link}\n"),
        HubOrder::Dial(door) => format!("dial\t{door}\n"),
    }
}

fn read_order(line: &str) -> Option<HubOrder> {
    let fields: Vec<&str> = line.split('\t').collect();
    let number = fields.get(1)?.parse().ok()?;
    match fields[..] {
        ["send", _, line, ..] => Some(HubOrder::Send(number, line.to_owned())),
        ["close", ..] => Some(HubOrder::Close(number)),
        ["dial", ..] => Some(HubOrder::Dial(number)),
        _ => None,
    }
}
