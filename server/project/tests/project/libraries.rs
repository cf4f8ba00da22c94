use crate::{ROOT, ask};
use kafka_config_project::libraries;
use std::path::{Path, PathBuf};

fn folders(names: &[&str]) -> Vec<PathBuf> {
    names.iter().map(|name| Path::new(ROOT).join(name)).collect()
}

#[test]
fn maven_modules_are_followed_through_cycles_but_not_for_tests() {
    let pom = |name: &str, used: &[(&str, &str)]| {
        let dependency = |(artifact, scope): &(&str, &str)| {
            format!(
                "<dependency><groupId>shop</groupId><artifactId>{artifact}</artifactId><scope>{scope}</scope></dependency>"
            )
        };
        let used: String = used.iter().map(dependency).collect();
        let parent = "<parent><groupId>shop</groupId><artifactId>root</artifactId></parent>";
        format!("<project>{parent}<artifactId>{name}</artifactId><dependencies>{used}</dependencies></project>")
    };
    let root = "<project><groupId>shop</groupId><artifactId>root</artifactId><modules><module>libs/kafka</module></modules></project>";
    let files = [
        ("app/pom.xml", &*pom("app", &[("orders", ""), ("fakes", "test"), ("released", "")])),
        ("orders/pom.xml", &pom("orders", &[("shop-kafka", "runtime")])),
        ("libs/kafka/pom.xml", &pom("shop-kafka", &[("orders", ""), ("app", "")])),
        ("fakes/pom.xml", &pom("fakes", &[])),
        ("pom.xml", root),
    ];
    assert_eq!(ask(&files, libraries), folders(&["orders", "libs/kafka"]));
}

#[test]
fn gradle_projects_are_followed_in_each_spelling() {
    let files = [
        (
            "app/build.gradle",
            "dependencies {\n api project(':orders')\n testImplementation project(':fakes')\n api platform(project(':bom'))\n}",
        ),
        ("orders/build.gradle.kts", "dependencies { implementation(projects.libs.orderEvents) }"),
        ("build.gradle", "project(':app') { dependencies { runtimeOnly project(path: ':audit') } }"),
        ("settings.gradle", ""),
    ];
    assert_eq!(ask(&files, libraries), folders(&["orders", "audit", "libs/order-events"]));
}

#[test]
fn maven_counts_the_default_profile_and_looks_in_a_folder_named_as_the_group() {
    let profile = |artifact: &str, default: bool| {
        let dependency =
            format!("<dependency><groupId>shop.common</groupId><artifactId>{artifact}</artifactId></dependency>");
        format!(
            "<profile><activation><activeByDefault>{default}</activeByDefault></activation><dependencies>{dependency}</dependencies></profile>"
        )
    };
    let profiles = profile("queue", true) + &profile("cache", false);
    let root = format!(
        "<project><groupId>shop</groupId><modules><module>common</module></modules><profiles>{profiles}</profiles></project>"
    );
    let files = [
        ("pom.xml", &*root),
        ("common/queue/pom.xml", "<project><artifactId>queue</artifactId></project>"),
        ("common/cache/pom.xml", "<project><artifactId>cache</artifactId></project>"),
    ];
    assert_eq!(ask(&files, libraries), folders(&["common/queue"]));
}
