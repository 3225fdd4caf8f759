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

impl<R: Read> Read for Utf16<R> {
    /// Fills `out` up to the end of a line, so that it never waits for the next one.
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut written = 0;
        while out.len() - written >= 3 {
            let mut pair = [0; 2];
            match self.reader.read_exact(&mut pair) {
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => break,
                other => other?,
            }
            // No board holds a character that takes two units.
            let c = char::from_u32((self.unit)(pair).into()).unwrap_or(char::REPLACEMENT_CHARACTER);
            written += c.encode_utf8(&mut out[written..]).len();
            if c == '\n' {
                break;
            }
        }
        Ok(written)
    }
}
