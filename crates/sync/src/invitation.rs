//! What lets somebody into a room, and the links that carry it.

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use blockyard_level::{Outcome, refuse};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

pub const LIVE_KEY: &str = "#live=";
/// Of a key, and of a room's name: 128 bits.
const LETTERS: usize = 22;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    pub relay: String,
    pub room: String,
    key: String,
    /// Only the owner has these.
    links: Option<Links>,
}

/// The owner tells the relay these on each visit, which makes the room or replaces its keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Links {
    edit: String,
    view: String,
    /// Rises with each replacement.
    version: u64,
    /// What the relay asks of those who make rooms.
    secret: String,
}

fn key_of(random: [u8; 16]) -> String {
    URL_SAFE_NO_PAD.encode(random)
}

fn check_relay(address: &str) -> Outcome {
    let host = ["ws://", "wss://"].iter().find_map(|scheme| address.strip_prefix(scheme));
    if host.is_none_or(|host| {
        host.is_empty() || host.len() > 500 || host.contains(|it: char| it.is_whitespace() || it == '#')
    }) {
        refuse!("A relay's address begins with wss:// or ws://, such as wss://relay.example.com.");
    }
    Ok(())
}

impl Invitation {
    /// To a new room, as its owner. A secret follows a `#` in the address.
    pub fn founding(address: &str, [owner, edit, view]: [[u8; 16]; 3]) -> Outcome<Self> {
        let (relay, secret) = address.trim().split_once('#').unwrap_or((address.trim(), ""));
        check_relay(relay)?;
        // Nobody else can then make a room of this name, even on a relay that has lost it.
        let key = key_of(owner);
        let room = URL_SAFE_NO_PAD.encode(Sha256::digest(&key))[..LETTERS].into();
        let links = Links { edit: key_of(edit), view: key_of(view), version: 1, secret: secret.into() };
        Ok(Self { relay: relay.into(), room, key, links: Some(links) })
    }

    /// From a link's fragment.
    pub fn parse(link: &str) -> Outcome<Self> {
        let parts = Vec::from_iter(link.split_once(LIVE_KEY).map_or("", |(_, rest)| rest).splitn(3, '.'));
        let is_key = |text: &str| {
            text.len() == LETTERS && text.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_".contains(&it))
        };
        let (relay, room, key) = match parts[..] {
            [room, key, relay] if is_key(room) && is_key(key) => {
                (percent_decode_str(relay).decode_utf8_lossy().into_owned(), room.into(), key.into())
            }
            _ => refuse!("This live link is cut short or damaged. Ask for it again."),
        };
        check_relay(&relay).map(|()| Self { relay, room, key, links: None })
    }

    pub fn is_owner(&self) -> bool {
        self.links.is_some()
    }

    /// The edit link and the view link, as far as this person has them.
    pub fn links(&self, app: &str, may_write: bool) -> [Option<String>; 2] {
        let link = |key: &String| {
            format!("{app}{LIVE_KEY}{}.{key}.{}", self.room, utf8_percent_encode(&self.relay, NON_ALPHANUMERIC))
        };
        match &self.links {
            Some(Links { edit, view, .. }) => [edit, view].map(|key| Some(link(key))),
            None => [may_write, !may_write].map(|is_own| is_own.then(|| link(&self.key))),
        }
    }

    /// The old ones stop working once the relay has seen this. By the time, it wins over an earlier one whose answer was lost.
    pub fn replace_links(&mut self, [edit, view]: [[u8; 16]; 2], now: u64) {
        if let Some(links) = &mut self.links {
            (links.edit, links.view, links.version) = (key_of(edit), key_of(view), now.max(links.version + 1));
        }
    }

    /// As in `relay/keys.js`.
    pub(crate) fn token(&self, ends_room: bool) -> String {
        serde_json::json!({ "key": self.key, "format": blockyard_formats::VERSION, "links": self.links, "end": ends_room }).to_string()
    }

    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
    }

    pub fn from_json(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_holds_one_key_and_never_the_owners_or_the_secret() {
        let own = Invitation::founding(" wss://relay.example.com/a.b#hush ", [[1; 16], [2; 16], [3; 16]]).unwrap();
        let [edit, view] = own.links("https://example.com/", true).map(Option::unwrap);
        for (link, key) in [(&edit, [2; 16]), (&view, [3; 16])] {
            assert_eq!(
                Invitation::parse(link),
                Ok(Invitation {
                    relay: "wss://relay.example.com/a.b".into(),
                    key: key_of(key),
                    links: None,
                    ..own.clone()
                })
            );
            assert!(!link.contains(&own.key) && !link.contains("hush"));
        }
        assert!(Invitation::parse(&edit[..edit.len() - 60]).unwrap_err().0.contains("cut short"));
        assert!(Invitation::founding("https://example.com", [[0; 16]; 3]).unwrap_err().0.contains("wss://"));
    }
}
