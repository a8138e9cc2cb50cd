//! A file system in memory. A run starts with the project's files, and what it writes ends with it.

use std::collections::{BTreeMap, BTreeSet};

use super::bytes::{low_bytes, new_byte_vector};
use super::general::next_line;
use super::threads::now;
use crate::fault::{Fault, Limit, Outcome, fail, mismatch};
use crate::heap::Container;
use crate::runtime::Runtime;
use crate::value::Value;

pub const MAX_FILE_BYTES: usize = 64 << 20;
/// What a name counts for towards that limit, beyond its letters.
const ENTRY_BYTES: usize = 100;

pub struct Files {
    /// `None` where the host has looked and found nothing.
    by_path: BTreeMap<String, Option<File>>,
    folders: BTreeSet<String>,
    /// The bytes that the run has added.
    growth: usize,
}

#[derive(Default)]
struct File {
    contents: Vec<u8>,
    /// 0 unless this run wrote it.
    modified: f64,
}

builtins! { rt;
    read_file(name) => contents(rt, name),
    read_bytes(name) => rt.heap.new_bytes(&contents(rt, name)?),
    read_file_bytes(name) => new_byte_vector(rt, contents(rt, name)?),
    read_lines(name) => {
        let (text, mut position) = (contents(rt, name)?, 0);
        rt.heap.check_room((memchr::memchr_iter(b'\n', &text).count() + text.len() / 48).saturating_mul(48))?;
        let lines = std::iter::from_fn(|| next_line(&text, &mut position));
        lines.map(|line| rt.heap.new_string(&line)).collect::<Vec<Value>>()
    },
    write_file(name, text) => replace(rt, name, rt.text(text)?.to_vec()),
    write_bytes(name, bytes) => replace(rt, name, rt.bytes(bytes)?.to_vec()),
    write_file_bytes(name, vector) => replace(rt, name, low_bytes(rt, vector)?),
    file_exists(name) => rt.files.list(&path(rt, name)?).is_some() || rt.files.find(&path(rt, name)?)?.is_some(),
    file_size(name) => rt.files.get(&path(rt, name)?)?.contents.len(),
    file_mtime(name) => rt.files.get(&path(rt, name)?)?.modified,
    list_dir(name) => match rt.files.list(&path(rt, name)?) {
        Some(names) => Ok(names.iter().map(|name| rt.heap.new_string(name.as_bytes())).collect::<Vec<Value>>()),
        None => fail(format_args!("There is no folder `{}` in this project.", path(rt, name)?)),
    },
    mkdir_p(name) => {
        let path = path(rt, name)?;
        rt.files.grow(path.len() + ENTRY_BYTES).map(|()| _ = rt.files.folders.insert(path))
    },

    file_open(name) => {
        rt.files.get(&path(rt, name)?)?;
        open(rt, name)
    },
    file_openrw(name) => {
        if rt.files.find(&path(rt, name)?)?.is_none() {
            replace(rt, name, Vec::new())?;
        }
        open(rt, name)
    },
    file_read_line(file) => {
        let (path, &mut mut position) = handle(rt, file)?;
        let line = next_line(&rt.files.get(&path)?.contents, &mut position);
        *handle(rt, file)?.1 = position;
        line.map(|line| rt.heap.new_string(&line))
    },
    file_pread(file, offset, length) => {
        let path = handle(rt, file)?.0;
        let rest = rt.files.get(&path)?.contents.get(size(rt, offset)?..).unwrap_or_default();
        new_byte_vector(rt, rest[..rest.len().min(size(rt, length)?)].to_vec())
    },
    file_pwrite(file, offset, vector) => write_at(rt, file, offset, low_bytes(rt, vector)?),
    file_pwrite_bytes(file, offset, bytes) => write_at(rt, file, offset, rt.bytes(bytes)?.to_vec()),
    file_fsync(file) => handle(rt, file).map(|_| ()),
    file_close(file) => match rt.heap.container_mut(file) {
        Some(Container::File { is_open, .. }) => *is_open = false,
        _ => return mismatch("a file", file),
    },
}

impl Files {
    pub fn new(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        let entry = |(path, contents): (String, _)| (normal(&path), Some(File { contents, modified: 0.0 }));
        Files { by_path: files.into_iter().map(entry).collect(), folders: BTreeSet::new(), growth: 0 }
    }

    pub fn supply(&mut self, path: &str, contents: Option<Vec<u8>>) -> Outcome<()> {
        self.grow(path.len() + ENTRY_BYTES)?;
        self.by_path.insert(path.to_owned(), contents.map(|contents| File { contents, modified: 0.0 }));
        Ok(())
    }

    pub fn written(&self) -> impl Iterator<Item = &str> {
        let is_written = |file: &Option<File>| file.as_ref().is_some_and(|file| file.modified > 0.0);
        self.by_path.iter().filter(move |entry| is_written(entry.1)).map(|entry| entry.0.as_str())
    }

    fn grow(&mut self, bytes: usize) -> Outcome<()> {
        self.growth = self.growth.saturating_add(bytes);
        if self.growth > MAX_FILE_BYTES { Fault::Limit(Limit::Files).into() } else { Ok(()) }
    }

    fn find(&self, path: &str) -> Outcome<Option<&File>> {
        self.by_path.get(path).map_or_else(|| Fault::Fetch(path.to_owned()).into(), |file| Ok(file.as_ref()))
    }

    fn get(&self, path: &str) -> Outcome<&File> {
        self.find(path)?.map_or_else(|| fail(format_args!("There is no file `{path}` in this project.")), Ok)
    }

    /// The names in a folder. A folder exists if something is in it or `mkdir_p` has made it.
    fn list(&self, folder: &str) -> Option<BTreeSet<String>> {
        let prefix = if matches!(folder, "" | "/") { folder.to_owned() } else { format!("{folder}/") };
        let files =
            self.by_path.range(prefix.clone()..).filter(|entry| entry.1.is_some()).map(|entry| entry.0);
        let inside = |path: &String| path.strip_prefix(&prefix)?.split('/').next().map(str::to_owned);
        let mut names: BTreeSet<_> =
            files.map_while(inside).chain(self.folders.range(prefix.clone()..).map_while(inside)).collect();
        names.remove("");
        (folder.is_empty() || !names.is_empty() || self.folders.contains(folder)).then_some(names)
    }
}

/// The path without `.`, doubled slashes, or any `..` that it can do without.
fn normal(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    [if path.starts_with('/') { "/" } else { "" }, &parts.join("/")].concat()
}

fn path(rt: &Runtime, name: Value) -> Outcome<String> {
    rt.heap.charge(100);
    Ok(normal(&String::from_utf8_lossy(rt.scan(name)?)))
}

fn contents(rt: &Runtime, name: Value) -> Outcome<Vec<u8>> {
    Ok(rt.files.get(&path(rt, name)?)?.contents.clone())
}

fn size(rt: &Runtime, number: Value) -> Outcome<usize> {
    match rt.int(number)? {
        ..0 => fail("An offset or length in a file cannot be negative."),
        size => Ok(usize::try_from(size).unwrap_or(usize::MAX)),
    }
}

fn replace(rt: &mut Runtime, name: Value, contents: Vec<u8>) -> Outcome<()> {
    let (path, size, modified) = (path(rt, name)?, contents.len(), now(rt));
    rt.heap.charge(size / 8);
    let overhead = path.len() + ENTRY_BYTES;
    match rt.files.by_path.insert(path, Some(File { contents, modified })).flatten() {
        Some(old) => rt.files.growth = rt.files.growth.saturating_sub(old.contents.len()),
        None => rt.files.grow(overhead)?,
    }
    rt.files.grow(size)
}

fn open(rt: &mut Runtime, name: Value) -> Outcome<Value> {
    Ok(rt.heap.new_container(Container::File { path: path(rt, name)?.into(), position: 0, is_open: true }))
}

fn handle(rt: &mut Runtime, file: Value) -> Outcome<(String, &mut usize)> {
    match rt.heap.container_mut(file) {
        Some(Container::File { path, position, is_open: true }) => Ok((path.to_string(), position)),
        Some(Container::File { path, .. }) => fail(format_args!("The file `{path}` has been closed.")),
        _ => mismatch("a file", file),
    }
}

fn write_at(rt: &mut Runtime, file: Value, offset: Value, bytes: Vec<u8>) -> Outcome<usize> {
    let (path, offset, modified) = (handle(rt, file)?.0, size(rt, offset)?, now(rt));
    let end = offset.saturating_add(bytes.len());
    rt.files.grow(end.saturating_sub(rt.files.get(&path)?.contents.len()))?;
    rt.heap.charge(bytes.len() / 8);
    let file = rt.files.by_path.entry(path).or_default().get_or_insert_default();
    file.contents.resize(file.contents.len().max(end), 0);
    file.contents[offset..end].copy_from_slice(&bytes);
    file.modified = modified;
    Ok(bytes.len())
}
