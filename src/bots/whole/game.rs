//! Playing one game against a program, and holding what it draws against the rules.
//!
//! A board that follows from legal moves is taken as it is. One that shows a known kind of fault
//! ends the game with that fault. Any other board ends it as unclear, which is nobody's fault.

mod bad_moves;
mod ending;
mod sides;

pub(super) use bad_moves::{BadMove, Probe};
pub(super) use ending::Closing;
pub(super) use sides::Sides;

use std::collections::BTreeSet;
use std::io;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::aim::Aim;
use super::dialogue::{Dialogue, Transcript};
use super::judge::Judge;
use super::layout::{Shown, marked};
use super::learn::{self, Manner, Opponent};
use super::parts::Part;
use super::screen::{Screen, Stop};
use super::{claims, closing, questions, words};
use crate::game::{Cell, Cells, Position, Seat};

/// What is typed to have the computer move, in a game for two that offers it.
pub(super) const REQUEST: &str = "c";

const PICK_HINT: &str = "If it picks a cell that cannot be played, it must pick another.";

/// How a game is to be played.
#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub(super) seed: u64,
    /// Our first moves. The rest are chosen as the game goes.
    pub(super) script: Vec<Cell>,
    pub(super) probe: Option<Probe>,
    /// Whether the second player's moves are left to the computer, by [`REQUEST`].
    pub(super) requests: bool,
    /// Whether to leave before the last cell is filled, since the program is known to hang then.
    pub(super) leaves_early: bool,
    /// How long a move may take.
    pub(super) patience: Duration,
}

/// A fault, as one game showed it.
#[derive(Clone, Debug)]
pub(super) struct Sighting {
    pub(super) part: Part,
    pub(super) what: String,
    pub(super) hint: &'static str,
    pub(super) transcript: Transcript,
}

/// What happened in one game.
#[derive(Clone, Debug)]
pub(super) struct Game {
    pub(super) plan: Plan,
    pub(super) sides: Sides,
    /// The last position that is known.
    pub(super) position: Position,
    /// The moves of both sides.
    pub(super) moves: Vec<Cell>,
    /// The legal moves that we typed, whether or not they were taken.
    pub(super) tried: Vec<Cell>,
    /// The computer's moves, each with the position before it.
    pub(super) replies: Vec<(Position, Cell)>,
    /// For each name in its questions, the seats that it asked by that name.
    pub(super) labels: FxHashMap<String, [bool; 2]>,
    /// The patterns of the lines that it printed before the end.
    pub(super) usual: BTreeSet<String>,
    /// How many bad moves were typed, and how many of those were followed by a good turn.
    pub(super) probes: [usize; 2],
    pub(super) fault: Option<Sighting>,
    /// Whether that fault is a result given to a game that was not over.
    pub(super) is_false_result: bool,
    /// Whether that fault is a crash, a hang or a wrong board in the middle of the game.
    pub(super) is_cut_short: bool,
    pub(super) closing: Option<Closing>,
    /// Why we could not follow it to its end, as a sentence.
    pub(super) unclear: Option<String>,
    /// Whether it was still computing when its time was up.
    pub(super) has_hung: bool,
    pub(super) slowest: Duration,
    pub(super) total: Duration,
}

/// Whether a game goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    On,
    Done,
}

/// A game in progress.
struct Referee<'a> {
    manner: &'a Manner,
    aim: &'a mut Aim,
    dialogue: Dialogue<'a>,
    game: Game,
    /// The lines that came before the first move. They come again if it starts a new game.
    opening: Vec<String>,
    /// The questions for the last two moves, the later one second.
    asked: [String; 2],
    /// The bad move that was typed in this turn.
    bad_move: Option<String>,
    /// The screen that last showed the position.
    drawn: Screen,
    /// Whether the board has been drawn since the last move.
    is_drawn: bool,
}

/// Plays one game.
pub(super) fn play(
    judge: Judge<'_>,
    manner: &Manner,
    aim: &mut Aim,
    plan: Plan,
) -> io::Result<Game> {
    let mut dialogue = Dialogue::open(judge.subject, plan.seed, judge.patience)?;
    let opening = learn::set_up(&mut dialogue, &manner.setup, |it| manner.asks_for_move(it))?;
    dialogue.patience = plan.patience;
    let has_computer = manner.opponent != Opponent::Person || plan.requests;
    let game = Game {
        plan,
        sides: Sides { first_mark: 0, computer: has_computer.then_some(Seat::Second) },
        position: manner.board().empty(),
        moves: Vec::new(),
        tried: Vec::new(),
        replies: Vec::new(),
        labels: FxHashMap::default(),
        usual: opening.iter().map(|line| closing::pattern(line)).collect(),
        probes: [0; 2],
        fault: None,
        is_false_result: false,
        is_cut_short: false,
        closing: None,
        unclear: None,
        has_hung: false,
        slowest: Duration::ZERO,
        total: Duration::ZERO,
    };
    let mut referee = Referee {
        manner,
        aim,
        game,
        opening: opening.iter().map(|line| line.trim().into()).collect(),
        asked: Default::default(),
        bad_move: None,
        drawn: dialogue.screen.clone(),
        is_drawn: true,
        dialogue,
    };
    let mut flow = referee.open();
    // A computer that draws its move late can make us try a cell twice.
    for _ in 0..2 * manner.board().size() + 2 {
        if flow == Flow::On {
            flow = referee.turn()?;
        }
    }
    let Referee { game, dialogue, aim, .. } = referee;
    game.replies.iter().for_each(|(position, cell)| aim.note_reply(position, *cell));
    let has_hung = dialogue.screen.stop == Some(Stop::Busy);
    Ok(Game { has_hung, slowest: dialogue.slowest, total: dialogue.total, ..game })
}

impl Referee<'_> {
    /// Takes in the board that comes before our first move.
    fn open(&mut self) -> Flow {
        if !self.dialogue.is_waiting() {
            return self.unclear("It did not always get as far as the first move.");
        }
        // More than one mark is an example in its instructions.
        if let Some(shown) = self.last_board().filter(|&shown| marked(shown).len() == 1) {
            self.follow(shown, None);
        }
        Flow::On
    }

    fn turn(&mut self) -> io::Result<Flow> {
        if self.game.position.outcome().is_some() {
            return self.finish();
        } else if self.has_ended() {
            return Ok(self.finish_early());
        }
        let screen = &self.dialogue.screen;
        self.game.usual.extend(screen.lines.iter().map(|line| closing::pattern(line)));
        self.asked = [std::mem::take(&mut self.asked[1]), screen.question().into()];
        if self.is_computers_turn() && self.game.plan.requests {
            return self.request();
        } else if self.is_computers_turn() && self.manner.opponent == Opponent::Computer {
            return self.confirm_pass();
        }
        self.note_label();
        self.bad_move = None;
        if self.try_bad_moves()? == Flow::Done {
            return Ok(Flow::Done);
        }
        let Some(cell) = self.choose() else { return Ok(Flow::Done) };
        self.game.tried.push(cell);
        self.type_move(&self.manner.typing.keys(cell))?;
        // Some programs wait for a key after a refusal, and take our move for that key.
        if self.bad_move.is_some() && !self.has_ended() && !self.has_changed() {
            self.type_move(&self.manner.typing.keys(cell))?;
        }
        let flow = self.read_move(cell);
        match (self.game.position.outcome(), &self.game.fault) {
            (Some(outcome), Some(_)) => self.play_on(outcome, Vec::new()),
            _ => Ok(flow),
        }
    }

    fn choose(&mut self) -> Option<Cell> {
        let Game { position, plan, tried, sides, .. } = &self.game;
        let scripted = plan.script.get(tried.len()).copied();
        let mut cell = match scripted.filter(|&cell| position.playable().contains(cell)) {
            Some(cell) => cell,
            None => self.aim.choose(position, sides.computer)?,
        };
        if let Some(row) = self.row_awaiting_column() {
            let is_in_row = |&cell: &Cell| self.manner.typing.keys(cell)[0] == row;
            cell = [cell].into_iter().chain(position.moves()).find(is_in_row)?;
        }
        (!plan.leaves_early || position.empty().len() > 1).then_some(cell)
    }

    /// Types the lines of a move, or the rest of one of which the program has kept the first half.
    fn type_move(&mut self, keys: &[String]) -> io::Result<()> {
        let [first, second] = keys else {
            return keys.iter().try_for_each(|line| self.dialogue.answer(line));
        };
        if !self.asks_for_second_half() {
            self.dialogue.answer(first)?;
        }
        let is_alike = !self.manner.prompts[0].is_disjoint(&self.manner.prompts[1]);
        if is_alike || self.asks_for_second_half() { self.dialogue.answer(second) } else { Ok(()) }
    }

    /// Whether it asks for the second of a move's two numbers.
    fn asks_for_second_half(&self) -> bool {
        let [firsts, seconds] = &self.manner.prompts;
        let gist = words::gist(self.dialogue.screen.question());
        let axes =
            |gist: &str| [words::ROW, words::COLUMN].map(|it| words::any(&words::of(gist), it));
        let is_like = |known: &String| axes(known) == axes(&gist) && axes(known) != [false; 2];
        !firsts.contains(&gist)
            && (seconds.contains(&gist)
                || (seconds.iter().any(is_like) && !firsts.iter().any(is_like)))
    }

    /// The first half of the last move, if the program has kept it and asks for the second alone.
    fn row_awaiting_column(&self) -> Option<String> {
        let first = self.bad_move.as_ref()?.split(' ').next();
        first.filter(|_| self.asks_for_second_half()).map(String::from)
    }

    /// Takes in what followed our legal move on `cell`.
    fn read_move(&mut self, cell: Cell) -> Flow {
        let (before, boards) =
            (self.game.position, self.manner.reader.boards(&self.dialogue.screen));
        let is_late = self.is_computers_turn();
        // A new game may have begun below the last board of this one.
        let ends = |&shown: &Shown| {
            self.explain(shown, Some(cell)).is_some_and(|it| it.2.outcome().is_some())
        };
        let shown =
            boards.iter().copied().rfind(ends).filter(|&it| {
                boards.last().is_some_and(|&last| marked(last).len() < marked(it).len())
            });
        let shown = shown.or(boards.last().copied());
        if shown.is_some_and(|shown| self.follow(shown, Some(cell))) {
            if !self.is_computers_turn() || self.game.position.outcome().is_some() {
                self.game.probes[1] += usize::from(self.bad_move.take().is_some());
            }
            return Flow::On;
        }
        if is_late {
            // Our cell was the one that the computer had taken unseen, or its win was not drawn.
            if !shown.is_some_and(|shown| self.follow(shown, None)) && !self.has_ended() {
                self.advance(cell, Seat::after(before.marked().len()));
            }
            return if self.game.position == before { Flow::Done } else { Flow::On };
        }
        let name = self.manner.typing.name(cell);
        if let Some(shown) = shown.filter(|_| self.has_changed()) {
            return self.diagnose(cell, shown);
        }
        let is_last = before.with(before.turn(), cell).outcome().is_some();
        if self.has_ended()
            || (is_last && !self.manner.asks_for_move(&self.dialogue.screen))
            || self.starts_afresh()
        {
            self.advance(cell, before.turn());
            self.is_drawn = false;
            return Flow::On;
        }
        self.unclear(&format!("It did not take {name}, which seemed to be a free cell."))
    }

    /// Names the fault that `shown` is a sign of, after our legal move on `cell`.
    fn diagnose(&mut self, cell: Cell, shown: Shown) -> Flow {
        let (before, name) = (self.game.position, self.manner.typing.name(cell));
        let (us, after) = (before.turn(), before.with(before.turn(), cell));
        // Before our first move, the marks have no owners yet.
        if self.game.moves.is_empty() {
            let mark = usize::from(
                shown[1].contains(cell) || (!shown[0].contains(cell) && !shown[0].is_empty()),
            );
            self.game.sides.first_mark = mark;
        }
        let (sides, is_shared) = (self.game.sides, self.manner.board().geometry().shares_marks());
        let [own, other] = [us, us.other()].map(|seat| shown[sides.mark(seat)]);
        let lost = before.marks(us).with(cell).minus(own).or(before.marks(us.other()).minus(other));
        let [extra, replies] = [own.minus(after.marks(us)), other.minus(after.marks(us.other()))];
        let has_computer = sides.computer.is_some() && !self.game.plan.requests;
        let count = |screen| self.manner.reader.occurrences(screen, sides.mark(us));
        let gained = count(&self.dialogue.screen).checked_sub(count(&self.drawn));
        let only = Cells::default().with(cell);

        if is_shared {
            let new = shown[0].minus(after.marked());
            if has_computer && after.outcome().is_some() && new.len() == 1 {
                return self.moves_after_the_end(cell);
            }
        } else if has_computer && extra.is_empty() && replies.len() == 1 && lost == replies {
            let name = replies.first().map_or(name, |cell| self.manner.typing.name(cell));
            let what = format!("The computer puts its mark on {name}, which is already taken.");
            return self.fault(Part::Computer, what, "Let it choose again until the cell is free.");
        } else if let Some(bad) = self.bad_move.clone().filter(|_| marked(shown).contains(cell)) {
            if !own.contains(cell) {
                return self.lost_turn(&bad);
            } else if after.outcome().is_none() {
                self.game.is_cut_short = true;
                let what = format!(
                    "It refuses {bad}, but after the next move, {name}, the board is wrong."
                );
                return self.fault(
                    Part::AsksAgain,
                    what,
                    "Once it has asked again, the refused move must not be used.",
                );
            }
        } else if has_computer && lost.is_empty() && extra.is_empty() {
            if after.outcome().is_some() {
                return self.moves_after_the_end(cell);
            } else if replies.len() > 1 && !self.game.moves.is_empty() {
                let what =
                    format!("After your move {name}, the computer makes {} moves.", replies.len());
                return self.fault(
                    Part::Computer,
                    what,
                    "Leave the function as soon as it has made a move.",
                );
            }
        } else if self.bad_move.is_none()
            && !self.has_ended()
            && replies.len() == usize::from(has_computer)
        {
            const HINT: &str = "Check which cell each place in the drawing prints.";
            if lost.is_empty() && extra.len() == 1 && gained == Some(2) {
                let what =
                    format!("After the move {name}, the board shows that mark in two places.");
                return self.fault(Part::ShowsBoard, what, HINT);
            } else if lost == only
                && extra.is_empty()
                && gained == Some(0)
                && !self.game.moves.is_empty()
            {
                let what = format!(
                    "After the move {name}, the game goes on but the board does not show that mark."
                );
                return self.fault(Part::ShowsBoard, what, HINT);
            }
        }
        // The winning line may be drawn in a way of its own.
        if self.has_ended()
            && (after.outcome().is_some()
                || self.manner.opponent == Opponent::Person
                    && marked(shown).len() < before.marked().len())
        {
            self.advance(cell, us);
            self.is_drawn = false;
            return Flow::On;
        }
        self.unclear(&format!("We could not follow the board that it drew after the move {name}."))
    }

    /// The computer seems not to have moved. That is so if our next move is taken as well.
    fn confirm_pass(&mut self) -> io::Result<Flow> {
        let position = self.game.position;
        let transcript = self.dialogue.transcript();
        let Some(cell) = position.moves().last() else { return Ok(Flow::Done) };
        let was_asked = self.manner.asks_for_move(&self.dialogue.screen);
        self.type_move(&self.manner.typing.keys(cell))?;
        let ours = position.marks(position.turn().other()).with(cell);
        let mark = if position.board().geometry().shares_marks() {
            0
        } else {
            self.game.sides.mark(position.turn().other())
        };
        let is_taken = |shown: Shown| {
            ours.minus(shown[mark]).is_empty() && marked(shown).len() <= position.marked().len() + 2
        };
        if !was_asked || !self.last_board().is_some_and(is_taken) {
            return Ok(self.unclear("We could not tell when the computer had moved."));
        }
        let what = "The computer makes no move in its turn, and you are asked again.";
        let flow = self.fault(Part::Computer, what.into(), PICK_HINT);
        self.game.fault.iter_mut().for_each(|fault| fault.transcript = transcript.clone());
        Ok(flow)
    }

    /// Asks the computer to make this move.
    fn request(&mut self) -> io::Result<Flow> {
        self.note_label();
        self.dialogue.answer(REQUEST)?;
        let before = self.game.position;
        if self.last_board().is_some_and(|shown| self.follow(shown, None))
            && self.game.position != before
        {
            return Ok(Flow::On);
        }
        let is_passed =
            self.dialogue.screen.question() == self.asked[0] && self.asked[0] != self.asked[1];
        Ok(if self.dialogue.screen.crash().is_some() || (is_passed && !self.has_changed()) {
            let what = format!("Asked to move with {REQUEST}, the computer marks no free cell.");
            self.fault(Part::Computer, what, PICK_HINT)
        } else {
            Flow::Done
        })
    }

    /// The sides, moves and position that would give `shown`, if we played `ours` and no more.
    fn explain(&self, shown: Shown, ours: Option<Cell>) -> Option<(Sides, Vec<Cell>, Position)> {
        let Game { sides, position, moves, plan, .. } = &self.game;
        let is_open = moves.is_empty();
        let mut choices = sides.variants(is_open, is_open && !plan.requests).into_iter();
        choices.find_map(|sides| {
            let moves = sides.moves_to(position, shown, ours)?;
            let end = position.play_all(moves.iter().copied()).ok()?;
            Some((sides, moves, end))
        })
    }

    /// Goes on to `shown`, if legal moves lead there.
    fn follow(&mut self, shown: Shown, ours: Option<Cell>) -> bool {
        let Some((sides, moves, _)) = self.explain(shown, ours) else { return false };
        if sides.computer != self.game.sides.computer {
            self.game.labels.values_mut().for_each(|seats| seats.reverse());
        }
        self.game.sides = sides;
        moves.into_iter().for_each(|cell| self.advance(cell, self.game.position.turn()));
        (self.drawn, self.is_drawn) = (self.dialogue.screen.clone(), true);
        true
    }

    fn advance(&mut self, cell: Cell, seat: Seat) {
        let game = &mut self.game;
        game.replies.extend((game.sides.computer == Some(seat)).then_some((game.position, cell)));
        game.moves.push(cell);
        game.position = game.position.with(seat, cell);
    }

    /// Notes the name by which the side to move is asked.
    fn note_label(&mut self) {
        let mut lines = self.dialogue.screen.sentences().take(3).enumerate();
        let label = lines.find_map(|(back, line)| {
            let said = words::of(line);
            let asks =
                back == 0 && (questions::asks_for_move(line) || line.ends_with([':', '?', '>']));
            claims::label(line).filter(|_| asks || words::any(&said, "turn"))
        });
        let asked = self.game.sides.computer.filter(|_| !self.game.plan.requests);
        let seat = asked.map_or(self.game.position.turn(), Seat::other);
        if let Some(label) = label {
            self.game.labels.entry(label).or_default()[seat.index()] = true;
        }
    }

    fn is_computers_turn(&self) -> bool {
        self.game.sides.computer == Some(self.game.position.turn())
    }

    fn last_board(&self) -> Option<Shown> {
        self.manner.reader.boards(&self.dialogue.screen).pop()
    }

    /// Whether the last screen shows another board than the position.
    fn has_changed(&self) -> bool {
        self.last_board().is_some_and(|shown| shown != self.game.sides.drawing(&self.game.position))
    }

    fn fault(&mut self, part: Part, what: String, hint: &'static str) -> Flow {
        self.game.fault =
            Some(Sighting { part, what, hint, transcript: self.dialogue.transcript() });
        Flow::Done
    }

    fn unclear(&mut self, why: &str) -> Flow {
        self.game.unclear = Some(why.into());
        Flow::Done
    }
}
