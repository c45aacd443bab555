"""What every browser test asks of a page."""

from axe_playwright_python.sync_playwright import Axe


def button(page, name, **options):
    return page.get_by_role("button", name=name, **options)


def assert_usable(page):
    """axe finds nothing, and nothing sticks out sideways."""
    results = Axe().run(page)
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url
