//! Checks the claims of Notakto's reasons, and plays out the method that the coach teaches.

use rustc_hash::FxHashSet;

use super::claims::{gap, has_lost, is_cornered, play};
use crate::game::{Board, Cell, Cells, Game, Position, Rule};
use crate::play::Engine;
use crate::solver::notakto::Reason;
use crate::solver::{self, Move, Solver, Verdict};

/// One board of a position, as a player sees it. Places count from 0 to 8.
#[derive(Clone, Copy)]
struct Panel {
    position: Position,
    index: usize,
}

impl Panel {
    fn of(position: &Position, cell: Cell) -> Self {
        Self { position: *position, index: cell.index() / 9 }
    }

    fn live(position: &Position) -> impl Iterator<Item = Self> {
        let corners = (0..position.size()).step_by(9).map(Cell::new);
        corners
            .filter(|&cell| !position.finished().contains(cell))
            .map(|cell| Self::of(position, cell))
    }

    fn cell(self, place: usize) -> Cell {
        Cell::new(9 * self.index + place)
    }

    fn among(self, cells: Cells) -> Vec<usize> {
        (0..9).filter(|&place| cells.contains(self.cell(place))).collect()
    }

    fn marks(self) -> Vec<usize> {
        self.among(self.position.marked())
    }

    fn finishing(self) -> Vec<usize> {
        self.among(self.position.completing(self.position.turn()))
    }

    fn safe(self) -> Vec<usize> {
        self.among(self.position.playable().minus(self.position.completing(self.position.turn())))
    }

    fn with(self, place: usize) -> Self {
        Self { position: play(&self.position, self.cell(place)), ..self }
    }

    /// The corner of the triangle, if that is what the board holds.
    fn triangle(self) -> Option<usize> {
        let marks = self.marks();
        let is_far =
            |corner| marks.iter().filter(|&&mark| is_knights_move(corner, mark)).count() == 2;
        marks.iter().copied().find(|&mark| marks.len() == 3 && mark % 2 == 0 && is_far(mark))
    }

    fn is_spare(self) -> bool {
        matches!(self.marks()[..], [mark] if mark != 4) || self.triangle().is_some()
    }

    fn is_main(self) -> bool {
        Self::live(&self.position).all(|other| other.is_spare() != (other.index == self.index))
    }

    /// Whether every mark here lets the board be given up.
    fn can_always_be_given_up(self) -> bool {
        self.finishing().is_empty()
            && self.safe().iter().all(|&mark| !self.with(mark).finishing().is_empty())
    }

    /// Whether the second to move here makes the last safe mark, whichever of the `partners` it takes.
    fn pairs_off(self, partners: fn(usize, usize) -> bool) -> bool {
        self.safe().into_iter().all(|mark| {
            let next = self.with(mark);
            let mut answers = next.safe();
            answers.retain(|&answer| partners(mark, answer));
            !answers.is_empty() && answers.into_iter().all(|at| next.with(at).pairs_off(partners))
        })
    }
}

fn is_knights_move(from: usize, to: usize) -> bool {
    (from / 3).abs_diff(to / 3) * (from % 3).abs_diff(to % 3) == 2
}

fn is_opposite(one: usize, other: usize) -> bool {
    one + other == 8
}

/// Whether what `reason` says of `option` is true.
pub(super) fn holds(solver: &mut Solver, before: &Position, option: &Move, reason: Reason) -> bool {
    let (cell, mover) = (option.cell, before.turn());
    let (after, won) = (play(before, cell), option.verdict() == Verdict::Win);
    let (panel, place) = (Panel::of(&after, cell), cell.index() % 9);
    let mut wins = |at: Cell| solver.verdict(&play(&after, at)) == Verdict::Loss;
    let answers = |mark: Cell, partners| {
        let is_partner: fn(usize, usize) -> bool = partners;
        before.is_marked(mark)
            && mark.index() / 9 == panel.index
            && is_partner(mark.index() % 9, place)
            && panel.is_main()
            && panel.pairs_off(partners)
    };
    match reason {
        Reason::FinishesLast(line) => gap(before, mover, line) == cell && has_lost(&after, mover),
        Reason::OnlyFinishes => is_cornered(&after),
        Reason::GivesUp { line, left, answer } => {
            gap(before, mover, line) == cell
                && left.live().count() == Panel::live(&after).count()
                && answer.map(wins) == (!won).then_some(true)
        }
        Reason::AllowsGivingUp(at) => after.completing(after.turn()).contains(at) && wins(at),
        Reason::AllowsLastSafe(at) => is_cornered(&play(&after, at)),
        Reason::Leaves { left, answer } => {
            left.are_lost() == won && answer.map(wins) == (!won).then_some(true)
        }
        _ if !won => false,
        Reason::TakesCentre { is_main } => {
            panel.marks() == [4]
                && is_main == panel.is_main()
                && panel.can_always_be_given_up()
                && panel.pairs_off(is_knights_move)
        }
        Reason::MakesSpare => panel.marks() == [place] && panel.is_spare(),
        Reason::MakesTriangle => panel.triangle().is_some() && panel.can_always_be_given_up(),
        Reason::KnightsMove(mark) => answers(mark, is_knights_move),
        Reason::Mirrors(mark) => answers(mark, is_opposite),
        Reason::OpensTriangle => {
            Panel::of(before, cell).triangle() == Some(8 - place)
                && panel.safe().len() == 2
                && panel.pairs_off(|_, _| true)
        }
        Reason::FillsMain => panel.is_main() && panel.safe().is_empty(),
    }
}

/// The method's answer to `mark`, from nothing but the look of the boards.
fn method(before: &Position, mark: Cell) -> Cell {
    let after = play(before, mark);
    let (was, now, place) = (Panel::of(before, mark), Panel::of(&after, mark), mark.index() % 9);
    let first_safe =
        |is_wanted: &dyn Fn(usize) -> bool| now.safe().into_iter().find(|&at| is_wanted(at));
    if after.finished().contains(mark) {
        let spare = Panel::live(&after).next().unwrap();
        return spare.cell(8 - spare.triangle().unwrap_or(spare.marks()[0]));
    } else if was.marks().is_empty() {
        return Panel::live(&after).find(|panel| panel.marks().is_empty()).unwrap().cell(4);
    }
    let answer = if !was.is_main() {
        now.finishing()
            .first()
            .copied()
            .or_else(|| first_safe(&|at| now.with(at).triangle().is_some()))
    } else if was.marks().contains(&4) {
        first_safe(&|at| is_knights_move(place, at))
    } else {
        first_safe(&|at| is_opposite(place, at)).or_else(|| first_safe(&|_| true))
    };
    now.cell(answer.unwrap())
}

/// Plays `answer` against every reply, from the first turn of the side that loses on `boards`
/// boards. The side that answers must never finish the last.
fn play_out(boards: usize, mut answer: impl FnMut(&Position, Cell) -> Cell) {
    let one = Board::nearest(Game::Notakto, 9, Rule::Normal).empty();
    let class = |panel: Panel| {
        let marks = panel.marks().into_iter().map(Cell::new);
        marks.fold(one, |board, cell| board.with(board.turn(), cell)).canonical().marked().0
    };
    let empty = Board::nearest(Game::Notakto, 9 * boards, Rule::Normal).empty();
    let start = if boards % 2 == 1 { play(&empty, Cell::new(4)) } else { empty };
    let (mut waiting, mut seen) = (vec![start], FxHashSet::default());
    while let Some(position) = waiting.pop() {
        for (mark, after) in position.children().filter(|(_, after)| after.outcome().is_none()) {
            let next = play(&after, answer(&position, mark));
            assert_eq!(next.outcome(), None, "{position:?}, then {mark}");
            let mut classes: Vec<_> = Panel::live(&next).map(class).collect();
            classes.sort_unstable();
            waiting.extend(seen.insert(classes).then_some(next));
        }
    }
}

/// Whether a player who knows the method, and no worths, can follow this reason.
fn is_step_of_method(option: &Move) -> bool {
    option.verdict() == Verdict::Win
        && match option.reason {
            solver::Reason::Notakto(Reason::Leaves { .. }) => false,
            solver::Reason::Notakto(Reason::GivesUp { left, .. }) => {
                left.are_simple() || left.main().is_some()
            }
            _ => option.missed.is_none(),
        }
}

#[test]
fn the_method_wins_against_every_reply_on_any_number_of_boards() {
    for boards in 1..=6 {
        play_out(boards, method);
    }
}

#[test]
fn each_step_of_the_method_is_given_as_its_reason() {
    let mut solver = Solver::new();
    for boards in 1..=3 {
        play_out(boards, |before, mark| {
            let answer = method(before, mark);
            let option = *solver.analyse(&play(before, mark)).of(answer).unwrap();
            assert!(is_step_of_method(&option), "{option:?} after {mark} in {before:?}");
            answer
        });
    }
}

#[test]
fn a_player_who_follows_the_tips_needs_no_worths() {
    let mut engine = Engine::new(0);
    for boards in 1..=3 {
        play_out(boards, |before, mark| {
            let tip = engine.advise(&play(before, mark)).unwrap();
            assert!(is_step_of_method(&tip), "{tip:?} after {mark} in {before:?}");
            tip.cell
        });
    }
}
