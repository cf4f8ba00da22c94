use crate::build;

const BOOT: &str = "org.springframework.boot";

/// `group:artifact[:version[:scope]]` as XML.
fn element(name: &str, coordinates: &str) -> String {
    let parts = ["groupId", "artifactId", "version", "scope"].into_iter().zip(coordinates.split(':'));
    let parts: String = parts.map(|(tag, text)| format!("<{tag}>{text}</{tag}>")).collect();
    format!("<{name}>{parts}</{name}>")
}

fn uses(list: &[&str]) -> String {
    format!(
        "<dependencies>{}</dependencies>",
        list.iter().map(|entry| element("dependency", entry)).collect::<String>()
    )
}

fn manages(list: &[&str]) -> String {
    format!("<dependencyManagement>{}</dependencyManagement>", uses(list))
}

fn boot_parent(version: &str) -> String {
    element("parent", &format!("{BOOT}:spring-boot-starter-parent:{version}"))
}

fn boot_bom(version: &str) -> String {
    manages(&[&format!("{BOOT}:spring-boot-dependencies:{version}:import")])
}

fn property(name: &str, value: &str) -> String {
    format!("<properties><{name}>{value}</{name}></properties>")
}

fn pom(artifact: &str, parts: &[String]) -> String {
    format!(
        "\u{feff}<?xml version=\"1.0\"?>\r\n<project xmlns=\"x\"><artifactId>{artifact}</artifactId>{}</project>",
        parts.concat()
    )
}

fn alone(parts: &[String]) -> String {
    build(&[("pom.xml", &pom("app", parts))])
}

#[test]
fn kafka_version_property_counts_under_boots_parent_but_not_under_its_bom() {
    let kafka = property("kafka.version", "3.9.0");
    assert_eq!(alone(&[boot_parent("3.2.5"), kafka.clone()]), "Spring, boot 3.2 in pom.xml, kafka 3.9 in pom.xml");
    assert_eq!(alone(&[boot_bom("2.3.1.RELEASE"), kafka]), "Spring, boot 2.3 in pom.xml");
}

#[test]
fn a_parent_beats_an_import() {
    assert_eq!(alone(&[boot_parent("3.2.5"), boot_bom("2.7.1")]), "Spring, boot 3.2 in pom.xml");
}

#[test]
fn a_child_overrides_the_property_that_its_parent_uses() {
    let root = pom("root", &[property("boot", "2.7.1"), boot_bom("${boot}")]);
    let parent = element("parent", "shop:root:1");
    assert_eq!(
        build(&[("a/b/pom.xml", &pom("b", std::slice::from_ref(&parent))), ("pom.xml", &root)]),
        "Spring, boot 2.7 in pom.xml"
    );
    let child = pom("a", &[parent, property("boot", "3.4.0")]);
    assert_eq!(build(&[("a/pom.xml", &child), ("pom.xml", &root)]), "Spring, boot 3.4 in a/pom.xml");
}

#[test]
fn a_pom_above_that_is_not_the_parent_says_nothing() {
    let root = pom("root", &[boot_parent("3.2.5"), "<version>2</version>".into()]);
    for parent in ["shop:other:2", "shop:root:1"] {
        assert_eq!(build(&[("a/pom.xml", &pom("a", &[element("parent", parent)])), ("pom.xml", &root)]), "");
    }
}

#[test]
fn finds_parents_by_relative_path_and_boms_beside_the_module() {
    let child =
        pom("a", &["<parent><artifactId>base</artifactId><relativePath>../poms/x.xml</relativePath></parent>".into()]);
    let base = pom("base", &[manages(&["shop:bom:${revision}:import"])]);
    let files = [("a/pom.xml", &*child), ("poms/x.xml", &base), ("bom/pom.xml", &pom("bom", &[boot_bom("3.5.0")]))];
    assert_eq!(build(&files), "Spring, boot 3.5 in bom/pom.xml");
}

#[test]
fn a_dependency_beats_management_unless_it_is_for_tests() {
    let managed = manages(&["org.apache.kafka:kafka-clients:3.1.0"]);
    assert_eq!(alone(&[managed.clone(), uses(&["org.apache.kafka:kafka-clients:3.8.0"])]), "kafka 3.8 in pom.xml");
    assert_eq!(alone(&[managed, uses(&["org.apache.kafka:kafka-clients:3.8.0:test"])]), "kafka 3.1 in pom.xml");
}

#[test]
fn reads_only_versions_that_are_certain() {
    for (version, expected) in
        [("7.5.1-ccs", "kafka 3.5 in pom.xml"), ("[3.0,)", "kafka unreadable"), ("${elsewhere}", "kafka unreadable")]
    {
        assert_eq!(alone(&[uses(&[&format!("org.apache.kafka:kafka-clients:{version}")])]), expected);
    }
    let profile = format!(
        "<profiles><profile><activation><jdk>17</jdk></activation>{}</profile></profiles>",
        property("boot", "3.1.0")
    );
    assert_eq!(alone(&[property("boot", "2.7.1"), boot_bom("${boot}"), profile]), "");
    assert_eq!(alone(&[property("boot", "${boot}"), boot_bom("${boot}")]), "");
    assert_eq!(alone(&[format!("<!-- {} -->", boot_parent("3.2.5"))]), "");
}

#[test]
fn streams_brings_its_client_only_without_a_framework() {
    let streams = uses(&["org.apache.kafka:kafka-streams:3.7.0"]);
    assert_eq!(alone(std::slice::from_ref(&streams)), "kafka 3.7 in pom.xml");
    assert_eq!(alone(&[boot_parent("3.2.5"), streams]), "Spring, boot 3.2 in pom.xml");
}

#[test]
fn names_frameworks_and_binders() {
    assert_eq!(alone(&[uses(&["io.quarkus:quarkus-messaging-kafka"])]), "Quarkus");
    assert_eq!(alone(&[element("parent", "io.micronaut.platform:micronaut-parent:4.4.0")]), "Micronaut");
    let binders =
        ["starter-stream-rabbit", "stream-binder-kafka-streams", "stream-binder-test", "stream-binder-kafka:4:test"];
    let binders = binders.map(|name| format!("org.springframework.cloud:spring-cloud-{name}"));
    assert_eq!(alone(&[uses(&binders.each_ref().map(String::as_str))]), "Spring, kafka-streams, rabbit");
}
