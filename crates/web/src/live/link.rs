//! The socket to a relay, which is opened again whenever it is lost.

use std::cell::RefCell;
use std::rc::Rc;

use blockyard_editor::{Company, Presence};
use blockyard_sync::{Connection, Invitation, Room, Standing};
use gloo::events::EventListener;
use gloo::timers::callback::{Interval, Timeout};
use gloo::timers::future::TimeoutFuture;
use wasm_bindgen::JsCast as _;
use web_sys::{BinaryType, MessageEvent, WebSocket};

use crate::browser::{page, remembered};

/// All are in milliseconds. The relay takes 100 messages a second.
const UPDATE_GAP: f64 = 20.0;
const PRESENCE_GAP: f64 = 50.0;
const HEARTBEAT: f64 = 10_000.0;
/// The relay echoes each heartbeat. A large room may take long to come, or to go.
const MOST_SILENCE: [f64; 2] = [25_000.0, 180_000.0];
const RETRY_GAPS: [f64; 2] = [250.0, 4000.0];
pub(crate) const OUT_OF_REACH: &str = "The relay is out of reach.";

pub(super) fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    let filled = gloo::utils::window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes));
    filled.map(|_| bytes).expect("every browser has random numbers")
}

pub(super) fn new_room(log: Vec<Vec<u8>>) -> Result<Room, String> {
    Room::new(u64::from_le_bytes(random()), log).map_err(|refusal| refusal.0)
}

struct Socket {
    socket: WebSocket,
    connection: Connection,
    inbox: Rc<RefCell<Vec<Vec<u8>>>>,
    heard_at: f64,
    /// The presence that was last sent, and when.
    shown: (String, f64),
    _listeners: [EventListener; 4],
}

impl Drop for Socket {
    fn drop(&mut self) {
        _ = self.socket.close();
    }
}

pub(super) struct Link {
    pub(super) invitation: Invitation,
    pub(super) seat: u32,
    ends_room: bool,
    socket: Option<Socket>,
    /// Why it is not connected, and whether that is for good.
    trouble: Option<(String, bool)>,
    has_news: bool,
    /// When to connect again, and the wait after that.
    retry: (f64, f64),
    sent_at: f64,
    wake: Rc<dyn Fn()>,
    timer: Option<Timeout>,
    _pulse: Interval,
}

impl Link {
    /// `wake` should have [`Self::exchange`] called.
    pub(super) fn new(invitation: Invitation, wake: impl Fn() + 'static) -> Self {
        // Whoever is woken may drop the listener or the timer that woke them.
        let wake = Rc::new(wake);
        let wake: Rc<dyn Fn()> = Rc::new(move || {
            let wake = wake.clone();
            wasm_bindgen_futures::spawn_local(async move {
                if !crate::browser::crash::has_panicked() {
                    wake();
                }
            });
        });
        let taste = remembered::colour_taste(random::<1>()[0]);
        let (seat, pulse) = (Company::seat_for(taste, u32::from_le_bytes(random())), wake.clone());
        Self {
            invitation,
            seat,
            ends_room: false,
            socket: None,
            trouble: None,
            has_news: false,
            retry: (0.0, RETRY_GAPS[0]),
            sent_at: 0.0,
            wake,
            timer: None,
            _pulse: Interval::new(1000, move || pulse()),
        }
    }

    pub(super) fn ending_room(self) -> Self {
        Self { ends_room: true, ..self }
    }

    pub(super) fn is_joined(&self) -> bool {
        self.socket.as_ref().is_some_and(|it| *it.connection.standing() == Standing::Joined)
    }

    pub(super) fn is_synced(&self, room: &Room) -> bool {
        self.socket.as_ref().is_some_and(|it| it.connection.is_synced(room))
    }

    pub(super) fn may_write(&self) -> bool {
        self.socket.as_ref().is_some_and(|it| it.connection.may_write())
    }

    pub(super) fn trouble(&self) -> Option<(String, bool)> {
        self.trouble.clone()
    }

    /// Whether its trouble has changed since this was last called.
    pub(super) fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    /// Connects anew, with other keys.
    pub(super) fn replace(&mut self, invitation: Invitation) {
        (self.invitation, self.socket, self.trouble, self.retry) = (invitation, None, None, (0.0, RETRY_GAPS[0]));
    }

    /// Ends as soon as the relay has answered to the keys.
    pub(super) async fn admitted(mut self) -> Result<(), String> {
        self.wait(&mut new_room(Vec::new())?, |link, _| link.may_write()).await
    }

    /// For a room that no editor has yet. It ends when `is_ready` holds, or at the first trouble.
    pub(super) async fn wait(
        &mut self,
        room: &mut Room,
        is_ready: impl Fn(&Self, &Room) -> bool,
    ) -> Result<(), String> {
        let began = page::now();
        while !is_ready(self, room) {
            TimeoutFuture::new(10).await;
            self.exchange(room);
            self.trouble.clone().map_or(Ok(()), |(cause, _)| Err(cause))?;
            if self.is_joined() && page::now() > began + MOST_SILENCE[0] && !is_ready(self, room) {
                return Err("The room's owner has not sent the level to the relay yet.".into());
            }
        }
        Ok(())
    }

    pub(super) fn show(&mut self, presence: impl FnOnce() -> Presence) {
        let (now, is_joined) = (page::now(), self.is_joined());
        let Some(socket) = self.socket.as_mut().filter(|_| is_joined) else { return };
        let text = serde_json::to_string(&presence()).unwrap_or_default();
        match now - socket.shown.1 {
            since if text == socket.shown.0 && since < HEARTBEAT => {}
            since if since < PRESENCE_GAP => self.wake_in(PRESENCE_GAP - since),
            _ => {
                socket.connection.show(&text);
                socket.shown = (text, now);
            }
        }
    }

    /// Gives the others, if the relay may have had news of them.
    pub(super) fn exchange(&mut self, room: &mut Room) -> Option<Vec<Presence>> {
        let now = page::now();
        if self.socket.is_none() && now >= self.retry.0 {
            self.socket = self.open(now);
            self.socket.is_none().then(|| {
                self.fail(
                    now,
                    "The browser does not allow this relay. A page that came by HTTPS needs one at wss://.",
                    true,
                )
            });
        }
        let socket = self.socket.as_mut()?;
        let messages = socket.inbox.take();
        messages.iter().for_each(|message| socket.connection.receive(room, message));
        socket.heard_at = if messages.is_empty() { socket.heard_at } else { now };
        let is_open = socket.socket.ready_state() == WebSocket::OPEN;
        let is_loading =
            is_open && (*socket.connection.standing() == Standing::Joining || socket.socket.buffered_amount() > 0);
        let is_silent = now - socket.heard_at > MOST_SILENCE[usize::from(is_loading)];
        match socket.connection.standing().clone() {
            Standing::Refused { cause, is_final } => self.fail(now, &cause, is_final),
            _ if socket.socket.ready_state() > WebSocket::OPEN || is_silent => self.fail(now, OUT_OF_REACH, false),
            _ if is_open && now - self.sent_at < UPDATE_GAP => self.wake_in(UPDATE_GAP - (now - self.sent_at)),
            _ if is_open => {
                for message in socket.connection.take_outgoing(room) {
                    (_, self.sent_at) = (socket.socket.send_with_u8_array(&message), now);
                }
            }
            _ => {}
        }
        if self.is_joined() && self.trouble.take().is_some() {
            self.has_news = true;
        }
        if self.is_synced(room) {
            self.retry.1 = RETRY_GAPS[0];
        }
        let Some(socket) = &self.socket else { return Some(Vec::new()) };
        (!messages.is_empty())
            .then(|| socket.connection.others().iter().filter_map(|text| serde_json::from_str(text).ok()).collect())
    }

    fn wake_in(&mut self, wait: f64) {
        let wake = self.wake.clone();
        self.timer = Some(Timeout::new(wait.ceil() as u32, move || wake()));
    }

    fn fail(&mut self, now: f64, cause: &str, is_final: bool) {
        let wait = if is_final { f64::INFINITY } else { self.retry.1 };
        self.has_news |= self.trouble.replace((cause.into(), is_final)) != self.trouble;
        (self.socket, self.retry) = (None, (now + wait, (2.0 * self.retry.1).min(RETRY_GAPS[1])));
        self.wake_in(self.retry.1);
    }

    fn open(&self, now: f64) -> Option<Socket> {
        let (socket, inbox) = (WebSocket::new(&self.invitation.relay).ok()?, Rc::<RefCell<Vec<_>>>::default());
        socket.set_binary_type(BinaryType::Arraybuffer);
        let listen = |name| {
            let (inbox, wake) = (inbox.clone(), self.wake.clone());
            EventListener::new(&socket, name, move |event| {
                let bytes = event.dyn_ref().map(MessageEvent::data).filter(|data| data.is_object());
                inbox.borrow_mut().extend(bytes.map(|data| js_sys::Uint8Array::new(&data).to_vec()));
                wake();
            })
        };
        // A socket can take minutes to notice that the network has gone.
        let (own, wake) = (socket.clone(), self.wake.clone());
        let offline = EventListener::new(&gloo::utils::window(), "offline", move |_| {
            _ = own.close();
            wake();
        });
        let connection = Connection::new(&self.invitation, self.ends_room, u32::from_le_bytes(random()));
        let listeners = [listen("open"), listen("message"), listen("close"), offline];
        Some(Socket { socket, connection, inbox, heard_at: now, shown: (String::new(), 0.0), _listeners: listeners })
    }
}
