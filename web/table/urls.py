from django.urls import path

from web.table import page, worth

urlpatterns = [
    path("characters/<int:pk>/table/", page.table, name="table"),
    path("characters/<int:pk>/worth/", worth.worth, name="worth"),
]
