use crate::{scan, settings};

fn listeners(name: &str, text: &str) -> Vec<String> {
    let describe = |listener: kafka_config_project::Listener| {
        let labels =
            [("group", listener.group), ("factory", listener.container_factory), ("client", listener.client_id_prefix)];
        let labels = labels.into_iter().filter_map(|(name, label)| Some(format!("{name}:{}", label?)));
        let flags = [("batch", listener.batch), ("opaque", listener.opaque)]
            .into_iter()
            .filter(|flag| flag.1)
            .map(|flag| flag.0.to_owned());
        [listener.name]
            .into_iter()
            .chain(labels)
            .chain(flags)
            .chain(settings(&listener.settings))
            .collect::<Vec<_>>()
            .join(" ")
    };
    scan(name, text).listeners.into_iter().map(describe).collect()
}

#[test]
fn spring_in_java() {
    let text = r##"@KafkaListener(id = "all", clientIdPrefix = "shop") class A {
        private static final int SIZE = 5 * 10;
        // @KafkaListener(topics = "old")
        @KafkaListener(groupId = "${g}", properties = {ConsumerConfig.MAX_POLL_RECORDS_CONFIG + ":" + SIZE, "max.poll.interval.ms = ${i:9}", "group.id=x"})
        public <T> void one(@Header("k") List<T> keys, String value) throws A, B {}
        @KafkaListener(id = "x", idIsGroup = false, containerFactory = Names.FAST, properties = "max.poll.records=" + Limits.MAX_POLL_RECORDS)
        void many(final List<Map<String, String>> values) {}
        @KafkaListeners({@KafkaListener(properties = "#{extra}"), @KafkaListener(batch = "true", properties = "ssl.key.password=hidden")})
        void twice(String value) {}
    }"##;
    assert_eq!(
        listeners("A.java", text),
        [
            "A group:all client:shop",
            "A.one group:${g} max.poll.records=50 max.poll.interval.ms=${i:9}",
            "A.many factory:#{FAST} batch max.poll.records=?",
            "A.twice opaque",
            "A.twice batch ssl.key.password=?",
        ]
    );
}

#[test]
fn spring_in_kotlin() {
    let text = r#"const val GROUP = "bills"
        class A(val b: B) : Base(),
            Other {
            @KafkaListener(
                groupId = GROUP,
                properties = ["${ConsumerConfig.MAX_POLL_RECORDS_CONFIG}=\${size:5}", "session.timeout.ms 9"],
            )
            suspend fun on(records: ConsumerRecords<String, String?>) = b.save(records)
        }"#;
    assert_eq!(listeners("A.kt", text), ["A.on group:bills batch max.poll.records=${size:5} session.timeout.ms=9"]);
}

#[test]
fn micronaut() {
    let import = "import io.micronaut.configuration.kafka.annotation.*;\n";
    let java = r#"@KafkaListener(value = "g", batch = true, properties = @Property(name = "max.poll.records", value = "5")) class A {}"#;
    let kotlin = r#"@KafkaListener("g", batch = true, properties = [Property(name = MAX_POLL_RECORDS_CONFIG, value = "5")]) class A"#;
    for (name, text) in [("A.java", java), ("A.kt", kotlin)] {
        assert_eq!(listeners(name, &[import, text].concat()), ["A group:g batch max.poll.records=5"]);
    }
}

#[test]
fn a_composed_annotation_stands_for_the_listeners_that_carry_it() {
    let text = r#"@KafkaListener(properties = "max.poll.records=5") public @interface Slow { String id(); }"#;
    assert_eq!(listeners("A.java", text), ["Slow max.poll.records=5"]);
}
