import click
from django.conf import settings

from frontend.cli.database import open_database
from runewars_core.engine.errors import Unreadable


@click.command()
@click.argument("username", required=False)
@click.option(
    "--port", default=8000, type=click.IntRange(1, 65535), help="The port that `serve` is using."
)
def command(username: str | None, port: int) -> None:
    """Print a link that signs USERNAME in once, and lets them choose a new password.

    Without USERNAME it is for the site's owner, whose account is made if there is none.
    """
    open_database()

    from runewars_core.site.accounts.one_time_links import sign_in_link
    from runewars_core.site.accounts.people import first_owner
    from runewars_core.site.models import User

    accounts = User.objects.filter(is_active=True)
    user = accounts.filter(username__iexact=username).first() if username else first_owner()
    if user is None:
        raise Unreadable(f"No active account has the username {username!r}.")
    click.echo((settings.SITE_URL or f"http://127.0.0.1:{port}") + sign_in_link(user=user))
