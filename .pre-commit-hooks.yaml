# Both hooks check the whole repository, as one file's verdict depends on others: its profiles, its build file,
# the listeners' code and .kafka-config-lsp.yml. They are verbose because pre-commit would hide warnings.
- id: kafka-config-lsp
  name: Kafka client configuration
  description: Checks Kafka client configuration. Builds the checker with cargo on first use.
  entry: kafka-config-lsp check
  language: rust
  files: &inputs (\.(properties|config|ya?ml|java|kt|gradle|gradle\.kts|versions\.toml)|(^|/)pom\.xml)$
  pass_filenames: false
  verbose: true

- id: kafka-config-lsp-system
  name: Kafka client configuration
  description: Checks Kafka client configuration with the kafka-config-lsp on PATH.
  entry: kafka-config-lsp check
  language: system
  files: *inputs
  pass_filenames: false
  verbose: true
