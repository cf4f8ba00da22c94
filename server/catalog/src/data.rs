//! The arrays that the build script writes.

use crate::{
    Definition, Key, Kind, Library, Role, SpringKey, SpringKind, Version,
    definition::{Range, Rule},
};

include!(concat!(env!("OUT_DIR"), "/data.rs"));

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_page_has_a_key() {
        assert_eq!(PAGES_WITHOUT_A_KEY, [""; 0]);
    }

    #[test]
    fn searched_arrays_are_strictly_sorted() {
        assert!(JAVA_KEYS.is_sorted_by(|a, b| a.name < b.name));
        assert!(LIBRDKAFKA_KEYS.is_sorted_by(|a, b| a.name < b.name));
        assert!(SPRING_KEYS.is_sorted_by(|a, b| a.name < b.name));
        assert!(RELAXED_SPRING_NAMES.is_sorted_by(|a, b| a.0 < b.0));
        assert!(BROKER_KEYS.is_sorted_by(|a, b| a < b));
    }
}
