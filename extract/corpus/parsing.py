"""Parses sentences with a spaCy pipeline, and keeps each parse."""

import hashlib
import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import invalidate_caches
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import polars as pl

from idiometry.errors import Fault, InputError
from idiometry.extract.corpus.scheme import to_universal
from idiometry.extract.corpus.sentences import ROOT, Sentence, Token
from idiometry.extract.hashing import file_hash
from idiometry.extract.languages import Language
from idiometry.extract.parts import Parts, digest
from idiometry.progress import notify

_STORED = pl.Schema({"key": pl.String(), "tokens": pl.String()})
_BATCH_SENTENCES = 64


@dataclass(frozen=True)
class Parser:
    """A pipeline that is known to be there. It is loaded only when a sentence has no stored parse."""

    source: str
    identity: str
    store: Path | None = None

    def parse(self, texts: Sequence[str], *, origin: bytes = b"") -> Iterator[Sentence]:
        """Parses are stored by sentence, and grouped by a hash of `origin` so that few have to be read."""
        keys = [digest(text) for text in texts]
        parts = self.store and Parts(self.store, digest(self.identity), hashlib.sha256(origin).hexdigest())
        stored = dict(parts.read(keys, _STORED).collect().iter_rows()) if parts else {}
        if missing := {key: text for key, text in zip(keys, texts, strict=True) if key not in stored}:
            documents = _load(self.source).pipe(missing.values(), batch_size=_BATCH_SENTENCES)
            new = dict(zip(missing, map(_serialised, documents), strict=True))
            if parts:
                parts.write(pl.DataFrame(list(new.items()), schema=_STORED, orient="row"))
            stored |= new
        for key, text in zip(keys, texts, strict=True):
            yield Sentence(text, to_universal([Token(*row) for row in json.loads(stored[key])]))


def locate_parser(
    name: str | None,
    language: Language,
    folder: Path = Path(),
    store: Path | None = None,
    *,
    may_download: bool = True,
) -> Parser:
    """The pipeline `name`, a folder or an installed package, or else the language's own.

    One that would have to be downloaded, and may not be, has no identity.
    """
    name = name or language.parser
    if name is None:
        cause = f"raw text in {language.code!r} has no default parser; name a spaCy pipeline as `parser`"
        raise InputError(Fault(cause))
    local = folder / Path(name).expanduser()
    if not (may_download or local.is_dir()) and name.isidentifier() and find_spec(name) is None:
        return Parser(name, "")
    source, path = (str(local.resolve()), local) if local.is_dir() else (name, _package_folder(name))
    try:
        meta = json.loads((path / "meta.json").read_bytes())
    except (OSError, ValueError):
        raise InputError(Fault(f"{name!r} is not a spaCy pipeline: it has no meta.json")) from None
    if meta.get("lang") not in (language.code, "xx"):
        cause = f"the parser {name!r} is for {meta.get('lang')!r}, and the language is {language.code!r}"
        raise InputError(Fault(cause))
    if not any("nsubj" in labels for labels in meta.get("labels", {}).values()):
        cause = f"the pipeline {name!r} gives neither Universal Dependencies nor spaCy's English labels"
        raise InputError(Fault(f"{cause}; parse the text with another tool, and give it as CoNLL-U"))
    # A pipeline that is retrained in its folder keeps its name and version.
    files = sorted(file for file in path.rglob("*") if file.is_file()) if local.is_dir() else []
    content = [file_hash(file) for file in files]
    label = f"{meta['lang']}_{meta.get('name')} {meta.get('version')}"
    return Parser(source, f"{label} ({digest(meta, content, version('spacy'))[:12]})", store)


def _package_folder(name: str) -> Path:
    if not name.isidentifier():
        raise InputError(Fault(f"the parser {name!r} is neither a folder nor the name of a spaCy pipeline"))
    if find_spec(name) is None:
        notify(f"Fetching the spaCy pipeline {name}")
        subprocess.run([sys.executable, "-m", "spacy", "download", name], capture_output=True, check=False)
        invalidate_caches()
    if (found := find_spec(name)) is None or found.origin is None:
        cause = f"the parser {name!r} is not installed and could not be fetched"
        raise InputError(Fault(f"{cause}; run: {sys.executable} -m spacy download {name}"))
    return Path(found.origin).parent


@cache
def _load(source: str) -> Any:
    import spacy

    return spacy.load(source, exclude=["ner"])


def _serialised(document: Any) -> str:
    rows = [
        (
            token.text,
            token.lemma_.partition(" ")[0] or token.text,  # *Tagliarsi* has the lemma "tagliare si".
            token.pos_,
            str(token.morph),
            ROOT if token.head.i == token.i else token.head.i,
            token.dep_,
            token.idx,
            token.idx + len(token),
        )
        for token in document
    ]
    return json.dumps(rows, ensure_ascii=False)
