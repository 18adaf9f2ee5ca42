"""Input at and past each limit, under a cap on time and memory, against a small study's cost."""

import gzip
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from xlsxwriter import Workbook

from benchmarks.measuring import show

CAP_SECONDS, CAP_BYTES = 120, 6 << 30
PAIRS = "idiom,sentence\nspill the beans,{}\n"
STUDY = '[pairs]\npath = "{}"\n[encoders]\nmodels = ["google-bert/bert-base-uncased"]\n'
WORDS = (("spilled", "spill", "VERB"), ("the", "the", "DET"), ("beans", "bean", "NOUN"))


def sentence(words: int) -> str:
    rows = ((n + 1, *WORDS[n % 3], "_", "_", n, "dep", "_", "_") for n in range(words))
    return "\n".join("\t".join(map(str, row)) for row in rows)


def cost(folder: Path, *arguments: object) -> tuple[float, int, str]:
    started = time.perf_counter()
    result = subprocess.run(
        [sys.executable, "-m", "idiometry", *map(str, arguments)],
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=CAP_SECONDS,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES)),
    )
    return time.perf_counter() - started, result.returncode, result.stderr.strip().rpartition("\n")[2][:150]


def main(folder: Path) -> None:
    files = {
        "small.conllu": sentence(3),
        "longest.conllu": sentence(5000),
        "too-long.conllu": sentence(1_000_000),
        "repeats.txt": "spilled the beans " * 2000,
        "one-word.txt": "a" * (30 << 20),
        "too-long.jsonl": "a" * (200 << 20),
        "long-sentence.csv": PAIRS.format("very " * 6000 + "spilled the beans"),
        "long-cell.csv": PAIRS.format("very " * 1_000_000),
        "slots.csv": f"idiom,sentence,span\n{'see someone ' * 30},I see.,see",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    (folder / "bomb.csv.gz").write_bytes(gzip.compress(b"a,b\n" * (1 << 22)) * 500)
    with Workbook(folder / "far.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["idiom", "sentence"])
        sheet.write("XFD1048576", "stray")
    small = cost(folder, "find", "spill the beans", "--corpus", "small.conllu")[0]
    for file in sorted(folder.iterdir()):
        (folder / "study.toml").write_text(STUDY.format(file.name))
        is_table = {".csv", ".xlsx"} & set(file.suffixes)
        command = ("run", ".") if is_table else ("find", "spill the beans", "--corpus", file.name)
        seconds, status, message = cost(folder, *command)
        show(f"{file.name}: exit {status} after {seconds:.1f} s; against a small search", seconds / small)
        print(f"    {message}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
