"""For the host's monitoring."""

from typing import Literal

from app.geometry.shapes import Model
from app.web.services import Server
from app.web.strict import api_router

router = api_router("", "Hosting")


class Health(Model):
    status: Literal["ready"] = "ready"


@router.get("/healthz")
def health(server: Server) -> Health:
    """200 when the server can reach its database, and 503 when it cannot."""
    with server.database.reading() as connection:
        connection.exec_driver_sql("SELECT 1")
    return Health()
