//! Makes the planned declarations in memory, checks that they win, and only then saves them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use kafka_config_analysis::Location;
use kafka_config_syntax::{Change, Document, apply};

use super::plan::{Step, Target, p99_of};
use super::settings_edit;
use crate::cli::run::Run;
use crate::cli::terminal::{self, relative, safe};
use crate::consumers::{self, Consumer, place};
use crate::workspace::{Home, layout, text, write_atomically};

struct Draft {
    /// None for a new file.
    before: Option<String>,
    document: Document,
}

#[derive(Default)]
struct Drafts(BTreeMap<PathBuf, Draft>);

pub fn scanned_folders(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let here = std::env::current_dir()?;
    Ok(if paths.is_empty() {
        vec![here]
    } else {
        paths.iter().map(|path| layout::normalize(&here.join(path))).collect()
    })
}

pub fn write(plan: &[Step], consumers: &[Consumer], run: &mut Run) -> Result<()> {
    // Worded first, while the places still match the files.
    let outcomes: String = plan.iter().map(|step| safe(&outcome(step, consumers)) + "\n").collect();
    let changes: Vec<&Step> = plan.iter().filter(|step| step.kept_because.is_none()).collect();
    if !changes.is_empty() {
        let checked =
            draft(&changes, consumers).and_then(|drafts| verify(&drafts, &changes, consumers, run).map(|()| drafts));
        for (path, Draft { before, document }) in checked.context("nothing was written")?.0 {
            write_atomically(&path, before.as_deref(), document.text())
                .with_context(|| format!("cannot write {}", relative(&path)))?;
        }
    }
    terminal::print(&format!("\n{outcomes}"))
}

fn draft(changes: &[&Step], consumers: &[Consumer]) -> Result<Drafts> {
    let mut drafts = Drafts::default();
    let mut rewrites: Vec<(&Location, &Step)> = Vec::new();
    let mut additions: Vec<&Step> = Vec::new();
    for step in changes {
        match &step.target {
            Target::Existing(location) => rewrites.push((location, step)),
            Target::TopLevel | Target::Override => additions.push(step),
        }
    }
    // From the end of each file, so that no edit moves a place that is still to come.
    rewrites.sort_by_key(|(location, _)| std::cmp::Reverse(location.span));
    for (location, step) in rewrites {
        drafts.change(&location.path, |document| settings_edit::rewrite(document, location.span, step.p99))?;
    }
    for step in additions {
        let consumer = &consumers[step.consumers[0]];
        drafts.change(&consumer.settings_file, |document| match step.target {
            Target::TopLevel => Change::Set { section: 0, path: vec!["p99".to_owned()], value: step.p99.to_string() },
            _ => settings_edit::add_override(document, consumer, step.p99),
        })?;
    }
    Ok(drafts)
}

impl Drafts {
    fn change(&mut self, path: &Path, change: impl FnOnce(&Document) -> Change) -> Result<()> {
        if !self.0.contains_key(path) {
            self.0.insert(path.to_owned(), open(path).with_context(|| relative(path))?);
        }
        let document = &mut self.0.get_mut(path).expect("it was just opened").document;
        let edits =
            document.render(&[change(document)]).map_err(|refusal| anyhow!("{}: {}", relative(path), refusal.0))?;
        *document = Document::parse(document.syntax(), apply(document.text(), &edits));
        Ok(())
    }
}

fn open(path: &Path) -> Result<Draft> {
    let before = path.exists().then(|| text::read(path)).transpose()?;
    if let Some(loss) = before.as_ref().and_then(|text| text.loss) {
        bail!(loss);
    }
    let before = before.map(|text| text.content);
    Ok(Draft { document: Document::parse(text::syntax_of(path), before.clone().unwrap_or_default()), before })
}

/// Judges the project again with the drafts: each P99 must reach its consumers, and no others.
fn verify(drafts: &Drafts, changes: &[&Step], before: &[Consumer], run: &mut Run) -> Result<()> {
    let workspace = &mut run.shared.workspace;
    workspace.buffers.extend(drafts.0.iter().map(|(path, draft)| (path.clone(), Arc::new(draft.document.clone()))));
    for home in &mut run.homes {
        let mut fresh = Home::new(home.paths.clone(), workspace);
        fresh.disk.named.clone_from(&home.disk.named);
        if let Some(file) = fresh.settings_for(&fresh.paths[0], workspace).filter(|file| !file.mistakes.is_empty()) {
            bail!(
                "{} is laid out in a way that cannot be added to. {}",
                relative(&file.path),
                by_hand(changes[0], before)
            );
        }
        *home = fresh;
    }
    let after = consumers::find(run);
    let rates = |consumer: &Consumer| -> Vec<_> {
        let with_budget = consumer.variants.iter().filter(|variant| variant.budget.is_some());
        with_budget.map(|variant| p99_of(variant).map(|(p99, _)| *p99)).collect()
    };
    for (index, consumer) in before.iter().enumerate() {
        let now = after.get(index).map(rates).unwrap_or_default();
        let mut own = changes.iter().filter(|step| step.consumers.contains(&index)).peekable();
        if own.peek().is_none() && now != rates(consumer) {
            bail!("the new P99 would also reach {}. {}", consumer.describe(), by_hand(changes[0], before));
        }
        if let Some(step) = own.find(|step| !now.contains(&Some(step.p99))) {
            bail!("the new P99 would not reach {}. {}", consumer.describe(), by_hand(step, before));
        }
    }
    Ok(())
}

fn by_hand(step: &Step, consumers: &[Consumer]) -> String {
    let place = place(&consumers[step.consumers[0]].first().location);
    format!("Write `# kafka-config: p99={}` above {place}, and --write will keep it up to date", step.p99)
}

fn outcome(step: &Step, consumers: &[Consumer]) -> String {
    let Step { p99, .. } = step;
    let names: Vec<String> = step.consumers.iter().map(|index| consumers[*index].describe()).collect();
    let names = names.join(" and ");
    let place = match &step.target {
        Target::Existing(location) => place(location),
        Target::TopLevel | Target::Override => relative(&consumers[step.consumers[0]].settings_file),
    };
    match (step.was, step.kept_because) {
        (Some(was), Some(reason)) => format!("Kept p99={was} in {place} for {names}: {reason}."),
        (Some(was), None) => format!("Wrote p99={p99} (was {was}) to {place} for {names}."),
        (None, _) => format!("Wrote p99={p99} to {place} for {names}."),
    }
}
