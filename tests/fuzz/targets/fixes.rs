//! Any file is analysed, answers the editor's questions, and takes each of its fixes without breaking.
#![no_main]

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kafka_config_analysis::{Analysis, Context, Files, Fix, Location, analyze, units};
use kafka_config_fuzz::{parts, syntax_of};
use kafka_config_syntax::{Document, Span, Syntax, apply};

const FOLDER: &str = "/repo/src/main/resources";

struct Folder(BTreeMap<PathBuf, Arc<Document>>);

impl Files for Folder {
    fn document(&self, path: &Path) -> Option<Arc<Document>> {
        self.0.get(path).cloned()
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.0.keys().filter(|path| path.parent() == Some(folder)).cloned().collect()
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let folder = Folder(parts(input).zip(["application", "application-prod"]).map(file).collect());
    let context = Context { code: Some(Arc::default()), ..Context::default() };
    // Any change to the input moves the caret.
    let caret: usize = input.iter().map(|&byte| usize::from(byte)).sum();
    for unit in units(&folder.list(Path::new(FOLDER)), &folder) {
        let paths: Vec<_> = unit.paths().cloned().collect();
        let analysis = analyze(unit, &context);
        check_findings(&analysis);
        paths.iter().for_each(|path| ask_at(&analysis, path, caret));
        analysis.clients();
        analysis.tally();
    }
});

fn file((bytes, stem): (&[u8], &str)) -> (PathBuf, Arc<Document>) {
    let text = String::from_utf8_lossy(bytes).into_owned();
    let syntax = syntax_of(&text);
    let name = match syntax {
        Syntax::Yaml => format!("{stem}.yml"),
        Syntax::Properties if text.contains("kafka.") || text.contains("mp.") => format!("{stem}.properties"),
        Syntax::Properties => "consumer.properties".to_owned(),
    };
    (Path::new(FOLDER).join(name), Arc::new(Document::parse(syntax, text)))
}

fn check_findings(analysis: &Analysis) {
    for finding in analysis.findings() {
        let related = finding.related.iter().map(|(location, _)| location);
        related.chain([&finding.location]).for_each(|location| check_location(analysis, location));
        finding.fixes.iter().chain(&analysis.suppression(finding)).for_each(|fix| check_fix(analysis, fix));
    }
}

fn ask_at(analysis: &Analysis, path: &Arc<Path>, caret: usize) {
    let text = analysis.document(path).expect("the unit has this file").text();
    let caret = text.floor_char_boundary(caret % (text.len() + 1));
    analysis.hover(path, caret);
    analysis.completions(path, caret);
    analysis.hints(path);
    let secrets = analysis.secrets(path).into_iter().map(|span| Location { path: path.clone(), span });
    secrets.chain(analysis.definition(path, caret)).for_each(|location| check_location(analysis, &location));
    analysis.actions(path, Span::new(caret, caret)).iter().for_each(|fix| check_fix(analysis, fix));
}

fn check_location(analysis: &Analysis, Location { path, span }: &Location) {
    let written = analysis.document(path).and_then(|document| document.text().get(span.start..span.end));
    assert!(written.is_some(), "{span:?} is not in {path:?}");
}

fn check_fix(analysis: &Analysis, fix: &Fix) {
    for file in analysis.edits(fix).unwrap_or_default() {
        let before = analysis.document(&file.path).expect("a fix edits its own unit");
        let after = Document::parse(before.syntax(), apply(before.text(), &file.edits));
        assert!(after.errors().len() <= before.errors().len(), "{:?} gave {:?}", fix.title, after.text());
    }
}
