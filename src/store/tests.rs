//! The store against disks that fail and files that are damaged.

use std::fs;
use std::path::Path;
use std::sync::mpsc::channel;
use std::time::Duration;

use tempfile::tempdir;

use super::*;
use crate::game::Game;
use crate::play::{Grade, Setup, Timeline};
use crate::testing::cells;

fn id(millis: u64) -> SaveId {
    SaveId { millis, nonce: 7 }
}

fn saved(millis: u64, moves: &[usize], replaces: &[u64]) -> Saved {
    let setup = Setup::new(Game::Treblecross);
    let timeline = Timeline::replay(setup.board, cells(moves), moves.len()).unwrap();
    let replaces = replaces.iter().copied().map(id).collect();
    Saved { id: id(millis), setup, timeline, aided: false, counted: false, replaces }
}

fn store(root: &Path) -> Store {
    Store::new(Some(root.into()), "lab1", true)
}

/// Does `job`, and gives the reason if something is left unsaved.
fn run(store: &mut Store, job: Job) -> Option<String> {
    let mut trouble = None;
    store.run([job], |report| {
        if let Report::Trouble(cause) = report {
            trouble = cause;
        }
    });
    trouble
}

fn times(store: &Store) -> Vec<u64> {
    store.history().games.iter().map(|saved| saved.id.millis).collect()
}

fn put(root: &Path, saved: &Saved) {
    files::write(&root.join("games"), &format!("{}.json", saved.id), &saved.encode().unwrap())
        .unwrap();
}

#[test]
fn a_crash_at_any_step_leaves_the_game_once() {
    let (first, second, last) =
        (saved(1, &[0], &[]), saved(2, &[0, 1], &[1]), saved(3, &[0, 1, 2], &[2]));
    let root = tempdir().unwrap();
    let (root, store) = (root.path(), store(root.path()));
    let latest = || store.latest(&mut Problems::default());

    put(root, &first);
    put(root, &second);
    assert_eq!((times(&store), latest()), (vec![2], Some(second)));
    fs::remove_file(root.join(format!("games/{}.json", id(1)))).unwrap();
    put(root, &last);
    assert_eq!((times(&store), latest()), (vec![3], None));
    files::append(&root.join("history"), "lab1.jsonl", &last.encode().unwrap()).unwrap();
    assert_eq!((times(&store), store.history().stats.games()), (vec![3], 1));
}

#[test]
fn what_could_not_be_written_is_written_once_the_disk_is_back() {
    let home = tempdir().unwrap();
    let root = home.path().join("data");
    fs::write(&root, "in the way").unwrap();
    let mut broken = store(&root);
    for job in [
        Job::Save(saved(1, &[0], &[])),
        Job::Save(saved(2, &[0, 1, 2], &[1])),
        Job::Change(Change::Mouse(true)),
        Job::Save(saved(3, &[4], &[])),
    ] {
        assert_eq!(run(&mut broken, job).as_deref(), Some("not a directory"));
    }
    assert_eq!(times(&broken), [3, 2]);

    fs::remove_file(&root).unwrap();
    assert_eq!(run(&mut broken, Job::Save(saved(4, &[4, 8], &[3]))), None);
    assert_eq!(times(&store(&root)), [4, 2]);
    assert!(store(&root).profile(&mut Problems::default()).settings().mouse);
    assert_eq!(fs::read_dir(root.join("games")).unwrap().count(), 1);
}

#[test]
fn bad_lines_are_passed_over_and_kept() {
    let root = tempdir().unwrap();
    let good = String::from_utf8(saved(1, &[0, 1, 2], &[]).encode().unwrap()).unwrap();
    let bad = [
        (good.replace("\"version\":1", "\"version\":2"), "newer"),
        (good.replace("[0,1,2]", "[0,0,2]"), "cell 0 is taken"),
        (good.replace("\"size\":9", "\"size\":300"), "300 cells"),
        (good.replace("\"played\":3", "\"played\":4"), "more moves"),
        (good.replace("human", "\\u001b[2J"), "\\u{1b}[2J"),
        ("x".repeat(100_000) + "\n", "too large"),
        (good[..40].into(), "not JSON"),
    ];
    for (host, (line, cause)) in bad.into_iter().enumerate() {
        let root = root.path().join(host.to_string());
        files::write(&root.join("history"), "lab1.jsonl", (good.clone() + &line).as_bytes())
            .unwrap();
        let mut store = store(&root);
        run(&mut store, Job::Save(saved(2, &[3, 4, 5], &[])));
        let report = store.history().problems.line().unwrap();
        assert!(
            report.contains("line 2 of history/lab1.jsonl") && report.contains(cause),
            "{report}"
        );
        assert_eq!(times(&store), [2, 1]);
        assert!(fs::read_to_string(root.join("history/lab1.jsonl")).unwrap().contains(&line));
    }
}

#[test]
fn the_newest_readable_game_is_found_without_reading_the_others() {
    let root = tempdir().unwrap();
    put(root.path(), &saved(5, &[4], &[]));
    for (millis, bytes) in [(1, vec![0xff]), (9, vec![b' '; 100_000])] {
        fs::write(root.path().join(format!("games/{}.json", id(millis))), bytes).unwrap();
    }
    let mut problems = Problems::default();
    assert_eq!(store(root.path()).latest(&mut problems).unwrap().id, id(5));
    assert_eq!(problems.count(), 1);
}

#[test]
fn saves_that_are_shared_among_readers_all_come_back() {
    let root = tempdir().unwrap();
    let (games, count) = (root.path().join("games"), 2 * history::BATCH as u64 + 5);
    fs::create_dir(&games).unwrap();
    let damaged = [3, 4, count / 2];
    for millis in 1..=count {
        let whole = saved(millis, &[0], &[]).encode().unwrap();
        let bytes = if damaged.contains(&millis) { &whole[..9] } else { &whole };
        fs::write(games.join(format!("{}.json", id(millis))), bytes).unwrap();
    }
    let store = store(root.path());
    let readable: Vec<_> = (1..=count).rev().filter(|millis| !damaged.contains(millis)).collect();
    assert_eq!(times(&store), readable);
    let report = store.history().problems.line().unwrap();
    assert!(
        report.contains("3 records") && report.contains(&id(count / 2).to_string()),
        "{report}"
    );
}

#[test]
fn a_damaged_profile_is_moved_aside_and_a_newer_one_is_left_alone() {
    let root = tempdir().unwrap();
    let path = root.path().join("profile.json");
    fs::write(&path, r#"{"version":2}"#).unwrap();
    let mut store = store(root.path());
    assert!(run(&mut store, Job::Change(Change::Ascii(true))).unwrap().contains("newer"));
    assert_eq!(fs::read_to_string(&path).unwrap(), r#"{"version":2}"#);

    fs::write(&path, "{torn").unwrap();
    assert_eq!(run(&mut store, Job::FindLatest), None);
    let aside = files::list(root.path()).unwrap().into_iter().find(|path| path.is_dir()).unwrap();
    assert_eq!(fs::read_to_string(aside.join("profile.json")).unwrap(), "{torn");
    assert!(store.profile(&mut Problems::default()).settings().ascii);
}

#[test]
fn an_edit_keeps_what_other_copies_and_later_versions_wrote() {
    let root = tempdir().unwrap();
    let path = root.path().join("profile.json");
    fs::write(&path, r#"{"version":1,"sound":"on","choices":{"notakto":{"boards":3}}}"#).unwrap();
    for lesson in ["a", "b"] {
        run(&mut store(root.path()), Job::Change(Change::LessonDone(lesson.into())));
    }
    let text = fs::read_to_string(path).unwrap();
    assert!(
        [r#""sound":"on""#, r#""boards":3"#, r#"["a","b"]"#].iter().all(|part| text.contains(part))
    );
}

#[test]
fn the_grade_rises_and_falls_and_a_daily_puzzle_counts_once() {
    let (mut profile, game) = (Profile::default(), Game::Treblecross);
    let mut after = |change: Change, times| {
        (0..times).for_each(|_| profile.apply(&change));
        (profile.grade(game), profile.streaks())
    };
    assert_eq!(after(Change::Puzzle(game, PuzzleResult::Solved), 4), (Grade::new(3), (4, 4)));
    assert_eq!(after(Change::Puzzle(game, PuzzleResult::Helped), 1), (Grade::new(3), (0, 4)));
    assert_eq!(after(Change::Puzzle(game, PuzzleResult::Missed), 1), (Grade::new(2), (0, 4)));
    assert_eq!(
        after(Change::Daily(game, "day".into(), PuzzleResult::Solved), 3),
        (Grade::new(2), (1, 4))
    );
}

#[test]
fn a_stalled_store_holds_up_neither_a_move_nor_leaving() {
    let root = tempdir().unwrap();
    let ((stalled, is_stalled), (release, released)) = (channel(), channel::<()>());
    let stall = move || {
        let _ = stalled.send(());
        let _ = released.recv();
    };
    let mut keeper = Keeper::background(store(root.path()), stall).unwrap();
    keeper.send(Job::Save(saved(1, &[0], &[])));
    is_stalled.recv().unwrap();
    keeper.send(Job::Save(saved(2, &[0, 4], &[1])));
    assert!(!keeper.settle(Duration::ZERO));

    drop(release);
    assert!(keeper.settle(Duration::from_secs(60)));
    assert_eq!(times(&store(root.path())), [2]);
}
