"""The command group, and errors as one line on standard error."""

import importlib
import io
import pkgutil
import sys
from typing import NoReturn

import click

from studio.cli import commands
from studio.cli.common import data_option, json_option
from studio.errors import StudioError
from studio.invocation import program


class _ServeByDefault(click.Group):
    """`studio --share` means `studio serve --share`."""

    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        ours = {"--help", "-h", "--version", *self.commands}
        if not args or (args[0].startswith("-") and ours.isdisjoint(args)):
            args = ["serve", *args]
        return super().parse_args(context, args)


@click.group(
    cls=_ServeByDefault,
    params=[data_option(), json_option()],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="content-studio", prog_name="studio")
def studio() -> None:
    """Make and play Snap Judgments packs. With no command, it starts the Studio."""


for _module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
    for _command in importlib.import_module(_module.name).COMMANDS:
        _command.params += [data_option(), json_option()]
        studio.add_command(_command)


def run(args: list[str] | None = None) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that cannot show a name must not stop the command.
            stream.reconfigure(errors="replace")
    try:
        sys.exit(studio.main(args, program(), standalone_mode=False) or 0)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except click.Abort:
        _fail("Stopped.", 130)
    except StudioError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))


def _fail(message: str, code: int = 1) -> NoReturn:
    click.echo(" ".join(message.split()), err=True)
    sys.exit(code)
