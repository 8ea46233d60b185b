"""One whole review in Firefox. Playwright drives only its own build, so Marionette does."""

import shutil
import socket

import pytest
from asking import THESIS, unzipped, zipped

marionette = pytest.importorskip("marionette_driver")

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
QUIET = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


@pytest.fixture
def firefox(tmp_path):
    if not FIREFOX:
        pytest.skip("needs firefox-esr or firefox on PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    saving = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    driver = marionette.marionette.Marionette(
        "127.0.0.1",
        port,
        bin=FIREFOX,
        headless=True,
        prefs=QUIET | saving,
        workspace=str(tmp_path),
        gecko_log=str(tmp_path / "gecko.log"),
    )
    try:
        driver.start_session()
        driver.timeout.implicit = 60
        driver.set_window_rect(width=1280, height=900)
        yield driver
    finally:
        driver.cleanup()


def test_a_zip_is_reviewed_kept_and_mended(firefox, server, tmp_path):
    def find(selector):
        return firefox.find_element("css selector", selector)

    (tmp_path / "thesis.zip").write_bytes(zipped(THESIS))
    firefox.navigate(server)
    firefox.execute_script("document.querySelector('#file').hidden = false")
    find("#file").send_keys(str(tmp_path / "thesis.zip"))
    find("[data-tab=findings]:focus").send_keys("na")
    assert find("#text ins").text == "An MFR"
    find("#text abbr.unknown").click()
    find("#findings input").send_keys("quiz box\ue007")
    find("#text abbr.chosen")
    firefox.refresh()
    find("#done:not([hidden]) button").click()
    find("#downloads button").click()
    saved = tmp_path / "thesis-mended.zip"
    marionette.Wait(firefox, 60).until(lambda _: saved.exists() and saved.stat().st_size)
    assert "has a quiz box (QZX)." in unzipped(saved.read_bytes())["chapters/wear.tex"]
