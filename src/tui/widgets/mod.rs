//! The pieces that screens are drawn from. Drawing reads state and changes none.

pub(super) mod chrome;
mod connect4;
mod grid;
pub(super) mod list;
pub(super) mod notes;
mod pager;
mod pixels;
pub(super) mod question;
mod scene;
pub(super) mod showcase;
pub(super) mod sidebar;
mod stage;
mod strip;
mod tile;
pub(super) mod worths;

pub(super) use pager::Pager;
pub(super) use scene::{Plan, Scene};
pub(super) use stage::{Panel, Stage};
