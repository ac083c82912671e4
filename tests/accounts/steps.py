"""Things that people do with their accounts."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection
from django.test import Client
from django.urls import reverse

from campaigns import invitations
from tests.factories import PASSWORD


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def sign_up(client, path, name, password=PASSWORD):
    return client.post(path, {"username": name, "password1": password, "password2": password})


def sign_in(name, password=PASSWORD, **request):
    return Client().post(reverse("sign-in"), {"username": name, "password": password}, **request)


def invitation_path(gm, days=7):
    return reverse("join", args=[invitations.invite(gm.campaign_id, gm.user, days).token])


def all_at_once(count, act):
    start = Barrier(count)

    def run(number):
        try:
            start.wait()
            return act(number)
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))
