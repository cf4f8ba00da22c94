use crate::scan;

/// A partial name ends in `*`, a bound prefix in `.**`.
fn reads(name: &str, members: &str) -> Vec<String> {
    let code = scan(name, format!("class A {{\n{members}\n}}"));
    let reads = code.reads.iter().map(|read| format!("{}{}", read.name, if read.partial { "*" } else { "" }));
    reads.chain(code.bound.iter().map(|bound| format!("{}.**", bound.prefix))).collect()
}

#[test]
fn java() {
    let cases: &[(&str, &[&str])] = &[
        (r#"@Value("${a.b:${c.d:5}}") int x;"#, &["a.b", "c.d"]),
        (r#"@Value("${a.${env}.size}") int x;"#, &[".size*", "env"]),
        (r##"@Value("#{'${a.list}'.split(',')}") List<String> x;"##, &["a.list"]),
        (r#"static final String P = "a."; @Value("${" + P + "b}") int x;"#, &["a.b"]),
        (r#"@Value("${" + Other.PREFIX + ".size}") int x;"#, &[".size*"]),
        (r#"void f(String k) { env.getProperty("a.b", Integer.class); env.getProperty("c." + k); }"#, &["a.b", "c.*"]),
        (r#"void f(String k) { System.getProperty("a.b"); env.getProperty(k); }"#, &[]),
        (r#"@ConditionalOnProperty(prefix = "a", name = {"b", "c"}, havingValue = "d") B b() {}"#, &["a.b", "a.c"]),
        (
            r#"void f() { config.getDuration("a.b"); map.get("c.d"); row.getInt("id"); map.put("e.f", 1); }"#,
            &["a.b", "c.d"],
        ),
        (r#"String KEY = "a.maxSize", TYPE = "a.b.Type"; // String OLD = "c.d";"#, &["a.maxSize"]),
        (r#"@Inject @ConfigProperty(name = "a.b") int x;"#, &["a.b"]),
        (r#"@ConfigurationProperties(prefix = B.P) class B { static final String P = "a.b"; }"#, &["a.b", "a.b.**"]),
        (r#"void f() { Binder.get(env).bind("a.b", Bindable.of(B.class)); socket.bind("c.d", 80); }"#, &["a.b.**"]),
        (r#"static final String KEY = "spring.kafka.own";"#, &["spring.kafka.own", "spring.kafka.own.**"]),
        (r##"@Value("#{environment['a.b']}") int x;"##, &["a.b"]),
        (r##"@Value("#{environment.getProperty('a.b', '5')}") int x;"##, &["a.b"]),
        ("char q = '\"'; // @Value(\"${a}\")\n/*/ \"${b}\" */ String s = \"\"\"\n \"${c}\" // \"\"\";", &["c"]),
    ];
    for (members, expected) in cases {
        assert_eq!(reads("A.java", members), *expected, "{members}");
    }
}

#[test]
fn kotlin() {
    let cases: &[(&str, &[&str])] = &[
        (r#"class B(@param:Value("\${a.b}") private val x: Int)"#, &["a.b"]),
        ("fun f() { map[\"a.b\"] = map[\"c.d\"]; if (name == \"e.f\") g() }", &["c.d"]),
        (r#"@Value($$"${a.b}") val x = 1"#, &["a.b"]),
        (r#"@Value("""${'$'}{a.b}""") val x = 1"#, &["a.b"]),
        ("@Value(\"\\${$P.b}\") val x = 1\ncompanion object { const val P = \"a\" }", &["a.b"]),
        (r#"fun f() = env.getProperty("a.${kind}") + "${user.name} ${f("}")}""#, &["a.*"]),
        (r#"/* /* */ @Value("\${a}") */ @ConfigurationProperties("b") class B"#, &["b.**"]),
    ];
    for (members, expected) in cases {
        assert_eq!(reads("A.kt", members), *expected, "{members}");
    }
}

#[test]
fn sites_survive_any_line_end_and_encoding() {
    for line_end in [&b"\n"[..], b"\r\n", b"\r"] {
        let text = [b"\xef\xbb\xbfclass A {", &b"// \xc5\xe4\xd6\xc3"[..], b"@Value(\"${a}\") int x; }"].join(line_end);
        let site = &scan("A.java", &text).reads[0].site;
        assert_eq!((site.line, &text[site.bytes.clone()]), (3, &b"\"${a}\""[..]));
    }
}

#[test]
fn other_languages_are_searched() {
    let xml = r#"<bean id="x.y"><property value="${a.b:${c.d}}"/></bean>"#;
    assert_eq!(reads("src/main/resources/beans.xml", xml), ["a.b", "c.d"]);
    assert_eq!(reads("pom.xml", xml), [""; 0]);
    assert_eq!(reads("A.groovy", "@Value('${a.b}') int x"), ["a.b"]);
    assert_eq!(reads("A.scala", r#"val x = config.getInt("a.b")"#), ["a.b"]);
}

#[test]
fn a_property_source_is_reported_if_it_may_hold_kafka_settings() {
    let count =
        |location: &str| scan("A.java", format!("@PropertySource({location}) class A {{}}")).property_sources.len();
    assert_eq!(count(r#"value = {"classpath:db.properties", "classpath:Kafka.properties"}"#), 1);
    assert_eq!(count(r#""classpath:db.properties""#), 0);
}
