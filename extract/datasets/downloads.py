"""Public files, pinned by commit and checksum."""

import os
from dataclasses import dataclass
from pathlib import Path

import pooch

from idiometry.errors import Fault, InputError
from idiometry.extract.hashing import cache_folder

MIRROR_VARIABLE = "IDIOMETRY_MIRROR"


@dataclass(frozen=True)
class Pinned:
    url: str
    sha256: str

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]


_IMPLI = "https://raw.githubusercontent.com/UKPLab/acl2022-impli/d43c272c895c773b311018d51ab65f592c6699bb"
IMPLI_MANUAL = Pinned(
    f"{_IMPLI}/idioms/manual_e.tsv", "542c23cfba5cd40d043777927ab44f44515f7766a21676f254ea85109c298dc5"
)
IMPLI_MAGPIE = Pinned(
    f"{_IMPLI}/idioms/fig_context_magpie_e.tsv",
    "d6e9b2de5b1c906e328ca21e74659d13a1ba48233f7419da42695933225c54f7",
)
IDIOM_DECOMP_PAIRS = Pinned(
    "https://raw.githubusercontent.com/mi-m1/idiom_decomp/65a2caecc8b7fc2ac85f39023f72eda31212e297"
    "/syntactic_flexibility_frequency/infini_freq/output/checked_manual_e_w_cql_olmo2-freq.csv",
    "579264109c678597b642055dec0381a9da6c7922e142be41b60307937e973b78",
)


def fetch(pinned: Pinned) -> Path:
    """A verified copy: from the mirror if it has one, else from the user's cache, downloaded if need be."""
    namesakes = _in_mirror(pinned.name)
    for path in namesakes:
        if pooch.file_hash(path) == pinned.sha256:
            return path
    try:
        cache = cache_folder() / pinned.sha256[:16]
        return Path(pooch.retrieve(pinned.url, f"sha256:{pinned.sha256}", fname=pinned.name, path=cache))
    except ValueError:
        problem = "arrived with the wrong checksum"
    except OSError as error:  # The errors of requests are among these.
        problem = f"could not be downloaded ({error})"
    advice = f"put a copy in a folder and set {MIRROR_VARIABLE} to that folder"
    altered = "".join(f"; {path} is not used, as its checksum differs" for path in namesakes)
    raise InputError(Fault(f"{pinned.url} {problem}; {advice}{altered}"))


def _in_mirror(name: str) -> list[Path]:
    if not (setting := os.environ.get(MIRROR_VARIABLE)):
        return []
    mirror = Path(setting).expanduser()
    if not mirror.is_dir():
        raise InputError(Fault(f"{MIRROR_VARIABLE} is {setting!r}, which is not a folder"))
    return sorted(path for path in mirror.rglob(name) if path.is_file())
