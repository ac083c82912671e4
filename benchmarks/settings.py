"""The real settings, with the benchmark's own two routes."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
