from django.urls import path

from web.running import account, manage, members, moving, npcs, shared

urlpatterns = [
    path("account/delete/", account.delete_account, name="delete-account"),
    path("shared/<slug:token>/", shared.shared_sheet, name="shared-sheet"),
    path("campaigns/<int:pk>/members/", members.members, name="members"),
    path("campaigns/<int:pk>/members/change/", members.change, name="change-members"),
    path("campaigns/<int:pk>/members/<int:member_id>/remove/", members.remove, name="remove-member"),
    path("campaigns/<int:pk>/members/<int:member_id>/hand-over/", members.hand_over, name="hand-over"),
    path("campaigns/<int:pk>/delete/", members.delete_campaign, name="delete-campaign"),
    path("campaigns/<int:pk>/npcs/new/", npcs.new_npc, name="new-npc"),
    path("characters/<int:pk>/manage/", manage.manage, name="manage"),
    path("characters/<int:pk>/manage/change/", manage.change, name="change-character"),
    path("characters/<int:pk>/manage/npc/", npcs.change_npc, name="change-npc"),
    path("characters/<int:pk>/manage/move/<int:campaign_id>/", moving.move, name="move-character"),
    path("characters/<int:pk>/manage/take-out/", moving.take_out, name="take-out"),
    path("characters/<int:pk>/manage/delete/", manage.delete_character, name="delete-character"),
]
