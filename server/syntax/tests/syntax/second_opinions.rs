//! Agreement with other parsers on generated files.

use granit_parser::{Event, Parser};
use java_properties::PropertiesIter;
use proptest::collection::vec;
use proptest::sample::select;

use crate::texts::{for_all, sound_yaml};
use crate::{properties, yaml};

#[test]
fn properties_agree_with_java_properties() {
    // Left out, as that crate differs from Java there: a backslash that starts a line or ends the file.
    let pieces = &[
        "a", "b", "é", " ", "\t", "=", ":", "#", "!", "\n", "\r\n", "\\\\", "\\ ", "\\=", "\\n", "\\u0041", "c\\\n  d",
        "e\\\r\nf",
    ][..];
    for_all(vec(select(pieces), 0..20), |pieces| {
        let text = pieces.concat();
        let mut theirs = Vec::new();
        let mut reader = PropertiesIter::new_with_encoding(text.as_bytes(), encoding_rs::UTF_8);
        reader.read_into(|key, value| theirs.push((key, value))).unwrap();
        let document = properties(&text);
        let ours =
            document.entries().iter().map(|entry| (entry.path.to_string(), entry.scalar().unwrap().text.to_string()));
        let has_key = |(key, _): &(String, String)| !key.is_empty();
        theirs.retain(has_key);
        assert_eq!(ours.filter(has_key).collect::<Vec<_>>(), theirs);
    });
}

#[test]
fn yaml_structure_agrees_with_granit() {
    for_all(sound_yaml(), |text| {
        let (mut theirs, mut depth) = (Vec::new(), 0);
        for event in Parser::new_from_str(&text) {
            match event.unwrap().0 {
                Event::MappingStart { .. } | Event::SequenceStart { .. } => depth += 1,
                Event::MappingEnd { .. } | Event::SequenceEnd { .. } => depth -= 1,
                Event::Scalar { value, .. } => theirs.push((depth, value.into_owned())),
                _ => {}
            }
        }
        let document = yaml(&text);
        let mut ours = Vec::new();
        for entry in document.entries() {
            let depth = std::iter::successors(Some(entry), |entry| Some(&document.entries()[entry.parent?])).count();
            let key = Some(&text[entry.key.start..entry.key.end]).filter(|key| !key.is_empty());
            let scalars = key.into_iter().chain(entry.scalar().map(|scalar| &*scalar.text));
            ours.extend(scalars.map(|scalar| (depth, scalar.to_owned())));
        }
        assert_eq!(document.errors(), []);
        assert_eq!(ours, theirs);
    });
}
