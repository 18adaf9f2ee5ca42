"""The hash of a file's content, remembered for large files until they change."""

import hashlib
from contextlib import suppress
from pathlib import Path

from idiometry.files import sha256

# Below this, hashing is about as quick as looking the hash up.
_LARGE_BYTES = 32 << 20


def cache_folder() -> Path:
    from platformdirs import user_cache_path  # A bare GPU node may lack it.

    return user_cache_path("idiometry")


def file_hash(path: Path) -> str:
    status = path.stat()
    if status.st_size < _LARGE_BYTES:
        return sha256(path)
    # An edit can restore a file's size and modification time, but not its change time.
    stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino} "
    note = cache_folder() / "hashes" / hashlib.sha256(bytes(path.resolve())).hexdigest()
    with suppress(OSError):
        if (noted := note.read_text()).startswith(stamp) and len(noted) == len(stamp) + 64:
            return noted.removeprefix(stamp)
    content = sha256(path)
    with suppress(OSError):  # A read-only cache only costs time.
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(stamp + content)
    return content
