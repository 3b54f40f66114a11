//! `dns.lookup` of localhost. No other name is ever looked up.

use std::net::{IpAddr, ToSocketAddrs};
use std::sync::OnceLock;

use super::{Data, Reply, Task};

/// Lists localhost's addresses in the resolver's order.
pub(super) fn localhost() -> Task {
    static ADDRESSES: OnceLock<Vec<IpAddr>> = OnceLock::new();
    let work = || {
        let addresses = ADDRESSES.get_or_init(|| {
            let found = ("localhost", 0).to_socket_addrs();
            found.into_iter().flatten().map(|a| a.ip()).collect()
        });
        let texts = addresses.iter().map(|a| Data::Text(a.to_string()));
        Reply::one_job(Data::List(texts.collect()))
    };
    Task {
        slow: true,
        ..Task::new(work)
    }
}
