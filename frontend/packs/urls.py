from django.urls import path

from frontend.packs import api, checklist, correcting, files, measuring, scenarios, views

app_name = "packs"
urlpatterns = [
    path("", views.index, name="index"),
    path("new/", views.choose, name="choose"),
    path("import/", files.import_pack, name="import"),
    path("default/", views.make_default, name="default"),
    path("unknown/", checklist.of_site, name="unknown-here"),
    path("<slug:slug>/", views.pack_page, name="pack"),
    path("<slug:slug>/file/", files.download, name="file"),
    path("<slug:slug>/settings/", views.settings, name="settings"),
    path("<slug:slug>/cards/unit/<slug:card_id>/dials/", correcting.dials, name="dials"),
    path("<slug:slug>/cards/<slug:kind>/<slug:card_id>/", correcting.correct, name="correct"),
    path("<slug:slug>/cards/<slug:kind>/<slug:card_id>/copy/", correcting.copy, name="copy"),
    path("<slug:slug>/deployments/new/", scenarios.deployment, name="new-deployment"),
    path("<slug:slug>/deployments/<slug:card_id>/", scenarios.deployment, name="deployment"),
    path("<slug:slug>/objectives/new/", scenarios.objective, name="new-objective"),
    path("<slug:slug>/objectives/<slug:card_id>/", scenarios.objective, name="objective"),
    path("<slug:slug>/measure/", measuring.measure, name="measure"),
    path("<slug:slug>/measure/photo/", measuring.photo_readings, name="photo-readings"),
    path("<slug:slug>/measure/sheet/", measuring.sheet, name="check-sheet"),
    path("<slug:slug>/unknown/", checklist.of_pack, name="unknown"),
]
api_patterns = [
    path("", api.Packs.as_view(), name="api-packs"),
    path("preview/", api.PackPreview.as_view(), name="api-pack-preview"),
    path("default/", api.SiteDefault.as_view(), name="api-default-pack"),
    path("<slug:slug>/", api.OnePack.as_view(), name="api-pack"),
    path("<slug:slug>/file/", api.PackFile.as_view(), name="api-pack-file"),
]
