from django.urls import path

from tournaments.publishing.api import people, views

urlpatterns = [
    path("public/events/", views.ListedEvents.as_view()),
    path("public/events/<slug:slug>/", views.OnePublicEvent.as_view()),
    path("public/events/<slug:slug>/players/<int:number>/working/", views.TiebreakSums.as_view()),
    path("public/events/<slug:slug>/files/<str:name>", views.DataFile.as_view()),
    path("seasons/", views.Seasons.as_view()),
    path("seasons/<slug:slug>/", views.OneSeason.as_view()),
    path("seasons/<slug:slug>/table/", views.SeasonTable.as_view()),
    path("profiles/", views.Profiles.as_view()),
    path("profiles/<slug:slug>/", views.OneProfile.as_view()),
    path("me/profile/", views.OwnProfile.as_view()),
    path("me/remove-name/", views.RemoveName.as_view()),
    path("me/people/", people.People.as_view()),
    path("me/people/merge/", people.MergePeople.as_view()),
    path("me/people/part/", people.PartPerson.as_view()),
    path("field/", views.FieldFigures.as_view()),
]
