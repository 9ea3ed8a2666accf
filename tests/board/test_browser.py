"""The page in a real browser, against a real server."""

import pytest
from playwright.sync_api import expect
from titles.jobs import FIRST, JOIN, MARRIED, SECOND, runsheet

from evals.browser import launched, running_board

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with launched() as launched_browser:
        yield launched_browser


@pytest.fixture
def page(browser):
    """Fails the test on a script error, or on a request to anywhere but the board."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(60_000)
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda r: "//127.0.0.1:" in r.url or faults.append(r.url))
    yield page
    page.close()
    assert faults == []


def upload(page, name, text):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").click()
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": text.encode()})


def record(page, reason="Seen of record"):
    page.get_by_label("Reason").fill(reason)
    page.get_by_role("button", name="Record decision").click()


def verdict(page):
    return expect(page.locator(".result .verdict"))


def test_a_break_is_followed_to_its_source_and_a_join_outlives_the_server(page, job):
    with running_board(job.folder) as url:
        page.goto(url)
        upload(page, "holt.csv", runsheet(FIRST, MARRIED))
        verdict(page).to_have_text("BROKEN")
        gap = page.get_by_role("article", name="R1 Grantor gap")
        gap.get_by_role("button", name="E2", exact=True).click()
        expect(page.locator("#panel mark")).to_have_text("Mary Vance")
        expect(page.locator("#panel mark")).to_be_in_viewport()
        gap.get_by_role("button", name="Same party").click()
        record(page, "Marriage record")
        verdict(page).to_have_text("CLEAN by decision")
        expect(page.get_by_role("table", name="Ownership")).to_contain_text("Ida Pell")
    with running_board(job.folder) as url:
        page.goto(url)
        verdict(page).to_have_text("CLEAN by decision")
        page.get_by_role("link", name="Decisions").click()
        expect(page.get_by_role("table", name="Log")).to_contain_text("Reason: Marriage record")
        with page.expect_download() as download:
            page.get_by_text("Download", exact=True).first.click()
            page.get_by_role("link", name="Report (PDF)").click()
        assert download.value.path().read_bytes().startswith(b"%PDF")


def test_unknown_columns_and_labels_are_mapped_on_the_page(page, job):
    text = runsheet(FIRST, SECOND.replace("WD", "ZZ Paper")).replace("Grantor,Grantee", "Xa,Xb")
    with running_board(job.folder) as url:
        page.goto(url)
        upload(page, "odd.csv", text)
        page.get_by_label("Xa").select_option("grantor")
        page.get_by_label("Xb").select_option("grantee")
        page.get_by_role("button", name="Read the file").click()
        verdict(page).to_contain_text("HOLD")
        page.get_by_role("button", name="Map this label").click()
        page.get_by_label("Kind of instrument").fill("Gizmo")
        record(page)
        expect(page.get_by_role("alert")).to_contain_text("not a kind of instrument")
        page.get_by_label("Kind of instrument").fill("Warranty Deed")
        record(page)
        verdict(page).to_have_text("CLEAN by decision")


def test_markup_in_a_name_stays_text_on_every_tab(page, job):
    name = "Acme <IMG> Oil Co."
    job.add(FIRST.replace("Mary Holt", name), MARRIED, header="Tract,<b>Home</b> place")
    job.run(f"decide job.title correct E2 remarks '<i>x</i>' --reason '{name}'")
    with running_board(job.folder, "job.title") as url:
        page.goto(url)
        for tab in ("Review", "Ownership", "Flowchart", "Runsheet", "Chain", "Decisions"):
            page.locator(".tabs").get_by_role("link", name=tab).click()
            expect(page.locator(".tabs [aria-current]")).to_contain_text(tab)
            expect(page.locator(".content")).to_contain_text("<IMG>")
            assert page.locator("#main :is(img, b, i), #tracts b").count() == 0


def test_the_keyboard_alone_reaches_a_source_and_a_date(page, job):
    job.add(FIRST, SECOND)
    with running_board(job.folder, "job.title") as url:
        page.goto(url)
        verdict(page).to_have_text("CLEAN")
        page.keyboard.press("4")
        page.get_by_role("button", name="Add an entry").focus()
        for key in ("Tab", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
            page.keyboard.press(key)
        expect(page.locator("#panel mark")).to_have_text("Ida Pell")
        expect(page.locator("#panel")).to_be_focused()
        assert page.evaluate("document.documentElement.scrollWidth") == 1280
        page.keyboard.press("Escape")
        expect(page.locator(":focus")).to_have_text("Ida Pell")
        page.keyboard.press("2")
        expect(page.get_by_role("table", name="Ownership")).to_contain_text("Ida Pell")
        page.get_by_label("As of").fill("1/1/1955")
        page.keyboard.press("Enter")
        expect(page.get_by_role("table", name="Ownership")).to_contain_text("Mary Holt")


def test_a_decision_on_an_outdated_view_is_refused_and_the_view_catches_up(page, job):
    job.add(FIRST, MARRIED)
    with running_board(job.folder, "job.title") as url:
        page.goto(url)
        page.get_by_role("button", name="Exclude E2").click()
        page.get_by_label("Reason").wait_for()
        job.decide(JOIN)
        record(page)
        expect(page.get_by_role("alert")).to_contain_text("changed since you looked")
        verdict(page).to_have_text("CLEAN by decision")
    assert len(job.result.decisions) == 1


def test_a_highlighted_sentence_opens_its_card(page, job):
    deed = (
        "WARRANTY DEED\n\nDated May 3, 1950. Nora Vane does hereby grant and convey unto Mary Holt "
        "Lot 4, Block 2, Elm Addition, reserving one-half of the <b>minerals</b>.\n\n"
        "Being the land conveyed to me in 1940.\n"
    )
    job.add_file("deed.txt", deed)
    with running_board(job.folder, "job.title") as url:
        page.goto(url)
        page.get_by_role("link", name="Reading").click()
        expect(page.locator(".uncovered")).to_contain_text("conveyed no triple has it")
        page.locator(".reading mark", has_text="Nora Vane").click()
        expect(page.locator(".triple").first).to_contain_text("Nora Vane → does hereby grant")
        expect(page.locator(".triple").first).to_contain_text("<b>minerals</b>")
        expect(page.locator("#panel mark").first).to_contain_text("Nora Vane")


def test_an_answer_opens_its_source_and_gives_a_proof(page, job):
    job.add(FIRST, SECOND)
    with running_board(job.folder) as url:
        page.goto(url)
        page.get_by_role("link", name="Ask", exact=True).click()
        page.get_by_label("Question").fill("Who sold to Ida Pell?")
        page.keyboard.press("Enter")
        answer = page.get_by_role("article", name="Answer")
        expect(answer).to_contain_text("Mary Holt conveyed to Ida Pell")
        answer.get_by_role("button", name="S1").first.click()
        expect(page.locator("#panel mark", has_text="Ida Pell")).to_be_in_viewport()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the proof").click()
        download.value.save_as("a.proof")
        page.get_by_label("Check an answer written elsewhere").check()
        page.get_by_label("Answer to check").fill("Ida Pell sold it to Mary Holt. <b>So</b>.")
        page.get_by_role("button", name="Ask", exact=True).click()
        expect(answer.locator(".verdict")).to_have_text("Ungrounded")
        expect(answer).to_contain_text("<b>So</b>")
    assert "in the hash chain" in job.run("verify a.proof job.title")


def test_a_file_that_is_no_record_can_be_kept_and_read(page, job):
    with running_board(job.folder) as url:
        page.goto(url)
        upload(page, "rule.txt", "Each pilot shall keep a log.")
        page.get_by_role("button", name="Keep as a document to read").click()
        page.locator(".reading mark").click()
        expect(page.locator(".triple")).to_contain_text("Each pilot → shall keep → a log")
