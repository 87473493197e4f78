use glam::DVec3;

use crate::components::data::Data;
use crate::file_size::text_bytes;
use crate::limits::MAX_DISTANCE;
use crate::property::Property;
use crate::property::definition::{flag, pointer};
use crate::{EntityId, Outcome, refuse};

/// What somebody thinks of the place at its entity's origin.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Note {
    pub text: String,
    pub author: String,
    /// Where it was written from, in its own frame.
    pub eye: Option<DVec3>,
    pub replies: Vec<Reply>,
    pub done: bool,
    /// What it is pinned to, and moves with.
    pub on: Option<EntityId>,
    /// Tells a note that comes back by link from those that have come already.
    pub key: String,
    /// The run that it was written during, in its own frame.
    pub trail: Vec<DVec3>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    pub text: String,
    pub author: String,
}

impl Note {
    pub const LONGEST_TEXT: usize = 2000;
    pub const LONGEST_AUTHOR: usize = 80;
    pub const MOST_REPLIES: usize = 200;
    pub const LONGEST_TRAIL: usize = 500;

    /// As a level would.
    pub fn validate(&self) -> Outcome {
        let words = self.replies.iter().map(|it| (&it.text, &it.author)).chain([(&self.text, &self.author)]);
        for (text, author) in words {
            if text.chars().count() > Self::LONGEST_TEXT {
                refuse!("a note or a reply has at most 2,000 characters");
            }
            if author.chars().count().max(self.key.len()) > Self::LONGEST_AUTHOR {
                refuse!("an author's name, and a note's key, has at most 80 characters");
            }
        }
        if self.replies.len() > Self::MOST_REPLIES || self.trail.len() > Self::LONGEST_TRAIL {
            refuse!("a note has at most 200 replies, and a trail of 500 points");
        }
        if !self.trail.iter().chain(&self.eye).all(|point| point.length() <= 20.0 * MAX_DISTANCE) {
            refuse!("a note's view and its trail must be within 20,000 km of it");
        }
        Ok(())
    }
}

impl Data for Note {
    const KEY: &str = "note";
    const LABEL: &str = "Note";

    fn properties() -> Vec<Property<Self>> {
        vec![
            Property::<Self>::text(("note.text", "Text"), |it| &it.text, |it, text| it.text = text),
            Property::<Self>::text(("note.author", "Author"), |it| &it.author, |it, name| it.author = name),
            pointer!("note.on", "Pinned to", on, None),
            flag!("note.done", "Done", done),
        ]
    }

    fn file_bytes(&self) -> u64 {
        let replies = self.replies.iter().map(|it| 40 + text_bytes(&it.text) + text_bytes(&it.author));
        let own = [&self.text, &self.author, &self.key].map(|text| text_bytes(text));
        240 + 84 * self.trail.len() as u64 + replies.chain(own).sum::<u64>()
    }

    fn check(&self) -> Outcome {
        self.validate()
    }

    fn flip(&mut self, axis: usize) {
        self.trail.iter_mut().chain(&mut self.eye).for_each(|point| point[axis] = 0.0 - point[axis]);
    }
}

/// A note that is in no level yet. It is not turned.
#[derive(Clone, Debug, PartialEq)]
pub struct LooseNote {
    pub note: Note,
    /// In the world.
    pub at: DVec3,
    /// Where what it is pinned to was when it was written.
    pub anchor: crate::Pose,
}
