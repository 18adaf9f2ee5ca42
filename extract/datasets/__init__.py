"""Pairs, idiom lists and norms as people save them, the links between them, and pinned downloads."""
