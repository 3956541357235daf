"""The Playground in the running app. tests/page/ has its gestures and its arithmetic."""

from playwright.sync_api import expect

from scripts.driver import choose, go_to, press, settle, visit


def test_the_board_is_in_the_address_and_outlasts_another_page(new_page, address):
    page = visit(new_page(), f"{address}/playground?scene=softmax")
    expect(page.get_by_test_id("stSidebar")).to_have_count(0)
    choose(page, "Softmax", "off")
    press(page, "Cut A–D")
    settle(page)
    expect(page.locator(".answer")).to_contain_text("to (5, 3)")
    expect(visit(new_page(), page.url).locator(".answer")).to_contain_text("to (5, 3)")
    go_to(page, "Attention")
    expect(page.get_by_test_id("stSidebar")).to_be_visible()
    page.go_back()
    expect(page.locator(".answer")).to_contain_text("to (5, 3)")


def test_the_board_is_as_it_was_left_after_the_story(page, address):
    visit(page, f"{address}/playground?scene=softmax")
    choose(page, "Softmax", "off")
    press(page, "Next")
    go_to(page, "Home")
    press(page, "Start here")
    page.get_by_role("link", name="Explore on your own").first.click()
    expect(page.get_by_test_id("stSidebar")).to_be_visible()
    go_to(page, "Playground")
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    expect(page.locator(".challenge")).to_contain_text("Step 2 of 2. Leave the softmax off.")
    expect(page.get_by_role("radio", name="off")).to_be_checked()
