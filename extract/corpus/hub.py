"""Corpus files in a data set on the Hugging Face Hub. They are streamed, and take no room on disk."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import IO, Any

from huggingface_hub import HfApi, HfFileSystem
from huggingface_hub.errors import HfHubHTTPError, HFValidationError

from idiometry.errors import Fault, InputError
from idiometry.extract.corpus.shards import HUB_PREFIX, Format, Shard, require_format

_REQUEST_BYTES = 32 << 20


@dataclass(frozen=True)
class HubShard(Shard):
    content_hash: str

    @property
    def identity(self) -> str:
        return self.content_hash

    def open(self) -> IO[bytes]:
        file: IO[bytes] = HfFileSystem().open(self.location, "rb", block_size=_REQUEST_BYTES)
        return file


def list_hub_shards(patterns: Iterable[str], format: Format | None) -> list[Shard]:
    shards: dict[str, Shard] = {}
    for pattern in patterns:
        try:
            found = _matches(pattern, format)
        except (FileNotFoundError, HfHubHTTPError, HFValidationError, NotImplementedError) as error:
            cause = f"{pattern} cannot be listed; write hf://datasets/OWNER/NAME/GLOB ({error})"
            raise InputError(Fault(cause)) from None
        if not found:
            raise InputError(Fault(f"no file matches {pattern!r}"))
        shards |= {shard.name: shard for shard in found}
    return list(shards.values())


def _matches(pattern: str, format: Format | None) -> list[Shard]:
    hub = HfFileSystem()
    asked: Any = hub.resolve_path(pattern)
    if not hasattr(asked, "repo_id"):
        raise NotImplementedError("a bucket has no commit to read from")
    # One commit serves the whole run, even if the data set changes meanwhile.
    commit = HfApi().repo_info(asked.repo_id, repo_type=asked.repo_type, revision=asked.revision).sha
    repository = asked.repo_id if asked.repo_type == "model" else f"{asked.repo_type}s/{asked.repo_id}"
    root = f"{repository}@{commit}"
    files: Any = hub.glob(f"{root}/{asked.path_in_repo}", detail=True)
    return [
        HubShard(
            f"{HUB_PREFIX}{repository}{location.removeprefix(root)}",
            location,
            format or require_format(location),
            details["size"],
            details["lfs"]["sha256"] if details.get("lfs") else details["blob_id"],
        )
        for location, details in sorted(files.items())
        if details["type"] == "file"
    ]
