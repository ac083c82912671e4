from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("characters/<int:pk>/table/", lambda request, pk: HttpResponse(), name="table"),
    path("characters/<int:pk>/worth/", lambda request, pk: HttpResponse(), name="worth"),
]
