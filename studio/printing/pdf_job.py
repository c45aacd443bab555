"""The job that makes a PDF in a child process, so that the server never loads Typst."""

from pathlib import Path

from studio.printing.printout import Printout


def pdf_in_child(printout: Printout, tiles: dict[str, bytes], folder: Path) -> bytes:
    from studio.printing.pdf import make_pdf

    return make_pdf(printout, tiles, folder)
