//! How long the computer thinks. Every sample starts from an engine that knows nothing.
//!
//! The engine is not public, so this compiles its modules in. Name parts to run only those:
//! `cargo bench --bench thinking -- connect4 levels deep classic puzzles table`. Memory is read from `/proc`.

#![allow(dead_code, unused_imports, clippy::wrong_self_convention)]

#[path = "../tests/integration/common.rs"]
mod common;
#[path = "../src/game/mod.rs"]
mod game;
#[path = "../src/play/mod.rs"]
mod play;
#[path = "../src/solver/mod.rs"]
mod solver;
#[path = "../src/testing.rs"]
mod testing;

use std::collections::{BTreeSet, HashSet};
use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{env, fs};

use game::{Board, Game, LongStrip, Mark, MoveName, Outcome, Position, Rule, Seat, arrange};
use play::{Engine, Grade, Level, Puzzle, PuzzleRequest, Request, Review, Setup, Timeline};
use solver::NimTable;
use strum::VariantArray;
use testing::plain_table;

/// How many of the slowest samples are timed again.
const RETIMED: usize = 10;
/// How many games are played on each of the deeper boards.
const GAMES: usize = 64;
/// How many games of Connect Four are timed, and how many each pair of levels plays.
const CONNECT_FOUR_GAMES: usize = 500;
const GAMES_A_PAIR: usize = 200;
/// The positions of Connect Four that are known to take longest.
const SLOWEST: [&str; 2] = ["1762617776", "1216617722"];
/// How long the computer pauses before a reply, and so may think unnoticed.
const PAUSE: Duration = Duration::from_millis(300);

fn time<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed(), result)
}

/// The slowest of `cases` and its time. The slowest few are timed thrice more and their medians
/// count, because one sample among thousands is sure to have been interrupted.
fn slowest<C, T>(cases: &[C], work: impl Fn(&mut Engine, &C) -> T) -> (Duration, &C) {
    let cold = |index: usize| time(|| work(&mut Engine::new(index as u64), &cases[index])).0;
    let mut samples: Vec<_> = (0..cases.len()).map(|index| (cold(index), index)).collect();
    samples.sort();
    let median = |&(_, index): &(Duration, usize)| {
        let mut times = [index; 3].map(cold);
        times.sort();
        (times[1], index)
    };
    let (worst, index) = samples.iter().rev().take(RETIMED).map(median).max().unwrap();
    (worst, &cases[index])
}

/// Prints the time of the slowest answer to `ask` among `positions`.
fn report(what: &str, positions: &[Position], ask: fn(Position) -> Request) {
    let (worst, at) = slowest(positions, |engine, &position| engine.answer(&ask(position)));
    let marks = arrange::spell_position(at, Mark::X);
    row(what, worst, format!("{} {marks}", name(at.board())));
}

fn row(what: &str, time: Duration, case: String) {
    println!("  {what:<26}{:>8.2} ms   {case}", 1e3 * time.as_secs_f64());
}

fn name(board: Board) -> String {
    let size =
        board.info().size_option.map(|option| format!(" {} {}", option.flag, board.size_name()));
    let rule = if board.rule() == Rule::Misere { " --misere" } else { "" };
    format!("{}{}{rule}", board.info().id, size.unwrap_or_default())
}

/// Every board of every game.
fn boards() -> impl Iterator<Item = Board> {
    Game::ALL.into_iter().flat_map(|game| Rule::ALL.map(|rule| Board::all(game, rule))).flatten()
}

/// The game that `seed` gives. Over 25 seeds, every level meets every level.
fn game(board: Board, seed: usize, engine: &mut Engine) -> Timeline {
    let count = Level::VARIANTS.len();
    let levels = [seed, seed / count].map(|rank| Level::VARIANTS[rank % count]);
    game_between(levels, board, seed, engine)
}

/// The game that `seed` gives between these levels, of which the first starts.
fn game_between(levels: [Level; 2], board: Board, seed: usize, engine: &mut Engine) -> Timeline {
    let mut timeline = Timeline::new(board.empty());
    let level = |at: &Position| levels[at.turn().index()];
    engine.reseed(seed as u64);
    while let Some(cell) = engine.choose(&timeline.position(), level(&timeline.position())) {
        timeline.play(cell).unwrap();
    }
    timeline
}

/// Each unfinished one of `positions`, once.
fn distinct(positions: impl Iterator<Item = Position>) -> Vec<Position> {
    let mut seen = HashSet::new();
    positions.filter(|at| at.outcome().is_none() && seen.insert(*at)).collect()
}

fn reply(position: Position) -> Request {
    Request::Move(position, Level::Perfect)
}

fn is_classic(board: &Board) -> bool {
    !solver::is_slow(*board) && solver::Method::of(*board) != solver::Method::Notakto
}

/// Every position of seeded games: sensible ones, random ones, and each kind against perfect play.
fn connect4() {
    use Level::{Easy, Hard, Medium, Perfect};
    let pairs = [[Medium, Medium], [Easy, Easy], [Hard, Hard], [Medium, Perfect], [Easy, Perfect]];
    let (board, mut engine) = (Board::usual(Game::ConnectFour), Engine::new(0));
    let games = (0..CONNECT_FOUR_GAMES).map(|seed| {
        let mut levels = pairs[seed % pairs.len()];
        levels.rotate_left(seed % 2);
        game_between(levels, board, seed, &mut engine)
    });
    let games: Vec<_> = games.collect();
    let positions = distinct(games.iter().flat_map(Timeline::positions));
    println!("{}: {} positions of {CONNECT_FOUR_GAMES} games", name(board), positions.len());
    let asks = [
        ("perfect reply", reply as fn(_) -> _),
        ("values", Request::Values),
        ("distances", distances),
        ("tip, 1 in 10", Request::Advice),
    ];
    for (what, ask) in asks {
        let cold = |&position: &Position| time(|| Engine::new(0).answer(&ask(position))).0;
        let step = if what.starts_with("tip") { 10 } else { 1 };
        let mut times: Vec<Duration> = positions.iter().step_by(step).map(cold).collect();
        times.sort();
        let [median, most, nearly_all, worst] =
            [50, 95, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
        let in_time = times.partition_point(|&time| time <= PAUSE) as f64 / times.len() as f64;
        println!(
            "  {what:<14} median {median:.1?}, 19 in 20 {most:.0?}, 99 in 100 {nearly_all:.0?}, \
             worst {worst:.0?}; {:.2}% within {PAUSE:?}",
            100.0 * in_time
        );
    }
    for columns in SLOWEST {
        let names = columns.bytes().map(|digit| MoveName::new(usize::from(digit - b'0')));
        let position = names.fold(board.empty(), |at, name| at.play_named(name).unwrap());
        let cold = time(|| Engine::new(0).answer(&distances(position))).0;
        row("distances, slowest known", cold, columns.into());
    }
    println!("  peak memory in play       {:>8.2} MB\n", memory_in_play(board));
}

fn distances(position: Position) -> Request {
    Request::Details(position, solver::Detail::Distances)
}

/// Every level against every weaker one in Connect Four, taking turns to start.
fn levels() {
    let (board, mut engine) = (Board::usual(Game::ConnectFour), Engine::new(0));
    println!("{}: wins, ties and losses in {GAMES_A_PAIR} games", name(board));
    for (rank, high) in Level::VARIANTS.iter().copied().enumerate() {
        for &low in &Level::VARIANTS[..rank] {
            let (mut wins, mut ties, mut losses) = (0, 0, 0);
            for seed in 0..GAMES_A_PAIR {
                let stronger = Seat::after(seed);
                let levels = Seat::BOTH.map(|seat| if seat == stronger { high } else { low });
                match game_between(levels, board, seed, &mut engine).position().outcome() {
                    Some(Outcome::Won(seat)) if seat == stronger => wins += 1,
                    Some(Outcome::Won(_)) => losses += 1,
                    _ => ties += 1,
                }
            }
            println!("  {high:?} against {low:?}: {wins}-{ties}-{losses}");
        }
    }
    println!();
}

fn deep() {
    for board in boards().filter(|board| !is_classic(board) && board.game() != Game::ConnectFour) {
        let [reply_goal, values_goal, memory_goal] = match (solver::is_slow(board), board.size()) {
            (true, 30) => [300, 1000, 32],
            (true, 25) => [50, 100, 12],
            _ => [20, 50, 8],
        };
        let next = |at: Position| at.children().map(|(_, after)| after).chain([at]);
        let openings = distinct(next(board.empty()).flat_map(next));
        let mut engine = Engine::new(0);
        let games: Vec<_> = (0..GAMES).map(|seed| game(board, seed, &mut engine)).collect();
        let later = distinct(games.iter().flat_map(|game| game.positions().skip(3)));
        println!(
            "{}: {} openings of up to two marks, and {} later positions of {GAMES} games",
            name(board),
            openings.len(),
            later.len(),
        );
        println!("  goals: a reply {reply_goal} ms, values {values_goal} ms, {memory_goal} MB");
        report("perfect reply, openings", &openings, reply);
        report("perfect reply, later", &later, reply);
        report("values, empty board", &[board.empty()], Request::Values);
        report("values, openings", &openings, Request::Values);
        report("values, later", &later, Request::Values);
        println!("  peak memory in play       {:>8.2} MB\n", memory_in_play(board));
    }
}

/// The real binary's greatest resident size in MB, over a game of perfect moves with values on.
fn memory_in_play(board: Board) -> f64 {
    let home = common::Home::new();
    let mut game = home.start(&format!("{} --vs human --level perfect --seed 1", name(board)));
    game.expect("Cursor on").send("v");
    while !game.text().contains("Play again") {
        // A pause in the output lets the values finish, which the next move would cancel.
        let mut heard = 0;
        while std::mem::replace(&mut heard, game.output.len()) < game.output.len() {
            assert!(game.read(Duration::from_millis(40)));
        }
        game.send("c").read(Duration::from_millis(300));
    }
    let status = fs::read_to_string(format!("/proc/{}/status", game.pid())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.split_whitespace().next().unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
}

fn classic() {
    let mut engine = Engine::new(0);
    let boards = boards().filter(is_classic);
    // The medium level against itself, which makes long games.
    let games: Vec<_> = boards.map(|board| game(board, 6, &mut engine)).collect();
    let positions = distinct(games.iter().flat_map(Timeline::positions));
    println!(
        "The classic boards: {} positions of a game on each of {}",
        positions.len(),
        games.len()
    );
    report("perfect reply", &positions, reply);
    report("tip", &positions, Request::Advice);
    report("values", &positions, Request::Values);
    let (worst, game) = slowest(&games, |engine, game| {
        let mut review = Review::new(Setup::against_perfect(game.position().board().empty()), game);
        while let Some(request) = review.wanted() {
            review.deliver(&request, engine.answer(&request));
        }
    });
    row("review", worst, name(game.position().board()) + "\n");
}

fn puzzles() {
    let report = |what: &str, wishes: Vec<PuzzleRequest>| {
        let ask = |engine: &mut Engine, wish: &PuzzleRequest| {
            engine.answer(&Request::Puzzle(wish.clone()))
        };
        let (worst, wish) = slowest(&wishes, ask);
        let which = match wish {
            PuzzleRequest::Graded { game, rule, size, grade, .. } => {
                let size = size.map(|size| format!(", {size} cells")).unwrap_or_default();
                format!("{game:?}, {rule:?}{size}, grade {}", grade.number())
            }
            PuzzleRequest::Daily { game, day, index } => {
                format!("{game:?}, day {day}, number {}", index + 1)
            }
        };
        row(what, worst, format!("of {}: {which}", wishes.len()));
    };
    let grades = || (1..=Grade::TOP).map(Grade::new);
    let wish = |board: Board, size, grade, seen| PuzzleRequest::Graded {
        game: board.game(),
        rule: board.rule(),
        size,
        grade,
        seen,
    };
    let fresh = |board: Board, size| grades().map(move |n| wish(board, size, n, BTreeSet::new()));
    let courses: Vec<Board> =
        boards().filter(|&b| Board::all(b.game(), b.rule()).next() == Some(b)).collect();

    println!("Puzzles");
    let seeds = courses.iter().flat_map(|&course| [course; 10]);
    report("a new one", seeds.flat_map(|course| fresh(course, None)).collect());
    let sized = boards().flat_map(|board| fresh(board, Some(board.size())).step_by(3));
    report("on a chosen board", sized.collect());
    // The smallest stocks. Every candidate is tried in vain, and then the grade starts again.
    let used_up = |board: Board| {
        let (mut seen, mut engine, grade) = (BTreeSet::new(), Engine::new(0), Grade::new(1));
        while let Some(puzzle) = Puzzle::find_on(board, grade, &seen, &mut engine) {
            seen.insert(puzzle.key());
        }
        wish(board, Some(board.size()), grade, seen)
    };
    report("when they are used up", boards().filter(|b| b.size() == 9).map(used_up).collect());
    let games = Game::ALL.map(Some).into_iter().chain([None]);
    let days = games.flat_map(|game| (20_820..20_850).map(move |day| (game, day)));
    let five = |(game, day)| {
        (0..Puzzle::DAILY).map(move |index| PuzzleRequest::Daily { game, day, index })
    };
    report("a daily one", days.flat_map(five).collect());
    println!();
}

fn table() {
    let fast_table = || {
        let mut table = NimTable::default();
        (0..=LongStrip::MAX_SIZE).map(|len| table.value(len)).collect::<Vec<_>>()
    };
    let (fast, ours) = (0..3).map(|_| time(fast_table)).min().unwrap();
    let (plain, theirs) =
        (0..3).map(|_| time(|| plain_table(black_box(LongStrip::MAX_SIZE)))).min().unwrap();
    assert!(ours == theirs, "the tables differ");
    println!("Nim-values to 100,000 (best of 3; the greatest is {})", ours.iter().max().unwrap());
    println!(
        "  table {fast:.2?}, plain recurrence {plain:.2?}: {:.1} times faster",
        plain.div_duration_f64(fast)
    );
}

fn main() {
    let wanted: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, fn()); 6] = [
        ("connect4", connect4),
        ("levels", levels),
        ("deep", deep),
        ("classic", classic),
        ("puzzles", puzzles),
        ("table", table),
    ];
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            part();
        }
    }
}
