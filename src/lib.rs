//! Tic-Tac-Toe and Treblecross.
pub mod game;
pub mod solver;
#[cfg(test)]
mod testing;
