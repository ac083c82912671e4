from django.urls import include, path

from web import home, rulings

urlpatterns = [
    path("", home.home, name="home"),
    path("notices/dismiss/", home.dismiss_notices, name="dismiss-notices"),
    path("start/campaign/", home.new_campaign, name="new-campaign"),
    path("start/sample/", home.sample_campaign, name="sample-campaign"),
    path("start/alone/", home.build_alone, name="build-alone"),
    path("rulings/<slug:system>/", rulings.rulings, name="rulings"),
    path("", include("web.accounts.urls")),
    path("", include("web.archives.urls")),
    path("", include("web.files.urls")),
    path("", include("web.plans.urls")),
    path("", include("web.running.urls")),
    path("", include("web.table.urls")),
    path("", include("web.workshop.urls")),
    path("campaigns/<int:pk>/", include("web.campaign.urls")),
    path("characters/<int:pk>/", include("web.character.urls")),
]
