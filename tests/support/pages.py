"""What every browser test asks of a page."""

from axe_playwright_python.base import AXE_SCRIPT, AxeResults

# Pictures, downloads, redirects and data, and the pages of a room, which need a room.
NOT_PAGES = {
    *("static", "assets.font", "assets.image", "health.check", "editor.home", "backup.download"),
    *(
        "cards.download",
        "workbook.download",
        "transfer.export",
        "guests.picture",
        "party.invite_code",
        "sign_in.phone_code",
    ),
    *("rooms.page", "rooms.tv", "rooms.invite_code", "rooms.tile"),
}
_VIOLATIONS = """(within) => axe.run(within, { resultTypes: ["violations"] })
    .then(({ violations }) => ({ violations }))"""


def page_paths(app, slug, token):
    """Every page in the route map, for one pack and its guests' link."""
    values = {"slug": slug, "token": token, "name": "hosting", "ticket": "expired", "mode": "name"}
    routes = [
        rule
        for rule in app.url_map.iter_rules()
        if "GET" in rule.methods and not rule.rule.startswith("/api")
    ]
    return [
        rule.build({name: values[name] for name in rule.arguments})[1]
        for rule in routes
        if rule.endpoint not in NOT_PAGES
    ]


def button(page, name, **options):
    return page.get_by_role("button", name=name, **options)


def texts_of(locator):
    """Playwright's own `all_inner_texts` does not wait, and gives nothing for what is not drawn yet."""
    locator.first.wait_for()
    return locator.all_inner_texts()


def assert_no_toast(page):
    """At once, since a toast that was waited out would be gone too."""
    assert page.locator(".toast").all_inner_texts() == []


def assert_accessible(page, within=":root"):
    """axe finds nothing. Loading it and fetching what passed would each cost about as much as its run."""
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"{AXE_SCRIPT}; null")
    found = AxeResults(page.evaluate(_VIOLATIONS, within))
    assert found.violations_count == 0, f"{page.url}\n{found.generate_report()}"


def assert_usable(page):
    """It is accessible, and nothing sticks out sideways."""
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url
