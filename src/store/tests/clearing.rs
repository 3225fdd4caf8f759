//! Clearing the history.

use super::*;

/// Games 1 to 3 and 11 to 13. In each three, one is unfinished, one finished and one deleted from
/// another host.
fn fill(root: &Path) {
    for base in [0, 10] {
        let deleted = Box::new(saved(base + 3, &[3, 4, 5], &[]));
        let games = [save(base + 1, &[4], &[]), save(base + 2, &[0, 1, 2], &[])];
        run(&mut store(root), games.into_iter().chain([Job::Save(deleted.clone())]));
        run(&mut Store::new(Some(root.into()), "lab2"), [Job::DeleteFinished(deleted)]);
    }
}

fn bytes(root: &Path) -> u64 {
    contents(root).iter().map(|(_, bytes)| bytes.len() as u64).sum()
}

#[test]
fn clearing_frees_the_space_and_keeps_the_profile() {
    let root = tempdir().unwrap();
    let root = root.path();
    fill(root);
    run(&mut store(root), [Job::Change(Change::LessonDone("a".into()))]);
    let (before, profile) = (bytes(root), contents(root).pop().unwrap());

    let (games, freed) = store(root).clear(Some(10)).unwrap();
    assert_eq!((games, freed, times(&store(root))), (2, before - bytes(root), vec![12, 11]));
    let kept = text(&saved(11, &[4], &[])) + &text(&saved(12, &[0, 1, 2], &[]));
    assert_eq!(bytes(root), (kept.len() + profile.1.len()) as u64);

    run(&mut store(root), [save(20, &[0, 1, 2], &[])]);
    assert_eq!(times(&store(root)), [20, 12, 11]);
    assert_eq!(store(root).clear(None).unwrap().0, 3);
    assert_eq!(contents(root), [profile]);
}

#[test]
fn records_of_newer_versions_outlast_any_clearing_and_damaged_ones_only_a_partial_one() {
    let root = tempdir().unwrap();
    let root = root.path();
    let newer = |millis| text(&saved(millis, &[0, 1, 2], &[])).replace("treblecross", "hexapawn");
    let deletion = String::from_utf8(record::encode_deletion(id(5)).unwrap()).unwrap();
    let lines = newer(4) + &newer(5) + &deletion + "{\"version\":99,\"anything\":1}\n";
    put(root, LOG, lines.clone() + "rubbish\n" + &text(&saved(1, &[0, 1, 2], &[])));
    put(root, path_of(6), newer(6));
    put(root, path_of(7), "rubbish");

    let left = || contents(root).into_iter().map(|(_, bytes)| String::from_utf8(bytes).unwrap());
    assert_eq!(store(root).clear(Some(10)).unwrap().0, 1);
    assert_eq!(Vec::from_iter(left()), [newer(6), "rubbish".into(), lines.clone() + "rubbish\n"]);
    assert_eq!(store(root).clear(None).unwrap().0, 0);
    assert_eq!(Vec::from_iter(left()), [newer(6), lines]);
}

#[test]
fn a_crash_at_any_step_of_clearing_loses_no_game_and_brings_none_back() {
    let root = tempdir().unwrap();
    fill(root.path());
    let clear = |root: &Path| assert!(store(root).clear(Some(10)).is_ok());
    let crashes = disk::crashes(root.path(), || clear(root.path()));
    assert!(crashes.len() > 6);
    for crash in crashes.iter().map(|crash| crash.path()) {
        assert!(times(&store(crash)).starts_with(&[12, 11]) && problems(crash).is_none());
        clear(crash);
        assert_eq!(times(&store(crash)), [12, 11]);
    }
}

#[test]
fn everything_can_be_cleared_with_no_room_to_write() {
    let root = tempdir().unwrap();
    fill(root.path());
    disk::watch(root.path(), |step, _| match step {
        files::DiskStep::Create => Err(std::io::ErrorKind::QuotaExceeded.into()),
        _ => Ok(()),
    });
    assert!(store(root.path()).clear(Some(10)).is_err());
    assert_eq!(times(&store(root.path())), [12, 11, 2]);
    assert_eq!(store(root.path()).clear(None).unwrap().0, 3);
    assert_eq!(contents(root.path()), []);
}

#[test]
fn a_game_that_is_finished_during_clearing_stays() {
    let root = tempdir().unwrap();
    fill(root.path());
    let folder = root.path().to_path_buf();
    disk::watch(root.path(), move |step, _| {
        if step == files::DiskStep::Remove {
            disk::mend(&folder);
            run(&mut store(&folder), [save(20, &[0, 1, 2], &[])]);
        }
        Ok(())
    });
    store(root.path()).clear(None).unwrap();
    assert_eq!(times(&store(root.path())), [20]);
}

#[test]
fn copies_that_clear_at_once_all_succeed_and_count_each_game_once() {
    let root = tempdir().unwrap();
    let root = root.path();
    fill(root);
    let cleared: usize = std::thread::scope(|scope| {
        let copies = [(); 8].map(|()| scope.spawn(|| store(root).clear(Some(10)).unwrap().0));
        copies.map(|copy| copy.join().unwrap()).iter().sum()
    });
    assert_eq!((cleared, times(&store(root))), (2, vec![12, 11]));
}

#[test]
fn a_clearing_on_another_host_is_named_as_the_cause() {
    let root = tempdir().unwrap();
    fill(root.path());
    disk::watch(root.path(), |_, _| Err(std::io::ErrorKind::NotFound.into()));
    let error = store(root.path()).clear(None).unwrap_err();
    assert!(error.to_string().contains("another trebles is clearing"));
}
