//! Tic-Tac-Toe and Treblecross.
pub mod game;
mod play;
pub mod solver;
#[cfg(test)]
mod testing;
