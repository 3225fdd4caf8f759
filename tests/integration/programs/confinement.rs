//! What a confined program can and cannot do. Each test makes the files and listeners that it tries.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;

use super::*;

/// One game of the arena on three cells, in which `player` moves at least once.
const ONE_GAME: &str = "arena treblecross --size 3 --games 1 --time 30 --json easy";

/// How `player` first forfeits in a game, or `null`. `variables` are ours, and not the program's.
fn forfeit_of(home: &Home, options: &str, player: &str, variables: &[(&str, &Path)]) -> Value {
    let mut arena = command(home, &format!("{ONE_GAME} {options}"), &[player]);
    let output = arena.envs(variables.iter().copied()).output().unwrap();
    let table: Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    let rows = table["standings"].as_array().unwrap();
    let row = rows.iter().find(|row| row["name"] != "easy");
    row.unwrap_or_else(|| panic!("{output:?}"))["first_forfeit"].clone()
}

/// The same for a hand-in whose move begins with the statement `act`.
fn forfeit_for(home: &Home, act: &str, options: &str) -> Value {
    write(home, "ada.py", first_free(act));
    forfeit_of(home, options, "ada.py", &[])
}

/// A command in Python that does `act`, and then answers.
fn python_command(act: &str) -> String {
    format!("import os\n{act}\nprint(input().index('.'))\n")
}

#[test]
fn a_confined_program_harms_nothing() {
    needs!("python3");
    let home = Home::new();
    write(&home, "marks.csv", "kept");
    let (marks, socket) = (home.path().join("marks.csv"), home.path().join("socket"));
    let mode = || fs::metadata(&marks).unwrap().permissions().mode();
    let mode_before = mode();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _named = UnixListener::bind(&socket).unwrap();
    let [tcp, udp] = [tcp.local_addr(), udp.local_addr()].map(|address| address.unwrap().port());
    let read = format!("open({marks:?}).read()");
    for (act, hint) in [
        (&*read, "--allow"),
        (&format!("open({marks:?}, 'w')"), "--allow"),
        (&format!("os.remove({marks:?})"), "--allow"),
        (&format!("os.truncate({marks:?}, 0)"), "--allow"),
        (&format!("os.chmod({marks:?}, 0)"), "--allow"),
        (&format!("os.utime({marks:?}, (0, 0))"), "--allow"),
        (&format!("open('/proc/{}/environ').read()", std::process::id()), "--allow"),
        ("os.environ['TREBLES_MEET']", "variables"),
        ("b'x' * (2 << 30)", "1 GiB"),
        ("open('large', 'w').truncate(65 << 20)", "64 MiB"),
        (&format!("socket.create_connection(('127.0.0.1', {tcp}))"), "network"),
        (
            &format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', {udp}))"),
            "network",
        ),
        (&format!("socket.socket(socket.AF_UNIX).connect({socket:?})"), "network"),
    ] {
        let forfeit = forfeit_for(&home, act, "");
        assert!(forfeit["hint"].as_str().is_some_and(|it| it.contains(hint)), "{act}: {forfeit}");
    }
    assert_eq!((fs::read_to_string(&marks).unwrap(), mode()), ("kept".into(), mode_before));

    let scribble = "open(os.path.expanduser('~/a'), 'w'); open('b', 'w')";
    let relative = "open('marks.csv').read()";
    for (act, options) in [(scribble, ""), (relative, "--allow marks.csv"), (&read, "--trust")] {
        assert_eq!(forfeit_for(&home, act, options), Value::Null, "{act} {options}");
    }
    assert!(!home.path().join("a").exists() && !home.path().join("b").exists());
}

#[test]
fn a_confined_command_reads_what_it_names_and_has_its_own_scratch_folder() {
    let home = Home::new();
    let script = "set -e; mkdir mine; cat > board; read b < board; p=${b%%.*}; echo ${#p}";
    write(&home, "lab/bot.sh", script);
    for named in ["sh lab/bot.sh", "sh ./lab/../lab/bot.sh"] {
        assert_eq!(
            json_of(&home, &format!("check {TINY} --jobs 4"), &[named])["verdict"],
            "perfect"
        );
    }
}

#[test]
fn a_scratch_folder_is_private_limited_as_a_whole_and_always_removed() {
    needs!("python3");
    let home = Home::new();
    let temporary = home.path().join("tmp");
    fs::create_dir(&temporary).unwrap();
    let forfeit = |act: &str| {
        write(&home, "bot.py", python_command(act));
        forfeit_of(&home, "", "python3 bot.py", &[("TMPDIR", &temporary)])
    };
    let deep =
        "os.mkdir('a', 755); open('a/b', 'w')\nfor _ in range(2300): os.mkdir('c'); os.chdir('c')";
    for act in ["assert os.stat('..').st_mode & 0o77 == 0", deep] {
        assert_eq!(forfeit(act), Value::Null, "{act}");
    }
    for act in [
        "for name in 'abc': open(name, 'wb').write(bytes(22 << 20))",
        "import tempfile, time\nfiles = [tempfile.TemporaryFile() for _ in 'abc']\n\
         for file in files: file.write(bytes(22 << 20))\ntime.sleep(20)",
    ] {
        assert!(forfeit(act)["message"].as_str().unwrap().contains("more than 64 MiB"), "{act}");
    }
    assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0);
}

#[test]
fn memory_counts_when_it_is_used_and_not_when_it_is_mapped() {
    needs!("python3");
    let home = Home::new();
    let forfeit = |act: &str| {
        write(&home, "bot.py", python_command(act));
        forfeit_of(&home, "", "python3 bot.py", &[])
    };
    // AddressSanitizer maps its shadow like this. 0x4022 is private, anonymous and not reserved.
    assert_eq!(forfeit("import mmap; shadow = mmap.mmap(-1, 4 << 30, 0x4022)"), Value::Null);
    let used = forfeit("import time; used = b'x' * (1100 << 20); time.sleep(20)");
    assert!(used["message"].as_str().unwrap().contains("1 GiB"), "{used}");
}

#[test]
fn only_stream_sockets_can_be_paired_and_no_call_has_a_second_number() {
    needs!("python3");
    let home = Home::new();
    let getpid_of_x32 = "import ctypes; ctypes.CDLL(None, use_errno=True).syscall(0x40000027); \
        assert ctypes.get_errno() == 1";
    for act in ["socket.socketpair()", getpid_of_x32] {
        assert_eq!(forfeit_for(&home, act, ""), Value::Null, "{act}");
    }
    for kind in ["SOCK_DGRAM", "SOCK_RAW"] {
        let forfeit = forfeit_for(&home, &format!("socket.socketpair(type=socket.{kind})"), "");
        assert!(forfeit["message"].as_str().unwrap().contains("PermissionError"), "{forfeit}");
    }
}

#[test]
fn a_folder_on_the_path_opens_its_libraries_and_nothing_else_beside_it() {
    let home = Home::new();
    for file in ["Dropbox/bin/tool", "Dropbox/lib/part", "Dropbox/marks.csv"] {
        write(&home, file, "");
    }
    let path = format!("{}/Dropbox/bin:/usr/bin:/bin", home.path().display());
    for (file, is_open) in [("lib/part", true), ("marks.csv", false)] {
        let file = home.path().join("Dropbox").join(file);
        let reads =
            format!("sh -c 'cat {} && read b && p=${{b%%.*}} && echo ${{#p}}'", file.display());
        assert_eq!(forfeit_of(&home, "", &reads, &[("PATH", path.as_ref())]).is_null(), is_open);
    }
}

#[test]
fn the_paths_of_the_rules_stay_open_while_a_program_runs() {
    let home = Home::new();
    write(&home, "bot.sh", "sleep 600");
    let mut arena = command(&home, &ONE_GAME.replace("30", "600"), &["sh bot.sh"]).spawn().unwrap();
    let entries = |folder: String| fs::read_dir(folder).into_iter().flatten().flatten();
    let children = |process: &str| {
        let lists = entries(format!("/proc/{process}/task")).map(|it| it.path().join("children"));
        lists.filter_map(|list| fs::read_to_string(list).ok()).collect::<String>()
    };
    until("a supervisor with a program, and its script open", || {
        children(&arena.id().to_string()).split_whitespace().any(|supervisor| {
            let mut open =
                entries(format!("/proc/{supervisor}/fd")).flat_map(|it| fs::read_link(it.path()));
            !children(supervisor).is_empty() && open.any(|file| file.ends_with("bot.sh"))
        })
    });
    kill_process(Pid::from_child(&arena), Signal::TERM).unwrap();
    arena.wait().unwrap();
}

#[test]
fn python_finds_the_students_modules_first_and_then_the_users_packages() {
    needs!("python3");
    let home = Home::new();
    let mut asked = Command::new("python3");
    asked
        .args(["-m", "site", "--user-site"])
        .env_clear()
        .env("PATH", PATH)
        .env("HOME", home.path());
    let packages = String::from_utf8(asked.output().unwrap().stdout).unwrap();
    for name in ["installed", "both"] {
        write(&home, &format!("{}/{name}.py", packages.trim()), "OWNER = 'user'");
    }
    for name in ["both", "code", "graphics", "json"] {
        write(&home, &format!("lab/{name}.py"), "OWNER = 'student'");
    }
    let imports = "import both, code, graphics, json, installed; assert installed.OWNER == 'user'; \
        assert {it.OWNER for it in (both, code, graphics, json)} == {'student'}";
    write(&home, "lab/game.py", format!("{imports}\n{}", first_free("pass")));
    assert_eq!(forfeit_of(&home, "", "lab/game.py", &[("HOME", home.path())]), Value::Null);

    let kept = "import installed; assert os.environ['PYENV_VERSION'] == '3'; \
        open(os.environ['LD_LIBRARY_PATH'] + '/part')";
    write(&home, "libraries/part", "");
    write(&home, "bot.py", python_command(kept));
    let libraries = home.path().join("libraries");
    let variables =
        [("HOME", home.path()), ("PYENV_VERSION", "3".as_ref()), ("LD_LIBRARY_PATH", &libraries)];
    assert_eq!(forfeit_of(&home, "", "python3 bot.py", &variables), Value::Null);
}

#[test]
fn a_program_may_fork_and_use_a_pool() {
    needs!("python3");
    let home = Home::new();
    for act in [
        "os.waitpid(os.fork() or os._exit(0), 0)",
        "import multiprocessing as m; assert m.Pool(2).map(abs, [-1, 2]) == [1, 2]",
        "import concurrent.futures as f; assert f.ProcessPoolExecutor(2).submit(abs, -1).result()",
    ] {
        assert_eq!(forfeit_for(&home, act, ""), Value::Null, "{act}");
    }
    let shared = "from multiprocessing import Value\nwith Value('i').get_lock(): pass";
    write(&home, "bot.py", python_command(shared));
    assert_eq!(forfeit_of(&home, "", "python3 bot.py", &[]), Value::Null);
}

#[test]
fn the_chance_of_numpy_follows_from_the_seed() {
    needs!("python3");
    let home = Home::new();
    let mut asked = Command::new("python3");
    if !asked.args(["-c", "import numpy"]).env("PATH", PATH).output().unwrap().status.success() {
        return eprintln!("skipped: it needs numpy");
    }
    for draw in ["np.random.choice", "generator.choice"] {
        let source = format!(
            "import numpy as np\ngenerator = np.random.default_rng()\ndef computer_move(b):\n \
             return {draw}([i for i in range(9) if b[i] == ' '])"
        );
        write(&home, "ada.py", source);
        let games = |seed| {
            json_of(&home, &format!("arena ttt ada.py perfect --seed {seed}"), &[])["played"].take()
        };
        assert_eq!(games(1), games(1));
    }
}
