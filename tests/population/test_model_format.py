"""`format_1` was written by `ontokit train` and is never regenerated: users' models are as old.

`results.json` is what the same version found with each model.
"""

import json
import shutil
from pathlib import Path

import pytest

from ontokit import Populator
from ontokit.errors import ModelError
from ontokit.model.folder import SHIPPED, Model
from ontokit.model.operators import portable

STORED = Path(__file__).with_name("format_1")
RESULTS = json.loads((STORED / "results.json").read_bytes())


@pytest.fixture(params=["ontoed", "nugget"])
def stored(request, tmp_path, monkeypatch):
    if request.param == "nugget":
        request.getfixturevalue("nugget_installed")
    monkeypatch.setenv("ONTOKIT_CACHE", str(tmp_path / "cache"))
    return shutil.copytree(STORED / request.param, tmp_path / request.param)


def with_crlf(folder):
    for path in [*folder.rglob("*.json"), *folder.rglob("*.nt")]:
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    return folder


@pytest.mark.parametrize("line_ends", ["LF", "CRLF"])
def test_a_model_of_format_1_finds_what_it_found(stored, line_ends):
    populator = Populator(model=with_crlf(stored) if line_ends == "CRLF" else stored)
    assert populator.detector.id == RESULTS[stored.name]["id"]
    for text, expected in RESULTS[stored.name]["events"].items():
        events = populator.extract(text).events
        assert [[e.start, e.end, e.type, e.realis] for e in events] == [e[:4] for e in expected]
        # Processors round differently.
        assert [e.confidence for e in events] == pytest.approx([e[4] for e in expected], abs=0.02)


def test_line_ends_leave_the_shipped_models_digest_alone(tmp_path):
    assert Model(with_crlf(shutil.copytree(SHIPPED, tmp_path / "m"))).digest == Model().digest


@pytest.mark.parametrize("folder", [SHIPPED, STORED / "ontoed"], ids=["shipped", "stored"])
def test_only_the_domain_of_quantize_linear_is_edited(folder):
    onnx = pytest.importorskip("onnx")
    content = (folder / "encoder.onnx").read_bytes()
    expected = onnx.load_from_string(content)
    for node in expected.graph.node:
        if node.op_type == "QuantizeLinear":
            node.domain = "com.microsoft"
    assert onnx.load_from_string(portable(content)) == expected != onnx.load_from_string(content)


@pytest.mark.parametrize("stored", ["ontoed"], indirect=True)
@pytest.mark.parametrize("size", [0, 1, 20_000])
def test_a_cut_graph_is_named(stored, size):
    (path := stored / "encoder.onnx").write_bytes(path.read_bytes()[:size])
    with pytest.raises(ModelError, match=r"encoder\.onnx cannot be run"):
        Populator(model=stored)
