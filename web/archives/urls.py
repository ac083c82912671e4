from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("campaigns/<int:pk>/import/character/", lambda request, pk: HttpResponse(), name="import-character"),
    path("campaigns/<int:pk>/export/", lambda request, pk: HttpResponse(), name="export-campaign"),
    path("characters/<int:pk>/take-away/", lambda request, pk: HttpResponse(), name="take-away"),
    path("start/import/", lambda request: HttpResponse(), name="import-campaign"),
]
