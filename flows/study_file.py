"""Reads a study.toml, and names the line of each fault in it."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from idiometry.errors import Fault, Faults, InputError, did_you_mean
from idiometry.flows.study import Study

STUDY_FILE = "study.toml"

Key = tuple[str | int, ...]


class StudyFile:
    """`faults` gathers what is wrong with it. Keys that it cannot know are left out of `study`."""

    def __init__(self, folder: Path, faults: Faults) -> None:
        self.path = folder / STUDY_FILE
        self._faults = faults
        try:
            text = self.path.read_text(encoding="utf-8-sig")
            content = tomllib.loads(text)
        except (FileNotFoundError, NotADirectoryError):
            raise InputError(
                Fault("there is no study here; `idiometry init` writes one", self.path)
            ) from None
        except UnicodeDecodeError:
            raise InputError(Fault("a TOML file must be saved as UTF-8", self.path)) from None
        except tomllib.TOMLDecodeError as error:
            line = re.search(r"line (\d+)", str(error))
            raise InputError(Fault(f"not valid TOML: {error}", self.path, line and int(line[1]))) from None
        self._lines = dict(_key_lines(text))
        self.study = self._validated(content)

    def gathering(self, *key: str | int) -> AbstractContextManager[None]:
        """Faults of the block that have no place of their own are put at this key."""
        return self._faults.gathering(self.path, self._line(key))

    def report(self, cause: str, *key: str | int) -> None:
        self._faults.add(cause, self.path, self._line(key))

    def _line(self, key: Key) -> int | None:
        return next(
            (self._lines[key[:end]] for end in range(len(key), 0, -1) if key[:end] in self._lines), None
        )

    def _validated(self, content: dict[str, Any]) -> Study:
        """Faulty sections are dropped, so that the files of the others are checked in the same run."""
        is_whole = True
        while True:
            try:
                study = Study.model_validate(content)
                break
            except ValidationError as error:
                for each in error.errors():
                    self.report(_cause(each), *each["loc"])
                for each in error.errors():
                    _drop(content, each["loc"] if each["type"] == "extra_forbidden" else each["loc"][:1])
                is_whole = False
        if is_whole:
            self._check_across_sections(study)
        return study

    def _check_across_sections(self, study: Study) -> None:
        if not study.names_idioms:
            self.report("the study names no idioms; add a [pairs], [idioms] or [[norms]] section")
        for section, names in (
            ("norms", [each.name for each in study.norms]),
            ("corpora", study.corpus_names),
            ("checkpoints", [each.label for each in study.checkpoints]),
            ("indexes", [each.name for each in study.indexes]),
        ):
            for index, name in enumerate(names):
                if name in names[:index]:
                    self.report(
                        f"the name {name!r} is taken; each source needs its own", section, index, "name"
                    )
        searched = [each.name for each in study.corpora if each.is_searched]
        indexes = [each.name for each in study.indexes]
        references: list[tuple[Key, str | None, Sequence[str]]] = [
            (("headline", "model"), study.headline.model, study.models),
            (("headline", "method"), study.headline.method, study.methods),
            (("headline", "corpus"), study.headline.corpus, study.corpus_names),
            *((("indexes", at, "corpus"), each.corpus, searched) for at, each in enumerate(study.indexes)),
            *(
                (("checkpoints", at, "index"), each.index, indexes)
                for at, each in enumerate(study.checkpoints)
            ),
        ]
        for key, chosen, known in references:
            if chosen is not None and chosen not in known:
                hint = did_you_mean(chosen, known) if known else ""
                self.report(f"the {key[-1]} {chosen!r} is not one of the study's{hint}", *key)
        for section in ("encoders", "surprisal", "checkpoints"):
            if getattr(study, section) and not study.pairs:
                self.report("a model needs sentences to read; add a [pairs] section", section)
        if study.predictions and not study.norms:
            self.report("predictions are learned from ratings; add a [[norms]] section", "predictions")


def _key_lines(text: str) -> Iterator[tuple[Key, int]]:
    """The line of each section and key. tomllib does not keep them."""
    section: Key = ()
    repeats: Counter[str] = Counter()
    for number, line in enumerate(text.split("\n"), 1):
        if header := re.match(r"\s*(\[\[?)\s*([\w-]+)\s*\]", line):
            brackets, name = header.groups()
            section = (name, repeats[name]) if brackets == "[[" else (name,)
            if not repeats[name]:
                yield (name,), number
            repeats[name] += 1
            yield section, number
        elif key := re.match(r"\s*[\"']?([\w-]+)[\"']?\s*[=.]", line):
            yield (*section, key[1]), number


def _drop(content: Any, key: Key) -> None:
    for step in key[:-1]:
        content = content[step] if isinstance(step, int) and content else content.get(step, {})
    content.pop(key[-1], None)


def _cause(error: ErrorDetails) -> str:
    names = [step for step in error["loc"] if isinstance(step, str)]
    key = ".".join(names)
    match error["type"]:
        case "extra_forbidden":
            return f"unknown key {key!r}{did_you_mean(names[-1], _keys_of(names[:-1]))}"
        case "missing":
            return f"the key {key!r} is missing"
        case "list_type" if len(names) == 1:
            return f"write [[{key}]], with double brackets, as a study may have several"
        case "model_type":
            return f"{key!r} must be a section"
        case "literal_error":
            choices = re.findall(r"'([^']+)'", error["ctx"]["expected"])
            return f"{key} cannot be {error['input']!r}{did_you_mean(str(error['input']), choices)}"
    return f"{key}: {error['msg'].removeprefix('Value error, ')}"


def _keys_of(names: list[str]) -> list[str]:
    section: type[BaseModel] = Study
    for name in names:
        annotation = section.model_fields[name].annotation
        section = next(each for each in (*get_args(annotation), annotation) if hasattr(each, "model_fields"))
    return list(section.model_fields)
