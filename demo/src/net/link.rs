//! The UDP socket under a race. It binds only the address that it is given, hears only its peer, and
//! puts the game's version and level in front of every packet.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use animas::Rng;
use anyhow::{Context, Result, ensure};
use burr_data::hints::quoted;
use ggrs::{Message, NonBlockingSocket};
use serde::{Deserialize, Serialize};

/// Starts every packet. Its layout is the same in every version, so that versions can be told apart.
#[derive(Clone, Serialize, Deserialize)]
struct Header {
    magic: [u8; 4],
    version: String,
    levels: u64,
    /// Drawn at random; the lower one is player 1.
    ticket: u64,
}

/// Bad weather to simulate on packets that go out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weather {
    /// How long each is held back.
    pub delay: Duration,
    /// The share that is dropped, from 0 to 1.
    pub loss: f64,
}

/// A socket to one peer.
pub struct Link {
    socket: UdpSocket,
    peer: SocketAddr,
    ours: Header,
    their_ticket: u64,
    weather: Weather,
    rng: Rng,
    held_back: VecDeque<(Instant, Vec<u8>)>,
}

impl Link {
    /// Binds `listen`, to race `peer` with this `version` of the game on the levels with this hash.
    pub fn bind(
        listen: SocketAddr,
        peer: SocketAddr,
        version: &str,
        levels: u64,
        weather: Weather,
    ) -> Result<Self> {
        ensure!(listen != peer, "--listen and --peer are both {peer}");
        ensure!(
            listen.is_ipv4() == peer.is_ipv4(),
            "--listen and --peer must both be IPv4, or both IPv6"
        );
        let socket =
            UdpSocket::bind(listen).with_context(|| format!("cannot listen on {listen}"))?;
        socket.set_nonblocking(true)?;
        let ticket = RandomState::new().hash_one(listen);
        let ours = Header { magic: *b"burr", version: version.into(), levels, ticket };
        Ok(Self {
            socket,
            peer,
            ours,
            their_ticket: 0,
            weather,
            rng: Rng::new(ticket),
            held_back: VecDeque::new(),
        })
    }

    /// Says hello, and tells whether the peer has. Call it every few milliseconds until then.
    pub fn greet(&mut self) -> Result<bool> {
        self.send(None);
        let Some((theirs, _)) = self.receive().into_iter().next() else { return Ok(false) };
        // The peer needs to hear from us too, even if we now hang up.
        for _ in 0..5 {
            let _ = self.socket.send_to(&self.packet(None), self.peer);
        }
        let Self { ours, peer, .. } = &*self;
        let version = quoted(&theirs.version);
        ensure!(
            theirs.version == ours.version,
            "the peer at {peer} runs version {version} of Burr, and this is `{}`",
            ours.version
        );
        ensure!(
            theirs.levels == ours.levels,
            "the peer at {peer} has another level ({:016x}, not {:016x})",
            theirs.levels,
            ours.levels
        );
        self.their_ticket = theirs.ticket;
        Ok(true)
    }

    pub(super) fn peer(&self) -> SocketAddr {
        self.peer
    }

    /// Which player this end is, once the peer has said hello.
    pub(super) fn player(&self) -> usize {
        usize::from(self.ours.ticket > self.their_ticket)
    }

    fn packet(&self, message: Option<&Message>) -> Vec<u8> {
        postcard::to_allocvec(&(&self.ours, message)).expect("plain data can be encoded")
    }

    fn send(&mut self, message: Option<&Message>) {
        if !self.rng.chance(self.weather.loss) {
            self.held_back.push_back((Instant::now() + self.weather.delay, self.packet(message)));
        }
        self.flush();
    }

    fn flush(&mut self) {
        while let Some((_, packet)) = self.held_back.pop_front_if(|(due, _)| *due <= Instant::now())
        {
            // A packet that cannot be sent is as good as lost, which GGRS copes with.
            let _ = self.socket.send_to(&packet, self.peer);
        }
    }

    fn receive(&mut self) -> Vec<(Header, Option<Message>)> {
        const MOST_AT_ONCE: usize = 256;
        self.flush();
        let mut buffer = [0; 4096];
        let packets = std::iter::from_fn(|| {
            let (length, from) = self.socket.recv_from(&mut buffer).ok()?;
            let packet = postcard::take_from_bytes::<Header>(&buffer[..length])
                .ok()
                .filter(|(header, _)| from == self.peer && header.magic == self.ours.magic);
            Some(packet.map(|(header, rest)| (header, postcard::from_bytes(rest).ok().flatten())))
        });
        packets.take(MOST_AT_ONCE).flatten().collect()
    }
}

impl NonBlockingSocket<SocketAddr> for Link {
    fn send_to(&mut self, message: &Message, _: &SocketAddr) {
        self.send(Some(message));
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let packets =
            self.receive().into_iter().filter(|(header, _)| header.ticket == self.their_ticket);
        packets.filter_map(|(_, message)| Some((self.peer, message?))).collect()
    }
}
