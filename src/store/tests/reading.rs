//! Reading games back from files that are damaged, newer or made under a wrong clock.

use std::time::{Duration, UNIX_EPOCH};

use super::*;

#[test]
fn bad_lines_are_passed_over_and_kept() {
    let good = text(&saved(1, &[0, 1, 2], &[]));
    let other = text(&saved(5, &[0, 1, 2], &[]));
    let bad = [
        (other.replace("[0,1,2]", "[0,0,2]"), "cell 0 is taken"),
        (other.replace("\"played\":3", "\"played\":4"), "more moves"),
        (other.replace("\"played\":3", "\"played\":2"), "not finished"),
        (other.replace("\"version\":3", "\"version\":0"), "format 0"),
        (other.replace("human", "\\u001b[2J"), "\\u{1b}[2J"),
        ("x".repeat(100_000) + "\n", "too large"),
        // It is cut short, and no other copy of its game is left.
        (other[..60].into(), "not JSON"),
    ];
    for (line, cause) in bad {
        let root = tempdir().unwrap();
        put(root.path(), LOG, good.clone() + &line);
        let mut store = store(root.path());
        run(&mut store, [save(2, &[3, 4, 5], &[])]);
        let report = problems(root.path()).unwrap();
        assert!(report.contains("line 2 of history") && report.contains(cause), "{report}");
        assert_eq!(times(&store), [2, 1]);
        assert!(fs::read_to_string(root.path().join(LOG)).unwrap().contains(&line));
    }
}

#[test]
fn what_this_version_does_not_know_is_newer_and_not_damaged() {
    let good = text(&saved(1, &[0, 1, 2], &[]));
    let cases = [
        ("\"version\":3", "\"version\":4", "format 4"),
        ("treblecross", "hexapawn", "game hexapawn"),
        ("\"treblecross\",\"size\":9", "\"nim\",\"heaps\":[1,2]", "game nim"),
        ("human", "robot", "opponent robot"),
        ("medium", "brutal", "level brutal"),
        ("normal", "wild", "rule wild"),
        ("\"size\":9", "\"size\":300", "300 cells"),
        ("\"aided\"", "\"ending\":{\"loser\":\"first\",\"why\":\"flag\"},\"aided\"", "ending flag"),
    ];
    for (known, unknown, what) in cases {
        for place in [LOG, &path_of(1)] {
            let root = tempdir().unwrap();
            put(root.path(), place, good.replace(known, unknown));
            let report = problems(root.path()).unwrap();
            assert!(report.contains(&format!("from a newer trebles ({what})")), "{report}");
        }
    }
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let root = tempdir().unwrap();
    let mut store = store(root.path());
    let tick = |id: &str| Job::Change(Change::LessonDone(id.into()));
    run(&mut store, [save(1, &[0, 1, 2], &[]), save(2, &[4], &[]), tick("a")]);
    for (name, bytes) in contents(root.path()) {
        let text = String::from_utf8(bytes).unwrap().replace('\n', "\r\n");
        put(root.path(), name, format!("\u{feff}{text}"));
    }
    run(&mut store, [tick("b")]);
    assert_eq!((times(&store), latest(root.path())), (vec![2, 1], Some(2)));
    assert_eq!(problems(root.path()), None);
    assert!(store.profile(&mut Problems::default()).has_done("a"));
}

#[test]
fn the_newest_readable_game_is_found_without_reading_the_others() {
    let root = tempdir().unwrap();
    put(root.path(), path_of(1), [0xff]);
    put(root.path(), path_of(5), text(&saved(5, &[4], &[])));
    put(root.path(), path_of(9), " ".repeat(100_000));
    let mut problems = Problems::default();
    assert_eq!(store(root.path()).latest(NOW, &mut problems).unwrap().id, id(5));
    assert_eq!(problems.count(), 1);
}

#[test]
fn a_save_from_a_fast_clock_counts_from_the_time_of_its_file() {
    let root = tempdir().unwrap();
    let (now, fast) = (1_000_000, 1_000_000 + 5 * SaveId::SKEW);
    for millis in [now - 5000, fast] {
        put(root.path(), path_of(millis), text(&saved(millis, &[4], &[])));
    }
    let file = fs::File::options().write(true).open(root.path().join(path_of(fast))).unwrap();
    for (written, first) in [(now - 2000, fast), (now - 8000, now - 5000), (fast, now - 5000)] {
        file.set_modified(UNIX_EPOCH + Duration::from_millis(written)).unwrap();
        let latest = store(root.path()).latest(now, &mut Problems::default());
        assert_eq!(latest.unwrap().id, id(first));
    }
}

#[test]
fn saves_that_are_shared_among_readers_all_come_back() {
    let (root, count) = (tempdir().unwrap(), 2 * history::BATCH as u64 + 5);
    let damaged = [3, 4, count / 2];
    for millis in 1..=count {
        let whole = text(&saved(millis, &[0], &[]));
        let bytes = if damaged.contains(&millis) { &whole[..9] } else { &whole };
        put(root.path(), path_of(millis), bytes);
    }
    let readable: Vec<_> = (1..=count).rev().filter(|millis| !damaged.contains(millis)).collect();
    assert_eq!(times(&store(root.path())), readable);
    let report = problems(root.path()).unwrap();
    assert!(report.contains("3 records") && report.contains(&path_of(count / 2)), "{report}");
}
