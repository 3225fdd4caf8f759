//! Whose win a closing text says it is, where its words are ones that we know.
//!
//! Only short, plain statements count. A sentence that might mean something else claims nothing.

use super::words::{self, COMPUTER, NAMES};

const TIE: &str = "tie tied ties draw drawn drew stalemate cat cats nobody noone neither deadlock \
    empate empatou unentschieden nul égalité egalite pareggio velha berabere remis gelijkspel";
const WIN: &str = "win wins won winner victory victorious gana ganó gano ganador ganaste ganhou \
    venceu vencedor gagne gagné gagnant gewinnt gewonnen vince vinto vincitore";
const LOSE: &str = "lose loses lost loose looses loser perdiste perdeu perdu verloren";
/// Words that make a sentence something else than a result.
const HEDGES: &str = "not t never can cannot could will would if try next to again score scores \
    total rate games rounds almost";
const NUMBERS: [&str; 3] = ["zero", "one", "two"];

/// What a program calls a side.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Who {
    /// By the mark with this index.
    Mark(usize),
    You,
    Computer,
    /// By a name, a number or a colour, which only its questions can tie to a side.
    Label(String),
}

/// What a sentence says of the result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    Tie,
    Won(Option<Who>),
    Lost(Who),
}

/// All that `line` claims. `marks` are the symbols of the two sides.
pub(super) fn claims(line: &str, marks: &[String]) -> Vec<Claim> {
    if is_tally(&words::of(line)) {
        return Vec::new();
    }
    let sentences = line.split_inclusive(['.', '!', '?', ',', ';']);
    let mut found: Vec<_> =
        sentences.filter(|it| !it.ends_with('?')).filter_map(|it| claim(it, marks)).collect();
    // In "Well done Alice, you win" the name says more than the verb's own subject.
    let said = words::of(line);
    let verb = said.iter().position(|word| words::is(word, WIN)).unwrap_or(0);
    if let ([Claim::Won(Some(Who::You))], [(at, who)]) = (&found[..], &named(line, marks)[..])
        && *at < verb
        && *who != Who::Computer
        && !words::any(&said, "sorry beat beaten defeated against")
    {
        found.push(Claim::Won(Some(who.clone())));
    }
    found
}

fn claim(sentence: &str, marks: &[String]) -> Option<Claim> {
    let said = words::of(sentence);
    let phrases = [
        "no one",
        "no winner",
        "no winners",
        "without a winner",
        "no body",
        "you both",
        "both players",
    ];
    let is_nobody = words::say(&said, &phrases) || words::any(&said, "nobody noone neither");
    let is_count =
        |(at, word): (usize, &String)| word.parse::<u64>().is_ok() && !follows_player(&said, at);
    if words::any(&said, HEDGES) || said.iter().enumerate().any(is_count) {
        return None;
    } else if is_nobody || words::any(&said, TIE) {
        return (is_nobody || !words::any(&said, WIN)).then_some(Claim::Tie);
    }
    let verb = said.iter().position(|word| words::is(word, WIN) || words::is(word, LOSE))?;
    let sides = sides(&said, marks);
    let before = sides.iter().rfind(|(at, _)| *at < verb);
    let is_noun = words::is(&said[verb], "winner victory ganador vencedor gagnant vincitore gana");
    let after = sides.iter().find(|(at, _)| *at > verb).filter(|_| is_noun);
    let who = before.or(after.filter(|_| !words::any(&said, "over against")));
    let who = who.map(|(_, who)| who.clone());
    if words::is(&said[verb], WIN) { Some(Claim::Won(who)) } else { who.map(Claim::Lost) }
}

/// Whether `said` counts results, as in "X wins: 2" or "1 win, 0 ties".
fn is_tally(said: &[String]) -> bool {
    let is_number = |word: &str| word.chars().all(|c| c.is_ascii_digit());
    let counts = |pair: &[String]| {
        (words::is(&pair[0], "wins won ties draws losses lost tie draw win") && is_number(&pair[1]))
            || (is_number(&pair[0]) && words::is(&pair[1], "ties draws losses"))
    };
    said.windows(2).any(counts) || words::any(said, "losses draws")
}

/// The sides that `line` names other than as "you".
fn named(line: &str, marks: &[String]) -> Vec<(usize, Who)> {
    let mut sides = sides(&words::of(line), marks);
    sides.retain(|(_, who)| *who != Who::You);
    sides
}

/// The one name, number or colour by which `line` calls a side, if it has just one.
pub(super) fn label(line: &str) -> Option<String> {
    let labels = named(line, &[]).into_iter().filter_map(|(_, who)| match who {
        Who::Label(label) => Some(label),
        _ => None,
    });
    let labels: Vec<_> = labels.collect();
    labels.first().filter(|first| labels.iter().all(|label| label == *first)).cloned()
}

/// Whether `line` names a side at all.
pub(super) fn names_a_side(line: &str, marks: &[String]) -> bool {
    !named(line, marks).is_empty()
}

fn follows_player(said: &[String], at: usize) -> bool {
    at > 0 && words::is(&said[at - 1], "player jugador jogador joueur spieler")
}

/// Each side that is named in `said`, with its place.
fn sides(said: &[String], marks: &[String]) -> Vec<(usize, Who)> {
    let side = |(at, word): (usize, &String)| {
        let number = NUMBERS.iter().position(|number| number == word).or(word.parse().ok());
        let who = if let Some(number) = number.filter(|_| follows_player(said, at)) {
            Who::Label(number.to_string())
        } else if NAMES.iter().any(|name| name.eq_ignore_ascii_case(word))
            || words::is(word, "red yellow blue green black white p1 p2")
        {
            Who::Label(word.clone())
        } else if let Some(mark) = marks.iter().position(|mark| mark == word) {
            // Other letters and digits are words too often, as "o" is in Portuguese.
            let is_article = word == "o" && said.get(at + 1).is_some_and(|it| it.ends_with("dor"));
            (marks.len() == 2 && words::is(word, "x o") && !is_article)
                .then_some(Who::Mark(mark))?
        } else if words::is(word, "you human") {
            Who::You
        } else {
            (words::is(word, COMPUTER) || word == "i").then_some(Who::Computer)?
        };
        Some((at, who))
    };
    said.iter().enumerate().filter_map(side).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_statement_claims_a_result() {
        let won = |who| vec![Claim::Won(Some(who))];
        for (line, expected) in [
            ("Player 2 (O) has won!", won(Who::Mark(1))),
            ("The winner is: Player1", won(Who::Label("1".into()))),
            ("You won against the computer.", won(Who::You)),
            ("Sorry, you lose", vec![Claim::Lost(Who::You)]),
            ("Nobody wins: a tie", vec![Claim::Tie]),
            ("It's a cat's game", vec![Claim::Tie]),
            ("X wins: 2, O wins: 0", vec![]),
            ("X has 0 wins", vec![]),
            ("Well done, you win against the AI", won(Who::You)),
            ("You can't win against me", vec![]),
            ("Get three in a row to win", vec![]),
        ] {
            assert_eq!(claims(line, &["x".into(), "o".into()]), expected, "{line}");
        }
    }
}
