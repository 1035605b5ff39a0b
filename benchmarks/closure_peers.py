"""Closes one N-Triples file with a peer: closure_peers.py nemo|reasonable INPUT OUTPUT RULES..."""

import resource
import shutil
import sys
from pathlib import Path


def nemo(source: Path, output: Path, *programs: Path) -> None:
    """Nemo writes only what is new, and the input is copied after it: its fastest way."""
    from nmo_python import NemoEngine, NemoOutputManager, load_string

    rules = "".join(program.read_text() for program in programs).replace("INPUT", str(source))
    engine = NemoEngine(load_string(rules))
    engine.reason()
    engine.write_result("new", NemoOutputManager(str(output.parent), overwrite=True))
    output.with_name("new.nt").replace(output)
    with source.open("rb") as stated, output.open("ab") as stream:
        shutil.copyfileobj(stated, stream)


def reasonable(source: Path, output: Path, *_: Path) -> None:
    """Its rules are fixed, and it hands its results over as rdflib terms."""
    from reasonable import PyReasoner

    reasoner = PyReasoner()
    turtle = output.with_suffix(".ttl")  # It reads no other extension.
    turtle.unlink(missing_ok=True)
    turtle.symlink_to(source)
    reasoner.load_file(str(turtle))
    with output.open("w", encoding="utf-8") as stream:
        stream.writelines(f"{s.n3()} {p.n3()} {o.n3()} .\n" for s, p, o in reasoner.reason())


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (8 << 30, 8 << 30))  # Or a chain takes all memory.
    {"nemo": nemo, "reasonable": reasonable}[sys.argv[1]](*map(Path, sys.argv[2:]))
