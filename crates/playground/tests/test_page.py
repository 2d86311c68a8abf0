"""Plays the page that `cargo xtask playground` has written, in Chromium, with real clicks and keys."""

import base64
import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

ROOT = Path(__file__).parents[3]
FILE = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve() / "playground.html"
PROBLEMS = ["tiling", "retiling", "dominoes"]
MARKUP = "<img/src=x/onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    """Fails the test if the page has an error, or asks for anything but its own file."""
    context = browser.new_context(has_touch=True, offline=True)
    page = context.new_page()
    trouble: list[object] = []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda asked: asked.url.startswith(FILE.as_uri()) or trouble.append(asked))
    yield page
    context.close()
    assert trouble == []


def visit(page: Page, problem: str, **address: str) -> None:
    page.goto("about:blank")
    page.goto(f"{FILE.as_uri()}#{urlencode({'problem': problem, **address})}")
    expect(page.locator("#best")).not_to_be_empty()


def part(page: Page, kind: str, number: object, figure: int = 0) -> Locator:
    action = json.dumps({"tap": {kind: number}}, separators=(",", ":"))
    return page.locator(".picture").nth(figure).locator(f"[data-action='{action}']").first


def click(page: Page, kind: str, *numbers: object) -> None:
    for number in numbers:
        part(page, kind, number).click()


def press(page: Page, *names: str) -> None:
    for name in names:
        page.get_by_role("button", name=name, exact=True).first.click()


def paste(page: Page, text: str) -> None:
    if page.locator("#pasting").is_hidden():
        press(page, "Your own")
    page.fill("#text", text)
    press(page, "Open it")


def expect_best(page: Page, score: str) -> None:
    expect(page.locator("#yours")).to_have_text(score)
    expect(page.locator("#verdict")).to_be_visible()


def test_the_file_is_small_and_names_no_folder_of_its_maker() -> None:
    text = FILE.read_text()
    module = base64.b64decode(text.split('id="module">')[1].split("<")[0])
    assert len(text.encode()) < 1_500_000
    assert all(f"{folder}/".encode() not in module for folder in [Path.home(), ROOT])


@pytest.mark.parametrize("problem", PROBLEMS)
def test_steps_take_every_puzzle_to_its_best(page: Page, problem: str) -> None:
    visit(page, problem)
    for number in range(1, 9):
        press(page, str(number), "Hint")
        expect(page.locator("#verdict")).to_be_hidden()
        for figure in page.locator(".picture").all():
            assert figure.locator(".added").count() > 0
        for _ in range(40):
            if page.locator("#verdict").is_hidden():
                press(page, "Step")
        expect(page.locator("#verdict")).to_be_visible()
        press(page, "Why is this the best?")
        expect(page.locator("#words.proof")).not_to_be_empty()


def test_the_tiling_sample_by_mouse(page: Page) -> None:
    visit(page, "tiling")
    click(page, "cell", 0, 8)
    expect(page.locator("#words")).to_contain_text("is not on two cells that share a side")
    click(page, "cell", 14, 15)
    expect(page.locator("#words")).to_contain_text("lies on (3,2), which is blocked")
    for column in range(7):
        for row in [0, 3, 5] if column == 1 else [0, 2, 4]:
            click(page, "cell", 7 * row + column, 7 * row + 7 + column)
    click(page, "cell", 44, 45)
    part(page, "cell", 46).drag_to(part(page, "cell", 47))
    expect_best(page, "1 cut, 21 vertical, 2 horizontal")
    before = page.url
    press(page, "Shuffle to a best layout")
    expect_best(page, "1 cut, 21 vertical, 2 horizontal")
    assert page.url != before
    press(page, "Undo")
    click(page, "cell", 0)
    expect(page.locator("#yours")).to_have_text("2 cuts, 20 vertical, 2 horizontal")


def test_the_retiling_sample_by_keyboard(page: Page) -> None:
    visit(page, "retiling")
    page.focus("#draw")
    swap = ["Enter", "ArrowRight", "Enter"]
    for key in ["Tab", *swap, *swap, "ArrowRight", "Space", "Space"]:
        page.keyboard.press(key)
    expect_best(page, "cost 9 = 1 flip × 5 + 2 swaps × 2")
    page.keyboard.press("Control+z")
    expect(page.locator("#yours")).to_contain_text("with 1 tile wrong")
    click(page, "cell", 0, 3)
    expect(page.locator("#words")).to_contain_text("not a swap of two tiles that share a side")


def test_the_dominoes_sample_by_touch_on_a_phone(page: Page) -> None:
    page.set_viewport_size({"width": 360, "height": 640})
    visit(page, "dominoes")
    for domino in [3, 0]:
        part(page, "domino", domino).tap()
    expect(page.locator("#words")).to_contain_text("[1|2] does not fit the 4")
    for domino in [1, 0, 4, 2]:
        part(page, "domino", domino).tap()
    expect_best(page, "5 of 5 dominoes, in 1 chain")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_ring_is_spliced_in_by_hand(page: Page) -> None:
    visit(page, "dominoes", puzzle="0-1 1-2 2-3 1-1", attempt="[0|1][1|2][2|3]")
    click(page, "domino", 1, 3, 1)
    expect(page.locator("#yours")).to_have_text("4 of 4 dominoes, in 2 chains")
    click(page, "end", [1, 0])
    expect_best(page, "4 of 4 dominoes, in 1 chain")


@pytest.mark.parametrize("problem", PROBLEMS)
def test_play_runs_to_the_best_and_the_address_holds_it(page: Page, problem: str) -> None:
    visit(page, problem)
    press(page, "2", "Play")
    expect(page.locator("#verdict")).to_be_visible(timeout=30_000)
    score, link = page.inner_text("#yours"), page.url
    page.reload()
    expect_best(page, score)
    visit(page, "tiling")
    paste(page, link)
    expect_best(page, score)


@pytest.mark.parametrize(("problem", "kind"), [("tiling", "cell"), ("retiling", "cell"), ("dominoes", "domino")])
def test_pointing_lights_the_other_figure(page: Page, problem: str, kind: str) -> None:
    visit(page, problem)
    lit = [figure.locator(f".lit[data-key={kind}0]") for figure in page.locator(".picture").all()]
    part(page, kind, 0).hover()
    expect(lit[1]).to_have_count(1)
    page.hover("h1")
    expect(lit[1]).to_have_count(0)
    # An edge is a curve, whose box need not have it in the middle.
    key = "face1" if problem == "dominoes" else "cell0"
    page.locator(".picture").nth(1).locator(f"[data-key={key}]").hover()
    expect(lit[0].first).to_be_attached()


def test_puzzles_are_drawn(page: Page) -> None:
    visit(page, "tiling", puzzle="..")
    press(page, "Your own", "+ row", "+ column", "(1,1), empty", "Done")
    expect(page.locator("#best")).to_contain_text("1 cut, 2 vertical, 0 horizontal")
    visit(page, "retiling", puzzle="1 1 2 5 2 MG MG")
    press(page, "Your own", "target (1,2), green", "+ flip cost", "Done")
    expect(page.locator("#best")).to_have_text("cost 6")
    visit(page, "dominoes", puzzle="1-2 5-5")
    press(page, "Your own", "add 2 and 3", "5 and 5, in the hand", "Done")
    expect(page.locator("#best")).to_have_text("2 of 2 dominoes, in 1 chain")


def test_each_pasted_case_can_be_played(page: Page) -> None:
    visit(page, "retiling")
    paste(page, "2\r\n1 2 5 2\r\nMG\r\nGM\r\n1 1 7 1\r\nM\r\nG\r\n")
    expect(page.locator("#best")).to_have_text("cost 2")
    press(page, "Case 2")
    expect(page.locator("#best")).to_have_text("cost 7")


@pytest.mark.parametrize(
    ("problem", "text", "words"),
    [
        ("tiling", "7 9 2", "expected the blocked row from 1 to 7"),
        ("tiling", "1000000000 1 1", "up to 20×20"),
        ("tiling", "." * 300_000, "200000 bytes"),
        ("retiling", "1 5000 5000 1 1 M", "5000 columns"),
        ("retiling", "0", "1 to 100 cases"),
        ("dominoes", "1-2 " * 101, "up to 100 dominoes"),
        *[(problem, MARKUP, MARKUP) for problem in PROBLEMS],
    ],
    ids=lambda value: value[:16],
)
def test_bad_input_is_refused_as_text(page: Page, problem: str, text: str, words: str) -> None:
    visit(page, problem)
    paste(page, text)
    expect(page.locator("#words.refusal")).to_contain_text(words)
    expect(page.locator("#text")).to_have_value(text)
    visit(page, problem, puzzle=text)
    expect(page.locator("#words.refusal")).to_contain_text(words)
    assert page.locator("img").count() == 0


@pytest.mark.parametrize("problem", [*PROBLEMS, MARKUP])
def test_a_bad_address_is_refused_as_text(page: Page, problem: str) -> None:
    visit(page, problem, attempt=MARKUP)
    expect(page.locator("#words.refusal")).not_to_be_empty()
    assert page.locator("img").count() == 0
