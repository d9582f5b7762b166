"""Markdown to HTML, with formulas as MathML, which browsers draw with no script."""

import re
from collections.abc import Mapping

from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

WIDE = re.compile(r'<table>.*?</table>|<div class="highlight">.*?</div>', re.DOTALL)
"""Tables and code, which scroll sideways on a phone."""


class Renderer(IPythonRenderer):
    def __init__(self, addresses: Mapping[str, str]) -> None:
        super().__init__(escape=False, exclude_anchor_links=True)
        self.addresses = addresses

    def block_math(self, body: str) -> str:
        return f'<span class="formula scrolls" tabindex="0">{convert(body, display="block")}</span>'

    def inline_math(self, body: str) -> str:
        return convert(body)

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, self.addresses.get(url, url), title)


def html(markdown: str, addresses: Mapping[str, str]) -> str:
    """`addresses` gives the page that stands for each notebook."""
    text = MarkdownWithMath(renderer=Renderer(addresses)).render(markdown)
    return WIDE.sub(r'<div class="scrolls" tabindex="0">\g<0></div>', text)
