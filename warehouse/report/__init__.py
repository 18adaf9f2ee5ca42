"""The report: one HTML file that needs no other."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from idiometry.warehouse.analysis.inputs import settings
from idiometry.warehouse.database import Database, fetch
from idiometry.warehouse.report.exhibits import Chart, Table
from idiometry.warehouse.report.sections import SECTIONS
from idiometry.warehouse.report.wording import FILTERS


def render_report(database: Database) -> str:
    """The page for a finished warehouse. A section whose context is None is left out."""
    jinja = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters.update(FILTERS)
    jinja.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    jinja.globals["exhibit"] = jinja.get_template("exhibits.html").module
    study = settings(database)
    sections = []
    for name, title, make_context in SECTIONS:
        if (context := make_context(database)) is not None:
            body = jinja.select_template([f"sections/{name}.html", "exhibits_only.html"]).render(
                context, settings=study
            )
            sections.append({"name": name, "title": title, "body": body})
    return jinja.get_template("page.html").render(
        settings=study, sections=sections, gaps=fetch(database, "from gaps").rows(), vega=_vega()
    )


def exhibits(database: Database) -> Iterator[Chart | Table]:
    """The figures and tables that the sections list as `exhibits`."""
    for _, _, make_context in SECTIONS:
        yield from (make_context(database) or {}).get("exhibits", ())


@cache
def _vega() -> str:
    from vl_convert import javascript_bundle

    return javascript_bundle()  # type: ignore[call-arg]
