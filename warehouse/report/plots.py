"""Plots as inline SVG. No other module knows that matplotlib draws them."""

from collections.abc import Sequence
from io import StringIO
from xml.etree import ElementTree

from markupsafe import Markup
from matplotlib import rc_context
from matplotlib.figure import Figure

from idiometry.warehouse.analysis.results import Row

INK, GRID, POINT = "#55606b", "#e7e9ec", "#1f6a8c"


def scatter(points: Sequence[Row], *, x_label: str, y_label: str) -> Markup:
    """Each point has `x`, `y` and a `label`, which shows when the pointer rests on it."""
    # Text stays text and `$` starts no formula. The salt makes the ids the same in every run.
    with rc_context({"svg.fonttype": "none", "text.parse_math": False, "svg.hashsalt": x_label + y_label}):
        figure = Figure(figsize=(4.4, 3.3))
        axes = figure.add_axes((0.16, 0.16, 0.81, 0.81))
        x, y = ([point[name] for point in points] for name in "xy")
        axes.plot(x, y, "o", color=POINT, alpha=0.6, markersize=5.5, markeredgewidth=0, gid="points")
        axes.set_xlabel(x_label, color=INK)
        axes.set_ylabel(y_label, color=INK)
        axes.locator_params(nbins=5)
        axes.tick_params(colors=INK, length=0, labelsize=9)
        axes.grid(color=GRID)
        axes.spines[:].set_visible(False)
        figure.savefig(drawing := StringIO(), format="svg", transparent=True)

    svg = _for_html(drawing.getvalue())
    for marker, point in zip(svg.iterfind(".//g[@id='points']//use"), points, strict=True):
        ElementTree.SubElement(marker, "title").text = point["label"]
    for group in svg.iter("g"):
        group.attrib.pop("id", None)  # They would repeat from plot to plot
    svg.attrib.update({"role": "img", "aria-label": f"Scatter plot of {y_label} against {x_label}"})
    return Markup(ElementTree.tostring(svg, encoding="unicode"))


def _for_html(drawing: str) -> ElementTree.Element:
    """Drop namespaces and metadata, which HTML does not need, and a style that would reach the page."""
    svg = ElementTree.fromstring(drawing)
    for element in svg.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
    for parent in list(svg.iter()):
        parent[:] = [child for child in parent if child.tag not in ("metadata", "style")]
    return svg
