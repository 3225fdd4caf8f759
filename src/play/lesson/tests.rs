//! Checks what the lessons claim against the solver.

use std::collections::HashSet;

use serde_json::Value;

use super::*;
use crate::game::{Cell, MoveName, Outcome, Seat, arrange};
use crate::play::{Drill, Engine, Setup};
use crate::solver;
use crate::solver::{Move, Verdict, worth};

/// Each step with its source, which also holds the claims that only tests read.
fn steps() -> Vec<(&'static Step, Value)> {
    serde_json::from_str::<Vec<Lesson>>(SOURCE).unwrap();
    let source: Vec<Value> = serde_json::from_str(SOURCE).unwrap();
    let raw = source.iter().flat_map(|lesson| lesson["steps"].as_array().unwrap().clone());
    lessons().iter().flat_map(|lesson| &lesson.steps).zip(raw).collect()
}

fn hint(step: &Step) -> &str {
    step.quiz.as_ref().map_or("", |quiz| &quiz.hint)
}

#[test]
fn the_released_lessons_keep_their_ids_and_places() {
    let released = "grid-three grid-block grid-fork grid-stop-fork grid-openings strip-three \
        strip-distance strip-mirror strip-runs strip-worth strip-xor strip-exam strip-mex \
        strip-any-xor grid-misere strip-misere notakto-one notakto-many grid-forcing";
    let ids: Vec<&str> = lessons().iter().map(|lesson| lesson.id.as_str()).collect();
    assert_eq!(ids[..19].join(" "), released);
    assert_eq!(ids.iter().collect::<HashSet<_>>().len(), ids.len());
    let exam = &lessons()[11].steps[0];
    assert_eq!((exam.format, exam.aid), (Format::Exam, Aid::Table));
    assert_eq!(Engine::new(0).solver.verdict(&exam.position), Verdict::Win);
}

#[test]
fn every_step_fits_the_screen() {
    for (step, _) in steps() {
        for (text, most) in [(&*step.text, 260), (&step.moral, 130), (hint(step), 130)] {
            assert!(text.is_ascii() && text.len() <= most, "{text}");
        }
        assert!(step.position.size() <= 42, "{}", step.text);
        assert!(
            step.aid == Aid::None || Aid::most(step.position.board()) > Aid::None,
            "{}",
            step.text
        );
    }
}

#[test]
fn every_position_has_the_answers_and_runs_that_it_claims() {
    let engine = &mut Engine::new(0);
    for (step, source) in steps() {
        let (board, setup) =
            (source["board"].as_str().unwrap(), Setup::against_perfect(step.position));
        let shown = arrange::spell_position(&step.position, setup.mark(Seat::First));
        assert!(board.replace('/', "").ends_with(&format!(" {shown}")), "{board}");
        if step.aid >= Aid::OnBoard && solver::runs(&step.position).is_some() {
            let runs: Vec<_> = step.position.runs().map(|run| run.len()).collect();
            assert_eq!(Value::from(runs), source["runs"], "{board}");
        }
        if step.quiz.is_none() {
            let analysis = engine.solver.analyse(&step.position);
            let mut best: Vec<_> = analysis.best().map(|option| name(step, option)).collect();
            best.sort_unstable();
            assert_eq!(Value::from(best), source["answers"], "{board}");
            if step.format != Format::Exam {
                Drill::new(setup, step.format).check(engine);
            }
        }
    }
}

fn name(step: &Step, option: &Move) -> usize {
    step.position.name_of(option.cell).number()
}

/// The move that a step teaches has the reason that its text gives, as do the moves that it warns
/// of, and its boards and sides are as it says.
#[test]
fn every_step_shows_the_idea_that_it_names() {
    let (solver, mut checked) = (&mut Engine::new(0).solver, 0);
    for (step, source) in steps() {
        let analysis = solver.analyse(&step.position);
        let moves_with = |reason: &Value| {
            let variant = format!("({}", reason.as_str().unwrap());
            let has = |option: &&Move| format!("{:?}", option.reason).contains(&variant);
            let mut moves: Vec<_> =
                analysis.moves().iter().filter(has).map(|option| name(step, option)).collect();
            moves.sort_unstable();
            Value::from(moves)
        };
        if let Some(shows) = source.get("shows") {
            let is_in = |list: &Value| list.as_array().unwrap().contains(&shows["move"]);
            assert!(
                is_in(&moves_with(&shows["reason"])) && is_in(&source["answers"]),
                "{}",
                step.text
            );
            checked += 1;
        }
        if let Some(loses) = source.get("loses") {
            assert_eq!(moves_with(&loses["reason"]), loses["columns"], "{}", step.text);
            let wrong = analysis.moves().len() - analysis.best().count();
            assert_eq!(wrong, loses["columns"].as_array().unwrap().len(), "{}", step.text);
        }
        if let Some(boards) = source.get("boards") {
            let kinds =
                solver::notakto::kinds(&step.position).live().map(|kind| format!("{kind:?}"));
            assert_eq!(Value::from_iter(kinds), *boards, "{}", step.text);
        }
        if let Some(starts) = source.get("starts") {
            assert_eq!(*starts, step.position.turn() == Seat::First, "{}", step.text);
        }
    }
    assert!(checked >= 25, "only {checked} ideas were checked");
}

/// The moves that the advice called `plan` allows, once the other side has played `last`. Each arm
/// says no more than a lesson's text does.
fn advised(plan: &str, position: Position, last: Cell) -> Vec<Cell> {
    let (own, last) = (position.turn(), last.index());
    let among = |cells: &[Cell], wanted: &dyn Fn(usize) -> bool| -> Vec<Cell> {
        cells.iter().copied().filter(|cell| wanted(cell.index())).collect()
    };
    let safe_in =
        |at: Position| Vec::from_iter(at.playable().minus(at.completing(at.turn())).iter());
    let (all, safe) = (Vec::from_iter(position.moves()), safe_in(position));
    let [lines, blocks] =
        [own, own.other()].map(|seat| Vec::from_iter(position.completing(seat).iter()));
    let opposite = last / 9 * 9 + 8 - last % 9;
    let threats = position.threats(own).or(position.threats(own.other()));
    // Rows count from the top, so a column with an odd number of free cells is played on an even one.
    let is_spare = |cell: usize| (cell / 7).is_multiple_of(2);
    let is_knights_move =
        |cell: usize| (cell / 3).abs_diff(last / 3) * (cell % 3).abs_diff(last % 3) == 2;
    match plan {
        "opposite" => among(&all, &|cell| cell == opposite),
        "opposite or last" if safe.len() > 1 => among(&safe, &|cell| cell == opposite),
        "opposite or last" | "any safe cell" => safe,
        "knight" => among(&safe, &is_knights_move),
        "leave none or two" => among(&safe, &|cell| {
            [0, 2].contains(&safe_in(position.with(own, Cell::new(cell))).len())
        }),
        _ if !lines.is_empty() => lines,
        "mirror" => among(&all, &|cell| cell + last + 1 == position.size()),
        _ if !blocks.is_empty() => blocks,
        "column 6" => among(&all, &|cell| cell % 7 == 5),
        "wait" => among(&all, &|cell| cell < 7 || !threats.contains(Cell::new(cell - 7))),
        "on top or spare" if is_spare(last) => among(&all, &is_spare),
        "on top or spare" | "on top" => among(&all, &|cell| cell + 7 == last),
        _ => panic!("no plan is called {plan}"),
    }
}

/// Whether the side that has just moved gets at least `goal` by `plan`, whatever the other side
/// does and whichever of the advised moves it takes. Advice that leaves it no move fails.
fn plan_holds(plan: &str, start: Position, goal: Verdict) -> bool {
    let own = start.turn().other();
    let is_enough = |end| end == Outcome::Won(own) || (end, goal) == (Outcome::Tie, Verdict::Tie);
    let (mut waiting, mut seen) = (vec![start], HashSet::new());
    while let Some(position) = waiting.pop() {
        let mut ends = Vec::from_iter(position.outcome());
        for (last, after) in position.children() {
            ends.extend(after.outcome());
            let answers = advised(plan, after, last);
            if answers.is_empty() && after.outcome().is_none() {
                return false;
            }
            let next = answers.into_iter().map(|cell| after.play(cell).unwrap());
            waiting.extend(next.filter(|&next| seen.insert(next)));
        }
        if !ends.into_iter().all(is_enough) {
            return false;
        }
    }
    true
}

#[test]
fn advice_keeps_the_verdict_when_it_is_played_as_worded() {
    let (solver, mut checked) = (&mut Engine::new(0).solver, 0);
    for (step, source) in steps() {
        let Some(plan) = source.get("plan") else { continue };
        let goal = solver.verdict(&step.position);
        for first in Vec::<usize>::deserialize(&plan["first"]).unwrap() {
            let start = step.position.play_named(MoveName::new(first)).unwrap();
            assert!(plan_holds(plan["then"].as_str().unwrap(), start, goal), "{}", step.text);
        }
        checked += 1;
    }
    assert!(checked >= 12, "only {checked} plans were played");
}

#[test]
fn answering_on_top_needs_its_exception() {
    let columns = "64444446661765655525522222".bytes().map(|it| MoveName::new((it - b'0').into()));
    let start = columns.fold(Position::connect4(), |at, column| at.play_named(column).unwrap());
    assert!(!plan_holds("on top", start, Verdict::Tie));
    assert!(plan_holds("on top or spare", start, Verdict::Tie));
}

#[test]
fn the_lesson_on_the_centre_counts_its_fours_rightly() {
    let shape = Position::connect4().board().shape();
    let fours = Vec::from_iter(shape.lines_in(Position::connect4().empty()));
    let through = |cell| fours.iter().filter(|four| four.contains(Cell::new(cell))).count();
    assert_eq!([38, 35, 24, 17].map(through), [7, 3, 13, 13]);
    let after_two = Position::connect4().play_named(MoveName::new(2)).unwrap();
    let solver = &mut Engine::new(0).solver;
    let replies = after_two.children().map(|(_, after)| solver.verdict(&after).opposite());
    let (win, tie, loss) = (Verdict::Win, Verdict::Tie, Verdict::Loss);
    let mut replies =
        Vec::from_iter(after_two.moves().map(|cell| after_two.name_of(cell).number()).zip(replies));
    replies.sort_unstable();
    assert!(replies.iter().map(|reply| reply.1).eq([loss, tie, win, tie, loss, loss, loss]));
}

#[test]
fn every_quiz_offers_the_right_answer() {
    let xor = |sum, number| sum ^ number;
    for (step, source) in steps() {
        let Some(quiz) = &step.quiz else { continue };
        let total = step.position.runs().map(|run| worth(run.len())).fold(0, xor);
        let right = match source["asks"].as_str() {
            Some("worth" | "total") => total,
            Some("smallest part") => 1 << total.trailing_zeros(),
            _ => Vec::<u16>::deserialize(&source["asks"]).unwrap().into_iter().fold(0, xor),
        };
        assert_eq!(quiz.answer, right, "{}", step.text);
        assert!(quiz.options.contains(&right) && quiz.options.len() <= 6, "{}", step.text);
        assert!(quiz.options.is_sorted_by(|a, b| a < b), "{}", step.text);
    }
}

/// Whether the claim with which `words` begin is true, if they begin with one.
fn claim(words: &[&str], step: &Step) -> Option<bool> {
    let n = |word: &str| word.parse::<usize>().ok();
    let worth_of = |word| Some(usize::from(worth(n(word)?)));
    let worths = || step.position.runs().map(|run| Some(usize::from(worth(run.len()))));
    Some(match *words {
        ["of", a, "to", b, "are", "worth", v, ..] => {
            (n(a)?..=n(b)?).all(|len| Some(worth(len).into()) == n(v))
        }
        ["of", a, "is", "worth", v, ..] => worth_of(a)? == n(v)?,
        ["of", a, "and", b, "are", "both", "worth", v, ..] => {
            [worth_of(a), worth_of(b)] == [n(v); 2]
        }
        ["These", "runs", "are", "worth", a, "and", b, ..] => worths().eq([a, b].map(n)),
        ["These", "runs", "are", "worth", a, b, "and", c, ..] => worths().eq([a, b, c].map(n)),
        [
            cut,
            "of",
            "these",
            len,
            "cells",
            "so",
            "their",
            "lengths",
            "add",
            "up",
            "to",
            left,
            ..,
        ] => n(cut)? + n(left)? == n(len)? && step.position.runs().any(|r| Some(r.len()) == n(len)),
        [_, a, "XOR", b, "XOR", c, "is", sum, ..] => n(a)? ^ n(b)? ^ n(c)? == n(sum)?,
        [before, a, "XOR", b, "is", sum, ..] if before != "XOR" => n(a)? ^ n(b)? == n(sum)?,
        [sum, "is", a, "+", b, "+", c, ..] => n(a)? + n(b)? + n(c)? == n(sum)?,
        [sum, "is", a, "+", b, ..] => n(a)? + n(b)? == n(sum)?,
        _ => return None,
    })
}

#[test]
fn every_sum_in_the_prose_is_right() {
    let mut checked = 0;
    for (step, _) in steps() {
        let prose = [&step.text, hint(step), &step.moral].join(" ");
        let words: Vec<&str> = prose.split([' ', '.', ',', ':', ';']).collect();
        let words: Vec<&str> = words.into_iter().filter(|word| !word.is_empty()).collect();
        for start in 0..words.len() {
            let holds = claim(&words[start..], step);
            assert_ne!(holds, Some(false), "{:?}", &words[start..]);
            checked += usize::from(holds.is_some());
        }
    }
    assert!(checked >= 35, "only {checked} claims were recognised");
}
