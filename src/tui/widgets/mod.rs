//! The pieces that screens are drawn from. Drawing reads state and changes none.

pub(super) mod board;
mod board_view;
pub(super) mod chart;
mod connect4;
mod game_layout;
mod grid;
pub(super) mod list;
pub(super) mod notes;
mod pager;
mod pixels;
pub(super) mod preview;
pub(super) mod question;
pub(super) mod sidebar;
mod strip;
mod tile;
pub(super) mod window;
pub(super) mod worths;

pub(super) use board::BoardLayout;
pub(super) use board_view::BoardView;
pub(super) use game_layout::{GameLayout, Panel};
pub(super) use pager::Pager;
