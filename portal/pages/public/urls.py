from django.urls import path

from portal.pages.public import events, front, logs, news, places, players, statements

app_name = "public"
urlpatterns = [
    path("", front.front, name="front"),
    path("log/", logs.log, name="log"),
    path("players/", players.search, name="players"),
    path("players/<path:number>/", players.player, name="player"),
    path("statements/<int:pk>/", statements.statement, name="statement"),
    path("events/", events.events, name="events"),
    path("events/<int:pk>/", events.event, name="event"),
    path("events/<int:pk>/revisions/<int:number>/", events.event, name="revision"),
    path("regions/", places.regions, name="regions"),
    path("regions/<int:pk>/", places.region, name="region"),
    path("clubs/<int:pk>/", places.club, name="club"),
    path("news/", news.archive, name="news"),
    path("news/write/", news.write, name="write-news"),
    path("news/<int:pk>/edit/", news.write, name="edit-news"),
    path("news/<int:pk>/withdraw/", news.withdraw, name="withdraw-news"),
]
