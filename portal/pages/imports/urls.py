from django.urls import path

from portal.pages.imports import batches, export, reconciliation, set_up

app_name = "imports"
urlpatterns = [
    path("set-up/", set_up.details, name="set-up"),
    path("set-up/lists/", set_up.lists, name="lists"),
    path("set-up/fees/", set_up.fees, name="fees"),
    path("moving-in/", batches.overview, name="overview"),
    path("moving-in/new/<slug:key>/", batches.upload, name="upload"),
    path("moving-in/new/<slug:key>/template.csv", batches.template, name="template"),
    path("moving-in/<int:pk>/", batches.batch, name="batch"),
    path("moving-in/<int:pk>/columns/", batches.columns, name="columns"),
    path("moving-in/<int:pk>/spellings/", batches.spellings, name="spellings"),
    path("moving-in/<int:pk>/rejects.csv", batches.rejects, name="rejects"),
    path("moving-in/<int:pk>/discard/", batches.discard, name="discard"),
    path("moving-in/<int:pk>/undo/", batches.undo, name="undo"),
    path("moving-in/reconciliation/", reconciliation.reconciliation, name="reconciliation"),
    path("moving-in/reconciliation/<int:pk>/", reconciliation.reconciliation, name="signed"),
    path("moving-in/export/", export.export, name="export"),
]
