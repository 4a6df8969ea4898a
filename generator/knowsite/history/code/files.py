"""Which of a repository's files are its own code, and which of them a name can mean."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from knowsite.analysis.globs import Glob, PathIndex, composed
from knowsite.gate import Gate
from knowsite.model.grouping import grouped
from knowsite.sources.git_checkout import Checkout

_OTHERS_FOLDERS = frozenset(
    {
        *("node_modules", "bower_components", "site-packages", "__pycache__", "venv", ".venv"),
        *("vendor", "vendors", "vendored", "_vendor", "third_party", "third-party", "thirdparty"),
        *("3rdparty", "pods", ".yarn", ".terraform", ".next", "dist", "_site", "htmlcov"),
        *("generated", "__generated__", "testdata", "test-data", "test_data", "fixture"),
        *("fixtures", "__fixtures__", "test-fixtures", "__snapshots__", ".changeset", "archived"),
        ".beads",
    }
)
_PROSE = "md markdown mdx mdc mdown mkd rst adoc asciidoc org txt prompt"
_BINARY = """png jpg jpeg gif webp avif bmp ico icns svg pdf zip gz tgz xz bz2 tar jar war class so
    dll dylib exe bin wasm woff woff2 ttf otf eot mp3 mp4 mov webm wav ogg db sqlite pyc psd drawio
    doc docx xls xlsx ppt pptx parquet onnx"""
_GENERATED = "lock lockb sum map snap log patch diff"
_NOT_CODE = frozenset(f"{_PROSE} {_BINARY} {_GENERATED}".split())
_TEXT_THAT_IS_CODE = ("requirements", "constraints", "cmakelists")
_NOT_WRITTEN_AS_CODE = re.compile(
    r"\.(?:min|pb|g|gen|generated|designer|freezed|md|readme)\.|_pb2|generated[._]|-lock\."
    r"|^(?:change(?:log|s)|history|news|release[-_]?notes|readme|licen[sc]e)(?:\.html|\.ya?ml)?$"
)
_OF_A_BUILT_SITE = ("/entries.json", "/sitemap.xml.gz")
_DOCS = re.compile(r"(?:^|/)docs?/")


class NameIndex:
    """Finds files and folders by the end of their paths."""

    def __init__(self, paths: Collection[str]) -> None:
        self._paths = paths

    def files(self, ending: str) -> list[str]:
        return _ending_with(ending, self._files)

    def folders(self, ending: str) -> list[str]:
        return _ending_with(ending, self._folders)

    def below(self, folder: str) -> list[str]:
        return self.index.matching(Glob(composed(folder)))

    @cached_property
    def index(self) -> PathIndex:
        return PathIndex(self._paths)

    @cached_property
    def _files(self) -> dict[str, list[str]]:
        return _by_name(self._paths)

    @cached_property
    def _folders(self) -> dict[str, list[str]]:
        folders: set[str] = set()
        for folder in {path.rpartition("/")[0] for path in self._paths}:
            while folder and folder not in folders:
                folders.add(folder)
                folder = folder.rpartition("/")[0]
        return _by_name(sorted(folders))


class CodeFiles:
    """Tells which of a repository's files are its own code.

    Paths are inner ones. Nothing may be said or counted of a file until `is_public` agrees.
    """

    def __init__(
        self,
        checkout: Checkout,
        gate: Gate,
        present: Collection[str],
        excluded: Sequence[Glob],
        marked: Collection[str],
    ) -> None:
        """Lists the code among the `present` files.

        `marked` are symlinks, and the files that git's attributes call vendored or generated.
        """
        self._checkout, self._gate = checkout, gate
        self._marked = marked
        self.present = NameIndex(present)
        self._left_out = {glob.fixed for glob in excluded if glob.regex is None}
        self._patterns = [glob for glob in excluded if glob.regex]
        marks = (path for path in present if path.endswith(_OF_A_BUILT_SITE))
        for folder in (path.rpartition("/")[0] for path in marks if self.is_public(path)):
            if self.present.files(f"{folder}/sitemap.xml"):
                self._left_out.add(folder)
        self._own_folders = {"": "" not in self._left_out}
        self.code = [path for path in present if self.is_code(path)]

    def is_code(self, path: str) -> bool:
        """Whether a file is the repository's own code.

        Only its path is read, so this also serves for a file that has gone.
        """
        folder, _, name = path.rpartition("/")
        if not self._is_own_folder(folder) or path in self._marked or path in self._left_out:
            return False
        name = name.lower()
        ending = name.rpartition(".")[2]
        if ending in _NOT_CODE and not (ending == "txt" and name.startswith(_TEXT_THAT_IS_CODE)):
            return False
        if _NOT_WRITTEN_AS_CODE.search(name) or (ending == "html" and _DOCS.search(path)):
            return False
        return not (self._patterns and any(glob.matches(composed(path)) for glob in self._patterns))

    def _is_own_folder(self, folder: str) -> bool:
        if folder not in self._own_folders:
            unknown, above = [], folder
            while above not in self._own_folders:
                unknown.append(above)
                above = above.rpartition("/")[0]
            is_own = self._own_folders[above]
            for each in reversed(unknown):
                is_others = each.rpartition("/")[2].lower() in _OTHERS_FOLDERS
                is_own = is_own and not is_others and composed(each) not in self._left_out
                self._own_folders[each] = is_own
        return self._own_folders[folder]

    def is_public(self, path: str) -> bool:
        return self._gate.look(self._checkout.outer(path)).kind == "file"

    def look_ahead(self, paths: Iterable[str]) -> None:
        """Classes these files on every core, so that `is_public` has their answers at hand."""
        self._gate.classifier.look_at_all(sorted(set(map(self._checkout.outer, paths))))

    def public(self, paths: Iterable[str]) -> Iterator[str]:
        return filter(self.is_public, paths)

    def holds_public(self, folder: str) -> bool:
        return any(self.public(self.present.below(folder)))

    def holds_code(self, folder: str) -> bool:
        return any(self.public(filter(self.is_code, self.present.below(folder))))


def is_below(path: str, base: str) -> bool:
    return base == "." or path.startswith(f"{base}/")


def from_base(path: str, base: str) -> str:
    return path if base == "." else path[len(base) + 1 :]


def _by_name(paths: Iterable[str]) -> dict[str, list[str]]:
    return grouped((composed(path.rpartition("/")[2]), path) for path in paths)


def _ending_with(ending: str, by_name: dict[str, list[str]]) -> list[str]:
    candidates = by_name.get(ending.rpartition("/")[2], [])
    if "/" not in ending:
        return candidates
    whole = f"/{ending}"
    return [path for path in candidates if f"/{composed(path)}".endswith(whole)]
