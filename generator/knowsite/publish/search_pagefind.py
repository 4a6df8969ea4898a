"""One Pagefind index, made by its program in service mode.

The `pagefind` package's own client waits 0.1 s for each answer, so this speaks the protocol
itself: JSON in base64, with a comma after each message.
"""

import base64
import json
import os
import subprocess
import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

from knowsite.diagnostics import KnowsiteError

# Word positions in one index file. Far below the default: a search fetches a file a word a shard.
_CHUNK_SIZE = "1000"
# One arena, and large pages that it keeps, save its allocator a fifth of the time.
_ALLOCATOR = {"_RJEM_MALLOC_CONF": "narenas:1,thp:always,dirty_decay_ms:-1"}
# Few large reads and writes: a thread woken for every record costs more than the record.
_PIPE_BYTES = 1 << 18
_PAUSE_SECONDS = 0.02
_WORD_CHARACTERS = "_+#"  # beside letters and digits, so that C++ and C# are words
_ADVICE = "Reinstall `pagefind[bin]`, or set `search: false`"


class Record(NamedTuple):
    url: str
    content: str
    meta: Mapping[str, str]  # searched too, each field with a weight of its own
    filters: Mapping[str, Sequence[str]]


def write_index(records: Iterable[Record], folder: Path, language: str) -> None:
    """Records are indexed in their order, so the same records give the same bytes."""
    failures: list[str] = []
    with _start() as service:
        assert service.stdin and service.stdout
        listener = threading.Thread(target=_listen, args=(service, failures), daemon=True)
        listener.start()
        try:
            with suppress(BrokenPipeError):  # the listener reports why
                for number, request in enumerate(_requests(records, folder, language)):
                    message = json.dumps({"message_id": number, "payload": request})
                    service.stdin.write(base64.b64encode(message.encode()) + b",")
                service.stdin.flush()
            listener.join()
        finally:
            service.kill()
            listener.join()
            with suppress(OSError):
                service.stdin.close()
    if failures:
        raise KnowsiteError(f"Pagefind could not write the search index: {failures[0]}. {_ADVICE}")


def _start() -> "subprocess.Popen[bytes]":
    from pagefind_bin import get_executable

    # A team's own Pagefind settings, in variables or in the current folder, are not for us.
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PAGEFIND_")}
    try:
        program = get_executable()
        return subprocess.Popen(
            [program, "--service"],
            bufsize=_PIPE_BYTES,
            pipesize=_PIPE_BYTES,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=program.parent,
            env={**_ALLOCATOR, **environment, "PAGEFIND_UNSTABLE_INDEX_CHUNK_SIZE": _CHUNK_SIZE},
        )
    except OSError as error:
        raise KnowsiteError(f"Pagefind cannot be started: {error}. {_ADVICE}") from error


def _requests(records: Iterable[Record], folder: Path, language: str) -> Iterator[dict[str, Any]]:
    settings = {"force_language": language, "include_characters": _WORD_CHARACTERS}
    yield {"type": "NewIndex", "config": settings}
    for record in records:
        yield {"type": "AddRecord", "index_id": 0, "language": language, **record._asdict()}
    yield {"type": "WriteFiles", "index_id": 0, "output_path": str(folder.absolute())}


def _listen(service: "subprocess.Popen[bytes]", failures: list[str]) -> None:
    assert service.stdout
    try:
        for answer in _answers(service.stdout):
            if answer["type"] == "WriteFiles":
                return
            if answer["type"] == "Error":
                failures.append(answer["message"])
                break
        else:
            failures.append("it stopped early, perhaps for lack of memory or disk space")
    except ValueError:
        failures.append("its answer was not understood")
    service.kill()


def _answers(stream: IO[bytes]) -> Iterator[dict[str, Any]]:
    rest = b""
    while block := os.read(stream.fileno(), _PIPE_BYTES):
        *messages, rest = (rest + block).split(b",")
        for message in messages:
            yield json.loads(base64.b64decode(message))["payload"]
        time.sleep(_PAUSE_SECONDS)
