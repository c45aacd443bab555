"""Prints a page to PDF in WebKitGTK, whose WebDriver cannot. It needs the system's Python, which has `gi`.

Arguments: the address, an expression that is true once the page is ready, the file, the paper (A4 or Letter).
"""

import sys
from pathlib import Path

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import GLib, Gtk, WebKit2  # noqa: E402

url, ready, file, paper = sys.argv[1:]
view = WebKit2.WebView(is_ephemeral=True)
window = Gtk.Window(default_width=1280, default_height=800)
window.add(view)
window.show_all()
failures = []


def ask():
    view.evaluate_javascript(f'document.readyState === "complete" && !!({ready})', -1, callback=answered)


def answered(_, result):
    try:
        is_ready = view.evaluate_javascript_finish(result).to_boolean()
    except GLib.Error:
        is_ready = False
    if is_ready:
        print_page()
    else:
        GLib.timeout_add(50, ask)


def print_page():
    settings, page = Gtk.PrintSettings(), Gtk.PageSetup()
    settings.set_printer("Print to File")
    settings.set(Gtk.PRINT_SETTINGS_OUTPUT_FILE_FORMAT, "pdf")
    settings.set(Gtk.PRINT_SETTINGS_OUTPUT_URI, Path(file).as_uri())
    # The paper's margins stay as they are for anyone who just presses Print.
    page.set_paper_size_and_default_margins(Gtk.PaperSize.new({"A4": "iso_a4", "Letter": "na_letter"}[paper]))
    view.printing = WebKit2.PrintOperation(web_view=view, print_settings=settings, page_setup=page)
    view.printing.connect("failed", lambda _, error: failures.append(error.message))
    view.printing.connect("finished", Gtk.main_quit)
    view.printing.print_()


view.load_uri(url)
ask()
Gtk.main()
sys.exit("\n".join(failures) or None)
