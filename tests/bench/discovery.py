"""Times discovery in a repository, and a plain listing of its files. Prints both, in seconds."""

import gc
import os
import sys
import time
from pathlib import Path

import knowsite.formats.adr.discovery  # noqa: F401  (imports are no part of either)
from knowsite.config.project import Project
from knowsite.pipeline.discovery import find_stores
from knowsite.sources.tree import WorkingTree


def listing(root):
    files = []
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if name != ".git"]
        files += (os.path.join(folder, name) for name in names)
    return files


def discovery(root):
    return find_stores(Project(root), WorkingTree(root))


def seconds(work, root):
    start = time.perf_counter()
    work(root)
    return time.perf_counter() - start


if __name__ == "__main__":
    root = Path(sys.argv[1]).resolve()
    gc.disable()  # a command collects only after a million objects
    listing(root)
    print(seconds(discovery, root), seconds(listing, root))
