//! A game in line mode, from the rules to "play again".

use super::board;
use super::console::{Console, Stop};
use crate::game::{Board, MoveName, Rule};
use crate::play::Command;
use crate::session::{Focus, GameHandle, GameOver, GameOverChoice};
use crate::sort::SortOn;
use crate::{messages, text};

pub(super) const COMMANDS: &str = "Type the number of a cell or a column to play it, or a command:
  c  computer  the computer makes this move
  u  undo      take back a move
  r  redo      play it again
  t  tip       a nudge, and then the best cell
  v  values    what every move is worth, and why
  s  show      best play from here, with the moves numbered
  w  aid       the counting aid, on or off
  b  board     show the board again
  n  new       start a new game or the next puzzle, or resign to a friend
  m  menu      go to the menu; the game is kept
  ?  help      the rules and this list
  q  quit";

/// An answer at the board.
#[derive(Clone, Copy)]
pub(super) enum Order {
    Do(Command),
    Aid,
    Board,
    New,
    Help,
}

impl Console<'_> {
    /// Gives the rules, and asks how long the strip is to be.
    pub(super) fn ask_size(&mut self, usual: Board) -> Result<Board, Stop> {
        self.rules(usual)?;
        let (game, rule) = (usual.game(), usual.rule());
        let [least, most] = [0, usize::MAX].map(|size| Board::nearest(game, size, rule).size());
        let question =
            format!("\nHow many cells? ({} to {}; Enter for {})", least, most, usual.size());
        let size = self.ask(&question, "a whole number", |answer| match answer {
            "" => Some(Ok(usual.size())),
            _ => text::whole_number(answer).map(Ok),
        })?;
        let board = Board::nearest(game, size, rule);
        self.introduced = Some(board);
        self.tell((board.size() != size).then(|| messages::using(board)).as_slice()).map(|()| board)
    }

    /// Plays a game, until the player wants no other.
    pub(super) fn play(&mut self, id: GameHandle) -> Result<(), Stop> {
        self.turn_to(Some(Focus::Game(id)));
        let Some(setup) = self.game().map(|game| game.setup().clone()) else { return Ok(()) };
        if self.introduced != Some(setup.board()) {
            self.rules(setup.board())?;
        }
        self.block(format_args!("{}. Type ? for help.", messages::game(&setup)))?;
        self.notes = self.session.take_notes(Focus::Game(id));
        self.report()?;
        self.converse(|console| match console.game().and_then(|game| game.ending()) {
            Some(_) => console.afterwards(id),
            None => console.take_turn(id).map(|()| true),
        })
    }

    /// The rules of `board`, with the numbers of its cells.
    pub(super) fn rules(&mut self, board: Board) -> Result<(), Stop> {
        self.introduced = Some(board);
        self.paragraph(board.info().rules)?;
        if board.rule() == Rule::Misere {
            self.paragraph(messages::MISERE)?;
        }
        self.block(board::numbering(board))
    }

    /// Asks what to do at the board in focus. The orders that any board takes are carried out.
    pub(super) fn order(&mut self, commands: &str) -> Result<Option<Order>, Stop> {
        let Some(game) = self.game() else { return Ok(None) };
        let (setup, seat, board) = (game.setup(), game.position().turn(), game.setup().board());
        let mut turn = messages::turn_with_mark(setup, seat);
        let handle = if let Some(Focus::Game(handle)) = self.focus { Some(handle) } else { None };
        let shown = handle.and_then(|handle| self.session.game_view(handle));
        if let Some([own, other]) = shown.as_ref().map(|shown| &shown.clocks[..]) {
            turn += &format!(" [{own}, {other}]");
        }
        let (noun, (first, last)) = (board.info().move_noun, board.move_names().into_inner());
        let question = match setup.is_local(seat) {
            true => format!("{turn}. Which {noun}, {first} to {last}?"),
            false => format!("{turn}. Wait, or type a command:"),
        };
        let order = self.ask(&question, &format!("a {noun} number, or ? for help"), |answer| {
            Some(Ok(match answer {
                "c" | "computer" => Order::Do(Command::Auto),
                "u" | "undo" => Order::Do(Command::Undo),
                "r" | "redo" => Order::Do(Command::Redo),
                "t" | "tip" | "hint" => Order::Do(Command::Tip),
                "v" | "values" | "value" => Order::Do(Command::Values),
                "s" | "show" => Order::Do(Command::Show),
                "w" | "aid" | "worths" => Order::Aid,
                "b" | "board" => Order::Board,
                "n" | "new" | "next" | "resign" => Order::New,
                "?" | "h" | "help" | "rules" => Order::Help,
                _ => match (answer.parse(), text::whole_number(answer)?) {
                    (Ok(cell), _) => Order::Do(Command::Place(MoveName::new(cell))),
                    _ => {
                        return Some(Err(
                            messages::no_move(text::printable(answer, 24), board).text
                        ));
                    }
                },
            }))
        })?;
        match order {
            Order::Aid => {
                let note = match handle {
                    Some(handle) => self.session.switch_aid_in(handle),
                    None => self.session.switch_aid(board),
                };
                self.say(note.text).and_then(|()| self.show())?;
            }
            Order::Help => self.rules(board).and_then(|()| self.block(commands))?,
            order => return Ok(Some(order)),
        }
        Ok(None)
    }

    fn take_turn(&mut self, id: GameHandle) -> Result<(), Stop> {
        match self.order(COMMANDS)? {
            Some(Order::Do(Command::Values)) => self.values(id)?,
            Some(Order::Do(command)) => self.session.act(id, command),
            Some(Order::New) => {
                let destination = self.session.new_game(id);
                self.go(destination)?;
            }
            Some(_) => self.show()?,
            None => {}
        }
        Ok(())
    }

    /// Asks what follows the result. Returns false if nothing does.
    fn afterwards(&mut self, id: GameHandle) -> Result<bool, Stop> {
        use GameOverChoice::{Back, Lobby, NextLevel, Review, Swap, Undo};
        let Some(over) = GameOver::of(self.session, id) else { return Ok(false) };
        let has = |choice| {
            (over.choices.contains(&choice) || (choice == Undo && over.can_undo)).then_some(choice)
        };
        let others = [("harder", NextLevel), ("swap", Swap), ("review", Review), ("undo", Undo)];
        let others = others.into_iter().filter_map(|(name, choice)| has(choice).map(|_| name));
        let names = messages::either(["yes", "no"].into_iter().chain(others));
        let question = if over.again == Lobby { "Back to the lobby" } else { over.again.name() };
        let answer = self.ask(&format!("{question}? ({names})"), &names, |answer| {
            Some(Ok(match answer {
                "y" | "yes" | "again" | "new" | "play again" | "rematch" | "next" => {
                    Some(over.again)
                }
                "n" | "no" => has(Back),
                "b" | "back" => Some(has(Back)?),
                "h" | "harder" | "next level" => Some(has(NextLevel)?),
                "s" | "swap" | "swap sides" => Some(has(Swap)?),
                "l" | "lobby" => Some(has(Lobby)?),
                "r" | "review" => Some(has(Review)?),
                "u" | "undo" => Some(has(Undo)?),
                _ => return None,
            }))
        })?;
        let Some(choice) = answer else { return Ok(false) };
        let destination = choice.take(self.session, id);
        self.go(destination).map(|()| true)
    }

    /// Lists the values once, since a list cannot stay in view as it does on a full screen.
    fn values(&mut self, id: GameHandle) -> Result<(), Stop> {
        self.session.act(id, Command::Values);
        self.catch_up()?;
        let Some(game) = self.game().filter(|game| game.shows_values()) else { return Ok(()) };
        let (position, starter, analysis) =
            (game.position(), game.setup().starter, game.values().cloned());
        self.session.act(id, Command::Values);
        let Some(analysis) = analysis else { return Ok(()) };
        self.block(board::valued(&position, starter, &analysis) + "\n")?;
        messages::runs(&analysis).into_iter().try_for_each(|runs| self.say(runs))?;
        let noun = messages::capital(position.board().info().move_noun);
        let mut options: Vec<_> = analysis.moves().iter().collect();
        options.sort_on(|option| position.name_of(option.cell).number());
        options.into_iter().try_for_each(|option| {
            self.say(format_args!(
                "{noun} {}. {}",
                position.name_of(option.cell),
                messages::explain(option).text
            ))
        })
    }
}
