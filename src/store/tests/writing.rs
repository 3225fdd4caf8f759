//! Saving, through crashes and on disks that are full, closed or slow.

use std::io::ErrorKind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use super::*;
use crate::game::Seat;
use crate::play::Controller;
use crate::store::files::DiskStep;

/// Only a failing test waits this long.
const WAIT_TIMEOUT: Duration = Duration::from_secs(60);

#[test]
fn a_crash_at_any_step_leaves_the_game_once() {
    let root = tempdir().unwrap();
    let mut live = store(root.path());
    for (millis, moves) in [(1, &[0][..]), (2, &[0, 1]), (3, &[0, 1, 2])] {
        let job = save(millis, moves, &[millis - 1]);
        let crashes = disk::crashes(root.path(), || assert_eq!(run(&mut live, [job]), None));
        let mut found = Vec::new();
        for crash in crashes.iter().map(|crash| crash.path()) {
            let games = times(&store(crash));
            assert_eq!(problems(crash), None);
            assert_eq!(latest(crash), games.first().copied().filter(|&time| time < 3));
            // Whoever goes on from there ends up with one finished game, and none to continue.
            if let Some(left) = store(crash).latest(NOW, &mut Problems::default()) {
                let last = Saved { replaces: left.with_replaced(), ..saved(9, &[0, 1, 2], &[]) };
                run(&mut store(crash), [Job::Save(Box::new(last))]);
                assert_eq!((times(&store(crash)), latest(crash)), (vec![9], None));
            }
            found.push(games);
        }
        assert!(found.len() >= 4, "{found:?}");
        found.dedup();
        assert_eq!(found, [Vec::from_iter((millis > 1).then_some(millis - 1)), vec![millis]]);
    }
}

#[test]
fn a_crash_at_any_step_leaves_the_old_profile_or_the_new() {
    let root = tempdir().unwrap();
    let tick =
        |id: &str| run(&mut store(root.path()), [Job::Change(Change::LessonDone(id.into()))]);
    tick("a");
    let mut ticked = Vec::new();
    for crash in disk::crashes(root.path(), || drop(tick("b"))) {
        let profile = store(crash.path()).profile(&mut Problems::default());
        ticked.push(["a", "b"].map(|id| profile.has_done(id)));
    }
    ticked.dedup();
    assert_eq!(ticked, [[true, false], [true, true]]);
}

#[test]
fn a_disk_that_fills_at_any_step_loses_nothing_and_is_tried_again() {
    for room in 0.. {
        let root = tempdir().unwrap();
        let (root, steps) = (root.path(), Arc::new(AtomicUsize::new(0)));
        let (mut live, count) = (store(root), steps.clone());
        run(&mut live, [save(1, &[0, 1], &[])]);
        disk::watch(root, move |_, _| match count.fetch_add(1, Ordering::Relaxed) < room {
            true => Ok(()),
            false => Err(ErrorKind::StorageFull.into()),
        });
        let save_error = run(&mut live, [save(2, &[0, 1, 2], &[1])]);
        let on_disk = times(&store(root));
        assert!(on_disk == [2] || (on_disk == [1] && save_error.is_some()), "{room}: {on_disk:?}");
        assert_eq!(times(&live), [2]);

        disk::mend(root);
        assert_eq!(run(&mut live, []), None);
        assert_eq!((times(&store(root)), latest(root), problems(root)), (vec![2], None, None));
        if steps.load(Ordering::Relaxed) <= room {
            return assert!(room > 10);
        }
    }
}

#[test]
fn what_could_not_be_written_is_written_once_the_disk_is_back() {
    let home = tempdir().unwrap();
    let root = home.path().join("data");
    fs::write(&root, "in the way").unwrap();
    let mut broken = store(&root);
    let mouse = Job::Change(Change::Switch(Switch::Mouse, true));
    for job in [save(1, &[0], &[]), save(2, &[0, 1, 2], &[1]), mouse, save(3, &[4], &[])] {
        assert!(run(&mut broken, [job]).is_some());
    }
    assert_eq!(times(&broken), [3, 2]);

    fs::remove_file(&root).unwrap();
    assert_eq!(run(&mut broken, [save(4, &[4, 8], &[3])]), None);
    assert_eq!(times(&store(&root)), [4, 2]);
    let own = store(&root).profile(&mut Problems::default()).preferences();
    assert!(Settings::of(&[own]).is_on(Switch::Mouse));
    assert_eq!(fs::read_dir(root.join("games")).unwrap().count(), 1);
}

#[test]
fn an_append_cut_short_at_any_byte_is_no_damage() {
    let start = saved(1, &[], &[]).record.setup.start;
    let setup = Setup::new(start, Seat::First, Controller::Program("./élève 🎲".into()));
    let game = saved_from(setup, 1, &[0, 1, 2]);
    let deletion = String::from_utf8(record::encode_deletion(id(1)).unwrap()).unwrap();
    let (root, next) = (tempdir().unwrap(), text(&saved(2, &[3, 4, 5], &[])));
    put(root.path(), path_of(1), text(&game));
    for line in [text(&game), deletion] {
        for cut in 1..line.len() - 1 {
            put(root.path(), LOG, [&line.as_bytes()[..cut], b"\n", next.as_bytes()].concat());
            let found = (times(&store(root.path())), problems(root.path()));
            assert_eq!(found, (vec![2, 1], None), "{cut} of {line}");
        }
    }

    // Nor does it swallow the next line, or come to light when its game is deleted.
    put(root.path(), LOG, &text(&game)[..60]);
    run(&mut store(root.path()), [save(3, &[0, 1, 2], &[]), Job::DeleteFinished(Box::new(game))]);
    assert_eq!((times(&store(root.path())), problems(root.path())), (vec![3], None));
}

#[test]
fn a_new_copy_and_its_name_are_synced_before_the_old_one_is_removed() {
    // The second history is what a copy leaves if it is killed between its write and its sync.
    for history in [None, Some(text(&saved(9, &[3, 4, 5], &[])))] {
        let (root, steps) = (tempdir().unwrap(), Arc::new(Mutex::new(Vec::new())));
        let (mut store, seen) = (store(root.path()), steps.clone());
        run(&mut store, [save(1, &[0, 1], &[])]);
        history.iter().for_each(|line| put(root.path(), LOG, line));
        disk::watch(root.path(), move |step, path| {
            seen.lock().unwrap().push((step, path.to_path_buf()));
            Ok(())
        });
        run(&mut store, [save(2, &[0, 1, 2], &[1])]);

        let steps = steps.lock().unwrap();
        let when = |step, path: &str| steps.iter().position(|done| *done == (step, path.into()));
        let order = [
            steps.iter().position(|(step, _)| *step == DiskStep::Sync),
            when(DiskStep::Rename, &path_of(2)),
            when(DiskStep::Sync, "games"),
            when(DiskStep::Write, LOG),
            when(DiskStep::Sync, LOG),
            when(DiskStep::Sync, "history"),
            when(DiskStep::Remove, &path_of(1)),
            when(DiskStep::Remove, &path_of(2)),
        ];
        assert!(order[0].is_some() && order.is_sorted_by(|a, b| a < b), "{steps:?}");
        assert_eq!(
            when(DiskStep::Sync, "").is_some(),
            history.is_none(),
            "a new folder's own name"
        );
    }
}

#[test]
fn a_permission_error_names_its_path() {
    let root = tempdir().unwrap();
    disk::watch(root.path(), |step, _| match step {
        DiskStep::Create => Err(ErrorKind::PermissionDenied.into()),
        _ => Ok(()),
    });
    let save_error = run(&mut store(root.path()), [save(1, &[0], &[])]);
    assert_eq!(
        save_error,
        Some(format!("permission denied: {}", root.path().join("games").display()))
    );
}

#[cfg(unix)]
#[test]
fn root_writes_nothing_in_the_home_of_another_user() {
    let home = tempdir().unwrap();
    // Only root can give a folder away. Anybody else keeps it, and saves as usual.
    let given_away = std::os::unix::fs::chown(home.path(), Some(54321), None).is_ok();
    let mut store = store(&home.path().join("data"));
    let save_error =
        run(&mut store, [save(1, &[0], &[]), Job::Change(Change::Theme(Theme::Ember))]);
    assert_eq!(save_error.is_some_and(|why| why.starts_with("another user owns")), given_away);
    assert_eq!(fs::read_dir(home.path()).unwrap().next().is_none(), given_away);
    assert_eq!(store.clear(None).is_err(), given_away);
}

#[test]
fn only_old_drafts_are_swept_away() {
    let root = tempdir().unwrap();
    let old = [".draft-a", "games/.draft-a", "history/.draft-a"];
    for name in old {
        put(root.path(), name, "{");
        let file = fs::File::options().write(true).open(root.path().join(name)).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    put(root.path(), "games/.draft-b", "{");
    run(&mut store(root.path()), [save(1, &[0], &[])]);
    let names: Vec<_> = contents(root.path()).into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["games/.draft-b", &path_of(1)].map(PathBuf::from));
}

/// Holds up every rename under `root`. The receiver hears of each, and the sender lets one go on
/// or, once dropped, all.
fn stall(root: &Path) -> (Receiver<()>, Sender<()>) {
    let ((stalled, is_stalled), (release, released)) = (channel(), channel());
    let released = Mutex::new(released);
    disk::watch(root, move |step, _| {
        if step == DiskStep::Rename && stalled.send(()).is_ok() {
            let _ = released.lock().unwrap().recv();
        }
        Ok(())
    });
    (is_stalled, release)
}

#[test]
fn a_stalled_disk_holds_up_neither_a_move_nor_leaving() {
    let root = tempdir().unwrap();
    let (is_stalled, release) = stall(root.path());
    let mut saver = Saver::background(store(root.path()), || {}).unwrap();
    saver.send(save(1, &[0], &[]));
    is_stalled.recv().unwrap();
    saver.send(save(2, &[0, 4], &[1]));
    assert!(!saver.flush(Duration::ZERO, || {}));

    drop(release);
    assert!(saver.flush(WAIT_TIMEOUT, || {}));
    assert_eq!(times(&store(root.path())), [2]);
}

#[test]
fn leaving_says_that_the_disk_is_slow_and_waits_for_it() {
    let root = tempdir().unwrap();
    let (_is_stalled, release) = stall(root.path());
    let mut saver = Saver::background(store(root.path()), || {}).unwrap();
    saver.send(save(1, &[0], &[]));
    // The disk goes on only once the player has been told.
    assert!(saver.flush(WAIT_TIMEOUT, || drop(release)));
    assert_eq!(times(&store(root.path())), [1]);
}

#[test]
fn saves_go_before_a_reading_of_the_history_and_never_wait_for_one() {
    let root = tempdir().unwrap();
    let (is_stalled, release) = stall(root.path());
    // Each thread is held up as it reports, unless it is the one that writes.
    let (writer, (woken, wakes)) = (Arc::new(std::sync::OnceLock::new()), channel());
    let wake = move || {
        let (me, (finish, finished)) = (std::thread::current().id(), channel::<()>());
        if *writer.get_or_init(|| me) != me && woken.send(finish).is_ok() {
            let _ = finished.recv();
        }
    };
    let mut saver = Saver::background(store(root.path()), wake).unwrap();
    saver.send(save(1, &[0], &[]));
    is_stalled.recv().unwrap();
    saver.send(Job::ReadHistory);
    saver.send(save(2, &[0, 4], &[1]));
    drop(release);

    let _reader = wakes.recv_timeout(WAIT_TIMEOUT).unwrap();
    let read = std::iter::from_fn(|| saver.report()).find_map(|report| match report {
        Report::History(history) => Some(history.games),
        _ => None,
    });
    assert_eq!(read, Some(vec![saved(2, &[0, 4], &[1])]));
    saver.send(save(3, &[0, 4, 8], &[2]));
    assert!(saver.flush(WAIT_TIMEOUT, || {}));
    assert_eq!(times(&store(root.path())), [3]);
}
