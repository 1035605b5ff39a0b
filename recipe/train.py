"""Retrains the shipped model: python recipe/train.py ../shared

The first phase learns MAVEN's types, realis and links. The second adapts that model to news.
The third leaves the encoder alone, and fits the heads for roles and for causes in news.
In the fourth, a large teacher learns the same labels, and the model learns from it on all the news.
In the fifth, two more teach the pair head causes in whole documents.
In the sixth, the first teacher learns the roles of any predicate, and teaches the role head.
After an interruption, the same command goes on from its last checkpoint.
"""

import argparse
import logging
import shutil
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from types import ModuleType

import cause_teacher
import causes
import corpora
import distillation
import lessons
import predicates
import role_head
import student
import teacher
import teaching
import torch
from adaptation import RelationMatrices, Round, adapt
from labelled_words import LabelledWords

import ontokit
from ontokit.model.folder import CONFIG, FILES, LEXICON, SHIPPED, Model
from ontokit.model.onnx_backend import OnnxBackend
from ontokit.model.pieces import Pieces
from ontokit.model.torch.backend import DeviceBackend
from ontokit.training import Settings
from ontokit.training.encoder import Encoder
from ontokit.training.export import export

# Every type here has labels of its own, and learns from those alone.
FROM_LABELS = Settings(descriptions=0, consistency=0, balance=0, as_examples=False)
FIRST_PHASE = replace(
    FROM_LABELS,
    encoder="sentence-transformers/all-MiniLM-L6-v2",
    layers=4,
    epochs=5,
    batch_size=128,
    link_batch=8,
    teachers=5,
    teacher_epochs=4,
    beta=0.1,
    inference=True,
    rules="grounded",
    psi=(0.05, 0.05, 0.1),
    # Chosen on dev for precision, keeping recall above 15%.
    link_thresholds={"after": 0.8, "before": 0.85, "cause": 0.45, "causedBy": 0.45, "equal": 0.8},
    far_thresholds={"after": 0.985, "before": 0.985, "equal": 0.985},
    crowding={"cause": 0.3, "causedBy": 0.3},
)
ON_NEWS = replace(FROM_LABELS, epochs=4, batch_size=48, learning_rate=3e-4)
ON_CONTRASTS = replace(
    FROM_LABELS,
    epochs=1,
    batch_size=48,
    learning_rate=2e-4,
    # Chosen on dev for more recall at the same precision.
    link_thresholds={"cause": 0.4, "causedBy": 0.4},
    crowding={"cause": 0.4, "causedBy": 0.4},
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    parser.add_argument("-o", "--output", type=Path, default=SHIPPED)
    parser.add_argument("--work", type=Path, default=Path("build/recipe"), help="for checkpoints")
    parser.add_argument("--first", type=Path, help="a finished first phase, in place of a new one")
    parser.add_argument("--second", type=Path, help="a finished second phase, likewise")
    parser.add_argument("--third", type=Path, help="a finished third phase, likewise")
    parser.add_argument("--fourth", type=Path, help="a finished fourth phase, likewise")
    parser.add_argument("--fifth", type=Path, help="a finished fifth phase, likewise")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("ontokit").setLevel(logging.INFO)
    data, work = arguments.shared / "data", arguments.work
    later = (second_phase, third_phase, fourth_phase, fifth_phase, sixth_phase)
    finished = [
        getattr(arguments, name) for name in ("first", "second", "third", "fourth", "fifth")
    ]
    last = max((number for number, each in enumerate(finished) if each), default=0)
    model = finished[last] or first_phase(data, work)
    for phase in later[last:]:
        model = phase(model, data, work)
    arguments.output.mkdir(parents=True, exist_ok=True)
    for path in filter(Path.exists, (model / name for name in FILES)):
        shutil.copyfile(path, arguments.output / path.name)


def first_phase(data: Path, work: Path) -> Path:
    if not ((first := work / "first") / CONFIG).exists():
        ontokit.train(
            *corpora.training(data),
            dev=corpora.dev(data),
            ontology=["maven", "ontoevent"],
            settings=FIRST_PHASE,
            output=first,
        )
    return first


def second_phase(first: Path, data: Path, work: Path) -> Path:
    news = corpora.news_training(data)
    rounds = [
        Round(news, ON_NEWS, radius=2.0),
        Round([*news, *3 * corpora.contrasts(data)], ON_CONTRASTS, radius=2.5),
    ]
    model, dev = Model(first), corpora.news_dev(data)
    adapt(model, rounds, dev, second := _folder(work, "second", model.digest, rounds, dev))
    return second


def third_phase(second: Path, data: Path, work: Path) -> Path:
    model, sources = Model(second), role_head.sources(data)
    third = _folder(work, "third", model.digest, sources, role_head.EPOCHS, role_head.RATE)
    backend = _backend(model)
    role_head.add_roles(backend, sources, third)
    causes.learn_news_causes(backend, data)
    _export(backend, model, data, third)
    return third


def fourth_phase(third: Path, data: Path, work: Path) -> Path:
    model, sources = Model(third), distillation.sources(data)
    settings = _settings(teaching, teacher, lessons, student)
    fourth = _folder(work, "fourth", model.digest, sources, settings)
    backend = _backend(model)
    distillation.distil(backend, _teacher(backend, data, work), sources, fourth)
    distillation.retune(backend, data)
    _export(backend, model, data, fourth)
    return fourth


def fifth_phase(fourth: Path, data: Path, work: Path) -> Path:
    model = Model(fourth)
    fifth = _folder(work, "fifth", model.digest, causes.ONTOLOGIES, _settings(cause_teacher))
    backend = _backend(model)
    causes.learn_document_causes(backend, fourth, data, fifth)
    _export(backend, model, data, fifth, same_encoder=True)
    return fifth


def sixth_phase(fifth: Path, data: Path, work: Path) -> Path:
    model, sources = Model(fifth), predicates.sources(data)
    sixth = _folder(work, "sixth", model.digest, sources, _settings(predicates, lessons))
    backend = _backend(model)
    large = _teacher(backend, data, work)
    # The head learns from the int8 encoder's vectors, which are those that it will be given.
    reader = OnnxBackend(model)
    predicates.teach_teacher(large, reader, data, sixth)
    predicates.fit_head(backend.network.roles, large, LabelledWords(reader, sources), sixth)
    _export(backend, model, data, sixth, same_encoder=True)
    return sixth


def _teacher(backend: DeviceBackend, data: Path, work: Path) -> teacher.Teacher:
    """The sixth phase finds it where the fourth left it."""
    labelled = [teaching.source(data, name, 1) for name in distillation.LABELLED]
    folder = _folder(work, "teacher", labelled, _settings(teaching, teacher))
    return teaching.trained_teacher(backend, data, folder)


def _backend(model: Model) -> DeviceBackend:
    return DeviceBackend(model, "cuda" if torch.cuda.is_available() else "cpu")


def _export(
    backend: DeviceBackend, earlier: Model, data: Path, folder: Path, same_encoder: bool = False
) -> None:
    backend.network.embedding = RelationMatrices(earlier)
    shutil.copyfile(earlier.file(LEXICON), folder / LEXICON)
    # The int8 layers take their ranges from the same text in every phase after the first.
    texts = [] if same_encoder else [*corpora.news_training(data), *3 * corpora.contrasts(data)]
    pieces = Pieces([each.text for source in texts for each in source], backend.tokenizer)
    encoder = Encoder(earlier.config.encoder, earlier.config.revision)
    start = earlier if same_encoder else None
    export(backend.network, backend.config, encoder, pieces, folder, start, same_encoder)


def _settings(*modules: ModuleType) -> list[tuple[str, object]]:
    """Their constants."""
    return [pair for each in modules for pair in vars(each).items() if pair[0].isupper()]


def _folder(work: Path, phase: str, *inputs: object) -> Path:
    """A run with other labels or settings must not take up these checkpoints."""
    folder = work / f"{phase}-{sha256(repr(inputs).encode()).hexdigest()[:12]}"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


if __name__ == "__main__":
    main()
