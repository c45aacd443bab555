import subprocess
import sys

import pytest

from scripts.remote import Remote
from studio.web.server import claim_port
from tests.support.process import address_in, environment, running
from tests.support.studio import PATIENCE, add_pack


def test_the_bare_command_serves_the_bundled_packs(tmp_path):
    with running("--port", 0, data=tmp_path) as greeting, Remote(address_in(greeting)[0]) as owner:
        assert b"Political" in owner.get("/").body
        assert str(tmp_path) in greeting and "Owner key" in greeting


def test_sharing_from_the_start_prints_a_qr_code(tmp_path):
    with running("serve", "--share", "--port", 0, data=tmp_path) as greeting:
        if "not on a network" in greeting:
            pytest.skip("this machine is on no network")
        assert "█" in greeting and "Nearby devices can reach http://" in greeting


def test_an_address_that_is_not_this_computers_is_one_clear_line(tmp_path):
    command = [sys.executable, "-m", "studio", "--no-open", "--port", "0", "--address", "kitchen"]
    done = subprocess.run(
        command, env=environment(tmp_path), capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode == 1
    assert done.stderr.startswith("kitchen is not an address of this computer.")


def test_a_taken_port_is_one_clear_line(tmp_path):
    with claim_port(0, shared=False) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-m", "studio", "serve", "--no-open", "--port", str(port)]
        done = subprocess.run(command, env=environment(tmp_path), capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        f"Port {port} is in use by another program. Choose another with --port, or leave --port out."
    ]


def test_play_opens_a_match_of_a_pack_file_without_adding_the_pack(tmp_path, store, owner):
    file = tmp_path / "loose.snappack"
    file.write_bytes(owner.get(f"/packs/{add_pack(store, 'Loose pack').slug}/export").data)
    with running("play", file, "--port", 0, data=tmp_path / "other") as greeting:
        port, room = address_in(greeting)
        with Remote(port) as player:
            view = player.get(f"/api{room}").json
            assert (view["pack"]["name"], view["stage"]) == ("Loose pack", "playing")
            assert (
                player.get(f"{room}/tiles/{view['match']['view']['faces'][0]['image']}").body[:4] == b"RIFF"
            )
            assert player.get("/api/packs/loose-pack").status == 404


def test_play_refuses_a_draft(cli, store):
    result = cli("play", add_pack(store, faces=15, cards=19).slug, "--no-open", "--port", "0")
    assert result.code == 1
    assert "1 more face and 1 more card" in result.err
