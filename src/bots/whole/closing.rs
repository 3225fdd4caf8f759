//! Whether a program names the right outcome, judged from the closing texts of all its games.
//!
//! Where the words are known, they must be true. In any language, a win for each side and a tie
//! must each have a line that the others lack.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::claims::{self, Claim, Who};
use super::game::{Closing, Game, Sides};
use super::learn::{Manner, Opponent};
use super::words;
use crate::game::{Outcome, Seat};
use crate::sort::SortOn;
use crate::text::shown;

/// What the closing texts come to.
pub(super) struct Announced<'a> {
    /// The games whose closing text is wrong, each with a sentence on how, the plainest first.
    pub(super) wrong: Vec<(&'a Game, String)>,
    /// Why it cannot be called right, even if nothing is wrong.
    pub(super) doubt: Option<&'static str>,
    /// Whether, on a strip, it always names the side that did not make three.
    pub(super) is_reversed: bool,
}

/// A closing text, and what its words say.
struct Reading<'a> {
    game: &'a Game,
    closing: &'a Closing,
    /// Its lines, without those of an ordinary turn.
    lines: Vec<&'a String>,
    /// The outcomes that it names, and the line that names each.
    named: Vec<(Outcome, &'a String)>,
    /// A line that says that somebody won, whether or not we can tell who.
    win: Option<&'a String>,
    /// Whether that line says who.
    is_personal: bool,
}

/// `line` as it is in every game, whichever numbers it has.
pub(super) fn pattern(line: &str) -> String {
    line.trim().chars().filter(|c| !c.is_ascii_digit()).collect()
}

/// Judges the closing texts of `games`. `usual` has the [`pattern`] of each line of an ordinary turn.
pub(super) fn judge<'a>(
    games: &[&'a Game],
    usual: &BTreeSet<String>,
    manner: &Manner,
) -> Announced<'a> {
    let read = |game: &&'a Game| Some(Reading::new(game, game.closing.as_ref()?, usual, manner));
    let mut readings: Vec<_> = games.iter().filter_map(read).collect();
    readings.sort_on(|it| (it.closing.is_late, it.game.moves.len()));
    let mut named =
        readings.iter().flat_map(|it| it.named.iter().map(|named| (named.0, it.closing)));
    let is_reversed = manner.board().geometry().shares_marks() && {
        let count = named.clone().count();
        2 * named.by_ref().filter(|(named, closing)| *named != closing.outcome).count() > count
    };

    let mut wrong = Vec::new();
    for reading in readings.iter().filter(|it| !it.closing.is_assumed) {
        let said = reading
            .falsehood(is_reversed)
            .map(|line| format!("it says \"{}\"", shown(line.trim_end_matches('.'), 80)));
        wrong.extend(
            said.map(|said| (reading.game, format!("{}, but {said}.", reading.result(manner)))),
        );
    }
    readings.retain(|it| !it.closing.is_late);
    let kinds_differ = readings.windows(2).any(|pair| pair[0].kind(manner) != pair[1].kind(manner));
    let mut doubt = match readings.iter().any(|it| !it.named.is_empty()) || kinds_differ {
        true => None,
        false => Some("Too few kinds of ending were reached to compare what it says at each."),
    };
    let mut unclear = Vec::new();
    for reading in readings.iter().filter(|it| it.named.is_empty() && !it.closing.is_assumed) {
        let others = || readings.iter().filter(|other| other.kind(manner) != reading.kind(manner));
        let has = |other: &Reading<'_>, line: &&String| other.lines.contains(line);
        let is_shared = |line: &&String| others().any(|other| has(other, line));
        let is_tie = reading.closing.outcome == Outcome::Tie;
        let like_tie = |line: &&String| {
            others()
                .any(|other| (other.closing.outcome == Outcome::Tie) != is_tie && has(other, line))
        };
        let names_a_side =
            reading.lines.iter().any(|it| claims::names_a_side(it, &manner.reader.marks));
        let mut wins = readings.iter().filter(|it| it.closing.outcome != Outcome::Tie);
        if !reading.lines.iter().all(is_shared) {
            continue;
        } else if reading.lines.iter().all(like_tie)
            || manner.opponent != Opponent::Person
            || (names_a_side && wins.all(|other| other.lines == reading.lines))
        {
            let said = match reading.lines.iter().find(|line| words::has_word(line)) {
                Some(line) => {
                    format!(
                        "it says \"{}\", as it does after another result",
                        shown(line.trim_end_matches('.'), 80)
                    )
                }
                None => "it does not say so".into(),
            };
            // Where two results share a text, the one that has another text too is the odd one.
            let is_odd = readings.iter().any(|other| {
                other.kind(manner) == reading.kind(manner) && !other.lines.iter().all(is_shared)
            });
            let is_likely_right = !is_tie && reading.win.is_some();
            unclear.push((
                (is_likely_right, !is_odd),
                reading.game,
                format!("{}, but {said}.", reading.result(manner)),
            ));
        } else if !reading.is_personal && !names_a_side {
            doubt = Some("It says the same whichever side wins, and we cannot tell whom it means.");
        }
    }
    unclear.sort_on(|it| it.0);
    wrong.extend(unclear.into_iter().map(|(_, game, what)| (game, what)));
    Announced { wrong, doubt, is_reversed }
}

impl<'a> Reading<'a> {
    fn new(
        game: &'a Game,
        closing: &'a Closing,
        usual: &BTreeSet<String>,
        manner: &Manner,
    ) -> Self {
        let claims = |line: &String| claims::claims(line, &manner.reader.marks);
        let mut lines: Vec<_> = closing.lines.iter().collect();
        lines.retain(|line| !usual.contains(&pattern(line)) || !claims(line).is_empty());
        let mut reading =
            Self { game, closing, lines, named: Vec::new(), win: None, is_personal: false };
        for line in reading.lines.clone() {
            for claim in claims(line) {
                let seat = |who| seat(who, game.sides, &game.labels, manner);
                if let Claim::Won(who) = &claim {
                    reading.win = Some(line);
                    reading.is_personal |= who.is_some();
                }
                let outcome = match &claim {
                    Claim::Tie => Some(Outcome::Tie),
                    Claim::Won(who) => who.as_ref().and_then(seat).map(Outcome::Won),
                    // "It is a tie, so you lose" is no claim that anybody won.
                    Claim::Lost(_)
                        if closing.outcome == Outcome::Tie && !reading.named.is_empty() =>
                    {
                        None
                    }
                    Claim::Lost(who) => seat(who).map(|loser| Outcome::Won(loser.other())),
                };
                reading.named.extend(outcome.map(|outcome| (outcome, line)));
            }
        }
        reading
    }

    /// A line that is untrue of the game.
    fn falsehood(&self, is_reversed: bool) -> Option<&'a String> {
        let due = match self.closing.outcome {
            Outcome::Won(seat) if is_reversed => Outcome::Won(seat.other()),
            outcome => outcome,
        };
        let wrong = self.named.iter().find(|(named, _)| *named != due).map(|(_, line)| *line);
        wrong.or(self.win.filter(|_| due == Outcome::Tie && self.is_personal))
    }

    /// The same number for all games that should end with the same words.
    fn kind(&self, manner: &Manner) -> usize {
        match (self.closing.outcome, self.game.sides.computer) {
            (Outcome::Tie, _) => 2,
            (Outcome::Won(seat), Some(computer)) => usize::from(seat == computer),
            (Outcome::Won(seat), None) if manner.board().geometry().shares_marks() => seat.index(),
            (Outcome::Won(seat), None) => self.game.sides.mark(seat),
        }
    }

    fn result(&self, manner: &Manner) -> String {
        self.game.sides.result(self.closing.outcome, manner)
    }
}

/// The seat that `who` means, if that is certain. `labels` has the seats that each was asked for.
fn seat(
    who: &Who,
    sides: Sides,
    labels: &FxHashMap<String, [bool; 2]>,
    manner: &Manner,
) -> Option<Seat> {
    match who {
        Who::Mark(_) if manner.board().geometry().shares_marks() => None,
        Who::Mark(mark) => Seat::BOTH.into_iter().find(|&seat| sides.mark(seat) == *mark),
        Who::You => sides.computer.map(Seat::other),
        Who::Computer => sides.computer,
        Who::Label(label) => match labels.get(label)? {
            [true, false] => Some(Seat::First),
            [false, true] => Some(Seat::Second),
            _ => None,
        },
    }
}
