"""The command line that the photo benchmarks share."""

import argparse
from pathlib import Path

from studio.photos.models import is_installed


def parser_with_models(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--models", type=_yunet_folder, required=True, help="a folder that holds YuNet")
    return parser


def _yunet_folder(text: str) -> Path:
    if not is_installed("yunet", Path(text)):
        raise argparse.ArgumentTypeError(f"YuNet is not in {text}")
    return Path(text)
