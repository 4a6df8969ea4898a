"""Classes every file as public or private. Private text goes no further than this package."""

from knowsite.gate.copies import CopyIndex
from knowsite.gate.gate import Gate
from knowsite.gate.public import Admission, PathState, Private, PublicFile

__all__ = ["Admission", "CopyIndex", "Gate", "PathState", "Private", "PublicFile"]
