use crate::{scan, settings};
use kafka_config_project::{Base, Code, DEFAULT_CONTAINER_FACTORY, Factory, module_factories};

fn describe(factories: Vec<Factory>) -> Vec<String> {
    let describe = |factory: Factory| {
        let flags = [("serves", factory.serves_listeners), ("batch", factory.batch)]
            .into_iter()
            .filter(|flag| flag.1)
            .map(|flag| flag.0.to_owned());
        let head = [factory.name, format!("{:?}", factory.base)].into_iter().chain(flags);
        head.chain(factory.container_factories.iter().map(|name| format!("@{name}")))
            .chain(settings(&factory.settings))
            .collect::<Vec<_>>()
            .join(" ")
    };
    factories.into_iter().map(describe).collect()
}

fn java(members: &str) -> Vec<String> {
    describe(
        scan("A.java", format!("import org.springframework.boot.kafka.KafkaProperties; class A {{ {members} }}"))
            .factories,
    )
}

fn kotlin(text: &str) -> Vec<String> {
    describe(scan("A.kt", text).factories)
}

#[test]
fn follows_what_java_does_to_a_map() {
    let members = r#"
        static final long MINUTE = 60 * 1_000L;
        @Value("${size:7}") private int size;
        private int tunable = 5;
        private final int handed;
        KafkaProperties boot;
        A(@Value("${handed}") int given) { this.handed = given; }
        private void tune(Map<String, Object> map, int records) { map.put(MAX_POLL_RECORDS_CONFIG, records); }"#;
    for (statements, expected) in [
        ("", "Empty =1"),
        ("p.put(K, (int) Duration.ofMinutes(5).toMillis());", "Empty =300000"),
        ("int n = 2 + 3 * 4 - 1; p.put(K, String.valueOf(n));", "Empty =13"),
        ("p.put(K, TimeUnit.SECONDS.toMillis(2) + MINUTE);", "Empty =62000"),
        ("p.put(K, this.size);", "Empty =${size:7}"),
        ("p.put(K, handed);", "Empty =${handed}"),
        ("p.put(K, env.getProperty(\"a\", Integer.class, 3));", "Empty =${a:3}"),
        ("p.put(K, boot.getConsumer().getMaxPollRecords());", "Empty =${spring.kafka.consumer.max-poll-records}"),
        ("p.putAll(Map.<String, Object>of(K, 2));", "Empty =2"),
        ("p.putIfAbsent(K, 2); log.info(\"{}\", p); p.put(JsonDeserializer.TRUSTED_PACKAGES, \"*\");", "Empty =1"),
        ("tune(p, 9);", "Empty =9"),
        ("p = new HashMap<>() {{ put(K, 4); }};", "Empty =4"),
        ("p = boot.buildConsumerProperties(null); try { p.put(K, 2); } catch (E e) { throw e; }", "Boot =2"),
        ("p.put(K, size * 2);", "Empty =?"),
        ("p.put(K, size + 2);", "Empty =?"),
        ("p.put(K, tunable);", "Empty =?"),
        ("p.put(K, \"${unresolved}\");", "Empty =?"),
        ("p.put(K, fast ? 2 : 3);", "Empty =?"),
        ("if (fast) p.put(K, 2);", "Empty =?"),
        ("if (fast) log.info(\"\"); else { tune(p, 2); }", "Empty =?"),
        ("int n = 2; for (int i = 0; i < 3; i++) n++; p.put(K, n);", "Empty =?"),
        ("switch (mode) { case FAST: p.put(K, 2); break; }", "Empty =?"),
        ("limit.ifPresent(n -> p.put(K, n));", "Empty =?"),
        ("p.remove(K);", "Empty =?"),
        ("p.putAll(boot.buildConsumerProperties());", "Boot =?"),
        ("p.putAll(extra.all());", "Unknown =?"),
        ("extra.forEach(p::put);", "Unknown =?"),
        ("Tuning.apply(p);", "Unknown =?"),
        ("p.put(Keys.SIZE, 2);", "Unknown =?"),
        ("p.load(stream); p.put(K, 2);", "Unknown =2"),
    ] {
        let body =
            format!("var p = new HashMap<String, Object>(); p.put(K, 1); {statements} return new KafkaConsumer<>(p);");
        let found = java(&format!(
            "{members} Consumer<A, B> make() {{ {} }}",
            body.replace("(K", "(ConsumerConfig.MAX_POLL_RECORDS_CONFIG")
        ));
        assert_eq!(found, [format!("make {}", expected.replace('=', "max.poll.records="))], "{statements}");
    }
}

#[test]
fn follows_what_kotlin_does_to_a_map() {
    for (body, expected) in [
        ("return mapOf(K to 2 * 5,\n)", "Empty =10"),
        ("return mapOf<String, Any>(K to 1) +\n mapOf(K to size)", "Empty =${size}"),
        ("val p: MutableMap<String, Any> = HashMap()\n p[K] = \"$size\"\n return p", "Empty =${size}"),
        (
            "return boot.buildConsumerProperties(null).apply { put(K, 2.minutes.inWholeMilliseconds.toInt()) }",
            "Boot =120000",
        ),
        ("return Properties().also { it[K] = 3 }", "Empty =3"),
        ("return buildMap { this[K] = 3 as Any }", "Empty =3"),
        ("val p = mutableMapOf(K to 1)\n p += K to 2\n return p", "Empty =2"),
        ("val p = mapOf(K to 1)\n if (local) return p + emptyMap()\n return p.toMap()", "Empty =1"),
        ("val p = mutableMapOf(K to 1)\n if (local) return p\n p[K] = 2\n return p", "Empty =?"),
        ("val p = mutableMapOf(K to 1)\n limit?.let { p[K] = it }\n return p", "Empty =?"),
        ("val p = mutableMapOf(K to 1)\n when (mode) { FAST -> p[K] = 2\n else -> {} }\n return p", "Empty =?"),
        ("return mapOf(K to 1) + shared.security()", "Unknown =?"),
    ] {
        let text = format!(
            "class A(@Value(\"\\${{size}}\") val size: Int) {{\n private fun configs(): Map<String, Any> {{\n{}\n}}\n @Bean fun make() = DefaultKafkaConsumerFactory<Any, Any>(configs())\n}}",
            body.replace('K', "MAX_POLL_RECORDS_CONFIG")
        );
        assert_eq!(kotlin(&text), [format!("make {}", expected.replace('=', "serves max.poll.records="))], "{body}");
    }
}

fn consumer_bean(name: &str, types: &str, records: u32) -> String {
    format!(
        "@Bean ConsumerFactory<{types}> {name}() {{ return new DefaultKafkaConsumerFactory<>(Map.of(\"max.poll.records\", {records})); }}"
    )
}

fn container_bean(name: &str, parameter: &str, statements: &str) -> String {
    format!(
        "@Bean KafkaListenerContainerFactory<?> {name}({parameter}) {{ var f = new ConcurrentKafkaListenerContainerFactory<>(); {statements} return f; }}"
    )
}

#[test]
fn a_bean_serves_listeners_if_boot_or_a_container_takes_it() {
    assert_eq!(java(&consumer_bean("a", "Object, Object", 1)), ["a Empty serves max.poll.records=1"]);
    assert_eq!(java(&consumer_bean("a", "String, String", 1)), ["a Empty max.poll.records=1"]);
    let beans = [
        consumer_bean("a", "String, A", 1),
        consumer_bean("b", "String, B", 2),
        container_bean("called", "", "f.setConsumerFactory(a());"),
        container_bean("qualified", "@Qualifier(\"a\") ConsumerFactory<?, ?> b", "configurer.configure(f, b);"),
        container_bean("typed", "ConsumerFactory<String, B> a", "f.setConsumerFactory(a); f.setBatchListener(true);"),
        container_bean("tuned", "", "f.setConsumerFactory(a()); f.getContainerProperties().setKafkaConsumerProperties(tuning());"),
        "Properties tuning() { Properties p = new Properties(); p.setProperty(\"max.poll.interval.ms\", \"9\"); return p; }".into(),
    ];
    assert_eq!(
        java(&beans.concat()),
        [
            "a Empty serves @called @qualified max.poll.records=1",
            "b Empty serves batch @typed max.poll.records=2",
            "tuned Empty serves @tuned max.poll.records=1 max.poll.interval.ms=9",
        ]
    );
}

#[test]
fn injection_is_resolved_across_files() {
    let container = container_bean("fast", "ConsumerFactory<String, A> given", "f.setConsumerFactory(given);");
    let module = |other: &str| describe(module_factories(&[scan("A.java", &container), scan("B.java", other)]));
    assert_eq!(module(""), ["fast Boot serves @fast"]);
    assert_eq!(module(&consumer_bean("a", "String, A", 1)), ["a Empty serves @fast max.poll.records=1"]);
    assert_eq!(
        module(&(consumer_bean("a", "String, A", 1) + &consumer_bean("b", "String, A", 2)))[2],
        "fast Unknown serves @fast"
    );
    let customizer = "@Bean DefaultKafkaConsumerFactoryCustomizer c(@Value(\"${n}\") int n) { return f -> f.updateConfigs(Map.of(\"max.poll.records\", n)); }";
    assert_eq!(
        module(customizer),
        ["c Boot serves max.poll.records=${n}", "fast Boot serves @fast max.poll.records=${n}"]
    );
}

#[test]
fn kotlin_properties_are_setters() {
    let text = r#"@Bean("fast")
        fun containers(given: ConsumerFactory<String, String>) =
            ConcurrentKafkaListenerContainerFactory<String, String>().apply {
                consumerFactory = given
                isBatchListener = true
                containerProperties.kafkaConsumerProperties[ConsumerConfig.MAX_POLL_RECORDS_CONFIG] = "5"
            }"#;
    assert_eq!(kotlin(text), ["containers Boot serves batch @fast max.poll.records=5"]);
}

#[test]
fn beans_that_may_not_exist_or_cannot_be_followed_are_unknown() {
    assert_eq!(
        java(&format!("@Profile(\"x\") {}", consumer_bean("a", "?, ?", 1))),
        ["a Unknown serves max.poll.records=?"]
    );
    assert_eq!(java("@Bean ConsumerFactory<?, ?> a() { return shared.create(); }"), ["a Unknown serves"]);
    assert_eq!(java("@Bean KafkaListenerContainerFactory<?> a() { return shared.create(); }"), ["a Unknown serves @a"]);
}

#[test]
fn only_a_consumers_map_is_reported() {
    let returning = |entries: &str| java(&format!("Map<String, Object> a() {{ return Map.of({entries}); }}"));
    assert_eq!(returning("ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1"), ["a Empty max.poll.records=1"]);
    assert_eq!(returning("ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, b, ProducerConfig.ACKS_CONFIG, 1"), [""; 0]);
    assert_eq!(returning("ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1, StreamsConfig.APPLICATION_ID_CONFIG, b"), [""; 0]);
}

#[test]
fn constants_name_their_keys_and_secrets_are_dropped() {
    let entries = r#"KEY_DESERIALIZER_CLASS_CONFIG, B.class, RECEIVE_BUFFER_CONFIG, 1, SaslConfigs.SASL_JAAS_CONFIG, "secret", "registry.token", "secret""#;
    let found = java(&format!("void a() {{ new KafkaConsumer<>(Map.of({entries})); }}"));
    assert_eq!(found, ["a Empty key.deserializer=? receive.buffer.bytes=1 sasl.jaas.config=? registry.token=?"]);
}

#[test]
fn boots_container_takes_a_fitting_bean_that_also_feeds_another() {
    let beans = consumer_bean("a", "Object, Object", 1) + &container_bean("fast", "", "f.setConsumerFactory(a());");
    assert_eq!(
        describe(module_factories(&[scan("A.java", beans)])),
        ["a Empty serves @fast @kafkaListenerContainerFactory max.poll.records=1"]
    );
    let inferred = r#"@Bean fun a() = DefaultKafkaConsumerFactory<String, String>(mapOf("max.poll.records" to 1))"#;
    assert_eq!(describe(module_factories(&[scan("A.kt", inferred)])), ["a Empty max.poll.records=1"]);
}

#[test]
fn a_conditional_container_is_known_unless_another_can_take_its_place() {
    let container = |name: &str, records: u32| {
        let consumers = format!("new DefaultKafkaConsumerFactory<>(Map.of(\"max.poll.records\", {records}))");
        let bean = container_bean(name, "", &format!("f.setConsumerFactory({consumers});"));
        scan("A.java", format!("@Profile(\"x\") {bean}"))
    };
    let module = |sources: &[Code]| describe(module_factories(sources)).remove(0);
    assert_eq!(module(&[container("a", 1)]), "a Empty serves @a max.poll.records=1");
    assert_eq!(module(&[container("a", 1), container("a", 2)]), "a Empty serves @a max.poll.records=?");
    assert!(module_factories(&[container("a", 1)])[0].conditional);
    assert_eq!(module_factories(&[container(DEFAULT_CONTAINER_FACTORY, 1)])[0].base, Base::Unknown);
}

#[test]
fn a_listener_finds_its_container_through_a_constant_of_another_file() {
    let bean = container_bean("a", "", "").replace("@Bean", "static final String FAST = \"fast\"; @Bean(FAST)");
    let listener = scan("B.java", "@KafkaListener(containerFactory = A.FAST) void on() {}").listeners.remove(0);
    let names = scan("A.java", bean).factories.remove(0).container_factories;
    assert_eq!(names, ["fast".to_owned(), listener.container_factory.unwrap()]);
}

#[test]
fn a_helper_that_is_no_bean_serves_no_listener() {
    let helper = container_bean("a", "", "f.setConsumerFactory(new DefaultKafkaConsumerFactory<>(Map.of()));");
    assert_eq!(java(&helper.replace("@Bean", "")), ["a Empty"]);
}

#[test]
fn reactor_and_the_binders_customizer_serve_no_listener() {
    let options = r#"@Bean ReceiverOptions<A, B> a() {
        return ReceiverOptions.<A, B>create(boot.buildConsumerProperties()).subscription(topics).consumerProperty("max.poll.records", 2); }"#;
    assert_eq!(java(options), ["a Boot max.poll.records=2"]);
    let handed = r#"void a(ReceiverOptions<A, B> given) { receive(given.consumerProperty("max.poll.records", 2)); }"#;
    assert_eq!(java(handed), ["a Unknown max.poll.records=2"]);
    let customizer =
        r#"@Bean ConsumerConfigCustomizer a() { return (map, binding, topic) -> map.put("max.poll.records", 2); }"#;
    assert_eq!(java(customizer), ["a Unknown max.poll.records=2"]);
}
