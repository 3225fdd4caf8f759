//! A game in line mode, from the rules to "play again".

use super::board;
use super::console::{Console, Stop, refusal};
use crate::game::{Cell, Game, Rule};
use crate::play::{Command, Match, Setup};
use crate::suite::Table;
use crate::text;
use crate::words;

const COMMANDS: &str = "Type a cell number to mark it, or a command:
  c  computer  the computer makes this move
  u  undo      take back a move
  r  redo      play it again
  t  tip       a nudge, and then the best cell
  v  values    what every move is worth, and why
  b  board     show the board again
  n  new       start a new game, or the next puzzle
  m  menu      go to the menu; the game is kept
  ?  help      the rules and this list
  q  quit";

/// An answer at the board.
#[derive(Clone, Copy)]
pub(super) enum Request {
    Do(Command),
    Board,
    New,
    Help,
}

/// An answer after the result.
enum Afterwards {
    Again,
    Leave,
    Review,
    Undo,
    Help,
}

impl Console<'_> {
    /// Gives the rules, and settles the size of a strip if that is still open.
    pub(super) fn introduce(&mut self, mut setup: Setup, ask_size: bool) -> Result<Setup, Stop> {
        self.rules(&setup)?;
        let (game, rule) = (setup.board.game(), setup.board.rule());
        if ask_size && game == Game::Treblecross {
            let (sizes, usual) = (game.sizes(rule), setup.board.size());
            let range = format!("{} to {}", sizes.start(), sizes.end());
            let size =
                self.ask(&format!("\nHow many cells? ({range}; Enter for {usual})"), |answer| {
                    let size =
                        if answer.is_empty() { Some(usual) } else { text::whole_number(answer) };
                    size.ok_or_else(|| refusal(answer, "a whole number"))
                })?;
            if setup.reshape(size, rule) {
                self.say(words::using(&setup).text)?;
            }
        }
        Ok(setup)
    }

    pub(super) fn new_game(&mut self, setup: Setup) -> Result<(), Stop> {
        let table = self.suite.start(Match::new(setup));
        self.play(table)
    }

    /// Plays `table`, and further games for as long as they are wanted.
    pub(super) fn play(&mut self, mut table: Table) -> Result<(), Stop> {
        loop {
            let setup = *table.game().setup();
            let (board, opponent) = (words::board(&setup.board), words::opponent(&setup));
            self.block(format_args!("{board} ({opponent}). Type ? for help."))?;
            self.show(table.game())?;
            let Some(next) = self.play_out(&mut table)? else { return Ok(()) };
            table = self.suite.start(next);
        }
    }

    /// The rules of the game in `setup`, with the numbers of a grid's cells.
    pub(super) fn rules(&mut self, setup: &Setup) -> Result<(), Stop> {
        self.paragraph(words::rules(setup.board.game()))?;
        if setup.board.rule() == Rule::Misere {
            self.paragraph(words::MISERE)?;
        }
        match setup.board.game() {
            Game::TicTacToe => {
                self.block(format_args!("The cells are:\n\n{}", board::numbered_grid()))
            }
            Game::Treblecross => self.block("Cells count from 0. Their numbers read downwards."),
        }
    }

    pub(super) fn commands(&mut self) -> Result<(), Stop> {
        self.block(COMMANDS)
    }

    pub(super) fn show(&mut self, game: &Match) -> Result<(), Stop> {
        self.block(board::show(game.setup(), &game.position()) + "\n")
    }

    /// Asks whoever is to move in `game` what to do.
    pub(super) fn request(&mut self, game: &Match) -> Result<Request, Stop> {
        let (setup, position) = (game.setup(), game.position());
        let (seat, size) = (position.turn(), position.size());

        let question =
            format!("{}. Which cell, 0 to {}?", words::turn_with_mark(setup, seat), size - 1);
        self.ask(&question, |answer| {
            Ok(match answer {
                "c" | "computer" => Request::Do(Command::Auto),
                "u" | "undo" => Request::Do(Command::Undo),
                "r" | "redo" => Request::Do(Command::Redo),
                "t" | "tip" | "hint" => Request::Do(Command::Tip),
                "v" | "values" | "value" => Request::Do(Command::Values),
                "b" | "board" => Request::Board,
                "n" | "new" | "next" => Request::New,
                "?" | "h" | "help" | "rules" => Request::Help,
                _ => match (answer.parse(), text::whole_number(answer)) {
                    (Ok(cell), _) => Request::Do(Command::Place(Cell::new(cell))),
                    (_, Some(_)) => {
                        return Err(words::no_cell(text::printable(answer, 24), size).text);
                    }
                    (_, None) => return Err(refusal(answer, "a cell number, or ? for help")),
                },
            })
        })
    }

    /// Plays one game. Returns the next one, if the player wants another.
    fn play_out(&mut self, table: &mut Table) -> Result<Option<Match>, Stop> {
        let setup = *table.game().setup();
        loop {
            if table.game().awaits_reply() {
                self.act(table, Command::Reply)?;
            } else if let Some(outcome) = table.game().outcome() {
                let ending = words::ending(&setup, &table.game().position());
                self.say(format_args!("{}! {ending}", words::result(&setup, outcome)))?;
                self.say(format_args!("Score: {}", self.suite.score(&setup).join(", ")))?;
                while table.game().outcome().is_some() {
                    match self.afterwards()? {
                        Afterwards::Again => return Ok(Some(Match::new(setup))),
                        Afterwards::Leave => return Ok(None),
                        Afterwards::Undo => self.act(table, Command::Undo)?,
                        Afterwards::Help => self.help_with(&setup)?,
                        Afterwards::Review => match self.review(table.game())? {
                            None => {}
                            retry => return Ok(retry),
                        },
                    }
                }
            } else {
                match self.request(table.game())? {
                    Request::Do(Command::Values) => self.values(table)?,
                    Request::Do(command) => self.act(table, command)?,
                    Request::Board => self.show(table.game())?,
                    Request::Help => self.help_with(&setup)?,
                    Request::New => {
                        if !table.game().is_under_way() || self.confirm(words::NEW_GAME)? {
                            return Ok(Some(Match::new(setup)));
                        }
                    }
                }
            }
        }
    }

    pub(super) fn help_with(&mut self, setup: &Setup) -> Result<(), Stop> {
        self.rules(setup)?;
        self.commands()
    }

    fn afterwards(&mut self) -> Result<Afterwards, Stop> {
        self.ask("Play again? (yes, no, review or undo)", |answer| match answer {
            "y" | "yes" | "again" | "new" | "play again" => Ok(Afterwards::Again),
            "n" | "no" => Ok(Afterwards::Leave),
            "r" | "review" => Ok(Afterwards::Review),
            "u" | "undo" => Ok(Afterwards::Undo),
            "?" | "h" | "help" => Ok(Afterwards::Help),
            _ => Err(refusal(answer, "yes, no, review or undo")),
        })
    }

    fn act(&mut self, table: &mut Table, command: Command) -> Result<(), Stop> {
        let before = table.game().position();
        let notes = self.suite.act(table, command);
        self.tell(&notes)?;
        if table.game().position() == before { Ok(()) } else { self.show(table.game()) }
    }

    /// Lists the values once, since a list cannot stay in view as it does on a full screen.
    fn values(&mut self, table: &mut Table) -> Result<(), Stop> {
        self.suite.act(table, Command::Values);
        let game = table.game();
        if let Some(analysis) = game.values() {
            self.block(board::show_values(game.setup(), &game.position(), analysis) + "\n")?;
            words::runs(analysis).into_iter().try_for_each(|runs| self.say(runs))?;
            for option in analysis.moves() {
                self.say(format_args!("Cell {}. {}", option.cell, words::explain(option).text))?;
            }
        }
        self.suite.act(table, Command::Values);
        Ok(())
    }
}
