from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("campaigns/<int:pk>/list/", lambda request, pk: HttpResponse(), name="house-list"),
    path("campaigns/<int:pk>/rules/", lambda request, pk: HttpResponse(), name="rules"),
    path("campaigns/<int:pk>/changes/", lambda request, pk: HttpResponse(), name="changes"),
]
