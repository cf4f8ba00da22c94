//! The lines in which two texts differ.

use similar::algorithms::{Capture, Replace, myers};
use similar::{DiffOp, DiffTag, DiffableStr};

/// `TextDiff` would link every algorithm that the crate has, and the server's resident memory would grow with them.
pub fn changed_lines(before: &str, after: &str) -> Vec<DiffOp> {
    let (old, new) = (before.tokenize_lines(), after.tokenize_lines());
    let mut hook = Replace::new(Capture::new());
    let Ok(()) = myers::diff_deadline_raw(&mut hook, &old, 0..old.len(), &new, 0..new.len(), None);
    hook.into_inner().into_ops().into_iter().filter(|operation| operation.tag() != DiffTag::Equal).collect()
}
