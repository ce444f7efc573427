"""The worked notebook runs, and shows tables, formulas and pictures."""

import nbformat
from nbclient import NotebookClient
from support import ROOT


def test_the_notebook_runs():
    notebook = nbformat.read(ROOT / "examples" / "kayles.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    kinds = {kind for output in outputs for kind in output.get("data", {})}
    assert kinds >= {"text/html", "text/latex", "image/svg+xml"}
    assert any("solved: order 40" in output.get("data", {}).get("text/html", "") for output in outputs)
