//! Serves the driver page on loopback, and takes the WebSocket that it opens in return.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use loop_litmus_reference::BROWSER_FORMAT_JS;
use tungstenite::WebSocket;
use tungstenite::handshake::server::{ErrorResponse, Request, Response};

const DRIVER_JS: &str = include_str!("driver.js");
/// A browser opens connections that it may never use.
const READ_TIMEOUT: Duration = Duration::from_secs(30);
const MAX_REQUEST_BYTES: u64 = 16 << 10;

/// Two ports that are open only until the page has connected.
pub(super) struct Link {
    pages: TcpListener,
    sockets: TcpListener,
    /// Unguessable, so that no other page or user on this machine stands in for the browser.
    path: String,
    connected: (
        mpsc::Sender<WebSocket<TcpStream>>,
        mpsc::Receiver<WebSocket<TcpStream>>,
    ),
}

impl Link {
    pub fn open() -> io::Result<Self> {
        let listen = || {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
            listener.set_nonblocking(true)?;
            io::Result::Ok(listener)
        };
        let random = || RandomState::new().hash_one(());
        Ok(Self {
            pages: listen()?,
            sockets: listen()?,
            path: format!("/{:016x}{:016x}", random(), random()),
            connected: mpsc::channel(),
        })
    }

    pub fn url(&self) -> io::Result<String> {
        Ok(format!("http://{}{}", self.pages.local_addr()?, self.path))
    }

    /// Answers whoever has called, without blocking. Gives the page's socket once it is there.
    pub fn poll(&self) -> io::Result<Option<WebSocket<TcpStream>>> {
        if let Some(stream) = accept(&self.pages)? {
            let (path, response) = (self.path.clone(), self.response()?);
            thread::spawn(move || serve_page(stream, &path, &response));
        }
        if let Some(stream) = accept(&self.sockets)? {
            let (path, connected) = (self.path.clone(), self.connected.0.clone());
            thread::spawn(move || shake_hands(stream, &path).map(|s| connected.send(s).is_ok()));
        }
        Ok(self.connected.1.try_recv().ok())
    }

    fn response(&self) -> io::Result<String> {
        let socket = format!("ws://{}", self.sockets.local_addr()?);
        let page = format!(
            "<!doctype html><body data-socket=\"{socket}{}\"><script type=\"module\">\n\
             function require() {{ const module = {{}};\n{BROWSER_FORMAT_JS}\nreturn module.exports; }}\n\
             {DRIVER_JS}</script>",
            self.path
        );
        // Frames inherit the policy, so a program can fetch nothing.
        Ok(format!(
            "HTTP/1.1 200 OK\r\n\
             Content-Type: text/html; charset=utf-8\r\n\
             Content-Security-Policy: default-src 'none'; \
             script-src 'unsafe-inline' 'unsafe-eval'; connect-src {socket}\r\n\
             Content-Length: {}\r\n\
             Connection: close\r\n\r\n{page}",
            page.len()
        ))
    }
}

fn accept(listener: &TcpListener) -> io::Result<Option<TcpStream>> {
    let stream = match listener.accept() {
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(None),
        other => other?.0,
    };
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(READ_TIMEOUT))?;
    Ok(Some(stream))
}

fn serve_page(mut stream: TcpStream, path: &str, response: &str) -> io::Result<()> {
    let head: Vec<String> = BufReader::new((&stream).take(MAX_REQUEST_BYTES))
        .lines()
        .map_while(|line| line.ok().filter(|line| !line.is_empty()))
        .collect();
    let is_wanted = head.first().and_then(|line| line.split(' ').nth(1)) == Some(path);
    let refusal = "HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
    stream.write_all(if is_wanted { response } else { refusal }.as_bytes())
}

#[allow(
    clippy::result_large_err,
    reason = "tungstenite sets the callback's type"
)]
fn shake_hands(stream: TcpStream, path: &str) -> Option<WebSocket<TcpStream>> {
    let check_path = |request: &Request, response: Response| {
        if request.uri().path() == path {
            return Ok(response);
        }
        let mut refusal = ErrorResponse::new(None);
        *refusal.status_mut() = tungstenite::http::StatusCode::NOT_FOUND;
        Err(refusal)
    };
    let socket = tungstenite::accept_hdr(stream, check_path).ok()?;
    socket.get_ref().set_read_timeout(None).ok()?;
    Some(socket)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn get(link: &Link, path: &str) -> String {
        let mut stream = TcpStream::connect(link.pages.local_addr().unwrap()).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: x\r\n\r\n").unwrap();
        let reader = thread::spawn(move || io::read_to_string(stream).unwrap());
        while !reader.is_finished() {
            link.poll().unwrap();
            thread::yield_now();
        }
        reader.join().unwrap()
    }

    #[test]
    fn the_page_is_served_on_loopback_and_only_at_its_own_path() {
        let link = Link::open().unwrap();
        assert!(link.url().unwrap().starts_with("http://127.0.0.1:"));
        assert!(get(&link, &link.path).starts_with("HTTP/1.1 200"));
        assert!(get(&link, "/").starts_with("HTTP/1.1 404"));
    }
}
