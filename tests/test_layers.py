"""Imports run downward only, between packages and between subpackages."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LAYERS = [
    *[
        f"blackjack_site.{name}"
        for name in ("server", "views", "rooms", "state", "forms", "presentation")
    ],
    "blackjack_site.responses",
    *[f"trainer.{name}" for name in ("modes", "learning", "text", "strategy", "solver")],
    "game",
]
FORBIDDEN_PACKAGES = {"game": ["django", "numpy"], "trainer": ["django", "blackjack_site"]}


def list_imports(layer):
    path = ROOT / layer.replace(".", "/")
    modules = set()
    for file in path.rglob("*.py") if path.is_dir() else [path.with_suffix(".py")]:
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                modules |= {f"{node.module}.{alias.name}" for alias in node.names}
    return modules


@pytest.mark.parametrize("layer", LAYERS)
def test_layer_imports_no_higher_layer(layer):
    forbidden = LAYERS[: LAYERS.index(layer)] + FORBIDDEN_PACKAGES.get(layer.split(".")[0], [])
    prefixes, modules = tuple(f"{name}." for name in forbidden), list_imports(layer)
    assert modules or layer == "blackjack_site.rooms"
    assert [module for module in modules if f"{module}.".startswith(prefixes)] == []


@pytest.mark.parametrize("package", ["blackjack_site", "trainer"])
def test_every_subpackage_is_a_layer(package):
    subpackages = {
        f"{package}.{file.parent.name}" for file in ROOT.glob(f"{package}/*/__init__.py")
    }
    assert len(subpackages) >= 5
    assert subpackages <= set(LAYERS)
