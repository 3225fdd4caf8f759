//! The lobby in line mode. Its list is said again whenever somebody comes or goes.

use super::choosing::pick;
use super::console::{Console, Stop};
use crate::messages::friends as say;
use crate::net::Whom;
use crate::session::{Focus, Form, LobbyGoal, Visitor};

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
                session.friends.describe_visitor(&visitor, &session.storage)
            )
        };
        let rows: Vec<_> = (1..).zip(session.friends.visitors()).map(row).collect();
        let list = session.friends.here().map(|here| {
            let rows = if rows.is_empty() { say::empty_lobby(here).into() } else { rows };
            format!("\nFriends on {}. You are {}.\n{}", here.host, here.login, rows.join("\n"))
        });
        list.into_iter().chain(session.friends.lobby_status().map(|note| note.text)).collect()
    }

    fn pick_visitor(&mut self) -> Result<(), Stop> {
        let visitors = self.session.friends.visitors();
        let names: Vec<_> = visitors.iter().map(Visitor::name).collect();
        let options: Vec<_> = (1..).zip(names.iter().map(String::as_str)).collect();
        let awaiting = self.session.friends.is_awaiting();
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
            None => self.session.friends.pursue(LobbyGoal::Look, &mut self.session.games),
            Some(Visitor::Playing(pairing)) => self
                .session
                .friends
                .pursue(LobbyGoal::Watch(Whom::Peer(pairing.id)), &mut self.session.games),
            Some(Visitor::Waiting(person)) => {
                let (mut form, title) = (
                    Form::challenge(person.clone(), &self.session.storage),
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
                form.submit(self.session, Vec::new());
            }
        }
        Ok(())
    }
}
