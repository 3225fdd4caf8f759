//! `trebles history`: listing, exporting and clearing games.

use std::io::{self, BufRead, IsTerminal};

use color_eyre::eyre::{Report, WrapErr};
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::complain;
use crate::game::arrange;
use crate::play::Controller;
use crate::store::{Saved, Store};
use crate::{messages, plain};

/// Every game, newest first. What had to be passed over is said on standard error.
pub(super) fn report(store: &Store, as_json: bool) -> String {
    let history = store.history();
    history.problems.line().into_iter().for_each(complain);
    match as_json {
        true => history.games.iter().map(|saved| format!("{}\n", json(saved))).collect(),
        false => plain::listing(&history.games, &TimeZone::system()) + "\n",
    }
}

/// Removes the games from `before` the day with that number, or all. A person is asked first.
pub(super) fn clear(store: &Store, before: Option<i64>) -> Result<String, Report> {
    if io::stdin().is_terminal() {
        let which =
            before.map_or("all".into(), |day| format!("from before {}", messages::date(day)));
        complain(format_args!("delete your games for good ({which})? Type yes or no."));
        let answer = io::stdin().lock().lines().next().transpose()?.unwrap_or_default();
        if !matches!(answer.trim().to_lowercase().as_str(), "y" | "yes") {
            return Ok("Nothing was deleted.\n".into());
        }
    }
    let limit = before.map(|day| u64::try_from(day).unwrap_or(0) * 24 * 60 * 60 * 1000);
    let (games, bytes) = store.clear(limit).wrap_err("could not clear the history")?;
    Ok(format!("Deleted {}, which freed {bytes} bytes.\n", messages::count(games, "game")))
}

/// The kind of opponent, as JSON has it, and its level or its name.
pub(super) fn opponent(
    opponent: &Controller,
) -> (&'static str, Option<&'static str>, Option<&str>) {
    match opponent {
        Controller::Engine(level) => ("computer", Some(level.id()), None),
        Controller::Local => ("human", None, None),
        Controller::Friend(login) => ("friend", None, Some(login)),
        Controller::Program(command) => ("program", None, Some(command)),
    }
}

fn json(saved: &Saved) -> Value {
    let (setup, start, board) =
        (&saved.record.setup, &saved.record.setup.start, saved.record.setup.board());
    let (opponent, level, name) = opponent(setup.opponent());
    json!({
        "game": board.info().id,
        "rule": board.rule().id(),
        "size": board.size_name(),
        "cells": board.size(),
        "from": setup.has_marks().then(|| arrange::spell_position(start, setup.starter)),
        "turn": setup.mark(start.turn()).letter(),
        "moves": Value::from_iter(saved.record.timeline.played().iter().map(|&cell| board.name_of(cell).number())),
        "result": messages::result_id(start, saved.outcome()),
        "ending": saved.record.ending().map(<&str>::from),
        "you": if setup.home == start.turn() { "first" } else { "second" },
        "opponent": opponent,
        "level": level,
        "name": name,
        "aided": saved.record.aided,
        "time": saved.id.time().map(|time| time.to_string()),
    })
}
