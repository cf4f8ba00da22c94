"""Seeded generators. Their tables are written from the real libraries, not taken from the product."""
