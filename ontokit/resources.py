"""Where the ontologies, shapes and named queries are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# A wheel holds these folders inside the package; a checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "ontologies").is_dir() else _PACKAGE.parent

ONTOLOGIES = _ROOT / "ontologies"
REASONING = _ROOT / "reasoning"
