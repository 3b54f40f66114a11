//! How the sockets of one real Node differ from another's.

use serde::Serialize;

use super::{Libuv, Release};

/// The APIs' JavaScript reads it as `host.node.sockets`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SocketBehaviour {
    // libuv
    /// Until libuv 1.45 a listener accepted until none was left.
    pub accepts_once_a_poll: bool,
    /// Until libuv 1.52, a read that did not fill its buffer was the last if poll saw a hang-up.
    pub hang_up_ends_short_read: bool,

    // net
    /// Whether a name with several addresses is tried at each.
    pub selects_family: bool,
    /// How long it then waits for one, in milliseconds.
    pub attempt_ms: u32,
    /// Whether `close()` cancels a `listen()` that is still looking up its host.
    pub close_cancels_listen: bool,
    /// Whether `end()` on a socket that was never connected finishes.
    pub unconnected_socket_finishes: bool,
    /// Whether a `maxConnections` of 0 admits nobody, or everybody.
    pub zero_connections_is_a_limit: bool,
    /// Whether the callback of a write that `destroy()` cut short is told so.
    pub cancelled_write_fails: bool,
    /// Whether a path that is too long for a Unix socket is an error, or is cut short.
    pub refuses_long_path: bool,
    /// Whether a socket's `signal` also stops the trying of further addresses.
    pub abort_ends_attempts: bool,
    /// Whether a write that waits for a connection fails if none is made, or is dropped.
    pub early_write_fails: bool,
    pub has_reset_and_destroy: bool,

    // Streams
    pub high_water_mark: u32,
    /// Whether `write()` tests for a full buffer after the system has taken what it can.
    pub tests_room_after_write: bool,
    /// Whether `destroy()` fails the callbacks of buffered writes and of `end()`, or drops them.
    pub destroy_tells_waiting_writes: bool,
    /// Whether a chunk still queues the tick that reads ahead, while a read is under way.
    pub reads_ahead_while_reading: bool,
    /// Whether `pause()` and `resume()` still emit their events after `destroy()`.
    pub destroyed_stream_pauses: bool,
    /// Whether `read()` gives a paused stream's buffers one by one, and not joined.
    pub reads_chunk_by_chunk: bool,
    /// Whether the end of a stream queues only the ticks that someone waits for.
    pub ends_lazily: bool,
}

impl SocketBehaviour {
    /// Only the releases that `node@18` to `node@26` name were checked. For the rest, a mismatch
    /// is excused.
    pub(super) fn of(release: Release, libuv: Libuv) -> Self {
        let major = release.0;
        Self {
            accepts_once_a_poll: libuv >= Libuv::V1_45_0,
            hang_up_ends_short_read: libuv < Libuv::V1_52,
            selects_family: major >= 20,
            attempt_ms: if major >= 26 { 500 } else { 250 },
            close_cancels_listen: major >= 20,
            unconnected_socket_finishes: major >= 22,
            zero_connections_is_a_limit: major >= 22,
            cancelled_write_fails: major >= 22,
            refuses_long_path: major >= 23,
            abort_ends_attempts: major >= 20,
            early_write_fails: release.has(&[(18, 14), (19, 4)]),
            has_reset_and_destroy: release.has(&[(18, 3)]),
            high_water_mark: if major >= 22 { 64 << 10 } else { 16 << 10 },
            tests_room_after_write: major >= 20,
            destroy_tells_waiting_writes: major >= 20,
            reads_ahead_while_reading: major < 22,
            destroyed_stream_pauses: major < 24,
            reads_chunk_by_chunk: major >= 26,
            ends_lazily: major >= 26,
        }
    }
}
