//! Reads UTF-16, which Notepad and PowerShell save, as if it were UTF-8.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

/// `reader`, converted if it starts with a UTF-16 byte-order mark.
pub(crate) fn as_utf8<'a>(mut reader: impl BufRead + 'a) -> io::Result<Box<dyn BufRead + 'a>> {
    let unit: fn([u8; 2]) -> u16 = match reader.fill_buf()? {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return Ok(Box::new(reader)),
    };
    Ok(Box::new(BufReader::new(Utf16 { reader, unit })))
}

struct Utf16<R> {
    reader: R,
    unit: fn([u8; 2]) -> u16,
}

impl<R: BufRead> Utf16<R> {
    fn next_unit(&mut self) -> io::Result<Option<u16>> {
        let mut pair = [0; 2];
        match self.reader.read_exact(&mut pair) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(None),
            other => other.map(|()| Some((self.unit)(pair))),
        }
    }
}

impl<R: BufRead> Read for Utf16<R> {
    /// Converts what has arrived, and never waits for more than the rest of a character.
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut arrived = self.reader.fill_buf()?.len();
        let mut written = 0;
        // Two units that make no pair take six bytes.
        while arrived > 0 && out.len() - written >= 6 {
            let Some(first) = self.next_unit()? else { break };
            let second = if (0xd800..0xdc00).contains(&first) { self.next_unit()? } else { None };
            arrived = arrived.saturating_sub(if second.is_some() { 4 } else { 2 });
            for c in char::decode_utf16([first].into_iter().chain(second)) {
                let c = c.unwrap_or(char::REPLACEMENT_CHARACTER);
                written += c.encode_utf8(&mut out[written..]).len();
            }
        }
        Ok(written)
    }
}
