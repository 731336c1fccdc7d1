"""The command, its reports, and the checks in an author's own pytest."""

import base64
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import lxml.html
import pytest
from PIL import Image

from ecakit_conformance import check_names, run_checks
from ecakit_core.errors import EcakitError


def python(*arguments, site=None, cwd=None):
    path = os.pathsep.join(map(str, [site, Path(__file__).parent / "specimens"])) if site else ""
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd, env=os.environ | {"PYTHONPATH": path})


def conformance(*arguments, site=None):
    return python("-c", "from ecakit._cli import main; main()", "conformance", *arguments, site=site)


def test_json_lists_every_check_and_skips_what_is_not_declared():
    done = conformance("interpreter", "text", "--json")
    report = json.loads(done.stdout)
    checks = {check["name"]: check for check in report["checks"]}
    assert (done.returncode, report["passed"], tuple(checks)) == (0, True, check_names("interpreter"))
    assert checks["meaning-speech"]["status"] == "passed"
    assert checks["meaning-gaze"] == {
        "name": "meaning-gaze",
        "status": "skipped",
        "message": 'it does not declare "gaze"',
    }


def test_a_failure_exits_with_1_and_the_plugins_words_stay_text(install, tmp_path):
    page, site = tmp_path / "report.html", install("translator", "raising")
    done = conformance("translator", "raising", "--only", "streams", "--html", page, site=site)
    assert done.returncode == 1
    assert "[bold]<script>no</script>" in done.stdout and "\x1b" not in done.stdout
    assert done.stdout.endswith('"raising" does not conform: 1 passed, 1 failed, 0 skipped.\n')
    document = lxml.html.parse(page).getroot()
    assert "<script>no</script>" in document.get_element_by_id("streams").text_content()
    assert not document.findall(".//script")


def test_the_page_holds_its_own_pictures():
    document = lxml.html.fromstring(run_checks("tts", "espeak", only=["phoneme-timing"]).to_html())
    links = [link.partition(",") for _, _, link, _ in document.iterlinks()]
    assert [image.get("alt") for image in document.iter("img")][:3] == ["Expected", "Actual", "Difference"]
    assert {kind for kind, _, _ in links} == {"data:image/png;base64"}
    assert all(Image.open(io.BytesIO(base64.b64decode(data))).getbbox() for _, _, data in links)


def test_known_failures_are_skipped_with_their_reasons(install, tmp_path):
    known = tmp_path / "known.txt"
    known.write_text("# Ours.\n\nface: no morphs yet\njoints\n")
    options = "--only", "face", "--only", "joints", "--known-failures", known, "--json"
    done = conformance("translator", "ignored_face", *options, site=install("translator", "ignored_face"))
    _, joints, face = json.loads(done.stdout)["checks"]
    assert (done.returncode, joints["status"], face["status"]) == (0, "passed", "skipped")
    assert face["message"].startswith("known failure (no morphs yet): the face is ignored")
    assert "can be taken off the known failures" in joints["message"]


def test_an_authors_pytest_has_one_test_for_each_check(install, tmp_path):
    (tmp_path / "test_mine.py").write_text(
        "from ecakit_conformance import pytest_checks\n"
        'test_mine = pytest_checks("translator", "transposed", known_failures={"joints": "to do"})\n'
    )
    site = install("translator", "transposed")
    done = python("-m", "pytest", "-v", "-k", "joints or two-characters or face", site=site, cwd=tmp_path)
    for outcome in ("[joints] XFAIL", "[two-characters] FAILED", "[face] PASSED", "[face-picture] SKIPPED"):
        assert f"test_mine{outcome}" in done.stdout
    assert "matrices are transposed" in done.stdout


def test_a_misspelled_capability_is_pointed_out(install):
    install("translator", "misspelled")
    (loads,) = run_checks("translator", "misspelled", only=[]).checks
    assert 'no check covers "joint" (did you mean "joints"?)' in loads.message


@pytest.mark.parametrize(
    ("kind", "name", "options", "message"),
    [
        ("translater", "col", {}, 'did you mean "translator"'),
        ("translator", "coll", {}, 'did you mean "col"'),
        ("translator", "col", {"only": ["joint"]}, 'did you mean "joints"'),
        ("translator", "col", {"known_failures": {"fase": ""}}, 'did you mean "face"'),
        ("translator", "col", {"time_limit": 0}, "more than 0 seconds"),
    ],
)
def test_a_slip_in_the_request_is_an_error(kind, name, options, message):
    with pytest.raises(EcakitError, match=message):
        run_checks(kind, name, **options)
