from django.urls import path

from web.archives import bringing, paper, taking

urlpatterns = [
    path("campaigns/<int:pk>/import/character/", bringing.import_character, name="import-character"),
    path("campaigns/<int:pk>/export/", taking.export_campaign, name="export-campaign"),
    path("characters/<int:pk>/take-away/", taking.take_away, name="take-away"),
    path("characters/<int:pk>/export/", taking.export_character, name="export-character"),
    path("characters/<int:pk>/print/", paper.print_sheet, name="print-sheet"),
    path("characters/<int:pk>/cards/", paper.print_cards, name="print-cards"),
    path("start/import/", bringing.import_campaign, name="import-campaign"),
]
