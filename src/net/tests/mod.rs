//! The protocol, tested between lobbies that are joined in memory.

mod interleavings;
mod lines;
mod manners;
mod net;
mod strangers;
