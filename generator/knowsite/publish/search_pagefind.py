"""One Pagefind index, made by its program in service mode.

The `pagefind` package's own client waits 0.1 s for each answer, so this speaks the protocol
itself: JSON in base64, with a comma after each message. The standard library takes ten times
as long over both.
"""

import os
import subprocess
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, NamedTuple

import orjson
from pybase64 import b64decode, b64encode

from knowsite.diagnostics import KnowsiteError
from knowsite.pipeline.workers import worker_count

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


def index_files(records: Iterable[Record], language: str) -> Iterator[tuple[str, bytes]]:
    """Paths and bytes. Records are indexed in their order, so the same ones give the same files.

    Pagefind could write them itself, but hands each to another thread several times.
    """
    if worker_count() == 1:  # taking turns with Pagefind would only empty the core's caches
        records = list(records)
    with _start() as service, ThreadPoolExecutor(1) as listener:
        assert service.stdin
        try:
            answer = listener.submit(_listen, service)
            with suppress(BrokenPipeError):  # the listener reports why
                for number, request in enumerate(_requests(records, language)):
                    message = orjson.dumps({"message_id": number, "payload": request})
                    service.stdin.write(b64encode(message) + b",")
                service.stdin.flush()
            files = answer.result()
        finally:
            service.kill()
            with suppress(OSError):
                service.stdin.close()
    return ((f["path"].replace("\\", "/"), b64decode(f["content"], validate=True)) for f in files)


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


def _requests(records: Iterable[Record], language: str) -> Iterator[dict[str, Any]]:
    settings = {"force_language": language, "include_characters": _WORD_CHARACTERS}
    yield {"type": "NewIndex", "config": settings}
    for record in records:
        yield {"type": "AddRecord", "index_id": 0, "language": language, **record._asdict()}
    yield {"type": "GetFiles", "index_id": 0}


def _listen(service: "subprocess.Popen[bytes]") -> list[dict[str, str]]:
    assert service.stdout
    cause = "it stopped early, perhaps for lack of memory"
    try:
        for message in _messages(service.stdout):
            answer = orjson.loads(b64decode(message, validate=True))["payload"]
            if answer["type"] == "GetFiles":
                files: list[dict[str, str]] = answer["files"]
                return files
            if answer["type"] == "Error":
                cause = answer["message"]
                break
    except ValueError:
        cause = "its answer was not understood"
    finally:
        service.kill()
    raise KnowsiteError(f"Pagefind could not make the search index: {cause}. {_ADVICE}")


def _messages(stream: IO[bytes]) -> Iterator[bytes]:
    begun: list[bytes] = []
    while block := os.read(stream.fileno(), _PIPE_BYTES):
        *ends, rest = block.split(b",")
        for end in ends:
            yield b"".join([*begun, end])
            begun.clear()
        begun.append(rest)
        if ends:
            time.sleep(_PAUSE_SECONDS)
