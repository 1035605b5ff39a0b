"""The package as users get it: outside the checkout, with only its own dependencies."""

import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
QUERY = "SELECT ?t (COUNT(?e) AS ?n) { ?e ok:instanceOf ?t } GROUP BY ?t"


def run(*command, cwd=None):
    result = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    venv.create(folder, with_pip=True)
    return folder / "bin"


def test_the_wheel_holds_a_small_model_and_no_pickles(wheel):
    files = zipfile.ZipFile(wheel).infolist()
    model = [each for each in files if each.filename.startswith("ontokit/models/")]
    assert 1e6 < sum(each.file_size for each in model) <= 26e6
    kinds = {Path(each.filename).suffix or Path(each.filename).name for each in model}
    assert kinds == {".json", ".onnx", ".safetensors", "WORDNET-LICENSE"}
    assert "ontokit/models/thesaurus.safetensors" in {each.filename for each in model}


def test_the_wheel_holds_every_file_of_the_workbenchs_page(wheel):
    page = {each for each in (ROOT / "ontokit/web/static").rglob("*") if each.is_file()}
    assert ROOT / "ontokit/web/static/index.html" in page
    assert page <= {ROOT / name for name in zipfile.ZipFile(wheel).namelist()}


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_main_job_runs_without_torch(origin, wheel, programs, tmp_path):
    if origin == "git" and not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    run(programs / "pip", "uninstall", "--yes", "ontokit")
    source = wheel if origin == "wheel" else f"git+{ROOT.as_uri()}"
    run(programs / "pip", "install", "--no-compile", source)
    assert "torch" not in run(programs / "pip", "list")

    def ontokit(*arguments):
        return run(programs / "ontokit", *arguments, cwd=tmp_path)

    assert ontokit("--version").split()[1] in wheel.name
    ontokit("populate", ROOT / "examples" / "news.jsonl")
    ontokit("infer", "--closure")
    assert "Marry" in ontokit("query", QUERY)
    assert "Marry" in ontokit("query", "counts-by-type")
    ontokit("export", "events.owl")
    assert "triggerIs" in (tmp_path / "events.owl").read_text(encoding="utf-8")
    ontokit("validate")
