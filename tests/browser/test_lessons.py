"""Each step, as a class sees it on a small projector and a student on a phone."""

import re

import pytest
from playwright.sync_api import expect

from gatviz.lessons.plan import lesson_files, read_lesson
from scripts.driver import choose, press, settle, visit
from tests.browser.helpers import MEASURE

NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?%?")
CUT_OFF_AT = 40  # letters of a title that must be there
LESSONS = [name for name in lesson_files() if name != "story"]


def open_lesson(page, address, title):
    visit(page, address)
    page.get_by_role("button", name="Lessons").click()
    page.get_by_role("button", name=title).click()
    expect(page.locator(".LessonCard")).to_be_visible()
    settle(page)


def assert_step_fits_and_is_borne_out(page):
    settle(page)
    expect(page.locator("[data-still=false]")).to_have_count(0)
    for chart in page.locator("article .Chart").all():
        expect(chart).to_have_attribute("data-drawn", "")
    found, step = page.evaluate(MEASURE), page.locator(".LessonCard .ask b").inner_text()
    assert not page.locator(".LessonCard .remark:visible").all_inner_texts(), step
    assert not (found["hidden"] or found["isTooTall"] or found["isTooWide"]), (
        step,
        found["hidden"],
    )
    assert found["smallest"] >= 16, step
    words = page.locator(".LessonCard .say").inner_text()
    words = words or page.locator(".LessonCard .ask").inner_text().removeprefix(step)
    assert set(NUMBER.findall(words)) <= set(NUMBER.findall(found["picture"])), step
    for name in re.findall("“(.*?)”", words):
        assert name[:CUT_OFF_AT] in found["picture"], step


@pytest.mark.parametrize(("number", "name"), list(enumerate(LESSONS)))
def test_a_clicker_steps_through_pictures_that_show_what_is_said(new_page, address, number, name):
    lesson = read_lesson(lesson_files()[name])
    page = new_page(1024, 768, color_scheme="dark" if number % 2 else "light")
    open_lesson(page, f"{address}/?present=true", lesson.title)
    for slide in range(2 * len(lesson.steps_on_offer)):
        if slide:
            page.keyboard.press("PageDown" if slide % 2 else "ArrowRight")
        expect(page.locator(".ask b")).to_contain_text(f"({slide // 2 + 1}/")
        expect(page.locator(".say")).to_have_text(re.compile(".+" if slide % 2 else "^$"))
        assert_step_fits_and_is_borne_out(page)
    page.keyboard.press("PageUp")
    expect(page.locator(".say")).to_be_empty()


def test_the_card_says_when_the_view_has_moved(page, address):
    open_lesson(page, address, "How a paper attends")
    press(page, "Show")
    settle(page)
    moved = page.get_by_text("You have moved the view")
    expect(moved).to_be_hidden()
    press(page, "More controls")
    choose(page, "Head", 3)
    expect(moved).to_be_visible()
    press(page, "Go back to the step")
    expect(moved).to_be_hidden()


def test_a_lesson_can_be_done_by_touch(new_page, address):
    page = new_page(390, 844, has_touch=True, is_mobile=True)
    visit(page, f"{address}/depth?view=diffusion&preset=gat&lesson=averaging")
    for label in ("Show", "Next", "Show", "Next", "Show", "Next lesson"):
        page.get_by_role("button", name=label, exact=True).tap()
        settle(page)
        assert not page.evaluate(MEASURE)["isTooWide"]
    expect(page.locator(".ask")).to_contain_text("Oversmoothing, and")


def test_a_phone_shows_question_and_picture_together_and_takes_a_guess(new_page, address):
    page = new_page(390, 750, has_touch=True, is_mobile=True)
    visit(
        page, f"{address}/attention?preset=gat&node=35&layer=1&hide=true&lesson=listening&slide=3"
    )
    for part in (".ask", ".guesses", "article .frame"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="It picks out a few").tap()
    expect(page.locator(".guessed")).to_have_text("✕ You guessed: It picks out a few")
    expect(page.locator(".say")).to_contain_text("To them all")
