//! The words of a program's text. A list of words is one string, with spaces between them.

use super::screen::is_bar;

/// The names that we give to players.
pub(super) const NAMES: [&str; 2] = ["Alice", "Brian"];
pub(super) const ROW: &str = "row rows line fila linha ligne zeile riga";
pub(super) const COLUMN: &str = "column columns col colum collumn columna coluna colonne spalte";
pub(super) const COMPUTER: &str = "computer computers cpu ai bot machine pc comp robot \
    computadora computador ordenador ordinateur máquina maquina";

/// The words and numbers of `text`, in lower case. "Player1" is two words, and "it's" is "it s".
pub(super) fn of(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace("player", "player ").replace("player s", "players");
    text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).map(Into::into).collect()
}

/// Whether `word` is in `list`.
pub(super) fn is(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// Whether one of `words` is in `list`.
pub(super) fn any(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is(word, list))
}

/// Whether `words` have one of `phrases` in them, in a row.
pub(super) fn say(words: &[String], phrases: &[&str]) -> bool {
    let text = format!(" {} ", words.join(" "));
    phrases.iter().any(|phrase| text.contains(&format!(" {phrase} ")))
}

/// Whether `text` has two letters in a row, other than marks that are drawn side by side.
pub(super) fn has_word(text: &str) -> bool {
    let is_word = |run: &str| run.chars().count() > 1 && !run.chars().all(|c| "xoXO".contains(c));
    text.split(|c: char| !c.is_alphabetic() || is_bar(c)).any(is_word)
}

/// What stays the same in a question, whoever is asked and whichever cells are free.
pub(super) fn gist(question: &str) -> String {
    let is_name = |word: &str| NAMES.iter().any(|name| name.eq_ignore_ascii_case(word));
    let mut words = of(question);
    words.retain(|word| has_word(word) && !is_name(word));
    words.join(" ")
}
