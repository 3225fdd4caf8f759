//! The profile: its file, and the progress in it.

use serde_json::{Value, json};

use super::*;
use crate::play::{Grade, Puzzle, RatingPoint};
use PuzzleResult::{Helped, Missed, Solved};

const PROFILE: &str = "profile.json";

fn tick(root: &Path, lesson: &str) -> Option<String> {
    run(&mut store(root), [Job::Change(Change::LessonDone(lesson.into()))])
}

fn stored(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn a_damaged_profile_is_moved_aside_and_a_newer_one_is_left_alone() {
    let root = tempdir().unwrap();
    let root = root.path();
    put(root, PROFILE, r#"{"version":2}"#);
    assert!(tick(root, "a").unwrap().contains("newer"));
    assert_eq!(contents(root), [(PROFILE.into(), br#"{"version":2}"#.into())]);

    put(root, PROFILE, "{torn");
    let mut problems = Problems::default();
    store(root).profile(&mut problems);
    assert_eq!(problems.line().unwrap(), "Passed over a damaged record (not JSON): profile.json.");
    assert_eq!(tick(root, "a"), None);
    let (aside, bytes) = contents(root).remove(0);
    assert!(aside.to_string_lossy().starts_with("damaged-") && bytes == b"{torn");
    assert!(store(root).profile(&mut problems).has_done("a"));
}

#[test]
fn an_edit_keeps_what_other_copies_and_later_versions_wrote() {
    let root = tempdir().unwrap();
    let later = json!({
        "version": 1, "sound": "on", "theme": "neon", "choices": {"nim": {"heaps": 3}},
        "puzzles": {"treblecross": {"last_daily": "2026-12-25"}}, "daily": {"freezes": 2},
    });
    put(root.path(), PROFILE, later.to_string());
    tick(root.path(), "a");
    tick(root.path(), "b");
    let now = stored(root.path().join(PROFILE));
    assert_eq!(now["lessons"], json!(["a", "b"]));
    let fields = "/sound /theme /choices/nim /puzzles/treblecross/last_daily /daily/freezes";
    for field in fields.split(' ') {
        assert_eq!(now.pointer(field).unwrap(), later.pointer(field).unwrap());
    }
}

#[cfg(unix)]
#[test]
fn a_linked_profile_stays_a_link() {
    let home = tempdir().unwrap();
    let (root, target) = (home.path().join("data"), home.path().join("dotfiles/trebles.json"));
    fs::create_dir(&root).unwrap();
    std::os::unix::fs::symlink("../dotfiles/trebles.json", root.join(PROFILE)).unwrap();
    for before in [r#"{"version":1}"#, "{torn"] {
        put(home.path(), &target, before);
        assert_eq!(tick(&root, "a"), None);
        assert!(root.join(PROFILE).is_symlink());
        assert_eq!(stored(target.clone())["lessons"], json!(["a"]));
    }
}

#[test]
fn what_the_first_release_writes_for_everybody_is_no_choice() {
    let own = |profile| serde_json::from_value::<Profile>(profile).unwrap().preferences();
    let untouched = json!({"version": 1, "theme": "default", "ascii": false, "mouse": false});
    assert_eq!(own(untouched), Preferences::default());
    let set = Settings::of(&[own(json!({"version": 1, "theme": "ember", "mouse": true}))]);
    assert_eq!((set.theme, set.is_on(Switch::Mouse)), (Theme::Ember, true));
}

fn attempt(grade: u8, day: i64, result: PuzzleResult) -> Change {
    Change::Puzzle { grade: Grade::new(grade), day, result }
}

#[test]
fn a_puzzle_moves_the_rating_unless_it_was_helped() {
    let mut profile = Profile::default();
    for (grade, result) in [(1, Solved), (3, Helped), (3, Missed)] {
        profile.apply(&attempt(grade, 7, result));
    }
    let history = [1000, 1175, 1012].map(|points| RatingPoint { day: 7, points });
    assert_eq!((profile.rating_history(), profile.puzzle_streaks()), (&history[..], (0, 1)));
}

#[test]
fn a_long_history_of_the_rating_keeps_its_start_and_every_day() {
    let mut profile = Profile::default();
    for number in 0..1000 {
        profile.apply(&attempt(5, number / 10, if number % 2 == 0 { Solved } else { Missed }));
    }
    let history = profile.rating_history();
    assert_eq!((history.len(), history[0].points), (300, 1000));
    assert!((0..100).all(|day| history.iter().any(|point| point.day == day)));
    assert_eq!(history[299].points, profile.rating().points());
}

#[test]
fn the_highest_grade_of_an_earlier_release_becomes_the_rating() {
    for (strip, grade) in [
        (json!({"rating": 0}), 2),
        (json!({"rating": 5}), 3),
        (json!({"rating": 9}), 5),
        // Both releases were played, and either may have come further.
        (json!({"rating": 6, "points": 2}), 4),
        (json!({"rating": 2, "points": 27}), 4),
        (json!({"points": 161}), 9),
        (json!({"points": 162}), 10),
    ] {
        let root = tempdir().unwrap();
        let puzzles = json!({"treblecross": strip, "notakto": {"points": 6, "seen": {"1": ["a"]}}});
        put(root.path(), PROFILE, json!({"version": 1, "puzzles": puzzles}).to_string());
        let rating = || store(root.path()).profile(&mut Problems::default()).rating();
        assert_eq!(
            (rating().grade().number(), rating().points()),
            (grade, 900 + 100 * grade as u16)
        );

        tick(root.path(), "a");
        assert_eq!(rating().grade().number(), grade);
        let kept = json!({"treblecross": {"seen": {}}, "notakto": {"seen": {"1": ["a"]}}});
        assert_eq!(stored(root.path().join(PROFILE))["puzzles"], kept);
    }
}

#[test]
fn two_hosts_add_to_one_rating_and_one_best() {
    let root = tempdir().unwrap();
    let mut hosts = ["lab1", "lab2"].map(|host| Store::new(Some(root.path().into()), host));
    let changes = [
        attempt(1, 7, Solved),
        attempt(3, 7, Solved),
        Change::TimedScore(None, 9),
        Change::TimedScore(None, 4),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        assert_eq!(run(&mut hosts[index % 2], [Job::Change(change)]), None);
    }
    let profile = hosts[0].profile(&mut Problems::default());
    assert_eq!((profile.rating().grade().number(), profile.timed_best(None)), (5, 9));
}

#[cfg(unix)]
#[test]
fn terminals_that_change_the_profile_at_once_lose_no_change() {
    let root = tempdir().unwrap();
    let lessons = ["a", "b", "c", "d", "e", "f", "g", "h"];
    std::thread::scope(|scope| {
        for lesson in lessons {
            let root = root.path();
            scope.spawn(move || assert_eq!(tick(root, lesson), None));
        }
    });
    assert_eq!(stored(root.path().join(PROFILE))["lessons"], json!(lessons));
}

#[test]
fn the_profile_is_reported_only_when_it_has_changed() {
    let root = tempdir().unwrap();
    let mut saver = Saver::background(store(root.path()), || {}).unwrap();
    let mut reports = || {
        saver.reread_profile();
        // The second of these is served after the reading, even if the first was not.
        (0..2).for_each(|_| assert!(saver.flush(std::time::Duration::from_secs(60), || {})));
        std::iter::from_fn(|| saver.report()).filter(|it| matches!(it, Report::Profile(..))).count()
    };
    assert_eq!([reports(), reports()], [1, 0]);
    tick(root.path(), "a");
    assert_eq!([reports(), reports()], [1, 0]);
}

#[test]
fn a_daily_counts_once_and_its_streak_is_of_days() {
    let mut profile = Profile::default();
    let mut finish = |game, day, today| {
        for index in 0..Puzzle::DAILY {
            profile.apply(&Change::Daily { game, day, index, result: Solved });
        }
        (profile.puzzle_streaks().0, profile.daily_streaks(today))
    };
    assert_eq!(finish(None, 100, 100), (5, (1, 1)));
    assert_eq!(finish(None, 100, 101), (5, (1, 1)));
    assert_eq!(finish(None, 101, 101), (10, (2, 2)));
    assert_eq!(finish(Some(Game::Notakto), 101, 101), (15, (2, 2)));
    // Another copy was left open on the day before.
    assert_eq!(finish(Some(Game::Notakto), 100, 102), (20, (2, 2)));
    assert_eq!(finish(None, 101, 103), (20, (0, 2)));
    assert_eq!(finish(None, 160, 160), (25, (1, 2)));
    assert_eq!([100, 101].map(|day| profile.daily(None, day).len()), [0, Puzzle::DAILY]);
}
