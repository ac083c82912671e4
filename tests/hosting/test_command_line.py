import socket

import pytest

from tests.servers import Installation


@pytest.fixture
def site(tmp_path):
    return Installation(tmp_path)


def complaint(done):
    assert done.returncode != 0
    assert done.stdout == ""
    (line,) = done.stderr.splitlines()
    return line


def test_dojo_alone_lists_the_commands_and_creates_nothing(site):
    done = site.dojo()
    assert done.returncode == 0
    assert "dojo serve" in done.stdout
    assert not site.data.exists()


def test_a_sheet_needs_no_site(site):
    done = site.dojo("sheet", "--system", "sr3", stdin="Jane: Aikido 6", DATABASE_URL="nonsense")
    assert '"name": "Jane"' in done.stdout
    assert not site.data.exists()


@pytest.mark.parametrize(
    ("arguments", "environment", "named"),
    [
        ("serv", {}, "Did you mean serve?"),
        ("serve --port eighty", {}, "'eighty'"),
        ("serve --workers 0", {}, "--workers"),
        ("serve --colour", {}, "--colour"),
        ("serve --host a..b", {}, "'a..b'"),
        ("backup", {}, "FILE"),
        ("backup nowhere/site.dojo", {}, "no folder nowhere"),
        ("backup site.dojo", {}, "There is no site"),
        ("restore missing.dojo", {}, "missing.dojo"),
        ("sheet --system sr3 missing.txt", {}, "missing.txt"),
        ("changepassword olga", {}, "dojo serve"),
        ("serve", {"DATABASE_URL": "nonsense"}, "DATABASE_URL"),
        ("serve", {"DATABASE_URL": "mysql://dojo:hunter2@localhost/dojo"}, "DATABASE_URL"),
        ("serve", {"DOJO_PUBLIC_URL": "dojo.example.org"}, "DOJO_PUBLIC_URL"),
        ("serve", {"DOJO_PROXIES": "some"}, "DOJO_PROXIES"),
        ("serve", {"DOJO_DATA_DIR": __file__}, "DOJO_DATA_DIR"),
    ],
)
def test_bad_input_gets_one_line_that_names_it(site, arguments, environment, named):
    line = complaint(site.dojo(*arguments.split(), **environment))
    assert named in line
    assert "hunter2" not in line


def test_a_busy_port_is_named_even_when_its_holder_would_share_it(site):
    with socket.create_server(("127.0.0.1", 0), reuse_port=hasattr(socket, "SO_REUSEPORT")) as holder:
        port = holder.getsockname()[1]
        assert f"Port {port} is in use" in complaint(site.dojo("serve", "--port", port))


def test_a_database_that_does_not_answer_is_named_without_its_password(site):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgresql://dojo:hunter2@127.0.0.1:{deaf.getsockname()[1]}/club"
        line = complaint(site.dojo("serve", "--port", 0, DATABASE_URL=url))
    assert "the database club of DATABASE_URL" in line
    assert "hunter2" not in line


def test_the_public_url_alone_makes_the_deployment_check_clean(site):
    done = site.dojo("check", "--deploy", "--fail-level", "WARNING", DOJO_PUBLIC_URL="https://dojo.example.org")
    assert done.returncode == 0, done.stderr
    assert "no issues" in done.stdout


def test_the_secret_key_is_made_once_for_each_site_and_kept_private(site, tmp_path):
    show = "from django.conf import settings; print(settings.SECRET_KEY)"
    assert site.python(show) == site.python(show) != Installation(tmp_path / "other").python(show)
    assert (site.data / "secret-key").stat().st_mode & 0o077 == 0
