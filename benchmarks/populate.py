"""Time `ontokit populate`, as a whole process, beside the forward pass alone of bert-base-uncased.

python benchmarks/populate.py ../shared [--documents N] [--model DIR]
"""

import argparse
import gzip
import json
import random
import shutil
import statistics
import tempfile
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, product
from pathlib import Path

from whole_process import command

BERT = "google-bert/bert-base-uncased"


def time_populate(folder, options):
    """The median cost of each way to run it, each time into a new graph."""
    model = ["--model", options.model.resolve()] if options.model else []

    def median(runs, *arguments):
        costs = []
        for _ in range(runs):
            shutil.rmtree(folder / "kg", ignore_errors=True)
            costs.append(command(folder, "populate", *arguments, *model))
        return statistics.median_low(costs)

    median(1, "line.jsonl")  # A model's first use prepares it.
    return {
        "line": median(5, "line.jsonl"),
        "no links": median(1, "corpus.jsonl", "--no-links"),
        "links": median(options.runs, "corpus.jsonl"),
    }


def time_encoder(texts, model, cores):
    """Seconds for our encoder alone, on the same sentences in batches that are ready."""
    from ontokit.model.encoding import batches
    from ontokit.model.folder import Model
    from ontokit.model.onnx_backend import OnnxBackend
    from ontokit.model.pieces import Pieces

    backend = OnnxBackend(Model(model))
    pieces = Pieces(texts, backend.tokenizer)
    windows = batches(pieces.windows(backend.config.window), backend.batch_pieces)
    ready = [pieces.batch(each)[0] for each in windows]
    start = time.perf_counter()
    with ThreadPoolExecutor(cores) as pool:
        list(pool.map(lambda ids: len(backend.encode(ids)), ready))
    return time.perf_counter() - start


def extrapolate(forward, sentences, size, seconds):
    """Seconds for all `sentences`, from a random sample of their length-sorted batches.

    Sorting before sampling leaves as little padding as a run over the whole corpus would have.
    """
    import numpy as np

    ordered = sorted(sentences, key=len)
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    random.Random(0).shuffle(batches)
    spent = pieces = 0
    for number, batch in enumerate([batches[0], *batches]):
        ids = np.array([each + [0] * (len(batch[-1]) - len(each)) for each in batch])
        start = time.perf_counter()
        forward(ids, (ids > 0).astype(np.int64))
        if number:  # The first one warms up.
            spent += time.perf_counter() - start
            pieces += sum(map(len, batch))
        if spent > seconds:
            break
    return spent * sum(map(len, sentences)) / pieces


def time_bert(folder, sentences, cores, seconds):
    """(seconds, batch size) at its best, in PyTorch and as int8 on ONNX Runtime."""
    import onnxruntime as ort
    import torch
    from onnxruntime.quantization import quantize_dynamic
    from transformers import AutoModel, AutoTokenizer

    class Bert(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.model = AutoModel.from_pretrained(BERT, add_pooling_layer=False)

        def forward(self, ids, mask):
            return self.model(ids, mask).last_hidden_state

    torch.set_num_threads(cores)
    bert = Bert().eval()
    ids = AutoTokenizer.from_pretrained(BERT)(sentences, truncation=True)["input_ids"]

    @torch.inference_mode()
    def in_torch(*inputs):
        bert(*map(torch.from_numpy, inputs))

    plain = min((extrapolate(in_torch, ids, size, 2 * seconds), size) for size in (8, 16, 32, 64))

    example = torch.tensor([[101, 1996, 102], [101, 102, 0]])
    axes = {name: {0: "batch", 1: "length"} for name in ("ids", "mask")}
    with warnings.catch_warnings(action="ignore"):
        inputs, path = (example, (example > 0).long()), folder / "bert.onnx"
        torch.onnx.export(bert, inputs, path, input_names=[*axes], dynamic_axes=axes, dynamo=False)
    quantize_dynamic(path, folder / "int8.onnx")

    def in_onnx(disabled):
        options = ort.SessionOptions()
        options.intra_op_num_threads = cores
        session = ort.InferenceSession(folder / "int8.onnx", options, disabled_optimizers=disabled)
        return lambda ids, mask: session.run(None, {"ids": ids, "mask": mask})

    # Ours gains from leaving this fusion out, so BERT gets the same chance.
    choices = product(map(in_onnx, ([], ["SkipLayerNormFusion"])), (8, 16, 32))
    return plain, min((extrapolate(run, ids, size, seconds), size) for run, size in choices)


def measure(folder, lines, options):
    (folder / "corpus.jsonl").write_bytes(b"".join(lines))
    (folder / "line.jsonl").write_text('{"id": "d1", "text": "The storm flooded the town."}\n')
    ours = time_populate(folder, options)

    # Imported only now, since they would count in the commands' memory.
    from ontokit import EventGraph
    from ontokit.corpus import split_sentences
    from ontokit.population.pipeline import core_count

    texts = [json.loads(line)["text"] for line in lines]
    sentences = [text[start:end] for text in texts for start, end in split_sentences(text)]
    encoder = time_encoder(texts, options.model, cores := core_count())
    plain, int8 = time_bert(folder, sentences, cores, options.seconds)
    whole = ours["links"].seconds
    rows = {
        "`populate`, whole process": (whole, ours["links"].megabytes),
        "`populate --no-links`": (ours["no links"].seconds, ours["no links"].megabytes),
        "its encoder alone": (encoder, ""),
        f"BERT forward pass, PyTorch, batches of {plain[1]}": (plain[0], ""),
        f"BERT forward pass, ONNX Runtime int8, batches of {int8[1]}": (int8[0], ""),
    }
    print("| | Seconds | Sentences/s | Against `populate` | Peak MB |\n|---|---|---|---|---|")
    for name, (seconds, memory) in rows.items():
        rate, ratio = len(sentences) / seconds, seconds / whole
        print(f"| {name} | {seconds:.1f} | {rate:,.0f} | {ratio:.2f} | {memory} |")
    print(f"| `populate`, one line | {ours['line'].seconds:.2f} | | | {ours['line'].megabytes} |")
    info = EventGraph(folder / "kg").info()
    print(
        f"\n{len(texts):,} documents, {len(sentences):,} sentences, {info['events']:,} events and "
        f"{info['relations']:,} links on {cores} cores. Outside the encoder: "
        f"{1 - encoder / whole:.0%} of the time. BERT's times are extrapolated from a sample."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/articles")
    parser.add_argument("--documents", type=int, help="read only the first ones")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=3, help="for each of BERT's samples")
    options = parser.parse_args()
    with gzip.open(options.shared / "data/articles/corpus.jsonl.gz") as stream:
        lines = list(islice(stream, options.documents))
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), lines, options)


if __name__ == "__main__":
    main()
