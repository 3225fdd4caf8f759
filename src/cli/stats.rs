//! `trebles stats`.

use serde_json::{Value, json};

use super::complain;
use crate::game::Game;
use crate::store::{History, Profile, Store};
use crate::{plain, words};

/// The statistics as text or JSON. What had to be passed over is said on standard error.
pub(super) fn report(store: &Store, as_json: bool) -> String {
    let mut history = store.history();
    let profile = store.profile(&mut history.problems);
    if let Some(problems) = history.problems.line() {
        complain(problems);
    }
    let text = if as_json {
        json(&history, &profile).to_string()
    } else {
        plain::statistics(&history.stats, &profile)
    };
    text + "\n"
}

fn json(history: &History, profile: &Profile) -> Value {
    let stats = &history.stats;
    let results = stats.groups.iter().map(|(group, tally)| {
        json!({
            "game": words::game_id(group.game),
            "opponent": if group.level.is_some() { "computer" } else { "human" },
            "level": group.level.map(words::level),
            "aided": group.aided,
            "wins": tally.wins,
            "ties": tally.ties,
            "losses": tally.losses,
        })
    });
    let grades = Game::ALL.map(|game| (words::game_id(game), profile.grade(game).number()));
    let (streak, best_streak) = profile.streaks();
    json!({
        "games": stats.games(),
        "aided": stats.aided(),
        "unfinished": history.games.len() as u64 - stats.games(),
        "unreadable": history.problems.count(),
        "results": Value::from_iter(results),
        "winning_streak": { "current": stats.wins.current, "best": stats.wins.best },
        "unbeaten_streak": { "current": stats.unbeaten.current, "best": stats.unbeaten.best },
        "moves": { "judged": stats.judged, "kept_verdict": stats.kept },
        "puzzles": { "streak": streak, "best_streak": best_streak, "grades": Value::from_iter(grades) },
        "lessons_done": profile.lessons_done(),
    })
}
