//! What a program is asking for, as far as its words tell, and the answers to try.
//!
//! Words only put the answers in order. An answer stands when a game follows from it.

use super::screen::Screen;
use super::words::{self, COLUMN, COMPUTER, NAMES, ROW};
use crate::game::{Board, Geometry};

const MOVE: &str = "move turn position pos spot square cell coordinate coordinates slot box place \
    space location field tile drop put index posición posicion casilla jugada posição jogada case feld";
const PEOPLE: &str = "two 2 other friend friends multiplayer multi pvp human another double local";
const NO_GAME: &str = "quit exit help rules instructions score scores scoreboard leaderboard load \
    about credits settings history statistics stats back salir sair quitter watch online network";
const HARD: &str = "impossible unbeatable expert hard difficult minimax smart advanced";
const EASY: &str = "easy beginner random simple";

/// What another answer to a question would change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Choice {
    /// A computer or a second person.
    Opponent,
    /// Who starts, or who has which mark.
    Side,
    Level,
}

/// A question that comes before the game.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Question {
    /// The answers to try, the likeliest first.
    pub(super) answers: Vec<String>,
    /// An answer that leads to another game worth playing.
    pub(super) other: Option<(Choice, String)>,
    /// Whether its words show that it asks for no move.
    pub(super) is_clear: bool,
}

/// Whether `line` asks only for Enter.
pub(super) fn is_pause(line: &str) -> bool {
    let said = words::of(line);
    let Some(verb) =
        said.iter().position(|word| words::is(word, "press hit presione pulse appuyez"))
    else {
        return words::say(&said, &["any key", "enter to continue", "enter to start"]);
    };
    let key = &said[verb..said.len().min(verb + 4)];
    (words::any(key, "enter return entrée intro") || words::say(key, &["any key", "a key"]))
        && !words::any(&said[..verb], "and then or")
        && !words::any(&said, "1 number name after default")
}

/// Whether the words of `line` ask for a move.
pub(super) fn asks_for_move(line: &str) -> bool {
    let said = words::of(line);
    [MOVE, ROW, COLUMN].iter().any(|list| words::any(&said, list))
        || words::say(
            &said,
            &["1 9", "0 8", "1 to 9", "0 to 8", "1 and 9", "0 and 8", "1 7", "0 6"],
        )
}

/// Whether `line` offers another game.
pub(super) fn offers_game(line: &str) -> bool {
    let said = words::of(line);
    words::any(&said, "replay rematch restart rejouer")
        || words::say(&said, &["play again", "another game", "another round", "new game", "y n"])
        || words::say(&said, &["yes no", "yes or no", "y or n", "keep playing", "play more"])
}

impl Question {
    /// Whether any answer would do, so that only one need be tried.
    pub(super) fn is_for_name(&self) -> bool {
        self.is_clear && NAMES.contains(&&*self.answers[0])
    }

    /// The question that `screen` ends with, after the answers that were `given`.
    pub(super) fn of(screen: &Screen, board: Board, given: &[&str]) -> Self {
        let (line, said) = (screen.question(), words::of(screen.question()));
        let options = options(screen);
        let known = Self::name(&said, given)
            .or_else(|| {
                Self::menu(&options, board).filter(|_| !asks_for_move(line) || is_side(&said))
            })
            .or_else(|| Self::yes_or_no(line, &said))
            .or_else(|| Self::number(&said, board))
            .or_else(|| Self::mark(&said, given))
            .or_else(|| Self::menu(&offered(line), board).filter(|_| !asks_for_move(line)));
        let mut question = known.unwrap_or_default();
        let keys = options.into_iter().chain(offered(line)).map(|(key, _)| key);
        let size = board.shape().columns().to_string();
        let usual =
            ["1", "X", "y", NAMES[usize::from(given.contains(&NAMES[0]))], "2", "", &size, "s"];
        for answer in keys.chain(usual.map(String::from)) {
            if !question.answers.contains(&answer) && !words::is(&answer.to_lowercase(), NO_GAME) {
                question.answers.push(answer);
            }
        }
        question
    }

    fn clear(answers: &[&str], other: Option<(Choice, &str)>) -> Self {
        let answers = answers.iter().map(|&answer| answer.into()).collect();
        Self { answers, other: other.map(|(choice, it)| (choice, it.into())), is_clear: true }
    }

    fn name(said: &[String], given: &[&str]) -> Option<Self> {
        let is_bare = matches!(said, [player, _] if player == "player");
        let asks =
            is_bare || words::any(said, "name names username nickname yourself nombre nome nom");
        asks.then(|| Self::clear(&[NAMES[usize::from(given.contains(&NAMES[0]))]], None))
    }

    fn yes_or_no(line: &str, said: &[String]) -> Option<Self> {
        let pairs = [["yes", "no"], ["y", "n"], ["s", "n"], ["j", "n"], ["o", "n"], ["oui", "non"]];
        let pair = pairs.into_iter().find(|pair| pair.iter().all(|word| words::any(said, word)));
        let is_open = words::any(said, "or which what where who how") || asks_for_move(line);
        let asks = words::say(said, &["do you", "would you", "are you"]) && !is_open;
        let [yes, no] = pair.or(asks.then_some(pairs[0]))?.map(|word| {
            let mut written = line.split(|c: char| !c.is_alphabetic());
            written.rfind(|it| it.eq_ignore_ascii_case(word)).unwrap_or(word)
        });
        let (yes_too, no_too) = (yes.to_lowercase(), no.to_lowercase());
        Some(if words::any(said, NO_GAME) {
            Self::clear(&[no, &no_too, "n"], None)
        } else if is_side(said) {
            Self::clear(&[yes, &yes_too, "y"], Some((Choice::Side, no)))
        } else if words::any(said, COMPUTER) {
            Self::clear(&[yes, &yes_too, "y"], Some((Choice::Opponent, no)))
        } else if words::any(said, PEOPLE) {
            Self::clear(&[no, &no_too, "n"], Some((Choice::Opponent, yes)))
        } else {
            Self::clear(&[yes, &yes_too, "y", no], None)
        })
    }

    fn number(said: &[String], board: Board) -> Option<Self> {
        let shape = board.shape();
        let [rows, columns, line] =
            [shape.rows(), shape.columns(), shape.line_length()].map(|it| it.to_string());
        let counts = words::say(said, &["how many", "number of", "no of"])
            || (said.len() <= 3 && words::any(said, "rows columns cols"));
        let has = |list| words::any(said, list);
        Some(if counts && has("players people humans") || words::say(said, &["or 2 players"]) {
            Self::clear(&["1", "2"], Some((Choice::Opponent, "2")))
        } else if counts && has("games rounds matches times") {
            Self::clear(&["1", "3"], None)
        } else if (counts && has("win connect")) || (said.len() <= 3 && has("pieces")) {
            Self::clear(&[&line], None)
        } else if has("height") || counts && has("rows") {
            Self::clear(&[&rows], None)
        } else if has("size dimension dimensions width length big large wide")
            || counts && has("columns cols cells squares boxes")
        {
            Self::clear(
                &[&columns, &format!("{rows} {columns}"), &format!("{rows}x{columns}")],
                None,
            )
        } else if has("depth") || has("difficulty level") && !has(HARD) {
            Self::clear(&["2", "1"], None)
        } else {
            return None;
        })
    }

    fn mark(said: &[String], given: &[&str]) -> Option<Self> {
        let has_both = words::any(said, "x")
            && (words::any(said, "o") || words::say(said, &["x or 0", "0 or x"]));
        let is_move = asks_for_move(&said.join(" ")) && !words::any(said, "first");
        let asks = has_both || words::any(said, "symbol marker sign character");
        let is_taken = given.iter().any(|answer| answer.eq_ignore_ascii_case("x"));
        (asks && !is_move).then(|| match is_taken && !words::any(said, "first start starts") {
            true => Self::clear(&["O", "o", "X", "x"], None),
            false => Self::clear(&["X", "x", "O", "o"], Some((Choice::Side, "O"))),
        })
    }

    /// Prefers a game against the computer, at its best level where that is quick to play.
    fn menu(options: &[(String, Vec<String>)], board: Board) -> Option<Self> {
        let count = |label: &[String], list| label.iter().filter(|it| words::is(it, list)).count();
        let options: Vec<_> = options
            .iter()
            .filter(|(_, label)| !words::any(label, NO_GAME) && count(label, COMPUTER) < 2)
            .collect();
        let find = |wanted: &dyn Fn(&[String]) -> bool| {
            options.iter().find(|(_, label)| wanted(label)).map(|(key, _)| &**key)
        };
        let level = |list: &str| list.split(' ').find_map(|word| find(&|it| words::any(it, word)));
        let is_solo = |label: &[String]| {
            words::any(label, COMPUTER)
                || words::any(label, "single singleplayer solo pve pvc")
                || words::say(label, &["one player", "1 player"])
        };
        let is_duo = |label: &[String]| words::any(label, PEOPLE) || count(label, "player") > 1;
        let (solo, duo) = (find(&is_solo), find(&|label| is_duo(label) && !is_solo(label)));
        let is_about_sides = |label: &[String]| is_side(label) || words::any(label, "x o you me");
        let (first, other) = match (level(HARD), level(EASY), solo) {
            (Some(_), Some(easy), _) if board.geometry() == Geometry::Frame => (easy, None),
            (Some(hard), Some(easy), _) => (hard, Some((Choice::Level, easy))),
            (.., Some(solo)) if duo.is_some() => (solo, duo.map(|duo| (Choice::Opponent, duo))),
            _ if options.len() == 2 && (find(&is_about_sides).is_some() || solo.is_some()) => {
                (&*options[0].0, Some((Choice::Side, &*options[1].0)))
            }
            _ => (solo.or(options.first().map(|(key, _)| &**key))?, None),
        };
        let rest = options.iter().map(|(key, _)| &**key).filter(|key| *key != first);
        Some(Self::clear(&[first].into_iter().chain(rest).collect::<Vec<_>>(), other))
    }
}

fn is_side(said: &[String]) -> bool {
    words::any(said, "first second 1st 2nd starts")
        || words::say(said, &["start first", "to start"])
}

/// The key and the words of each option of a menu, as in "1. Easy" or "press 2 for a friend".
fn options(screen: &Screen) -> Vec<(String, Vec<String>)> {
    let mut options: Vec<(String, Vec<String>)> = Vec::new();
    let lines = screen.lines.iter().rev().filter(|line| !line.trim().is_empty()).take(10);
    for line in lines.collect::<Vec<_>>().into_iter().rev() {
        let pieces: Vec<&str> = line.split_whitespace().collect();
        let mut is_in_option = false;
        for (index, piece) in pieces.iter().enumerate() {
            match key(piece, &pieces[..index], pieces.get(index + 1).copied()) {
                Some((key, rest)) => {
                    // A key that comes again begins a newer menu, or repeats this one.
                    is_in_option = options.iter().all(|(own, _)| own != key);
                    if !is_in_option && index == 0 {
                        options.clear();
                        is_in_option = true;
                    }
                    options.extend(is_in_option.then(|| (key.into(), words::of(rest))));
                }
                None if is_in_option => {
                    options.last_mut().into_iter().for_each(|it| it.1.extend(words::of(piece)));
                }
                None => {}
            }
        }
    }
    options.retain(|(_, label)| label.iter().any(|it| words::has_word(it) || words::is(it, "x o")));
    if options.len() > 1 { options } else { Vec::new() }
}

/// The key of an option that `piece` begins, and the rest of the piece.
fn key<'a>(piece: &'a str, before: &[&str], next: Option<&str>) -> Option<(&'a str, &'a str)> {
    let bare = piece.trim_start_matches(['(', '[', '<', '\'', '"']);
    let (key, rest) = bare.split_at_checked(1)?;
    let is_digit = key.chars().all(|c| c.is_ascii_digit());
    let is_first = !before.iter().any(|piece| piece.contains(char::is_alphanumeric));
    let is_marked = rest.starts_with([')', ']', '>'])
        || (rest.starts_with(['.', ':', '-', '=']) && (is_first || is_digit));
    let is_explained = rest.chars().all(|c| "'\"".contains(c))
        && next.is_some_and(|next| words::is(&next.to_lowercase(), "for to if - = : -> => --"));
    let is_number = rest.chars().nth(1).is_some_and(|c| c.is_ascii_digit());
    let is_player = before.last().is_some_and(|word| word.to_lowercase().ends_with("player"));
    let is_key = key.chars().all(char::is_alphanumeric) && (is_first || !is_player);
    (is_key && !is_number && (is_marked || is_explained)).then_some((key, rest))
}

/// The options that `line` offers, as in "(red = 1)", or as words in quotes or between slashes.
fn offered(line: &str) -> Vec<(String, Vec<String>)> {
    let quoted = line.split(['\'', '"']).skip(1).step_by(2);
    let bracketed = line.split(['(', '[']).skip(1).filter_map(|rest| rest.split([')', ']']).next());
    let defined = |list: &str| {
        list.split_once('=').map(|(label, key)| (key.trim().to_owned(), words::of(label)))
    };
    let defined: Vec<_> =
        bracketed.clone().flat_map(|it| it.split(',')).filter_map(defined).collect();
    if defined.len() > 1 && defined.iter().all(|(key, _)| key.len() <= 2) {
        return defined;
    }
    let slashed = line.split_whitespace().filter(|piece| piece.contains('/'));
    let listed = bracketed.chain(slashed).flat_map(|list| list.split(['/', ',']));
    let levels = line
        .split_whitespace()
        .filter(|it| [HARD, EASY].iter().any(|list| words::any(&words::of(it), list)));
    let pieces: Vec<_> =
        line.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let either = pieces
        .windows(3)
        .filter(|it| it[1] == "or")
        .map(|it| [it[0], it[2]])
        .filter(|pair| {
            pair.iter().all(|it| {
                it.len() == 1
                    || words::any(
                        &words::of(it),
                        "computer human player friend heads tails first second",
                    )
            })
        })
        .flatten();
    let mut options = Vec::new();
    for word in quoted.chain(listed.flat_map(|it| it.split(" or "))).chain(levels).chain(either) {
        let word = word.trim_matches(|c: char| !c.is_alphanumeric());
        let option = (word.to_owned(), words::of(word));
        if !word.is_empty() && word.chars().all(char::is_alphanumeric) && !options.contains(&option)
        {
            options.push(option);
        }
    }
    if options.len() > 1 { options } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;

    #[test]
    fn a_question_gets_the_answer_that_a_person_would_give() {
        for (text, first, other) in [
            ("Player 1, what is your name? ", "Alice", None),
            ("Do you want to be X or O?\n", "X", Some("O")),
            ("Would you like to go first? [Y/N] ", "Y", Some("N")),
            ("Show the rules (yes/no)? ", "no", None),
            ("1. Two players\n2. Against the computer\n3. Quit\nChoice: ", "2", Some("1")),
            ("Type 1 for easy, 2 for medium or 3 for hard: ", "3", Some("1")),
            ("Level (easy/hard): ", "hard", Some("easy")),
            ("Enter board size (3-9) --> ", "3", None),
            ("How many players? ", "1", Some("2")),
        ] {
            let screen = Screen::scrolled(text.as_bytes());
            let question = Question::of(&screen, Board::usual(Game::TicTacToe), &[]);
            let found = (&*question.answers[0], question.other.as_ref().map(|it| &*it.1));
            assert_eq!((found, question.is_clear), ((first, other), true), "{text}");
        }
    }

    #[test]
    fn a_question_that_mentions_enter_is_no_pause() {
        assert!(is_pause("Press <Enter> to begin") && is_pause("Press any key to continue . . ."));
        assert!(!is_pause("Type a square and press Enter:") && !is_pause("Enter a number:"));
    }
}
