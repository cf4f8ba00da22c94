"""Differential suites: the product against the real Kafka and Spring libraries."""
