//! Hashes, key derivation and random bytes.

use pbkdf2::hmac::{Hmac, KeyInit, Mac};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sha2::Digest;

use super::memo::Memo;
use super::{Arguments, Data, Mode, Reply, Task, check_size};

/// The most hash rounds in one `pbkdf2`, and blocks in one `scrypt`: a few seconds of work.
const MAX_ROUNDS: u64 = 10_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Algorithm {
    Md5,
    Sha1,
    Sha256,
    Sha384,
    Sha512,
}

/// Evaluates `$body` with `$hash` as the algorithm's type.
macro_rules! with_hash {
    ($algorithm:expr, $hash:ident => $body:expr) => {
        match $algorithm {
            Algorithm::Md5 => with_hash!(md5::Md5 as $hash, $body),
            Algorithm::Sha1 => with_hash!(sha1::Sha1 as $hash, $body),
            Algorithm::Sha256 => with_hash!(sha2::Sha256 as $hash, $body),
            Algorithm::Sha384 => with_hash!(sha2::Sha384 as $hash, $body),
            Algorithm::Sha512 => with_hash!(sha2::Sha512 as $hash, $body),
        }
    };
    ($type:ty as $hash:ident, $body:expr) => {{
        type $hash = $type;
        $body
    }};
}

impl Algorithm {
    fn named(name: &str) -> Result<Self, String> {
        match name.to_ascii_lowercase().as_str() {
            "md5" => Ok(Self::Md5),
            "sha1" | "sha-1" => Ok(Self::Sha1),
            "sha256" | "sha-256" => Ok(Self::Sha256),
            "sha384" | "sha-384" => Ok(Self::Sha384),
            "sha512" | "sha-512" => Ok(Self::Sha512),
            _ => Err(format!("the digest {name}")),
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Method {
    Pbkdf2 { rounds: u32, algorithm: Algorithm },
    Scrypt { log_n: u8, r: u32, p: u32 },
}

#[derive(PartialEq, Eq, Hash)]
struct Derivation {
    password: Vec<u8>,
    salt: Vec<u8>,
    length: usize,
    method: Method,
}

impl Derivation {
    fn parse(mut args: Arguments<'_>) -> Result<Self, String> {
        let (password, salt, length) = (args.bytes()?, args.bytes()?, args.integer::<usize>()?);
        check_size(length as u64)?;
        let (method, rounds) = if args.name() == "crypto.pbkdf2" {
            let (rounds, algorithm) = (args.integer()?, Algorithm::named(&args.text()?)?);
            let blocks = length.div_ceil(with_hash!(algorithm, H => H::output_size()));
            let method = Method::Pbkdf2 { rounds, algorithm };
            (method, u64::from(rounds) * blocks as u64)
        } else {
            let (n, r, p): (u32, u16, u16) = (args.integer()?, args.integer()?, args.integer()?);
            let (log_n, r, p) = (n.trailing_zeros() as u8, u32::from(r), u32::from(p));
            let blocks = u64::from(n) * u64::from(r * p);
            (Method::Scrypt { log_n, r, p }, blocks)
        };
        if rounds > MAX_ROUNDS {
            return Err(format!("{} of over {MAX_ROUNDS} rounds", args.name()));
        }
        Ok(Self {
            password,
            salt,
            length,
            method,
        })
    }

    fn derive(&self) -> Reply {
        let mut key = vec![0; self.length];
        let (password, salt) = (&self.password, &self.salt);
        match self.method {
            Method::Pbkdf2 { rounds, algorithm } => {
                with_hash!(algorithm, H => pbkdf2::pbkdf2_hmac::<H>(password, salt, rounds, &mut key));
            }
            Method::Scrypt { log_n, r, p } => {
                let derived = scrypt::Params::new(log_n, r, p)
                    .is_ok_and(|params| scrypt::scrypt(password, salt, &params, &mut key).is_ok());
                if !derived {
                    return Reply::unsupported("crypto.scrypt with these parameters".to_owned());
                }
            }
        }
        Reply::one_job(Data::Bytes(key))
    }
}

thread_local! {
    static KEYS: Memo<Derivation> = Memo::new();
}

pub(super) struct Crypto {
    /// The simulated world's source of random bytes.
    seeded: Option<Pcg32>,
}

impl Crypto {
    pub fn new(mode: Mode) -> Self {
        let seeded = match mode {
            Mode::Real => None,
            Mode::Simulated { twin } => Some(Pcg32::seed_from_u64(twin.into())),
        };
        Self { seeded }
    }

    pub fn task(&mut self, mut args: Arguments<'_>) -> Result<Task, String> {
        let bytes = match args.name() {
            "crypto.pbkdf2" | "crypto.scrypt" => return Ok(self.derive(Derivation::parse(args)?)),
            "crypto.random" => self.random(args.integer()?)?,
            "crypto.hash" => {
                let (algorithm, data) = (Algorithm::named(&args.text()?)?, args.bytes()?);
                with_hash!(algorithm, H => H::digest(&data).to_vec())
            }
            "crypto.hmac" => {
                let algorithm = Algorithm::named(&args.text()?)?;
                let (data, key) = (args.bytes()?, args.bytes()?);
                with_hash!(algorithm, H => {
                    let mac = Hmac::<H>::new_from_slice(&key).map_err(|_| args.refusal())?;
                    mac.chain_update(&data).finalize().into_bytes().to_vec()
                })
            }
            other => return Err(other.to_owned()),
        };
        Ok(Task::new(|| Reply::one_job(Data::Bytes(bytes))))
    }

    fn derive(&self, derivation: Derivation) -> Task {
        // Programs derive keys to keep a worker busy, so the real world does the work each time.
        if self.seeded.is_none() {
            return Task::new(move || derivation.derive());
        }
        let size = derivation.password.len() + derivation.salt.len();
        Task::new(move || KEYS.with(|keys| keys.get_or(derivation, size, Derivation::derive)))
    }

    fn random(&mut self, length: usize) -> Result<Vec<u8>, String> {
        check_size(length as u64)?;
        let mut bytes = vec![0; length];
        match &mut self.seeded {
            Some(seeded) => seeded.fill_bytes(&mut bytes),
            None => getrandom::fill(&mut bytes).map_err(|e| format!("random bytes ({e})"))?,
        }
        Ok(bytes)
    }
}
