//! The editor's settings.

use kafka_config_analysis::{SETTINGS, Source};
use serde_json::Value;

use crate::workspace::Choices;

pub const SECTION: &str = "kafkaConfig";

/// The sound settings, and a message for each bad one. Members that are the client's own are passed over.
pub fn read(options: &Value) -> (Choices, Vec<String>) {
    let mut choices = Choices::default();
    let mut mistakes = Vec::new();
    for name in SETTINGS.iter().map(|setting| setting.name).chain(["profiles"]) {
        let member = camel_case(name);
        let result = text_of(&options[&member]).and_then(|value| match name {
            _ if value.is_empty() => Ok(()),
            "profiles" => {
                choices.profiles = Choices::profile_names([value.as_str()].into_iter());
                Ok(())
            }
            _ => choices.settings.set(name, &value, Source::Editor),
        });
        mistakes.extend(result.err().map(|message| format!("The setting {SECTION}.{member} is not used: {message}")));
    }
    (choices, mistakes)
}

/// Empty for a setting that is unset.
fn text_of(value: &Value) -> Result<String, String> {
    match value {
        Value::Null => Ok(String::new()),
        Value::String(text) => Ok(text.trim().to_owned()),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        Value::Array(items) => Ok(items.iter().map(text_of).collect::<Result<Vec<_>, _>>()?.join(",")),
        // Lua cannot tell an empty list from an empty object.
        Value::Object(members) if members.is_empty() => Ok(String::new()),
        Value::Object(_) => Err("it must be a value or a list, not an object".to_owned()),
    }
}

fn camel_case(name: &str) -> String {
    let capitalized = |word: &str| word[..1].to_uppercase() + &word[1..];
    let mut words = name.split('-');
    words.next().into_iter().map(str::to_owned).chain(words.map(capitalized)).collect()
}
