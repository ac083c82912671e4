from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from web.workshop import entry, house_list, options, proposals, review, writing


class KeyConverter(StringConverter):
    regex = r"[a-z-]+\.[a-z0-9-]+"


register_converter(KeyConverter, "entry")

within_campaign = [
    path("list/", house_list.house_list, name="house-list"),
    path("list/new/<slug:kind>/", writing.new_entry, name="new-entry"),
    path("list/<entry:key>/", entry.entry, name="entry"),
    path("list/<entry:key>/edit/", writing.edit_entry, name="edit-entry"),
    path("list/<entry:key>/copy/", writing.copy_entry, name="copy-entry"),
    path("list/<entry:key>/reveal/", entry.reveal, name="reveal"),
    path("rules/", options.rules, name="rules"),
    path("changes/", review.changes, name="changes"),
    path("changes/stock/", review.back_to_stock, name="back-to-stock"),
    path("changes/<int:number>/", review.change, name="change"),
    path("changes/<int:number>/edit/", writing.edit_change, name="edit-change"),
    path("changes/<int:number>/discard/", review.discard, name="discard-change"),
    path("changes/<int:number>/revert/", review.revert, name="revert-change"),
    path("proposals/", proposals.proposals, name="proposals"),
    path("proposals/<int:number>/", proposals.proposal, name="proposal"),
    path("proposals/<int:number>/edit/<int:at>/", proposals.edit_proposal, name="edit-proposal"),
    path("proposals/<int:number>/accept/", proposals.accept, name="accept-proposal"),
    path("proposals/<int:number>/withdraw/", proposals.withdraw, name="withdraw-proposal"),
]
urlpatterns = [path("campaigns/<int:pk>/", include(within_campaign))]
