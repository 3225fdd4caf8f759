//! The protocol, tested between lobbies that are joined in memory.

mod clocks;
mod honest;
mod hostile;
mod interleavings;
mod lines;
mod network;
