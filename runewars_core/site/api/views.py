from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, permissions, serializers

from runewars_core.site.models import User


class AccountSerializer(serializers.ModelSerializer[User]):
    is_owner = serializers.BooleanField(source="is_superuser")

    class Meta:
        model = User
        fields = ["username", "display_name", "is_owner"]


@extend_schema_view(get=extend_schema(summary="Whose token this is", tags=["account"]))
class Me(generics.RetrieveAPIView[User]):
    permission_classes = [permissions.IsAuthenticated]
    serializer_class = AccountSerializer

    def get_object(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user
