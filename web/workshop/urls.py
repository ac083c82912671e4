from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("campaigns/<int:pk>/list/", lambda request, pk: HttpResponse(), name="house-list"),
    path("campaigns/<int:pk>/rules/", lambda request, pk: HttpResponse(), name="rules"),
    path("campaigns/<int:pk>/changes/", lambda request, pk: HttpResponse(), name="changes"),
    path("campaigns/<int:pk>/changes/<int:change>/", lambda request, pk, change: HttpResponse(), name="change"),
    path("campaigns/<int:pk>/proposals/<int:number>/", lambda request, pk, number: HttpResponse(), name="proposal"),
]
