"""Finds a model's files and names their version, without importing torch or transformers."""

import hashlib
import json
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from huggingface_hub.errors import (
    GatedRepoError,
    HFValidationError,
    LocalEntryNotFoundError,
    RemoteEntryNotFoundError,
    RepositoryNotFoundError,
)

from idiometry.errors import Fault, InputError, first_line
from idiometry.extract.hashing import file_hash

CONFIG = "config.json"
VOCABULARIES = (
    "tokenizer.json",
    "vocab.txt",
    "vocab.json",
    "sentencepiece.bpe.model",
    "spiece.model",
    "spm.model",
    "tokenizer.model",
)
TOKENIZER_SETTINGS = ("tokenizer_config.json", "special_tokens_map.json", "added_tokens.json", "merges.txt")
# In the order in which transformers looks for them. An index names the shards of a large model.
WEIGHT_FORMATS = (
    "model.safetensors",
    "model.safetensors.index.json",
    "pytorch_model.bin",
    "pytorch_model.bin.index.json",
)


@dataclass(frozen=True)
class Weights:
    """A model on disk. `identity` is its Hub commit, or a hash of a folder's contents."""

    name: str
    path: Path
    identity: str


def locate(model: str, folder: Path = Path(), *, may_download: bool = True) -> Weights:
    """Find `model`: a folder (absolute, or relative to `folder`), or else a name on the Hugging Face Hub.

    One that would have to be downloaded, and may not be, has no identity.
    """
    local = folder / Path(model).expanduser()
    if local.is_dir():
        if missing := _missing(local):
            raise _unusable(model, f"the folder {local} has no {', no '.join(missing)}")
        return Weights(model, local.resolve(), content_hash(local))
    try:
        if (snapshot := cached(model)) is None:
            if not may_download:
                return Weights(model, local, "")
            snapshot = download(model)
    except HFValidationError:
        raise _unusable(model, f"there is no folder {local}, and it is not a Hub name") from None
    except GatedRepoError:
        raise _unusable(model, "it is gated: accept its terms on the Hub, then run `hf auth login`") from None
    except (RepositoryNotFoundError, RemoteEntryNotFoundError):
        raise _unusable(model, f"there is no folder {local}, and the Hub has no such model") from None
    except LocalEntryNotFoundError:
        cause = f"there is no folder {local}, it is not cached, and the Hub cannot be reached or refuses it"
        raise _unusable(model, cause) from None
    if missing := _missing(snapshot):
        raise _unusable(model, f"its Hub repository has no {', no '.join(missing)}")
    return Weights(model, snapshot, snapshot.name)


def _unusable(model: str, cause: str) -> InputError:
    return InputError(Fault(f"model {model!r} cannot be used: {cause}"))


def locate_tokenizer(name: str, folder: Path) -> Any:
    """A tokenizer alone, by Hub name or folder."""
    from transformers import AutoTokenizer

    local = folder / Path(name).expanduser()
    try:
        return AutoTokenizer.from_pretrained(local if local.is_dir() else name, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise _unusable(name, first_line(error)) from None


def cached(model: str, revision: str | None = None) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(model, CONFIG, revision=revision)
    if isinstance(config, str) and not _missing(Path(config).parent):
        return Path(config).parent
    return None


def download(model: str, commit: str | None = None, into: Path | None = None) -> Path:
    """Into the Hugging Face cache or, given a commit, `into` a folder."""
    from huggingface_hub import hf_hub_download, list_repo_files

    snapshot = Path(hf_hub_download(model, CONFIG, revision=commit, local_dir=into)).parent
    fetch = partial(hf_hub_download, model, revision=commit or snapshot.name, local_dir=into)
    offered = list_repo_files(model, revision=commit or snapshot.name)
    # The weights come last, so that an interrupted download never looks complete.
    for name in _tokenizer_files(offered) + _weight_format(offered):
        fetch(name)
    for name in _shards(snapshot):
        fetch(name)
    return snapshot


def download_size(model: str, commit: str | None = None) -> int | None:
    """In bytes, or None if the Hub does not say."""
    from huggingface_hub import list_repo_tree

    try:
        sizes = {each.path: getattr(each, "size", 0) for each in list_repo_tree(model, revision=commit)}
    except Exception:  # The client raises those of its HTTP library too.
        return None
    ending = ".safetensors" if any(name.endswith(".safetensors") for name in sizes) else ".bin"
    return sum(
        size for name, size in sizes.items() if name.endswith(ending) or name in _tokenizer_files(sizes)
    )


def weight_files(folder: Path) -> list[str]:
    return _shards(folder) or _weight_format(_file_names(folder))


def _file_names(folder: Path) -> set[str]:
    return {path.name for path in folder.iterdir() if path.is_file()}


def _tokenizer_files(names: Collection[str]) -> list[str]:
    return [name for name in VOCABULARIES + TOKENIZER_SETTINGS if name in names]


def _weight_format(names: Collection[str]) -> list[str]:
    return [name for name in WEIGHT_FORMATS if name in names][:1]


def _shards(folder: Path) -> list[str]:
    shards: set[str] = set()
    for name in _weight_format(_file_names(folder)):
        if name.endswith(".index.json"):
            try:
                shards.update(json.loads((folder / name).read_bytes())["weight_map"].values())
            except (ValueError, KeyError):
                raise InputError(Fault("not an index of weight files", folder / name)) from None
    return sorted(shards)


def _missing(folder: Path) -> list[str]:
    names = _file_names(folder)
    missing = [name for name in (CONFIG, *_shards(folder)) if name not in names]
    if names.isdisjoint(VOCABULARIES):
        missing.append("tokenizer (such as tokenizer.json)")
    if names.isdisjoint(WEIGHT_FORMATS):
        missing.append("weights (model.safetensors or pytorch_model.bin)")
    return missing


def content_hash(folder: Path) -> str:
    present = _file_names(folder)
    names = (CONFIG, *_tokenizer_files(present), *_weight_format(present), *_shards(folder))
    hashes = [(name, file_hash(folder / name)) for name in names if name in present]
    return hashlib.sha256(json.dumps(hashes).encode()).hexdigest()
