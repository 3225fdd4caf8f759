//! Parsers for the values of options.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use jiff::civil::Date;

use crate::game::{Game, Mark};
use crate::text;

/// Put before an argument that clap must not take for an option. No real argument can hold it.
pub(super) const SHIELD: char = '\0';

/// Parses one of `all` by its name.
pub(super) fn named<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let value = move |item: T| match name(item) {
        "high-contrast" => PossibleValue::new(name(item)).alias("contrast"),
        name => PossibleValue::new(name)
            .aliases(Game::from_id(name).map_or(&[][..], |game| game.info().aliases)),
    };
    PossibleValuesParser::new(all.iter().copied().map(value)).try_map(move |typed| {
        all.iter().copied().find(|&item| value(item).matches(&typed, true)).ok_or("no such name")
    })
}

pub(super) fn game() -> impl TypedValueParser<Value = Game> {
    named(&Game::ALL, |game| game.info().id)
}

pub(super) fn side() -> impl TypedValueParser<Value = Mark> {
    named(&[Mark::X, Mark::O], |mark| if mark == Mark::X { "x" } else { "o" })
}

/// What the numbers in some input count from.
pub(super) fn first_number() -> impl TypedValueParser<Value = usize> {
    named(&[0, 1], |from: usize| ["0", "1"][from])
}

/// An argument as it was typed, without its [`SHIELD`].
pub(super) fn unshielded(text: &str) -> Result<String, Infallible> {
    Ok(text.trim_start_matches(SHIELD).into())
}

pub(super) fn number(text: &str) -> Result<usize, &'static str> {
    text::whole_number(text.trim()).ok_or("a whole number is needed, such as 15")
}

/// As [`number`], but any negative number is -1.
pub(super) fn signed(text: &str) -> Result<isize, &'static str> {
    let is_negative = text.trim().starts_with('-') && text.contains(|c| ('1'..='9').contains(&c));
    number(text)
        .map(|number| if is_negative { -1 } else { number.try_into().unwrap_or(isize::MAX) })
}

pub(super) fn jobs(text: &str) -> Result<NonZeroUsize, &'static str> {
    NonZeroUsize::new(number(text)?).ok_or("at least one job is needed")
}

pub(super) fn seed(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("a whole number from 0 to {} is needed", u64::MAX))
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    const DAY: f64 = 86_400.0;
    let seconds = text.trim().trim_end_matches(['s', 'S']).replace(',', ".").parse::<f64>().ok();
    let seconds = seconds
        .filter(|&seconds| seconds > 0.0)
        .ok_or("a number of seconds above 0 is needed, such as 0.5")?;
    Ok(Duration::from_secs_f64(seconds.min(DAY)))
}

/// A date, as the number of its day from 1970.
pub(super) fn day(text: &str) -> Result<i64, &'static str> {
    let date: Date = text.trim().parse().map_err(|_| "a date is needed, such as 2027-01-31")?;
    Ok(date.duration_since(Date::constant(1970, 1, 1)).as_hours() / 24)
}
