use crate::{build, scan};
use kafka_config_project::Base;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

const READ: &str = "@Value(\"\\${a}\") A a;\n";

#[test]
fn endless_nesting_and_repetition_leave_the_rest_readable() {
    let pieces = [
        "(",
        "{",
        "a(",
        "a.",
        "a + ",
        "a to ",
        "a -> ",
        "if (a) ",
        "if (a) b; else ",
        "-",
        "!",
        "a ? ",
        "a<",
        "@A ",
        "@A(",
        "return ",
        "do ",
        "try ",
        "-> ",
        "class A {",
        "new A() { void f() {",
        "val a = 1\n",
        "\"${",
        "/*",
        "$",
        "(a) ",
        "\"$a\" + ",
        "\"$a\".",
        "getProperty(",
        "\"$a\" == ",
        "@Property(",
        "`",
    ];
    for name in ["A.java", "A.kt"] {
        for piece in pieces {
            let run = piece.repeat(10_000);
            for text in
                [format!("{READ} // KafkaConsumer\n fun f() {{ {run} }}"), format!("{READ} // KafkaConsumer\n {run}")]
            {
                assert_eq!(scan(name, text).reads[0].name, "a", "{piece}");
            }
        }
    }
    for piece in pieces {
        assert_eq!(build(&[("build.gradle", &piece.repeat(20_000))]), "", "{piece}");
    }
    assert_eq!(build(&[("pom.xml", &"<project>".repeat(100_000))]), "");
    assert_eq!(
        build(&[("build.gradle", ""), ("gradle/libs.versions.toml", &format!("a = {}", "[".repeat(100_000)))]),
        ""
    );
}

#[test]
fn work_that_doubles_at_each_step_ends_as_unknown() {
    let helpers: String = (0..60)
        .map(|n| format!("void f{n}(Map p) {{ f{0}(p); f{0}(p); }} final String S{n} = S{0} + S{0} + \"x\";", n + 1))
        .collect();
    let text = format!(
        "class A {{ void a() {{ var p = new HashMap<>(); var c = new DefaultKafkaConsumerFactory<>(p); p.put(S0, 1); f0(p); }} {helpers} }}"
    );
    assert_eq!(scan("A.java", text).factories[0].base, Base::Unknown);
}

fn soup() -> impl Strategy<Value = String> {
    let words = r#"( ) [ ] { } < > , . ; : = += + - * / -> ? ?. :: @ " """ ' \ $ $$ ${ /* */ // ` é 0 1.5 a A.B class fun val new if else return when to
        object import this apply put mapOf HashMap KafkaConsumer DefaultKafkaConsumerFactory @Bean @KafkaListener properties @Value "${a}" getProperty
        plugins dependencies id version by extra set force project"#;
    let words: Vec<&str> = words.split_whitespace().chain(["\n", "\r", " ", " ", " "]).collect();
    prop::collection::vec((select(words), select(vec!["", " "])), 0..60)
        .prop_map(|parts| parts.iter().flat_map(|&(word, gap)| [word, gap]).collect())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_sites_inside_it(text in soup()) {
        for name in ["A.java", "A.kt"] {
            let text = format!("/* KafkaConsumer */ fun f() {{ {text}");
            let code = scan(name, &text);
            let sites = code.reads.iter().map(|read| &read.site).chain(code.listeners.iter().map(|listener| &listener.site));
            for site in sites.chain(code.factories.iter().map(|factory| &factory.site)) {
                prop_assert!(text.get(site.bytes.clone()).is_some());
            }
        }
        for name in ["build.gradle", "build.gradle.kts", "pom.xml"] {
            prop_assert_eq!(build(&[(name, &text)]), "");
        }
    }
}
