"""Made-up raw tables with known structure. No number here is a measurement or a human rating."""

from itertools import product

import numpy as np
import polars as pl

CONSTRUCTIONS = ["base", "adverb_insertion", "adjective_insertion", "passive", "nominalization", "other"]
VERBS = ["spill", "break", "pull", "kick", "bite", "hit", "bury", "cut"]
OBJECTS = ["the beans", "the ice", "someone's leg", "the old bucket", "the dust", "corners"]
AWKWARD_IDIOM = '=1+<script>alert(1)</script> "it\'s" {{ 7*7 }} $x_{$ \\x % & ñ'
IDIOMS = [*[f"{verb} {noun}" for verb, noun in product(VERBS, OBJECTS)][:47], AWKWARD_IDIOM]
NEVER_FOUND, RARE = IDIOMS[0], IDIOMS[1]
SHARING_A_RATING = IDIOMS[2:4]
UNRATED = IDIOMS[40:47]
LAST_LAYERS = {"small": 2, "deep": 3}
MIN_FREQUENCY = 30


def settings(**changes):
    defaults = {
        "title": "A made-up study",
        "notice": "Synthetic data: <b>nothing</b> here is a finding.",
        "language": "en",
        "headline_model": "small",
        "headline_method": "standard",
        "headline_similarity": "wasserstein",
        "headline_aggregation": "sum",
        "headline_corpus": "news",
        "min_frequency": MIN_FREQUENCY,
        "min_profile_frequency": 75,
        "seed": 7,
    }
    return pl.DataFrame([defaults | changes])


def study():
    """One hidden trait of each idiom drives its scores, ratings and flexibility in `news`.

    `tiny` is a corpus in which too few idioms reach the threshold.
    """
    random = np.random.default_rng(0)
    traits = dict(zip(IDIOMS, random.uniform(size=len(IDIOMS)), strict=True))
    tables = {
        "idioms": [{"idiom": idiom, "idiom_type": "VP"} for idiom in IDIOMS],
        "idiom_extras": [{"idiom": IDIOMS[5], "List": 2}],
        "provenance": [{"category": "model", "name": "small", "property": "revision", "value": "0a1b2c"}],
        **_sentences(traits, random),
        **_corpora(traits, random),
        **_norms(traits, random),
    }
    frames = {name: pl.DataFrame(rows, infer_schema_length=None) for name, rows in tables.items()}
    return frames | {"settings": settings()}


def stage(tables, folder):
    for name, rows in tables.items():
        (folder / name).mkdir(parents=True)
        rows.write_parquet(folder / name / "part.parquet")
    return folder


def _sentences(traits, random):
    pairs, extras, encodings, contributions = [], [], [], []
    for number, (idiom, trait) in enumerate(traits.items()):
        for copy in range(1 + number % 3):
            pair = {"pair_id": f"p{number}-{copy}"}
            texts = {"sentence": f"They {idiom}.", "span": idiom, "paraphrase": "They do it."}
            pairs.append(pair | texts | {"idiom": idiom, "span_start": 5, "line": len(pairs) + 2})
            extras.append(
                pair | {'the "item" {{ no }}': copy, "line": "own", "span_start": "own", "empty": None}
            )
            span, sentence, extra = map(int, random.integers([2, 6, -3], [5, 20, 4]))
            lengths = {
                "span_tokens": span,
                "sentence_tokens": sentence,
                "paraphrase_tokens": sentence + extra,
            }
            for model, last_layer in LAST_LAYERS.items():
                encoder = pair | {"model": model, "method": "standard"}
                encodings.append(encoder | lengths | {"log_prob": -random.exponential(3)})
                for layer, similarity, position in product(
                    range(last_layer + 1), ["cosine", "wasserstein"], range(span)
                ):
                    delta = (1 + trait - 0.1 * extra + random.normal(scale=0.3)) / span / 100
                    place = {"layer": layer, "similarity": similarity, "position": position}
                    contributions.append(encoder | place | {"token": "x", "delta": delta * (-1) ** position})
    return {
        "pairs": pairs,
        "pair_extras": extras,
        "encodings": encodings,
        "token_contributions": contributions,
    }


def _corpora(traits, random):
    occurrences = []
    for number, (idiom, trait) in enumerate(traits.items()):
        varied = 0.05 + 0.5 * trait
        shares = [1 - varied, *(varied * np.array([0.35, 0.2, 0.25, 0.05, 0.15]))]
        uses = {
            "news": {NEVER_FOUND: 0, RARE: MIN_FREQUENCY - 1}.get(idiom, MIN_FREQUENCY + 3 * (number - 2)),
            "tiny": 40 if number in (5, 6, 7) else number % 3,
        }
        for corpus, count in uses.items():
            for construction in random.choice(CONSTRUCTIONS, size=count, p=shares):
                use = {"line": len(occurrences), "corpus": corpus, "idiom": idiom}
                match = {"sentence": f"They {idiom}.", "match_start": 5, "match_end": 5 + len(idiom)}
                occurrences.append(use | match | {"construction": str(construction)})
    files = [("news", "a", 1_500_000), ("news", "b", 500_000), ("tiny", "c", 40_000)]
    return {
        "occurrences": occurrences,
        "corpora": [{"corpus": corpus, "is_searched": True} for corpus in ("news", "tiny")],
        "corpus_files": [
            {"corpus": corpus, "file": file, "words": words, "sentences": words // 20}
            for corpus, file, words in files
        ],
    }


def _norms(traits, random):
    source = {"source": "made-up"}
    spellings = {idiom: idiom.capitalize() for idiom in IDIOMS if idiom not in UNRATED}
    spellings[SHARING_A_RATING[1]] = spellings[SHARING_A_RATING[0]]
    ratings = {name: 1 + 4 * traits[idiom] + random.normal(scale=2) for idiom, name in spellings.items()}
    measure = source | {"source_order": 0, "measure": "parts", "role": "decomposability"}
    return {
        "norms": [measure | {"norm_idiom": name, "value": value} for name, value in ratings.items()],
        "norm_links": [
            source | {"idiom": idiom, "norm_idiom": name, "rule": "case"} for idiom, name in spellings.items()
        ],
        "norm_near_misses": [
            source | {"idiom": UNRATED[0], "norm_idiom": "Bury the dusk", "similarity": 0.9}
        ],
    }
