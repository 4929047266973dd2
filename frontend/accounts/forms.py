from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from runewars_core.site.models import SignUp, User

PASSWORD_HELP = _("At least 8 characters, and not a common password.")


def _new_password(label: Any, *, required: bool = True) -> forms.CharField:
    return forms.CharField(
        label=label,
        required=required,
        strip=False,
        max_length=200,
        help_text=PASSWORD_HELP,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That username and password do not match."),
    }

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        user = User.objects.filter(username__iexact=typed).first()
        return user.username if user else typed


class ProfileForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "display_name", "email"]
        field_classes = {"username": UsernameField}
        labels = {
            "username": _("Username"),
            "display_name": _("Name to show (optional)"),
            "email": _("Email (optional)"),
        }
        help_texts = {
            "username": _("What you sign in with. Letters and digits, with no spaces."),
            "email": _("Never shown. It is only for resetting your password."),
        }

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=username).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(_("That username is taken."))
        return username


class SignUpForm(ProfileForm):
    password = _new_password(_("Password"))
    field_order = ["username", "password"]

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, User(username=self.cleaned_data.get("username", "")))
        return password


class NewPasswordForm(forms.Form):
    password = _new_password(_("New password"))

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if password:
            validate_password(password, self.user)
        return password


class LinkForm(NewPasswordForm):
    password = _new_password(_("New password (optional)"), required=False)


class ChangePasswordForm(NewPasswordForm):
    current = forms.CharField(
        label=_("Current password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    field_order = ["current"]

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        if not user.has_usable_password():
            del self.fields["current"]

    def clean_current(self) -> None:
        if not self.user.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError(_("That is not your current password."))


class ResetForm(forms.Form):
    email = forms.EmailField(label=_("Email"), widget=forms.EmailInput({"autocomplete": "email"}))


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What the token is for"), max_length=80)


class InvitationForm(forms.Form):
    note = forms.CharField(label=_("Who the invitation is for"), max_length=80)
    trusted = forms.BooleanField(
        label=_("Trust them: list their events and games, and count their events in the ratings"),
        required=False,
    )


class StaffNameForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"), max_length=80, widget=forms.TextInput({"autocomplete": "name"})
    )


class PolicyForm(forms.Form):
    sign_up = forms.ChoiceField(
        label=_("Who can make an account"), choices=SignUp, widget=forms.RadioSelect
    )
