"""Thread counts follow a container's CPU quota, and the user's own limit."""

import os
import threading

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from ontokit import cores
from ontokit.corpus import read_corpus
from ontokit.population import pipeline
from ontokit.population.detector import Stages

V1 = "4:cpu,cpuacct:/docker/abc\n3:cpuset:/\n0::/\n"


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Makes a machine with 96 visible cores and the given control groups."""

    def make(membership, files):
        for name, content in {"membership": membership, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(content)
        monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(96), raising=False)
        monkeypatch.setattr(cores, "_MEMBERSHIP", tmp_path / "membership")
        monkeypatch.setattr(cores, "_CGROUPS", tmp_path)

    return make


@pytest.mark.parametrize(
    ("membership", "files", "expected"),
    [
        ("", {}, 96),
        ("0::/\n", {"cpu.max": "max 100000\n"}, 96),
        ("0::/\n", {"cpu.max": "200000 100000\n"}, 2),
        ("0::/\n", {"cpu.max": "10000 100000\n"}, 1),
        ("0::/\n", {"cpu.max": "20000000 100000\n"}, 96),
        ("0::/a/b:c\n", {"a/cpu.max": "250000 100000\n", "a/b:c/cpu.max": "max 100000\n"}, 3),
        (V1, {"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 96),
        (V1, {"cpu/cpu.cfs_quota_us": "200000\n", "cpu/cpu.cfs_period_us": "50000\n"}, 4),
    ],
)
def test_the_tightest_quota_counts(machine, membership, files, expected):
    machine(membership, files)
    assert cores.core_count() == expected


@pytest.mark.parametrize(("quota", "count", "most"), [("200000", None, 2), ("max", 1, 1)])
def test_every_pool_keeps_to_the_limit(
    machine, populator, stories, monkeypatch, quota, count, most
):
    records = stories(200)
    expected = list(populator.read(records))
    machine("0::/\n", {"cpu.max": f"{quota} 100000\n"})
    monkeypatch.delenv("TOKENIZERS_PARALLELISM", raising=False)
    running = threading.active_count()
    with threadpool_limits(4):
        with pipeline.threads(populator.detector, Stages(populator.detector), count) as workers:
            found = [d for chunk in pipeline.run(workers, read_corpus(records)) for d in chunk]
            assert threading.active_count() - running <= most + 1  # and one for the chunk
            assert max(pool["num_threads"] for pool in threadpool_info()) == most
            assert os.environ["TOKENIZERS_PARALLELISM"] == "false"
        assert max(pool["num_threads"] for pool in threadpool_info()) == 4
    assert "TOKENIZERS_PARALLELISM" not in os.environ
    assert found == expected


def test_pools_that_are_loaded_later_follow_the_quota(machine, monkeypatch):
    machine("0::/\n", {"cpu.max": "300000 100000\n"})
    monkeypatch.setattr(os, "environ", {})
    with cores.limited_pools(2):
        assert os.environ["OMP_NUM_THREADS"] == "2"
    cores.size_future_pools()
    assert os.environ == {"OMP_NUM_THREADS": "3"}
