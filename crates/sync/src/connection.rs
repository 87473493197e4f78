//! One visit to a Hocuspocus relay: Yjs's own messages, each after the room's name. The host carries the bytes.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use yrs::encoding::read::Read as _;
use yrs::encoding::write::Write as _;
use yrs::sync::{Awareness, AwarenessUpdate, Message, SyncMessage};
use yrs::updates::decoder::{Decode as _, DecoderV1};
use yrs::updates::encoder::{Encode as _, Encoder as _, EncoderV1};
use yrs::{Doc, StateVector};

use crate::sheet::{MOST_UPDATE_BYTES, PIECE_BYTES};
use crate::{Invitation, Room};

const SYNC: u8 = 0;
const AWARENESS: u8 = 1;
const AUTH: u8 = 2;
const STATELESS: u8 = 5;
const CLOSE: u8 = 7;
const DENIED: u8 = 1;
/// The relay begins a refusal with this if it is of no use to try again.
const FINAL: &str = "Final: ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The relay has yet to give what it has.
    Joining,
    Joined,
    /// With the relay's sentence.
    Refused {
        cause: String,
        is_final: bool,
    },
}

pub struct Connection {
    room: String,
    standing: Standing,
    may_write: bool,
    awareness: Awareness,
    /// What the relay has on its disk.
    stored: StateVector,
    outgoing: Vec<Vec<u8>>,
    /// The relay has been told all that it lacked, and now gets each update.
    is_caught_up: bool,
    /// What it had before that, until it has given all that too.
    relay_knew: Option<StateVector>,
    /// What the room had as the visit began.
    known: StateVector,
}

impl Connection {
    /// `random` must differ for each connection.
    pub fn new(invitation: &Invitation, ends_room: bool, random: u32) -> Self {
        let awareness = Awareness::with_clock(Doc::with_client_id(random.into()), || 0);
        let mut new = Self {
            room: invitation.room.clone(),
            standing: Standing::Joining,
            may_write: false,
            awareness,
            stored: StateVector::default(),
            outgoing: Vec::new(),
            is_caught_up: false,
            relay_knew: None,
            known: StateVector::default(),
        };
        new.send(|out| {
            out.write_all(&[AUTH, 0]);
            out.write_string(&invitation.token(ends_room));
        });
        new
    }

    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    pub fn may_write(&self) -> bool {
        self.may_write
    }

    /// Whether the relay has on its disk all that was made here.
    pub fn is_synced(&self, room: &Room) -> bool {
        self.standing == Standing::Joined
            && (!self.may_write || room.owed.iter().all(|(client, clock)| self.stored.get(client) >= *clock))
    }

    /// Tells the others, in JSON, where this person is. The relay forgets one who says nothing for 30 seconds.
    pub fn show(&mut self, presence: &str) {
        self.awareness.set_local_state_raw(presence);
        if let Ok(update) = self.awareness.update_with_clients([self.awareness.client_id()]) {
            self.send(|out| Message::Awareness(update).encode(out));
        }
    }

    /// What each of the others has told.
    pub fn others(&self) -> Vec<std::sync::Arc<str>> {
        self.awareness
            .iter()
            .filter(|(client, _)| *client != self.awareness.client_id())
            .filter_map(|(_, state)| state.data)
            .collect()
    }

    /// The messages for the relay.
    pub fn take_outgoing(&mut self, room: &mut Room) -> Vec<Vec<u8>> {
        if self.is_caught_up {
            self.send_updates(room.take_unsent());
        }
        std::mem::take(&mut self.outgoing)
    }

    pub fn receive(&mut self, room: &mut Room, message: &[u8]) {
        if let Err(cause) = self.read(room, message) {
            self.standing =
                Standing::Refused { cause: format!("The relay sent what cannot be read: {cause}"), is_final: false };
        }
    }

    fn read(&mut self, room: &mut Room, message: &[u8]) -> Result<(), Box<dyn std::error::Error>> {
        let mut input = DecoderV1::from(message);
        input.read_string()?;
        match input.read_u8()? {
            SYNC => match SyncMessage::decode(&mut input)? {
                SyncMessage::SyncStep1(state) if self.may_write => self.catch_up(room, &state),
                SyncMessage::SyncStep1(_) => {}
                SyncMessage::SyncStep2(update) => room.receive(&update).map(|()| self.standing = Standing::Joined)?,
                SyncMessage::Update(update) => room.receive(&update)?,
            },
            AWARENESS => self.awareness.apply_update(AwarenessUpdate::decode_v1(input.read_buf()?)?)?,
            AUTH if input.read_u8()? == DENIED => self.refuse(input.read_string()?),
            AUTH => {
                self.may_write = input.read_string()? == "read-write";
                self.known = room.sheet.state();
                self.send(|out| Message::Sync(SyncMessage::SyncStep1(room.sheet.state())).encode(out));
            }
            STATELESS => self.stored.merge(StateVector::decode_v1(&STANDARD.decode(input.read_string()?)?)?),
            CLOSE => self.refuse(input.read_string()?),
            _ => {}
        }
        if let Some(relay) = self.relay_knew.take_if(|_| self.standing == Standing::Joined) {
            room.watch.note_caught_up(&room.sheet, relay);
        }
        if let Err(refusal) = room.check() {
            self.standing = Standing::Refused { cause: refusal.0, is_final: true };
        }
        Ok(())
    }

    fn refuse(&mut self, reason: &str) {
        let cause = reason.trim_start_matches(FINAL).chars().take(300).collect();
        self.standing = Standing::Refused { cause, is_final: reason.starts_with(FINAL) };
    }

    fn catch_up(&mut self, room: &mut Room, state: &StateVector) {
        room.watch.announce_return(&mut room.sheet, &self.known, state);
        room.take_unsent();
        match room.sheet.since(state) {
            lacking if lacking.len() <= MOST_UPDATE_BYTES => {
                self.send(|out| Message::Sync(SyncMessage::SyncStep2(lacking)).encode(out))
            }
            _ => self.send_updates(
                room.sheet
                    .log
                    .iter()
                    .filter_map(|update| yrs::diff_updates_v1(update, &state.encode_v1()).ok())
                    .collect(),
            ),
        }
        (self.is_caught_up, self.relay_knew) = (true, Some(state.clone()));
    }

    /// Small ones go together, because the relay counts messages.
    fn send_updates(&mut self, updates: Vec<Vec<u8>>) {
        let mut groups: Vec<(usize, Vec<Vec<u8>>)> = Vec::new();
        for update in updates {
            match groups.last_mut().filter(|(bytes, _)| bytes + update.len() <= PIECE_BYTES) {
                Some((bytes, group)) => *bytes += group.push_mut(update).len(),
                None => groups.push((update.len(), vec![update])),
            }
        }
        for (_, mut group) in groups {
            let merged = if group.len() == 1 { group.pop() } else { yrs::merge_updates_v1(&group).ok() };
            merged
                .into_iter()
                .for_each(|update| self.send(|out| Message::Sync(SyncMessage::Update(update)).encode(out)));
        }
    }

    fn send(&mut self, write: impl FnOnce(&mut EncoderV1)) {
        let mut out = EncoderV1::new();
        out.write_string(&self.room);
        write(&mut out);
        self.outgoing.push(out.to_vec());
    }
}
