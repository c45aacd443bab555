"""Drawings for tests, and a bundled pack that has some."""

from dataclasses import replace

from tests.support.library import tiled_pack

IDA = {"version": 1, "gender": "woman", "hair": "afro", "eyewear": "cat-eye"}
IN_A_HAT = IDA | {"hat": "beret"}
FROM_THE_FUTURE = {"version": 1, "hat": "space-helmet-3000"}


def draw(author, name="Ida", drawing=IDA):
    reply = author.post("/drawings", {"name": name, "drawing": drawing})
    assert reply.status_code == 200, reply.json
    return reply.json["face"]


def redraw(author, face_id, drawing, **more):
    body = {"id": face_id, "drawing": drawing, "was": more.pop("was", None) or author.face(face_id)["image"]}
    return author.client.open("PUT", f"{author.api}/drawings", body | more)


def drawn_pack(name="Boxed", drawing=IDA):
    """Its first face has the drawing, beside a tile that is quick to make."""
    pack = tiled_pack(name)
    return replace(pack, faces=(replace(pack.faces[0], drawing=drawing), *pack.faces[1:]))
