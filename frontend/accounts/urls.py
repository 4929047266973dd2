from django.contrib.auth.views import LogoutView
from django.urls import path

from frontend.accounts import account, moderation, owner, sign_in

app_name = "accounts"
urlpatterns = [
    path("sign-in/", sign_in.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("sign-up/", sign_in.sign_up, name="sign-up"),
    path("reset/", sign_in.reset, name="reset"),
    path("link/<str:secret>/", sign_in.follow_link, name="link"),
    path("", account.profile, name="account"),
    path("devices/", account.add_device, name="add-device"),
    path("password/", account.password, name="password"),
    path("tokens/", account.token_list, name="tokens"),
    path("tokens/<int:token_id>/revoke/", account.revoke_token, name="revoke-token"),
    path("people/", owner.accounts, name="people"),
    path("people/<int:user_id>/", owner.change_account, name="change-account"),
    path("content/<str:kind>/", moderation.content, name="content"),
    path("content/<str:kind>/<str:item_id>/", moderation.moderate, name="moderate"),
    path("policy/", owner.policy, name="policy"),
    path("invitations/", owner.invitations, name="invitations"),
    path("invitations/<int:link_id>/withdraw/", owner.withdraw_invitation, name="withdraw"),
]
