"""Finds the files of the semantic measure's model, in a folder or by name."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from knowsite.diagnostics import UsageError

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_TOKENIZER = "tokenizer.json"
_NETWORKS = ("onnx/model.onnx", "model.onnx")
_EXTRA = ("huggingface_hub", "numpy", "onnxruntime", "tokenizers")
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_WAYS_OUT = (
    f"set `model` to a folder that holds {_TOKENIZER} and model.onnx, or use `similarity: tfidf`"
)


class ModelFiles(NamedTuple):
    tokenizer: Path
    network: Path


def find_model(model: str, root: Path) -> ModelFiles:
    if missing := [name for name in _EXTRA if find_spec(name) is None]:
        raise UsageError(
            f"the semantic measure needs {', '.join(missing)}; install knowsite with its "
            "`semantic` extra, or use `similarity: tfidf`"
        )
    folder = root / Path(model).expanduser()
    if model and folder.is_dir():
        return _in_folder(folder, model)
    # `models/minilm` is a mistyped folder, not a name to download, when `models` is a folder.
    if model and (not _HUB_NAME.fullmatch(model) or folder.parent.is_dir()):
        raise UsageError(f"the model folder {model} does not exist; {_WAYS_OUT}")
    name = model or DEFAULT_MODEL
    return ModelFiles(_download(name, _TOKENIZER), _download(name, _NETWORKS[0]))


def _in_folder(folder: Path, model: str) -> ModelFiles:
    networks = [folder / name for name in _NETWORKS if (folder / name).is_file()]
    if not networks or not (folder / _TOKENIZER).is_file():
        lacking = _TOKENIZER if networks else "model.onnx"
        raise UsageError(f"the model folder {model} has no {lacking}; {_WAYS_OUT}")
    return ModelFiles(folder / _TOKENIZER, networks[0])


def _download(name: str, file: str) -> Path:
    """Returns a model's file from the user's cache, and downloads it only if it is not there."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(name, file)
        return Path(cached if isinstance(cached, str) else hf_hub_download(name, file))
    except Exception as error:  # the client's errors share no base, and change with its version
        raise UsageError(
            f"the model {name} is not in the cache and cannot be downloaded "
            f"({type(error).__name__}); check the name and the network, {_WAYS_OUT}"
        ) from None
