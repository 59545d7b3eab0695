"""Keeps every open page up to date, whoever changes the campaign."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from msgspec import json
from starlette.concurrency import run_in_threadpool

from meleeround.app.campaign import Campaign
from meleeround.errors import Refusal
from meleeround.web.guards import Role

_POLL = 0.05  # seconds between looks for another program's changes


class Hub:
    """Each view is built once for a change, however many are watching, and sent only if it is different."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.views: dict[Role, str] = {}
        self._revision: int | None = None
        self._poked, self._changed = asyncio.Event(), asyncio.Event()

    def poke(self) -> None:
        self._poked.set()

    def _look(self) -> dict[Role, str] | None:
        with suppress(Refusal):  # a request will say what is wrong with the file
            if self.campaign.revision() != self._revision:
                screen, players = self.campaign.screens()
                self._revision = screen.status.revision
                return {"gm": json.encode(screen).decode(), "players": json.encode(players).decode()}
        return None

    async def watch(self) -> None:
        while True:
            self._poked.clear()
            if views := await run_in_threadpool(self._look):
                self.views = views
                self._changed.set()
                self._changed = asyncio.Event()
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL):
                    await self._poked.wait()

    async def stream(self, role: Role) -> AsyncIterator[dict[str, object]]:
        """The view as it is now, and then each new one. A secret change sends the players nothing at all."""
        sent = None
        while True:
            changed, view = self._changed, self.views.get(role)
            if view is not None and view != sent:
                sent = view
                yield {"data": view, "retry": 500}
            await changed.wait()
