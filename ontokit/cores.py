"""How many cores this process may use, and keeping other libraries' thread pools within that."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_MEMBERSHIP = Path("/proc/self/cgroup")
_CGROUPS = Path("/sys/fs/cgroup")
_TOKENIZER_POOL = "TOKENIZERS_PARALLELISM"


def core_count() -> int:
    """The cores that this process may run on, or fewer under a container's CPU quota."""
    return min([_visible_cores(), *_quotas()])


@contextmanager
def limited_pools(count: int | None = None) -> Iterator[None]:
    """Keep BLAS, OpenMP and the tokenizer, which each start a thread a visible core, to `count`.

    By default that is `core_count()`. Only libraries that are already loaded are limited.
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
    before = os.environ.get(_TOKENIZER_POOL)
    os.environ[_TOKENIZER_POOL] = "false"
    try:
        with pools.select(filepath=larger).limit(limits=count):
            yield
    finally:
        if before is None:
            os.environ.pop(_TOKENIZER_POOL, None)
        else:
            os.environ[_TOKENIZER_POOL] = before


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
