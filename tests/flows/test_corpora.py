"""Raw text, corrections and counts made elsewhere, in a study."""

import pytest

import idiometry
from idiometry.extract.corpus import parsing

STUDY = """
[idioms]
path = "idioms.csv"
[[corpora]]
name = "text"
path = "text.txt"
corrections = "corrections.csv"
vectors = false  # Their sample would parse all of so short a text.
[[corpora]]
name = "web"
path = "counts.csv"
words = 1_000_000_000
"""
# Table 4 of Mi et al. 2026
COUNTS = """idiom,construction,count
Break somebody's heart,Base form,"84,758"
Break somebody's heart,Adjective Insertion,1719
Break somebody's heart,Adverb Insertion,13092
Break somebody's heart,Nominalization,15
Break somebody's heart,Passive,13526
kick the bucket,base,5
"""
TEXT = "It broke my heart. It broke my heart. His heart was broken. We saw crimson. They spilled the beans."


def test_a_study_of_text_and_counts(prefect_server, parser, tmp_path, monkeypatch):
    files = {
        "study.toml": STUDY,
        "idioms.csv": "idiom,pattern\nbreak someone's heart,\nsee red,~see red/crimson\ngo bananas,\n",
        "text.txt": TEXT,
        "counts.csv": COUNTS,
        "corrections.csv": "occurrence_id,construction\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert idiometry.run(tmp_path)["frequency"].to_list() == [3, 0, 1]
    web = idiometry.sql(tmp_path, "from flexibility where corpus = 'web'")
    assert web["frequency"].to_list() == [113_110, None, None]
    assert (web["entropy_bits"][0], web["per_million"][0]) == pytest.approx((1.132, 113.11), abs=5e-4)
    assert idiometry.sql(tmp_path, "select file, line from left_out_rows").rows() == [("counts.csv", 7)]

    ids = idiometry.sql(tmp_path, "from occurrences where idiom like 'break%' order by construction, 1")
    _, repeat, passive = ids["occurrence_id"]
    (tmp_path / "corrections.csv").write_text(
        f"occurrence_id,construction\n{repeat},reject\n{passive},other\nu0,base"
    )
    (tmp_path / "idioms.csv").write_text(files["idioms.csv"] + "spill the beans,\n")
    parsed, serialised = [], parsing._serialised
    monkeypatch.setattr(parsing, "_serialised", lambda each: parsed.append(each.text) or serialised(each))
    assert idiometry.run(tmp_path)["frequency"].to_list() == [2, 0, 1, 1]
    assert parsed == ["They spilled the beans."]
    assert (
        idiometry.sql(
            tmp_path, "select construction from occurrences where occurrence_id = '" + passive + "'"
        ).item()
        == "other"
    )
    assert (
        idiometry.sql(tmp_path, "select occurrence_id from corrections where not is_applied").item() == "u0"
    )
    assert "No hit has the id of 1 correction" in (tmp_path / "out/report.html").read_text(encoding="utf-8")
