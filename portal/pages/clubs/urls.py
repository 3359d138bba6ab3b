from django.urls import path

from portal.pages.clubs import further_clubs, mail, merging, overview, renewals

app_name = "clubs"
urlpatterns = [
    path("my-club/", overview.mine, name="mine"),
    path("my-club/<int:pk>/", overview.overview, name="overview"),
    path("my-club/<int:pk>/renewals/", renewals.renewals, name="renewals"),
    path("my-club/<int:pk>/renewals/send-on/", renewals.send_on, name="send-on"),
    path("my-club/<int:pk>/renewals/<int:row_pk>/take-off/", renewals.take_off, name="take-off"),
    path("my-club/<int:pk>/payments/<int:charge_pk>/withdraw/", renewals.withdraw, name="withdraw"),
    path("my-club/<int:pk>/mail/", mail.write, name="mail"),
    path("my-club/<int:pk>/members/", further_clubs.of_club, name="further-members"),
    path("my-club/<int:pk>/members/<int:player_pk>/leave/", further_clubs.leave, name="leave"),
    path("members/<int:pk>/clubs/", further_clubs.of_member, name="of-member"),
    path("members/places/<slug:kind>/<int:pk>/merge/", merging.merge, name="merge"),
]
