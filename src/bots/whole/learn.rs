//! Finding out by trial how a program is played: what to answer before the game, how a move is
//! typed, where the board is drawn, and who plays the other side.
//!
//! At each question, a few games are played blind in each [`Style`]. If some layout then shows a
//! mark appear wherever we moved, the question was for a move. Otherwise it is answered, and the
//! next one is tried.

use std::collections::BTreeSet;
use std::io;
use std::time::Duration;

use super::dialogue::{Dialogue, Subject, Transcript};
use super::layout::{Drawing, Layout, Reader, Shown, marked};
use super::questions::{self, Choice, Question};
use super::screen::{Screen, Stop};
use super::typing::{Style, Typing};
use super::words;
use crate::game::{Board, Cells, Geometry};
use crate::sort::SortOn;

/// The most runs, and the most questions before a game.
const MOST_RUNS: usize = 70;
const MOST_QUESTIONS: usize = 8;
const BLIND_GAMES: usize = 3;
/// The longest strip that is looked for when a program does not use the size that we ask for.
const LONGEST_STRIP: usize = 30;

/// A question before the game, and our answer.
#[derive(Clone, Debug)]
pub(super) struct Answered {
    /// The [`words::gist`] of the question.
    pub(super) gist: String,
    /// The question as it was printed.
    line: String,
    pub(super) answer: String,
    pub(super) other: Option<(Choice, String)>,
}

/// Who plays the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Opponent {
    Person,
    Computer,
    /// A computer whose move is not drawn until after our next one.
    LateComputer,
}

/// How a program is played.
#[derive(Clone, Debug)]
pub(super) struct Manner {
    pub(super) setup: Vec<Answered>,
    pub(super) reader: Reader,
    pub(super) typing: Typing,
    pub(super) opponent: Opponent,
    /// The gists of its questions for a move, and for the second half of one.
    pub(super) prompts: [BTreeSet<String>; 2],
}

/// How a run ended that led to no game.
pub(super) struct DeadEnd {
    pub(super) screen: Screen,
    pub(super) transcript: Transcript,
}

/// One blind game: the screen before it, and each move with the screens after its lines.
struct Blind {
    opening: Screen,
    moves: Vec<(Vec<String>, Vec<Screen>)>,
}

/// A way to read blind games, and how well it explains them.
struct Fit {
    reader: Reader,
    typing: Typing,
    /// The game and move of each of our marks that appeared, and how many appeared with it.
    hits: Vec<(usize, usize, usize)>,
    /// The moves after which the board changed, but not where we had moved.
    misses: usize,
    /// The games whose first line changed nothing, although its cell was free.
    false_starts: usize,
    /// The moves that took over a marked cell.
    overwrites: usize,
    /// The marks in all the boards that it reads.
    marks_seen: usize,
    /// Whether our marks took turns.
    alternates: bool,
}

/// The search for a [`Manner`].
pub(super) struct Learner<'a> {
    subject: &'a dyn Subject,
    board: Board,
    seed: u64,
    patience: Duration,
    runs: usize,
    /// The questions for a move at which no style worked.
    failures: usize,
    has_hung: bool,
    /// A style that is known to work.
    pub(super) style: Option<Style>,
    /// Whether the words of some question asked for a move.
    pub(super) was_asked_to_move: bool,
    /// The first run that stopped before any question for a move.
    pub(super) before_game: Option<DeadEnd>,
    /// Each blind game that stopped at once, or `None` for one that did not.
    pub(super) first_moves: Vec<Option<DeadEnd>>,
    pub(super) slowest: Duration,
    pub(super) total: Duration,
}

impl Manner {
    pub(super) fn board(&self) -> Board {
        self.reader.layout.board
    }

    /// Whether `screen` ends with the question for a move.
    pub(super) fn asks_for_move(&self, screen: &Screen) -> bool {
        screen.stop.is_none() && self.prompts[0].contains(&words::gist(screen.question()))
    }
}

/// Answers the questions before the game, and returns all that was printed on the way. Chance may
/// change their order, or leave one out.
pub(super) fn set_up(
    dialogue: &mut Dialogue<'_>,
    setup: &[Answered],
    is_ready: impl Fn(&Screen) -> bool,
) -> io::Result<Vec<String>> {
    let (mut left, mut text) = (setup.iter().collect::<Vec<_>>(), dialogue.screen.lines.clone());
    while !left.is_empty() && dialogue.is_waiting() {
        let gist = words::gist(dialogue.screen.question());
        let same = left.iter().position(|answered| answered.gist == gist);
        let Some(next) = same.or((!is_ready(&dialogue.screen)).then_some(0)) else { break };
        dialogue.answer(&left.remove(next).answer)?;
        text.extend(dialogue.screen.lines.iter().cloned());
    }
    // Starting is no move.
    dialogue.slowest = Duration::ZERO;
    Ok(text)
}

impl<'a> Learner<'a> {
    pub(super) fn new(
        subject: &'a dyn Subject,
        board: Board,
        seed: u64,
        patience: Duration,
    ) -> Self {
        Self {
            subject,
            board,
            seed,
            patience,
            runs: 0,
            failures: 0,
            has_hung: false,
            style: None,
            was_asked_to_move: false,
            before_game: None,
            first_moves: Vec::new(),
            slowest: Duration::ZERO,
            total: Duration::ZERO,
        }
    }

    /// Looks for a game that begins with the answers in `setup`.
    pub(super) fn explore(&mut self, setup: &[Answered]) -> io::Result<Option<Manner>> {
        if self.is_spent() || setup.len() > MOST_QUESTIONS {
            return Ok(None);
        }
        let (dialogue, text) = self.open(setup)?;
        let (screen, transcript) = (dialogue.screen.clone(), dialogue.transcript());
        self.close(dialogue);
        if screen.stop.is_some() {
            self.before_game.get_or_insert(DeadEnd { screen, transcript });
            return Ok(None);
        }
        let gist = words::gist(screen.question());
        let given: Vec<&str> = setup.iter().map(|it| &*it.answer).collect();
        let question = Question::of(&screen, self.board, &given);
        // The same question again is a refusal, unless it is now put to the second player.
        let mut earlier = setup
            .iter()
            .filter(|it| {
                it.line == screen.question() || (it.gist == gist && questions::asks_for_move(&gist))
            })
            .map(|it| &*it.answer);
        let is_second =
            |answer| [words::NAMES[0], "X"].contains(&answer) && question.answers[0] != answer;
        if earlier.next().is_some_and(|answer| !question.is_clear || !is_second(answer))
            || earlier.next().is_some()
        {
            return Ok(None);
        }
        let is_move = !question.is_clear && questions::asks_for_move(screen.question());
        self.was_asked_to_move |= is_move;

        // Moves are tried first, or second if its words are clear, since words can mislead.
        let mut tries: Vec<_> =
            question.answers.iter().take(if is_move { 2 } else { usize::MAX }).map(Some).collect();
        tries.insert(usize::from(question.is_clear), None);
        // Any name will do, but a bare "Player 1:" may ask for a move.
        tries.truncate(if question.is_for_name() && screen.question().len() > 12 {
            1
        } else {
            usize::MAX
        });
        for answer in tries {
            let found = match answer {
                Some(answer) => {
                    let other = question.other.clone().filter(|(_, other)| other != answer);
                    let next = Answered {
                        gist: gist.clone(),
                        line: screen.question().into(),
                        answer: answer.clone(),
                        other,
                    };
                    self.explore(&[setup, &[next]].concat())?
                }
                None => self.try_styles(setup, &text, &screen)?,
            };
            if found.is_some() {
                return Ok(found);
            }
            self.failures += usize::from(is_move && answer.is_none());
        }
        Ok(None)
    }

    fn is_spent(&self) -> bool {
        self.runs >= MOST_RUNS || self.failures >= 2 || self.total > 2 * self.patience
    }

    fn open(&mut self, setup: &[Answered]) -> io::Result<(Dialogue<'a>, Vec<String>)> {
        self.runs += 1;
        let mut dialogue = Dialogue::open(self.subject, self.seed, self.patience)?;
        let text = set_up(&mut dialogue, setup, |_| false)?;
        Ok((dialogue, text))
    }

    fn close(&mut self, dialogue: Dialogue<'_>) {
        self.slowest = self.slowest.max(dialogue.slowest);
        self.total += dialogue.total;
    }

    fn try_styles(
        &mut self,
        setup: &[Answered],
        text: &[String],
        screen: &Screen,
    ) -> io::Result<Option<Manner>> {
        let styles = Style::candidates(self.board, text, screen);
        for style in self.style.map_or(styles, |style| vec![style]) {
            let mut games = Vec::new();
            while games.len() < BLIND_GAMES && !self.is_spent() {
                games.push(self.play_blind(setup, style, games.len())?);
                // The computer may have taken the first cell, so one mark is promise enough.
                if games.len() == 1 && !games[0].shows_promise(self.board, style) {
                    break;
                }
            }
            match (games.len() == BLIND_GAMES)
                .then(|| best_fit(&games, self.board, style))
                .flatten()
            {
                Some(fit) if fit.is_good() && fit.starts_at_once() => {
                    return Ok(Some(fit.manner(setup, &games)));
                }
                // Its first line answered some question, and the game came after that.
                Some(fit) if fit.is_good() => break,
                _ => {}
            }
        }
        Ok(None)
    }

    fn play_blind(&mut self, setup: &[Answered], style: Style, game: usize) -> io::Result<Blind> {
        let (mut dialogue, _) = self.open(setup)?;
        let mut blind = Blind { opening: dialogue.screen.clone(), moves: Vec::new() };
        // Once it has hung, it is likely to do so again.
        let wait = if self.has_hung {
            (20 * self.slowest).max(Duration::from_secs(1))
        } else {
            self.patience / 2
        };
        dialogue.patience = self.patience.min(wait);
        for keys in style.blind_moves(self.board, game) {
            let mut screens = Vec::new();
            for line in &keys {
                if dialogue.is_waiting() {
                    dialogue.answer(line)?;
                    screens.push(dialogue.screen.clone());
                }
            }
            blind.moves.extend((!screens.is_empty()).then_some((keys, screens)));
        }
        let end = || DeadEnd { screen: dialogue.screen.clone(), transcript: dialogue.transcript() };
        self.has_hung |= dialogue.screen.stop == Some(Stop::Busy);
        self.first_moves.push((blind.moves.len() == 1).then(end));
        self.close(dialogue);
        Ok(blind)
    }
}

impl Blind {
    /// The screen before the game, and the one after each move.
    fn screens(&self) -> impl Iterator<Item = &Screen> {
        [&self.opening].into_iter().chain(self.moves.iter().filter_map(|(_, after)| after.last()))
    }

    fn shows_promise(&self, board: Board, style: Style) -> bool {
        let is_short = self.moves.len() == 1;
        match best_fit(std::slice::from_ref(self), board, style) {
            Some(fit) => {
                !fit.hits.is_empty() || (is_short && !fit.reader.boards(&self.opening).is_empty())
            }
            None => false,
        }
    }
}

/// The reading of `games` under which most of our marks appear where they should.
fn best_fit(games: &[Blind], asked: Board, style: Style) -> Option<Fit> {
    let screens: Vec<&Screen> = games.iter().flat_map(Blind::screens).collect();
    let others = Board::all(asked.game(), asked.rule()).filter(|board| match asked.geometry() {
        Geometry::Strip => *board != asked && board.size() <= LONGEST_STRIP,
        Geometry::Grid | Geometry::Grids | Geometry::Frame => false,
    });
    let mut best: Option<Fit> = None;
    for board in [asked].into_iter().chain(others) {
        let typings = style.typings(board);
        for layout in Layout::candidates(board, &screens[..screens.len().min(4)]) {
            let read = |game: &Blind| game.screens().map(|it| layout.drawings(it)).collect();
            let drawn: Vec<Vec<Vec<Drawing>>> = games.iter().map(read).collect();
            // One mark shows promise after a single game, but only two make a fit.
            let is_whole = |marks: &Vec<String>| {
                marks.len() == 2 || board.geometry().shares_marks() || games.len() == 1
            };
            for marks in likely_marks(&drawn, board).into_iter().filter(is_whole) {
                let last = |all: &Vec<Drawing>| all.iter().rev().find_map(|it| it.shown(&marks));
                let shown: Vec<Vec<_>> =
                    drawn.iter().map(|it| it.iter().map(last).collect()).collect();
                for &typing in &typings {
                    let fit =
                        Fit::new(Reader { layout, marks: marks.clone() }, typing, games, &shown);
                    if best.as_ref().is_none_or(|best| fit.score() > best.score()) {
                        best = Some(fit);
                    }
                }
            }
        }
    }
    best
}

/// The sets of symbols that could be the marks: those that a board gains as a game goes on.
fn likely_marks(games: &[Vec<Vec<Drawing>>], board: Board) -> Vec<Vec<String>> {
    let mut gained: Vec<&String> = Vec::new();
    for screens in games {
        let most = |drawings: &[Drawing], symbol: &String| {
            drawings.iter().map(|it| it.symbols.iter().filter(|it| *it == symbol).count()).max()
        };
        let first = screens.iter().find(|drawings| !drawings.is_empty());
        for drawings in screens {
            for symbol in drawings.iter().flat_map(|drawing| &drawing.symbols) {
                if !symbol.is_empty()
                    && !gained.contains(&symbol)
                    && (words::is(symbol, "x o")
                        || most(drawings, symbol) > first.and_then(|first| most(first, symbol)))
                {
                    gained.push(symbol);
                }
            }
        }
    }
    gained.sort_on(|symbol| (*symbol != "x", *symbol != "o"));
    gained.truncate(5);
    let singles = gained.iter().map(|&mark| vec![mark.clone()]);
    if board.geometry().shares_marks() {
        return singles.collect();
    }
    let pairs = (0..gained.len()).flat_map(|second| (0..second).map(move |first| [first, second]));

    pairs.map(|pair| pair.map(|index| gained[index].clone()).to_vec()).chain(singles).collect()
}

impl Fit {
    /// `shown` has the last board of each screen of each of `games`.
    fn new(reader: Reader, typing: Typing, games: &[Blind], shown: &[Vec<Option<Shown>>]) -> Self {
        let board = reader.layout.board;
        let (hits, alternates) = (Vec::new(), false);
        let mut fit = Self {
            reader,
            typing,
            hits,
            misses: 0,
            false_starts: 0,
            overwrites: 0,
            marks_seen: 0,
            alternates,
        };
        let mut changes = 0;
        for (game, (blind, shown)) in games.iter().zip(shown).enumerate() {
            let (mut before, mut last_mark) = (shown[0].unwrap_or_default(), None);
            for (turn, ((keys, _), after)) in blind.moves.iter().zip(&shown[1..]).enumerate() {
                let after = after.unwrap_or(before);
                let meant = typing.cells(keys).collect::<Cells>().minus(marked(before));
                let new = marked(after).minus(marked(before));
                // Empty cells may look like marks, but there are too many of them.
                let is_plausible = marked(after).len() <= 2 * turn + 3;
                let is_sound = marked(before).minus(marked(after)).is_empty()
                    && new.len() <= 3
                    && is_supported(board, marked(after));
                match meant.and(new).iter().last().filter(|_| is_sound) {
                    Some(cell) => {
                        let mark = after[1].contains(cell);
                        changes += usize::from(last_mark.replace(mark) == Some(!mark));
                        fit.hits.push((game, turn, new.len()));
                    }
                    None if is_plausible
                        && typing.cells(keys).any(|it| {
                            before[0].contains(it) != after[0].contains(it)
                                && marked(before).and(marked(after)).contains(it)
                        }) =>
                    {
                        fit.overwrites += 1
                    }
                    None if meant.is_empty() => fit.misses += usize::from(!is_sound),
                    None if turn == 0 => fit.false_starts += 1,
                    None => fit.misses += usize::from(!new.is_empty()),
                }
                fit.marks_seen += if is_plausible { marked(after).len() } else { 0 };
                before = after;
            }
        }
        fit.alternates = 2 * changes + games.len() > fit.hits.len();
        fit
    }

    /// Among equals, the better fit sees more marks.
    fn score(&self) -> (isize, usize) {
        let errors = self.misses + self.false_starts;
        (2 * (self.hits.len() + self.overwrites) as isize - errors as isize, self.marks_seen)
    }

    fn is_good(&self) -> bool {
        self.hits.len() >= 4.max(3 * self.misses)
    }

    fn starts_at_once(&self) -> bool {
        self.hits.iter().filter(|hit| hit.1 == 0).count() > self.false_starts
    }

    fn manner(self, setup: &[Answered], games: &[Blind]) -> Manner {
        let mut prompts = [BTreeSet::new(), BTreeSet::new()];
        for &(game, turn, _) in &self.hits {
            let (game, gist) = (&games[game], |screen: &Screen| words::gist(screen.question()));
            let follows_hit = turn == 0
                || self.hits.iter().any(|it| std::ptr::eq(&games[it.0], game) && it.1 + 1 == turn);
            prompts[0].extend(game.screens().nth(turn).filter(|_| follows_hit).map(gist));
            if let [halfway, _] = &game.moves[turn].1[..] {
                prompts[1].insert(gist(halfway));
            }
        }
        let answered = |is_first: bool| {
            let hits = self.hits.iter().filter(|hit| (hit.1 == 0) == is_first);
            hits.filter(|hit| hit.2 > 1).count()
        };
        let opponent = match (answered(true), answered(false)) {
            (0, 0) => Opponent::Person,
            _ if self.alternates => Opponent::Person,
            (0, _) => Opponent::LateComputer,
            _ => Opponent::Computer,
        };
        Manner {
            setup: setup.to_vec(),
            reader: self.reader,
            typing: self.typing,
            opponent,
            prompts,
        }
    }
}

/// Whether no disc of `cells` floats.
fn is_supported(board: Board, cells: Cells) -> bool {
    let empty = Cells::all(board.size()).minus(cells);
    cells.iter().all(|cell| board.playable(empty.with(cell)).contains(cell))
}
