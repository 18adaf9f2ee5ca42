"""Measures that need a language model. Nothing here imports the warehouse or the flows."""
