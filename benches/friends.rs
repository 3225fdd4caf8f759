//! What playing a friend costs, with the real binary at 80x24. It reads `/proc`, so Linux only.

#[path = "../tests/common/mod.rs"]
mod common;

use std::fs;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use common::{BINARY, Home, Terminal};

const CROWD: usize = 60;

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

fn idle(place: &str, players: &mut [Player]) {
    let wake_ups = |players: &[Player]| -> u64 {
        let tasks =
            |player: &Player| fs::read_dir(format!("/proc/{}/task", player.0.pid())).unwrap();
        let status = players.iter().flat_map(tasks).map(|task| task.unwrap().path().join("status"));
        status.map(|path| figure(path.to_str().unwrap(), "ctxt_switches:")).sum()
    };
    listen(players, Duration::from_secs(1));
    let before = wake_ups(players);
    listen(players, Duration::from_secs(5));
    println!("Waiting for 5 s {place}: {} wake-ups in all", wake_ups(players) - before);
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let (count, median, worst) = (times.len(), times[times.len() / 2], times[times.len() - 1]);
    println!("{what}: median {median:.2?}, worst {worst:.2?}, of {count}");
}

fn moves() {
    let mut times = Vec::new();
    for game in 0..3 {
        let lab = Lab::new();
        let mut players = lab.game();
        for (turn, cell) in (0..99).step_by(3).enumerate() {
            players[turn % 2].0.send(cell.to_string());
            listen(&mut players, Duration::from_millis(120));
            let start = Instant::now();
            players[turn % 2].0.send("\r");
            players[1 - turn % 2].0.expect(&format!("plays {cell}"));
            times.push(start.elapsed());
        }
        if game == 0 {
            idle("in a game", &mut players);
        }
    }
    report("From Enter to the friend's screen", times);
}

fn crowd() {
    let lab = Lab::new();
    let mut players = Vec::new();
    for _ in 2..CROWD {
        players.push(lab.start("friends"));
        listen(&mut players, Duration::from_millis(50));
    }
    // A full screen has no room for the end of the list, and line mode numbers it.
    let last = format!(" {}  {}", CROWD - 1, lab.1);
    players.push(lab.start("friends --plain"));
    let mut times = Vec::new();
    for _ in 0..21 {
        listen(&mut players, Duration::from_millis(500));
        let (observer, newcomer) = (&mut players[CROWD - 2].0, lab.start("friends"));
        observer.expect(&last);
        times.push(newcomer.0.started.elapsed());
        drop(newcomer);
        observer.until("one fewer", |observer| !observer.text().contains(&last));
    }
    report(&format!("In a lobby of {CROWD}, from a newcomer's start until it is listed"), times);
    players.push(lab.start("friends"));
    idle(&format!("in a lobby of {CROWD}"), &mut players);
    let peak = |player: &Player| figure(&format!("/proc/{}/status", player.0.pid()), "VmHWM:");
    let most = players.iter().map(peak).max().unwrap();
    println!("Peak memory of the largest of them: {:.1} MB", most as f64 * 1024.0 / 1e6);
}

fn main() {
    moves();
    crowd();
}
