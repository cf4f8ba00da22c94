//! Code actions.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use kafka_config_analysis::{FileEdit, Finding, Fix, FixKind};
use kafka_config_syntax::{Span, TextEdit};
use tower_lsp_server::ls_types::*;

use super::features::Subject;
use crate::workspace::fix::{self, Policy, Rewrite};
use crate::workspace::{Lines, changed_lines};

pub fn code_actions(subject: &Subject, range: Range, only: Option<&[CodeActionKind]>) -> Vec<CodeActionOrCommand> {
    let asked_for = |kind: CodeActionKind| {
        only.map(|only| {
            only.iter().any(|asked| format!("{}.", kind.as_str()).starts_with(&format!("{}.", asked.as_str())))
        })
    };
    let mut actions = Vec::new();
    if asked_for(CodeActionKind::QUICKFIX).unwrap_or(true) {
        actions.extend(quick_fixes(subject, range));
    }
    // Editors ask for the rest at every move of the cursor, and this one takes many analyses.
    if asked_for(CodeActionKind::SOURCE_FIX_ALL).unwrap_or(false) {
        actions.extend(fix_all(subject));
    }
    actions.into_iter().map(CodeActionOrCommand::CodeAction).collect()
}

/// For the findings on the lines of `range`: their fixes, then other actions, then ways to suppress them.
fn quick_fixes(subject: &Subject, range: Range) -> Vec<CodeAction> {
    let Subject { analysis, path, buffer, .. } = *subject;
    let span = subject.span(range);
    let lines = buffer.lines.whole_lines(span);
    let is_here = |Finding { location, .. }: &&Finding| {
        *location.path == *path && location.span.start <= lines.end && lines.start <= location.span.end
    };
    let mut findings: Vec<&Finding> = analysis.findings().iter().filter(is_here).collect();
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));

    let mut actions = Vec::new();
    for finding in &findings {
        let mut has_preferred = false;
        for fix in &finding.fixes {
            let Some(mut action) = quick_fix(subject, fix, Some(finding)) else { continue };
            if !has_preferred && action.edit.is_some() && !matches!(fix.kind, FixKind::Manual) {
                action.is_preferred = Some(true);
                has_preferred = true;
            }
            actions.push(action);
        }
    }
    actions.extend(analysis.actions(path, span).iter().filter_map(|fix| quick_fix(subject, fix, None)));
    actions.extend(
        findings.iter().filter_map(|finding| quick_fix(subject, &analysis.suppression(finding)?, Some(finding))),
    );

    let mut seen = HashSet::new();
    actions.retain(|action| seen.insert((action.title.clone(), serde_json::to_string(&action.edit).ok())));
    actions
}

fn quick_fix(subject: &Subject, fix: &Fix, finding: Option<&Finding>) -> Option<CodeAction> {
    let (edit, disabled) = match subject.analysis.edits(fix) {
        Ok(edits) => (Some(subject.convert.workspace_edit(edits)), None),
        Err(refusal) if subject.convert.state.client.show_disabled_actions => {
            (None, Some(CodeActionDisabled { reason: refusal.0 }))
        }
        Err(_) => return None,
    };
    Some(CodeAction {
        title: fix.title.clone(),
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: finding.map(|finding| vec![subject.convert.diagnostic(finding)]),
        edit,
        disabled,
        ..Default::default()
    })
}

/// Editors run this on saving, so it makes only safe fixes, and only in this file.
fn fix_all(subject: &Subject) -> Option<CodeAction> {
    let Subject { path, convert, .. } = *subject;
    let policy = Policy { unsafe_fixes: false, covers: &|other| other == path };
    let sources_of = |root: &Path, modules: &[PathBuf]| convert.state.indexer.sources(root, modules);
    let mut fixed = fix::converge(convert.home, &convert.state.workspace, &sources_of, &policy);
    let Rewrite { before, after, .. } = fixed.files.remove(path)?;
    let edits = edits_between(before.document.text(), after.document.text());
    Some(CodeAction {
        title: "Apply all safe Kafka configuration fixes".to_owned(),
        kind: Some(CodeActionKind::SOURCE_FIX_ALL),
        edit: Some(convert.workspace_edit(vec![FileEdit { path: path.into(), edits }])),
        ..Default::default()
    })
}

fn edits_between(before: &str, after: &str) -> Vec<TextEdit> {
    let (old, new) = (Lines::of_buffer(before), Lines::of_buffer(after));
    let bytes = |lines: &Lines, range: std::ops::Range<usize>| {
        lines.line_span(range.start).start..lines.line_span(range.end).start
    };
    let changes = changed_lines(before, after).into_iter().map(|operation| {
        let replaced = bytes(&old, operation.old_range());
        TextEdit {
            span: Span::new(replaced.start, replaced.end),
            text: after[bytes(&new, operation.new_range())].to_owned(),
        }
    });
    changes.collect()
}
