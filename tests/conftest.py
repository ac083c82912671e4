import gc
import os
import tempfile
import threading
from pathlib import Path

import pytest
from django.db import connection
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate
from hypothesis import settings

from tests import quicker_django
from tests.running_order import running_order
from tests.servers import POSTGRESQL, SHARED_FOLDER, migrated_database
from tests.writers import only_operations_write

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.stock", "tests.rules.brute")


def pytest_configure(config):
    gc.set_threshold(200_000, 20, 20)
    if SHARED_FOLDER not in os.environ:  # Workers inherit it.
        folder = tempfile.TemporaryDirectory(prefix="dojo-tests-")
        os.environ[SHARED_FOLDER] = folder.name
        config.add_cleanup(folder.cleanup)
        if config.getoption("numprocesses") and not POSTGRESQL:
            migrating = threading.Thread(target=migrated_database)  # While the workers start.
            migrating.start()
            config.add_cleanup(migrating.join)


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since tests of slow phones and real servers spend much of their time waiting."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    yield  # The plugins sort them first.
    if workers := os.environ.get("PYTEST_XDIST_WORKER_COUNT"):
        items[:] = running_order(items, int(workers))


def pytest_collection_finish():
    """Spares the collector from walking all that has been imported, over and over."""
    gc.freeze()


def pytest_sessionfinish():
    """One collection shows up what the tests left open. pytest and Python would go on to make several more."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb, django_db_modify_db_settings):
    """On SQLite, each worker starts from a copy of the run's migrated database."""
    if connection.vendor != "sqlite":
        return django_db_keepdb
    Path(connection.settings_dict["TEST"]["NAME"]).write_bytes(migrated_database())
    return True


@pytest.fixture(scope="session", autouse=True)
def no_permission_rows():
    """Django would fill these two tables again after every test that commits, and nothing of ours reads them."""
    from django.contrib.contenttypes.management import create_contenttypes

    post_migrate.disconnect(create_contenttypes)
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


@pytest.fixture(scope="session", autouse=True)
def django_is_quicker(django_test_environment):
    with pytest.MonkeyPatch.context() as patch:
        quicker_django.post_as_browsers_do(patch)
        quicker_django.remember_sqlite_placeholders(patch)
        quicker_django.leave_fields_out_of_responses(patch)
        quicker_django.sign_in_with_one_write(patch)
        yield


@pytest.fixture(scope="session", autouse=True)
def writes_are_watched():
    """On every connection, since each thread has its own and Playwright's event loop gives this thread another."""

    def watch(connection, **_):
        if only_operations_write not in connection.execute_wrappers:
            connection.execute_wrappers.insert(0, only_operations_write)

    watch(connection)
    connection_created.connect(watch, weak=False)
