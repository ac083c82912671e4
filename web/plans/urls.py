from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("characters/<int:pk>/plan/", lambda request, pk: HttpResponse(), name="plan"),
    path("characters/<int:pk>/compare/", lambda request, pk: HttpResponse(), name="compare"),
]
