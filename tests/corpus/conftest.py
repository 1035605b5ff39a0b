import json

import pytest

from ontokit.corpus import Corpus, read_corpus


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write bytes, text or JSON Lines in the scratch folder, which becomes the working one."""
    monkeypatch.chdir(tmp_path)

    def run(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return run


@pytest.fixture(scope="session")
def read():
    """The documents of some sources, and the faults as one text."""

    def run(*sources, labels=True, check=None, **options):
        faults = []
        corpora = [Corpus(source, **options) for source in sources]
        documents = list(read_corpus(*corpora, on_error=faults.append, labels=labels, check=check))
        return documents, "\n".join(map(str, faults))

    return run
