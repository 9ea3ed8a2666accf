"""The Audit tab in a real browser."""

from audit.papers import DEEDS, OPINION, write
from board.test_browser import browser, page, record  # noqa: F401
from playwright.sync_api import expect

from evals.browser import running_board

BONUS = (
    "\n## Leases\n\nThe lease bonus is $400 <b>per</b> acre.\n\n## Advice\n\nThe lease bonus is "
    "$450.\n"
)


def test_an_opinion_is_audited_followed_to_its_sources_and_settled(page, job):  # noqa: F811
    job.run(f"add job.title {write(job, DEEDS)}")
    before = job.outcome
    opinion = OPINION.replace("May 3", "May 2") + BONUS
    with running_board(job.folder) as url:
        page.goto(url)
        page.get_by_role("link", name="Audit").click()
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Audit an opinion").click()
        chooser.value.set_files(
            {"name": "opinion.md", "mimeType": "text/plain", "buffer": opinion.encode()}
        )
        dated = page.get_by_role("article", name="date of signing of E1")
        dated.get_by_role("button", name="By Warranty Deed").click()
        expect(page.locator("#panel mark").first).to_contain_text("dated May 2, 1950")
        dated.get_by_role("button", name="In witness whereof").click()
        expect(page.locator("#panel mark", has_text="3rd day of May, 1950")).to_be_visible()
        bonus = page.get_by_role("article", name="lease bonus")
        expect(bonus).to_contain_text("<b>per</b>")
        bonus.get_by_role("button", name="Decide the value").click()
        page.get_by_label("It is").fill("$450")
        record(page)
        expect(bonus).to_contain_text("$450, by decision D2")
        assert (
            "lease bonus"
            in page.request.get(
                url.rstrip("/") + page.get_by_role("link", name="Registry").get_attribute("href")
            ).text()
        )
    assert job.outcome == before
