import re

from msgspec.structs import replace
from reports.samples import held, ranch

from titlechain.reports.formats import render


def test_needs_nothing_from_outside_and_runs_nothing() -> None:
    name = "<script>alert(1)</script>"
    page = render(".html", [replace(ranch(name), tract=name), held()]).decode()
    assert not re.search(r'<script|<link|<img|src=|url\(|@import|href="[^#]', page)


def test_every_link_has_a_target() -> None:
    page = render(".html", [ranch(), held()]).decode()
    assert set(re.findall(r'href="#(.*?)"', page)) <= set(re.findall(r' id="(.*?)"', page))


def test_a_runsheet_value_opens_to_its_source() -> None:
    page = render(".html", [ranch()]).decode()
    assert "<summary>Ada Boone</summary><blockquote>ADA BOONE<cite>ranch.csv, cell C5" in page
    assert "/clients/" not in page
