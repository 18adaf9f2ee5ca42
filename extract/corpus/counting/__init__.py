"""Counts from indexes and services, which cannot run the matcher."""
