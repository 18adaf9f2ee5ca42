"""Model-written parses in a compact form: `form|lemma|UPOS|head|relation|features` for each word."""

from idiometry import find


def conllu(*sentences):
    """A word such as `3-4=sul` or `6.1=spilled` is a multiword token or an empty node."""
    lines = []
    for sentence in sentences:
        number = 0
        for word in sentence.split():
            if "|" not in word:
                lines.append("\t".join([*word.split("="), *"_" * 8]))
                continue
            form, lemma, upos, head, relation, *features = word.split("|")
            number += 1
            row = (number, form, lemma or form.lower(), upos, "_", "|".join(features) or "_", head, relation)
            lines.append("\t".join(map(str, row)) + "\t_\t_")
        lines.append("")
    return "\n".join(lines) + "\n"


def find_in(folder, idiom, *sentences, **options):
    (folder / "corpus.conllu").write_text(conllu(*sentences), encoding="utf-8")
    return find(idiom, folder / "corpus.conllu", **options)


BEANS = "He||PRON|2|nsubj spilled|spill|VERB|0|root the||DET|4|det beans|bean|NOUN|2|obj .||PUNCT|2|punct"
