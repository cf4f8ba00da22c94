//! What is reported about a source file.

use std::{ops::Range, path::Path, sync::Arc};

/// The bean that a listener uses unless it names another. Boot defines it unless the application does.
pub const DEFAULT_CONTAINER_FACTORY: &str = "kafkaListenerContainerFactory";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Code {
    /// Property names read by `@Value`, `getProperty`, any `${name}` in a string, `@ConditionalOnProperty`,
    /// `@ConfigProperty`, or any getter that is given a dotted name. Also the dotted names that constants hold.
    pub reads: Vec<Read>,
    /// Classes bound to a prefix: `@ConfigurationProperties`, `Binder.bind`.
    pub bound: Vec<Bound>,
    /// Each `@PropertySource` whose location suggests that it holds Kafka settings.
    pub property_sources: Vec<Site>,
    pub listeners: Vec<Listener>,
    /// Places where code builds a consumer's configuration. [`crate::module_factories`] joins those of several files.
    pub factories: Vec<Factory>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    pub path: Arc<Path>,
    pub bytes: Range<usize>,
    /// From 1.
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Read {
    pub name: String,
    /// The name is only the start, or the end, of one that the code puts together.
    pub partial: bool,
    pub site: Site,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    pub prefix: String,
    pub site: Site,
}

/// An id, group or factory name that is given but cannot be read holds `#{...}`, as one in SpEL does.
#[derive(Clone, Debug, PartialEq)]
pub struct Listener {
    /// `Class.method`, or the class for a class-level listener.
    pub name: String,
    pub id: Option<String>,
    /// `groupId`, else the id where that stands for it. May hold `${...}`.
    pub group: Option<String>,
    pub container_factory: Option<String>,
    pub client_id_prefix: Option<String>,
    /// Takes a list or `ConsumerRecords`, or says `batch = "true"`.
    pub batch: bool,
    pub settings: Vec<CodeSetting>,
    /// It has `properties` whose keys cannot be read.
    pub opaque: bool,
    pub presence: Presence,
    pub site: Site,
}

/// When a listener's bean exists.
#[derive(Clone, Debug, PartialEq)]
pub enum Presence {
    Always,
    /// The expressions of its `@Profile`, with commas between them.
    InProfiles(String),
    /// Under a condition that cannot be evaluated.
    Sometimes,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Factory {
    /// The method or class that builds it.
    pub name: String,
    pub base: Base,
    /// Boot's own listener containers use it or are replaced: it is a `ConsumerFactory` bean that Boot would take,
    /// a customizer, or feeds a listener container factory. False for a hand-made `KafkaConsumer`.
    pub serves_listeners: bool,
    /// The names of the listener container factory beans that it is seen to feed. One that is named by a constant
    /// is also listed as `#{CONSTANT}`, which is all that a listener in another file knows of it.
    pub container_factories: Vec<String>,
    /// Those container factories call `setBatchListener(true)`.
    pub batch: bool,
    /// It exists only under some profiles or settings, so it may be absent from the one being judged.
    pub conditional: bool,
    pub wiring: Wiring,
    /// One for each key, with the value that is put last.
    pub settings: Vec<CodeSetting>,
    pub site: Site,
}

/// What a factory's map starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    /// `buildConsumerProperties`, Boot's own factory, or a customizer of it.
    Boot,
    /// A new map, all of whose entries were seen.
    Empty,
    Unknown,
}

/// How a factory stands to the application's other beans.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Wiring {
    /// Complete in itself.
    #[default]
    Alone,
    /// A `ConsumerFactory` bean. It switches Boot's own off.
    Bean(BeanKey),
    /// A container factory that is handed a `ConsumerFactory`: Boot's, unless another file has a bean.
    Injected(BeanKey),
    /// Changes Boot's own factory.
    Customizer,
}

/// What Spring matches a bean and an injection point by.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BeanKey {
    pub name: String,
    /// The type arguments, such as `String,Order`. Empty where any would do.
    pub types: String,
    /// `@Primary` on a bean, or `@Qualifier` on an injection point.
    pub decisive: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CodeSetting {
    /// Kafka's name for it.
    pub key: String,
    /// Literal text, in which `${name:default}` stands for a value read from the configuration (an `@Value` field
    /// or parameter, `getProperty`). None where it cannot be followed or is set only under a condition,
    /// and for passwords and plug-ins' keys, which may be secret.
    pub value: Option<String>,
    pub site: Site,
}
