"""Which folder may import what."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FORBIDDEN = {
    "extract": ("prefect", "dbt", "idiometry.warehouse", "idiometry.flows"),
    "extract/lm": ("duckdb", "polars"),
    "warehouse": ("prefect", "torch", "idiometry.extract", "idiometry.flows"),
}


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_a_layer_keeps_to_its_imports(folder):
    imports = [
        (file.name, name)
        for file in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in (f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".") for alias in node.names)
    ]
    assert imports
    assert [(file, name) for file, name in imports if name.startswith(FORBIDDEN[folder])] == []
