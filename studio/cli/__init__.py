"""The `studio` command."""


def main() -> None:
    # Child processes import the script that started them, and need none of this.
    from studio.cli.app import run

    run()
