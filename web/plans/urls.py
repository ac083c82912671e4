from django.http import HttpResponse
from django.urls import path

from web.plans import compare

urlpatterns = [
    path("characters/<int:pk>/plan/", lambda request, pk: HttpResponse(), name="plan"),
    path("characters/<int:pk>/compare/", compare.compare, name="compare"),
]
