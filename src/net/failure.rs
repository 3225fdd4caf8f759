//! Why the meeting place cannot be reached.

use super::protocol::RELEASE;

/// A cause, with printable details.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Failure {
    /// The meeting folder cannot be used, as a sentence.
    #[error("{0}")]
    Folder(String),
    #[error("{0} is not the name of a host")]
    BadHost(String),
    #[error("cannot run ssh, which --via needs: {0}")]
    NoSsh(String),
    /// With what ssh said, and whether a host turned the login down.
    #[error("ssh could not log in to {host}{}", after_colon(said))]
    NoLogin { host: String, said: String, is_refused: bool },
    #[error("trebles was not found on {0}; set TREBLES_REMOTE to its full path there")]
    NotFound(String),
    /// The login worked, and the command ended with no word from the relay.
    #[error("trebles did not start on {host}{}", after_colon(said))]
    NotStarted { host: String, said: String },
    #[error("{0} has another version of trebles than your {ours}; install the same on both", ours = RELEASE)]
    OtherVersion(String),
    #[error("on {host}, {cause}")]
    Remote { host: String, cause: String },
    #[error("the connection to {0} was lost")]
    Lost(String),
}

impl Failure {
    /// Whether trying again may help. Repeating a refused login could get the player locked out.
    pub(super) fn is_temporary(&self) -> bool {
        matches!(self, Self::Lost(_) | Self::NoLogin { is_refused: false, .. })
    }
}

fn after_colon(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!(": {text}") }
}
