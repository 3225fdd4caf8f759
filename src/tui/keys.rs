//! One table of keys, which drives dispatch, the key bar and the help.

use crate::game::Cell;

/// A key, as the decoder hands it over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    Enter,
    Esc,
    Backspace,
    Delete,
    /// Tab, Insert or a function key.
    Spare,
    Char(char),
    Ctrl(char),
    /// A column and a row.
    Click(u16, u16),
    Wheel {
        up: bool,
    },
}

/// What a key or a click means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    /// A notch of the wheel.
    Scroll {
        up: bool,
    },
    Digit(u8),
    Erase,
    Confirm,
    Auto,
    Undo,
    Redo,
    Tip,
    Values,
    /// Best play from here.
    Show,
    Aid,
    /// The whole table of worths.
    Table,
    /// Switches the mouse on or off.
    Mouse,
    New,
    Delete,
    /// Ignores the challenges of a login.
    Ignore,
    Yes,
    Help,
    Back,
    Quit,
    Suspend,
    Repaint,
    /// A click on a cell.
    Cell(Cell),
    /// A click on an entry of a list.
    Item(usize),
    /// A key with no meaning, and its character if it has one. It still ends a message or a number.
    Other(Option<char>),
}

/// A row of the table.
pub(super) struct Binding {
    keys: &'static [(Key, Action)],
    /// The key as the key bar names it.
    pub(super) name: &'static str,
    /// The keys and what they do, for the help.
    help: [&'static str; 2],
    /// The key bar drops the lowest first.
    pub(super) need: u8,
}

const fn bind(
    keys: &'static [(Key, Action)],
    name: &'static str,
    help: [&'static str; 2],
    need: u8,
) -> Binding {
    Binding { keys, name, help, need }
}

#[rustfmt::skip]
const BINDINGS: &[Binding] = {
    use {Action as A, Key::*};
    &[
        bind(&[(Up, A::Up), (Down, A::Down), (Left, A::Left), (Right, A::Right),
               (Char('k'), A::Up), (Char('j'), A::Down), (Char('h'), A::Left), (Char('l'), A::Right)],
             "arrows", ["arrows, hjkl", "move"], 7),
        bind(&[(Home, A::Home), (End, A::End)], "home", ["Home, End", "first or last cell or column"], 0),
        bind(&[(Backspace, A::Erase)], "digits", ["digits", "go to a cell or column; Backspace corrects"], 0),
        bind(&[(Enter, A::Confirm), (Char(' '), A::Confirm)], "enter", ["Enter, Space", "place a mark, drop a disc, or choose"], 10),
        bind(&[(Char('c'), A::Auto)], "c", ["c", "the computer makes this move"], 3),
        bind(&[(Char('u'), A::Undo)], "u", ["u", "undo, or ask a friend to take back"], 5),
        bind(&[(Char('r'), A::Redo)], "r", ["r", "redo"], 1),
        bind(&[(Char('t'), A::Tip)], "t", ["t", "a nudge; again for the best move"], 6),
        bind(&[(Char('v'), A::Values)], "v", ["v", "what every move is worth"], 4),
        bind(&[(Char('s'), A::Show)], "s", ["s", "show best play, a move at a time"], 4),
        bind(&[(Char('w'), A::Aid)], "w", ["w", "the aid: threats, unsafe cells and worths"], 5),
        bind(&[(Char('a'), A::Table)], "a", ["a", "with the aid, the whole table of worths"], 6),
        bind(&[(Char('n'), A::New)], "n", ["n", "new game, next puzzle, or resign"], 2),
        bind(&[(Char('d'), A::Delete), (Delete, A::Delete)], "d", ["d, Delete", "delete a game in History"], 7),
        bind(&[(Char('i'), A::Ignore)], "i", ["i", "ignore a login's challenges"], 6),
        bind(&[(Char('m'), A::Mouse)], "m", ["m", "the mouse on or off, in the menu or Help"], 6),
        bind(&[(Char('?'), A::Help)], "?", ["?", "this help"], 8),
        bind(&[(Esc, A::Back)], "esc", ["Esc", "back; the game is kept"], 9),
        bind(&[(Char('q'), A::Quit), (Ctrl('c'), A::Quit)], "q", ["q, Ctrl-C", "quit; the game is saved"], 3),
        bind(&[(Ctrl('z'), A::Suspend), (Ctrl('l'), A::Repaint)], "", ["Ctrl-Z, Ctrl-L", "suspend, repaint"], 0),
        bind(&[(PageUp, A::PageUp), (PageDown, A::PageDown)], "", ["PgUp, PgDn", "turn the page"], 0),
        bind(&[(Char('y'), A::Yes)], "y", ["y, n", "answer a question"], 10),
    ]
};

/// The keys, and what they do.
pub(crate) fn key_help() -> impl Iterator<Item = [&'static str; 2]> {
    BINDINGS.iter().map(|binding| binding.help)
}

/// What `key` means. Chords that are not bound mean nothing at all.
pub(super) fn action(key: Key) -> Option<Action> {
    let bound = BINDINGS.iter().flat_map(|binding| binding.keys).find(|bound| bound.0 == key);
    match (bound, key) {
        (Some(&(_, action)), _) => Some(action),
        (None, Key::Char(digit @ '0'..='9')) => Some(Action::Digit(digit as u8 - b'0')),
        (None, Key::Char(c)) => Some(Action::Other(Some(c))),
        (None, Key::Spare) => Some(Action::Other(None)),
        (None, Key::Wheel { up }) => Some(Action::Scroll { up }),
        (None, _) => None,
    }
}

/// The row that gives `action`.
pub(super) fn binding(action: Action) -> Option<&'static Binding> {
    BINDINGS.iter().find(|binding| binding.keys.iter().any(|bound| bound.1 == action))
}

/// An entry of the key bar: an action, and what it does on this screen.
pub(super) type Hint = (Action, &'static str);
