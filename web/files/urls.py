from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("campaigns/<int:pk>/import/list/", lambda request, pk: HttpResponse(), name="import-list"),
    path("campaigns/<int:pk>/list/export/", lambda request, pk: HttpResponse(), name="export-list"),
]
