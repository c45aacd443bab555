"""Listing and downloading the models."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from studio.cli.common import current_settings, print_json, wants_json
from studio.cli.progress import Progress
from studio.invocation import to_type

if TYPE_CHECKING:
    from studio.photos.models import Model


@click.command("models", options_metavar="[OPTIONS] [get NAME]")
@click.argument("words", nargs=-1, metavar="")
def models_command(words: tuple[str, ...]) -> None:
    """List the models, or download one from huggingface.co: yunet, sface or siglip."""
    from studio.photos.models import MODELS, download, is_installed, missing_for

    folder = current_settings().models
    if not words:
        found = [(model, is_installed(name, folder)) for name, model in MODELS.items()]
        if wants_json():
            print_json([_described(model, folder, installed) for model, installed in found])
            return
        for model, installed in found:
            state = "installed" if installed else "not installed: " + to_type(f"models get {model.name}")
            unit, scale = _unit(model)
            click.echo(f"{model.name:<8}{model.title} ({model.size // scale} {unit}), {state}")
        click.echo(f"They are kept in {folder}")
        return
    if len(words) != 2 or words[0] != "get":
        raise click.UsageError(
            f"Use `{to_type('models')}`, or `{to_type('models get NAME')}` with one of {', '.join(MODELS)}."
        )
    name = words[1].lower()
    for each in dict.fromkeys([*missing_for(name, folder), name]):
        with Progress(f"Getting {each}", *_unit(MODELS[each])) as progress:
            download(each, folder, progress)
    if wants_json():
        print_json(_described(MODELS[name], folder, installed=True))
    else:
        click.echo(f"{name} is installed in {folder}")


def _unit(model: "Model") -> tuple[str, int]:
    return ("MB", 10**6) if model.size >= 10**6 else ("KB", 10**3)


def _described(model: "Model", folder: Path, installed: bool) -> dict[str, object]:
    from studio.photos.models import model_path

    path = str(model_path(model.name, folder))
    return {
        "name": model.name,
        "title": model.title,
        "bytes": model.size,
        "installed": installed,
        "path": path,
    }


COMMANDS = [models_command]
