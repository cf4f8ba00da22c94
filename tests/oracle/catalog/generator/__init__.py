"""Reads the catalog's facts from the real libraries."""
