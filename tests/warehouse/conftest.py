import pytest

from idiometry.warehouse.build import build
from tests.warehouse import synthetic


@pytest.fixture(scope="session")
def tables():
    return synthetic.study()


@pytest.fixture(scope="session")
def study(tables, tmp_path_factory):
    """A study with every kind of input, built once, in a folder with an awkward name."""
    folder = tmp_path_factory.mktemp("study") / 'Zoë\'s "idioms" [1] {{ x }} a=b #2'
    build(synthetic.stage(tables, folder / "staged"), folder / "out")
    return folder


@pytest.fixture(scope="session")
def bare_study(tables, tmp_path_factory):
    """A study that only lists idioms."""
    folder = tmp_path_factory.mktemp("bare")
    settings = synthetic.settings(title=None, notice=None, headline_model=None, headline_corpus=None)
    build(
        synthetic.stage({"settings": settings, "idioms": tables["idioms"]}, folder / "staged"), folder / "out"
    )
    return folder
