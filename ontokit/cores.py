"""How many cores this process may use, and keeping other libraries' thread pools within that."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_MEMBERSHIP = Path("/proc/self/cgroup")
_CGROUPS = Path("/sys/fs/cgroup")
_POOL_SIZE = "OMP_NUM_THREADS"  # OpenMP, OpenBLAS and MKL each read it as they are loaded.


def core_count() -> int:
    """The cores that this process may run on, or fewer under a container's CPU quota."""
    return min([_visible_cores(), *_quotas()])


@contextmanager
def limited_pools(count: int | None = None) -> Iterator[None]:
    """Keep BLAS, OpenMP and the tokenizer, which each start a thread a visible core, to `count`.

    By default that is `core_count()`.
    """
    count = count or core_count()
    if count >= _visible_cores():
        yield
        return
    from threadpoolctl import ThreadpoolController

    pools = ThreadpoolController()
    # A pool that the user has made smaller stays so.
    larger = [pool["filepath"] for pool in pools.info() if pool["num_threads"] > count]
    # The tokenizer's pool cannot be resized, so it works on its callers' threads instead.
    settings = {"TOKENIZERS_PARALLELISM": "false", _POOL_SIZE: str(count)}
    added = [name for name in settings if name not in os.environ]
    os.environ.update({name: settings[name] for name in added})
    try:
        with pools.select(filepath=larger).limit(limits=count):
            yield
    finally:
        for name in added:
            os.environ.pop(name, None)


def size_future_pools() -> None:
    """Have BLAS and OpenMP, if they are yet to be loaded, start no threads beyond the quota."""
    if (count := core_count()) < _visible_cores():
        os.environ.setdefault(_POOL_SIZE, str(count))


def _visible_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _quotas() -> Iterator[int]:
    """The quota, in whole cores, of each control group that this process is in or under."""
    for line in _read(_MEMBERSHIP).splitlines():
        _, controllers, group = line.split(":", 2)
        if not controllers:  # cgroup v2
            mount, names = _CGROUPS, ["cpu.max"]
        elif "cpu" in controllers.split(","):
            mount, names = _CGROUPS / "cpu", ["cpu.cfs_quota_us", "cpu.cfs_period_us"]
        else:
            continue
        # A container may have its own group mounted as the root, which is the last of these.
        own = Path(group.lstrip("/"))
        for folder in (own, *own.parents):
            stated = " ".join(_read(mount / folder / name) for name in names).split()
            if len(stated) == 2 and stated[0].isdigit():  # No limit is "max" or -1.
                yield math.ceil(int(stated[0]) / int(stated[1]))


def _read(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes())
    except OSError:
        return ""
