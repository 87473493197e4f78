//! What goes out, to the host and the window.

use blockyard_level::Outcome;

use crate::{Context, Event, Message, Prompt, Request};

impl Context {
    /// After any changes of selection that came before.
    pub(super) fn publish(&mut self, events: impl IntoIterator<Item = Event>) {
        let earlier = self.selector.untold.drain(..).map(|[from, to]| Event::SelectionChanged { from, to });
        self.events.extend(earlier.chain(events));
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.publish([]);
        std::mem::take(&mut self.events)
    }

    pub(crate) fn ask(&mut self, request: Request) -> Outcome {
        self.publish([Event::Asked(request)]);
        Ok(())
    }

    pub(crate) fn prompt(&mut self, prompt: Prompt) -> Outcome {
        self.prompts.push(prompt);
        Ok(())
    }

    pub fn take_prompts(&mut self) -> Vec<Prompt> {
        std::mem::take(&mut self.prompts)
    }

    pub fn has_prompts(&self) -> bool {
        !self.prompts.is_empty()
    }

    pub fn message(&self) -> &Message {
        &self.message
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.message =
            Message { text: text.into(), is_refusal: false, is_news: false, serial: self.message.serial + 1 };
    }

    /// As [`Self::say`], for what should not pass unseen.
    pub fn announce(&mut self, text: impl Into<String>) {
        self.say(text);
        self.message.is_news = true;
    }

    pub fn complain(&mut self, reason: impl ToString) {
        self.announce(reason.to_string());
        self.message.is_refusal = true;
    }

    /// Shows a refusal to the user, and says whether there was none.
    pub fn report<T>(&mut self, outcome: Outcome<T>) -> bool {
        outcome.map_err(|refusal| self.complain(refusal)).is_ok()
    }
}
