"""The playing cards that ship are the ones that the script draws."""

from xml.etree import ElementTree

from scripts.draw_playing_cards import FOLDER, drawings


def test_the_files_are_up_to_date():
    assert {path.name: path.read_text(encoding="utf-8") for path in FOLDER.iterdir()} == drawings()


def test_there_are_52_different_faces_and_a_back():
    assert len(set(drawings().values())) == 53


def test_a_card_needs_no_font_style_or_script():
    for svg in drawings().values():
        for element in ElementTree.fromstring(svg).iter():
            assert element.tag.split("}")[1] in {"svg", "defs", "g", "use", "path", "rect", "circle"}
            assert "style" not in element.attrib


def test_a_child_can_count_the_pips():
    for rank in range(10):
        assert drawings()[f"{rank}-1.svg"].count("<use") == rank + 1
