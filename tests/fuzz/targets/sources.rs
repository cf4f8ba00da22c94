//! Any bytes scan as Java and as Kotlin, with every site inside them. Each part is a file of one module.
#![no_main]

use std::path::Path;

use kafka_config_fuzz::parts;
use kafka_config_project::{Code, module_factories, scan_source};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for name in ["A.java", "A.kt"] {
        let module: Vec<Code> = parts(input).filter_map(|source| scan(name, source)).collect();
        module_factories(&module);
    }
});

fn scan(name: &str, source: &[u8]) -> Option<Code> {
    let code = scan_source(&Path::new(name).into(), source)?;
    let reads = code.reads.iter().map(|read| &read.site);
    let bound = code.bound.iter().map(|bound| &bound.site);
    let listeners = code.listeners.iter().map(|listener| (&listener.site, &listener.settings));
    let factories = code.factories.iter().map(|factory| (&factory.site, &factory.settings));
    let consumers = listeners.chain(factories);
    let settings = consumers.flat_map(|(site, settings)| settings.iter().map(|setting| &setting.site).chain([site]));
    for site in reads.chain(bound).chain(settings) {
        assert!(source.get(site.bytes.clone()).is_some() && site.line > 0, "{name}: {site:?}");
    }
    Some(code)
}
