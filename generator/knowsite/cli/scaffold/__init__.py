"""The files that `init` writes."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Plan:
    files: dict[Path, str] = field(default_factory=dict)
    advice: list[str] = field(default_factory=list)  # paragraphs for the console
