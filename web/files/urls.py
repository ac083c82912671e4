from django.urls import path

from web.files import exporting, importing

urlpatterns = [
    path("campaigns/<int:pk>/import/list/", importing.bring, name="import-list"),
    path("campaigns/<int:pk>/import/list/<int:number>/", importing.look_over, name="import-preview"),
    path("campaigns/<int:pk>/import/corrections/", importing.stock_corrections, name="corrections"),
    path("campaigns/<int:pk>/list/export/", exporting.choose, name="export-list"),
    path("campaigns/<int:pk>/list/export/list.<slug:suffix>", exporting.download, name="list-file"),
    path("campaigns/<int:pk>/list/export/template.<slug:suffix>", exporting.download, {"blank": True}, "list-template"),
]
