//! The tests of the built program and of the public library, in one binary so that it links once.

mod commands;
mod common;
mod docs;
mod friends;
mod keys;
mod model;
mod pictures;
mod play;
mod positions;
mod programs;
mod rules;
mod saves;
mod solver;
mod terminals;
mod whole_programs;
