from django.urls import path

from web.plans import compare, deciding, planner

urlpatterns = [
    path("characters/<int:pk>/plan/", planner.plan, name="plan"),
    path("characters/<int:pk>/plan/submit/", deciding.submit, name="submit-plan"),
    path("characters/<int:pk>/plan/steer/", deciding.steer, name="steer-plan"),
    path("characters/<int:pk>/plan/<int:plan_id>/", deciding.review, name="review-plan"),
    path("characters/<int:pk>/compare/", compare.compare, name="compare"),
]
