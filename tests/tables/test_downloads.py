"""Sets that are not bundled, fetched from a server that each test starts on loopback."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pandas as pd
import pytest

import regkit as rk
from regkit.tables import datasets, downloads
from tests.support import ROOT, outside_data

CONTENTS = b"x,lb\n1,2000\n2,3500\n9,NA\n"
PUBLISHED = rk.datasets().query("not bundled")


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(CONTENTS)))
        self.end_headers()
        self.wfile.write(self.server.body)
        self.server.may_close.wait(60)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """The only set in the catalogue is "toy", which this server publishes."""
    server = HTTPServer(("127.0.0.1", 0), Publisher)
    server.requests, server.status, server.body = 0, 200, CONTENTS
    server.may_close, server.file = threading.Event(), tmp_path / "store" / "their-name.csv"
    server.may_close.set()
    server.url = f"http://127.0.0.1:{server.server_port}/data/their-name.csv"
    entry = {"url": server.url, "sha256": hashlib.sha256(CONTENTS).hexdigest()}
    entry |= {"rename": {"lb": "y"}, "divide": {"y": 1000}, "below": {"x": 5}}
    catalogue = {"toy": entry}
    monkeypatch.setattr(datasets, "_catalogue", lambda: catalogue)
    monkeypatch.setenv("REGKIT_DATA", str(server.file.parent))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.may_close.set()
    server.shutdown()
    server.server_close()


def test_a_set_is_fetched_once_and_in_silence(server, capfd):
    assert datasets.not_downloaded() == ["toy"]
    for _ in range(2):
        assert rk.load("toy").to_dict("list") == {"x": [1, 2], "y": [2, 3.5]}
    assert (server.requests, server.file.read_bytes()) == (1, CONTENTS)
    assert datasets.not_downloaded() == []
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (200, CONTENTS.replace(b"35", b"53"), "checksum differs"),
        (200, CONTENTS[:9], "could not be fetched"),
        (404, CONTENTS, "answered 404 Not Found"),
        (403, CONTENTS, "answered 403 Forbidden"),
    ],
    ids=["wrong hash", "interrupted", "gone", "forbidden"],
)
def test_a_failure_leaves_nothing_behind_and_says_what_to_do(server, status, body, cause):
    server.status, server.body = status, body
    with pytest.raises(rk.DataUnavailableError, match=cause) as failure:
        rk.load("toy")
    assert f"{server.url} yourself, and save it as {server.file}" in str(failure.value)
    assert list(server.file.parent.glob("*")) == []
    server.status, server.body = 200, CONTENTS
    assert len(rk.load("toy")) == 2


def test_a_stalled_transfer_is_given_up(server, monkeypatch):
    monkeypatch.setattr(downloads, "_PATIENCE", 0.2)
    server.body = CONTENTS[:9]
    server.may_close.clear()
    with pytest.raises(rk.DataUnavailableError, match="could not be fetched"):
        rk.load("toy")


def test_a_file_put_there_by_hand_is_checked_and_never_replaced(server):
    server.file.parent.mkdir()
    server.file.write_bytes(b"my own work")
    with pytest.raises(rk.DataUnavailableError, match="Move it away"):
        rk.load("toy")
    assert server.file.read_bytes() == b"my own work"
    server.file.write_bytes(CONTENTS)
    assert (len(rk.load("toy")), server.requests) == (2, 0)


def test_a_download_can_be_read_by_whoever_can_read_its_owners_files(server):
    rk.load("toy")
    (ordinary := server.file.with_name("ordinary")).touch()
    assert server.file.stat().st_mode == ordinary.stat().st_mode


def test_a_bad_proxy_setting_is_not_called_a_wrong_checksum(server, monkeypatch):
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("NO_PROXY", "")
    monkeypatch.setenv("http_proxy", f"nonsense://127.0.0.1:{server.server_port}")
    with pytest.raises(rk.DataUnavailableError, match=r"(?i)could not be fetched: .*proxy"):
        rk.load("toy")


def test_one_refusal_names_every_file_that_is_lacking(server):
    server.status = 404
    with pytest.raises(rk.DataUnavailableError) as refusal:
        downloads.fetch(server.url, "", others := [f"{server.url}.{k}" for k in (1, 2)])
    assert all(url in str(refusal.value) for url in others)


def test_a_file_that_two_sets_share_is_named_once_and_fetched_once(server):
    catalogue, shared = datasets._catalogue(), f"{server.url}.1"
    part = catalogue["toy"] | {"url": shared}
    catalogue |= {"part": part, "whole": part | {"below": {}}}
    server.status = 404
    for name in ("toy", "part"):
        with pytest.raises(rk.DataUnavailableError) as refusal:
            rk.load(name)
        assert str(refusal.value).count(shared) == 1
    server.status, server.requests = 200, 0
    assert (len(rk.load("part")), len(rk.load("whole")), server.requests) == (2, 3, 1)


def test_a_store_that_is_not_a_folder(server):
    server.file.parent.write_text("")
    with pytest.raises(rk.DataUnavailableError, match="REGKIT_DATA"):
        rk.load("toy")


@pytest.mark.case_studies
@pytest.mark.parametrize("name", PUBLISHED.index.drop("lemurs_all"))
def test_a_published_file_gives_its_courses_table(name):
    expected = pd.read_csv(outside_data(f"courses/{name}.csv"))
    pd.testing.assert_frame_equal(rk.load(name), expected, rtol=1e-14)


@pytest.mark.case_studies
def test_the_lemurs_are_the_younger_rows_of_the_whole_file():
    younger = rk.load("lemurs_all").query("age_at_wt_mo < 34").reset_index(drop=True)
    pd.testing.assert_frame_equal(younger, rk.load("lemurs"), check_dtype=False)


@pytest.mark.case_studies
@pytest.mark.parametrize("name", PUBLISHED.index)
def test_a_published_set_is_described(name):
    table = rk.load(name)
    assert len(table) == PUBLISHED.loc[name, "rows"]
    assert set(table.attrs["labels"]) <= set(table)
    assert f"| {name} |" in (ROOT / "data" / "README.md").read_text(encoding="utf-8")
