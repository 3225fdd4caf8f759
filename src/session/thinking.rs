//! Keeps the thinker busy with what the player is looking at, and paces the computer's replies.

use std::io;
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::thinker::{Thinker, Ticket};
use super::{Destination, GameId, Session, Wake};
use crate::messages;
use crate::play::{Answer, Match, Request};
use crate::solver;

/// How long the keys wait for an answer that is always quick, so that it is in the next frame and
/// ahead of the next key; and how long for one that may be slow.
const QUICK: Duration = Duration::from_millis(250);
const GLANCE: Duration = Duration::from_millis(15);

/// What the player is looking at. Nothing else is thought about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Focus {
    Game(GameId),
    Review,
    Exercise,
    Lobby,
}

/// How a front end treats time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pacing {
    /// How long the player's own mark is seen before the reply.
    pub(crate) pause: Duration,
    /// Whether it waits for the thinker and the disk, which makes a run repeatable.
    pub(crate) waits: bool,
}

impl Pacing {
    pub(crate) const SCREEN: Self = Self { pause: Duration::from_millis(300), waits: false };
    /// The pause is only long enough for each move to be said by itself.
    pub(crate) const LINES: Self = Self { pause: Duration::from_nanos(1), waits: true };
}

/// The thinker, and what it has been asked.
pub(super) struct Thinking {
    thinker: Thinker,
    seeds: Xoshiro256PlusPlus,
    pacing: Pacing,
    pub(super) focus: Option<Focus>,
    ticket: Option<Ticket>,
    /// Until when the answer is held back.
    pause: Option<Instant>,
    /// Whether the keys have had their one wait for this answer.
    waited: bool,
}

impl Thinking {
    pub(super) fn new(seed: u64, pacing: Pacing, wake: Wake) -> io::Result<Self> {
        let (thinker, seeds) = (Thinker::new(wake)?, Xoshiro256PlusPlus::seed_from_u64(seed));
        Ok(Self { thinker, seeds, pacing, focus: None, ticket: None, pause: None, waited: false })
    }
}

impl Session {
    /// Takes in whatever has arrived or fallen due, and gets on with what `focus` is waiting for.
    /// Returns where to go, if something from outside calls the player elsewhere.
    pub(crate) fn handle_events(
        &mut self,
        focus: Option<Focus>,
        now: Instant,
    ) -> Option<Destination> {
        self.now = now;
        self.collect();
        if let Some(Focus::Game(left)) = std::mem::replace(&mut self.thinking.focus, focus)
            && focus != Some(Focus::Game(left))
        {
            self.games.entry(left).and_modify(|live| live.game.interrupt());
        }
        self.hear_friends();
        let started = Instant::now();
        while let Some((request, answer)) = self.next_answer(started) {
            match focus {
                Some(Focus::Game(id)) => self.play(id, |game| game.deliver(&request, answer)),
                Some(Focus::Review) => self
                    .review
                    .iter_mut()
                    .for_each(|review| review.deliver(&request, answer.clone())),
                _ => self.deliver_to_training(&request, answer),
            }
        }
        self.meeting.summons.take()
    }

    /// When to handle events even if nothing arrives.
    pub(crate) fn due(&self) -> Option<Instant> {
        self.thinking.pause.into_iter().chain(self.meeting.due()).min()
    }

    /// What the player is waiting for, if that has taken long enough to notice.
    pub(crate) fn busy(&self) -> Option<&'static str> {
        let ticket = self.thinking.ticket.as_ref().filter(|_| self.thinking.pause.is_none());
        messages::thinking(&ticket?.request)
    }

    fn next_answer(&mut self, started: Instant) -> Option<(Request, Answer)> {
        let wanted = self.wanted();
        // An opening needs no pause, since there is no mark of the player's to look at first.
        let pauses =
            self.thinking.focus.and_then(|focus| self.match_of(focus)).is_some_and(|game| {
                game.awaits_reply() && !game.is_hurried() && !game.timeline().played().is_empty()
            }) && !matches!(wanted, Some(Request::Judge(..)));
        let Thinking { thinker, seeds, pacing, ticket, pause, waited, .. } = &mut self.thinking;
        if ticket.as_ref().map(|ticket| &ticket.request) != wanted.as_ref() {
            // Only a choice draws a seed, so that looking at values changes no later reply.
            let is_choice = matches!(wanted, Some(Request::Move(..) | Request::Puzzle(_)));
            *ticket = None;
            *ticket = wanted
                .map(|request| thinker.ask(request, if is_choice { seeds.random() } else { 0 }));
            (*pause, *waited) = (Some(self.now + pacing.pause), false);
        }
        *pause = pause.filter(|&end| pauses && ticket.is_some() && self.now < end);
        let patience = match &ticket.as_ref().filter(|_| pause.is_none())?.request {
            _ if pacing.waits => Duration::MAX,
            _ if std::mem::replace(waited, true) => Duration::ZERO,
            request => patience(request).saturating_sub(started.elapsed()),
        };
        let answer = ticket.as_ref()?.wait(patience)?;
        Some((ticket.take()?.request.clone(), answer))
    }

    fn wanted(&self) -> Option<Request> {
        match self.thinking.focus.filter(|_| self.own_question().is_none())? {
            Focus::Game(id) => self.game(id)?.wanted(),
            Focus::Review => self.review.as_ref()?.wanted(),
            Focus::Exercise => self.training_wants(),
            Focus::Lobby => None,
        }
    }

    /// The game that is being played in `focus`.
    pub(crate) fn match_of(&self, focus: Focus) -> Option<&Match> {
        match focus {
            Focus::Game(id) => self.game(id),
            Focus::Exercise => Some(self.exercise()?.game()),
            Focus::Review | Focus::Lobby => None,
        }
    }
}

fn patience(request: &Request) -> Duration {
    match request {
        Request::Program(..) => GLANCE,
        Request::Puzzle(_) => QUICK,
        Request::Move(position, _)
        | Request::Defence(position)
        | Request::Advice(position)
        | Request::Values(position)
        | Request::Verdict(position)
        | Request::Judge(position, _) => {
            if solver::is_slow(position.board()) {
                GLANCE
            } else {
                QUICK
            }
        }
    }
}
