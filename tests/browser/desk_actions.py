"""What an organizer's hands do at the desk."""

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def says(page, words):
    expect(page.locator("main")).to_contain_text(words)


def type_slip(desk, *entries):
    for entry in entries:
        desk.keyboard.type(str(entry))
        desk.keyboard.press("Enter")
