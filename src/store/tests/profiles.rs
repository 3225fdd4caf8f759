//! The profile: its file, and the progress in it.

use serde_json::{Value, json};

use super::*;
use crate::game::Rule;
use crate::play::{Grade, Puzzle};
use PuzzleResult::{Helped, Missed, Solved};

const PROFILE: &str = "profile.json";
const STRIPS: PuzzleKind = PuzzleKind(Game::Treblecross, Rule::Normal);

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

#[test]
fn the_grade_rises_and_falls_with_puzzles_of_that_grade() {
    let mut profile = Profile::default();
    let mut after = |times, grade, result| {
        (0..times).for_each(|_| profile.apply(&Change::Puzzle(STRIPS, Grade::new(grade), result)));
        let (grade, left) = profile.grade(STRIPS);
        (grade.number(), left, profile.streaks())
    };
    assert_eq!(after(6, 1, Solved), (2, Some(9), (6, 6)));
    assert_eq!(after(1, 1, Solved), (2, Some(9), (7, 7)));
    assert_eq!(after(1, 2, Helped), (2, Some(9), (0, 7)));
    assert_eq!(after(1, 9, Missed), (2, Some(9), (0, 7)));
    assert_eq!(after(1, 2, Missed), (1, Some(1), (0, 7)));
    assert_eq!(after(156, 10, Solved), (9, Some(1), (156, 156)));
    assert_eq!(after(1, 10, Solved), (10, None, (157, 157)));
    assert_eq!(profile.grade(PuzzleKind(Game::Treblecross, Rule::Misere)).0, Grade::new(1));
}

#[test]
fn a_grade_reached_in_the_first_release_counts_and_can_be_lost() {
    for (climb, grade) in [
        (json!({"rating": 0}), 1),
        (json!({"rating": 5}), 3),
        (json!({"rating": 9}), 5),
        // Both versions were played, and either may have come further.
        (json!({"rating": 6, "points": 2}), 4),
        (json!({"rating": 2, "points": 27}), 4),
    ] {
        let stored = json!({"version": 1, "puzzles": {"treblecross": climb}});
        let mut profile: Profile = serde_json::from_value(stored).unwrap();
        assert_eq!(profile.grade(STRIPS).0, Grade::new(grade));
        profile.apply(&Change::Puzzle(STRIPS, Grade::new(grade), Missed));
        assert_eq!(profile.grade(STRIPS).0, Grade::new(grade - 1));
    }
}

#[test]
fn a_daily_counts_once_and_its_streak_is_of_days() {
    let mut profile = Profile::default();
    let mut finish = |game, day, today| {
        for index in 0..Puzzle::DAILY {
            profile.apply(&Change::Daily { game, day, index, result: Solved });
        }
        (profile.streaks().0, profile.daily_streaks(today))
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
