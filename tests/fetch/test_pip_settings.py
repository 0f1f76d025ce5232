"""pip's configuration is honoured, and logins go nowhere else."""

import base64
import json
import os
import shutil
import ssl
import subprocess
import sys
from dataclasses import replace

import pytest

from ortinstall._base.errors import InputError, OperationError
from ortinstall._fetch.gather import gather, locate
from ortinstall._fetch.http.listing import Link, project_links
from ortinstall._fetch.http.web import Web
from ortinstall._fetch.installers.pip_config import public_index, read_pip_settings
from ortinstall._fetch.installers.settings import Settings
from ortinstall._model.options import Sources
from ortinstall._model.request import SourceRules
from support.index import LoopbackIndex
from support.wheels import build_wheel, source_tree

pytestmark = pytest.mark.real

GPU = "onnxruntime-gpu"
CONFIG = "pip.ini" if os.name == "nt" else "pip.conf"


def with_login(url, login="me:s3cr%40t"):
    return url.replace("://", f"://{login}@")


def test_the_layers_of_configuration_in_pips_order(shop, monkeypatch):
    (shop.folder / CONFIG).write_text(
        "[install]\nindex-url = https://install.invalid\n[global]\nindex-url = https://global.invalid\n"
        "extra_index_url =\n  https://a.invalid\n  https://b.invalid\ndefault-timeout = 7\nretries = 9\nproxy = site\n"
    )
    (shop.folder / "chosen").write_text("[global]\nproxy = chosen\nfind-links =\nno-index = false\n")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(shop.folder / "chosen"))
    monkeypatch.setenv("PIP_INDEX_URL", "")

    settings = read_pip_settings(shop.folder).with_options(["--extra-index-url", "https://c.invalid", "--pre"])

    assert settings.places == [f"https://{name}.invalid" for name in ("install", "a", "b", "c")]
    assert (settings.timeout, settings.retries, settings.proxy, settings.pre) == (7, 1, "chosen", True)
    assert settings.with_options(["--index-url", "https://only.invalid"]).places == ["https://only.invalid"]

    (shop.folder / "chosen").write_text("[global]\nproxy = edited\n")
    assert read_pip_settings(shop.folder).proxy == "edited"


def test_with_nothing_configured_the_index_is_pips_own(shop, monkeypatch):
    monkeypatch.setenv("PIP_INDEX_URL", "")
    help_text = subprocess.run(
        [sys.executable, "-m", "pip", "install", "--help"], capture_output=True, text=True
    ).stdout

    assert read_pip_settings().index_url is None
    assert f"(default{public_index()})" in "".join(help_text.split())


@pytest.mark.parametrize("text", ["index-url = https://me:s3cret@x.invalid", "[global]\ntimeout = soon"])
def test_a_broken_configuration_is_bad_input(shop, monkeypatch, text):
    (shop.folder / "chosen").write_text(text)
    monkeypatch.setenv("PIP_CONFIG_FILE", str(shop.folder / "chosen"))

    with pytest.raises(InputError) as raised:
        read_pip_settings()
    assert "s3cret" not in str(raised.value)


def test_a_broken_pip_is_not_blamed_on_the_configuration(shop, monkeypatch):
    (shop.folder / "pip").mkdir()
    (shop.folder / "pip/__init__.py").touch()
    monkeypatch.setattr("ortinstall._fetch.installers.pip_config._pip_folder", lambda: shop.folder / "pip")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(shop.folder / "absent"))

    with pytest.raises(OperationError, match="pip cannot be started"):
        read_pip_settings()


def test_a_requirement_files_options_and_local_folders_serve_dependencies(shop):
    shop.default.add(GPU, requires=["private", "local"])
    shop.vendor.add("private", "2.0rc1")
    shop.vendor.add("private", "1.0")
    build_wheel(shop.folder / "my links", "local")
    options = ("--extra-index-url", shop.vendor.url, "--find-links", str(shop.folder / "my links"), "--pre")
    shop.request = replace(shop.request, rules=SourceRules(options))

    assert shop.versions() == {GPU: "1.0", "private": "2.0rc1", "local": "1.0"}


def test_a_mirror_of_the_default_index_replaces_pips(shop):
    shop.vendor.add(GPU, requires=["numpy"])
    shop.vendor.add("numpy")
    for url in (shop.vendor.url, shop.vendor.folder.as_uri()):
        matrix = replace(shop.matrix, indexes=(replace(shop.matrix.index("pypi"), url=url),))
        wheels = gather(replace(shop.context, matrix=matrix), shop.plan(), Sources())
        assert [wheel.name for wheel in wheels] == [GPU, "numpy"]
    assert shop.default.requests == []


@pytest.mark.parametrize("place", ["url", "netrc"])
def test_a_login_is_used_and_never_shown_or_saved(shop, monkeypatch, place):
    shop.default.login = ("me", "s3cr@t")
    shop.default.add(GPU, requires=["numpy"])
    shop.default.add("numpy")
    if place == "url":
        monkeypatch.setenv("PIP_INDEX_URL", with_login(shop.default.url))
    else:
        (shop.folder / "netrc").write_text("machine 127.0.0.1 login me password s3cr@t\n")

    results = [shop.gather(), locate(shop.context, [shop.pin()]), shop.reports]

    saved = [path.read_text() for path in (shop.folder / "ortinstall-cache").rglob("*.json")]
    assert len(results[0]) == len(saved) == 2 and "s3cr" not in str([results, saved])


@pytest.mark.parametrize("login", ["me:s3cret", "s3cret", "me:s3/cret"])
def test_a_refused_login_is_not_shown(shop, monkeypatch, login):
    shop.default.login = ("me", "other")
    monkeypatch.setenv("PIP_INDEX_URL", with_login(shop.default.url, login))

    with pytest.raises((OperationError, InputError), match=r"401|malformed") as raised:
        shop.gather()
    assert "s3" not in str(raised.value)


def test_a_login_does_not_follow_a_redirect_to_another_server(shop, monkeypatch):
    wheel = shop.default.add(GPU)
    shop.default.fail(".whl", shop.vendor.file_url(shutil.copy(wheel, shop.vendor.folder)))
    monkeypatch.setenv("PIP_INDEX_URL", with_login(shop.default.url))

    assert shop.versions() == {GPU: "1.0"}
    assert {seen.authorization for seen in shop.default.requests} == {
        "Basic " + base64.b64encode(b"me:s3cr@t").decode()
    }
    assert {seen.authorization for seen in shop.vendor.requests} == {None}


@pytest.mark.parametrize("variable", ["PIP_PROXY", "http_proxy"])
def test_a_proxy_carries_the_downloads_but_not_the_installers_questions(shop, monkeypatch, installer, variable):
    shop.default.add(GPU, requires=["numpy"])
    shop.default.add("numpy")
    monkeypatch.setenv(variable, shop.default.root)  # it reads only the path of a request, as a proxy for itself
    monkeypatch.setenv("PIP_INDEX_URL", "http://index.invalid/simple")
    with pytest.raises(OperationError, match=r"PIP_TRUSTED_HOST=index\.invalid"):
        shop.gather()
    monkeypatch.setenv("PIP_TRUSTED_HOST", "index.invalid")

    assert shop.versions(installer=installer) == {GPU: "1.0", "numpy": "1.0"}


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_certificates(shop, monkeypatch):
    pem = shop.folder / "own.pem"
    subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject, "-keyout", "key", "-out", "cert"]
    subprocess.run(command, cwd=shop.folder, check=True, capture_output=True)
    pem.write_text((shop.folder / "key").read_text() + (shop.folder / "cert").read_text())
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    tls.load_verify_locations(pem)

    def attempt(**variables):
        with monkeypatch.context() as patch:
            for name, value in variables.items():
                patch.setenv(name, str(value))
            return shop.versions()

    with LoopbackIndex(shop.folder / "secure", tls=tls) as index:
        index.add(GPU)
        monkeypatch.setenv("PIP_INDEX_URL", index.url)
        with pytest.raises(OperationError, match="PIP_CERT"):
            attempt()
        with pytest.raises(InputError, match="absent"):
            attempt(PIP_CERT="absent")
        assert attempt(PIP_CERT=pem) == attempt(PIP_TRUSTED_HOST="127.0.0.1") == {GPU: "1.0"}
        with pytest.raises(OperationError, match="PIP_CERT"):  # the certificate is for another name
            attempt(PIP_CERT=pem, PIP_INDEX_URL=index.url.replace("127.0.0.1", "localhost"))
        tls.verify_mode = ssl.CERT_REQUIRED
        with pytest.raises(OperationError):
            attempt(PIP_CERT=pem)
        assert attempt(PIP_CERT=pem, PIP_CLIENT_CERT=pem) == {GPU: "1.0"}


def test_a_json_index(monkeypatch):
    file = {"url": "../../f/a-1%2Bx-py3-none-any.whl", "hashes": {"sha256": "AB"}, "size": 7, "yanked": "why"}
    page = {
        "files": [{**file, "requires-python": ">=3.9", "core-metadata": {"sha256": "cd"}}, {"url": "file:///etc/a"}]
    }
    monkeypatch.setattr("ortinstall._fetch.http.listing._page", lambda _, url: (url, True, json.dumps(page)))

    assert project_links(Web(Settings()), "https://index.invalid/simple", "A") == (
        Link(
            "a-1+x-py3-none-any.whl", "https://index.invalid/f/a-1%2Bx-py3-none-any.whl", "ab", 7, ">=3.9", "why", True
        ),
    )


@pytest.mark.parametrize("python", ["ours", "too old for our pip"])
def test_source_code_is_built_on_a_target_that_has_no_pip(shop, python):
    shop.target = shop.target if python == "ours" else replace(shop.target, python="3.6")
    shop.default.add(GPU)

    assert shop.versions(requirements=(f"demo @ {source_tree(shop.folder / 'demo', 'demo', '1.0').as_uri()}",))["demo"]
