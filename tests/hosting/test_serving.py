import gzip
import re
import signal
import socket
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest

from tests.servers import PASSWORD, PATIENCE, installation


@pytest.fixture
def site(tmp_path):
    with installation(tmp_path) as site:
        yield site


@pytest.fixture
def empty(tmp_path):
    with installation(tmp_path, migrated=False, forked=False, DJANGO_SETTINGS_MODULE="config.settings") as site:
        yield site


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_new_site_is_claimed_by_the_printed_link_and_keeps_its_owner_over_a_restart(site):
    with site.serve(workers=2) as server:
        assert server.visitor().get("/healthz").status == 200
        olga = server.claim("olga")
        assert server.stop(signal.SIGINT) == 0
        assert not answers(server.port)
        assert "Traceback" not in server.output
    with site.serve(port=server.port) as server:
        assert "/setup/" not in server.output
        assert olga.get("/site/").path == "/site/"
        assert site.dojo("changepassword", "olga", stdin="wax on, wax off\n" * 2).returncode == 0
        assert server.sign_in("olga", "wax on, wax off").get("/site/").status == 200


def test_workers_do_not_outlive_a_killed_server(site):
    with site.serve(workers=2) as server:
        server.stop(signal.SIGKILL)
        deadline = time.monotonic() + PATIENCE
        while answers(server.port) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert not answers(server.port)


def test_two_servers_start_together_on_an_empty_database_and_act_as_one(empty):
    site = empty
    starting = [site.serve(workers=2), site.serve()]
    with starting[0] as one, starting[1] as two:
        olga = one.claim("olga")
        assert two.visitor().get(two.setup_path).status == 404
        olga.url = two.url
        olga.post("/site/", do="admission", open_sign_up="on")
        assert one.visitor().get("/sign-up/").status == 200
        assert "secret key" not in one.output + two.output
        with site.serve(DOJO_SECRET_KEY="another") as three:
            assert "need the same DOJO_SECRET_KEY" in three.output


def test_a_first_page_view_is_packed_cacheable_and_under_60_kb(site):
    with site.serve() as server:
        visitor, packed = server.visitor(), {"Accept-Encoding": "gzip"}
        page = visitor.get("/", packed)
        paths = re.findall(r'"(/static/[^"]+)"', gzip.decompress(page.body).decode())
        files = [visitor.get(path, packed) for path in paths]
    assert any("htmx" in path for path in paths)
    assert all("?v=" in path for path in paths)
    assert {(file.status, file.headers["Cache-Control"]) for file in files} == {(200, "max-age=31536000, public")}
    assert sum(len(part.body) for part in [page, *files]) < 60_000


def test_a_fault_gets_a_helpful_page_and_goes_into_the_log(site):
    with site.serve() as server:
        site.python("from django.db import connection; connection.cursor().execute('DROP TABLE campaigns_site')")
        page = server.visitor().get("/sign-in/")
        assert server.visitor().get("/healthz").status == 503
    assert page.status == 500
    assert "errors.log" in page.text
    assert "campaigns_site" not in page.text
    assert "Internal Server Error: /sign-in/" in (site.data / "errors.log").read_text()


def test_behind_a_tls_proxy_the_public_url_is_the_only_setting(site):
    def ask(path, headers, form=None):
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
            response = connection.getresponse()
            response.read()
            return response

    proxy = {"Host": "dojo.example.org", "X-Forwarded-Proto": "https"}
    with site.serve(DOJO_PUBLIC_URL="https://dojo.example.org/") as server:
        assert f"https://dojo.example.org{server.setup_path}" in server.output
        assert ask("/healthz", {}).status == 200
        assert ask("/sign-in/", {}).headers["Location"] == "https://dojo.example.org/sign-in/"
        assert ask("/sign-in/", proxy | {"Host": "other.example.org"}).status == 400

        page = ask(server.setup_path, proxy)
        assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
        token = re.match(r"csrftoken=(\w+);.*Secure", page.headers["Set-Cookie"].strip())[1]
        browser = {
            "Origin": "https://dojo.example.org",
            "Cookie": f"csrftoken={token}",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        form = {"csrfmiddlewaretoken": token, "username": "olga", "password1": PASSWORD, "password2": PASSWORD}
        assert ask(server.setup_path, proxy | browser, form).status == 302
