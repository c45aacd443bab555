"""The faces page says why a download failed, and Retry mends it."""

from playwright.sync_api import expect

from studio.photos import sface, yunet
from tests.support.pages import assert_usable
from tests.support.studio import add_pack


def test_a_failed_download_is_explained_and_retried(live, store, page, toy_hub, monkeypatch):
    for module in (yunet, sface):
        monkeypatch.setattr(module.LOADER, "_make", lambda _: object())
    add_pack(store, faces=0)
    toy_hub.status = 403
    live.services.face_models.fetch_missing()
    page.goto(f"{live.url}/packs/test-pack/faces")
    notice = page.get_by_role("region", name="Face models")
    expect(notice).to_contain_text("YuNet and SFace are not in use")
    expect(notice.get_by_text("answered 403")).to_have_count(1)
    assert_usable(page)
    toy_hub.status, toy_hub.asked = 200, []
    notice.get_by_role("button", name="Retry").dblclick()
    expect(page.get_by_text("Faces are found by YuNet")).to_be_visible()
    expect(page.get_by_text("SFace compares them there")).to_be_visible()
    expect(notice).to_be_hidden()
    assert len(toy_hub.asked) == 2
