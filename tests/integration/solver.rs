//! The solver against a brute force that shares no code with it and knows no theory.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{GAMES, Model, RULES};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use trebles::game::{Cell, Game, MoveName, Position, Rule};
use trebles::solver::{Move, Solver, Verdict};

/// 1, 0 or -1 for the side that plays a move, and the plies to the end.
type Score = (i32, i32);

struct BruteForce {
    model: Model,
    /// The best move's score, by the marks of the side to move and of the other side.
    known: FxHashMap<[u128; 2], Score>,
}

impl BruteForce {
    fn moves(&mut self, [own, other]: [u128; 2]) -> Vec<(usize, Score)> {
        let mut free = self.model.open([own, other]) & !own & !other;
        let mut moves = Vec::new();
        while free != 0 {
            let cell = free.trailing_zeros() as usize;
            free &= free - 1;
            if self.model.floats(cell, own | other) {
                continue;
            }
            let own = own | 1 << cell;
            let after = if self.model.shared { [own | other, 0] } else { [other, own] };
            let (value, plies) = self.best(after);
            moves.push((cell, (-value, plies + 1)));
        }
        moves
    }

    fn best(&mut self, marks: [u128; 2]) -> Score {
        if let Some(&known) = self.known.get(&marks) {
            return known;
        }
        let end = match (self.model.open(marks), self.model.line_wins) {
            (0, true) => -1,
            (0, false) => 1,
            _ => 0,
        };
        let scores = self.moves(marks).into_iter().map(|(_, score)| score);
        let best = scores.max_by_key(|&(value, plies)| (value, -value * plies)).unwrap_or((end, 0));
        self.known.insert(marks, best);
        best
    }
}

/// Compares every verdict and every distance in `positions`, which are of one board.
fn compare(positions: Vec<Position>) {
    let mut brute = BruteForce { model: Model::new(&positions[0]), known: FxHashMap::default() };
    let mut solver = Solver::new();
    for position in positions {
        let analysis = solver.analyse(&position);
        let Some(seat) = position.to_move() else {
            assert_eq!((analysis.verdict(), analysis.moves().len()), (None, 0));
            continue;
        };
        let mut marks = [0; 2];
        for cell in (0..position.size()).map(Cell::new).filter(|&cell| position.is_marked(cell)) {
            marks[usize::from(position.owner(cell) == Some(seat.other()))] |= 1 << cell.index();
        }
        let expected = brute.moves(marks).into_iter().map(|(cell, (value, plies))| {
            let verdict = [Verdict::Loss, Verdict::Tie, Verdict::Win][(value + 1) as usize];
            (cell, verdict, (value != 0).then_some(plies as usize))
        });
        let found = analysis.moves().iter().map(|m| (m.cell().index(), m.verdict(), m.plies()));
        assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{position:?}");
    }
}

fn start(game: Game, size: usize, rule: Rule) -> Position {
    Position::new(game, size, rule).unwrap()
}

fn children(position: Position) -> impl Iterator<Item = Position> {
    position.moves().map(move |cell| position.play(cell).unwrap())
}

fn reachable(start: Position) -> Vec<Position> {
    let (mut all, mut seen, mut next) = (vec![start], FxHashSet::default(), 0);
    while let Some(&position) = all.get(next) {
        all.extend(children(position).filter(|&child| seen.insert(child)));
        next += 1;
    }
    all
}

/// The positions of seeded games in which no one ends the game while there is another move.
fn sampled(start: Position, games: usize) -> impl Iterator<Item = Position> {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut step = move |&position: &Position| {
        children(position).filter(|child| child.outcome().is_none()).choose(&mut dice)
    };
    (0..games).flat_map(move |_| std::iter::successors(Some(start), &mut step).collect::<Vec<_>>())
}

/// Those of [`sampled`] with at most `moves` moves to choose from.
fn late(start: Position, games: usize, moves: usize) -> Vec<Position> {
    sampled(start, games).filter(|position| position.moves().count() <= moves).collect()
}

#[test]
fn every_small_board_agrees_with_brute_force() {
    for (game, rule) in GAMES.into_iter().flat_map(|game| RULES.map(|rule| (game, rule))) {
        let most = if game == Game::Treblecross { 16 } else { 9 };
        for size in game.all_sizes(rule).filter(|&size| size <= most) {
            compare(reachable(start(game, size, rule)));
        }
    }
}

#[test]
fn notakto_agrees_with_brute_force_on_several_boards() {
    compare(sampled(start(Game::Notakto, 18, Rule::Normal), 100).collect());
    for size in [27, 36, 45, 54] {
        compare(late(start(Game::Notakto, size, Rule::Normal), 10, 16));
    }
}

#[test]
fn the_larger_grids_agree_with_brute_force_near_the_end() {
    for rule in RULES {
        for size in Game::TicTacToe.all_sizes(rule).skip(1) {
            compare(late(start(Game::TicTacToe, size, rule), 15, 10));
        }
    }
}

#[test]
fn connect_four_agrees_with_brute_force_near_the_end() {
    let free =
        |at: &Position| (0..at.size()).filter(|&cell| !at.is_marked(Cell::new(cell))).count();
    compare(sampled(Position::connect4(), 60).filter(|at| free(at) <= 14).collect());
}

#[test]
fn the_starter_of_connect_four_wins_only_in_the_middle() {
    let start = Position::connect4();
    let analysis = Solver::new().analyse(&start);
    let letter = |option: &Move| ['L', 'T', 'W'][option.verdict() as usize];
    assert_eq!(analysis.moves().iter().map(letter).collect::<String>(), "LLTWTLL");
    assert!(analysis.best().map(|best| start.name_of(best.cell())).eq([MoveName::new(4)]));
    assert!(analysis.moves().iter().all(|option| option.plies().is_none()));
}

#[test]
fn the_larger_boards_have_their_known_openings() {
    let letters = |position: Position| -> String {
        let letter = |option: &Move| ['L', 'T', 'W'][option.verdict() as usize];
        Solver::new().analyse(&position).moves().iter().map(letter).collect()
    };
    for (size, rule) in [(16, Rule::Normal), (16, Rule::Misere), (25, Rule::Normal)] {
        assert_eq!(letters(start(Game::TicTacToe, size, rule)), "T".repeat(size));
    }
    let rows = ["LTTTTL", "TWWWWT", "LTWWTL", "TWWWWT", "LTTTTL"];
    assert_eq!(letters(start(Game::TicTacToe, 30, Rule::Normal)), rows.concat());
    assert_eq!(letters(start(Game::Notakto, 9, Rule::Normal)), "LLLLWLLLL");
    for boards in 1..=6 {
        let starter_wins = letters(start(Game::Notakto, 9 * boards, Rule::Normal)).contains('W');
        assert_eq!(starter_wins, boards % 2 == 1);
    }
}

/// Where brute force cannot reach, each value must follow from those one move later, and no
/// distance up to `always_given` may be left out. Returns how many were given.
fn check_one_move_later(solver: &mut Solver, position: Position, always_given: usize) -> usize {
    let analysis = solver.analyse(&position);
    for (option, after) in analysis.moves().iter().zip(children(position)) {
        let next = solver.analyse(&after);
        let Some(verdict) = next.verdict() else { continue };
        assert_eq!(option.verdict() as usize + verdict as usize, 2);
        let plies = match verdict {
            Verdict::Win => next.best().filter_map(Move::plies).min(),
            _ => next.moves().iter().try_fold(0, |most, reply| Some(most.max(reply.plies()?))),
        };
        let plies = plies.map(|plies| plies + 1);
        if option.plies().is_some() || plies.is_some_and(|plies| plies <= always_given) {
            assert_eq!(option.plies(), plies, "{position:?}");
        }
    }
    analysis.moves().iter().filter_map(Move::plies).count()
}

#[test]
fn distances_follow_from_those_one_move_later() {
    let mut solver = Solver::new();
    let strips = [23, 37, 60].map(|size| start(Game::Treblecross, size, Rule::Normal));
    for position in strips.into_iter().chain([start(Game::Notakto, 27, Rule::Normal)]) {
        assert_eq!(check_one_move_later(&mut solver, position, usize::MAX), position.size());
    }
    for size in [25, 30] {
        let middle = |position: &Position| (11..=size - 6).contains(&position.moves().count());
        let positions = sampled(start(Game::TicTacToe, size, Rule::Normal), 3).filter(middle);
        assert!(positions.map(|at| check_one_move_later(&mut solver, at, 8)).sum::<usize>() > 100);
    }
    let positions = sampled(Position::connect4(), 8).filter(|at| at.moves().count() < 7);
    assert!(positions.map(|at| check_one_move_later(&mut solver, at, 9)).sum::<usize>() > 100);
}

#[test]
fn a_solver_can_be_shared_between_threads() {
    let solver = std::sync::RwLock::new(Solver::new());
    let position = Position::tictactoe(Rule::Normal);
    let ask = || solver.write().unwrap().analyse(&position);
    assert_eq!(std::thread::scope(|scope| scope.spawn(ask).join().unwrap()), ask());
}

#[test]
fn distances_are_exact_at_60_and_left_out_at_99() {
    let mut solver = Solver::new();
    let sixty = solver.analyse(&Position::treblecross(60, Rule::Normal).unwrap());
    assert_eq!(sixty.best().filter_map(|best| best.plies()).min(), Some(21));

    let long = Position::treblecross(99, Rule::Normal).unwrap().play(Cell::new(0)).unwrap();
    let plies: Vec<_> = solver.analyse(&long).moves().iter().map(|m| m.plies()).collect();
    assert_eq!(plies[..2], [Some(2), Some(2)]);
    assert!(plies[2..].iter().all(Option::is_none));
}
