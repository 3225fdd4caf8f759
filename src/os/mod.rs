//! The seam to the operating system. A port supplies the items of `unix` and changes nothing else.

#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub(crate) use unix::*;

#[cfg(not(unix))]
compile_error!("trebles runs on Unix; src/os is the one module that another system would need");

/// What the system, or another process, asks of this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signal {
    /// End, with the status that belongs to this signal number.
    End(i32),
    Suspend,
    Continue,
    Resize,
}
