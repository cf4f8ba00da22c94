//! `--fix`: works out every file's final text, then writes it.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use crate::cli::run::Run;
use crate::panics;
use crate::workspace::fix::{self, Policy, Rewrite};
use crate::workspace::{Problem, write_atomically};

pub type Rewrites = BTreeMap<PathBuf, Rewrite>;

/// Leaves the fixed text in the run's buffers, and writes nothing.
pub fn plan(run: &mut Run, unsafe_fixes: bool) -> Rewrites {
    let asked = run.shared.asked.clone();
    let policy = Policy { unsafe_fixes, covers: &|path| asked.contains(path) };
    let to_fix: Vec<Option<PathBuf>> = run.for_each_home(|_, home, analyses| {
        let mut findings = analyses.iter().flat_map(|analysis| analysis.findings());
        findings.any(|finding| policy.fixes(finding).next().is_some()).then(|| home.paths[0].clone())
    });
    let mut to_fix = to_fix.into_iter().flatten().peekable();

    // One home at a time, as two may import the same file.
    let mut rewrites = Rewrites::new();
    for home in run.homes.iter().filter(|home| to_fix.next_if_eq(&home.paths[0]).is_some()) {
        let sources_of = |root: &Path, _: &[PathBuf]| Some(run.shared.sources(root));
        let Some(fixed) = panics::catch(|| fix::converge(home, &run.shared.workspace, &sources_of, &policy)) else {
            run.problems.insert(Problem::failure(&home.paths[0], panics::MESSAGE));
            continue;
        };
        home.disk.forget_contents();
        run.problems.extend(fixed.problems);
        for (path, rewrite) in fixed.files {
            run.shared.workspace.buffers.insert(path.clone(), rewrite.after.document.clone());
            match rewrites.entry(path) {
                Entry::Vacant(first) => drop(first.insert(rewrite)),
                Entry::Occupied(mut earlier) => {
                    earlier.get_mut().fixes += rewrite.fixes;
                    earlier.get_mut().after = rewrite.after;
                }
            }
        }
    }
    rewrites
}

/// Returns what was written.
pub fn apply(run: &mut Run, unsafe_fixes: bool) -> Rewrites {
    let mut rewrites = plan(run, unsafe_fixes);
    rewrites.retain(|path, Rewrite { before, after, .. }| {
        let Err(error) = write_atomically(path, Some(before.document.text()), after.document.text()) else {
            return true;
        };
        run.problems.insert(Problem::failure(path, format!("was left alone: {error}")));
        run.shared.workspace.buffers.remove(path);
        false
    });
    rewrites
}
