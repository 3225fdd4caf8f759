//! Reading and judging, tested on recorded text and on a game that is no process.

use std::io;
use std::time::Duration;

use super::dialogue::{Reply, Run, Subject};
use super::judge::Judge;
use super::layout::{Layout, Reader};
use super::screen::{Screen, Stop};
use super::{Finding, Part, Played};
use crate::game::{Board, Cells, Game};

/// The cells of each mark in the last board of `text`, under every layout that finds one.
fn readings(game: Game, marks: &[&str], text: &str) -> Vec<[Vec<usize>; 2]> {
    let screen = Screen::scrolled(text.as_bytes());
    let marks: Vec<String> = marks.iter().map(|&mark| mark.into()).collect();
    let read = |layout| Reader { layout, marks: marks.clone() }.boards(&screen).pop();
    let indexes = |cells: Cells| cells.iter().map(|cell| cell.index()).collect();
    let layouts = Layout::candidates(Board::usual(game), &[&screen]);
    layouts.into_iter().filter_map(read).map(|shown| shown.map(indexes)).collect()
}

#[test]
fn some_layout_reads_each_way_of_drawing_a_grid() {
    for text in [
        " X |   | O\n---+---+---\n   | X |\n---+---+---\n   |   |\n",
        "   |   |\n X |   | O\n___|___|___\n   |   |\n   | X |\n___|___|___\n   |   |\n   |   |\n",
        "_X_|___|_O_\n___|_X_|___\n   |   |   \n",
        "['X', '', 'O']\n['', 'X', '']\n['', '', '']\n",
        "X-O\n-X-\n---\n",
        "  1 2 3\n1 X . O\n2 . X .\n3 . . .\n",
        "---------\n| X   O |\n|   X   |\n|       |\n---------\n",
        "X│2│O    1│2│3\n4│X│6    4│5│6\n7│8│9    7│8│9\n",
        "[X][ ][O]\n[ ][X][ ]\n[ ][ ][ ]\n",
        "Before:\nX . .\n. . .\n. . .\nAfter:\nX . O\n. X .\n. . .\nYour move: ",
    ] {
        let found = readings(Game::TicTacToe, &["x", "o"], text);
        assert!(found.contains(&[vec![0, 4], vec![2]]), "{text}\n{found:?}");
    }
}

#[test]
fn strips_and_frames_are_read_and_their_numbers_are_not() {
    let strip = "1 2 3 4 5 6 7 8 9\n0 1 0 0 1 0 0 0 0\n1 2 3 4 5 6 7 8 9\n";
    assert!(readings(Game::Treblecross, &["1"], strip).contains(&[vec![1, 4], vec![]]));
    let frame = "[[0. 0. 0. 0. 0. 0. 0.]\n".repeat(5) + " [0. 1. 2. 0. 0. 0. 0.]]\n";
    assert!(readings(Game::ConnectFour, &["1", "2"], &frame).contains(&[vec![36], vec![37]]));
    assert!(readings(Game::TicTacToe, &["x", "o"], "You are X\nI am O\nGood luck\n").is_empty());
}

/// What sets a pretended program apart from a plain and right one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Quirk {
    /// The second player takes the first free cell.
    Computer,
    /// The board is drawn before the computer's move, and not after.
    DrawsEarly,
    Foreign,
    /// A new game begins at once.
    Restarts,
    /// It waits for a key after a refusal.
    WaitsForKey,
    NoFinalBoard,
    MissesDiagonal,
    TiesTooSoon,
    SwapsWinners,
    CountsRefusals,
    Overwrites,
    NeverTies,
    ComputerPasses,
    DrawsTwice,
}

#[derive(Clone, Copy)]
struct Pretended {
    quirks: &'static [Quirk],
    cells: [char; 9],
    side: usize,
    turns: usize,
    wants_key: bool,
}

impl Pretended {
    fn new(quirks: &'static [Quirk]) -> Self {
        Self { quirks, cells: ['.'; 9], side: 0, turns: 0, wants_key: false }
    }

    fn is(&self, quirk: Quirk) -> bool {
        self.quirks.contains(&quirk)
    }

    fn board(&self) -> String {
        let mut cells = self.cells;
        if self.is(Quirk::DrawsTwice) {
            cells[7] = cells[6];
        }
        cells.chunks(3).map(|row| format!("{}|{}|{}\n", row[0], row[1], row[2])).collect()
    }

    fn prompt(&self) -> &'static str {
        if self.is(Quirk::Foreign) { "Siirto: " } else { "Your move: " }
    }

    /// Marks `cell` for the side to move, and returns the closing text if the game is over.
    fn mark(&mut self, cell: usize) -> Option<&'static str> {
        let mark = ['X', 'O'][self.side];
        (self.cells[cell], self.turns, self.side) = (mark, self.turns + 1, 1 - self.side);
        let lines = [(2, 2), (0, 4), (0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3)];
        let mut lines = lines.iter().skip(self.is(Quirk::MissesDiagonal).into());
        let has_won =
            lines.any(|(first, step)| (0..3).all(|n| self.cells[first + n * step] == mark));
        let is_full = self.turns == 9 && !self.is(Quirk::NeverTies);
        let texts = match self.is(Quirk::Foreign) {
            true => ["Risti voitti", "Nolla voitti", "Tasapeli"],
            false => ["X wins", "O wins", "A tie"],
        };
        match has_won && !(is_full && self.is(Quirk::TiesTooSoon)) {
            true => Some(texts[usize::from((mark == 'O') != self.is(Quirk::SwapsWinners))]),
            false => is_full.then_some(texts[2]),
        }
    }

    /// What it prints after `typed`, and whether it then exits.
    fn answer(&mut self, typed: &str) -> (String, bool) {
        if std::mem::take(&mut self.wants_key) {
            return (self.board() + self.prompt(), false);
        }
        let cell = typed.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let is_free =
            |&cell: &usize| cell < 9 && (self.cells[cell] == '.' || self.is(Quirk::Overwrites));
        let Some(cell) = cell.filter(is_free) else {
            self.turns += usize::from(self.is(Quirk::CountsRefusals) && self.turns < 8);
            self.wants_key = self.is(Quirk::WaitsForKey);
            return (if self.wants_key { "No good" } else { self.prompt() }.into(), false);
        };
        let (mut closing, early) = (self.mark(cell), self.board());
        if closing.is_none() && self.is(Quirk::Computer) {
            match self.cells.iter().position(|&it| it == '.') {
                Some(3) if self.is(Quirk::ComputerPasses) => self.side = 0,
                free => closing = free.and_then(|cell| self.mark(cell)),
            }
        }
        match closing {
            None if self.is(Quirk::DrawsEarly) => (early + self.prompt(), false),
            None => (self.board() + self.prompt(), false),
            Some(text) if self.is(Quirk::NoFinalBoard) => (format!("{text}\n"), true),
            Some(text) if self.is(Quirk::Restarts) => {
                let last = std::mem::replace(self, Self::new(self.quirks)).board();
                (format!("{last}{text}\n{}{}", self.board(), self.prompt()), false)
            }
            Some(text) => (format!("{}{text}\n", self.board()), true),
        }
    }
}

impl Subject for Pretended {
    fn start(&self, _: u64) -> io::Result<Box<dyn Run + '_>> {
        Ok(Box::new(*self))
    }
}

impl Run for Pretended {
    fn reply(&mut self, typed: Option<&str>, _: Duration) -> io::Result<Reply> {
        let (text, exits) = match typed {
            Some(typed) => self.answer(typed),
            None => (self.board() + self.prompt(), false),
        };
        Ok(Reply {
            bytes: text.into(),
            stop: exits.then_some(Stop::Exited(0)),
            time: Duration::ZERO,
        })
    }
}

fn played(quirks: &'static [Quirk]) -> Played {
    let (subject, board) = (&Pretended::new(quirks), Board::usual(Game::TicTacToe));
    Judge { subject, board, seed: 1, patience: Duration::from_secs(1) }.run().unwrap()
}

/// A letter for each of the five parts: y for yes, n for no and ? for unknown.
fn letters(played: &Played) -> String {
    let letter = |finding: &Finding| match finding {
        Finding::Yes => 'y',
        Finding::No(_) => 'n',
        Finding::None | Finding::Unknown(_) => '?',
    };
    Part::PLAYED.iter().map(|part| letter(&played.parts[part])).collect()
}

#[test]
fn a_habit_is_no_fault() {
    use Quirk::*;
    for quirks in [
        &[][..],
        &[Computer],
        &[Foreign],
        &[Computer, Foreign],
        &[Restarts],
        &[Computer, Restarts],
        &[WaitsForKey],
        &[NoFinalBoard],
        &[Computer, NoFinalBoard],
        &[Computer, DrawsEarly],
    ] {
        let played = played(quirks);
        assert_eq!(letters(&played), "yyyyy", "{quirks:?}: {:?}", played.parts);
        assert_eq!(
            played.computer.map(|it| it.fault),
            quirks.contains(&Computer).then_some(None),
            "{quirks:?}"
        );
    }
}

#[test]
fn each_fault_is_charged_to_its_part() {
    use Quirk::*;
    for (quirks, expected) in [
        (&[DrawsTwice][..], "yn???"),
        (&[Computer, DrawsTwice], "yn???"),
        (&[Overwrites], "yynyy"),
        (&[CountsRefusals], "yynyy"),
        (&[Computer, CountsRefusals], "yynyy"),
        (&[NeverTies], "yyyny"),
        (&[MissesDiagonal], "yyynn"),
        (&[TiesTooSoon], "yyyyn"),
        (&[TiesTooSoon, Foreign], "yyyyn"),
        (&[Computer, SwapsWinners], "yyyyn"),
    ] {
        let played = played(quirks);
        assert_eq!(letters(&played), expected, "{quirks:?}: {:?}", played.parts);
    }
    let passing = played(&[Computer, ComputerPasses]).computer.and_then(|it| it.fault);
    assert!(passing.is_some_and(|fault| fault.what.contains("makes no move")));
}

#[test]
fn the_keys_of_a_transcript_lead_to_its_last_line() {
    let played = played(&[Quirk::TiesTooSoon]);
    let transcript = &played.parts[&Part::Announces].fault().unwrap().transcript;
    let mut program = Pretended::new(&[Quirk::TiesTooSoon]);
    let last = transcript.keys.iter().map(|key| program.answer(key)).collect::<Vec<_>>().pop();
    assert_eq!(last.unwrap().0.lines().last(), transcript.lines.last().map(String::as_str));
    assert_eq!(transcript.keys.len(), 9);
}
