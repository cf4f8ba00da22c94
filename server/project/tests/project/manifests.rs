use kafka_config_project::{is_manifest, names_librdkafka};
use std::path::Path;

#[test]
fn a_wrapper_of_librdkafka_is_told_from_other_clients() {
    for (name, text, expected) in [
        ("go.mod", "require github.com/confluentinc/confluent-kafka-go/v2 v2.3.0", true),
        ("go.mod", "require github.com/IBM/sarama v1.43.0", false),
        ("requirements-dev.txt", "confluent_kafka==2.3.0", true),
        ("requirements.txt", "# confluent-kafka\r\nkafka-python", false),
        ("Shop.csproj", r#"<PackageReference Include="Confluent.Kafka" />"#, true),
        ("package.json", r#"{"dependencies": {"node-rdkafka": "3"}}"#, true),
        ("notes.txt", "rdkafka", false),
    ] {
        assert_eq!(is_manifest(Path::new(name)) && names_librdkafka(text), expected, "{name}: {text}");
    }
}
