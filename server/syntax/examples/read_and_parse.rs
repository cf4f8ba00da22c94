//! The benchmark's baseline for `check`: reads every file under a folder and parses the configuration files,
//! on every core.

use std::path::Path;
use std::sync::Mutex;
use std::{env, fs, hint, io, thread};

use kafka_config_syntax::{Document, Syntax};

fn main() -> io::Result<()> {
    let root = env::args_os().nth(1).unwrap_or_else(|| ".".into());
    let queue = Mutex::new(fs::read_dir(root)?);
    let next = || queue.lock().expect("no thread panics").next();
    let work = || -> io::Result<usize> { std::iter::from_fn(next).map(|entry| visit(&entry?)).sum() };

    let cores = thread::available_parallelism()?.get();
    let parsed = thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().expect("no thread panics")).sum::<io::Result<usize>>()
    })?;
    println!("{parsed} parsed");
    Ok(())
}

/// Returns how many files it parsed.
fn visit(entry: &fs::DirEntry) -> io::Result<usize> {
    let path = entry.path();
    if entry.file_type()?.is_dir() {
        return fs::read_dir(path)?.map(|child| visit(&child?)).sum();
    }
    let Some(syntax) = syntax_of(&path) else {
        hint::black_box(fs::read(path)?);
        return Ok(0);
    };
    hint::black_box(Document::parse(syntax, fs::read_to_string(path)?));
    Ok(1)
}

fn syntax_of(path: &Path) -> Option<Syntax> {
    match path.extension()?.to_str()? {
        "properties" => Some(Syntax::Properties),
        "yml" => Some(Syntax::Yaml),
        _ => None,
    }
}
