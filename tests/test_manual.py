import re
from dataclasses import fields

import pytest

from knowsite.cli import main
from knowsite.config.options import Options, SourceOptions
from knowsite.document import Document
from knowsite.formats import all_rules
from support import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]


def page(name):
    return (REPOSITORY / "docs" / name).read_text()


def test_every_rule_is_listed_with_its_level():
    listed = dict(re.findall(r"^\| `([\w-]+)` \| (\w+)", page("rules.md"), re.M))
    assert listed == {name: rule.level for name, rule in all_rules().items()}


def test_every_option_is_described():
    names = [field.name for options in (Options, SourceOptions) for field in fields(options)]
    assert [name for name in names if f"`{name}`" not in page("configuration.md")] == []


@pytest.mark.parametrize("name", main.list_commands(None))
def test_every_flag_is_described(name):
    flags = [p.opts for p in main.get_command(None, name).params if p.opts[0].startswith("-")]
    assert f"`{name} " in page("commands.md")
    assert [names for names in flags if not any(n in page("commands.md") for n in names)] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target in Document(path.read_text()).body().targets:
        if target.kind in ("link", "image"):
            file, _, anchor = target.text.partition("#")
            other = path.parent / file if file else path
            assert other.exists(), target.text
            assert not anchor or anchor in Document(other.read_text()).body().anchors, target.text
