from io import StringIO

import ifaddr
import pytest

from config import environment
from config.management.commands import serve


def announcement(host, setup=""):
    out = StringIO()
    serve.Command(stdout=out).announce(host, 8000, setup, browse=False)
    return out.getvalue()


@pytest.fixture(autouse=True)
def interfaces(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "198.51.100.1", "wlan0": "192.0.2.20"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_a_server_open_to_the_network_prints_the_address_that_phones_can_reach():
    text = announcement("0.0.0.0", "/setup/token/")
    assert "On a phone or another computer, open http://192.0.2.20:8000/" in text
    assert "http://192.0.2.20:8000/setup/token/" in text
    assert "198.51.100.1" not in text
    assert "0.0.0.0" not in text


def test_a_server_on_loopback_prints_only_that():
    assert "phone" not in announcement("127.0.0.1")
    assert "http://[::1]:8000/" in announcement("::1")


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("https://Dojo.Example.org/", "https://dojo.example.org"),
        ("https://dojo.example.org:443", "https://dojo.example.org"),
        ("http://den.test:8000", "http://den.test:8000"),
    ],
)
def test_the_public_url_is_read_as_browsers_will_send_it(monkeypatch, given, origin):
    monkeypatch.setenv("DOJO_PUBLIC_URL", given)
    assert environment.public_url() == origin
