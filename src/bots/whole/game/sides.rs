//! Which mark and which seat is whose in one game, and the moves that lead to a drawn board.

use crate::bots::whole::layout::{Shown, marked};
use crate::bots::whole::learn::Manner;
use crate::game::{Cell, Cells, Outcome, Position, Seat};

/// Who is who. A coin may decide it anew in each game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::bots::whole) struct Sides {
    /// The index of the first player's mark.
    pub(super) first_mark: usize,
    pub(in crate::bots::whole) computer: Option<Seat>,
}

impl Sides {
    /// The index of the mark of `seat`.
    pub(in crate::bots::whole) fn mark(self, seat: Seat) -> usize {
        self.first_mark ^ seat.index()
    }

    /// These sides, and the others that they may yet turn out to be.
    pub(super) fn variants(self, any_mark: bool, any_seat: bool) -> Vec<Self> {
        let mut all = vec![self];
        all.extend(any_mark.then_some(Self { first_mark: 1 - self.first_mark, ..self }));
        if any_seat && self.computer.is_some() {
            let swapped =
                |sides: &Self| Self { computer: sides.computer.map(Seat::other), ..*sides };
            all.extend(all.iter().map(swapped).collect::<Vec<_>>());
        }
        all
    }

    /// How `position` should be drawn.
    pub(super) fn drawing(self, position: &Position) -> Shown {
        if position.board().geometry().shares_marks() {
            return [position.marked(), Cells::default()];
        }
        [0, 1].map(|mark| position.marks(Seat::BOTH[mark ^ self.first_mark]))
    }

    /// The legal moves from `position` to `shown`: `ours`, and the computer's before and after it.
    pub(super) fn moves_to(
        self,
        position: &Position,
        shown: Shown,
        mut ours: Option<Cell>,
    ) -> Option<Vec<Cell>> {
        let (mut position, mut moves) = (*position, Vec::new());
        while self.drawing(&position) != shown {
            let new = marked(shown).and(position.playable());
            let cell = if self.computer == Some(position.turn()) {
                let is_own = |cell: Cell| match position.board().geometry().shares_marks() {
                    true => Some(cell) != ours,
                    false => shown[self.mark(position.turn())].contains(cell),
                };
                new.iter().find(|&cell| is_own(cell))?
            } else {
                position.cell_named(position.name_of(ours.take()?)).ok()?
            };
            position = position.play(cell).ok()?;
            moves.push(cell);
        }
        ours.is_none().then_some(moves)
    }

    /// `outcome` as the beginning of a sentence.
    pub(in crate::bots::whole) fn result(self, outcome: Outcome, manner: &Manner) -> String {
        let Outcome::Won(seat) = outcome else { return "The game is a tie".into() };
        let mark = manner.reader.marks.get(self.mark(seat));
        let letter = mark.filter(|it| {
            manner.reader.marks.len() == 2 && it.chars().all(|c| c.is_ascii_alphabetic())
        });
        match (self.computer, letter, seat) {
            (Some(computer), ..) if computer == seat => "The computer has won".into(),
            (Some(_), ..) => "You have won".into(),
            (None, Some(letter), _) => format!("{} has won", letter.to_uppercase()),
            (None, None, Seat::First) => "The player who started has won".into(),
            (None, None, Seat::Second) => "The player who went second has won".into(),
        }
    }
}
