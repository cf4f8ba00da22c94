//! What is known of a map's entries while code fills it.

use super::model::{Base, CodeSetting};

/// Far more than Kafka has keys. It keeps copies and look-ups cheap.
pub const MAX_SETTINGS: usize = 256;

#[derive(Clone)]
pub struct Config {
    pub base: Base,
    pub settings: Vec<CodeSetting>,
}

impl Config {
    pub const fn new(base: Base) -> Config {
        Config { base, settings: Vec::new() }
    }

    pub fn get(&self, key: &str) -> Option<&CodeSetting> {
        self.settings.iter().find(|setting| setting.key == key)
    }

    pub fn put(&mut self, setting: CodeSetting) {
        self.settings.retain(|old| old.key != setting.key);
        if self.settings.len() < MAX_SETTINGS {
            self.settings.push(setting);
        } else {
            self.lose_track();
        }
    }

    pub fn put_all(&mut self, other: Config) {
        if other.base != Base::Empty {
            // Any of its unseen entries may replace one of ours.
            self.forget_values();
            self.base = if self.base == Base::Unknown { Base::Unknown } else { other.base };
        }
        other.settings.into_iter().for_each(|setting| self.put(setting));
    }

    /// Anything may have been put in.
    pub fn lose_track(&mut self) {
        self.put_all(Config::new(Base::Unknown));
    }

    pub fn forget_values(&mut self) {
        self.settings.iter_mut().for_each(|setting| setting.value = None);
    }

    /// What holds whichever of the two is the real one.
    pub fn either(&self, other: &Config) -> Config {
        let mut joined = Config::new(if self.base == other.base { self.base } else { Base::Unknown });
        for (side, opposite) in [(self, other), (other, self)] {
            for setting in &side.settings {
                let agreed = opposite.get(&setting.key).is_some_and(|same| same.value == setting.value);
                joined.put(CodeSetting { value: setting.value.clone().filter(|_| agreed), ..setting.clone() });
            }
        }
        joined
    }
}
