//! Any text parses as .properties, with every span and cursor inside it.
#![no_main]

use kafka_config_fuzz::invariants::{check_cursors, parse};
use kafka_config_syntax::Syntax;

libfuzzer_sys::fuzz_target!(|input: &[u8]| check_cursors(&parse(Syntax::Properties, &String::from_utf8_lossy(input))));
