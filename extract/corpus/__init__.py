"""Reading corpora and finding idioms in them."""
