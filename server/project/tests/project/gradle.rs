use crate::build;

const BOOT: &str = "plugins {\n id 'org.springframework.boot' version '3.2.5'\n}\n";
const MANAGED: &str = "apply plugin: 'io.spring.dependency-management'\n";

fn groovy(script: &str) -> String {
    build(&[("build.gradle", script)]).replace(" in build.gradle", "")
}

fn kotlin(script: &str) -> String {
    build(&[("build.gradle.kts", script)]).replace(" in build.gradle.kts", "")
}

#[test]
fn reads_boot_in_each_spelling() {
    for script in [
        BOOT,
        "buildscript {\r ext { v = '3.2.5' }\r dependencies { classpath \"org.springframework.boot:spring-boot-gradle-plugin:$v\" } }\rapply plugin: 'org.springframework.boot'",
        "def v = '3.2.5'; dependencies { implementation platform('org.springframework.boot:spring-boot-dependencies:' + v) }",
        "ext.versions = [boot: '3.2.5']\ndependencyManagement { imports { mavenBom \"org.springframework.boot:spring-boot-dependencies:${versions.boot}\" } }",
        "dependencies { api group: 'org.springframework.boot',\n name: 'spring-boot-starter', version: '3.2.5' }",
    ] {
        assert_eq!(groovy(script).trim_start_matches("Spring, "), "boot 3.2", "{script}");
    }
    for script in [
        "plugins { val v = \"3.2.5\"\n id(\"org.springframework.boot\") version v }",
        "plugins { id(\"org.springframework.boot\").version(\"3.2.5\") }",
        "val v: String by extra(\"3.2.5\")\ndependencies { api(\"org.springframework.boot:spring-boot-starter:$v\") }",
        "extra[\"v\"] = \"3.2.5\"\ndependencies { api(\"org.springframework.boot:spring-boot-starter:${property(\"v\")}\") }",
    ] {
        assert_eq!(kotlin(script), "Spring, boot 3.2", "{script}");
    }
}

#[test]
fn the_management_plugin_decides_which_kafka_wins() {
    let older = "dependencies { implementation 'org.apache.kafka:kafka-clients:3.0.0' }";
    assert_eq!(groovy(&[BOOT, MANAGED, older].concat()), "Spring, boot 3.2, kafka 3.0");
    assert_eq!(groovy(&[BOOT, older].concat()), "Spring, boot 3.2");
    let property = "ext['kafka.version'] = '3.9.0'";
    assert_eq!(groovy(&[BOOT, MANAGED, property].concat()), "Spring, boot 3.2, kafka 3.9");
    assert_eq!(groovy(&[BOOT, property].concat()), "Spring, boot 3.2");
    for forced in [
        "configurations.all { resolutionStrategy.force 'org.apache.kafka:kafka-clients:3.0.0' }",
        "configurations.all { resolutionStrategy { force('org.apache.kafka:kafka-clients:3.0.0') } }",
        "dependencies { api('org.apache.kafka:kafka-clients') { version { strictly '3.0.0' } } }",
    ] {
        assert_eq!(groovy(&[BOOT, forced].concat()), "Spring, boot 3.2, kafka 3.0", "{forced}");
    }
}

#[test]
fn says_nothing_when_unsure() {
    let uses = "\ndependencies { api \"org.apache.kafka:kafka-clients:$v\" }";
    for variable in [
        "",
        "def v = '3.+'",
        "def v = ci ? '3.1.0' : '3.9.0'",
        "def v = '3.1.0'\nif (ci) { v = '3.9.0' }",
        "def v = '3.1.0'\nif (ci) v = '3.9.0'",
    ] {
        assert_eq!(groovy(&[variable, uses].concat()), "kafka unreadable", "{variable}");
    }
    assert_eq!(groovy("dependencies { testImplementation 'org.apache.kafka:kafka-clients:3.0.0' }"), "");
    assert_eq!(groovy(&format!("/* {BOOT} */")), "");
}

#[test]
fn a_root_lends_its_plugin_version_to_modules_that_use_boot() {
    let root = "plugins { id 'org.springframework.boot' version '3.2.5' apply false }\nproject(':b') { apply plugin: 'org.springframework.boot' }";
    let module = |name, script| build(&[(name, script), ("build.gradle", root), ("settings.gradle", "")]);
    assert_eq!(
        module("a/build.gradle", "plugins { id 'org.springframework.boot' }"),
        "Spring, boot 3.2 in build.gradle"
    );
    assert_eq!(module("a/build.gradle", "plugins { id 'java' }"), "");
    assert_eq!(module("b/build.gradle", ""), "Spring, boot 3.2 in build.gradle");
}

#[test]
fn reads_settings_and_properties() {
    let settings =
        "pluginManagement { val boot: String by settings\n plugins { id(\"org.springframework.boot\") version boot } }";
    let files = [
        ("a/build.gradle.kts", "plugins { id(\"org.springframework.boot\") }"),
        ("settings.gradle.kts", settings),
        ("gradle.properties", "boot = 3.4.1\r\n"),
    ];
    assert_eq!(build(&files), "Spring, boot 3.4 in gradle.properties");
}

#[test]
fn reads_version_catalogs() {
    let catalog = r#"
        [versions]
        spring-boot = "3.3.0"
        kafka = { require = "3.9.0" }
        [libraries]
        kafka_clients = { group = "org.apache.kafka", name = "kafka-clients", version.ref = "kafka" }
        binder = { module = "org.springframework.cloud:spring-cloud-stream-binder-kafka" }
        [bundles]
        messaging = ["kafka_clients", "binder"]
        [plugins]
        boot = { id = "org.springframework.boot", version.ref = "spring-boot" }"#;
    let script = "plugins { alias(libs.plugins.boot) }\ndependencies { implementation(libs.bundles.messaging) }";
    let read = build(&[("build.gradle.kts", script), ("gradle/libs.versions.toml", catalog)]);
    assert_eq!(read.replace("gradle/libs.versions.toml", "it"), "Spring, boot 3.3 in it, kafka 3.9 in it, kafka");
}

#[test]
fn follows_applied_scripts_and_convention_plugins() {
    let files = [
        ("a/build.gradle", "plugins { id 'shop.service' }\ndependencies { api libraries.kafka }"),
        ("build.gradle", "apply from: \"$rootDir/gradle/versions.gradle\""),
        (
            "gradle/versions.gradle",
            "ext { libraries = [kafka: 'org.apache.kafka:kafka-clients:3.9.0'] }\napply from: 'versions.gradle'",
        ),
        ("settings.gradle", ""),
        (
            "buildSrc/build.gradle",
            "dependencies { implementation 'org.springframework.boot:spring-boot-gradle-plugin:3.1.0' }",
        ),
        ("buildSrc/src/main/groovy/shop.service.gradle", "plugins { id 'org.springframework.boot' }"),
    ];
    assert_eq!(build(&files), "Spring, boot 3.1 in buildSrc/build.gradle, kafka 3.9 in gradle/versions.gradle");
}
