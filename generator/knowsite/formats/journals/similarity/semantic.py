"""Cosines of sentence embeddings. Only the `semantic` extra can import this."""

from collections.abc import Sequence

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer, Tokenizer

from knowsite.diagnostics import UsageError
from knowsite.formats.journals.similarity.embedding_model import ModelFiles
from knowsite.formats.journals.similarity.measure import Lesson

_MOST_TOKENS = 256  # what the model was trained to read
_MOST_CHARACTERS = 4000
_TEXTS_PER_RUN = 16
_QUERIES_PER_BLOCK = 256
Matrix = NDArray[np.float32]


class SemanticIndex:
    def __init__(self, texts: Sequence[Lesson], files: ModelFiles) -> None:
        try:
            self._vectors = _embed(texts, files)
        except Exception as error:  # both libraries raise bare `Exception`s
            cause = str(error).strip().partition("\n")[0]
            raise UsageError(
                f"the model at {files.network} cannot be run ({cause}); download it again, "
                "or use `similarity: tfidf`"
            ) from None

    def cosine(self, one: int, other: int) -> float:
        return float(self._vectors[one] @ self._vectors[other])

    def nearest(
        self, queries: Sequence[int], among: Sequence[int], count: int, sides: Sequence[int]
    ) -> list[list[tuple[int, float]]]:
        side_of, others = np.asarray(sides), list(among)
        candidates, kept = self._vectors[others].T, min(count, len(others))
        found = []
        for start in range(0, len(queries), _QUERIES_PER_BLOCK):
            block = list(queries[start : start + _QUERIES_PER_BLOCK])
            cosines = self._vectors[block] @ candidates
            cosines[side_of[block][:, None] == side_of[others]] = -np.inf
            for row in cosines:
                best = np.argpartition(-row, kept - 1)[:kept]
                pairs = [(others[at], float(row[at])) for at in best if row[at] > -np.inf]
                found.append(sorted(pairs, key=lambda pair: (-pair[1], pair[0])))
        return found


def _embed(texts: Sequence[Lesson], files: ModelFiles) -> Matrix:
    """Returns the mean of each text's token vectors, scaled to length 1."""
    tokenizer = Tokenizer.from_file(str(files.tokenizer)).compile()
    session = onnxruntime.InferenceSession(str(files.network), providers=["CPUExecutionProvider"])
    inputs = [each.name for each in session.get_inputs()]
    tokens = [_tokens(tokenizer, f"{text.title}. {text.wording}") for text in texts]
    # Texts of one length run together, so that no padding can move a result.
    by_length: dict[int, list[int]] = {}
    for position, ids in enumerate(tokens):
        by_length.setdefault(len(ids), []).append(position)
    vectors: dict[int, Matrix] = {}
    for positions in by_length.values():
        for start in range(0, len(positions), _TEXTS_PER_RUN):
            batch = positions[start : start + _TEXTS_PER_RUN]
            matrix = np.array([tokens[position] for position in batch], dtype=np.int64)
            feed = {
                "input_ids": matrix,
                "attention_mask": np.ones_like(matrix),
                "token_type_ids": np.zeros_like(matrix),
            }
            means = session.run(None, {name: feed[name] for name in inputs})[0].mean(axis=1)
            scaled = means / np.linalg.norm(means, axis=1, keepdims=True)
            vectors.update(zip(batch, scaled, strict=True))
    return np.array([vectors[position] for position in range(len(texts))], dtype=np.float32)


def _tokens(tokenizer: CompiledTokenizer, text: str) -> list[int]:
    ids = list(tokenizer.encode(text[:_MOST_CHARACTERS], padding=None, truncation=None).ids)
    return ids if len(ids) <= _MOST_TOKENS else [*ids[: _MOST_TOKENS - 1], ids[-1]]
