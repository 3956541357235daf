import pytest

from gatviz import InputError
from gatviz.export import folder
from gatviz.export.static import Catalogue


def write(site, *texts):
    return folder.write(site, Catalogue(texts={text: text for text in texts}))


def contents(site):
    files = (path for path in site.rglob("*") if path.is_file())
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize("name", ["site/index.html", "site/parts/.hidden", "site"])
def test_what_gatviz_did_not_write_is_refused_and_left_alone(tmp_path, name):
    (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(InputError, match="not a site that gatviz wrote"):
        write(tmp_path / "site", "a")
    assert contents(tmp_path) == before


def test_a_second_export_drops_its_own_old_parts_and_keeps_others_files(tmp_path):
    write(site := tmp_path / "site", "old", "both")
    others = {"CNAME": b"mine", "parts/mine.js": b"mine"}
    for name, content in others.items():
        (site / name).write_bytes(content)
    write(site, "new", "both")
    size = write(fresh := tmp_path / "deep/fresh", "new", "both")
    assert contents(site) == contents(fresh) | others
    assert size == sum(map(len, contents(fresh).values()))


@pytest.mark.parametrize("is_first", [False, True])
@pytest.mark.parametrize("cut_at", range(3))
def test_an_export_cut_short_leaves_the_earlier_site_whole_and_can_be_run_again(
    tmp_path, monkeypatch, cut_at, is_first
):
    (site := tmp_path / "site").mkdir()
    if not is_first:
        write(site, "old", "both")
    before, writes = contents(site), []

    def fill_the_disk(descriptor):
        writes.append(descriptor)
        if len(writes) > cut_at:
            raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(InputError, match="No space left"):
        patch.setattr("os.fsync", fill_the_disk)
        write(site, "new", "both")
    assert contents(site).items() >= before.items()
    write(site, "new", "both")
    write(tmp_path / "fresh", "new", "both")
    assert contents(site) == contents(tmp_path / "fresh")
