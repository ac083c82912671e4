"""The process that `forking` copies: Django is set up and the code is loaded, but no database has been opened."""

import multiprocessing
import os
import sys
from importlib import import_module

import django
from django.apps import apps
from django.conf import settings
from django.db import connections
from django.db.migrations.loader import MigrationLoader
from django.utils.functional import empty

from config import cli, garbage

garbage.for_a_command()
django.setup()
for name in (settings.ROOT_URLCONF, "config.backups", "config.management.commands.serve", "tests.cast"):
    import_module(name)
MigrationLoader(None)
garbage.collect_seldom()


def become_dojo(command, environment, folder, streams):
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.path += filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))
    for descriptor, path in enumerate(streams):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND if descriptor else os.O_RDONLY), descriptor)
    sys.stdin = sys.__stdin__ = os.fdopen(0, closefd=False)
    multiprocessing.set_start_method(None, force=True)  # So that a server's workers start as they usually do.
    read_settings_again()
    sys.argv = command
    cli.main()


def read_settings_again():
    loaded_apps = settings.INSTALLED_APPS
    for name in ("config.settings", "tests.server_settings"):
        sys.modules.pop(name, None)
    settings._wrapped = empty
    for opened in connections.all(initialized_only=True):
        del connections[opened.alias]
    del connections.settings
    connections.__init__()
    if loaded_apps != settings.INSTALLED_APPS:
        apps.set_installed_apps(settings.INSTALLED_APPS)
