//! One browser from its start to its end, and the frames that are open in it.

use std::collections::HashMap;
use std::net::{Shutdown, TcpStream};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, thread};

use loop_litmus_data::Ending;
use loop_litmus_process::{MAX_OUTPUT_BYTES, check_output_size, interrupted};
use serde::{Deserialize, Serialize};
use tungstenite::protocol::Role;
use tungstenite::{Message, WebSocket};

use super::launch::Browser;
use super::link::Link;
use crate::error::{Error, Result};
use crate::runtime::threads::lock;

const START_TIMEOUT: Duration = Duration::from_secs(60);
/// How long past its time-out a page may take to answer, before it counts as blocked.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(3);
/// A browser's memory grows with the frames that it has had, so a new one takes over.
const FRAMES_PER_BROWSER: u64 = 5000;

/// What the harness asks of `driver.js`.
#[derive(Serialize)]
#[serde(tag = "do", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request<'a> {
    Open {
        id: u64,
        source: &'a str,
        max_length: u64,
    },
    Wait {
        id: u64,
        deadline_ms: u128,
        quiet_ms: u128,
        timeout_ms: u128,
    },
    Close {
        id: u64,
    },
}

/// The answer to `Request::Wait`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reply {
    id: u64,
    text: String,
    /// Of all that was printed, which may be more than `text`.
    length: u64,
    is_quiet: bool,
}

/// Where each open frame's replies go. `None` once the page is gone.
type Mailboxes = Mutex<Option<HashMap<u64, mpsc::Sender<Reply>>>>;

#[derive(Debug)]
pub(super) struct Session {
    socket: Mutex<WebSocket<TcpStream>>,
    /// The same connection, for closing it while a writer is stuck.
    stream: TcpStream,
    mailboxes: Arc<Mailboxes>,
    frames_opened: AtomicU64,
    was_blocked: AtomicBool,
    _browser: Browser,
}

impl Session {
    pub fn start(executable: &Path) -> Result<Self> {
        let serving = || Error::io("serve a page on loopback");
        let link = Link::open().map_err(serving())?;
        let mut browser = Browser::start(executable, &link.url().map_err(serving())?)?;
        let started = Instant::now();
        loop {
            if let Some(socket) = link.poll().map_err(serving())? {
                return Self::over(socket, browser).map_err(serving());
            }
            let failure = match browser.status()? {
                _ if interrupted() => return Err(Error::Interrupted),
                Some(status) => format!("ended with {status}"),
                None if started.elapsed() > START_TIMEOUT => {
                    format!("loaded no page in {} s", START_TIMEOUT.as_secs())
                }
                None => {
                    thread::sleep(Duration::from_millis(5));
                    continue;
                }
            };
            let (name, log) = (executable.display(), browser.last_words());
            let message = format!("cannot start {name}: it {failure}\n{log}");
            return Err(Error::message(message.trim_end()));
        }
    }

    fn over(reader: WebSocket<TcpStream>, browser: Browser) -> io::Result<Self> {
        let stream = reader.get_ref().try_clone()?;
        stream.set_write_timeout(Some(START_TIMEOUT))?;
        let writer = WebSocket::from_raw_socket(stream.try_clone()?, Role::Server, None);
        let mailboxes = Arc::new(Mutex::new(Some(HashMap::new())));
        let for_reader = Arc::clone(&mailboxes);
        thread::spawn(move || deliver_replies(reader, &for_reader));
        Ok(Self {
            socket: Mutex::new(writer),
            stream,
            mailboxes,
            frames_opened: AtomicU64::new(0),
            was_blocked: AtomicBool::new(false),
            _browser: browser,
        })
    }

    pub fn is_usable(&self) -> bool {
        lock(&self.mailboxes).is_some() && self.frames_opened.load(SeqCst) < FRAMES_PER_BROWSER
    }

    /// Starts a program in a fresh frame.
    pub fn open(&self, source: &str, timeout: Duration) -> Frame<'_> {
        let id = self.frames_opened.fetch_add(1, SeqCst);
        let (mailbox, replies) = mpsc::channel();
        let mut others = 0;
        if let Some(mailboxes) = lock(&self.mailboxes).as_mut() {
            others = mailboxes.len();
            mailboxes.insert(id, mailbox);
        }
        self.send(&Request::Open {
            id,
            source,
            max_length: MAX_OUTPUT_BYTES,
        });
        Frame {
            session: self,
            id,
            timeout,
            replies,
            // A page that was gone already is no fault of this program.
            opened_alone: others == 0 && lock(&self.mailboxes).is_some(),
        }
    }

    fn send(&self, request: &Request) {
        let text = serde_json::to_string(request).expect("a request is plain data");
        if lock(&self.socket).send(Message::text(text)).is_err() {
            self.hang_up();
        }
    }

    /// Fails every open frame, and makes the session unusable.
    fn hang_up(&self) {
        *lock(&self.mailboxes) = None;
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}

fn deliver_replies(mut socket: WebSocket<TcpStream>, mailboxes: &Mailboxes) {
    loop {
        let reply = match socket.read() {
            Ok(Message::Text(text)) => serde_json::from_str::<Reply>(&text).ok(),
            Err(tungstenite::Error::Io(e)) if e.kind() == io::ErrorKind::Interrupted => continue,
            Ok(Message::Close(_)) | Err(_) => None,
            Ok(_) => continue,
        };
        let Some(reply) = reply else { break };
        if let Some(mailbox) = lock(mailboxes).as_ref().and_then(|all| all.get(&reply.id)) {
            let _ = mailbox.send(reply);
        }
    }
    *lock(mailboxes) = None;
}

/// A running program. Dropping this removes its frame.
pub(super) struct Frame<'a> {
    session: &'a Session,
    id: u64,
    timeout: Duration,
    replies: mpsc::Receiver<Reply>,
    opened_alone: bool,
}

/// All that a program has printed so far. A page that is blocked or gone gives no text.
pub(super) struct Answer {
    pub text: String,
    pub ending: Ending,
}

impl Frame<'_> {
    /// Waits for `deadline`, and then until the program has printed nothing for `quiet`.
    pub fn wait(&self, deadline: Duration, quiet: Duration) -> Result<Answer> {
        self.session.send(&Request::Wait {
            id: self.id,
            deadline_ms: deadline.as_millis(),
            quiet_ms: quiet.as_millis(),
            timeout_ms: self.timeout.as_millis(),
        });
        let patience = self.timeout.saturating_add(quiet + ANSWER_TIMEOUT);
        let reply = self.replies.recv_timeout(patience);
        if interrupted() {
            return Err(Error::Interrupted);
        }
        let (text, ending) = match reply {
            Ok(reply) => {
                check_output_size(reply.length)?;
                let is_quiet = reply.is_quiet.then_some(Ending::Exited(0));
                (reply.text, is_quiet.unwrap_or(Ending::Hung))
            }
            Err(RecvTimeoutError::Timeout) => {
                self.session.was_blocked.store(true, SeqCst);
                self.session.hang_up();
                (String::new(), Ending::Hung)
            }
            Err(RecvTimeoutError::Disconnected) if self.session.was_blocked.load(SeqCst) => {
                (String::new(), Ending::Hung)
            }
            Err(RecvTimeoutError::Disconnected) => {
                let why = "the browser's page crashed".to_owned();
                (String::new(), Ending::Crashed(why))
            }
        };
        Ok(Answer { text, ending })
    }

    /// Whether another program was in the browser at any time since this one started.
    pub fn had_company(&self) -> bool {
        !self.opened_alone || self.session.frames_opened.load(SeqCst) > self.id + 1
    }
}

impl Drop for Frame<'_> {
    fn drop(&mut self) {
        if let Some(mailboxes) = lock(&self.session.mailboxes).as_mut() {
            mailboxes.remove(&self.id);
        }
        self.session.send(&Request::Close { id: self.id });
    }
}
