from django.urls import include, path

from frontend.armies import api, card_browser, views

pages = [
    path("", views.start, name="start"),
    path("build/", views.builder, name="builder"),
    path("sheet/", views.sheet, name="sheet"),
    path("list.<slug:form>", views.download, name="download"),
    path("cards/", card_browser.card_list, name="cards"),
    path("cards/<slug:kind>/<slug:card_id>/", card_browser.card_detail, name="card"),
]

urlpatterns = [
    path("armies/", include((pages, "armies"))),
    path("api/v1/cards/", api.Cards.as_view(), name="api-cards"),
    path("api/v1/cards/<slug:kind>/<slug:card_id>/", api.CardDetail.as_view(), name="api-card"),
    path("api/v1/armies/check/", api.CheckArmy.as_view(), name="api-check-army"),
]
