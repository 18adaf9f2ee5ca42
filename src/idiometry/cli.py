"""The `idiometry` command. It imports little, so that `--help` is quick."""

import atexit
import gc
import json
import sys
from pathlib import Path
from typing import Any

import click

import idiometry
from idiometry import display, spreadsheets
from idiometry.studies import template_names

BAD_INPUT = 2
_MAX_FAULTS_SHOWN = 200

_folder = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
_as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except idiometry.InputError as error:
            for fault in error.faults[:_MAX_FAULTS_SHOWN]:
                click.echo(f"error: {display.printable(str(fault))}", err=True)
            if len(error.faults) > _MAX_FAULTS_SHOWN:
                click.echo(f"and {len(error.faults) - _MAX_FAULTS_SHOWN} more", err=True)
            sys.exit(BAD_INPUT)
        except BrokenPipeError:
            raise  # Click ends quietly when the reader of a pipe has gone.
        except OSError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="idiometry")
def main() -> None:
    """Measure idioms: decomposability, predictability, frequency and syntactic flexibility."""


@main.command()
@_folder
@click.option("--template", type=click.Choice(template_names()), default="starter", show_default=True)
def init(folder: Path, template: str) -> None:
    """Write a commented study.

    Example: idiometry init my-study
    """
    click.echo(idiometry.init(folder, template))
    click.echo(f"Next: idiometry run {folder}", err=True)


@main.command()
@_folder
@click.option("--plan", is_flag=True, help="Print the work, downloads, disk and requests ahead, and stop.")
def run(folder: Path, plan: bool) -> None:
    """Build a study's warehouse and report.

    Example: idiometry run my-study
    """
    if plan:
        click.echo(display.plan_text(idiometry.plan(folder)), nl=False)
        return
    idiometry.run(folder)
    click.echo(f"{folder / 'out' / 'warehouse.duckdb'}\n{folder / 'out' / 'report.html'}")
    if len(idiometry.sql(folder, "from gaps")):
        sys.exit(1)


@main.command()
@click.argument("sentence")
@click.option("--span", required=True, help="The idiom, as it stands in the sentence.")
@click.option("--gloss", required=True, help="Its meaning, in words that fit its place.")
@click.option("--model", help="A masked language model, by Hub name or folder.  [default: bert-base-uncased]")
@click.option("--method", help="standard (default) or published.")
@click.option("--layer", type=int, help="0 is the embeddings.  [default: the one before the last]")
@click.option("--similarity", help="wasserstein (default), cosine or cka.")
@click.option("--aggregation", help="sum (default), mean, max, gini or entropy.")
@click.option("--occurrence", type=int, help="Which one is meant, if the span is there more than once.")
@_as_json
def score(sentence: str, span: str, gloss: str, as_json: bool, **options: Any) -> None:
    """Score one sentence for decomposability and predictability.

    Example: idiometry score "He spilled the beans." --span "spilled the beans" --gloss "told the secret"
    """
    # Collecting among torch's objects, while importing and again at exit, would take a third of the time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    row = idiometry.score(sentence, span, gloss, **_given(options)).row(0, named=True)
    click.echo(json.dumps(row, ensure_ascii=False) if as_json else display.score_summary(row))


@main.command()
@click.argument("idiom")
@click.option("--corpus", required=True, multiple=True, help="A file, folder or glob. May be repeated.")
@click.option("--language", help="A language code, or the path of a language file.  [default: en]")
@click.option("--pattern", help="A pattern to use in place of the derived one.")
@click.option("--format", type=click.Choice(["conllu", "cupt", "text", "jsonl", "parquet"]))
@click.option("--text-column", help="Of JSON Lines and Parquet.  [default: text]")
@click.option("--encoding", help="[default: utf-8]")
@click.option("--parser", help="A spaCy pipeline, by name or folder.  [default: the language's]")
@click.option("--parse", type=click.Choice(["candidates", "all"]), help="[default: candidates]")
@_as_json
def find(idiom: str, corpus: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Print an idiom's concordance lines, each with its construction.

    Example: idiometry find "break someone's heart" --corpus treebank.conllu
    """
    uses = idiometry.find(idiom, corpus, **_given(options))
    if as_json:
        click.echo(uses.write_json())
    else:
        for row in uses.iter_rows(named=True):
            click.echo(display.concordance_line(row))
    click.echo(f"{uses.height} use{'s' * (uses.height != 1)} found", err=True)


@main.command()
@_folder
@click.argument("query")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
def sql(folder: Path, query: str, as_csv: bool) -> None:
    """Run a read-only query on a study's warehouse.

    Example: idiometry sql my-study "from idiom_measures limit 10"
    """
    rows = idiometry.sql(folder, query)
    click.echo(spreadsheets.csv_text(rows) if as_csv else display.table_text(rows), nl=False)


@main.command()
@_folder
@click.option("--contrast", required=True, help="The measure in which the sets differ.")
@click.option("--match", multiple=True, help="A measure in which they are alike. May be repeated.")
@click.option("--size", type=int, default=20, show_default=True, help="Idioms in each set.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
def select(folder: Path, contrast: str, match: tuple[str, ...], size: int, as_csv: bool) -> None:
    """Choose two matched sets of idioms, and show their balance.

    Example: idiometry select my-study --contrast decomposability --match log_frequency --match idiom_words
    """
    sets, balance = idiometry.select(folder, contrast, match, size=size)
    click.echo(spreadsheets.csv_text(sets) if as_csv else display.table_text(sets), nl=False)
    click.echo(f"\n{display.table_text(balance)}", nl=False, err=True)


@main.command()
@_folder
def export(folder: Path) -> None:
    """Write the report's figures, tables and methods paragraph as files.

    Example: idiometry export my-study
    """
    click.echo("\n".join(map(str, idiometry.export(folder))))


@main.command()
@_folder
def docs(folder: Path) -> None:
    """Write the dbt docs site: every table, column and dependency, on one offline page.

    Example: idiometry docs my-study
    """
    click.echo(idiometry.docs(folder))


@main.command()
@_folder
@click.option("--cron", help="A schedule for the whole study, such as '0 3 * * *'.")
@click.option(
    "--port", type=click.IntRange(1, 65535), default=4200, show_default=True, help="Of its own server."
)
def serve(folder: Path, cron: str | None, port: int) -> None:
    """Offer the study and its stages as Prefect deployments.

    Example: idiometry serve my-study
    """
    idiometry.serve(folder, cron=cron, port=port)


@main.command()
@_folder
def clean(folder: Path) -> None:
    """Free the stored parts that the last run had no use for.

    Example: idiometry clean my-study
    """
    freed = idiometry.clean(folder)
    click.echo(f"Freed {sum(freed['bytes']) / 1e6:,.1f} MB in {freed['files'].sum():,} file(s)")


def _given(options: dict[str, Any]) -> dict[str, Any]:
    """Defaults live in the Python API, so only what the user typed is passed on."""
    return {name: value for name, value in options.items() if value is not None}
