from django.urls import path

from portal.pages.accounts import inbox, paper, recovery

app_name = "accounts"
urlpatterns = [
    path("accounts/", inbox.account, name="account"),
    path("accounts/code/", recovery.use, name="code"),
    path("notices/", inbox.notices, name="notices"),
    path("codes/", paper.for_clubs, name="club-codes"),
    path("codes/member/<int:pk>/", paper.for_member, name="member-code"),
    path("codes/officer/<int:pk>/", paper.for_officer, name="officer-code"),
]
