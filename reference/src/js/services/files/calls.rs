//! The calls that the JavaScript side of `fs` makes, in either world.

use std::path::{Path, PathBuf};

use loop_litmus_data::semantics::FileJobs;

use super::chains::{Chain, Form};
use super::failure::{EISDIR, ENOENT, Failure, FileResult};
use super::system::{FileSystem, Kind, OpenFlags, Stat};
use crate::js::services::{Arguments, Data, MAX_BYTES, Reply, check_size};

/// The letters of a temporary folder's name.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

pub(super) fn perform(
    system: &mut dyn FileSystem,
    rules: FileJobs,
    cwd: &Path,
    args: Arguments<'_>,
) -> Result<Reply, String> {
    let chain = Chain {
        system,
        rules,
        jobs: 0,
    };
    let mut call = Call { chain, cwd, args };
    let data = call.dispatch().or_else(|failure| failure.into_data())?;
    let jobs = call.chain.jobs.max(1) as u32;
    Ok(Reply { data, jobs })
}

struct Call<'a> {
    chain: Chain<'a>,
    cwd: &'a Path,
    args: Arguments<'a>,
}

impl Call<'_> {
    fn dispatch(&mut self) -> FileResult<Data> {
        match self.args.name() {
            "fs.close" | "fs.fstat" | "fs.fsync" | "fs.ftruncate" | "fs.read" | "fs.write"
            | "fs.readRest" | "fs.writeAll" => self.on_descriptor(),
            "fs.mkdtemp" => self.make_temporary_folder(),
            _ => self.on_path(),
        }
    }

    fn on_path(&mut self) -> FileResult<Data> {
        let path = &self.path()?;
        let Self { chain, args, .. } = self;
        match args.name() {
            "fs.stat" => chain.system.stat(path, true).map(Stat::into_data),
            "fs.lstat" => chain.system.stat(path, false).map(Stat::into_data),
            "fs.access" => chain.system.access(path, args.integer()?).map(nothing),
            "fs.realpath" => chain.system.real_path(path).map(path_data),
            "fs.realpathByParts" => match chain.resolve_by_parts(path) {
                Ok(resolved) => Ok(path_data(resolved)),
                Err((failure, part)) => failure_at(failure, path_data(part)),
            },
            "fs.readdir" => self.read_folder(path),
            "fs.mkdir" => chain.system.make_folder(path, args.integer()?).map(nothing),
            "fs.mkdirs" => self.make_folders(path),
            "fs.rmdir" => chain.system.remove_folder(path).map(nothing),
            "fs.rm" => self.remove(path),
            "fs.unlink" => chain.system.unlink(path).map(nothing),
            "fs.rename" => {
                let to = self.path()?;
                self.chain.system.rename(path, &to).map(nothing)
            }
            "fs.copyFile" => self.copy(path),
            "fs.truncate" => chain
                .truncate(path, args.integer()?, form(args)?)
                .map(nothing),
            "fs.open" => {
                let file = chain.system.open(path, flags(args)?, args.integer()?)?;
                Ok(Data::Number(file.into()))
            }
            "fs.readFile" => {
                let bytes = chain.read_file(path, flags(args)?, form(args)?)?;
                contents(bytes, args)
            }
            "fs.writeFile" => {
                let (bytes, form) = (args.bytes()?, form(args)?);
                let opening = (flags(args)?, args.integer()?);
                chain.write_file(path, opening, &bytes, form).map(nothing)
            }
            other => Err(other.to_owned().into()),
        }
    }

    fn on_descriptor(&mut self) -> FileResult<Data> {
        let Self { chain, args, .. } = self;
        let file = args.integer()?;
        match args.name() {
            "fs.close" => chain.system.close(file).map(nothing),
            "fs.fstat" => chain.system.stat_open(file).map(Stat::into_data),
            "fs.fsync" => chain.system.stat_open(file).map(nothing),
            "fs.ftruncate" => chain.system.truncate(file, args.integer()?).map(nothing),
            "fs.read" => {
                let (length, at) = (args.integer()?, position(args)?);
                chain.system.read(file, length, at).map(Data::Bytes)
            }
            "fs.write" => {
                let bytes = args.bytes()?;
                chain.system.write(file, &bytes, position(args)?)?;
                Ok(Data::count(bytes.len()))
            }
            "fs.readRest" => contents(chain.read_rest(file, form(args)?)?, args),
            _ => {
                let bytes = args.bytes()?;
                chain.write_all(file, &bytes, form(args)?).map(nothing)
            }
        }
    }

    fn path(&mut self) -> FileResult<PathBuf> {
        match self.args.text()? {
            path if path.is_empty() => Err(ENOENT.into()),
            path => Ok(self.cwd.join(path)),
        }
    }

    /// Lists names in libuv's order, each with its mode if types were asked for.
    fn read_folder(&mut self, path: &Path) -> FileResult<Data> {
        let with_types = self.args.flag()?;
        let mut names = self.chain.system.list(path)?;
        names.sort();
        let entries = names.into_iter().map(|name| {
            if !with_types {
                return Ok(Data::Text(name));
            }
            let mode = self.chain.system.stat(&path.join(&name), false)?.mode;
            Ok(Data::List(vec![
                Data::Text(name),
                Data::Number(mode.into()),
            ]))
        });
        entries.collect::<FileResult<_>>().map(Data::List)
    }

    /// Answers with the first folder made, spelled as the program spelled it.
    fn make_folders(&mut self, path: &Path) -> FileResult<Data> {
        let (mode, is_relative) = (self.args.integer()?, self.args.flag()?);
        let Some(first) = self.chain.make_folders(path, mode)? else {
            return Ok(Data::Undefined);
        };
        let (first, cwd) = (first.to_string_lossy(), self.cwd.join(""));
        let relative = first.strip_prefix(&*cwd.to_string_lossy());
        Ok(Data::text(
            relative.filter(|_| is_relative).unwrap_or(&first),
        ))
    }

    fn make_temporary_folder(&mut self) -> FileResult<Data> {
        let mut name = self.args.text()?;
        let mut entropy = self.chain.system.entropy();
        for _ in 0..6 {
            name.push(LETTERS[(entropy % LETTERS.len() as u64) as usize].into());
            entropy /= LETTERS.len() as u64;
        }
        let path = self.cwd.join(&name);
        let shows_template = self.args.flag()?;
        match self.chain.system.make_folder(&path, 0o700) {
            Ok(()) => Ok(Data::Text(name)),
            Err(failure) if shows_template => Err(failure),
            Err(failure) => failure_at(failure, Data::Text(name)),
        }
    }

    /// `rm` first looks at the path, to apply its options.
    fn remove(&mut self, path: &Path) -> FileResult<Data> {
        let (recursive, force) = (self.args.flag()?, self.args.flag()?);
        self.chain.jobs += 1;
        match self.chain.system.stat(path, false) {
            Ok(stat) if stat.kind == Kind::Folder && !recursive => Err(EISDIR.into()),
            Err(failure) if !(force && failure.is(ENOENT)) => Err(failure.during("lstat")),
            _ => self.chain.remove(path).map(nothing),
        }
    }

    fn copy(&mut self, from: &Path) -> FileResult<Data> {
        let to = self.path()?;
        let flags = OpenFlags::parse(if self.args.flag()? { "wx" } else { "w" });
        let system = &mut *self.chain.system;
        let stat = system.stat(from, true)?;
        check_size(stat.size)?;
        let source = system.open(from, OpenFlags::parse("r"), 0)?;
        let bytes = system.read(source, MAX_BYTES, None);
        system.close(source)?;
        let bytes = bytes?;
        let copy = system.open(&to, flags, stat.mode & 0o777)?;
        let written = system.write(copy, &bytes, None);
        system.close(copy)?;
        written.map(nothing)
    }
}

fn flags(args: &mut Arguments<'_>) -> FileResult<OpenFlags> {
    Ok(OpenFlags::parse(&args.text()?))
}

fn form(args: &mut Arguments<'_>) -> FileResult<Form> {
    Ok(match args.flag()? {
        true => Form::Promise,
        false => Form::Callback,
    })
}

/// A negative position means the descriptor's own.
fn position(args: &mut Arguments<'_>) -> FileResult<Option<u64>> {
    Ok(u64::try_from(args.integer::<i64>()?).ok())
}

/// A file's contents, as text if that was asked for.
fn contents(bytes: Vec<u8>, args: &mut Arguments<'_>) -> FileResult<Data> {
    Ok(match args.flag()? {
        true => Data::text(String::from_utf8_lossy(&bytes)),
        false => Data::Bytes(bytes),
    })
}

/// An error about another path than the one that the program gave.
fn failure_at(failure: Failure, path: Data) -> FileResult<Data> {
    let mut error = failure.into_data()?;
    if let Data::Record(fields) = &mut error {
        fields.push(("path", path));
    }
    Ok(error)
}

fn path_data(path: PathBuf) -> Data {
    Data::text(path.to_string_lossy())
}

fn nothing<T>(_: T) -> Data {
    Data::Undefined
}
