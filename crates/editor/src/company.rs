//! The others who are in a live level, and what they are told of this person. None of it is saved.

use blockyard_level::{Colour, EntityId, Pose, Viewpoint, short_label};
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

const COLOURS: [(&str, Colour); 8] = [
    ("Teal", Colour([38, 198, 190])),
    ("Pink", Colour([244, 114, 182])),
    ("Lime", Colour([150, 210, 60])),
    ("Violet", Colour([167, 139, 250])),
    ("Sky", Colour([86, 180, 250])),
    ("Gold", Colour([240, 210, 70])),
    ("Coral", Colour([250, 125, 110])),
    ("Silver", Colour([190, 198, 210])),
];
/// Of a selection or a drag, that others are shown.
pub(crate) const MOST_SHOWN: usize = 48;

/// Where somebody is, and what they have in hand.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Presence {
    /// Tells people apart for as long as they have the level open.
    pub seat: u32,
    pub(crate) name: String,
    pub(crate) camera: [f64; 7],
    pub(crate) pointer: Option<[f64; 3]>,
    pub(crate) selection: Vec<u64>,
    /// They are editing the vertices, edges or faces of what is selected.
    pub(crate) is_modeling: bool,
    /// The boxes of what they are dragging or drawing, each as its centre, its rotation and its size.
    pub(crate) boxes: Vec<[f64; 10]>,
    /// In Play.
    pub(crate) feet: Option<[f64; 3]>,
    /// The relay sets this.
    pub(crate) is_viewer: bool,
}

impl Presence {
    pub(crate) fn viewpoint(&self) -> Option<Viewpoint> {
        Viewpoint::from_numbers(self.camera)
    }

    pub(crate) fn selected(&self) -> impl Iterator<Item = EntityId> {
        self.selection.iter().take(MOST_SHOWN).copied().map(EntityId)
    }

    pub(crate) fn dragged(&self) -> impl Iterator<Item = (Pose, DVec3)> {
        self.boxes.iter().take(MOST_SHOWN).filter_map(|it| {
            let rotation = DQuat::from_vec4(glam::DVec4::from_slice(&it[3..]).try_normalize()?);
            Some((Pose { translation: near(DVec3::from_slice(it))?, rotation }, near(DVec3::from_slice(&it[7..]))?))
        })
    }
}

/// Others can say anything.
pub(crate) fn near(point: impl Into<DVec3>) -> Option<DVec3> {
    Some(point.into()).filter(|point| point.length() < 1e7)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    pub name: String,
    pub colour: Colour,
    pub presence: Presence,
}

/// How things stand with the relay, as the host tells it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    pub is_connected: bool,
    /// The relay has on its disk all that was done here.
    pub is_synced: bool,
    /// The edit link and the view link.
    pub links: [Option<String>; 2],
    pub is_owner: bool,
    /// Why the relay will not have this person back.
    pub refusal: Option<String>,
}

#[derive(Debug, Default)]
pub struct Company {
    /// `None` unless the level is live.
    pub reach: Option<Reach>,
    pub seat: u32,
    pub(crate) people: Vec<Person>,
    pub(crate) own_colour: usize,
    /// The seat whose view this one follows, and the viewpoint that it was last given.
    pub(crate) following: Option<(u32, Viewpoint)>,
}

impl Company {
    /// One that gives a person the colour of their `taste`, if that is free.
    pub fn seat_for(taste: u8, random: u32) -> u32 {
        let colours = COLOURS.len() as u32;
        (random / colours).max(1) * colours + u32::from(taste) % colours
    }

    pub fn people(&self) -> &[Person] {
        &self.people
    }

    pub fn followed(&self) -> Option<&Person> {
        self.people.iter().find(|it| self.following.is_some_and(|(seat, _)| seat == it.presence.seat))
    }

    /// This person, as the others see them.
    pub fn own(&self, name: &str) -> Person {
        person(Presence { name: name.into(), seat: self.seat, ..Presence::default() }, self.own_colour)
    }

    /// Everybody works out the same colours, and no two have one until all are taken.
    pub(crate) fn seat_all(&mut self, mut others: Vec<Presence>) {
        others.push(Presence { seat: self.seat, ..Presence::default() });
        others.sort_by_key(|it| it.seat);
        others.dedup_by_key(|it| it.seat);
        let mut is_taken = [false; COLOURS.len()];
        self.people.clear();
        for presence in others.into_iter().filter(|it| it.seat != 0) {
            let mut colours =
                (0..COLOURS.len()).map(|step| (presence.seat as usize % COLOURS.len() + step) % COLOURS.len());
            let colour = colours.find(|it| !is_taken[*it]).unwrap_or(presence.seat as usize % COLOURS.len());
            is_taken[colour] = true;
            match presence.seat == self.seat {
                true => self.own_colour = colour,
                false => self.people.push(person(presence, colour)),
            }
        }
    }
}

fn person(presence: Presence, colour: usize) -> Person {
    let (hue, colour) = COLOURS[colour];
    Person { name: short_label(&presence.name).unwrap_or_else(|| format!("{hue} guest")), colour, presence }
}
