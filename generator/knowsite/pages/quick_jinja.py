"""Jinja with short cuts for what a page does hundreds of times. Templates mean what they did."""

from collections.abc import MutableMapping
from types import MethodType
from typing import Any

from jinja2 import Environment, Template, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

from knowsite.regexes import regex

_NEEDS_ESCAPING = regex("[&<>\"']")


def _escaped(value: object) -> str:
    """Most values need no escaping, and wrapping each in `Markup` is a quarter of a render."""
    if type(value) is Markup or (type(value) is str and not _NEEDS_ESCAPING.search(value)):
        return value
    return escape(value)


class _Template(Template):
    @classmethod
    def from_code(cls, *arguments: Any, **options: Any) -> Template:
        template = super().from_code(*arguments, **options)
        template.root_render_func.__globals__["escape"] = _escaped  # called on each `{{ value }}`
        return template


class _CodeGenerator(CodeGenerator):
    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        """Jinja's own look-up is left for what may be an item."""
        self.write("(_found if (_found := getattr(_owner := ")
        self.visit(node.node, frame)
        self.write(f", {node.attr!r}, missing)) is not missing")
        self.write(f" else environment.getattr(_owner, {node.attr!r})")
        self.write(" if hasattr(_owner, '__getitem__')")
        self.write(f" else environment.undefined(None, _owner, {node.attr!r}))")


class _Context(Context):
    def call(self, function: Any, /, *arguments: Any, **named: Any) -> Any:
        """Jinja's own asks three times whether the function wants a context."""
        is_macro = type(function) is Macro
        if not is_macro and (type(function) is not MethodType or function.__dict__):
            return super().call(function, *arguments, **named)
        named.pop("_block_vars", None)
        named.pop("_loop_vars", None)
        if not is_macro:
            return function(*arguments, **named)
        is_plain = not (named or function.caller or function.catch_kwargs or function.catch_varargs)
        if is_plain and len(arguments) == len(function.arguments):
            return function._invoke(arguments, self.eval_ctx.autoescape)
        return function(self.eval_ctx, *arguments, **named)


def quicken(environment: Environment) -> None:
    """For a theme's own environment, before it has loaded a template."""
    environment.code_generator_class, environment.context_class = _CodeGenerator, _Context


class QuickEnvironment(Environment):
    template_class = _Template
    code_generator_class = _CodeGenerator
    context_class = _Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own `ChainMap` is walked at every render, include and import."""
        return {**self.globals, **(d or {})}
