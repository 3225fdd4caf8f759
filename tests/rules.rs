//! One conformance suite over both games and both rules, and the known counts of the grid.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use trebles::game::{Cell, Game, Illegal, Outcome, Position, Rule, Seat};

fn starts() -> impl Iterator<Item = Position> {
    [Rule::Normal, Rule::Misere].into_iter().flat_map(|rule| {
        let strips = Game::Treblecross.sizes(rule).map(move |n| Position::treblecross(n, rule));
        strips.map(Result::unwrap).chain([Position::tictactoe(rule)])
    })
}

/// Whether the marks that count for `seat` hold three in a row, worked out the slow way.
fn has_three(position: &Position, seat: Seat) -> bool {
    if position.game() == Game::Treblecross {
        let marked = |cell| position.is_marked(Cell::new(cell));
        return (2..position.size()).any(|end| (end - 2..=end).all(marked));
    }
    let lines = [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)];
    lines.into_iter().any(|(first, step)| {
        (0..3).all(|i| position.owner(Cell::new(first + i * step)) == Some(seat))
    })
}

fn check_refusals(position: &Position) {
    let legal: HashSet<Cell> = position.moves().collect();
    for cell in (0..position.size() + 2).chain([127, 128, usize::MAX]).map(Cell::new) {
        let expected = if position.outcome().is_some() {
            Some(Illegal::GameOver)
        } else if cell.index() >= position.size() {
            Some(Illegal::NoSuchCell(cell))
        } else {
            position.is_marked(cell).then_some(Illegal::Taken(cell))
        };
        assert_eq!(position.play(cell).err(), expected);
        assert_eq!(legal.contains(&cell), expected.is_none());
    }
}

#[test]
fn every_game_keeps_the_rules() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for start in starts().flat_map(|start| [start; 20]) {
        let (mut position, mut seat) = (start, Seat::First);
        while let Some(cell) = position.moves().choose(&mut rng) {
            assert_eq!(position.to_move(), Some(seat));
            let next = position.play(cell).unwrap();
            for other in (0..start.size()).map(Cell::new) {
                assert_eq!(next.is_marked(other), position.is_marked(other) || other == cell);
            }
            let full = (0..start.size()).all(|cell| next.is_marked(Cell::new(cell)));
            let expected = match (has_three(&next, seat), start.rule()) {
                (true, Rule::Normal) => Some(Outcome::Won(seat)),
                (true, _) => Some(Outcome::Won(seat.other())),
                (false, _) => full.then_some(Outcome::Tie),
            };
            assert_eq!(next.outcome(), expected);
            check_refusals(&next);
            (position, seat) = (next, seat.other());
        }
        assert!(position.outcome().is_some() && position.to_move().is_none());
    }
}

#[test]
fn sizes_out_of_range_are_refused() {
    for (size, rule) in
        [(0, Rule::Normal), (2, Rule::Normal), (100, Rule::Normal), (21, Rule::Misere)]
    {
        assert!(Position::treblecross(size, rule).is_err());
    }
}

#[test]
fn the_grid_has_its_known_positions_and_games() {
    fn walk(position: Position, seen: &mut HashSet<Position>, games: &mut [u32; 3]) {
        seen.insert(position);
        match position.outcome() {
            Some(Outcome::Won(Seat::First)) => games[0] += 1,
            Some(Outcome::Won(Seat::Second)) => games[1] += 1,
            Some(_) => games[2] += 1,
            None => position.moves().for_each(|c| walk(position.play(c).unwrap(), seen, games)),
        }
    }
    let (mut seen, mut games) = (HashSet::new(), [0; 3]);
    walk(Position::tictactoe(Rule::Normal), &mut seen, &mut games);
    assert_eq!(seen.len(), 5_478);
    assert_eq!(games.iter().sum::<u32>(), 255_168);
    assert_eq!(games, [131_184, 77_904, 46_080]);
}
