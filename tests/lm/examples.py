from idiometry.extract.lm.items import Item

BERT = "google-bert/bert-base-uncased"
MODERNBERT = "answerdotai/ModernBERT-base"


def item(sentence, span, gloss=None):
    start = sentence.index(span)
    return Item(sentence, start, start + len(span), gloss and sentence.replace(span, gloss))


BEANS = item("He spilled the beans.", "spilled the beans", "told the secret")

# Paraphrases as long as, shorter and longer than their sentence; two sentences of one length; words in
# several pieces; a span at each end of its sentence.
ITEMS = [
    BEANS,
    item("She kicked the bucket.", "kicked the bucket", "died"),
    item("It's the whole shebang, isn't it?", "whole shebang", "entire thing and all that goes with it"),
    item("Break a leg", "Break a leg", "Good luck to you"),
]


def encode(encoder, items, method="standard"):
    """The results in the order of the items, each of which must come exactly once."""
    results = sorted(encoder.encode(items, method), key=lambda result: result[0])
    assert [index for index, _ in results] == list(range(len(items)))
    return [encoding for _, encoding in results]
