//! One conformance suite over every board of every game, and the known counts of the grid.

use rustc_hash::FxHashSet;

use crate::model::{GAMES, Model, RULES};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use trebles::game::{Cell, Game, Illegal, Outcome, Position, Rule, Seat};

fn starts() -> impl Iterator<Item = Position> {
    let games = GAMES.into_iter().chain([Game::ConnectFour]);
    let kinds = games.flat_map(|game| RULES.map(|rule| (game, rule)));
    kinds.flat_map(|(game, rule)| {
        game.all_sizes(rule).map(move |size| Position::new(game, size, rule).unwrap())
    })
}

/// Checks all that `position` shows against the model, in which `marks` are those of each seat.
fn check(model: &Model, position: &Position, marks: [u128; 2]) {
    let (marked, open) = (marks[0] | marks[1], model.open(marks));
    let (next, last) = match marked.count_ones() % 2 {
        0 => (Seat::First, Seat::Second),
        _ => (Seat::Second, Seat::First),
    };
    let outcome = match (open, model.line_wins) {
        (0, true) => Some(Outcome::Won(last)),
        (0, false) => Some(Outcome::Won(next)),
        _ => (open & !marked == 0).then_some(Outcome::Tie),
    };
    assert_eq!(position.outcome(), outcome);
    assert_eq!(position.to_move(), outcome.is_none().then_some(next));

    let mut legal = Vec::new();
    for cell in (0..position.size() + 2).chain([127, 128, usize::MAX]).map(Cell::new) {
        let is_in = |cells: u128| cell.index() < 128 && cells >> cell.index() & 1 == 1;
        let refusal = if outcome.is_some() {
            Some(Illegal::GameOver)
        } else if cell.index() >= position.size() {
            Some(Illegal::NoSuchCell(cell))
        } else if !is_in(open) {
            Some(Illegal::FinishedBoard(cell))
        } else if is_in(marked) {
            Some(Illegal::Taken(cell))
        } else {
            model.floats(cell.index(), marked).then_some(Illegal::Floating(cell))
        };
        assert_eq!(position.play(cell).err(), refusal);
        legal.extend(refusal.is_none().then_some(cell));

        let owner = if is_in(marks[0]) { Seat::First } else { Seat::Second };
        assert_eq!(position.is_marked(cell), is_in(marked));
        assert_eq!(position.owner(cell), (is_in(marked) && !model.shared).then_some(owner));
    }
    assert_eq!(position.moves().collect::<Vec<_>>(), legal);
    for cell in legal {
        assert_eq!(position.play_named(position.name_of(cell)), position.play(cell));
    }
}

#[test]
fn every_board_keeps_the_rules() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    for start in starts() {
        let model = Model::new(&start);
        for _ in 0..if start.game() == Game::Treblecross { 10 } else { 100 } {
            let (mut position, mut marks, mut seat) = (start, [0; 2], 0);
            check(&model, &position, marks);
            while let Some(cell) = position.moves().choose(&mut dice) {
                position = position.play(cell).unwrap();
                marks[seat] |= 1 << cell.index();
                seat = 1 - seat;
                check(&model, &position, marks);
            }
        }
    }
}

#[test]
fn exactly_the_listed_sizes_can_be_played() {
    let boards = [
        (Game::TicTacToe, Rule::Normal, vec![9, 16, 25, 30]),
        (Game::TicTacToe, Rule::Misere, vec![9, 16]),
        (Game::Treblecross, Rule::Normal, (3..=99).collect()),
        (Game::Treblecross, Rule::Misere, (3..=20).collect()),
        (Game::Notakto, Rule::Normal, vec![9, 18, 27, 36, 45, 54]),
        (Game::Notakto, Rule::Misere, vec![]),
        (Game::ConnectFour, Rule::Normal, vec![42]),
        (Game::ConnectFour, Rule::Misere, vec![]),
    ];
    for (game, rule, sizes) in boards {
        assert_eq!(game.all_sizes(rule).collect::<Vec<_>>(), sizes);
        for size in (0..=130).chain([usize::MAX]) {
            let made = Position::new(game, size, rule).ok().map(|p| (p.game(), p.size(), p.rule()));
            assert_eq!(made, sizes.contains(&size).then_some((game, size, rule)));
        }
    }
}

#[test]
fn the_classic_boards_have_constructors_of_their_own() {
    for rule in RULES {
        let grid = Position::tictactoe(rule);
        assert_eq!((grid.game(), grid.rule(), grid.moves().count()), (Game::TicTacToe, rule, 9));
        let strip = Position::treblecross(20, rule).unwrap();
        assert_eq!((strip.game(), strip.rule(), strip.size()), (Game::Treblecross, rule, 20));
        assert!(Position::treblecross(2, rule).is_err());
    }
    assert!(Position::treblecross(21, Rule::Misere).is_err());
    let bottom_row: Vec<_> = (35..42).map(Cell::new).collect();
    assert_eq!(Position::connect4().moves().collect::<Vec<_>>(), bottom_row);
}

#[test]
fn the_grid_has_its_known_positions_and_games() {
    fn walk(position: Position, seen: &mut FxHashSet<Position>, games: &mut [u32; 3]) {
        seen.insert(position);
        match position.outcome() {
            Some(Outcome::Won(Seat::First)) => games[0] += 1,
            Some(Outcome::Won(Seat::Second)) => games[1] += 1,
            Some(_) => games[2] += 1,
            None => position.moves().for_each(|c| walk(position.play(c).unwrap(), seen, games)),
        }
    }
    let (mut seen, mut games) = (FxHashSet::default(), [0; 3]);
    walk(Position::tictactoe(Rule::Normal), &mut seen, &mut games);
    assert_eq!(seen.len(), 5_478);
    assert_eq!(games.iter().sum::<u32>(), 255_168);
    assert_eq!(games, [131_184, 77_904, 46_080]);
}

#[test]
fn connect_four_has_its_known_positions() {
    let mut layer = FxHashSet::from_iter([Position::connect4()]);
    for count in [7, 49, 238, 1_120, 4_263, 16_422, 54_859, 184_275] {
        let children = |&from: &Position| from.moves().map(move |cell| from.play(cell).unwrap());
        layer = layer.iter().flat_map(children).collect();
        assert_eq!(layer.len(), count);
    }
}
