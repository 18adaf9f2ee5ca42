"""The category of an idiom's head, from its pattern."""

from idiometry.extract.corpus.citation import head_verb
from idiometry.extract.corpus.patterns import Pattern
from idiometry.extract.languages import Language
from idiometry.extract.languages.lexicon import load_lexicon


def idiom_type(pattern: Pattern, language: Language) -> str:
    """VP, PP, NP, ADJP, ADVP, S or OTHER."""
    verb = head_verb(pattern, language)
    if verb is not None:
        has_subject = language.verb_position == "first" and any(
            each.is_slot for each in pattern.elements[:verb]
        )
        return "S" if has_subject else "VP"
    elements = [each for each in pattern.elements if not each.optional]
    if any(each.kind == "verb" for each in elements):
        return "S"
    words = [each.spelling for each in elements]
    if words[0] in language.partitives and words[1:] and words[1] in language.prepositions:
        words = words[1:]  # *All over the place*
    if words[0] in language.prepositions:
        return _type_after_preposition(words, language)
    return _type_of_first_group(words, language) if elements[0].kind in ("word", "exact") else "NP"


def _type_after_preposition(words: list[str], language: Language) -> str:
    first, second, third = [*words, "", ""][:3]
    if first == third and "adj" in load_lexicon(language).categories(second):
        return "ADJP"  # *As silent as the grave*
    return "ADVP" if second in language.conjunctions else "PP"


def _type_of_first_group(words: list[str], language: Language) -> str:
    """The head is the last word before a preposition or conjunction: *lame duck*, *thick as thieves*."""
    lexicon = load_lexicon(language)
    end = next(
        (index for index in range(1, len(words)) if words[index] in language.linking_words), len(words)
    )
    categories = lexicon.categories(words[end - 1])
    if end == 1 and len(words) > 2:
        link, last = words[1], words[-1]
        if words[0] == last:
            return "ADVP"  # *Face to face*
        joins_noun = link in language.conjunctions and not lexicon.categories(last) & {"adj", "adv"}
        if "adj" in categories and link not in language.genitive_prepositions and not joins_noun:
            return "ADJP"
        if "adv" in categories:
            return "ADVP"
    for category, name in (("noun", "NP"), ("adj", "ADJP"), ("adv", "ADVP"), ("verb", "ADJP")):
        if category in categories:
            return name
    return "OTHER" if len(words) == 1 or words[end - 1] in language.partitives else "NP"
