"""What every browser test asks of a page."""

from axe_playwright_python.sync_playwright import Axe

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


def assert_usable(page):
    """axe finds nothing, and nothing sticks out sideways."""
    results = Axe().run(page)
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url
