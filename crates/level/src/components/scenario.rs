//! A playthrough that can be checked: its lifelines, and its rows, which are messages and fragments.

use glam::DVec3;

use crate::components::data::Data;
use crate::components::wire::conditional;
use crate::limits::{LONGEST_WAIT, MAX_DISTANCE, MAX_PATH};
use crate::property::Property;
use crate::property::definition::{amount, flag, named, one_of, pointer};
use crate::{Condition, EntityId, Outcome, PlayerStart, WireAction, WireEvent, refuse};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scenario {
    /// With neither this nor `feet`, it begins at the first Player Start.
    pub start: Option<EntityId>,
    /// In the world.
    pub feet: Option<DVec3>,
}

fn check_places<'a>(mut places: impl Iterator<Item = &'a DVec3>) -> Outcome {
    if !places.all(|it| it.length() <= 2.0 * MAX_DISTANCE) {
        refuse!("a scenario's places must be within 2,000 km of the origin");
    }
    Ok(())
}

impl Data for Scenario {
    const KEY: &str = "scenario";
    const LABEL: &str = "Scenario";

    fn properties() -> Vec<Property<Self>> {
        vec![pointer!("scenario.start", "Start", start, Some(PlayerStart::KEY))]
    }

    fn file_bytes(&self) -> u64 {
        150
    }

    fn check(&self) -> Outcome {
        check_places(self.feet.iter())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lifeline {
    /// `None` for the player.
    pub entity: Option<EntityId>,
}

impl Data for Lifeline {
    const KEY: &str = "lifeline";
    const LABEL: &str = "Lifeline";

    fn properties() -> Vec<Property<Self>> {
        vec![pointer!("lifeline.entity", "Entity", entity, None)]
    }

    fn file_bytes(&self) -> u64 {
        60
    }
}

/// What a message says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Verb {
    #[default]
    Walk,
    Wait,
    /// Of the entity that it is from.
    Event(WireEvent),
    /// On the entity that it is to.
    Action(WireAction),
}

impl Verb {
    const FIRST_ACTION: usize = 2 + WireEvent::ALL.len();
    /// The key and the label of each.
    pub const OPTIONS: &[(&str, &str)] = &{
        let (mut all, mut place) = ([("walk", "Walk"); Self::FIRST_ACTION + WireAction::ALL.len()], 2);
        all[1] = ("wait", "Wait");
        while place < all.len() {
            all[place] = if place < Self::FIRST_ACTION {
                WireEvent::OPTIONS[place - 2]
            } else {
                WireAction::OPTIONS[place - Self::FIRST_ACTION]
            };
            place += 1;
        }
        all
    };
    /// What the player can be told to do.
    pub const DEEDS: [Self; 4] =
        [Self::Walk, Self::Event(WireEvent::Use), Self::Action(WireAction::Defeat), Self::Wait];

    /// In the order of [`Self::OPTIONS`].
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Walk, Self::Wait]
            .into_iter()
            .chain(WireEvent::ALL.iter().copied().map(Self::Event))
            .chain(WireAction::ALL.iter().copied().map(Self::Action))
    }

    fn place(self) -> usize {
        match self {
            Self::Walk => 0,
            Self::Wait => 1,
            Self::Event(event) => 2 + event as usize,
            Self::Action(action) => Self::FIRST_ACTION + action as usize,
        }
    }

    pub fn key(self) -> &'static str {
        Self::OPTIONS[self.place()].0
    }

    pub fn label(self) -> &'static str {
        Self::OPTIONS[self.place()].1
    }
}

/// One from the player is something to do. Any other is something that must then happen.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub from: Option<EntityId>,
    pub to: Option<EntityId>,
    pub verb: Verb,
    /// The message that it answers.
    pub reply: Option<EntityId>,
    /// Of a wait.
    pub seconds: f64,
    pub run: bool,
    /// Places in the world that the player went by. A walk to the player's own lifeline ends at the last.
    pub path: Vec<DVec3>,
}

impl Default for Message {
    fn default() -> Self {
        Self { from: None, to: None, verb: Verb::Walk, reply: None, seconds: 1.0, run: false, path: Vec::new() }
    }
}

impl Data for Message {
    const KEY: &str = "message";
    const LABEL: &str = "Message";

    fn properties() -> Vec<Property<Self>> {
        vec![
            pointer!("message.from", "From", from, Some(Lifeline::KEY)),
            pointer!("message.to", "To", to, Some(Lifeline::KEY)),
            Property::<Self>::choice(
                ("message.do", "Do"),
                Verb::OPTIONS,
                |it| it.verb.place(),
                |it, place| it.verb = Verb::all().nth(place).unwrap_or_default(),
            ),
            pointer!("message.reply", "Answers", reply, Some(Self::KEY)),
            amount!("message.seconds", "For", seconds, Seconds, 0.0..=LONGEST_WAIT),
            flag!("message.run", "At a run", run),
        ]
    }

    fn file_bytes(&self) -> u64 {
        200 + 84 * self.path.len() as u64
    }

    fn check(&self) -> Outcome {
        if self.path.len() > MAX_PATH {
            refuse!("a message's path has at most 256 points");
        }
        check_places(self.path.iter())
    }
}

named!(FragmentKind {
    Within = "within" "Within",
    Loop = "loop" "Loop",
    Never = "never" "Never",
    AnyOrder = "any_order" "Any order",
    Alt = "alt" "Alternatives",
    Branch = "branch" "Branch",
});

/// It holds rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fragment {
    pub kind: FragmentKind,
    pub seconds: f64,
    pub times: f64,
    /// Of a branch. One with none is always taken.
    pub condition: Option<Condition>,
}

impl Default for Fragment {
    fn default() -> Self {
        Self { kind: FragmentKind::Within, seconds: 10.0, times: 2.0, condition: None }
    }
}

impl Data for Fragment {
    const KEY: &str = "fragment";
    const LABEL: &str = "Fragment";

    fn properties() -> Vec<Property<Self>> {
        let own = [
            one_of!("fragment.kind", "Kind", kind: FragmentKind),
            amount!("fragment.seconds", "Within", seconds, Seconds, 0.0..=LONGEST_WAIT),
            amount!("fragment.times", "Times", times, Count, 0.0..=1000.0),
        ];
        own.into_iter().chain(conditional!("fragment")).collect()
    }

    fn file_bytes(&self) -> u64 {
        240
    }
}
