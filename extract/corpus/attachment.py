"""What the parse says about a phrase that does not stand next to its verb."""

from idiometry.extract.corpus import units as word_class
from idiometry.extract.corpus.plans import Plan
from idiometry.extract.corpus.units import Units
from idiometry.extract.languages import Language

PASSIVE_SUBJECT, RELATIVE, PARTICIPLE = "passive subject", "relative clause", "participle"
DISLOCATION, MOVEMENT, NOMINAL, SEPARATED = "dislocation", "movement", "nominal", "separated"

PASSIVE_RELATIONS = ("aux:pass", "nsubj:pass", "obl:agent", "expl:pass")
_COMPLEMENTS = ("obj", "iobj", "obl", "xcomp", "advmod", "compound", "nmod", "expl")


def phrase_root(phrase: range, places: list[int], units: Units) -> int:
    """The token that heads a phrase. For the *su* of *su X*, that is the filler."""
    tokens = units.sentence.tokens
    members = [units.token_of[places[anchor]] for anchor in phrase]
    tops = [token for token in members if tokens[token].head not in members] or members
    content = [token for token in tops if tokens[token].relation != "case"]
    if content:
        return next((token for token in content if tokens[token].upos in ("NOUN", "PROPN")), content[0])
    return tokens[tops[0]].head if tokens[tops[0]].head >= 0 else tops[0]


def attachment(plan: Plan, phrase: range, places: list[int], units: Units, language: Language) -> str | None:
    """How the phrase hangs on the idiom's verb, or None if it does not."""
    assert plan.verb is not None
    sentence, tokens = units.sentence, units.sentence.tokens
    verb = units.token_of[places[plan.verb]]
    root = phrase_root(phrase, places, units)
    matched = {units.token_of[place] for place in places}
    is_nominal = plan.anchors[phrase.start].opens_group
    if root == verb:
        return None
    if is_nominal and _is_nominalization(plan, phrase, places, units, language):
        return NOMINAL
    if is_nominal and _is_passive_subject(plan, phrase, places, units, language):
        return PASSIVE_SUBJECT
    if tokens[verb].upos not in ("VERB", "AUX") and tokens[verb].relation != "amod":
        return None
    if tokens[verb].head == root and is_nominal and tokens[verb].relation != "cop":
        return _modifying_verb(verb, matched, units, language)
    if any(case not in matched and case < root for case in sentence.dependents(root, "case")):
        return None
    relation = tokens[root].relation
    before = (root < verb) != (language.verb_position == "last")
    if tokens[verb].head == root and tokens[verb].relation == "cop":
        return MOVEMENT if before else SEPARATED
    if tokens[root].head != verb:
        # Parsers often hang a prepositional phrase on the idiom's noun instead.
        return SEPARATED if not is_nominal and tokens[root].head in matched and not before else None
    if is_nominal and (
        tokens[root].deprel == "nsubj:pass" or (relation == "nsubj" and is_passive(verb, units))
    ):
        return PASSIVE_SUBJECT
    if relation == "dislocated":
        return DISLOCATION
    if relation not in _COMPLEMENTS or (is_nominal and relation in ("obl", "nmod")):
        return None
    if language.verb_position == "last" or not before:
        return SEPARATED
    if relation == "advmod" and tokens[root].upos not in ("NOUN", "ADP"):
        return None  # *Even if he breaks it* is not *break even*.
    return DISLOCATION if is_nominal and sentence.dependents(verb, "expl", "obj") != [root] else MOVEMENT


def is_passive(verb: int, units: Units) -> bool:
    return bool(units.sentence.dependents(verb, *PASSIVE_RELATIONS))


def _is_nominalization(
    plan: Plan, phrase: range, places: list[int], units: Units, language: Language
) -> bool:
    """*The breaking of her heart*"""
    assert plan.verb is not None
    verb, start = places[plan.verb], places[phrase.start]
    if not language.nominal_ending or not units.words[verb].endswith(language.nominal_ending) or start < verb:
        return False
    between = [unit for unit in range(verb + 1, start) if unit not in places]
    nominal = "".join(units.classes[unit] for unit in between[1:])
    return (
        bool(between)
        and units.words[between[0]] in language.genitive_prepositions
        and not nominal.strip("ADPHSNJM")
    )


def _is_passive_subject(
    plan: Plan, phrase: range, places: list[int], units: Units, language: Language
) -> bool:
    """*Her heart was broken*, on the words alone: parsers often take the participle for an adjective."""
    assert plan.verb is not None
    end, verb = places[phrase[-1]], places[plan.verb]
    between = range(end + 1, verb)
    passing = (word_class.AUXILIARY, word_class.ADVERB, word_class.NEGATION)
    auxiliaries = [unit for unit in between if units.lemmas[unit] in language.passive_auxiliaries]
    if not auxiliaries or not all(units.classes[unit] in passing or unit in auxiliaries for unit in between):
        return False
    if language.nominal_ending and units.words[verb].endswith(language.nominal_ending):
        return False
    token = units.token(verb)
    is_participle = token.upos == "ADJ" or ("VerbForm=Part" in token.feats and not language.adjectives_follow)
    return is_participle and units.token(end).relation not in ("nmod", "obl", "obj")


def _modifying_verb(verb: int, matched: set[int], units: Units, language: Language) -> str | None:
    """The verb modifies its own object: *the strings that she pulled*, *a broken heart*."""
    sentence = units.sentence
    token = sentence.tokens[verb]
    objects = [each for each in sentence.dependents(verb, "obj") if each > verb and each not in matched]
    is_gerund = bool(language.nominal_ending) and token.form.lower().endswith(language.nominal_ending or "")
    if token.relation == "amod":
        is_participle = not is_gerund and token.form.lower() != token.lemma.lower()
        return PARTICIPLE if is_participle or token.upos == "ADJ" else None
    if token.relation != "acl" or objects:
        return None
    if is_passive(verb, units):
        return PASSIVE_SUBJECT
    subjects = [sentence.tokens[each] for each in sentence.dependents(verb, "nsubj")]
    if subjects:
        # In *the bell that rang* the noun is the subject.
        is_relative = (
            "PronType=Rel" in subjects[0].feats or subjects[0].form.lower() in language.relative_pronouns
        )
        return None if is_relative else RELATIVE
    if "VerbForm=Part" in token.feats and not is_gerund and not sentence.dependents(verb, "aux"):
        return PASSIVE_SUBJECT
    return RELATIVE if sentence.dependents(verb, "obj") else None
