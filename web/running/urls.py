from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("campaigns/<int:pk>/members/", lambda request, pk: HttpResponse(), name="members"),
    path("campaigns/<int:pk>/npcs/new/", lambda request, pk: HttpResponse(), name="new-npc"),
    path("characters/<int:pk>/manage/", lambda request, pk: HttpResponse(), name="manage"),
]
