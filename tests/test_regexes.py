import importlib
import pkgutil
import re

import knowsite
from knowsite.regexes import regex


def test_nothing_is_compiled_before_its_first_use():
    unbalanced, digits = regex("("), regex(r"\d+")
    assert unbalanced.pattern == "("
    assert (digits.findall("a1 22"), digits.sub("-", "a1")) == (["1", "22"], "a-")


def test_every_constant_compiles():
    names = [module.name for module in pkgutil.walk_packages(knowsite.__path__, "knowsite.")]
    values = [value for name in names for value in vars(importlib.import_module(name)).values()]
    deferred = [value for value in values if isinstance(value, type(regex("")))]
    assert deferred
    for each in deferred:
        assert re.compile(each.pattern, each.flags).pattern == each.pattern
