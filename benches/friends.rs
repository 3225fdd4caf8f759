//! What playing a friend costs, with the real binary at 80x24. It reads `/proc`, so Linux only.

#[path = "../tests/integration/common.rs"]
mod common;

use std::fs;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use common::{BINARY, DOWN, Home, Terminal};

const CROWD: usize = 100;
const IDLE: Duration = Duration::from_secs(5);

/// A meeting folder, and the login that everyone in it has.
struct Lab(Home, String);

/// A terminal, and the home that must outlive it.
struct Player(Terminal, #[expect(dead_code, reason = "it is removed when dropped")] Home);

impl Lab {
    fn new() -> Self {
        let login = Command::new("id").arg("-un").output().unwrap().stdout;
        Self(Home::new(), String::from_utf8(login).unwrap().trim().into())
    }

    fn start(&self, arguments: &str) -> Player {
        let argv: Vec<_> = [BINARY].into_iter().chain(arguments.split_whitespace()).collect();
        let (home, meet) = (Home::new(), self.0.path().to_str().unwrap());
        Player(home.spawn(&argv, &[("TREBLES_MEET", meet)], (80, 24)), home)
    }

    /// Two who challenge each other, and so need no question. The first is to move.
    fn game(&self) -> [Player; 2] {
        let mut players =
            [(); 2].map(|()| self.start(&format!("treblecross --size 99 --with {}", self.1)));
        players.iter_mut().for_each(|player| _ = player.0.expect("Cursor on"));
        players.sort_by_key(|player| !player.0.text().contains("Your turn"));
        players
    }
}

/// A figure from a `status` file in `/proc`, summed over its lines.
fn figure(path: &str, field: &str) -> u64 {
    let text = fs::read_to_string(path).unwrap();
    let values =
        text.lines().filter_map(|line| line.split_once(field)?.1.split_whitespace().next());
    values.map(|value| value.parse::<u64>().unwrap()).sum()
}

/// Takes in whatever the players write for this long.
fn listen(players: &mut [Player], time: Duration) {
    let end = Instant::now() + time;
    while Instant::now() < end {
        players.iter_mut().for_each(|player| _ = player.0.read(Duration::ZERO));
        thread::sleep(Duration::from_millis(1));
    }
}

/// How often the players' threads have woken, and how many bytes they have written anywhere.
fn activity(players: &[Player]) -> [u64; 2] {
    let tasks = |player: &Player| fs::read_dir(format!("/proc/{}/task", player.0.pid())).unwrap();
    let status = players.iter().flat_map(tasks).map(|task| task.unwrap().path().join("status"));
    let written = players.iter().map(|it| figure(&format!("/proc/{}/io", it.0.pid()), "wchar:"));
    [status.map(|path| figure(path.to_str().unwrap(), "ctxt_switches:")).sum(), written.sum()]
}

/// Says what `players` do while `event` happens and for this `time` after it.
fn cost(what: &str, players: &mut [Player], time: Duration, event: impl FnOnce()) {
    listen(players, Duration::from_secs(1));
    let before = activity(players);
    event();
    listen(players, time);
    let [wake_ups, bytes] = activity(players);
    println!("{what}: {} wake-ups and {} bytes in all", wake_ups - before[0], bytes - before[1]);
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let (count, median, worst) = (times.len(), times[times.len() / 2], times[times.len() - 1]);
    println!("{what}: median {median:.2?}, worst {worst:.2?}, of {count}");
}

/// Times the moves of these games.
fn moves(place: &str, games: [[Player; 2]; 3]) {
    let mut times = Vec::new();
    for (game, mut players) in games.into_iter().enumerate() {
        for (turn, cell) in (0..99).step_by(3).enumerate() {
            players[turn % 2].0.send(cell.to_string());
            listen(&mut players, Duration::from_millis(120));
            let start = Instant::now();
            players[turn % 2].0.send("\r");
            players[1 - turn % 2].0.expect(&format!("plays {cell}"));
            times.push(start.elapsed());
        }
        if game == 0 {
            cost(&format!("Two waiting in a game for 5 s, {place}"), &mut players, IDLE, || ());
        }
    }
    report(&format!("From Enter to the friend's screen, {place}"), times);
}

/// Times a newcomer from its start until it shows `text`.
fn arrivals(what: &str, lab: &Lab, crowd: &mut [Player], arguments: &str, text: &str) {
    let arrive = |_| {
        listen(crowd, Duration::from_millis(300));
        lab.start(arguments).0.expect(text).started.elapsed()
    };
    report(what, (0..21).map(arrive).collect());
}

fn main() {
    let lab = Lab::new();
    moves("alone", [(); 3].map(|()| lab.game()));
    arrivals("First frame, alone and not visible", &lab, &mut [], "", "Statistics");

    // Before the crowd, which has the same login and would be challenged too.
    let games = [(); 3].map(|()| lab.game());
    let mut crowd: Vec<_> = (0..CROWD).map(|_| lab.start("--visible")).collect();
    crowd.iter_mut().for_each(|player| _ = player.0.expect("Statistics"));
    cost(&format!("{CROWD} visible players waiting for 5 s"), &mut crowd, IDLE, || ());
    arrivals(
        &format!("First frame, visible among {CROWD}"),
        &lab,
        &mut crowd,
        "--visible",
        "Statistics",
    );
    // A full screen has no room for the end of the list, and line mode numbers it.
    let last = format!("{CROWD}  {}:", lab.1);
    arrivals(&format!("The full list of {CROWD}"), &lab, &mut crowd, "friends --plain", &last);

    let (Player(one, _), others) = crowd.split_first_mut().unwrap();
    let second = Duration::from_secs(1);
    cost("The others, when one starts a game", others, second, || {
        _ = one.send("\r\r").expect("Cursor on")
    });
    one.send("\x1b").expect("Statistics");
    cost("The others, when one opens the lobby", others, second, || {
        one.send(format!("{}\r", DOWN.repeat(5))).expect("Friends on");
    });
    let peak = |player: &Player| figure(&format!("/proc/{}/status", player.0.pid()), "VmHWM:");
    let most = crowd.iter().map(peak).max().unwrap();
    println!("Peak memory of the largest of them: {:.1} MB", most as f64 * 1024.0 / 1e6);
    moves(&format!("among {CROWD}"), games);
}
