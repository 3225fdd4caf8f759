//! Why the meeting place cannot be reached.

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
    /// With the last words of ssh, unless the player has seen them.
    #[error("ssh could not log in to {host}{}{said}", if said.is_empty() { "" } else { ": " })]
    NoLogin { host: String, said: String },
    #[error("trebles was not found on {0}; set TREBLES_REMOTE to its full path there")]
    NoTrebles(String),
    #[error("{0} has another version of trebles")]
    OtherVersion(String),
    #[error("on {host}, {cause}")]
    Remote { host: String, cause: String },
    #[error("the connection to {0} was lost")]
    Lost(String),
}

impl Failure {
    /// Whether trying again may help. Repeating a refused login could get the player locked out.
    pub(super) fn may_pass(&self) -> bool {
        let refusals = ["denied", "authentication", "Host key"];
        match self {
            Self::NoLogin { said, .. } => !refusals.iter().any(|word| said.contains(word)),
            _ => matches!(self, Self::Lost(_)),
        }
    }
}
