//! The lobby in line mode. Its list is said again whenever somebody comes or goes.

use super::choosing::pick;
use super::console::{Console, Stop};
use crate::messages::friends as say;
use crate::net::Whom;
use crate::session::{Focus, LobbyGoal, Visitor};

impl Console<'_> {
    pub(super) fn lobby(&mut self) -> Result<(), Stop> {
        self.turn_to(Some(Focus::Lobby));
        self.converse(|console| console.pick_visitor().map(|()| true))
    }

    /// Where we are, who else is, and what is awaited.
    pub(super) fn lobby_paragraphs(&self) -> Vec<String> {
        let session = &self.session;
        let row = |(number, visitor): (usize, Visitor)| {
            format!(
                "{number:>3}  {}: {}. {}",
                visitor.name(),
                visitor.doing().to_lowercase(),
                session.describe_visitor(&visitor)
            )
        };
        let rows: Vec<_> = (1..).zip(session.visitors()).map(row).collect();
        let list = session.here().map(|here| {
            let rows = if rows.is_empty() { say::empty_lobby(here).into() } else { rows };
            format!("\nFriends on {}. You are {}.\n{}", here.host, here.login, rows.join("\n"))
        });
        list.into_iter().chain(session.lobby_status().map(|note| note.text)).collect()
    }

    fn pick_visitor(&mut self) -> Result<(), Stop> {
        let visitors = self.session.visitors();
        let names: Vec<_> = visitors.iter().map(Visitor::name).collect();
        let options: Vec<_> = (1..).zip(names.iter().map(String::as_str)).collect();
        let awaiting = self.session.is_awaiting();
        let (question, wanted) = match (awaiting, visitors.is_empty()) {
            (true, _) => ("Wait, or type cancel:", "cancel, to stop waiting"),
            (_, true) => ("Wait for a friend, or type menu:", "menu, or wait for somebody to come"),
            _ => ("Challenge or watch whom? (number or name)", "a number or a name from the list"),
        };
        let chosen = self.ask(question, wanted, |answer| match answer {
            "c" | "cancel" if awaiting => Some(Ok(None)),
            _ => Some(pick(answer, &options)?.map(|number| visitors.get(number - 1))),
        })?;
        match chosen {
            None => self.session.pursue(LobbyGoal::Look),
            Some(Visitor::Playing(pairing)) => {
                self.session.pursue(LobbyGoal::Watch(Whom::Peer(pairing.id)))
            }
            Some(Visitor::Waiting(person)) => {
                let (mut form, title) = (
                    self.session.challenge_form(person.clone()),
                    format!("Challenge {}", person.login),
                );
                // Comings and goings must not interrupt the choices.
                self.focus = None;
                while self.change(
                    &mut form,
                    &title,
                    "Change which? (number or name; Enter sends it)",
                )? {}
                self.focus = Some(Focus::Lobby);
                self.session.submit(&form, Vec::new());
            }
        }
        Ok(())
    }
}
