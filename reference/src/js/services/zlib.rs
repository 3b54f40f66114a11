//! zlib's one-call functions.

use std::io::{self, ErrorKind, Read};

use flate2::Compression;
use flate2::bufread::{
    DeflateDecoder, DeflateEncoder, GzEncoder, MultiGzDecoder, ZlibDecoder, ZlibEncoder,
};

use super::memo::Memo;
use super::{Arguments, Data, MAX_BYTES, Mode, Reply, Task, check_size};

/// A job fills at most this much output.
const CHUNK: usize = 16 << 10;

/// Our compressor is not Node's, so only well under one chunk is the number of jobs certain.
const MAX_POOL_COMPRESSED: usize = 12 << 10;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Format {
    Zlib,
    Raw,
    Gzip,
}

#[derive(PartialEq, Eq, Hash)]
struct Compressing {
    input: Vec<u8>,
    format: Format,
    level: u32,
    in_pool: bool,
    twin: bool,
}

thread_local! {
    static COMPRESSED: Memo<Compressing> = Memo::new();
}

pub(super) fn task(mut args: Arguments<'_>, mode: Mode, in_pool: bool) -> Result<Task, String> {
    let input = args.bytes()?;
    check_size(input.len() as u64)?;
    let format = match args.name() {
        "zlib.deflate" | "zlib.inflate" => Format::Zlib,
        "zlib.deflateRaw" | "zlib.inflateRaw" => Format::Raw,
        "zlib.gzip" | "zlib.gunzip" => Format::Gzip,
        "zlib.unzip" if input.starts_with(&GZIP_MAGIC) => Format::Gzip,
        "zlib.unzip" => Format::Zlib,
        other => return Err(other.to_owned()),
    };
    if !matches!(
        args.name(),
        "zlib.deflate" | "zlib.deflateRaw" | "zlib.gzip"
    ) {
        return Ok(Task::new(move || decompress(&input, format)));
    }
    let size = input.len();
    let request = Compressing {
        input,
        format,
        level: args.integer::<u32>()?.min(9),
        in_pool,
        twin: mode == Mode::Simulated { twin: true },
    };
    Ok(match mode {
        Mode::Real => Task::new(move || compress(&request)),
        Mode::Simulated { .. } => {
            Task::new(move || COMPRESSED.with(|memo| memo.get_or(request, size, compress)))
        }
    })
}

/// The same reply from a Node that needs no job to end the stream. Its buffer grows as it fills,
/// in steps that are known only as far as the second job.
pub(super) fn finished_at_once(reply: Reply) -> Reply {
    const MOST_IN_TWO_JOBS: usize = 40 << 10;
    if matches!(&reply.data, Data::Bytes(output) if output.len() > MOST_IN_TWO_JOBS) {
        return Reply::unsupported(format!(
            "decompressing to over {} KiB in the pool",
            MOST_IN_TWO_JOBS >> 10
        ));
    }
    Reply {
        jobs: reply.jobs.saturating_sub(1).clamp(1, 2),
        ..reply
    }
}

fn compress(request: &Compressing) -> Reply {
    let at = |level| {
        let (input, level) = (request.input.as_slice(), Compression::new(level));
        match request.format {
            Format::Zlib => read_all(ZlibEncoder::new(input, level)),
            Format::Raw => read_all(DeflateEncoder::new(input, level)),
            Format::Gzip => read_all(GzEncoder::new(input, level)),
        }
    };
    let output = match at(request.level) {
        Ok(output) if request.in_pool && output.len() > MAX_POOL_COMPRESSED => {
            let limit = MAX_POOL_COMPRESSED >> 10;
            return Reply::unsupported(format!("compressing to over {limit} KiB in the pool"));
        }
        Ok(output) if request.twin => with_empty_block(output, request.format),
        Ok(output) => output,
        Err(error) => return Reply::unsupported(format!("compressing ({error})")),
    };
    // One job takes the input, and one more ends the stream.
    Reply {
        data: Data::Bytes(output),
        jobs: 2,
    }
}

/// Another stream of the same data, so that the judge masks what depends on the compressor.
fn with_empty_block(mut stream: Vec<u8>, format: Format) -> Vec<u8> {
    let header = match format {
        Format::Raw => 0,
        Format::Zlib => 2,
        Format::Gzip => 10,
    };
    stream.splice(header..header, [0, 0, 0, 0xff, 0xff]);
    stream
}

fn decompress(input: &[u8], format: Format) -> Reply {
    if has_wrong_header(input, format) {
        return failure("Z_DATA_ERROR", -3, "incorrect header check", 1);
    }
    let mut rest = input;
    let output = match format {
        Format::Zlib => read_all(ZlibDecoder::new(&mut rest)),
        Format::Raw => read_all(DeflateDecoder::new(&mut rest)),
        Format::Gzip => read_all(MultiGzDecoder::new(&mut rest)),
    };
    match output {
        Ok(output) if output.len() > MAX_BYTES => {
            Reply::unsupported(format!("decompressing to over {} MiB", MAX_BYTES >> 20))
        }
        // A job that fills its chunk is always followed by another.
        Ok(output) if rest.is_empty() => Reply {
            jobs: (output.len() / CHUNK) as u32 + 2,
            data: Data::Bytes(output),
        },
        Err(error) if error.kind() == ErrorKind::UnexpectedEof && input.len() < 16 => {
            failure("Z_BUF_ERROR", -5, "unexpected end of file", 2)
        }
        _ => Reply::unsupported("decompressing damaged data".to_owned()),
    }
}

fn has_wrong_header(input: &[u8], format: Format) -> bool {
    match (format, input.first_chunk::<2>()) {
        (Format::Zlib, Some(header)) => !u16::from_be_bytes(*header).is_multiple_of(31),
        (Format::Gzip, Some(header)) => *header != GZIP_MAGIC,
        _ => false,
    }
}

fn read_all(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut output = Vec::new();
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut output)?;
    Ok(output)
}

fn failure(code: &str, errno: i32, message: &str, jobs: u32) -> Reply {
    let data = Data::Record(vec![
        ("code", Data::text(code)),
        ("errno", Data::Number(errno.into())),
        ("message", Data::text(message)),
    ]);
    Reply { data, jobs }
}
