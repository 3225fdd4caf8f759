//! `trebles stats`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::complain;
use super::history::opponent;
use crate::game::Game;
use crate::plain;
use crate::play::Controller;
use crate::store::{History, Profile, Store, Tally};

/// The statistics as text or JSON. What had to be passed over is said on standard error.
pub(super) fn report(store: &Store, today: i64, as_json: bool) -> String {
    let mut history = store.history();
    let profile = store.profile(&mut history.problems);
    history.problems.line().into_iter().for_each(complain);
    let text = if as_json {
        json(&history, &profile, today).to_string()
    } else {
        plain::statistics(&history.stats, &profile, today)
    };
    text + "\n"
}

fn json(history: &History, profile: &Profile, today: i64) -> Value {
    let stats = &history.stats;
    let row = |game: Game, against, aided: bool, tally: &Tally| {
        let ((opponent, level, name), Tally { wins, ties, losses }) = (opponent(against), tally);
        let mut row = json!({
            "game": game.info().id, "opponent": opponent, "level": level, "aided": aided,
            "wins": wins, "ties": ties, "losses": losses,
        });
        name.into_iter().for_each(|name| row["name"] = name.into());
        row
    };
    let mut totals = BTreeMap::<_, Tally>::new();
    let boards = stats.groups.iter().map(|(group, tally)| {
        // Two players come before the levels.
        let place = (group.aided, group.board.game(), group.opponent != Controller::Local);
        let total = totals.entry((place, &group.opponent)).or_default();
        *total = total.and(tally);
        let mut row = row(group.board.game(), &group.opponent, group.aided, tally);
        row["rule"] = group.board.rule().id().into();
        row["size"] = group.board.size_name().into();
        row["from_position"] = group.from_position.into();
        row
    });
    let boards = Value::from_iter(boards);
    let results = totals
        .iter()
        .map(|(&((aided, game, _), opponent), tally)| row(game, opponent, aided, tally));
    let ((streak, best_streak), (days, most_days)) =
        (profile.puzzle_streaks(), profile.daily_streaks(today));
    json!({
        "games": stats.games(),
        "rating": profile.rating().points(),
        "provisional": profile.rating().is_provisional(),
        "aided": stats.aided(),
        "unfinished": history.games.len() as u64 - stats.games(),
        "unreadable": history.problems.count(),
        "results": Value::from_iter(results),
        "boards": boards,
        "winning_streak": { "current": stats.wins.current, "best": stats.wins.best },
        "unbeaten_streak": { "current": stats.unbeaten.current, "best": stats.unbeaten.best },
        "daily_streak": { "current": days, "best": most_days },
        "moves": { "judged": stats.judged, "kept_verdict": stats.kept },
        "puzzles": {
            "streak": streak, "best_streak": best_streak, "grade": profile.rating().grade().number(),
            "timed_best": profile.best_timed_run().1, "mistakes": profile.mistakes().count(),
        },
        "lessons_done": profile.lessons_done(),
        "rungs_climbed": profile.rungs_climbed(),
    })
}
