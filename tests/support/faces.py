"""An author at the faces page, speaking to its routes."""

import io
import json
import zipfile

import pytest
from PIL import Image

from studio.library.packs import create_pack


class Author:
    def __init__(self, client, slug):
        self.client, self.slug, self.api = client, slug, f"/api/packs/{slug}"

    @property
    def state(self):
        return self.client.get(self.api).json["pack"]

    @property
    def faces(self):
        return sorted(self.state["faces"].values(), key=lambda face: face["position"])

    @property
    def names(self):
        return [face["name"] for face in self.faces]

    def face(self, face_id):
        return self.state["faces"][face_id]

    def upload(self, data, name="IMG_0001.jpg", **query):
        return self.client.upload(f"{self.api}/photos", data, name, **query)

    def add(self, data, name="IMG_0001.jpg"):
        """The ids of the new faces."""
        reply = self.upload(data, name).json
        assert reply.get("status") in ("added", "centred"), reply
        return reply["faces"]

    def upload_zip(self, files, **query):
        reply = self.client.upload(f"{self.api}/photos/zip", zipped(files), "photos.zip", **query)
        return [json.loads(line) for line in reply.text.splitlines()]

    def change(self, face_id, was=None, **details):
        return self.client.patch(f"{self.api}/faces/{face_id}", {"set": details, "was": was or {}})

    def crop(self, face_id, x, y, size, angle=0):
        return self.post(f"/faces/{face_id}/crop", {"x": x, "y": y, "size": size, "angle": angle})

    def replace(self, face_id, data, name="new.jpg", **query):
        return self.client.upload(f"{self.api}/faces/{face_id}/photo", data, name, **query)

    def delete(self, *ids):
        return self.client.delete(f"{self.api}/faces", {"ids": ids})

    def post(self, path, body=None):
        return self.client.post(self.api + path, body or {})

    def tile(self, face_id):
        return Image.open(io.BytesIO(self.client.get(f"/images/{self.face(face_id)['image']}").data))


def empty_pack(store, name="Friends"):
    with store.db.write() as session:
        return create_pack(session, name)


@pytest.fixture
def author(store, owner):
    return Author(owner, empty_pack(store).slug)


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return output.getvalue()


def recompressed(data):
    output = io.BytesIO()
    Image.open(io.BytesIO(data)).save(output, "JPEG", quality=55)
    return output.getvalue()
