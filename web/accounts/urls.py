from django.urls import path

from web.accounts import inviting, joining, passwords, site

urlpatterns = [
    path("sign-in/", passwords.sign_in, name="sign-in"),
    path("sign-out/", passwords.sign_out, name="sign-out"),
    path("account/", passwords.account, name="account"),
    path("reset/<slug:token>/", passwords.reset, name="reset"),
    path("setup/<slug:token>/", joining.setup, name="setup"),
    path("sign-up/", joining.sign_up, name="sign-up"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("campaigns/<int:pk>/invitations/", inviting.links, name="invitations"),
    path("site/", site.site, name="site"),
    path("healthz", site.healthz, name="healthz"),
]
