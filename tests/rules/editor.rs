//! Hover, completion, hints, definition and actions, at the caret of each case in `tests/fixtures/editor`.

use crate::case::{self, Case};
use kafka_config_syntax::Span;

const CARET: &str = "$0";

/// What each feature answers, as text.
fn answers(case: &Case) -> Vec<(&'static str, String)> {
    let marked = case.project();
    let (path, offset) = marked.files.iter().find_map(|(path, text)| Some((path, text.find(CARET)?))).unwrap();
    let project = marked.clone().retyped(|text| text.replace(CARET, ""));
    let analysis = project.analyses().into_iter().find(|analysis| analysis.document(path).is_some()).unwrap();
    let text = &project.files[path];
    let completed = analysis.completions(path, offset).into_iter().map(|completion| {
        let line_start = text[..completion.span.start].rfind('\n').map_or(0, |end| end + 1);
        let rest = text[completion.span.end..].lines().next().unwrap_or_default();
        format!("|{}{}{rest}|", text[line_start..completion.span.start].trim_start(), completion.insert)
    });
    let defined = analysis.definition(path, offset).into_iter().map(|location| {
        let line = analysis.document(&location.path).map_or(0, |document| document.line_of(location.span.start));
        format!("{}:{line}", location.path.file_name().unwrap().display())
    });
    let actions = analysis.actions(path, Span::new(offset, offset));
    let acted = actions.iter().map(|fix| project.edited(&analysis.edits(fix).unwrap()));
    let masked = analysis.secrets(path).into_iter().map(|span| text[span.start..span.end].to_owned());
    vec![
        ("hover", analysis.hover(path, offset).map(|hover| hover.markdown).unwrap_or_default()),
        ("completion", completed.collect::<Vec<_>>().join("\n")),
        ("hint", analysis.hints(path).into_iter().map(|hint| hint.label).collect::<Vec<_>>().join("\n")),
        ("definition", defined.collect::<Vec<_>>().join(" ")),
        (
            "action",
            acted
                .inspect(|after| assert_eq!(after.findings().len(), project.findings().len()))
                .flat_map(|after| after.files.into_values())
                .collect(),
        ),
        ("secret", masked.collect::<Vec<_>>().join("\n")),
    ]
}

#[test]
fn each_feature_answers_as_its_cases_say() {
    case::check_all("editor", |case| {
        let (mut faults, mut checked) = (Vec::new(), 0);
        for (feature, answer) in answers(case) {
            for line in case.lines(feature) {
                let is_met = match line.strip_prefix("not ") {
                    _ if line == "nothing" => answer.is_empty(),
                    Some(text) => !answer.is_empty() && !answer.contains(text),
                    None => answer.contains(&line.replace("\\n", "\n")),
                };
                checked += 1;
                faults.extend(
                    (!is_met).then(|| {
                        format!("{feature} {line}, but it is:\n{}", &answer[..answer.floor_char_boundary(1500)])
                    }),
                );
            }
        }
        assert!(checked > 0, "{} checks nothing", case.name);
        faults
    });
}

#[test]
fn no_caret_position_causes_a_panic_or_leaves_the_text() {
    for case in case::read("editor") {
        let project = case.project().retyped(|text| text.replace(CARET, ""));
        for analysis in project.analyses() {
            for (path, text) in project.files.iter().filter(|(path, _)| analysis.document(path).is_some()) {
                for (offset, _) in text.char_indices().step_by(3) {
                    let hovered = analysis.hover(path, offset).map(|hover| hover.span);
                    let completed = analysis.completions(path, offset).into_iter().map(|completion| completion.span);
                    assert!(
                        completed.chain(hovered).all(|span| span.touches(offset) && span.end <= text.len()),
                        "{} at {offset}",
                        case.name
                    );
                    analysis.definition(path, offset);
                }
            }
        }
    }
}
