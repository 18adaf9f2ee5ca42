"""Finds the span, and if need be the idiom, of sentences that came without them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from re import escape, finditer

from idiometry.extract.corpus.matcher import Hit, Matcher
from idiometry.extract.corpus.parsing import Parser
from idiometry.extract.corpus.patterns import Pattern
from idiometry.extract.corpus.sentences import Sentence
from idiometry.extract.corpus.untagged import untagged
from idiometry.extract.languages import Language, fold
from idiometry.extract.languages.lexicon import load_lexicon

_LOOSE_GAP = 3


@dataclass(frozen=True)
class Query:
    """Without `idiom`, any listed idiom may be the one. What else the user gave narrows the choice."""

    sentence: str
    idiom: str | None
    paraphrase: str | None = None
    span: tuple[int, int] | None = None
    occurrence: int | None = None


@dataclass(frozen=True)
class Found:
    idiom: str
    start: int
    end: int


def find_spans(
    queries: Sequence[Query],
    patterns: Mapping[str, Pattern],
    language: Language,
    parser: Callable[[], Parser | None],
) -> list[Found | str]:
    """For each query its idiom and span, or else the reason that it has none.

    A parser is asked for only if some sentence has an idiom's words, but not as a plain use.
    """
    idioms, matcher = list(patterns), Matcher(list(patterns.values()), language)
    numbers = {idiom: number for number, idiom in enumerate(idioms)}

    def uses(query: Query, sentence: Sentence) -> list[Hit]:
        return matcher.find(sentence, None if query.idiom is None else [numbers[query.idiom]])

    hits, unsure = [], []
    for index, query in enumerate(queries):
        sentence = untagged(query.sentence, language)
        hits.append(_fitting([hit for hit in uses(query, sentence) if hit.construction == "base"], query))
        if not hits[-1] and (query.idiom is not None or matcher.possible(sentence)):
            unsure.append(index)
    pipeline = parser() if unsure else None
    texts = [queries[index].sentence for index in unsure]
    parses = pipeline.parse(texts) if pipeline else (untagged(text, language) for text in texts)
    for index, sentence in zip(unsure, parses, strict=True):
        query = queries[index]
        hits[index] = _fitting(uses(query, sentence), query)
        if not hits[index] and query.idiom is not None:
            hits[index] = _loose_uses(query.sentence, numbers[query.idiom], matcher)
    return [_choice(found, query, idioms, language) for found, query in zip(hits, queries, strict=True)]


def _loose_uses(sentence: str, number: int, matcher: Matcher) -> list[Hit]:
    """The idiom's words in order and near each other: enough, since the row names the idiom."""
    anchors, lexicon = list(matcher.plans[number].anchors), load_lexicon(matcher.language)
    while len(anchors) > 2 and anchors[-1].element.spelling in matcher.language.prepositions:
        anchors.pop()
    words = (each.forms | lexicon.forms(each.element.spelling, "verb") for each in anchors)
    # With nothing between them, two words are a closed compound: *backseat*.
    between = rf"(?:(?:\W+\w+){{0,{_LOOSE_GAP}}}?\W+)?"
    expression = between.join(f"(?:{'|'.join(map(escape, sorted(forms)))})" for forms in words)
    matches = finditer(rf"(?i)\b{expression}\b", sentence)
    return [Hit(number, *match.span(), match[0], [], "other", None, []) for match in matches]


def _fitting(hits: list[Hit], query: Query) -> list[Hit]:
    """The hits that lie in the given span or in what the paraphrase replaces, and within no longer hit."""
    if hits and (query.span or query.paraphrase) and (query.idiom is None or len(hits) > 1):
        places = [query.span] if query.span else _replaced(query.sentence, query.paraphrase or "")
        hits = [hit for hit in hits if any(hit.start < end and start < hit.end for start, end in places)]
    return [
        hit
        for hit in hits
        if not any(
            other.start <= hit.start and hit.end <= other.end and len(other.words) > len(hit.words)
            for other in hits
        )
    ]


def _replaced(sentence: str, paraphrase: str) -> list[tuple[int, int]]:
    """The places of the sentence's words that the paraphrase does not keep."""
    ours, theirs = (list(finditer(r"\w+", text)) for text in (sentence, paraphrase))
    said, meant = ([fold(word[0]) for word in words] for words in (ours, theirs))
    comparison = SequenceMatcher(None, said, meant, autojunk=False)
    return [
        (ours[first].start(), ours[last - 1].end())
        for change, first, last, *_ in comparison.get_opcodes()
        if change in ("replace", "delete")
    ]


def _choice(hits: list[Hit], query: Query, idioms: list[str], language: Language) -> Found | str:
    names = list(dict.fromkeys(idioms[hit.pattern] for hit in hits))
    if not hits and query.idiom is None:
        where = " where the paraphrase differs" if query.paraphrase and not query.span else ""
        return f"no listed idiom is in this sentence{where}; add it to the list, or give an `idiom` column"
    if not hits:
        return f"{query.idiom!r} was not found in its sentence; give its words in a column `span`"
    if len(names) > 1:
        return f"the sentence could be a use of {' or '.join(map(repr, names))}; give an `idiom` column"
    if query.span:
        return Found(names[0], *query.span)
    if not 1 <= (query.occurrence or (len(hits) == 1)) <= len(hits):
        return (
            f"the sentence has {len(hits)} use(s) of {names[0]!r}; give a `span`, or an `occurrence` from 1"
        )
    hit = hits[(query.occurrence or 1) - 1]
    return Found(names[0], _start(hit, query, language), hit.end)


def _start(hit: Hit, query: Query, language: Language) -> int:
    """A list may have *the long run* where the paraphrase replaces *in the long run*."""
    for start, end in _replaced(query.sentence, query.paraphrase or query.sentence):
        if end >= hit.end and fold(query.sentence[start : hit.start].strip()) in language.prepositions:
            return start
    return hit.start
